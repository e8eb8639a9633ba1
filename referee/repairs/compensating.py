"""When a repair may give way to a compensation, and when a compensation stands in a repair's way."""

from referee.core.entries import ByChance, Compensation, Entry, Repair
from referee.core.rules import Refusal
from referee.record.history import History
from referee.record.reopening import reopen


def is_open_to_compensation(history: History, repair: Repair[Entry]) -> bool:
    """Whether it amends a throw or a card, in a game that has this remedy."""
    if repair.kind != "amend" or not history.game.repairs.compensation:
        return False
    wrong = reopen(history.now.head, repair).replaced
    return bool(wrong and isinstance(wrong.entry, ByChance))


def require_no_compensation(history: History, repair: Repair[Entry]) -> None:
    """Repairing a throw that has been compensated for would make up for it twice."""
    remedy = history.remedies().get(repair.target) if repair.kind != "insert" else None
    if remedy and isinstance(remedy.entry, Compensation):
        is_the_latest = history.now.last_in_force.cause().number == remedy.number
        way = "undo" if is_the_latest else f"strike {remedy.number}"
        reason = f"Entry {remedy.number} has compensated for entry {repair.target}."
        raise Refusal(reason, "compensation", f"Take that back first, with `{way}`.")
