"""Short answers to everyday questions about a game of Bulls and Bears."""

from referee.core.state import BANK, CASH
from referee.core.text import dollars, listed, stopped
from referee.games.bulls_and_bears.language.vocabulary import CORNER, FEE, MOVE, ORDER, SPACE, TREASURER
from referee.games.bulls_and_bears.rules import bills, landing
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.language.guessing.said import ASSET, PLAYER, Said


def facts(said: Said, state: Exchange) -> list[str]:
    assets = said.ids(ASSET)
    players = [player for player in said.ids(PLAYER) if player in state.playing]
    if not players and said.has("he") and (on_turn := state.on_turn()):
        players = [on_turn]
    lines = []
    if state.orders and said.has("it", ORDER, "pay", "price", "get", "bank", ASSET):
        stock, price = state.label(state.orders[0]), dollars(state.throw_price)
        lines.append(stopped(f"On {state.name(state.turn)}'s Sell order, the Exchange pays {price} for {stock}"))
    if not (assets or players or lines) and said.has("price"):
        lines += [f"{stock.name}: par {dollars(stock.par)}." for stock in state.stocks.values()]
    lines += [_holders(state, asset, players) for asset in assets]
    if said.has("owe", "short") or (said.has("he") and state.bills):
        lines += [_debt(state, player) for player in players or state.bills] or ["No bill is open."]
    if said.has("afford"):
        lines += [_means(state, player) for player in players]
    if said.has(CORNER, FEE):
        lines += _corners(state, with_fees=said.has(FEE))
    if said.has(TREASURER):
        lines.append(
            stopped(f"The Treasurer is {state.party(state.treasurer)}") if state.treasurer else "No Treasurer yet."
        )
    if said.has(SPACE) and said.numbers:
        lines += [_space(state, space) for space in said.numbers]
    elif said.has(SPACE) or any(token.text.startswith("where") or token.text == "position" for token in said):
        lines += [_place(state, player) for player in players or state.playing]
    if said.has("progress", "roll", MOVE) and (on_turn := state.on_turn()):
        following = [f"{state.name(player)} is next." for player in state.leftward(on_turn)[:1]]
        lines.append(" ".join([f"{state.when()}: it is {state.name(on_turn)}'s turn.", *following]))
    return lines


def _holders(state: Exchange, asset: str, players: list[str]) -> str:
    counts = {state.name(player): state.held(player, asset) // state.unit(asset) for player in players or state.playing}
    holders = [f"{name} has {count}" for name, count in counts.items() if count or players]
    if not state.par(asset):
        return stopped(f"{state.label(asset)}: {listed(holders) or 'nobody has one'}")
    holders.append(f"the Exchange has {state.count(BANK, asset) // state.unit(asset)}")
    return stopped(f"{state.label(asset)}, par {dollars(state.par(asset))}: {listed(holders)}")


def _debt(state: Exchange, player: str) -> str:
    if player not in state.bills:
        return f"{state.name(player)} has no open bill."
    owed = bills.owes(state, player)
    return f"{state.name(player)} owes {dollars(owed)}, and is {dollars(owed - state.held(player, CASH))} short."


def _means(state: Exchange, player: str) -> str:
    cash, worth = dollars(state.held(player, CASH)), dollars(state.worth(player))
    return f"{state.name(player)} has {cash} in cash, and {worth} by selling everything."


def _corners(state: Exchange, with_fees: bool) -> list[str]:
    """What a fee comes to is told, but never whether one is open: the referee reminds nobody."""
    lines = []
    for player in state.playing:
        for stock, count in landing.corners(state, player):
            fee = f" Its fee is {dollars(count * landing.toll(state.par(stock), count))}." if with_fees else ""
            lines.append(f"{state.name(player)} has a corner on {state.label(stock)}, with {count} certificates.{fee}")
    return lines or ["Nobody has a corner."]


def _space(state: Exchange, space: int) -> str:
    face = state.spaces.get(space)
    return stopped(f"Space {space}: {face.announcement(state)}") if face else f"I do not know space {space} yet."


def _place(state: Exchange, player: str) -> str:
    space = state.position(player)
    if not space:
        return f"{state.name(player)} is on Start, space 0."
    face = f": {state.spaces[space].title(state)}" if space in state.spaces else ""
    return stopped(f"{state.name(player)} is on space {space}{face}")
