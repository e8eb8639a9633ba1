"""Asks a game's strategy what the referee's seats would do. Nothing here changes anything."""

from collections.abc import Iterator
from random import Random

from referee.core.entries import Entry
from referee.core.game import Game
from referee.core.hooks.seats import SeatMove
from referee.core.rules import Refusal
from referee.core.state import State


def whim(state: State, player: str, *about: object) -> Random:
    """A seat's own chance. It is seeded from what the table can see, so the same position gets the same move."""
    return Random(repr((state.names[player], about)))


def seats(state: State) -> list[str]:
    """Those that the referee is playing now, in seating order."""
    return [] if state.finished else [player for player in state.playing if player in state.autoplay]


def people(state: State) -> list[str]:
    """Those in play whose seats the referee does not play."""
    return [player for player in state.playing if player not in state.autoplay]


def move_of(game: Game[State], state: State, player: str) -> SeatMove:
    """The best that the rules allow. Empty if the seat has nothing to do."""
    strategy = game.strategy()
    moves = strategy.moves(strategy.seen_from(state, player), player, state.autoplay[player])
    return next((move for move in moves if _is_legal(game, state, move)), ())


def next_move(game: Game[State], state: State) -> SeatMove:
    """Some seat's own move or, failing that, a deal that two seats agree on."""
    for player in seats(state):
        if move := move_of(game, state, player):
            return move
    for _, deal in offers(game, state):
        is_between_seats = all(dealer in state.autoplay for dealer in game.strategy().dealers(deal))
        if is_between_seats and game.allows(state, deal) and not unwilling(game, state, deal):
            return (deal,)
    return ()


def awaited_move(game: Game[State], state: State) -> SeatMove:
    """The move of a seat that is holding up play."""
    awaited = (player for player in seats(state) if player in game.waiting(state).players)
    return next((move for player in awaited if (move := move_of(game, state, player))), ())


def offers(game: Game[State], state: State) -> Iterator[tuple[str, Entry]]:
    """Each deal that a seat would propose now, with that seat."""
    strategy = game.strategy()
    for player in seats(state):
        if deal := strategy.offer(strategy.seen_from(state, player), player, state.autoplay[player]):
            yield player, deal


def accepts(game: Game[State], state: State, player: str, deal: Entry) -> bool:
    strategy = game.strategy()
    return strategy.accepts(strategy.seen_from(state, player), player, state.autoplay[player], deal)


def unwilling(game: Game[State], state: State, entry: Entry) -> list[str]:
    """The referee's seats that are party to this entry, as a deal, and would not agree to it."""
    dealers = game.strategy().dealers(entry)
    return [player for player in seats(state) if player in dealers and not accepts(game, state, player, entry)]


def _is_legal(game: Game[State], state: State, move: SeatMove) -> bool:
    try:
        for entry in move:
            state = game.decide(state, entry).state
    except Refusal:
        return False
    return True
