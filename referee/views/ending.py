"""The end of a game on each screen. The winner and the standings come first, and the analysis follows."""

from msgspec.structs import replace

from referee.core.game import Game
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import dollars, listed
from referee.core.views import Block, Grid, Item, Items, Text, View
from referee.views.comparisons import final_blocks, luck_blocks, worth_chart, yardstick_blocks
from referee.views.standings import PublicRanks, standings

_MOST_WINNERS_ENLARGED = 3


class FinalStandings(View, frozen=True):
    ranks: Items
    winners: int  # So many of the first rows are drawn largest.


def _final_standings(state: State, ranks: Items) -> FinalStandings:
    winners = len(state.winners())
    return FinalStandings(ranks, winners if winners <= _MOST_WINNERS_ENLARGED else 0)


def on_the_table(game: Game[State], head: Step, ranking: PublicRanks) -> tuple[list[View], list[View]]:
    """The screen's two columns."""
    state, (ranks,) = head.state, ranking.for_the_table()
    prices = tuple(Item(state.label(stock), dollars(price)) for stock, price in state.quotes().items())
    final, analysis = _final_standings(state, ranks), final_blocks(game, head, None)
    if game.results.market:
        return [final, Items("Last prices", prices, look="tiles")], [*analysis]
    # A game without a market has little to analyse, which leaves room for a chart.
    return [final], [*analysis, *worth_chart(game, head, ranking.named())]


def on_a_phone(game: Game[State], head: Step, ranking: PublicRanks, player: str) -> list[View]:
    state, analysis = head.state, final_blocks(game, head, player)
    *own_place, ranks = ranking.for_a_player(player)
    if not state.is_a_class:
        return [_final_standings(state, ranks), *analysis]
    # A whole class's standings would bury the pupil's own result, so they come last.
    everyone = [] if ranks == ranking.top_five else [ranks]
    return [_final_standings(state, ranking.top_five), *own_place, *analysis, *everyone]


def at_the_console(game: Game[State], head: Step, *, lists_a_class: bool = True) -> list[Block]:
    """The analysis is only a few lines, so that the standings stay on a small screen."""
    state, ranking = head.state, PublicRanks(head.state)
    table = replace(standings(state), title=f"Final standings: {ranking.headline(game)}")
    if not state.is_a_class:  # Only a long list needs its first place repeated below it.
        table = replace(table, note="")
    elif not lists_a_class:
        rows = tuple((item.name, item.value) for item in (*ranking.top_five.items, ranking.middle))
        table = Grid(table.title, (), rows, note="These are the top five.", to_type="`show` lists everyone.")
    analysis = [
        Text(f"{block.title}: {listed(f'{item.name} {item.value}' for item in block.items)}.")
        for block in (*luck_blocks(game, head, None), *yardstick_blocks(game, head, None))
        if block.items
    ]
    return [table, *analysis]
