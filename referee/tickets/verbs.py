"""The host's verbs for tickets, and for newcomers who ask for a seat: `tickets`, `accept` and `decline`."""

from functools import partial

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.state import Named, State
from referee.core.text import counted
from referee.core.views import Block, Document, Text
from referee.joining.door import Door, Newcomer
from referee.language.grammar import ParseContext, Query, Verb, always, command
from referee.language.words import Words
from referee.table.table import Table
from referee.tickets import phone_lines
from referee.tickets.book import Ticket
from referee.tickets.desk import Desk, Mode
from referee.views.narration import outcome

_MODES: dict[Mode, str] = {
    "ask": "Each ticket waits for `accept`.",
    "auto": "Legal tickets are entered as they come.",
    "off": "Phones only watch.",
}


def _tickets(table: Table, desk: Desk, door: Door, words: Words, context: ParseContext[State]) -> Query:
    word = words.take(*_MODES)
    for mode, meaning in _MODES.items():
        if word == mode:
            return Query(partial(_set_mode, desk, mode), meaning)
    return Query(partial(_listing, table, desk, door), "lists the tickets that wait")


def _set_mode(desk: Desk, mode: Mode) -> Document:
    return [Text(_MODES[mode]), *desk.set_mode(mode)]


def _listing(table: Table, desk: Desk, door: Door) -> Document:
    """Each is shown as it would turn out after those before it."""
    history = table.history
    blocks: list[Block] = [Text(f"{newcomer.name} asks to join.", "title") for newcomer in door.asking()]
    for ticket in desk.waiting():
        blocks.append(Text(f"{table.state.names.get(ticket.player, 'Not seated')}: {ticket.line}", "title"))
        if ticket.questions:
            blocks += desk.question(ticket)
        elif not ticket.is_ready:
            blocks.append(Text(f"{ticket.told} There is no answer yet.", indent=2))
        else:
            try:
                moments = phone_lines.rule_ticket(ticket, table.grammar, history)
            except Refusal as refusal:
                blocks.append(Text(f"It would go back. {refusal.reason}", "bad", 2))
            else:
                history = history.followed_by(moments)
                blocks += [line for moment in moments for line in outcome(moment.head)]
    return [*(blocks or [Text("No ticket is waiting.")]), Text(_MODES[desk.mode], "faint")]


def _whose(desk: Desk, door: Door, words: Words, context: ParseContext[State]) -> tuple[list[Ticket], list[Newcomer]]:
    """Everyone's, or those of the one who is named."""
    tickets, newcomers = desk.waiting(), door.asking()
    if words.ended or words.skip("all"):
        return tickets, newcomers
    who = words.name([*context.players(), *(Named(f"new {one.name}", one.name) for one in newcomers)], "a player")
    return [one for one in tickets if one.player == who], [one for one in newcomers if f"new {one.name}" == who]


def _summary(tickets: list[Ticket], newcomers: list[Newcomer]) -> str:
    parts = [counted(len(tickets), "ticket")] if tickets or not newcomers else []
    return ", ".join([*parts, *(newcomer.name for newcomer in newcomers)])


def _accept(table: Table, desk: Desk, door: Door, words: Words, context: ParseContext[State]) -> Query:
    tickets, newcomers = _whose(desk, door, words, context)
    ready = [ticket for ticket in tickets if ticket.is_ready]

    def answer() -> Document:
        earlier = table.news.take(context.at_terminal)  # Or "it waits" would be told after it was entered.
        told = [*door.seat(newcomers), *desk.accept(ready)]
        nothing = Text("An offer waits for the other player." if tickets else "No ticket is waiting.")
        return [*earlier, *(told or [nothing])]

    return Query(answer, f"accepts {_summary(ready, newcomers)}")


def _decline(table: Table, desk: Desk, door: Door, words: Words, context: ParseContext[State]) -> Query:
    if words.ended:
        raise words.expected("a player, or `all`")
    is_for_everyone = words.peek() == "all"
    tickets, newcomers = _whose(desk, door, words, context)
    words.skip(",", ":")
    reason = "" if words.done else words.text("the reason", limits.NOTE)
    question = next((ticket for ticket in tickets if ticket.questions), None)
    if question and reason and not is_for_everyone:
        about = f"answers the question about entry {question.questions}"
        return Query(partial(_answer_question, table, desk, question, reason, context.at_terminal), about)

    def answer() -> Document:
        earlier = table.news.take(context.at_terminal)
        desk.decline(tickets, reason)
        door.turn_away(newcomers, reason)
        return [*earlier, Text(f"Sent back: {_summary(tickets, newcomers)}.")]

    return Query(answer, f"sends back {_summary(tickets, newcomers)}")


def _answer_question(table: Table, desk: Desk, question: Ticket, reply: str, at_terminal: bool) -> Document:
    """The player's other tickets go on waiting."""
    earlier = table.news.take(at_terminal)
    desk.decline([question], reply)
    said = f"Answered the question about entry {question.questions}."
    if others := desk.book.waiting_from(question.player):
        said += f" Still waiting from the same phone: {counted(len(others), 'ticket')}."
    return [*earlier, Text(said)]


def verbs(table: Table, desk: Desk, door: Door) -> tuple[Verb[State], ...]:
    def any_waiting(state: State, player: str) -> bool:
        return bool(door.asking() or (desk.in_use and desk.waiting()))

    modes = ("tickets", *(f"tickets {mode}" for mode in _MODES))
    note = " ".join(f"`{mode}`: {meaning}" for mode, meaning in _MODES.items())
    return (
        command(
            "tickets", partial(_tickets, table, desk, door), "list what phones have sent", modes, always, note=note
        ),
        command(
            "accept",
            partial(_accept, table, desk, door),
            "enter the waiting tickets",
            ("accept", "accept ann"),
            any_waiting,
        ),
        command(
            "decline",
            partial(_decline, table, desk, door),
            "send tickets back",
            ('decline ann "too late"',),
            any_waiting,
        ),
    )
