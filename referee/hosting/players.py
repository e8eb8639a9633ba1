"""The players as the host's page lists them, and the moves that the host can make for each."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from referee.core.hooks.forms import Action, Choices, Pad
from referee.core.rules import Refusal
from referee.core.state import CASH, State
from referee.core.text import dollars
from referee.core.views import View
from referee.hosting.waiting_list import named
from referee.sitting.sitting import Sitting
from referee.tickets import phone_lines
from referee.views.screens import Banner
from referee.views.statement import Statement


class Seat(Struct, frozen=True):
    player: str
    name: str
    cash: str  # Worth, once the game is over. Empty where the host's screen leaves it out.
    notes: tuple[str, ...]
    is_playing: bool  # A person is in this seat, and still in the game.
    can_move: bool  # One of their pads can be used now.
    is_done: bool
    is_not_done: bool  # Both are False unless everyone is trading at once.
    is_awaited: bool  # The rules can go no further until this player has moved.
    is_connected: bool


def seats(sitting: Sitting) -> list[Seat]:
    state, sight = sitting.state, sitting.sight()
    connected, unfinished = sitting.seat_requests.presence.connected(), sitting.game.tickets.unfinished(state)
    waiting = sitting.game.waiting(state)
    has_had_a_phone = sitting.links.claimed()
    found = []
    for player, name in state.names.items():
        is_in = player in state.playing
        is_done = is_in and unfinished is not None and player not in unfinished
        notes = {
            "you": player == sitting.host.player,
            state.out.get(player, ""): not is_in,
            "done": is_done,
            "not done": player in (unfinished or ()),
            "played by the referee": player in state.autoplay,
            "connected": player in connected,
            "not connected": player in has_had_a_phone - connected and player not in state.autoplay,
            "muted": player in sitting.queue.store.muted,
        }
        found.append(
            Seat(
                player,
                name,
                cash=_money(state, player) if is_in and sight.shows_cash(state, player) else "",
                notes=tuple(note for note, holds in notes.items() if holds),
                is_playing=is_in and player not in state.autoplay,
                can_move=is_in and any(one.pad and one.enabled for one in _actions(sitting, state, player)),
                is_done=is_done,
                is_not_done=notes["not done"],
                is_awaited=player in waiting.players and not (waiting.two_dice or waiting.blanks),
                is_connected=player in connected,
            )
        )
    return found


def _money(state: State, player: str) -> str:
    return f"worth {dollars(state.worth(player))}" if state.finished else dollars(state.held(player, CASH))


def moves(sitting: Sitting, state: State, player: str) -> list[Action]:
    """The buttons of the player's own phone, but for the throw, which the host's page has keys for."""
    return [_for_the_host(action, sitting, state, player) for action in _actions(sitting, state, player)]


def own_books(sitting: Sitting, player: str) -> list[View]:
    """What the player's own phone shows, less its banner and the statement, whose buttons need that phone's link."""
    return [view for view in sitting.screens.now(player).sections if not isinstance(view, Banner | Statement)]


def _actions(sitting: Sitting, state: State, player: str) -> list[Action]:
    if player not in state.playing or state.finished:
        return []
    return [action for action in sitting.game.forms.actions(state, player) if "roll" not in action.verbs]


def pad(sitting: Sitting, state: State, player: str, name: str, choices: Choices, taps: Sequence[str]) -> Pad:
    """The player's own pad, with their name on its lines."""
    drawn = sitting.game.forms.pad_after(name, state, player, choices, taps)
    sends, outcome = [], drawn.outcome
    for send in drawn.sends:
        other = _other_party(send, sitting, state, player)
        if other and state is sitting.state and _answers_by_phone(sitting, other):
            sends.append(replace(send, line=f"offer {named(state, player)} {send.line}"))
            continue
        if other and other not in state.autoplay:  # A seat that the referee plays gives its answer at once.
            outcome = f"This goes in at once, so first make sure that {state.name(other)} agrees."
            send = replace(send, label="Both agree") if send is drawn.sends[0] else send
        sends.append(_for_the_host(send, sitting, state, player))
    return replace(drawn, title=f"{state.name(player)} · {drawn.title}", outcome=outcome, sends=tuple(sends))


def _other_party(send: Action, sitting: Sitting, state: State, player: str) -> str | None:
    """Who must agree, if the line is a deal."""
    if not (send.line and send.enabled):
        return None
    terms = None
    with suppress(Refusal):  # The line is refused again, with the reason, if it is sent.
        terms = phone_lines.terms_in(phone_lines.parts(send.line, sitting.grammar), player, sitting.grammar, state)
    return terms.other if terms else None


def _answers_by_phone(sitting: Sitting, player: str) -> bool:
    is_a_person = player not in sitting.state.autoplay
    return is_a_person and sitting.queue.may_send(player) and not sitting.host.answers_for(player)


def _for_the_host(action: Action, sitting: Sitting, state: State, player: str) -> Action:
    """A phone's line names nobody, and the host's would then be read as the move of whoever has the floor."""
    if not (action.line and action.enabled):
        return replace(action, line="")
    parts = []
    for part in phone_lines.parts(action.line, sitting.grammar):
        words = named(state, player) if part.verb.by_player else "", part.verb.name, part.words
        parts.append(" ".join(filter(None, words)))
    return replace(action, line="; ".join(parts))
