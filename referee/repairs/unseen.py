"""A repair by a host who plays, who may look at the hidden books that it changes or go on without looking."""

from collections.abc import Callable

from msgspec.structs import replace

from referee.core.conversation import Conversation, Unanswered
from referee.core.views import Text
from referee.record.history import Moment
from referee.record.rework import Conflict
from referee.repairs.replaying import RepairRequest
from referee.views.briefing import repair_in_brief, touched


def asking_first(request: RepairRequest, settle: Callable[[RepairRequest], list[Moment]]) -> list[Moment]:
    """`settle` holds the repair's own conversation."""
    context, sight = request.context, request.context.sight
    if not (context.conversation and sight.hidden and sight.hides(*(players := _whose_books(request)))):
        return settle(request)
    # Without looking, the host cannot be asked about later trades, so those are cut as far as they must be.
    trimmed = replace(request, repair=replace(request.repair, trim=True))
    try:
        replay = replace(trimmed, context=replace(context, conversation=Conversation())).replay()
    except Unanswered:  # Its questions quote later entries, which may be anyone's.
        context.ask_to_see(context.state.names)
        return settle(request)
    if sight.chooses_to_look(context.conversation, context.state, players, may_go_on_unseen=True):
        return settle(request)
    try:
        return settle(trimmed)
    except Unanswered as asking:
        shown = repair_in_brief(request.history.game, replay.before, replay.after, sight)
        asking.question = replace(asking.question, intro=(Text("If this repair is made:", "title"), *shown))
        raise


def _whose_books(request: RepairRequest) -> set[str]:
    try:
        replay = replace(request, context=replace(request.context, conversation=None)).replay()
    except Conflict:
        return set(request.context.state.names)
    return touched(replay.gone, replay.come)
