"""What a repair needs to know of Bulls and Bears: the steps of a throw, and where a lesson belongs."""

from collections.abc import Iterator

from referee.core.entries import Entry, Note, Rename, Repair, Roll
from referee.core.hooks.repairs import GameRepairs
from referee.core.spelling import nearest
from referee.core.state import BANK
from referee.core.steps import Step
from referee.core.text import fold
from referee.games.bulls_and_bears.rules.entries import (
    Appoint,
    Claim,
    Deal,
    Draw,
    PayInKind,
    SellBack,
    Settle,
    TakeSeat,
    TeachBoard,
    TeachSpace,
    TeachStock,
    UseWarrant,
)
from referee.games.bulls_and_bears.rules.events.lessons import SpaceTaught
from referee.games.bulls_and_bears.rules.events.rounds import Appointed
from referee.games.bulls_and_bears.rules.events.turns import Landed
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.games.bulls_and_bears.rules.waiting import need, waiting


def smaller_trades(state: Exchange, entry: Entry) -> Iterator[Entry] | None:
    """A sale to the Exchange can shrink. Terms that two players agreed can only stand or go."""
    if isinstance(entry, SellBack) and entry.player in state.playing:
        goods = ((asset, min(amount, state.held(entry.player, asset))) for asset, amount in entry.goods)
        kept = tuple((asset, amount) for asset, amount in goods if amount)
        return iter([SellBack(entry.player, kept)] if kept else [])
    return iter([]) if isinstance(entry, SellBack | Deal | PayInKind | TakeSeat | UseWarrant | Claim) else None


def awaited(state: Exchange) -> str:
    now = need(state)
    if now == "space" and state.pause:
        return f"space {state.pause.space}"
    if now == "order":
        return f"order {state.turn} {state.orders[0]}"
    if now == "bill":
        return f"bill {' '.join(state.bills)}"
    if now == "manual":
        return f"manual {state.turn} {state.manuals[0]}"
    return f"{now} {state.turn}" if now in ("card", "seat") else ""


def is_unwanted(state: Exchange, step: Step) -> bool:
    if state.pause:  # The space may yet call for it.
        return False
    if isinstance(step.entry, Settle):
        return not (state.orders or state.manuals or state.seat_offered)
    if isinstance(step.entry, Draw):
        return not state.cards_due
    return isinstance(step.entry, TakeSeat) and not state.seat_offered


def is_opening_throw(state: Exchange, entry: Entry) -> bool:
    return isinstance(entry, Roll) and not state.treasurer


def role(state: Exchange, entry: Entry) -> str:
    if not isinstance(entry, Roll):
        return ""
    return "an opening throw" if is_opening_throw(state, entry) else "a move"


def _is_reseated(state: Exchange, step: Step) -> bool:
    return list(state.names) != list(step.before.names)


def keep_the_treasurer(state: Exchange, step: Step) -> Entry | None:
    """The Treasurer was chosen at the table, and stays so however the seating is corrected."""
    if isinstance(step.entry, Appoint) or not _is_reseated(state, step):
        return None
    chosen = next((event.treasurer for event in step.events if isinstance(event, Appointed)), None)
    return Appoint(chosen) if chosen and chosen in state.playing and chosen != state.treasurer else None


def next_treasurer(step: Step, removed: str) -> Entry | None:
    """A removed Treasurer's left-hand neighbour takes over, so that every other throw stays with its thrower."""
    if isinstance(step.state, Exchange) and Appointed(removed, removed) in step.events:
        return Appoint(step.state.leftward(removed)[0])
    return None


def _is_displaced(state: Exchange, step: Step) -> bool:
    """Whether it is an opening throw that the corrected seating has no place for."""
    then = step.before
    if not isinstance(then, Exchange) or not is_opening_throw(then, step.entry) or not _is_reseated(state, step):
        return False
    if keep_the_treasurer(state, step):  # That entry goes in first.
        return False
    same_place = (state.on_turn(), state.opening, state.contenders) == (then.on_turn(), then.opening, then.contenders)
    return bool(state.treasurer) or not same_place


def warnings(old: Exchange, new: Exchange) -> list[str]:
    if old.treasurer == new.treasurer:
        return []
    was, now = (
        state.name(state.treasurer) if state.treasurer and state.treasurer != BANK else "nobody" for state in (old, new)
    )
    return [f"The Treasurer changes from {was} to {now}."]


def no_longer_applies(state: Exchange, step: Step) -> bool:
    if isinstance(step.entry, Roll):
        return _is_displaced(state, step)
    if isinstance(step.entry, Claim):
        return state.house["fees"] == "auto"
    return isinstance(step.entry, TakeSeat) and state.house["seat"] == "compulsory"


def usual_step(state: Exchange, present: Exchange) -> Entry | None:
    """A space says what it was later found to say, and a Sell order is filled at the Exchange."""
    if state.pause:
        face = present.spaces.get(state.pause.space)
        return TeachSpace(state.pause.space, face) if face else None
    return Settle() if state.orders else None


