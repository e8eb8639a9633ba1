"""Notices an entry that may have been made twice by mistake."""

from referee.core.entries import ByChance, Note
from referee.core.steps import Step
from referee.core.views import Text


def repeats(step: Step, earlier: Step) -> bool:
    """Throws, cards, passes and bare words such as `next` repeat in ordinary play, so they do not count."""
    entry = step.entry
    if entry != earlier.entry or isinstance(entry, ByChance) or not entry.__struct_fields__:
        return False
    return isinstance(entry, Note) or any(event.parties() for event in step.events)


def repeat_notice(step: Step) -> list[Text]:
    if step.previous and repeats(step, step.previous):
        return [
            Text(f"This repeats #{step.previous.number}.", "loud", 2, "If it was entered twice, `undo` takes it back.")
        ]
    return []
