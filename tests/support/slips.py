"""Plays a game rightly, plays it again with one slip, and repairs the slip through the conversation."""

import re
from contextlib import closing
from random import Random

from msgspec import Struct

from referee.cli import GRAMMARS
from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.table.replies import Asked, Done
from referee.table.table import Request, Table
from tests.support.bots import BOTS, throw
from tests.support.simulation import figures

KINDS = {
    "stocks-and-bonds": ("throw", "missed throw", "card", "quantity", "player", "forgotten trade"),
    "bulls-and-bears": ("throw", "missed throw", "space", "card", "par", "quantity", "player", "forgotten trade"),
}
_TRADE = r'"\w+" (buy|sell) '
_PLACES = {
    "throw": "roll",
    "missed throw": "roll",
    "space": "teach space",
    "card": "card",
    "par": "teach stock",
    "quantity": _TRADE,
    "player": _TRADE,
    "forgotten trade": _TRADE,
}
_FACES = ("buy kodak", "buy acme", "sell steel", "sell motors", "draw", "draw", "pay 500", "nothing", "seat")
_LENGTH, _NOTICED_WITHIN = 45, 14


class Line(Struct):
    text: str
    prompt: str  # What the referee was asking.
    answers: bool  # Whether play was waiting for it.
    figures: object  # Just after it.


class Slip(Struct):
    table: Table
    repair: str
    lines: list[Line]
    true_entries: dict[int, int]  # Each entry that really happened, and its place in `lines`.
    skipped: list[int]  # The places of steps that happened, but that the referee did not ask for.


def _opening(game):
    return f"new {game} Ann Bob Cy cash=30000"


def _next_line(game, table, bot, rng):
    state, need = table.state, table.game.waiting(table.state).need
    if game == "stocks-and-bonds":
        return (rng.random() < 0.6 and bot.trade(state)) or bot.lead_on(state, need)
    if need == "opening":
        return "treasurer Ann"
    if need == "space":
        return f"teach space {state.pause.space}: {rng.choice(_FACES)}"
    if need == "card":
        return f"card {rng.choice(['collect 300', 'pay 700', 'sell boston', 'pay 1 per share'])}"
    if need == "throw" and state.under_way and rng.random() < 0.3:
        player, stock = rng.choice(state.playing), rng.choice(list(state.stocks))
        if state.held(player, stock):
            return f'"{state.name(player)}" sell 100 "{state.label(stock)}"'
    return bot.lead_on(state, need)


def played_rightly(game, rng, path):
    bot, lines = BOTS[game](rng), []
    with closing(Table.create(_opening(game), path, GRAMMARS)) as table:
        while len(lines) < _LENGTH and not table.state.finished:
            text, prompt = _next_line(game, table, bot, rng), table.game.waiting(table.state).prompt
            answers = bool(table.game.repairs.awaited(table.state))
            table.enter(text)
            lines.append(Line(text, prompt, answers, figures(table)))
    return lines


def _mistyped(game, kind, text, rng):
    if kind == "throw":
        return throw(rng)
    if kind == "space":
        return f"{text.partition(':')[0]}: {rng.choice(_FACES)}"
    if kind == "card":
        return "card stryker +9" if game == "stocks-and-bonds" else "card sell kodak"
    if kind == "player":
        return re.sub(r'"\w+"', f'"{rng.choice(["Ann", "Bob", "Cy"])}"', text, count=1)
    return re.sub(r"\d+", lambda number: str(2 * int(number[0])), text, count=1)


def _entered(table, text):
    try:
        table.enter(text)
    except Refusal:
        return False
    return True


def _made_up_answer(table):
    """What a host types to get past a question that the real table never raised."""
    need = table.game.waiting(table.state).need
    if need == "space":
        return f"teach space {table.state.pause.space}: nothing"
    return {"order": "settle", "card": "card collect 100"}.get(need)


