"""Plays a game rightly, types it again with one slip, and repairs the slip through the conversation.

The players play the right game on the board. The host who slips types what they do for as long as the referee takes
it, and makes up an answer to any question that the board never raised. In the repair, the host tells only the truth.
"""

import re
from contextlib import closing, suppress
from random import Random

from msgspec import Struct

from referee.cli.common import GRAMMARS
from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.sitting.sitting import Request, Sitting
from referee.table.replies import Asked, Done
from tests.support.bots import BOTS, throw
from tests.support.simulations.games import figures, replayed, transcript
from tests.support.simulations.phones import Phones

STOCKS, BULLS = "stocks-and-bonds", "bulls-and-bears"
_IN_BOTH = ("throw", "missed throw", "card", "quantity", "player", "forgotten trade", "trade entered twice")
KINDS = {STOCKS: _IN_BOTH, BULLS: (*_IN_BOTH, "space", "par")}

_PLAYERS = ("Ann", "Bob", "Cy")
_TRADE = r"(Ann|Bob|Cy) (buy(?! seat)|sell|trade|pay|repay) "
_BEFALLS = {"throw": "roll", "missed throw": "roll", "space": "teach space", "card": "card", "par": "teach stock"}
_ONLY_WHEN_ASKED = r"teach space|card|settle|\w+ buy seat"  # In Bulls and Bears.
_FACES = (
    *("buy kodak", "buy acme", "sell steel", "sell motors", "draw", "draw", "draw", "nothing", "seat", "skip"),
    *("pay 500", "pay 1500", "pay 2 per share", "pay 300 to each", "collect 400 from each", "forward 2", "clock"),
    *('manual "ask the host"', "take 200 kodak"),
)
_RISKY = ("growth", "metro", "stryker")
_LENGTH, _NOTICED_WITHIN = 60, 16


class Line(Struct):
    """An entry of the game played rightly."""

    text: str
    prompt: str  # What the referee was asking.
    figures_before: object


def _opening(game, rng):
    choice = rng.choice
    if game == STOCKS:
        rules = (
            f"margin={choice(['on', 'on', 'on', 'off'])} floor={choice(['ordered', 'open'])} years={choice([4, 10])} "
            f"dice={choice([*['once'] * 6, 'every-year'])} market={choice(['dice', 'card'])}"
        )
    else:
        rules = f"cash={choice([500, 2000, 7500])} fees={choice(['auto', 'claimed'])} "
        rules += f"seat={choice(['compulsory', 'optional'])}"
    return f"new {game} {' '.join(_PLAYERS)} {rules}"


def _way_on(table, bot):
    """A legal answer to whatever the referee is asking."""
    state, need = table.state, table.game.waiting(table.state).need
    if table.game.key == BULLS and need in ("space", "card"):
        face = bot.rng.choice(_FACES)
        return f"card {face}" if need == "card" else f"teach space {state.pause.space}: {face}"
    if need == "card" and bot.rng.random() < 0.4:
        return f"card bear {bot.rng.choice(_RISKY)} -{bot.rng.randint(40, 90)}"
    if need == "seat" and bot.rng.random() < 0.5:
        return f"{state.name(state.turn)} buy seat"
    return bot.lead_on(state, need)


def _trade(table, bot):
    """A trade that may well be illegal, or nothing. Investors lean to margin, in the stocks that cards can sink."""
    state, rng = table.state, bot.rng
    if table.game.key == STOCKS and state.floor != "closed" and rng.random() < 0.7:
        player, stock = rng.choice(_PLAYERS), rng.choice(_RISKY)
        if state.floor == "selling" or (state.floor == "open" and rng.random() < 0.2):
            return f"{player} {rng.choice([f'sell 10 {stock}', f'sell all {stock}', f'repay {stock} 100'])}"
        on_margin = state.period > 1 and state.house["margin"] == "on"
        return f"{player} buy {rng.choice([10, 20, 'max'])} {stock} margin" if on_margin else f"{player} buy 10 {stock}"
    if table.game.key == BULLS and state.under_way and rng.random() < 0.6:
        whim = bot.whim(state)
        return whim if re.match(r'"\w+" (buy|sell|trade|pay|claim)', whim) else ""
    return ""


def played_rightly(game, rng, path):
    bot, opening = BOTS[game](rng), _opening(game, rng)
    lines = [Line(opening, "", None)]
    with closing(Sitting.create(opening, path, GRAMMARS)) as table:
        while len(lines) < _LENGTH and not table.state.finished:
            prompt, before = table.game.waiting(table.state).prompt, figures(table)
            with suppress(Refusal):
                table.enter(_trade(table, bot) or _way_on(table, bot))
                lines.append(Line(table.history.now.record.header.canonical, prompt, before))
    return lines


def _mistyped(game, kind, text, rng):
    if kind == "throw":
        return throw(rng)
    if kind == "space":
        return f"{text.partition(':')[0]}: {rng.choice(_FACES)}"
    if kind == "card":
        return f"card bear {rng.choice(_RISKY)} -90" if game == STOCKS else f"card {rng.choice(_FACES)}"
    if kind == "player":
        return re.sub(r"\w+", rng.choice(_PLAYERS), text, count=1)
    if kind == "trade entered twice":
        return text
    if kind == "quantity" and not re.search(r"\d", text):
        return f"{text} and kodak"
    return re.sub(r"\d+", lambda number: str(2 * int(number[0])), text, count=1)


