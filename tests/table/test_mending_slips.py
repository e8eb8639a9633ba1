"""Makes each kind of slip at random places, repairs it through the conversation, and expects the right game."""

import re
from contextlib import closing, suppress
from random import Random

import pytest

from referee.cli import GRAMMARS
from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.table.replies import Asked, Done
from referee.table.table import Request, Table
from tests.support.bots import Investor, Speculator, throw
from tests.support.host import BOX
from tests.support.simulation import figures, replayed

OPENINGS = {
    "stocks": ["new stocks-and-bonds Ann Bob Cy years=50"],
    "bulls": ["new bulls-and-bears Ann Bob Cy fees=auto cash=90000", *BOX.strip().splitlines(), "treasurer ann"],
}
FACES = ("nothing", "pay 300", "collect 200", "buy kodak", "sell steel", "sell motors", "draw", "pay 1 per share")
FORCED = ("order", "card", "space")  # What a throw can call for before the next one.
TRADE = r"\w+ (buy|sell) "


def another_player(line, rng):
    name, rest = line.split(" ", 1)
    return f"{rng.choice([other for other in ('Ann', 'Bob', 'Cy') if other != name])} {rest}"


# Which lines each slip can befall, and what is typed in their place. None means that the line is left out.
SLIPS = {
    "stocks: wrong throw": ("roll", lambda line, rng: throw(rng)),
    "stocks: wrong card": ("card", lambda line, rng: "card metro +5"),
    "stocks: wrong quantity": (TRADE + "10 ", lambda line, rng: line.replace(" 10 ", " 20 ")),
    "stocks: wrong player": (TRADE, another_player),
    "stocks: forgotten trade": (TRADE, lambda line, rng: None),
    "bulls: wrong throw": ("roll", lambda line, rng: throw(rng)),
    "bulls: missed throw": ("roll", lambda line, rng: None),
    "bulls: wrong space": ("teach space", lambda line, rng: f"{line.split(':')[0]}: {rng.choice(FACES)}"),
    "bulls: wrong card": ("card", lambda line, rng: "card collect 1100"),
    "bulls: wrong par": ("teach stock", lambda line, rng: line.replace("00", "000")),
    "bulls: wrong player": (TRADE, another_player),
    "bulls: forgotten trade": (TRADE, lambda line, rng: None),
}


def right_game(game, rng, path):
    """Its lines in full, what the game was waiting for before each, and its figures at the end."""
    first, *rest = OPENINGS[game]
    bot, lines, needs = (Investor if game == "stocks" else Speculator)(rng), [first], [""]
    with closing(Table.create(first, path, GRAMMARS)) as table:
        while len(lines) < 60:
            state, need = table.state, table.game.waiting(table.state).need
            if rest:
                line = rest.pop(0)
            elif game == "stocks":
                line = (rng.random() < 0.8 and bot.trade(state)) or bot.lead_on(state, need)
            elif need in ("space", "card"):
                line = rng.choice(FACES if need == "space" else FACES[:3])
            elif need == "throw" and rng.random() < 0.15:
                line = f"{state.name(rng.choice(state.playing))} sell {rng.choice(['boston', 'electric', 'acme'])}"
            else:
                line = bot.lead_on(state, need)
            with suppress(Refusal):
                table.enter(line)
                lines.append(table.history.now.record.header.canonical)
                needs.append(need)
        return lines, needs, figures(table)


def play_on(table, lines, needs, start, most):
    """The host types the true lines for as long as they go in, leaving out steps that the referee does not ask for.

    Returns the line that each new entry came from, by its number.
    """
    entered = {}
    for at in range(start, min(start + most, len(lines))):
        need = table.game.waiting(table.state).need
        if needs[at] in FORCED and need not in FORCED:
            continue
        if need != needs[at]:
            break
        try:
            table.enter(lines[at])
        except Refusal:
            break
        entered[table.history.now.number] = at
    return entered


def mend(table, repair, lines, missing):
    """Answers as a host who remembers what really happened."""
    answers = {}
    while isinstance(reply := table.submit(Request(repair, Conversation(answers))), Asked):
        question = reply.question
        if question.key.startswith("step"):
            answers[question.key] = lines[missing.pop(0)]
        else:
            answers[question.key] = "keep" if "keep" in question.choices else "y"
    assert isinstance(reply, Done), (repair, answers, reply)


@pytest.mark.parametrize("slip", SLIPS)
def test_a_repaired_slip_ends_in_the_figures_of_the_game_played_rightly(slip, tmp_path):
    (befalls, mistype), mended = SLIPS[slip], 0
    for seed in range(8):
        rng = Random(seed)
        lines, needs, expected = right_game(slip.split(":")[0], rng, tmp_path / f"{seed}-right.game")
        if not (places := [at for at, line in enumerate(lines[:50]) if re.match(befalls, line)]):
            continue
        at = rng.choice(places)
        with closing(replayed(lines[:at], tmp_path / f"{seed}.game")) as table:
            if typed := mistype(lines[at], rng):
                try:
                    table.enter(typed)
                except Refusal:
                    continue  # The referee caught it at once.
                if table.history.now.record.header.canonical == lines[at]:
                    continue
            entered = play_on(table, lines, needs, at + 1, rng.randint(1, 12))
            last = max(entered.values(), default=at)
            missing = [index for index in range(at + 1, last) if index not in entered.values()]
            mend(table, f"amend {at + 1} {lines[at]}" if typed else f"insert {at} {lines[at]}", lines, missing)
            for line in lines[last + 1 :]:
                table.enter(line)
            assert figures(table) == expected, (seed, lines[at], typed)
            mended += 1
    assert mended
