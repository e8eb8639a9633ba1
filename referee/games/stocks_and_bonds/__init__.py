"""Stocks & Bonds (3M): its parts, put together."""

from pathlib import Path

from referee.core import shared
from referee.core.entries import Entry, Finish, HandTransfer, Join, Leave, New, Roll
from referee.core.game import Game
from referee.core.steps import Draft
from referee.games.stocks_and_bonds import card_grammar, edition, grammar, margin, trading, year
from referee.games.stocks_and_bonds.citations import CITATIONS, HOUSE_RULES
from referee.games.stocks_and_bonds.entries import (
    Buy,
    Draw,
    Next,
    Pass,
    Repay,
    Sell,
    TeachCalculator,
    TeachCard,
    TeachDividend,
)
from referee.games.stocks_and_bonds.events import EVENTS
from referee.games.stocks_and_bonds.forms import FORMS
from referee.games.stocks_and_bonds.phrasebook import PHRASEBOOK
from referee.games.stocks_and_bonds.repairs import REPAIRS
from referee.games.stocks_and_bonds.results import RESULTS
from referee.games.stocks_and_bonds.state import BLANK, Market
from referee.games.stocks_and_bonds.tickets import TICKETS
from referee.games.stocks_and_bonds.views import VIEWS
from referee.language.grammar import Demo, Grammar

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
    TeachCalculator: edition.teach_calculator,
    TeachDividend: edition.teach_dividend,
    TeachCard: edition.teach_card,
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
    waiting=year.waiting,
    lessons=edition.lessons,
    repairs=REPAIRS,
    views=VIEWS,
    results=RESULTS,
    tickets=TICKETS,
    forms=FORMS,
    class_rules="floor=open books=leaderboard",
)

_TOUR = """This is a scratch copy of a game, half played. Try these, and watch under the line as you type:
  accept           enters the ticket that Dee sent from her phone
  a b 20 m         Ann buys 20 Metro
  undo             takes it back
  why ann cash     every dollar she has, explained
  amend 6 bob buy 10 shady     repairs Year 1, and rules the rest again
  qr join          one code for every phone; send a ticket from yours
  next             ends the year; then type 7, 5 and `stryker +17`"""
_HERE = Path(__file__).parent
STOCKS_AND_BONDS = Grammar(
    game=GAME,
    verbs=grammar.VERBS,
    answer=grammar.read_answer,
    lesson=card_grammar.read_lesson,
    goods=grammar.read_goods,
    phrasebook=PHRASEBOOK,
    examples=grammar.EXAMPLES,
    base_edition=_HERE / "3m.txt",
    editions={"3m": _HERE / "3m.txt"},
    demo=Demo(_HERE / "demo.txt", "buy 10 stryker; pass", _TOUR),
)
