"""The host's choice of what to do about a slip: play it again, let it stand, or compensate for it."""

from contextlib import suppress
from hashlib import sha256

from msgspec import UNSET, json
from msgspec.structs import replace

from referee.core import limits
from referee.core.conversation import Cancelled, Conversation, Question, Unanswered, chosen, numbered
from referee.core.entries import ByChance, Note
from referee.core.rules import Refusal
from referee.core.views import Block, Text
from referee.record.history import Moment
from referee.record.judge import judge
from referee.record.reopening import reopen
from referee.repairs.compensating import is_open_to_compensation
from referee.repairs.replaying import RepairRequest, Replay
from referee.views.corrections import remedies as wording
from referee.views.corrections.cuts import cuts

_LABELS = {
    "replay": "Play it again from the slip",
    "stand": "Let it stand, with a note of the slip",
    "compensate": "Compensate: the Broker pays or collects, and the prices stay",
    "ask": "Play it again, but ask me about each cut",
    "cancel": "Cancel, and decide later",
}


def choose(request: RepairRequest, conversation: Conversation) -> list[Moment]:
    """Offers the remedies, if the repair would change later play. Otherwise it asks only whether to make it."""
    try:
        # Where cutting trades is all that it takes, the choice comes first, and the host is spared those questions.
        replay, was_asked = _with(request, Conversation()).replay(cuts_trades=True), False
    except Unanswered:
        replay, was_asked = request.replay(), True
    if not replay.changes_later_play:
        return confirm(replay, conversation)
    compensation = None
    if is_open_to_compensation(request.history, request.repair):
        with suppress(Refusal):
            compensation = _compensation(request, _trimmed(request) if was_asked else replay)
    is_cut = _cuts_a_trade(replay)
    not_offered = {"compensate": not compensation, "ask": was_asked or request.repair.trim or not is_cut}
    offered = [remedy for remedy in _LABELS if not not_offered.get(remedy)]
    remedy = _ask_which(offered, replay, compensation, conversation)
    if remedy == "replay":
        return replay.moments
    if remedy == "stand":
        return [_note_of_the_slip(request, replay)]
    if remedy == "compensate" and compensation:
        return [compensation]
    if remedy == "ask":
        return confirm(request.replay(), conversation)
    raise Cancelled


def confirm(replay: Replay, conversation: Conversation) -> list[Moment]:
    # After a run of questions that each had a default, one empty answer too many must not throw the others away.
    default = None if len(replay.moments) > 1 else False
    intro = wording.of_a_repair(replay.history, "If this repair is made:")
    _require_a_yes(_fingerprint(replay), intro, default, conversation)
    return replay.moments


def compensate(request: RepairRequest) -> list[Moment]:
    """For a repair that ends in the word `compensate`."""
    replay = _trimmed(request)
    compensation = _compensation(request, replay)
    if conversation := request.context.conversation:
        intro = wording.of_a_compensation(replay.before.state, replay.after.state, compensation)
        _require_a_yes(_fingerprint(replay, compensation), intro, False, conversation)
    return [compensation]


def _cuts_a_trade(replay: Replay) -> bool:
    game = replay.history.game
    refused = (cut for cut in cuts(replay.before, replay.after).values() if cut.refusal(game))
    return any(game.repairs.smaller_trades(cut.state, cut.old.entry) is not None for cut in refused)


def _with(request: RepairRequest, conversation: Conversation | None) -> RepairRequest:
    return replace(request, context=replace(request.context, conversation=conversation))


def _trimmed(request: RepairRequest) -> Replay:
    return replace(_with(request, None), repair=replace(request.repair, trim=True, compensate=UNSET)).replay()


def _compensation(request: RepairRequest, trimmed: Replay) -> Moment:
    history, right = request.history, request.repair.entry
    wrong, work_out = reopen(history.now.head, request.repair).replaced, history.game.repairs.compensation
    assert wrong and work_out
    if history.now.state.finished:
        raise Refusal("The game is over.", "compensation", "Without `compensate`, the repair plays it again.")
    if not isinstance(right, ByChance):
        raise Refusal("Type the throw or card as it should have been.", "compensation")
    return judge(history, work_out(wrong, right, history.now.state, trimmed.after.state), request.typed)


def _note_of_the_slip(request: RepairRequest, replay: Replay) -> Moment:
    repair = replay.after.record.header.canonical.replace('"', "'")
    text = f"The table lets a slip stand. Its repair would have been: {repair}"[: limits.NOTE].strip()
    return judge(request.history, Note(text, about=request.repair.target), request.typed)


def _ask_which(offered: list[str], replay: Replay, compensation: Moment | None, conversation: Conversation) -> str:
    key = f"remedy {_fingerprint(replay, compensation)}"
    shown = wording.of_the_remedies(replay.history, replay.before, compensation)
    choices = numbered([_LABELS[remedy] for remedy in offered])
    intro = (*shown, *_if_out_of_date(key, conversation))
    question = Question(key=key, label="What should be done?", prompt="Which", intro=intro, choices=choices)

    def read(answer: str) -> str:
        yes_or_no = {"y": "replay", "yes": "replay", "n": "cancel", "no": "cancel"}
        return yes_or_no.get(answer.lower()) or offered[int(chosen(answer, choices)) - 1]

    return conversation.ask(question, read)


def _require_a_yes(fingerprint: str, shown: list[Block], default: bool | None, conversation: Conversation) -> None:
    key = f"repair {fingerprint}"
    if not conversation.confirm("Make it?", *shown, *_if_out_of_date(key, conversation), default=default, key=key):
        raise Cancelled


def _fingerprint(replay: Replay, compensation: Moment | None = None) -> str:
    """Stands for all that the host agrees to. It is in the question's key, so an answer counts only for what it saw."""
    old, new = replay.before.state, replay.after.state
    outcomes = [(marker.entry, events) for marker, events in replay.after.record.outcomes]
    gains = {player: new.worth(player) - old.worth(player) for player in new.names if player in old.names}
    consequences = outcomes, [pair for pair in gains.items() if pair[1]], compensation and compensation.record.events
    return sha256(json.encode(consequences)).hexdigest()[:16]


def _if_out_of_date(key: str, conversation: Conversation) -> list[Block]:
    """A warning, if the host has answered this question already under another fingerprint."""
    kind = key.partition(" ")[0]
    if any(answered.partition(" ")[0] == kind for answered in conversation.answers):
        return [Text("Play went on while you chose, so the consequences are now as shown here.", "loud")]
    return []
