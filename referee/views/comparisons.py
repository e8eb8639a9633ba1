"""Sets a result beside the game's yardsticks, says where the money came from, and follows it year by year."""

from collections.abc import Sequence
from functools import lru_cache

from referee.core.game import Game
from referee.core.hooks.results import Earning, Yardstick
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import dollars, listed, sentence, signed_dollars
from referee.core.views import Chart, Grid, Item, Items, Row
from referee.views.results import Results, period_ends, results, review
from referee.views.standings import PublicRanks

_YARDSTICKS_TITLE = "Under the same throws"
_NO_EARNINGS = "Nothing was earned in this way."
_MOST_POINTS = 120
_MOST_CHARTED = 7  # With the two yardsticks, this uses all nine colours.
_MOST_PERIODS_ACROSS = 11  # Ten years and the Closing, as on the paper Record Sheet.


@lru_cache(maxsize=64)
def final_blocks(game: Game[State], head: Step, player: str | None, *, own_only: bool = False) -> tuple[Items, ...]:
    """For a player's phone or sheet, or with no player for the table screen once the game is over."""
    blocks = [*luck_blocks(game, head, player), *yardstick_blocks(game, head, player)]
    if game.results.earnings:
        items = _earnings(game, results(game, head), head.state, player, own_only)
        blocks.append(Items(game.results.earnings_title, items))
    return tuple(block for block in blocks if block.items)


def luck_blocks(game: Game[State], head: Step, player: str | None) -> list[Items]:
    if not (choices := review(game, head)):
        return []
    if player:
        return [choices.for_a_player(player)]
    named = PublicRanks(head.state).named()
    return [choices.for_the_table([one for one in results(game, head).players if one in named])]


def yardstick_blocks(game: Game[State], head: Step, player: str | None) -> list[Items]:
    found = results(game, head)
    items = tuple(_yardstick_item(yardstick, found, player) for yardstick in found.yardsticks_of(player))
    return [Items(_YARDSTICKS_TITLE, items)] if items else []


def _yardstick_item(yardstick: Yardstick, found: Results, player: str | None) -> Item:
    worth = yardstick.worths[-1]
    if not player:
        which, placed = found.yardsticks.index(yardstick), (one for one in found.players.values() if one.place)
        ahead = sum(one.worth > found.yardsticks_of(one.player)[which].worths[-1] for one in placed)
        return Item(yardstick.name, f"{dollars(worth)} ({ahead} of {len(found.players)} did better)")
    if not found.players[player].place:
        return Item(yardstick.name, dollars(worth), yardstick.about)
    gap = found.players[player].worth - worth
    verdict = f"You made {dollars(abs(gap))} {'more' if gap > 0 else 'less'}." if gap else "You made the same."
    since = " It begins when you joined." if player in found.latecomers_yardsticks else ""
    return Item(yardstick.name, dollars(worth), f"{verdict} {yardstick.about}{since}")


def _earnings(game: Game[State], found: Results, state: State, player: str | None, own_only: bool) -> tuple[Item, ...]:
    if player and game.results.earnings_make_the_gain:
        return tuple(Item(earning.source, signed_dollars(earning.amount)) for earning in found.earned_by(player))
    named = [player] if own_only else [*PublicRanks(state).named(), player]
    if game.results.earnings_make_the_gain:
        return tuple(_gain_item(state, one, found.earned_by(one)) for one in found.players if one in named)
    return tuple(
        Item(f"{state.name(earning.player)}: {earning.source}", dollars(earning.amount), earning.detail)
        for earning in found.earnings
        if earning.player in named
    )


def _gain_item(state: State, player: str, earnings: list[Earning]) -> Item:
    parts = [f"{earning.source} {signed_dollars(earning.amount)}" for earning in earnings if earning.amount]
    return Item(
        _with_status(state, player), signed_dollars(sum(earning.amount for earning in earnings)), " · ".join(parts)
    )


def _with_status(state: State, player: str) -> str:
    name = state.seat_name(player)
    return f"{name} ({state.out[player]})" if player in state.out else name


