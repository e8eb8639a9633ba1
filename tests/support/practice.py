"""Four bots play the practice edition, to show how long it lasts and how much corners matter."""

from dataclasses import dataclass
from functools import cache
from random import Random

from referee.cli.common import GRAMMARS
from referee.games.bulls_and_bears.rules.events.charges import Charged
from referee.games.bulls_and_bears.rules.events.turns import DiceThrown
from referee.games.bulls_and_bears.rules.waiting import need
from referee.language.grammar import ParseContext
from referee.language.reading import read
from referee.sitting.starting import opening
from tests.support.bots import Speculator

LIMIT = 300


@dataclass
class Result:
    throws: int = 0
    charges: int = 0
    corner_charges: int = 0
    winner_cornered: bool = False


@cache
def _start():
    grammar, new = opening("new bulls-and-bears ann bob cy dee edition=practice", GRAMMARS, ())
    return grammar, grammar.game.decide(grammar.game.blank, new).state


def play_out(seed, trading=True):
    rng, result, landlords = Random(seed), Result(), set()
    (grammar, state), bot = _start(), Speculator(rng)
    while not state.finished and result.throws <= 2 * LIMIT:
        now = need(state)
        line = bot.trade(state) if now == "throw" and (trading or state.fees) else None
        line = line or ("card random" if now == "card" else bot.lead_on(state, now))
        draft = grammar.game.decide(state, read(line, ParseContext(grammar, state, grammar.verbs, rng)))
        state = draft.state
        for event in draft.events:
            result.throws += isinstance(event, DiceThrown)
            if isinstance(event, Charged):
                result.charges += event.amount
                if event.rule in ("corner", "toll"):
                    result.corner_charges += event.amount
                    landlords.add(event.creditor)
    result.winner_cornered = bool(landlords.intersection(state.winners()))
    return result
