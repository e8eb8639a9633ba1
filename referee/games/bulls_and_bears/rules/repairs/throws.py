"""The steps that complete a throw, as a repair meets them.

After a throw the referee may ask for more: what a new space says, a card, a sale that covers a bill. A corrected throw
lands somewhere else, so it may need answers that were never given, and the old answers may be wrong or unwanted.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from referee.core.entries import Entry, Note, Rename, Roll
from referee.core.hooks.repairs import Awaited
from referee.core.state import CASH
from referee.core.steps import Step
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.entries import (
    Claim,
    Deal,
    Draw,
    PayInKind,
    SellBack,
    Settle,
    TakeSeat,
    TeachSpace,
    UseWarrant,
)
from referee.games.bulls_and_bears.rules.state import SEAT, Exchange
from referee.games.bulls_and_bears.rules.waiting import need, waiting


def smaller_trades(state: Exchange, entry: Entry) -> Iterator[Entry] | None:
    """A sale to the Exchange shrinks to what the player holds. Any other trade can only stand or be dropped."""
    if isinstance(entry, SellBack) and entry.player in state.playing:
        goods = ((asset, min(amount, state.held(entry.player, asset))) for asset, amount in entry.goods)
        still_held = tuple((asset, amount) for asset, amount in goods if amount)
        return iter([SellBack(entry.player, still_held)] if still_held else [])
    is_a_trade = isinstance(entry, SellBack | Deal | PayInKind | TakeSeat | UseWarrant | Claim)
    return iter([]) if is_a_trade else None


def awaited(state: Exchange) -> Awaited:
    """What the throw in progress still needs, with enough detail to tell it from another need of the same kind."""
    kind = need(state)
    if kind == "space" and state.pause:
        return kind, state.pause.space
    if kind == "order":
        return kind, state.turn, state.orders[0]
    if kind == "bill":
        return kind, *state.bills
    if kind == "manual":
        return kind, state.turn, state.manuals[0]
    if kind in ("card", "seat"):
        return kind, state.turn
    return ()


def cash_still_needed(state: Exchange) -> int:
    """How much the first debtor has yet to raise, while play waits for a bill."""
    if need(state) != "bill":
        return 0
    debtor = next(iter(state.bills))
    return bills.owes(state, debtor) - state.held(debtor, CASH)


def is_unwanted(state: Exchange, step: Step) -> bool:
    """Whether the step answers something that the corrected throw does not ask."""
    if state.pause:  # The piece is on an unknown space, which may yet turn out to ask for it.
        return False
    if isinstance(step.entry, Settle):
        return not (state.orders or state.manuals or state.seat_offered)
    if isinstance(step.entry, Draw):
        return not state.cards_due
    return isinstance(step.entry, TakeSeat) and not state.seat_offered


def usual_step(state: Exchange, present: Exchange) -> Entry | None:
    """An unknown space says what it was later found to say, and a Sell order is filled at the Exchange."""
    if state.pause:
        face = present.spaces.get(state.pause.space)
        return TeachSpace(state.pause.space, face) if face else None
    return Settle() if state.orders else None


def likely_steps(state: Exchange) -> list[Entry]:
    """A new space has no likely wording, so it is the one step that has to be typed."""
    kind = need(state)
    if kind in ("throw", "opening"):
        return [Roll(dice) for dice in combinations_with_replacement(range(1, 7), 2)]
    if kind == "card":
        return [Draw(face.label) if face.label else Draw(face=face) for face in state.cards.values()]
    if kind == "bill":
        debtor = next(iter(state.bills))
        one_of_each = [SellBack(debtor, ((asset, state.unit(asset)),)) for asset in (*state.stocks, SEAT)]
        return [SellBack(debtor, bills.covering_sale(state, debtor)), *one_of_each]
    return [Settle(), TakeSeat(state.turn)] if kind in ("order", "manual", "seat") else []


def doubt(state: Exchange, step: Step, throw_changed: bool) -> str:
    """The question to ask about an answer that is still legal, or nothing if it is safe to keep.

    A host answers whatever the referee asks. So after a slip, some answers are to questions that never really arose.
    """
    entry, then = step.entry, step.before
    assert isinstance(then, Exchange)
    was_an_answer = bool(awaited(then)) and not isinstance(entry, Note | Rename)
    if not was_an_answer:
        return ""
    is_asked_the_same = awaited(state) == awaited(then)
    if isinstance(entry, Draw):
        # Any card is as legal as any other, so only the players know. The referee's own draw needs no check.
        if entry.random or (is_asked_the_same and not throw_changed):
            return ""
        return f"This throw has changed, and {state.name(state.turn)} draws a card. Was it really this one?"
    if isinstance(entry, TeachSpace):
        if is_asked_the_same or _is_known_to_do_that(state, entry.space, entry):
            return ""
        where = f"The piece now lands on {state.pause.space}" if state.pause else "The piece no longer lands there"
        return f"{where}. Does space {entry.space} really say this?"
    if is_asked_the_same and _open_debts(state) == _open_debts(then):
        return ""
    if is_asked_the_same:
        return "It was entered to meet a debt, and the repair changes that debt. Did it really happen?"
    asked, would_ask = waiting(then).prompt, waiting(state).prompt
    return f'It answered "{asked}", but after the repair that would be "{would_ask}". Did it really happen?'


def likelier(state: Exchange, step: Step) -> Entry | None:
    """What a doubtful step most likely should be now.

    The host read a new space out from where the piece really stood. So its words belong to the space that the
    corrected throw reaches, and not to the one that the referee asked about.
    """
    lesson, then = step.entry, step.before
    assert isinstance(then, Exchange)
    if not (isinstance(lesson, TeachSpace) and then.pause and then.pause.space == lesson.space):
        return lesson  # It was no answer to "What does this space say?".
    if state.pause:
        return TeachSpace(state.pause.space, lesson.face)
    reached = state.position(state.last_thrower)
    if reached != lesson.space and _is_known_to_do_that(state, reached, lesson):
        return None  # The words were those of a space that is known already.
    return lesson


def _is_known_to_do_that(state: Exchange, space: int, lesson: TeachSpace) -> bool:
    """Only the effects are compared, since the same words can be typed in many ways."""
    known = state.spaces.get(space)
    return known is not None and known.effects == lesson.face.effects


def _open_debts(state: Exchange) -> dict[str, dict[str, int]]:
    """What each debtor owes each creditor, while play waits for a bill."""
    return {debtor: bill.owed for debtor, bill in state.bills.items()} if need(state) == "bill" else {}
