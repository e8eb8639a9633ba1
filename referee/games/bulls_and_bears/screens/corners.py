"""Says when a corner is made, doubled or lost. The whole table sees that, whatever the books."""

from referee.core.text import stopped
from referee.games.bulls_and_bears.rules.landing import corners
from referee.games.bulls_and_bears.rules.state import DOUBLE_CORNER, Exchange


def _doubled(state: Exchange) -> dict[tuple[str, str], bool]:
    """Whether each corner is a double one, by its holder and its stock."""
    held = ((player, corner) for player in state.playing for corner in corners(state, player))
    return {(player, stock): count >= DOUBLE_CORNER for player, (stock, count) in held}


def corner_news(before: Exchange, after: Exchange) -> list[str]:
    """One sentence for each corner that differs between the two states. Those that were lost come first."""
    were, are = _doubled(before), _doubled(after)
    news = [
        f"{before.does(player, 'loses', 'lose')} the corner in {before.label(stock)}"
        for player, stock in were
        if (player, stock) not in are
    ]
    for (player, stock), is_double in are.items():
        name = after.label(stock)
        if (player, stock) not in were:
            news.append(f"{after.does(player, 'makes', 'make')} a {'double ' if is_double else ''}corner in {name}")
        elif is_double and not were[player, stock]:
            news.append(f"{after.does(player, 'doubles', 'double')} the corner in {name}")
        elif were[player, stock] and not is_double:
            news.append(f"{after.whose(player)} corner in {name} is no longer double")
    return [stopped(sentence) for sentence in news]
