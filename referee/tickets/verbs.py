"""The host's verbs for tickets, and for those who ask for a seat: `tickets`, `accept`, `decline`, `answer`, `mute`."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from msgspec import Struct

from referee.core import limits
from referee.core.entries import ByChance
from referee.core.rules import Refusal
from referee.core.sight import Sight
from referee.core.state import Named, State
from referee.core.text import counted, quoted
from referee.core.views import Block, Document, Text
from referee.joining.newcomer import Newcomer, waits
from referee.joining.seat_requests import SeatRequests
from referee.language.grammar import ParseContext, Query, Verb, always, command
from referee.language.words import Words
from referee.record.history import Moment
from referee.table.requests import Shown
from referee.table.table import Table
from referee.tickets import entering, notices, offering
from referee.tickets.confirmations import confirm_passing_over
from referee.tickets.kinds import Fate, Offer, QuestionTicket, Ticket
from referee.tickets.queue import Mode, TicketQueue
from referee.views.narration import outcome

_MODES: dict[Mode, str] = {
    "ask": "Each ticket waits for the host to accept it.",
    "auto": "Legal tickets are entered as they come.",
    "off": "Phones only watch.",
}


class _Chosen(Struct, frozen=True):
    """What an `accept` or a `decline` is about."""

    tickets: list[Ticket]  # Moves and offers.
    questions: list[Ticket]  # Only where a player is named.
    offers_to_them: list[Offer]  # Those that the host may answer for a named player.
    newcomers: list[Newcomer]
    is_by_name: bool = True


def _summary(tickets: int, newcomers: list[Newcomer]) -> str:
    parts = [counted(tickets, "ticket")] if tickets or not newcomers else []
    return ", ".join([*parts, *(newcomer.name for newcomer in newcomers)])


def _is_by_chance(moment: Moment) -> bool:
    entry = moment.record.header.entry
    return isinstance(entry, ByChance) and entry.random


class _Verbs:
    def __init__(
        self, table: Table, queue: TicketQueue, seat_requests: SeatRequests, host_answers_for: Callable[[str], bool]
    ) -> None:
        self._table, self._queue, self._seat_requests = table, queue, seat_requests
        self._host_answers_for = host_answers_for

    def tickets(self, words: Words, context: ParseContext[State]) -> Query:
        word = words.take(*_MODES)
        for mode, meaning in _MODES.items():
            if word == mode:
                return Query(partial(self._set_mode, mode), meaning)
        return Query(partial(self._listing, context.sight), "lists the tickets that wait")

    def accept(self, words: Words, context: ParseContext[State]) -> Query:
        table, queue, chosen = self._table, self._queue, self._chosen(words, context)
        # A seat that was in use goes only to an `accept` that names it, and cannot be meant for a ticket.
        means_the_seat = chosen.is_by_name and not (chosen.tickets or chosen.offers_to_them)
        newcomers = [one for one in chosen.newcomers if means_the_seat or not one.must_be_named]
        passed_over = [waits(one) for one in chosen.newcomers if one not in newcomers]
        ready = [ticket for ticket in chosen.tickets if ticket.is_ready_to_accept]
        if not (chosen.tickets or chosen.offers_to_them or chosen.newcomers):
            ready = chosen.questions

        def answer() -> Document:
            if table.request.client.is_a_page and not (ready or chosen.offers_to_them or chosen.newcomers):
                raise Refusal("Nothing that this page has shown is waiting to be accepted.")
            if context.conversation:
                confirm_passing_over(queue.waiting(), ready, context.conversation)
            earlier = table.take_news()  # The host must hear that a ticket waits before hearing it entered.
            told = self._seat_requests.seat(newcomers)  # This can end a link, and so send its tickets back.
            for offer in chosen.offers_to_them:
                queue.reply(offer, agrees=True)
            keys = [ticket.key for ticket in (*ready, *chosen.offers_to_them)]
            told += queue.accept([queue.store.waiting[key] for key in keys if key in queue.store.waiting])
            told += [*table.take_news(), *passed_over]
            return [*earlier, *(told or [self._why_nothing()])]

        return Query(answer, f"accepts {_summary(len(ready) + len(chosen.offers_to_them), newcomers)}")

    def decline(self, words: Words, context: ParseContext[State]) -> Query:
        if words.ended:
            raise words.expected("a player, or `all`")
        chosen = self._chosen(words, context)
        words.skip(",", ":")
        reason = "" if words.done else words.text("the reason", limits.NOTE)
        summary = _summary(len(chosen.tickets) + len(chosen.offers_to_them), chosen.newcomers)
        if chosen.questions and not (chosen.tickets or chosen.offers_to_them or chosen.newcomers):
            name = context.state.name(chosen.questions[0].player)
            raise Refusal(f"Only a question waits from {name}.", instead=f"`answer {quoted(name)} your reply` ends it.")

        def answer() -> Document:
            self._queue.end(chosen.tickets, Fate.SENT_BACK, reason)
            for offer in chosen.offers_to_them:
                self._queue.reply(offer, agrees=False)
            self._seat_requests.turn_away(chosen.newcomers, reason)
            return [*self._table.take_news(), Text(f"Sent back: {summary}.")]

        return Query(answer, f"sends back {summary}")

    def answer(self, words: Words, context: ParseContext[State]) -> Query:
        """It replies to the player's oldest question."""
        player, store = context.player(words), self._queue.store
        question = next((ticket for ticket in store.waiting_from(player) if isinstance(ticket, QuestionTicket)), None)
        if not question:
            raise Refusal(f"No question waits from {context.state.name(player)}.", instead="`tickets` lists them.")
        words.skip(",", ":")
        reply = words.text("your reply", limits.NOTE)

        def answer() -> Document:
            self._queue.end([question], Fate.ANSWERED, reply)
            told = f"Answered the question about entry {question.about}."
            if others := store.waiting_from(player):
                told += f" Still waiting from the same phone: {counted(len(others), 'ticket')}."
            return [*self._table.take_news(), Text(told)]

        return Query(answer, f"answers the question about entry {question.about}")

    def mute(self, words: Words, context: ParseContext[State]) -> Query:
        player = context.player(words)
        name, is_muted = context.state.name(player), not words.take("off")
        about, to_type = f"{name}'s phone may send tickets again.", ""
        if is_muted:
            about, to_type = f"{name}'s phone only watches.", f"`mute {quoted(name)} off` lets it send again."

        def answer() -> Document:
            self._queue.mute(player, is_muted)
            return [*self._table.take_news(), Text(about, to_type=to_type)]

        return Query(answer, about)

    def _chosen(self, words: Words, context: ParseContext[State]) -> _Chosen:
        """Everyone's, or those of the one who is named. Either way, only what the host had been shown."""
        queue = self._queue
        shown, asking = self._table.request.shown, self._seat_requests.asking()
        tickets = [ticket for ticket in queue.waiting() if shown.tickets is None or ticket in shown.tickets]
        moves = [ticket for ticket in tickets if not isinstance(ticket, QuestionTicket)]
        newcomers = [one for one in asking if one.arrived <= shown.requests_until]
        if words.ended or words.skip("all"):
            return _Chosen(moves, [], [], newcomers, is_by_name=False)
        new_names = (Named(f"new {one.name}", one.name) for one in asking if not one.seat)
        who = words.name([*context.players(), *new_names], "a player")
        own, offers = (
            [one for one in moves if one.player == who],
            [one for one in queue.offers_to(who) if one in tickets],
        )
        # A line that may be meant for the player's own ticket must not also bind them to a deal.
        may_answer_any = self._host_answers_for(who) and not any(one.is_ready_to_accept for one in own)
        return _Chosen(
            own,
            [ticket for ticket in tickets if ticket.player == who and isinstance(ticket, QuestionTicket)],
            [offer for offer in offers if offer.player in context.state.autoplay or may_answer_any],
            [one for one in newcomers if (one.seat or f"new {one.name}") == who],
        )

    def _why_nothing(self) -> Text:
        waiting = self._queue.waiting()
        if self._seat_requests.asking() or any(ticket.is_ready_to_accept for ticket in waiting):
            why = "`accept` takes what was on the screen when you began to type."
            return Text("Nothing was accepted.", to_type=why)
        if any(isinstance(ticket, QuestionTicket) for ticket in waiting):
            return Text("A question waits.", to_type="`answer NAME your reply` ends it.")
        return Text("An offer waits for the other player." if waiting else "No ticket is waiting.")

    def _set_mode(self, mode: Mode) -> Document:
        return [Text(_MODES[mode]), *self._queue.set_mode(mode)]

    def _listing(self, sight: Sight) -> Document:
        """Each is shown as it would turn out after those before it."""
        table, queue, state = self._table, self._queue, self._table.state
        table.listed[table.request.client] = Shown(frozenset(queue.waiting()), monotonic())
        ready = [ticket for ticket in queue.waiting() if ticket.is_ready_to_accept]
        ruling = entering.rule_in_order(ready, table, queue.store, accepted=True)
        reasons = {ticket.key: ticket.reason for ticket in ruling.sent_back}
        is_by_chance = any(_is_by_chance(moment) for moments in ruling.legal.values() for moment in moments)
        blocks: list[Block] = [Text(newcomer.asks(), "title") for newcomer in self._seat_requests.asking()]
        for ticket in queue.waiting():
            if notices.is_hidden(ticket, sight):
                blocks += notices.waiting(ticket, table.history)
                continue
            blocks.append(Text(f"{state.name(ticket.player)}: {ticket.line}", "title"))
            if is_by_chance and ticket in ready:
                blocks.append(Text("The referee throws once you accept.", indent=2))
            elif ticket.key in ruling.legal:
                blocks += [line for moment in ruling.legal[ticket.key] for line in outcome(moment.head, sight)]
            elif ticket.key in reasons:
                reason = f': "{reasons[ticket.key] or "Lapsed."}"'
                is_shown = all(sight.shows_cash(state, player) for player in ticket.concerns)
                blocks.append(Text(f"It would go back{reason if is_shown else '.'}", "bad", 2))
            elif ticket in ruling.blocked:
                blocks.append(Text("It waits until the move before it is entered.", indent=2))
            else:
                blocks += notices.waiting(ticket, table.history)
        muted = [name for player, name in state.names.items() if player in queue.store.muted]
        ending = f"{_MODES[queue.mode]} Muted: {', '.join(muted)}." if muted else _MODES[queue.mode]
        return [*(blocks or [Text("No ticket is waiting.")]), Text(ending, "faint")]


