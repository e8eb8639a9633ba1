"""Keeps two taps on one key, or one throw entered on two of the host's screens, from counting twice."""

from collections.abc import Sequence

from referee.core.entries import Autoplay, Entry, Finish, HandTransfer, Join, Leave, Note, Rename, Repair, Undo
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.language.grammar import Query
from referee.record.history import History, Moment

# These mean the same whatever has been entered meanwhile.
_TIMELESS = (Note, Rename, Join, Leave, Autoplay, Finish, HandTransfer)


def is_out_of_date(history: History, seen: int) -> bool:
    """Whether anything but players' own trades has been entered since. A larger number is from before a rematch."""
    since = (moment.record.header.entry for moment in history.moments[seen:])
    return seen > history.now.number or not all(isinstance(entry, history.game.trades) for entry in since)


def moves_play(game: Game[State], entry: Entry) -> bool:
    """Whether it is a throw, a card, a repair, or any other entry that moves play on or back."""
    return not isinstance(entry, _TIMELESS) and not isinstance(entry, game.trades)


def holds_a_correction(moments: Sequence[Moment]) -> bool:
    return any(isinstance(moment.record.header.entry, Undo | Repair) for moment in moments)


def require_timeless(history: History, plan: Query | list[Moment]) -> None:
    if isinstance(plan, list) and any(moves_play(history.game, moment.record.header.entry) for moment in plan):
        raise refusal(history)


def last_move_of_play(history: History) -> int:
    return next(one.number for one in reversed(history.moments) if moves_play(history.game, one.record.header.entry))


def refusal(history: History) -> Refusal:
    return Refusal(f"Not entered: the game has moved on, to #{history.now.number}.", instead="Look again first.")
