"""Moves a game's tickets out of the file of JSON lines in which version 0.2 kept them."""

from contextlib import suppress
from typing import Any

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from referee.core.hooks.tickets import terms_in_words
from referee.core.rules import Refusal
from referee.record.errors import FileTrouble
from referee.record.folder import data_folder
from referee.table.table import Table
from referee.tickets import phone_lines
from referee.tickets.kinds import AnswerTicket, Fate, MoveTicket, Offer, QuestionTicket, Status, Ticket, TicketKey
from referee.tickets.store import TicketStore


class _Line(Struct):
    """A ticket as version 0.2 wrote it. A later line with the same player and id replaces an earlier one."""

    player: str
    id: str
    line: str
    seal: str = ""
    status: Status = "waiting"
    told: str = ""
    entries: tuple[int, ...] = ()
    terms: str = ""
    agreed: bool = False
    questions: int = 0
    answers: TicketKey | None = None


def move_in(store: TicketStore, game: str, table: Table) -> None:
    """Copies the old file's tickets, and deletes it. If it cannot be deleted, a second reading adds nothing."""
    path = data_folder("tickets") / f"{game}.jsonl"
    if not path.exists():
        return
    try:
        latest: dict[TicketKey, _Line] = {}
        for line in path.read_bytes().splitlines():
            with suppress(DecodeError):  # A crash could leave half a line.
                old = json.decode(line, type=_Line)
                latest[old.player, old.id] = old
        for key, old in latest.items():
            if key not in store.all:
                store.stage(_ticket(old, table))
        store.commit()
        path.unlink()
    except OSError as error:
        raise FileTrouble(f"The tickets in {path} cannot be moved: {error.strerror}.") from None


def _ticket(old: _Line, table: Table) -> Ticket:
    same: dict[str, Any] = {"player": old.player, "id": old.id, "line": old.line, "seal": old.seal}
    move = MoveTicket(**same)
    if old.answers:
        return AnswerTicket(**same, subject=old.answers)
    if old.status != "waiting":
        return replace(move, fate=Fate(old.status), reason=old.told, entries=old.entries)
    if old.questions:
        return QuestionTicket(**same, about=old.questions, remark=phone_lines.as_question(old.line)[1])
    if not (then := table.history.sealed_with(old.seal)):
        return move.ended(Fate.NOT_IN_THIS_COPY)
    with suppress(Refusal):
        parts = phone_lines.parts(old.line, table.grammar)
        if not old.terms:
            return replace(move, verbs=tuple(part.verb.name for part in parts), preview=old.told)
        # Version 0.2 kept an offer's terms only as words, so the line is read again and checked against them.
        terms = phone_lines.terms_in(parts, old.player, table.grammar, then.state)
        if terms and terms_in_words(then.state, terms) == old.terms:
            return Offer(**same, terms=terms, agreed=old.agreed)
    return move.ended(Fate.LAPSED)
