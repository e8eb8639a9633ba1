"""Entries that the host types now, but that belong earlier in the game. Each function finds the repair to offer."""

from referee.core.entries import Entry, Repair
from referee.core.spelling import nearest
from referee.core.steps import Step
from referee.core.text import fold
from referee.games.bulls_and_bears.rules.entries import Appoint, TeachBoard, TeachSpace, TeachStock
from referee.games.bulls_and_bears.rules.events.lessons import SpaceTaught
from referee.games.bulls_and_bears.rules.events.turns import Landed
from referee.games.bulls_and_bears.rules.state import Exchange


def repair_for_late_set_up(head: Step, entry: Entry) -> Repair[Entry] | None:
    """The stocks, the board and the Treasurer are fixed once play starts, so only a repair can change them."""
    if not isinstance(entry, TeachStock | TeachBoard | Appoint):
        return None
    set_up = [step for step in head.path() if isinstance(step.state, Exchange) and not step.state.under_way]
    if isinstance(entry, TeachStock):
        return _repair_for_a_stock(entry, set_up)
    if set_up[-1] is head:
        return None  # Play has not started, so the entry was refused for some other reason.
    if of_the_same_kind := [step for step in set_up if type(step.entry) is type(entry)]:
        return Repair("amend", of_the_same_kind[-1].number, entry)
    return Repair("insert", set_up[-1].number, entry)


def _repair_for_a_stock(lesson: TeachStock, set_up: list[Step]) -> Repair[Entry] | None:
    name = fold(lesson.name)
    taught_at = {fold(step.entry.name): step.number for step in set_up if isinstance(step.entry, TeachStock)}
    is_known = any(fold(asset.name) == name for asset in set_up[-1].state.assets())
    if is_known and name not in taught_at:  # The stock came with the game or its edition, so no entry taught it.
        return Repair("insert", set_up[-1].number, lesson)
    spelt_alike = nearest(name, taught_at)
    return Repair("amend", taught_at[spelt_alike[0]], lesson) if spelt_alike else None


def repair_for_a_corrected_space(head: Step, lesson: Entry) -> tuple[Repair[Entry], int] | None:
    """If a space is now taught to do something else: the repair that backdates that, and how many landed there."""
    assert isinstance(head.state, Exchange)
    if not isinstance(lesson, TeachSpace):
        return None
    known = head.state.spaces.get(lesson.space)
    if not known or known.effects == lesson.face.effects:
        return None
    steps = head.path()
    last_taught = next((step for step in reversed(steps) if _has(step, SpaceTaught, lesson.space)), steps[0])
    landings = [step for step in steps[last_taught.depth :] if _has(step, Landed, lesson.space)]
    if not landings:
        return None
    if isinstance(last_taught.entry, TeachSpace) and last_taught.entry.space == lesson.space:
        return Repair("amend", last_taught.number, lesson), len(landings)
    # The space came with the edition, so there is no lesson to amend. The new one goes in before the first landing.
    before_the_first = landings[0].previous or last_taught
    return Repair("insert", before_the_first.number, lesson), len(landings)


def _has(step: Step, kind: type[SpaceTaught | Landed], space: int) -> bool:
    return any(isinstance(event, kind) and event.space == space for event in step.events)