def doubt(state: Exchange, step: Step, throw_changed: bool) -> str:
    """A host answers whatever the referee asks, so after a slip some answers are to questions that never arose."""
    entry, then = step.entry, step.before
    if not isinstance(then, Exchange) or not awaited(then) or isinstance(entry, Note | Rename):
        return ""
    if isinstance(entry, Draw):
        # Any card is as legal as any other, so only the players know. The referee's own draw is certain.
        if entry.random or (awaited(state) == awaited(then) and not throw_changed):
            return ""
        return f"This throw has changed, and {state.name(state.turn)} draws a card. Was it really this one?"
    if isinstance(entry, TeachSpace):
        if awaited(state) == awaited(then) or _says_so(state, entry.space, entry):
            return ""
        where = f"The piece now lands on {state.pause.space}" if state.pause else "The piece no longer lands there"
        return f"{where}. Does space {entry.space} really say this?"
    if awaited(state) == awaited(then) and _debts(state) == _debts(then):
        return ""
    return f'It was entered at "{waiting(then).headline}", and that has changed. Did it really happen?'


def likelier(state: Exchange, step: Step) -> Entry | None:
    """A space was read out from where the piece really stood, so its lesson follows the piece."""
    entry, then = step.entry, step.before
    if not (isinstance(entry, TeachSpace) and isinstance(then, Exchange) and then.pause):
        return entry
    if then.pause.space != entry.space:  # It was no answer to the prompt.
        return entry
    if state.pause:
        return TeachSpace(state.pause.space, entry.face)
    here = state.position(state.last_thrower)
    return None if here != entry.space and _says_so(state, here, entry) else entry


def _says_so(state: Exchange, space: int, lesson: TeachSpace) -> bool:
    """Whether that space is known to do what the lesson says, however its words were typed."""
    known = state.spaces.get(space)
    return known is not None and known.effects == lesson.face.effects


def _debts(state: Exchange) -> dict[str, dict[str, int]]:
    return {debtor: bill.owed for debtor, bill in state.bills.items()} if need(state) == "bill" else {}


def amendment(head: Step, entry: Entry) -> Repair[Entry] | None:
    """The stocks, the board and the Treasurer are fixed once play starts, so their entries have to be amended."""
    if not isinstance(entry, TeachStock | TeachBoard | Appoint):
        return None
    set_up = [step for step in head.path() if isinstance(step.state, Exchange) and not step.state.under_way]
    same_kind = [step for step in set_up if type(step.entry) is type(entry)]
    if isinstance(entry, TeachStock):
        return _stock_amendment(entry, set_up[-1], same_kind)
    if set_up[-1] is head:
        return None
    return Repair("amend", same_kind[-1].number, entry) if same_kind else Repair("insert", set_up[-1].number, entry)


def _stock_amendment(entry: TeachStock, last_of_set_up: Step, lessons: list[Step]) -> Repair[Entry] | None:
    taught = {fold(step.entry.name): step.number for step in lessons if isinstance(step.entry, TeachStock)}
    name = fold(entry.name)
    if name not in taught and any(fold(named.name) == name for named in last_of_set_up.state.assets()):
        return Repair("insert", last_of_set_up.number, entry)  # It came with the game or its edition.
    near = nearest(name, taught)
    return Repair("amend", taught[near[0]], entry) if near else None


def relearning(head: Step, entry: Entry) -> tuple[Repair[Entry], int] | None:
    """Finds the landings since the space was last taught, if it is now taught to do something else."""
    if not isinstance(entry, TeachSpace) or not isinstance(head.state, Exchange):
        return None
    if head.state.spaces.get(entry.space, entry.face).effects == entry.face.effects:
        return None
    landings: list[Step] = []
    for step in reversed(head.path()):
        events = [event for event in step.events if isinstance(event, Landed | SpaceTaught)]
        kinds = {type(event) for event in events if event.space == entry.space}
        if Landed in kinds:
            landings.append(step)
        if SpaceTaught in kinds:
            break
    if not landings:
        return None
    if isinstance(step.entry, TeachSpace) and step.entry.space == entry.space:
        return Repair("amend", step.number, entry), len(landings)
    before_the_first = landings[-1].previous or step
    return Repair("insert", before_the_first.number, entry), len(landings)


REPAIRS = GameRepairs(
    smaller_trades=smaller_trades,
    awaited=awaited,
    is_unwanted=is_unwanted,
    no_longer_applies=no_longer_applies,
    forced_step=keep_the_treasurer,
    stand_in=next_treasurer,
    role=role,
    is_preliminary=is_opening_throw,
    warnings=warnings,
    usual_step=usual_step,
    doubt=doubt,
    likelier=likelier,
    amendment=amendment,
    relearning=relearning,
)
