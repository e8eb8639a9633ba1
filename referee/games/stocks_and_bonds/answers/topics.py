"""Gathers the topics of Stocks & Bonds."""

from msgspec.structs import replace

from referee.core.hooks.answers import PAYMENTS, TRADES, GameAnswers
from referee.games.stocks_and_bonds.answers import figures, market, money, omissions, slips

ANSWERS = GameAnswers(
    topics=(
        *(figures.RATE, figures.DEBTS, figures.MEANS, figures.PROGRESS),
        *(money.DIVIDENDS, money.INTEREST, money.INCOME, money.MARGIN),
        *(money.CHARGES, money.LOANS, money.REPAYMENTS, money.CALLS),
        *(market.THROWS, market.MARKET, market.CALCULATOR, market.CARDS),
        *(market.DRAWS, market.SPLITS, market.BANKRUPTCIES),
    ),
    payments=replace(PAYMENTS, find=money.with_withheld()),
    trades=replace(TRADES, find=money.trades, covers=(figures.DEBTS,)),
    income=money.INCOME,
    means=figures.MEANS,
    why_a_price=market.why_a_price,
    is_a_split=market.is_a_split,
    labels=lambda state: ("bull", "bear"),
    about_a_price=figures.what_it_pays,
    slips=slips.SLIPS,
    explain=omissions.explain,
)
