"""Stocks & Bonds (3M): its parts, put together."""

from pathlib import Path

from referee.core import shared
from referee.core.entries import Entry, Finish, HandTransfer, Join, Leave, New, Roll
from referee.core.game import Draft, Game
from referee.games.stocks_and_bonds import card_grammar, edition, grammar, margin, slips, trading, views, year
from referee.games.stocks_and_bonds.citations import CITATIONS, HOUSE_RULES
from referee.games.stocks_and_bonds.entries import (
    Buy,
    Draw,
    Next,
    Repay,
    Sell,
    TeachCalculator,
    TeachCard,
    TeachDividend,
)
from referee.games.stocks_and_bonds.events import EVENTS
from referee.games.stocks_and_bonds.state import BLANK, Market
from referee.language.grammar import Grammar

SEATS = range(2, 41)


def _new(draft: Draft[Market], entry: New[Entry]) -> None:
    shared.start(draft, entry, SEATS)
    shared.learn(draft, entry, RULES)


def _join(draft: Draft[Market], entry: Join) -> None:
    shared.seat(draft, entry.name, SEATS)


def _leave(draft: Draft[Market], entry: Leave) -> None:
    shared.require_playing(draft.state, entry.player)
    shared.retire(draft, entry.player, "left", "players")


def _proceed(draft: Draft[Market]) -> None:
    margin.collect_debts(draft)
    if not draft.state.playing:
        shared.finish(draft, "players")


def _crowd_advice(players: int) -> str:
    return "For a class: play in teams, and try floor=open years=5." if players > 8 else ""


RULES: shared.Rules = {
    **shared.RULES,
    New: _new,
    Join: _join,
    Leave: _leave,
    Finish: lambda draft, entry: shared.finish(draft, "finish"),
    HandTransfer: trading.hand_transfer,
    Roll: year.roll,
    Draw: year.draw,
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
    proceed=_proceed,
    waiting=year.waiting,
    cuts=trading.cuts,
    lessons=edition.lessons,
    slip=slips.compare,
    status=views.status,
    summary=views.summary,
    board=views.board,
    holdings=views.holdings,
    sheet=views.sheet,
    crowd_advice=_crowd_advice,
)

_HERE = Path(__file__).parent
STOCKS_AND_BONDS = Grammar(
    game=GAME,
    verbs=grammar.VERBS,
    answer=grammar.read_answer,
    lesson=card_grammar.read_lesson,
    goods=grammar.read_goods,
    base_edition=_HERE / "3m.txt",
    editions={"3m": _HERE / "3m.txt"},
    demo=_HERE / "demo.txt",
)