def _card_really_drawn(slip):
    """The place of a card that this throw drew at the table. A host who is asked for a card types that one."""
    last_throw = max((at for at in slip.true_entries.values() if not slip.lines[at].answers), default=0)
    return next((at for at in slip.skipped if at > last_throw and slip.lines[at].text.startswith("card")), None)


def _play_on(slip, first):
    """Enters what happened next, until the referee refuses something."""
    table, in_turns = slip.table, slip.table.game.key == "bulls-and-bears"
    for place in range(first, len(slip.lines)):
        line = slip.lines[place]
        if in_turns and line.answers:
            if table.game.waiting(table.state).prompt == line.prompt and _entered(table, line.text):
                slip.true_entries[table.history.now.number] = place
            else:
                slip.skipped.append(place)
            continue
        if place > first + _NOTICED_WITHIN:
            return
        while in_turns and (answer := _made_up_answer(table)):
            drawn = _card_really_drawn(slip) if answer.startswith("card") else None
            table.enter(answer if drawn is None else slip.lines[drawn].text)
            if drawn is not None:
                slip.skipped.remove(drawn)
                slip.true_entries[table.history.now.number] = drawn
        if not _entered(table, line.text):
            return
        slip.true_entries[table.history.now.number] = place


def make_slip(game, kind, seed, folder):
    """An open table that holds one slip of this kind. The caller closes it."""
    rng = Random(f"{game} {kind} {seed}")
    for attempt in range(100):
        lines = played_rightly(game, rng, folder / f"right-{seed}-{attempt}.game")
        places = [at for at, line in enumerate(lines[:-4]) if re.match(_PLACES[kind], line.text)]
        if not places:
            continue
        table = Table.create(_opening(game), folder / f"slip-{seed}-{attempt}.game", GRAMMARS)
        place, missed = rng.choice(places), kind in ("missed throw", "forgotten trade")
        right = lines[place].text
        wrong = _mistyped(game, kind, right, rng)
        if kind == "quantity" and game == "bulls-and-bears":  # Few hold two certificates of one stock.
            wrong = f"{right} and kodak"
        for line in lines[:place]:
            table.enter(line.text)
        if missed or (wrong != right and _entered(table, wrong)):
            number = table.history.now.number
            repair = f"{'insert' if missed else 'amend'} {number} {right}"
            slip = Slip(table, repair, lines, {number: place}, [])
            _play_on(slip, place + 1)
            return slip
        table.close()
    raise AssertionError(f"No game gave a place for a {kind}.")


def _answer(slip, question):
    """What the players remember."""
    number = int(question.key.split()[1]) if question.key.split()[1].isdigit() else 0
    if question.key.startswith("cause"):
        return "keep" if number in slip.true_entries else "drop"
    if question.key.startswith("step"):
        since = max(place for entry, place in slip.true_entries.items() if entry < number)
        place = next(at for at in slip.skipped if at >= since - 8 and slip.lines[at].prompt == question.label)
        slip.skipped = [at for at in slip.skipped if at > place]
        return slip.lines[place].text
    assert question.key == "Make it?", question
    return "y"


def repair(slip):
    """Makes the repair, and returns the questions that it raised."""
    answers = {}
    while isinstance(reply := slip.table.submit(Request(slip.repair, Conversation(answers.copy()))), Asked):
        assert reply.question.key not in answers, reply
        answers[reply.question.key] = _answer(slip, reply.question)
    assert isinstance(reply, Done), reply
    return list(answers)


def catch_up(slip):
    """Answers what the repaired game is left waiting for at its end, and returns the figures it should now have."""
    last = max(slip.true_entries.values())
    while _is_an_answer(slip, last + 1):
        last += 1
        if slip.table.game.waiting(slip.table.state).prompt == slip.lines[last].prompt and last in slip.skipped:
            slip.table.enter(slip.lines[last].text)
    return slip.lines[last].figures


def _is_an_answer(slip, place):
    return slip.table.game.key == "bulls-and-bears" and place < len(slip.lines) and slip.lines[place].answers