class Slip:
    """One game with one slip in it. `watch` is called with the table after each line that goes in."""

    def __init__(self, lines, rng, path, watch):
        self.lines, self.rng, self._watch = lines, rng, watch
        self.table = Sitting.create(lines[0].text, path, GRAMMARS)
        self.correction = ""  # The line that repairs the slip.
        self._bot = BOTS[self.table.game.key](rng)
        self._true_entries = {}  # The place in `lines` of each entry that really happened, by its number.
        self._untyped = []  # The places of steps that really happened, but that the referee did not ask for.
        self._noticed_at = 0
        watch(self.table)

    def make(self, kind, place):
        """Returns False if the referee refuses the slip itself, or if it is no slip."""
        right, twice = self.lines[place].text, kind == "trade entered twice"
        for line in self.lines[1 : place + twice]:
            assert self.enter(line.text)
        if kind in ("missed throw", "forgotten trade"):
            self.correction = f"insert {self._latest} {right}"
        elif not self.enter(_mistyped(self.table.game.key, kind, right, self.rng)):
            return False
        elif twice:
            self.correction = f"strike {self._latest}"
        elif self.table.history.now.record.header.canonical == right:
            return False
        else:
            self.correction = f"amend {self._latest} {right}"
        self._true_entries[self._latest] = place
        self._play_on(place + 1)
        return True

    def enter(self, text):
        try:
            self.table.enter(text)
        except Refusal:
            return False
        self._watch(self.table)
        return True

    @property
    def _latest(self):
        return self.table.history.now.number

    @property
    def _prompt(self):
        return self.table.game.waiting(self.table.state).prompt

    def _play_on(self, first):
        """Until the referee refuses something that really happened, or someone counts their money."""
        last = min(first + self.rng.randint(1, _NOTICED_WITHIN), len(self.lines) - 1)
        for self._noticed_at in range(first, last + 1):
            place, line = self._noticed_at, self.lines[self._noticed_at]
            if place == last:
                return
            if self.table.game.key == BULLS and re.match(_ONLY_WHEN_ASKED, line.text):
                if self._prompt != line.prompt or not self.enter(line.text):
                    self._untyped.append(place)
                    continue
            elif not self._get_it_in(line.text):
                return
            self._true_entries[self._latest] = place

    def _get_it_in(self, text):
        """A trade that is refused gives the slip away. To get on to the next throw, the host answers anything."""
        while not self.enter(text):
            waiting = self.table.game.waiting(self.table.state)
            is_held_up = waiting.players and waiting.need not in ("throw", "opening")
            if not (is_held_up and text.startswith(("roll", "next"))):
                return False
            assert self.enter(self._made_up_answer())
        return True

    def _made_up_answer(self):
        """The board is there to be read, so a space that the piece really reached is never made up."""
        for line in (self.lines[place] for place in self._untyped):
            if line.prompt == self._prompt and line.text.startswith("teach space"):
                return line.text
        return _way_on(self.table, self._bot)

    def repair(self):
        """Returns the questions that it raised."""
        answers = {}
        while isinstance(reply := self.table.submit(Request(self.correction, Conversation(answers.copy()))), Asked):
            answers[reply.question.key] = self._truthful_answer(reply.question)
        assert isinstance(reply, Done), (self.correction, answers, reply)
        self._watch(self.table)
        return list(answers)

    def _truthful_answer(self, question):
        if question.key.startswith(("repair ", "remedy ")):
            return "ask me" if any("ask me" in label for label in question.choices.values()) else "y"
        kind, number = question.key.split()[0], int(question.key.split()[1])
        if kind == "doubt":
            return "keep" if number in self._true_entries else "drop"
        if kind == "step" and (step := self._recalled(question.label, number)):
            return step
        if number not in self._true_entries:
            return "drop"
        assert kind == "step", f"A true entry was refused: {question}"
        return "later"

    def _recalled(self, prompt, number):
        """What really happened at this prompt, between the true entries on either side of that one."""
        after = max(place for entry, place in self._true_entries.items() if entry < number)
        later = (place for entry, place in self._true_entries.items() if entry >= number)
        before = min(later, default=self._noticed_at)
        for place in self._untyped:
            if after < place < before and self.lines[place].prompt == prompt:
                self._untyped = [other for other in self._untyped if other > place]
                return self.lines[place].text
        return None

    def catch_up(self):
        """Types what the repaired game is still waiting for. Returns the figures that it should then have."""
        while step := self._recalled(self._prompt, self._latest + 1):
            assert self.enter(step)
        return self.lines[self._noticed_at].figures_before


def make_slip(game, kind, seed, folder, watch):
    """The caller closes its table."""
    rng = Random(f"{game} {kind} {seed}")
    for attempt in range(100):
        lines = played_rightly(game, rng, folder / f"right-{seed}-{attempt}.game")
        if places := [at for at, line in enumerate(lines[:-2]) if re.match(_BEFALLS.get(kind, _TRADE), line.text)]:
            slip = Slip(lines, rng, folder / f"slip-{seed}-{attempt}.game", watch)
            if slip.make(kind, rng.choice(places)):
                return slip
            slip.table.close()
    raise AssertionError(f"No game gave a place for a {kind}.")


def repair_and_check(game, kind, seed, folder):
    """Makes and repairs one slip, and holds the books and every phone to the right game. Returns what was asked."""
    phones = Phones()
    slip = make_slip(game, kind, seed, folder, phones.look)
    with closing(slip.table) as table:
        wrong = figures(table)
        questions = slip.repair()
        repaired = figures(table)
        assert slip.enter("undo") and figures(table) == wrong
        assert slip.enter("redo") and figures(table) == repaired
        right = slip.catch_up()
        assert figures(table) == right, (seed, slip.correction)
        phones.check_statements(table)
        table.enter("verify")
        with closing(replayed(transcript(table), folder / f"again-{seed}.game")) as again:
            assert figures(again) == right
    return questions
