"""The host's verbs for tickets, and for newcomers who ask for a seat: `tickets`, `accept` and `decline`."""

from functools import partial
from typing import TYPE_CHECKING

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.state import Named, State
from referee.core.text import counted
from referee.core.views import Block, Document, Text
from referee.language.grammar import ParseContext, Query, Verb, always
from referee.language.words import Words
from referee.table import phone_lines
from referee.table.door import Newcomer
from referee.table.links import Mode
from referee.table.tickets import Ticket
from referee.views.narration import outcome

if TYPE_CHECKING:
    from referee.table.table import Table

_MODES: dict[Mode, str] = {
    "ask": "Each ticket waits for `accept`.",
    "auto": "Legal tickets are entered as they come.",
    "off": "Phones only watch.",
}


def _tickets(table: "Table", words: Words, context: ParseContext[State]) -> Query:
    word = words.take(*_MODES)
    for mode, meaning in _MODES.items():
        if word == mode:
            return Query(partial(_set_mode, table, mode), meaning)
    return Query(partial(_listing, table), "lists the tickets that wait")


def _set_mode(table: "Table", mode: Mode) -> Document:
    return [Text(_MODES[mode]), *table.desk.set_mode(mode)]


def _listing(table: "Table") -> Document:
    """Each is shown as it would turn out after those before it."""
    history = table.history
    blocks: list[Block] = [Text(f"{newcomer.name} asks to join.", "title") for newcomer in table.door.asking()]
    for ticket in table.desk.waiting():
        blocks.append(Text(f"{table.state.names.get(ticket.player, 'Not seated')}: {ticket.line}", "title"))
        if ticket.questions:
            blocks += table.desk.question(ticket)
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
    return [*(blocks or [Text("No ticket is waiting.")]), Text(_MODES[table.desk.mode], "faint")]


def _whose(table: "Table", words: Words, context: ParseContext[State]) -> tuple[list[Ticket], list[Newcomer]]:
    """Everyone's, or those of the one who is named."""
    tickets, newcomers = table.desk.waiting(), table.door.asking()
    if words.ended or words.skip("all"):
        return tickets, newcomers
    who = words.name([*context.players(), *(Named(f"new {one.name}", one.name) for one in newcomers)], "a player")
    return [one for one in tickets if one.player == who], [one for one in newcomers if f"new {one.name}" == who]


def _summary(tickets: list[Ticket], newcomers: list[Newcomer]) -> str:
    parts = [counted(len(tickets), "ticket")] if tickets or not newcomers else []
    return ", ".join([*parts, *(newcomer.name for newcomer in newcomers)])


def _accept(table: "Table", words: Words, context: ParseContext[State]) -> Query:
    tickets, newcomers = _whose(table, words, context)
    ready = [ticket for ticket in tickets if ticket.is_ready]

    def answer() -> Document:
        earlier = table.news.take(context.at_terminal)  # Or "it waits" would be told after it was entered.
        told = [*table.door.seat(newcomers), *table.desk.accept(ready)]
        nothing = Text("An offer waits for the other player." if tickets else "No ticket is waiting.")
        return [*earlier, *(told or [nothing])]

    return Query(answer, f"accepts {_summary(ready, newcomers)}")


def _decline(table: "Table", words: Words, context: ParseContext[State]) -> Query:
    if words.ended:
        raise words.expected("a player, or `all`")
    is_for_everyone = words.peek() == "all"
    tickets, newcomers = _whose(table, words, context)
    words.skip(",", ":")
    reason = "" if words.done else words.text("the reason", limits.NOTE)
    question = next((ticket for ticket in tickets if ticket.questions), None)
    if question and reason and not is_for_everyone:
        about = f"answers the question about entry {question.questions}"
        return Query(partial(_answer_question, table, question, reason, context.at_terminal), about)

    def answer() -> Document:
        earlier = table.news.take(context.at_terminal)
        table.desk.decline(tickets, reason)
        table.door.turn_away(newcomers, reason)
        return [*earlier, Text(f"Sent back: {_summary(tickets, newcomers)}.")]

    return Query(answer, f"sends back {_summary(tickets, newcomers)}")


def _answer_question(table: "Table", question: Ticket, reply: str, at_terminal: bool) -> Document:
    """The player's other tickets go on waiting."""
    earlier = table.news.take(at_terminal)
    table.desk.decline([question], reply)
    said = f"Answered the question about entry {question.questions}."
    if others := table.desk.book.waiting_from(question.player):
        said += f" Still waiting from the same phone: {counted(len(others), 'ticket')}."
    return [*earlier, Text(said)]


def verbs(table: "Table") -> tuple[Verb[State], ...]:
    def any_waiting(state: State, player: str) -> bool:
        return bool(table.door.asking() or (table.desk.in_use and table.desk.waiting()))

    # Games saved before these verbs may have players, spaces or cards that begin with the same words.
    verb = partial(Verb[State], reserved=False, everyday=True, gives_way=True)
    modes = ("tickets", *(f"tickets {mode}" for mode in _MODES))
    note = " ".join(f"`{mode}`: {meaning}" for mode, meaning in _MODES.items())
    return (
        verb("tickets", partial(_tickets, table), "list what phones have sent", modes, always, note=note),
        verb("accept", partial(_accept, table), "enter the waiting tickets", ("accept", "accept ann"), any_waiting),
        verb("decline", partial(_decline, table), "send tickets back", ('decline ann "too late"',), any_waiting),
    )
