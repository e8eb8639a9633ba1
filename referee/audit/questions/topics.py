"""The topics that every game has."""

from collections.abc import Iterator, Sequence

from referee.core.events import Event, HandTransferred
from referee.core.game import Game
from referee.core.hooks.answers import Figure, Finding, Happening, Happenings, Inquiry, Pick, Topic, events_in
from referee.core.state import CASH, Place, State
from referee.core.steps import Step
from referee.core.text import dollars, listed, ordinal

_MOST_NAMED = 10


def in_a_line(parts: Sequence[str]) -> str:
    """Lists the parts, and cuts the list short for a class."""
    if len(parts) > _MOST_NAMED:
        parts = [*parts[: _MOST_NAMED - 1], f"and {len(parts) - _MOST_NAMED + 1} more"]
    return ", ".join(parts)


def ranked(amounts: dict[str, int], pick: Pick = "most") -> list[tuple[str, int]]:
    return sorted(amounts.items(), key=lambda pair: pair[1], reverse=pick != "least")


def leaders(order: list[tuple[str, int]]) -> str:
    """Names those who are level at the head of a ranking."""
    return in_a_line([name for name, amount in order if amount == order[0][1]])


def _sums(amounts: dict[str, int]) -> str:
    return in_a_line([f"{name} {dollars(amount)}" for name, amount in ranked(amounts)]) or "nobody is playing"


def _prices(state: State, inquiry: Inquiry) -> dict[str, int]:
    return {state.label(stock): price for stock, price in state.quotes().items() if inquiry.asset in (None, stock)}


def _tell_price(state: State, inquiry: Inquiry) -> Finding:
    if not (asset := inquiry.asset):
        prices = _prices(state, inquiry)
        return Finding("Prices", _sums(prices), prices)
    price = state.quotes()[asset]
    if inquiry.number is not None:
        cost = f"{dollars(inquiry.number * price)}, at {dollars(price)}"
        return Finding(state.describe(asset, inquiry.number), cost, price)
    return Finding(state.label(asset), dollars(price) if price else "$0, and bankrupt", price)


def _cash(state: State, inquiry: Inquiry) -> dict[str, int]:
    return {state.name(player): state.held(player, CASH) for player in inquiry.players(state)}


def _worths(state: State, inquiry: Inquiry) -> dict[str, int]:
    return {state.name(player): state.worth(player) for player in inquiry.players(state)}


def _tell_cash(state: State, inquiry: Inquiry) -> Finding:
    if not (player := inquiry.player):
        everyones = _cash(state, inquiry)
        return Finding("Cash", _sums(everyones), everyones, [f"Worth in all: {_sums(_worths(state, inquiry))}."])
    cash = state.held(player, CASH)
    return Finding(
        f"{state.whose(player)} cash", dollars(cash), cash, [f"Worth in all: {dollars(state.worth(player))}."]
    )


def _tell_worth(state: State, inquiry: Inquiry) -> Finding:
    if not (player := inquiry.player):
        worths = _worths(state, inquiry)
        return Finding("Worth", _sums(worths), worths)
    worth = state.worth(player)
    return Finding(f"{state.whose(player)} worth", dollars(worth), worth, [f"That is {_holdings(state, player)}."])


def _held(state: State, player: str) -> dict[str, int]:
    return {asset: amount for asset, amount in state.books[player].items() if amount}


def _holdings(state: State, player: str) -> str:
    held = [state.describe(asset, amount) for asset, amount in _held(state, player).items() if asset != CASH]
    return listed([*held, f"{dollars(state.held(player, CASH))} in cash"])


def _counts(state: State, inquiry: Inquiry) -> dict[str, int]:
    assets = [inquiry.asset] if inquiry.asset else state.quotes()
    return {state.name(one): sum(state.held(one, asset) for asset in assets) for one in inquiry.players(state)}


def _tell_holdings(state: State, inquiry: Inquiry) -> Finding:
    player, asset = inquiry.player, inquiry.asset
    if player and asset:
        held, value = state.held(player, asset), state.values(player).get(asset, 0)
        price = f" at {dollars(state.quotes()[asset])}" if asset in state.quotes() else ""
        short = f"{state.describe(asset, held)}, worth {dollars(value)}{price}"
        return Finding(f"{state.whose(player)} {state.label(asset)}", short, (held, state.quotes().get(asset)))
    if asset:
        counts = {name: count for name, count in _counts(state, inquiry).items() if count}
        holders = [f"{name} has {state.describe(asset, count)}" for name, count in ranked(counts)]
        return Finding(f"Holders of {state.label(asset)}", in_a_line(holders) or "nobody", counts)
    if player:
        return Finding(f"{state.whose(player)} holdings", _holdings(state, player), _held(state, player))
    lines = [f"{state.name(one)}: {_holdings(state, one)}." for one in state.playing]
    return Finding("Holdings", "by player", None, lines)


