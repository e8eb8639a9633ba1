"""Short answers to everyday questions about a game of Stocks & Bonds."""

from referee.core.text import counted, dollars, listed
from referee.games.stocks_and_bonds.language.vocabulary import BEAR, BULL, DIVIDEND, MARGIN, MARKET, PASS
from referee.games.stocks_and_bonds.rules import trading
from referee.games.stocks_and_bonds.rules.state import BONDS, DEBT, LABELS, Market
from referee.games.stocks_and_bonds.rules.year import BOND_PERCENT, DIVIDEND_PRICE
from referee.language.guessing.said import ASSET, PLAYER, Said


def facts(said: Said, state: Market) -> list[str]:
    securities = said.ids(ASSET)
    players = [player for player in said.ids(PLAYER) if player in state.playing]
    if not (securities or players) and said.has("price", DIVIDEND):
        securities = list(LABELS)
    lines = [_quote(state, security) for security in securities]
    if said.has("afford", "buy") or (players and said.has("max")) or (said.has("get") and said.uses("can")):
        lines += [_means(state, player, securities) for player in players or state.unfinished()[:1]]
    elif players or said.has("has", "shares"):
        lines += [_holders(state, security, players) for security in said.ids(ASSET)]
    if said.has("owe", MARGIN):
        debtors = players or [player for player in state.playing if state.margin(player) or state.held(player, DEBT)]
        lines += [_debts(state, player) for player in debtors]
        lines += [] if debtors else ["Nobody owes anything on margin."]
    if said.has(MARKET, BULL, BEAR):
        lines.append(f"It is a {state.trend} market." if state.trend else "This year's market is not known yet.")
    if said.has("progress", PASS, "next") or (said.has("left", "not", "everyone") and not players):
        lines += _progress(state)
    return lines


def _debts(state: Market, player: str) -> str:
    on_margin, called = state.margin(player), state.held(player, DEBT)
    if not called:
        return f"{state.name(player)} owes {dollars(on_margin)} on margin."
    more = f", and {dollars(on_margin)} more on margin" if on_margin else ""
    return f"{state.name(player)} owes a called {dollars(called)} now{more}."


def _quote(state: Market, security: str) -> str:
    if security == BONDS:
        return f"Bonds are $1,000 each, and pay {BOND_PERCENT}% a year."
    price, rate = state.prices[security], state.dividends.get(security, 0)
    if not price:
        return f"{LABELS[security]} is bankrupt this year."
    pays = f"pays {dollars(rate)} a share at ${DIVIDEND_PRICE} or more" if rate else "pays no dividend ($0)"
    return f"{LABELS[security]} is at {dollars(price)} ({dollars(10 * price)} for 10), and {pays}."


def _means(state: Market, player: str, securities: list[str]) -> str:
    most = {security: trading.affordable(state, player, security) for security in securities or LABELS}
    lots = [state.describe(security, count) for security, count in most.items() if count]
    return f"{state.name(player)} can afford {listed(lots, 'or') or 'none'}."


def _holders(state: Market, security: str, players: list[str]) -> str:
    held = {state.name(player): state.held(player, security) for player in players or state.playing}
    holders = [f"{name} holds {state.describe(security, count)}" for name, count in held.items() if count or players]
    return f"{listed(holders) or 'Nobody holds any'}."


def _progress(state: Market) -> list[str]:
    if state.closing or state.finished:
        return ["The game is over." if state.finished else "Only the Closing prices are left."]
    left = state.years - state.period
    after = f"{counted(left, 'more year')} after this one" if left else "this is the last"
    lines = [f"Year {state.period} of {state.years}: {after}."]
    if waiting := state.unfinished():
        lines.append(f"{state.name(waiting[0])} has the floor. Yet to finish: {listed(map(state.name, waiting))}.")
    return lines
