"""How far the table has got: who is done, and whose phone is here. Each row is a list of short phrases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from referee.core.state import TABLE
from referee.core.text import counted
from referee.hosting.codes import Mirror, viewers_name
from referee.tickets.kinds import QuestionTicket

if TYPE_CHECKING:
    from referee.sitting.sitting import Sitting

_NAMES_ON_THE_PANEL = 8
_SENDERS_NAMED = 5  # More would crowd out those who are missing.


def players(sitting: Sitting) -> list[str]:
    return _tickets(sitting) if sitting.queue.in_use else sitting.game.views.not_done(sitting.state)


def _tickets(sitting: Sitting) -> list[str]:
    """Who is done, whose ticket waits, and from whom nothing has come."""
    state, everything = sitting.state, sitting.queue.waiting()
    waiting = [ticket for ticket in everything if not isinstance(ticket, QuestionTicket)]
    senders = dict.fromkeys(ticket.player for ticket in waiting if ticket.player in state.names)
    phrases = []
    if (unfinished := sitting.game.tickets.unfinished(state)) is not None:
        phrases.append(f"{len(state.playing) - len(unfinished)} of {len(state.playing)} done.")
    if questions := len(everything) - len(waiting):
        them = "it" if questions == 1 else "them"
        phrases.append(f"{counted(questions, 'question')} waiting (`tickets` shows {them}).")
    if waiting:
        phrases += [f"{counted(len(waiting), 'ticket')} waiting:", *list(map(state.name, senders))[:_SENDERS_NAMED]]
        phrases += ["…"] if len(senders) > _SENDERS_NAMED else []
    if missing := [player for player in unfinished or () if player not in senders]:
        phrases += [f"{len(missing)} missing:", *map(state.name, missing)]
    return phrases


def phones(sitting: Sitting, mirror: Mirror) -> list[str]:
    if not mirror.origin:
        return [mirror.notice] if mirror.notice else []
    if sitting.seat_requests.code or sitting.seat_requests.asking():
        return joining(sitting)
    state, connected = sitting.state, sitting.seat_requests.presence.connected()
    names = [viewers_name(state, viewer) for viewer in (*state.names, TABLE) if viewer in connected]
    if not names:
        return [f"No phone is connected. {mirror.notice or '`help qr` says what to check.'}"]
    if len(names) <= _NAMES_ON_THE_PANEL:
        return ["Phones:", *names]
    people = sitting.seat_requests.people()
    absent = [state.name(player) for player in people if player not in connected]
    count = f"Phones: {len(people) - len(absent)} of {len(people)}."
    return [count, "Not connected:", *absent] if absent else [count]


def joining(sitting: Sitting) -> list[str]:
    seat_requests = sitting.seat_requests
    disputed, asked_for = seat_requests.disputed(), {one.seat for one in seat_requests.asking()}
    missing = [name for player, name in seat_requests.missing().items() if player not in asked_for]
    phrases = [seat_requests.count()]
    if disputed:
        phrases += ["Asked for twice:", *disputed.values()]
    # Newest first, so that each name is shown as it comes, however short the panel is.
    undisputed = [one for one in reversed(seat_requests.asking()) if one.seat not in disputed]
    if in_use := [one.name for one in undisputed if one.must_be_named]:
        phrases += ["Only `accept NAME` gives away:", *in_use]
    if asking := [one.name for one in undisputed if not one.must_be_named]:
        phrases += [f"`accept` seats {len(asking)} more:", *asking]
    return [*phrases, "Missing:", *missing] if missing else phrases