def verbs(
    table: Table, queue: TicketQueue, seat_requests: SeatRequests, host_answers_for: Callable[[str], bool]
) -> tuple[Verb[State], ...]:
    def any_waiting(state: State, player: str) -> bool:
        return bool(seat_requests.asking() or (queue.in_use and queue.waiting()))

    def any_question(state: State, player: str) -> bool:
        return any(isinstance(ticket, QuestionTicket) for ticket in queue.waiting())

    read = _Verbs(table, queue, seat_requests, host_answers_for)
    modes = ("tickets", *(f"tickets {mode}" for mode in _MODES))
    note = " ".join(f"`{mode}`: {meaning}" for mode, meaning in _MODES.items())
    return (
        command("tickets", read.tickets, "list what phones have sent", modes, always, note=note),
        command("accept", read.accept, "enter the waiting tickets", ("accept", "accept ann"), any_waiting),
        command("decline", read.decline, "send tickets back", ('decline ann "too late"',), any_waiting),
        command("answer", read.answer, "reply to a question", ("answer ann it pays $3 a share",), any_question),
        *([offering.verb(table, queue)] if table.game.tickets.deals else []),
        command("mute", read.mute, "let a phone only watch", ("mute ann", "mute ann off"), lambda *_: queue.in_use),
    )
