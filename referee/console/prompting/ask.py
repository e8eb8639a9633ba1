"""What one prompt asks for, and the functions that it calls as the host types."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from referee.core.rules import Refusal
from referee.language.words import Suggestion
from referee.table.replies import Reply


class Ask(Struct, kw_only=True):
    label: str
    send: Callable[[str], Reply]
    """Hands the line to the table. If it is refused, the line stays to be edited."""
    hint: Callable[[], str] = lambda: ""
    text: str = ""
    preview: Callable[[str], str] = lambda line: ""
    explain: Callable[[Refusal], str] = Refusal.told
    complete: Callable[[str], Iterable[Suggestion]] = lambda line: ()
    panel: Callable[[int], list[str]] = lambda width: []
    is_outdated: Callable[[], bool] | None = None
    """Whether to give this prompt up, so that another can be drawn. It is asked only while nothing is typed."""
    on_first_key: Callable[[], None] | None = None
    keeps_time: bool = False  # The hint or the panel changes by itself.
    takes_a_list: bool = False  # Pasted lines are one answer, not one each.
    cancellable: bool = True
