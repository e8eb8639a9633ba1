"""What a game provides for `referee box`, which works on an edition with no game running."""

from collections.abc import Callable, Hashable
from typing import Generic

from msgspec import Struct

from referee.core.entries import Lesson
from referee.core.steps import S
from referee.core.views import Block
from referee.core.waiting import Waiting


class BoxCard(Struct, frozen=True):
    words: str  # As printed, or else its name. Empty if it was taught by its effects alone.
    meaning: str
    effects: Hashable  # The same for two cards that do the same.


class GameBox(Struct, Generic[S], frozen=True, kw_only=True):
    prompt: Callable[[S], Waiting]
    """What to ask for once the game's own set-up has no more questions. A bare answer is a card."""
    subject: Callable[[Lesson], Hashable]
    """The same for two lessons if the later takes the place of the earlier. None if no edition holds the lesson."""
    as_a_further_card: Callable[[S, Lesson], Lesson | None] = lambda state, lesson: None
    """If the lesson would replace a card that only has the same heading, one that keeps both."""
    missing: Callable[[S], list[str]] = lambda state: []
    """What has yet to be taught."""
    against_the_sheet: Callable[[S], list[str]]
    """Where the box, as taught, contradicts the rule sheet or itself."""
    board: Callable[[S], list[Block]]
    """All of the proof but its cards."""
    cards: Callable[[S], list[BoxCard]]
    about_the_cards: str = ""
    """A note under their list."""
