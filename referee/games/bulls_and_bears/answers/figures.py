"""The figures that only Bulls and Bears has: pieces, spaces, corners, bills and whose turn it is."""

from collections.abc import Sequence

from referee.core.hooks.answers import Figure, Finding, Inquiry
from referee.core.state import BANK, CASH
from referee.core.steps import Step
from referee.core.text import dollars, listed, stopped
from referee.games.bulls_and_bears.rules import bills, landing
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, CORNER, WARRANT, Exchange


def about_par(state: Exchange, asset: str) -> list[str]:
    lines = ["That is its par. A Buy or Sell space goes by the throw."] if asset in state.stocks else []
    return lines + ([stopped(_order(state))] if asset in state.orders else [])


def supply(state: Exchange, asset: str) -> str:
    return "" if asset == WARRANT else f"The Exchange has {state.count(BANK, asset) // state.unit(asset)} left."


def _order(state: Exchange) -> str:
    price, stock = dollars(state.throw_price), state.label(state.orders[0])
    return f"On {state.whose(state.turn)} Sell order, the Exchange pays {price} for {stock}"


def _tell_order(state: Exchange, inquiry: Inquiry) -> Finding:
    if not state.orders:
        return Finding("Sell orders", "none is open", None)
    short = f"{state.name(state.turn)} must sell 1 {state.label(state.orders[0])}"
    return Finding("Sell orders", short, (state.turn, state.orders[0]), [stopped(_order(state))])


def _place(state: Exchange, player: str) -> str:
    space = state.position(player)
    if not space:
        return "on Start, space 0"
    return f"on space {space}{f' ({state.spaces[space].title(state)})' if space in state.spaces else ''}"


def _tell_space(state: Exchange, inquiry: Inquiry) -> Finding:
    if inquiry.player:
        return Finding(
            f"{state.whose(inquiry.player)} piece", _place(state, inquiry.player), state.position(inquiry.player)
        )
    if inquiry.number is None:
        pieces = ", ".join(f"{state.name(one)} {_place(state, one)}" for one in state.playing)
        return Finding("The pieces", pieces, {one: state.position(one) for one in state.playing})
    face = state.spaces.get(inquiry.number)
    there = listed(state.name(one) for one in state.playing if state.position(one) == inquiry.number)
    what = face.announcement(state) if face else "I have not been taught it"
    return Finding(f"Space {inquiry.number}", what, face, [stopped(f"On it: {there or 'nobody'}")])


def _tell_corners(state: Exchange, inquiry: Inquiry) -> Finding:
    """What a fee comes to is told, but never whether one is open: the referee reminds nobody."""
    corners = [
        (player, stock, count, landing.toll(state.par(stock), count))
        for player in inquiry.players(state)
        for stock, count in landing.corners(state, player)
        if inquiry.asset in (None, stock)
    ]
    held = "; ".join(
        f"{state.name(player)} on {state.label(stock)}, with {count} certificates "
        f"(fee {dollars(count * toll)}, toll {dollars(toll)})"
        for player, stock, count, toll in corners
    )
    whose = f"{state.whose(inquiry.player)} corners" if inquiry.player else "Corners"
    subject = f"{whose} on {state.label(inquiry.asset)}" if inquiry.asset else whose
    near = [
        f"{state.name(player)} on {state.label(stock)}"
        for player in inquiry.players(state)
        for stock in state.stocks
        if inquiry.asset in (None, stock) and state.held(player, stock) == (CORNER - 1) * CERTIFICATE
    ]
    return Finding(subject, held or "none", corners, [f"One certificate short: {listed(near)}."] if near else [])


def _bill(state: Exchange, player: str) -> str:
    owed = listed(f"{dollars(sum_)} to {state.party(creditor)}" for creditor, sum_ in state.bills[player].owed.items())
    total = bills.owes(state, player)
    short = max(0, total - state.held(player, CASH))
    return f"{state.name(player)} owes {dollars(total)} ({owed}), and is {dollars(short)} short"


