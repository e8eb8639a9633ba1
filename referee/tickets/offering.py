"""`offer`: the host puts a player's offer to another player's phone, where a deal that the host types binds at once."""

from functools import partial
from secrets import token_hex

from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.views import Document, Text
from referee.language.errors import Unrecognised
from referee.language.grammar import ParseContext, Query, Verb, command
from referee.language.words import Words
from referee.table.table import Table
from referee.tickets import phone_lines
from referee.tickets.queue import TicketQueue


def _read(table: Table, queue: TicketQueue, words: Words, context: ParseContext[State]) -> Query:
    player, state = context.player(words), context.state
    line, words.at = words.remaining(), len(words.items)
    try:
        parts = phone_lines.parts(line, context.grammar)
    except Refusal:
        raise Unrecognised("") from None  # In plain English, "offer Bob 900 for steel" names the other player.
    if not (terms := phone_lines.terms_in(parts, player, context.grammar, state)):
        raise Refusal("Only a deal between two players can be offered.")
    other = state.name(terms.other)

    def answer() -> Document:
        receipt = queue.send(player, token_hex(8), line)
        if receipt.status == "refused":
            raise Refusal(receipt.told)
        return [Text(f"{state.name(player)}'s offer has gone to {other}. It binds nobody until {other} agrees.")]

    return Query(answer, f"puts the offer to {other}")


def verb(table: Table, queue: TicketQueue) -> Verb[State]:
    examples = ("offer ann sell steel to bob for 900",)
    about = "put an offer to another player's phone"
    return command("offer", partial(_read, table, queue), about, examples, lambda *_: queue.in_use)
