"""Rules on one entry of the host's. It may be a repair, or may turn out to call for one."""

from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from referee.core.conversation import Conversation
from referee.core.entries import Compensation, Entry, Repair
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import counted
from referee.core.views import Text
from referee.language.errors import Guessed
from referee.language.grammar import ParseContext
from referee.record.history import History, Moment
from referee.record.judge import judge, with_ids
from referee.record.reopening import reopen
from referee.repairs import remedies, unseen
from referee.repairs.compensating import require_no_compensation
from referee.repairs.replaying import RepairRequest, Replay
from referee.views.consequences import kept_in_doubt


def plan_entry(history: History, entry: Entry, typed: str, context: ParseContext[State]) -> list[Moment]:
    """Where the entry would lead. A repair comes last, after one moment for each step that it adds.

    Nothing is changed, and nothing is asked unless the context has a conversation.
    """
    if isinstance(entry, Repair):
        return _plan_repair(history, entry, typed, context)
    try:
        moment = judge(history, entry, typed)
    except Refusal as refusal:
        amendment = history.game.repairs.amendment(history.now.head, entry)
        if amendment and ";" not in typed:  # An offer replaces the whole line, so it must hold no other entry.
            raise Guessed(refusal, amendment.spell(history.now.state), amendment) from None
        raise
    if context.conversation and (repair := _backdated(history, entry, context.conversation)):
        return _plan_repair(history, repair, typed, context, has_a_choice=False)  # The host has chosen.
    return [moment]


def preview_repair(history: History, repair: Repair[Entry]) -> str:
    """Quick enough for every key: later entries are not ruled again. Refuses a repair that is wrong in itself."""
    _offer_a_later_place(history, repair)
    require_no_compensation(history, repair)
    reopened = reopen(history.now.head, repair)
    state, change = reopened.state(history.game), "dropped"
    if entry := with_ids(repair.entry, history.now.number + 1):
        history.game.decide(state, entry)
        change = entry.spell(state)
    if repair.removed:
        change = f"Drops {repair.removed.name}, and all that they did"
    elif reopened.replaced and reopened.base:
        change = f"{reopened.replaced.canonical} → {change}"
    return f"{change}. You will first see what this changes in {len(reopened.later)} later entries."


def leaves_a_question(history: History, plan: list[Moment]) -> bool:
    """Whether entries that were planned with nobody to ask have taken something for granted."""
    game, before, after = history.game, history.followed_by(plan[:-1]).now, plan[-1]
    entry = after.record.header.entry
    if isinstance(entry, Repair):
        replay = Replay(history, plan)
        return replay.changes_later_play or bool(kept_in_doubt(game, replay.gone, replay.come))
    if isinstance(entry, Compensation):
        return True
    return bool(game.repairs.relearning(before.head, entry))


def _offer_a_later_place(history: History, repair: Repair[Entry]) -> None:
    """An entry is often inserted a little too early, such as after a throw but before its card."""
    game, entry = history.game, repair.entry
    if repair.kind != "insert" or not entry:
        return
    reopened = reopen(history.now.head, repair)
    state = reopened.state(game)
    try:
        game.decide(state, entry)
    except Refusal as refusal:
        for step in takewhile(lambda step: step.before.period == state.period, reopened.later):
            if game.allows(step.state, entry):
                too_early = Refusal(
                    f"Just after entry {repair.target}, that is refused. {refusal.reason}", refusal.rule
                )
                later = replace(repair, target=step.number)
                raise Guessed(too_early, later.spell(step.state), later) from None
        raise


def _backdated(history: History, lesson: Entry, conversation: Conversation) -> Repair[Entry] | None:
    """Offers to make a corrected lesson count from the time of the wrong one."""
    if not (found := history.game.repairs.relearning(history.now.head, lesson)):
        return None
    repair, count = found
    intro = Text(f"What was taught before has decided {counted(count, 'earlier move')}.", "loud")
    return repair if conversation.confirm("Repair the earlier play too?", intro, default=True) else None


def _plan_repair(
    history: History, repair: Repair[Entry], typed: str, context: ParseContext[State], *, has_a_choice: bool = True
) -> list[Moment]:
    _offer_a_later_place(history, repair)
    require_no_compensation(history, repair)
    return unseen.asking_first(RepairRequest(history, repair, typed, context), partial(_settle, has_a_choice))


def _settle(has_a_choice: bool, request: RepairRequest) -> list[Moment]:
    repair, conversation = request.repair, request.context.conversation
    if repair.compensate:
        return remedies.compensate(request)
    if not conversation:
        return request.replay().moments
    if has_a_choice and not repair.removed:
        return remedies.choose(request, conversation)
    return remedies.confirm(request.replay(), conversation)
