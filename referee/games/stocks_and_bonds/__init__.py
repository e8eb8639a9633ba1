"""Stocks & Bonds (3M): its rules and screens, put together. `language/` says how it is typed."""

from referee.core import shared
from referee.core.entries import Entry, Finish, HandTransfer, Join, Leave, New, Roll
from referee.core.game import Game
from referee.core.hooks.seats import Strategy
from referee.core.hooks.throws import GameThrows
from referee.core.steps import Draft
from referee.games.stocks_and_bonds.answers.topics import ANSWERS
from referee.games.stocks_and_bonds.rules import compensation, edition, margin, posting, trading, waiting, year
from referee.games.stocks_and_bonds.rules.citations import CITATIONS, HOUSE_RULES
from referee.games.stocks_and_bonds.rules.entries import (
    Buy,
    Compensate,
    Draw,
    ForgetCard,
    Next,
    Pass,
    Repay,
    Sell,
    TeachCalculator,
    TeachCard,
    TeachDividend,
)
from referee.games.stocks_and_bonds.rules.events import EVENTS
from referee.games.stocks_and_bonds.rules.repairs import REPAIRS
from referee.games.stocks_and_bonds.rules.state import BLANK, Market
from referee.games.stocks_and_bonds.screens.box import BOX
from referee.games.stocks_and_bonds.screens.forms import FORMS
from referee.games.stocks_and_bonds.screens.results import RESULTS
from referee.games.stocks_and_bonds.screens.tickets import TICKETS
from referee.games.stocks_and_bonds.screens.views import VIEWS

SEATS = range(2, 41)


def _new(draft: Draft[Market], entry: New[Entry]) -> None:
    # A class can start with nobody seated, since pupils type their own names.
    shared.start(draft, entry, SEATS if entry.players else range(SEATS.stop))
    shared.learn(draft, entry, RULES)


def _join(draft: Draft[Market], entry: Join) -> None:
    shared.seat(draft, entry.name, SEATS)


def _leave(draft: Draft[Market], entry: Leave) -> None:
    shared.require_playing(draft.state, entry.player)
    shared.retire(draft, entry.player, "left", "players")


def _follow_up(draft: Draft[Market]) -> None:
    margin.collect_debts(draft)
    if draft.state.out and not draft.state.playing:
        shared.finish(draft, "players")


def _strategy() -> Strategy[Market]:
    from referee.games.stocks_and_bonds.seats.strategy import STRATEGY

    return STRATEGY


RULES: shared.Rules = {
    **shared.RULES,
    New: _new,
    Join: _join,
    Leave: _leave,
    Finish: lambda draft, entry: shared.finish(draft, "finish"),
    HandTransfer: trading.hand_transfer,
    Roll: year.roll,
    Draw: year.draw,
    Pass: trading.pass_floor,
    Next: year.move_on,
    Buy: trading.buy,
    Sell: trading.sell,
    Repay: trading.repay,
    Compensate: compensation.compensate,
    TeachCalculator: edition.teach_calculator,
    TeachDividend: edition.teach_dividend,
    TeachCard: edition.teach_card,
    ForgetCard: edition.forget_card,
}

GAME = Game(
    key="stocks-and-bonds",
    title="Stocks & Bonds",
    version=1,
    seats=SEATS,
    blank=BLANK,
    house_rules=HOUSE_RULES,
    citations=CITATIONS,
    events=EVENTS,
    rules=RULES,
    follow_up=_follow_up,
    waiting=waiting.waiting,
    lessons=edition.lessons,
    trades=(Buy, Sell, Repay, Pass),
    repairs=REPAIRS,
    views=VIEWS,
    results=RESULTS,
    tickets=TICKETS,
    forms=FORMS,
    strategy=_strategy,
    box=BOX,
    answers=ANSWERS,
    throws=GameThrows(dice_rules=("dice", "market"), place=posting.place_of_throw),
    class_rules="floor=open books=leaderboard class=on",
)