def _tell_standings(state: State, inquiry: Inquiry) -> Finding:
    places = state.standings()
    if not places:
        return Finding("Standings", "nobody is playing", None)
    if own := next((place for place in places if place.player == inquiry.player), None):
        short = f"{ordinal(own.rank)} of {len(places)}, worth {dollars(own.worth)}"
        more = [
            *_rest_of_the_order(state, own, places),
            f"{state.name(own.player)} has {_holdings(state, own.player)}.",
        ]
        return Finding(f"{state.whose(own.player)} place", short, (own, len(places)), more)
    if inquiry.pick == "least":
        subject, rank = "Last place", places[-1].rank
    else:
        rank = places[min(inquiry.number or 1, len(places)) - 1].rank
        subject = f"{ordinal(rank)} place"
    level = [place for place in places if place.rank == rank]
    short = f"{in_a_line([state.name(place.player) for place in level])}, worth {dollars(level[0].worth)}"
    return Finding(subject, short, level, _rest_of_the_order(state, level[0], places))


def _rest_of_the_order(state: State, own: Place, places: list[Place]) -> list[str]:
    """The gaps to the other places, the whole order, and who is out."""
    rows = [f"{ordinal(place.rank)} {state.name(place.player)} {dollars(place.worth)}" for place in places]
    out = [f"{state.name(player)} ({state.out[player]})" for player in state.out_in_order()]
    return [*_gaps(state, own, places), f"{in_a_line(rows)}.", *([f"Out: {in_a_line(out)}."] if out else [])]


def _gaps(state: State, own: Place, places: list[Place]) -> list[str]:
    """How far it is to the places on either side, and to the first and the last."""
    above, below = [one for one in places if one.rank < own.rank], [one for one in places if one.rank > own.rank]
    behind, ahead = (dict.fromkeys([*side[:1], *side[-1:]]) for side in (above, below))
    gaps = [f"{dollars(one.worth - own.worth)} behind {state.name(one.player)}" for one in behind]
    gaps += [f"{dollars(own.worth - one.worth)} ahead of {state.name(one.player)}" for one in ahead]
    return [f"That is {listed(gaps)}."] if gaps else []


def _transfers_in(steps: Sequence[Step], kind: type[Event]) -> Iterator[Happening]:
    for step, event in events_in(steps, kind):
        for source, target, asset, amount in event.transfers():
            if asset == CASH:
                yield Happening(step, event, source, target, amount)
            else:
                yield Happening(step, event, source, target, goods=((asset, amount),))


PRICE = Figure(
    name="price",
    is_public=True,
    words="price, priced, share price, quote, par, par value, trading at, selling at, selling for, going for",
    parts=("asset", "number"),
    tell=_tell_price,
    amounts=_prices,
)
CASH_HELD = Figure(
    name="cash",
    words="cash, money, balance, funds, cash balance, to spend",
    parts=("player", "other"),
    tell=_tell_cash,
    amounts=_cash,
)
HOLDINGS = Figure(
    name="holdings",
    words="holding, portfolio, assets, shareholders, holders",
    parts=("player", "other", "asset"),
    covers=(CASH_HELD,),
    tell=_tell_holdings,
    amounts=_counts,
)
WORTH = Figure(
    name="worth",
    words="worth, net worth, value, valued, rich, wealth, richest, poorest, richer, poorer, wealthiest",
    parts=("player", "other"),
    covers=(CASH_HELD,),
    tell=_tell_worth,
    amounts=_worths,
)
STANDINGS = Figure(
    name="standings",
    words="""standing, winning, winner, won, win, lead, leading, led, leader, ahead, in front, on top, top, beating,
        behind, trailing, losing, loser, bottom, place, rank, ranking, ranked, score, scoreboard, leaderboard, results,
        status, gap, doing, doing best, doing worst, come, came""",
    parts=("player", "other", "number"),
    covers=(WORTH, CASH_HELD),
    tell=_tell_standings,
    amounts=_worths,
)
SHARED_FIGURES = (PRICE, CASH_HELD, WORTH, HOLDINGS, STANDINGS)
HANDOVERS = Happenings(
    name="handovers",
    words="",
    is_money=True,
    parts=("player", "other", "asset"),
    find=lambda steps: _transfers_in(steps, Event),
)
BY_HAND = Happenings(
    name="transfers",
    words="transfer, transferred, by hand, hand transfer, adjustment",
    parts=("player", "other", "asset"),
    find=lambda steps: _transfers_in(steps, HandTransferred),
    is_money=True,
)


def topics_of(game: Game[State]) -> tuple[Topic, ...]:
    answers = game.answers
    return (*SHARED_FIGURES, answers.payments, answers.trades, HANDOVERS, BY_HAND, *answers.topics)
