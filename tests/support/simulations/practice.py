"""Whole games between the referee's seats and plain players, ruled by `decide` and kept in no file."""

from dataclasses import dataclass
from functools import cache
from random import Random

from referee.cli.common import GRAMMARS
from referee.core import autoplay
from referee.core.entries import Autoplay, Roll
from referee.core.state import CASH
from referee.core.steps import Step
from referee.games.bulls_and_bears.rules.entries import Deal
from referee.games.bulls_and_bears.rules.events.charges import Charged
from referee.games.bulls_and_bears.rules.events.turns import DiceThrown
from referee.games.stocks_and_bonds.rules import margin, posting, trading
from referee.games.stocks_and_bonds.rules.entries import Buy, Draw, Lot, Next, Sell
from referee.games.stocks_and_bonds.rules.state import LABELS
from referee.games.stocks_and_bonds.seats.portfolio import has_credit
from referee.games.stocks_and_bonds.seats.strategy import forced_sales
from referee.language.grammar import ParseContext
from referee.language.reading import read
from referee.sitting.starting import opening
from tests.support.bots import NAMES

LIMIT = 300
PLAIN = ("random", "even", "metro", "cheapest")


@cache
def _start(line):
    grammar, new = opening(line, GRAMMARS, ())
    draft = grammar.game.decide(grammar.game.blank, new, 1)
    return grammar, Step(1, new, "", tuple(draft.events), draft.state, None, 0)


class Playing:
    """`kinds` has a level for each of the referee's seats, and any other word for a seat that it leaves alone."""

    def __init__(self, game, kinds, house=""):
        self.grammar, self.head = _start(f"new {game} {' '.join(NAMES[: len(kinds)])} {house}")
        self.game, self.kinds = self.grammar.game, dict(zip(self.state.names, kinds, strict=True))
        for player, kind in self.kinds.items():
            if kind not in PLAIN:
                self.enter(Autoplay(player, kind))

    @property
    def state(self):
        return self.head.state

    def enter(self, *entries):
        for entry in entries:
            number = self.head.number + 1
            draft = self.game.decide(self.state, entry, number)
            self.head = Step(number, entry, "", tuple(draft.events), draft.state, self.head, number - 1)

    def let_the_seats_move(self, trading=True):
        while (move := autoplay.next_move(self.game, self.state)) and (trading or not isinstance(move[0], Deal)):
            self.enter(*move)


def market(seed, kinds, house=""):
    """A game of Stocks & Bonds. The same seed gives the same throws and cards, whoever plays."""
    dice, whims, table = Random(seed), Random(f"whims {seed}"), Playing("stocks-and-bonds", kinds, house)
    while not table.state.finished:
        state = table.state
        if state.floor != "closed":
            table.let_the_seats_move()
            for player in state.playing:
                if table.kinds[player] in PLAIN:
                    _play_plainly(table, player, whims)
            table.enter(Next())
        elif posting.due(state) == "card":
            table.enter(Draw(dice.choice(state.undrawn())))
        else:
            table.enter(Roll((dice.randint(1, 6), dice.randint(1, 6))))
    return table


def _play_plainly(table, player, whims):
    """Each year a plain player sells what it does not mean to hold, and spends all that it can, on credit if it may."""
    kind, state = table.kinds[player], table.state
    if state.floor != "buying" and (kind != "metro" or state.margin(player)):
        everything = Sell(player, tuple(Lot(name, held) for name in LABELS if (held := state.held(player, name))))
        if everything.lots and table.game.allows(state, everything):
            table.enter(everything)
    while player in margin.debtors(table.state) or margin.shortfall(table.state, player):
        if not (sales := [sale for sale in forced_sales(table.state, player) if table.game.allows(table.state, sale)]):
            return
        table.enter(sales[0])
    if state.floor != "selling":
        _spend(table, player, _plain_choice(kind, state, whims))


def _plain_choice(kind, state, whims):
    stocks = [stock for stock, price in state.quotes().items() if price]
    if kind == "metro":
        return ["metro"] if "metro" in stocks else []
    if kind == "cheapest":
        return [min(stocks, key=state.prices.get)]
    return whims.sample(stocks, len(stocks) if kind == "even" else whims.randint(1, 3))


def _spend(table, player, stocks):
    """Shares its cash equally, and goes round again with what round lots leave over."""
    share = table.state.held(player, CASH) // max(1, len(stocks))
    for budget in (share, None):
        for stock in stocks:
            state = table.state
            on_margin = has_credit(state, player, stock)
            quantity = trading.affordable(state, player, stock, on_margin)
            if budget:
                quantity = min(quantity, trading.buys(budget * (1 + on_margin), stock, state.prices[stock]) or 10)
            if quantity:
                table.enter(Buy(player, (Lot(stock, quantity, on_margin),)))


@dataclass
class Result:
    throws: int = 0
    charges: int = 0
    corner_charges: int = 0
    winner_cornered: bool = False
    winner: str = ""  # The winner's level.


def play_out(seed, levels=("fair",) * 4, trading=True):
    """A game of Bulls and Bears on the practice board."""
    dice, table = Random(seed), Playing("bulls-and-bears", levels, "edition=practice")
    game, grammar, throws = table.game, table.grammar, 0
    while not table.state.finished and throws <= 2 * LIMIT:
        line = game.strategy().own_step(table.state).line
        table.enter(read(line, ParseContext(grammar, table.state, grammar.verbs, dice)))
        throws += isinstance(table.head.entry, Roll)
        table.let_the_seats_move(trading)
    return _result(table)


def _result(table):
    result, landlords = Result(), set()
    for event in (event for step in table.head.path() for event in step.events):
        result.throws += isinstance(event, DiceThrown)
        if isinstance(event, Charged):
            result.charges += event.amount
            if event.rule in ("corner", "toll"):
                result.corner_charges += event.amount
                landlords.add(event.creditor)
    for winner in table.state.winners():
        result.winner, result.winner_cornered = table.kinds[winner], winner in landlords
    return result
