"""The figures that only Stocks & Bonds has: dividend rates, debts, buying power and the course of the year."""

from referee.core.hooks.answers import Figure, Finding, Inquiry
from referee.core.state import CASH
from referee.core.text import counted, dollars, listed
from referee.games.stocks_and_bonds.rules import trading
from referee.games.stocks_and_bonds.rules.posting import BOND_PERCENT, DIVIDEND_PRICE
from referee.games.stocks_and_bonds.rules.state import BONDS, DEBT, LABELS, STOCKS, Market


def _rate(state: Market, security: str) -> str:
    if security == BONDS:
        return f"{BOND_PERCENT}% interest a year"
    rate = state.dividends.get(security, 0)
    return f"{dollars(rate)} a share at {dollars(DIVIDEND_PRICE)} or more" if rate else "no dividend ($0)"


def what_it_pays(state: Market, security: str) -> list[str]:
    if security == BONDS:
        return [f"Bonds are $1,000 each, and pay {_rate(state, BONDS)}."]
    return [f"{LABELS[security]} pays {_rate(state, security)}."]


def _rates(state: Market, inquiry: Inquiry) -> dict[str, int]:
    return {stock.label: state.dividends.get(stock.id, 0) for stock in STOCKS if inquiry.asset in (None, stock.id)}


def _tell_rate(state: Market, inquiry: Inquiry) -> Finding:
    if security := inquiry.asset:
        price = [f"It stands at {dollars(state.prices[security])}."] if security != BONDS else []
        return Finding(
            f"What {LABELS[security]} would pay", _rate(state, security), state.dividends.get(security), price
        )
    rates = ", ".join(f"{label} {dollars(rate)}" for label, rate in _rates(state, inquiry).items())
    return Finding("Dividends a share", rates, state.dividends, what_it_pays(state, BONDS))


def _debts(state: Market, inquiry: Inquiry) -> dict[str, int]:
    players = inquiry.players(state)
    if inquiry.asset:
        return {state.name(player): state.balance(player, inquiry.asset) for player in players}
    return {state.name(player): state.margin(player) + state.held(player, DEBT) for player in players}


def _tell_debt(state: Market, inquiry: Inquiry) -> Finding:
    debts, on = _debts(state, inquiry), f" on {LABELS[inquiry.asset]}" if inquiry.asset else ""
    if not (player := inquiry.player):
        owing = {name: debt for name, debt in debts.items() if debt}
        short = ", ".join(f"{name} {dollars(debt)}" for name, debt in owing.items())
        return Finding(f"Debts{on}", short or "nobody owes anything", owing)
    owed = [state.describe(asset, -value) for asset, value in state.values(player).items() if value < 0]
    more = [f"That is {listed(owed)}."] if owed and not on else []
    return Finding(f"{state.whose(player)} debt{on}", dollars(debts[state.name(player)]), debts, more)


def _tell_means(state: Market, inquiry: Inquiry) -> Finding:
    player = inquiry.player or next(iter(state.unfinished() or state.names))
    securities = [inquiry.asset] if inquiry.asset else [security for security in LABELS if state.prices[security]]
    most = {security: trading.affordable(state, player, security) for security in securities if state.prices[security]}
    lots = [state.describe(security, count) for security, count in most.items() if count]
    cash = f"{state.name(player)} has {dollars(state.held(player, CASH))}."
    return Finding(f"What {state.name(player)} can buy for cash", listed(lots, "or") or "none", most, [cash])


def _tell_progress(state: Market, inquiry: Inquiry) -> Finding:
    if state.closing or state.finished:
        short = "it is over" if state.finished else "only the Closing prices are left"
        return Finding("The game", short, state.finished)
    left = state.years - state.period
    after = f"{counted(left, 'more year')} after this one" if left else "this is the last"
    more = []
    if waiting := state.unfinished():
        more.append(f"{state.name(waiting[0])} has the floor. Yet to finish: {listed(map(state.name, waiting))}.")
    return Finding("The game", f"Year {state.period} of {state.years}, and {after}", (state.period, state.years), more)


RATE = Figure(
    name="rate",
    is_public=True,
    words="rate, dividend rate, interest rate, yield",
    parts=("asset",),
    tell=_tell_rate,
    amounts=_rates,
    tense="settled",
)
DEBTS = Figure(
    name="debt",
    words="""debt, in debt, owe, owed, owing, margin, outstanding, owe the broker, owes the broker, owe the bank,
        owes the bank""",
    parts=("player", "asset"),
    tell=_tell_debt,
    amounts=_debts,
)
MEANS = Figure(
    name="afford", words="afford, buying power", parts=("player", "asset"), tell=_tell_means, tense="present"
)
PROGRESS = Figure(
    name="progress",
    is_public=True,
    words="""what year is it, what year is this, which year is it, which year is this, what year are we in,
        what year are we on, which year are we in, which year are we on, what round is it, what round are we on,
        is this the last year, is it the last year, how many years, how many years do we play, how many more years,
        who hasnt passed, who hasnt finished, who hasnt gone, who hasnt sold yet, who hasnt bought yet, how many rounds,
        how many more rounds, years left, years to go, rounds to go, how long, whose turn, whos turn, whose go,
        whos up, who is up, whos next, who is next, whos left, who is left, has the floor, are we waiting for,
        are we waiting on""",
    parts=(),
    tell=_tell_progress,
    tense="present",
)
