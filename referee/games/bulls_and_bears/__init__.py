"""Bulls and Bears (Parker Brothers, 1936): its rules and screens, put together. `language/` says how it is typed."""

from referee.core import shared
from referee.core.entries import Entry, Finish, HandTransfer, Join, Leave, New, Roll
from referee.core.game import Game
from referee.core.hooks.seats import Strategy
from referee.core.steps import Draft
from referee.games.bulls_and_bears.answers.topics import ANSWERS
from referee.games.bulls_and_bears.rules import edition, entries, trading, turns
from referee.games.bulls_and_bears.rules.citations import CITATIONS, HOUSE_RULES
from referee.games.bulls_and_bears.rules.events import EVENTS
from referee.games.bulls_and_bears.rules.repairs import REPAIRS
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.games.bulls_and_bears.rules.waiting import waiting
from referee.games.bulls_and_bears.screens.box import BOX
from referee.games.bulls_and_bears.screens.forms import FORMS
from referee.games.bulls_and_bears.screens.results import RESULTS
from referee.games.bulls_and_bears.screens.tickets import TICKETS
from referee.games.bulls_and_bears.screens.views import VIEWS


def _new(draft: Draft[Exchange], entry: New[Entry]) -> None:
    edition.start(draft, entry)
    shared.learn(draft, entry, RULES)


def _strategy() -> Strategy[Exchange]:
    from referee.games.bulls_and_bears.seats.strategy import STRATEGY

    return STRATEGY


RULES: shared.Rules = {
    **shared.RULES,
    New: _new,
    Join: turns.join,
    Leave: turns.leave,
    Finish: turns.finish,
    entries.FinishAfterRound: turns.finish_after_round,
    HandTransfer: trading.hand_transfer,
    Roll: turns.roll,
    entries.Appoint: turns.appoint,
    entries.Draw: turns.draw,
    entries.Settle: turns.settle,
    entries.SellBack: trading.sell_back,
    entries.TakeSeat: trading.take_seat,
    entries.Deal: trading.deal,
    entries.PayInKind: trading.pay_in_kind,
    entries.HandBill: trading.hand_bill,
    entries.Claim: trading.claim,
    entries.UseWarrant: trading.use_warrant,
    entries.Move: trading.move,
    entries.TeachStock: edition.teach_stock,
    entries.TeachBoard: edition.teach_board,
    entries.Walk: edition.walk,
    entries.TeachSpace: edition.teach_space,
    entries.TeachCard: edition.teach_card,
    entries.ForgetSpace: edition.forget_space,
    entries.ForgetCard: edition.forget_card,
}

GAME = Game(
    key="bulls-and-bears",
    title="Bulls and Bears",
    version=1,
    seats=edition.SEATS,
    blank=Exchange(),
    house_rules=HOUSE_RULES,
    citations=CITATIONS,
    events=EVENTS,
    rules=RULES,
    follow_up=turns.follow_up,
    waiting=waiting,
    lessons=edition.lessons,
    trades=(entries.SellBack, entries.Deal, entries.PayInKind, entries.Claim, entries.UseWarrant),
    repairs=REPAIRS,
    views=VIEWS,
    results=RESULTS,
    tickets=TICKETS,
    forms=FORMS,
    strategy=_strategy,
    box=BOX,
    answers=ANSWERS,
)
