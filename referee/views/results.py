"""How each player did: beside the game's simple plans, and by where the money came from."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from referee.core.game import Game
from referee.core.hooks.results import Earning, Plan
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import dollars, signed_dollars
from referee.core.views import Grid, Item, Items, Row

_PLANS_TITLE = "Under the same throws"
_NO_EARNINGS = "Nothing was earned in this way."


class Results(Struct, frozen=True):
    plans: list[Plan]
    earnings: list[Earning]

    def earned_by(self, player: str) -> list[Earning]:
        return [earning for earning in self.earnings if earning.player == player]


@lru_cache(maxsize=2)
def results(game: Game[State], head: Step) -> Results:
    """Worked out once, however many screens and reports ask."""
    steps = head.path()
    return Results(game.results.plans(game.decide, steps), game.results.earnings(steps))


def ranked(state: State) -> list[str]:
    """The richest first, and then those who went out, the latest first."""
    return [*(place.player for place in state.standings()), *reversed(state.out)]


def period_ends(game: Game[State], steps: Sequence[Step], most: int) -> dict[str, Step]:
    """The last step of each year or turn that was really played, by its name. A long game is sampled evenly."""
    ends: dict[str, Step] = {}
    period = ""
    for step in steps:
        if step.before.period and any(isinstance(event, game.results.period_event) for event in step.events):
            period = step.before.when()
        if period:
            ends[period] = step
    stride = len(ends) // (most + 1) + 1
    latest_first = list(ends.items())[::-stride]
    return dict(reversed(latest_first))


@lru_cache(maxsize=64)
def final_blocks(game: Game[State], head: Step, player: str | None) -> tuple[Items, ...]:
    """For a player's phone or report, or with no player for the table screen once the game is over."""
    found, state = results(game, head), head.state
    blocks = []
    if found.plans:
        blocks.append(Items(_PLANS_TITLE, tuple(_plan_item(plan, state, player) for plan in found.plans)))
    if not game.results.earnings_make_the_gain:
        shown = found.earned_by(player) if player and not state.finished else found.earnings
        items = [_earning_item(earning, state) for earning in shown]
    elif player:
        items = [Item(earning.source, signed_dollars(earning.amount)) for earning in found.earned_by(player)]
    else:
        items = [_gain_item(_named(state, one), found.earned_by(one)) for one in ranked(state)]
    return (*blocks, Items(game.results.earnings_title, tuple(items), _NO_EARNINGS))


def _plan_item(plan: Plan, state: State, player: str | None) -> Item:
    worth = plan.worths[-1]
    if not player:
        ahead = sum(state.worth(one) > worth for one in state.playing)
        return Item(plan.name, dollars(worth), f"{ahead} of {len(state.names)} did better")
    if player in state.out:
        return Item(plan.name, dollars(worth), plan.about)
    gap = state.worth(player) - worth
    verdict = f"You made {dollars(abs(gap))} {'more' if gap > 0 else 'less'}." if gap else "You made the same."
    return Item(plan.name, dollars(worth), f"{verdict} {plan.about}")


def _earning_item(earning: Earning, state: State) -> Item:
    return Item(f"{state.name(earning.player)}: {earning.source}", dollars(earning.amount), earning.detail)


def _gain_item(name: str, earnings: list[Earning]) -> Item:
    parts = [f"{earning.source} {signed_dollars(earning.amount)}" for earning in earnings if earning.amount]
    return Item(name, signed_dollars(sum(earning.amount for earning in earnings)), " · ".join(parts))


def _named(state: State, player: str) -> str:
    return f"{state.name(player)} ({state.out[player]})" if player in state.out else state.name(player)


def result_grids(game: Game[State], head: Step) -> list[Grid]:
    """The same for the whole table's report."""
    found, state = results(game, head), head.state
    players = ranked(state)
    grids = [_plans_grid(found.plans, state, players)] if found.plans and players else []
    title = game.results.earnings_title
    rows: list[Row] = []
    if game.results.earnings_make_the_gain:
        for player in players:
            amounts = [earning.amount for earning in found.earned_by(player)]
            rows.append((_named(state, player), *map(signed_dollars, [*amounts, sum(amounts)])))
        sources = dict.fromkeys(earning.source for earning in found.earnings)
        return [*grids, Grid(title, ("Player", *sources, "Gain"), tuple(rows))]
    for earning in found.earnings:
        rows.append((state.name(earning.player), earning.source, dollars(earning.amount), earning.detail))
    columns = ("Player", "From", "Earned", "Remarks")
    return [*grids, Grid(title, columns, tuple(rows), "<<><", "" if rows else _NO_EARNINGS)]


def _plans_grid(plans: list[Plan], state: State, players: Sequence[str]) -> Grid:
    worths = [(state.name(player), state.worth(player)) for player in players if player in state.playing]
    worths += [(f"{plan.name} (a plan)", plan.worths[-1]) for plan in plans]
    rows = tuple(
        (name, dollars(worth), *(signed_dollars(worth - plan.worths[-1]) for plan in plans))
        for name, worth in sorted(worths, key=lambda named: named[1], reverse=True)
    )
    columns = ("Player", "Worth", *(f"Against {plan.name.lower()}" for plan in plans))
    return Grid(_PLANS_TITLE, columns, rows, note=" ".join(f"{plan.name}: {plan.about}" for plan in plans))