def result_grids(game: Game[State], head: Step) -> list[Grid]:
    """The analysis for the host's report, which keeps everyone."""
    found, title = results(game, head), game.results.earnings_title
    grids = [_yardsticks_grid(found, head.state)] if found.yardsticks and found.players else []
    rows: list[Row] = []
    if game.results.earnings_make_the_gain:
        for player in found.players:
            amounts = [earning.amount for earning in found.earned_by(player)]
            rows.append((_with_status(head.state, player), *map(signed_dollars, [*amounts, sum(amounts)])))
        sources = dict.fromkeys(earning.source for earning in found.earnings)
        grids.append(Grid(title, ("Player", *sources, "Gain"), tuple(rows)))
    elif game.results.earnings:
        for earning in found.earnings:
            rows.append((head.state.name(earning.player), earning.source, dollars(earning.amount), earning.detail))
        columns = ("Player", "From", "Earned", "Remarks")
        grids.append(Grid(title, columns, tuple(rows), "<<><", "" if rows else _NO_EARNINGS))
    return [*grids, choices.for_the_host(list(found.players))] if (choices := review(game, head)) else grids


def _yardsticks_grid(found: Results, state: State) -> Grid:
    yardsticks = found.yardsticks
    placed = (result for result in found.players.values() if result.place)
    worths = [(state.seat_name(one.player), one.worth, found.yardsticks_of(one.player)) for one in placed]
    worths += [(f"{one.name} (a plan)", one.worths[-1], yardsticks) for one in yardsticks]
    rows = tuple(
        (name, dollars(worth), *(signed_dollars(worth - one.worths[-1]) for one in plans))
        for name, worth, plans in sorted(worths, key=lambda named: named[1], reverse=True)
    )
    columns = ("Player", "Worth", *(f"Against {one.name.lower()}" for one in yardsticks))
    notes = [f"{one.name}: {one.about}" for one in yardsticks]
    for player, plans in found.latecomers_yardsticks.items():
        if found.players[player].place:
            sums = listed(dollars(one.worths[-1]) for one in plans)
            notes.append(f"{state.name(player)} joined late, and plans that begin then come to {sums}.")
    return Grid(_YARDSTICKS_TITLE, columns, rows, note=" ".join(notes))


def holdings_by_period(game: Game[State], head: Step, player: str) -> list[Grid]:
    """What a player had as each year or turn ended. There is no grid before the first."""
    state = head.state
    ends = [end for end in period_ends(game, head, _MOST_PERIODS_ACROSS) if player in end.step.state.names]
    if not ends:
        return []
    states = [end.step.state for end in ends]
    rows: list[Row] = []
    for asset in state.assets():
        held = [then.held(player, asset.id) for then in states]
        if any(held):
            rows.append((asset.label, *(game.views.quantity(state, asset.id, n) if n else "" for n in held)))
    for total, assets in state.totals().items():
        sums = [sum(then.held(player, asset) for asset in assets) for then in states]
        if any(sums) or total == CASH:
            rows.append((total, *map(dollars, sums)))
    rows.append(("worth", *(dollars(then.worth(player)) for then in states)))
    columns = (state.period_name.title(), *(end.label for end in ends))
    capitalised = tuple((sentence(name), *cells) for name, *cells in rows)
    return [Grid(f"Holdings by {state.period_name}", columns, capitalised, look="periods")]


def worth_chart(game: Game[State], head: Step, players: Sequence[str], called: str = "") -> list[Chart]:
    """There is no chart until a year or a turn has been played."""
    found, ends = results(game, head), period_ends(game, head, _MOST_POINTS)
    if not ends:
        return []
    charted = [result for result in found.players.values() if result.player in players][:_MOST_CHARTED]
    series = []
    for result in charted:
        worths = [_worth(end.step, result.player) for end in ends]
        joined_late = result.player not in ends[0].step.state.names
        series.append((called or result.name, (None if joined_late else result.starting_worth, *worths)))
    for one in found.yardsticks_of(players[0] if len(players) == 1 else None):
        series.append((one.name, (one.worths[0], *(one.worths[end.step.depth] for end in ends))))
    leaders = f": the first {len(charted)}" if len(charted) < len(players) else ""
    labels = ("Start", *(end.label for end in ends))
    return [Chart(f"Worth by {head.state.period_name}{leaders}", labels, tuple(series))]


def _worth(step: Step, player: str) -> int | None:
    state = step.state
    return state.worth(player) if player in state.names and state.out.get(player) != "left" else None