def _tell_debt(state: Exchange, inquiry: Inquiry) -> Finding:
    debtors = [player for player in state.bills if inquiry.player in (None, player)]
    subject = f"{state.whose(inquiry.player)} bill" if inquiry.player else "Bills"
    short = "; ".join(_bill(state, player) for player in debtors) or "none is open, so $0 is owed"
    return Finding(subject, short, {player: (state.bills[player].owed, state.held(player, CASH)) for player in debtors})


def open_bills(state: Exchange, inquiry: Inquiry) -> list[str]:
    is_open = inquiry.player in state.bills and inquiry.side != "received"
    return [f"Not yet paid: {_bill(state, inquiry.player)}."] if inquiry.player and is_open else []


def bills_left_open(steps: Sequence[Step], inquiry: Inquiry) -> list[str]:
    state = steps[-1].state
    assert isinstance(state, Exchange)
    return open_bills(state, inquiry)


def _tell_means(state: Exchange, inquiry: Inquiry) -> Finding:
    player = inquiry.player or state.on_turn() or state.playing[0]
    cash, worth = state.held(player, CASH), state.worth(player)
    means = f"{dollars(cash)} in cash, and {dollars(worth)} by selling everything"
    return Finding(f"What {state.name(player)} can raise", means, (player, cash, worth), open_bills(state, inquiry))


def _tell_treasurer(state: Exchange, inquiry: Inquiry) -> Finding:
    return Finding(
        "The Treasurer", state.party(state.treasurer) if state.treasurer else "not chosen yet", state.treasurer
    )


def _tell_progress(state: Exchange, inquiry: Inquiry) -> Finding:
    if state.finished or not (player := state.on_turn()):
        return Finding("The game", "it is over", None)
    turn = f"{state.when()}, and it is {state.name(player)}'s turn"
    others = state.leftward(inquiry.player or player)
    next_up = next((one for one in others if not state.skips.get(one)), None)
    following = f"{state.name(next_up)} is next." if next_up else "Nobody is next."
    if inquiry.player:
        return Finding(f"After {state.name(inquiry.player)}", following, next_up, [f"This is {turn}."])
    return Finding("The game", turn, (state.period, player), [following])


SPACE = Figure(
    name="space",
    is_public=True,
    words="space, square, where, wheres, piece, token, position",
    parts=("player", "number"),
    tell=_tell_space,
    is_a_quantity=False,
)
CORNERS = Figure(name="corners", words="corner, cornered", parts=("player", "asset"), tell=_tell_corners)
DEBTS = Figure(
    name="debt",
    words="debt, in debt, owe, owing, bill, short, need",
    parts=("player", "other"),
    tell=_tell_debt,
    tense="present",
)
MEANS = Figure(name="afford", words="afford, raise, cover, cover it", tell=_tell_means, tense="present")
ORDER = Figure(
    name="order",
    words="""sell order, have to sell, has to sell, must sell, does the exchange pay for it, will the exchange pay,
        does the bank pay for it, will the bank pay""",
    parts=("player", "asset"),
    tell=_tell_order,
    tense="present",
)
TREASURER = Figure(
    name="treasurer",
    is_public=True,
    words="""who is treasurer, who is the treasurer, whos treasurer, whos the treasurer, who was treasurer,
        who was the treasurer""",
    parts=(),
    tell=_tell_treasurer,
    tense="settled",
)
PROGRESS = Figure(
    name="progress",
    is_public=True,
    words="""whose turn, whos turn, whose go, whose throw, whose roll, whos up, who is up, whos next, who is next,
        whos next to roll, whos next to throw, who goes next, who rolls next, who throws next, what turn is it,
        which turn is it, what turn is this, what turn are we on, which turn are we on, are we waiting for,
        are we waiting on, who goes after, who throws after, who rolls after, who is after, whos after""",
    tell=_tell_progress,
    tense="present",
)
