"""Gathers the topics of Bulls and Bears."""

from msgspec.structs import replace

from referee.core.hooks.answers import PAYMENTS, TRADES, GameAnswers
from referee.games.bulls_and_bears.answers import figures, money, omissions, slips, turns
from referee.games.bulls_and_bears.rules.state import Exchange

ANSWERS = GameAnswers(
    topics=(
        *(figures.SPACE, figures.CORNERS, figures.DEBTS, figures.MEANS, figures.ORDER),
        *(figures.TREASURER, figures.PROGRESS),
        *(money.FEES, money.TOLLS, money.CORNER_MONEY, money.FINES),
        *(turns.THROWS, turns.DOUBLES, turns.CARDS, turns.LANDINGS, turns.SKIPS, turns.CORNERINGS, turns.BANKRUPTCIES),
    ),
    payments=replace(
        PAYMENTS,
        parts=(*PAYMENTS.parts, "label"),
        find=money.payments,
        tell=money.tell,
        remarks=figures.bills_left_open,
    ),
    trades=replace(TRADES, find=money.trades, tell=money.tell),
    means=figures.MEANS,
    labels=turns.labels,
    unit=Exchange.unit,
    about_a_price=figures.about_par,
    supply=figures.supply,
    slips=slips.SLIPS,
    explain=omissions.explain,
)
