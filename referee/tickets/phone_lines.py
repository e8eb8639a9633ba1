"""Reads and rules a line from a phone: only that player's own moves, never a guess, and no one else's books."""

import re
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from referee.core import limits
from referee.core.entries import ByChance, Entry, Note
from referee.core.hooks.tickets import Terms
from referee.core.rules import Refusal
from referee.core.shared import require_playing
from referee.core.state import BANK, State
from referee.core.text import listed
from referee.language.grammar import Grammar, ParseContext, Verb
from referee.language.splitting import clean
from referee.language.words import Words
from referee.record.history import History, Moment
from referee.record.judge import clock, judge
from referee.record.rows import FromPhone
from referee.tickets.book import Ticket

LAPSED = "Lapsed: the prices or the turn have moved on. Nothing was entered. Send it again if it still applies."


class Order(Struct, frozen=True):
    """One of a ticket's entries: its verb, and the words that follow."""

    verb: Verb[State]
    words: str


def orders(line: str, grammar: Grammar[State]) -> list[Order]:
    """Refuses what no link may do, from the words alone."""
    allowed = [verb for verb in grammar.verbs if verb.name in grammar.game.tickets.verbs]
    found = []
    for part in re.findall(r'(?:[^;"]|"[^"]*")+|"', clean(line)):
        first, _, words = part.strip().partition(" ")
        if verb := next((verb for verb in allowed if first.casefold() in (verb.name, *verb.also)), None):
            found.append(Order(verb, words))
        elif first:
            starts = listed((verb.name for verb in allowed), "or")
            raise Refusal(f"A ticket is a move of your own. It begins with {starts}, with no name in front.")
    if not 0 < len(found) <= limits.ITEMS:
        raise Refusal(f"A ticket holds 1 to {limits.ITEMS} entries.")
    return found


def verbs_of(ticket: Ticket, grammar: Grammar[State]) -> set[str]:
    return {order.verb.name for order in orders(ticket.line, grammar)}


def read_order(order: Order, player: str, grammar: Grammar[State], state: State) -> Entry:
    require_playing(state, player)
    own_books = {account: held if account in (player, BANK) else {} for account, held in state.books.items()}
    words = Words.of(order.words)
    words.subject = player
    entry = order.verb.read(words, ParseContext(grammar, replace(state, books=own_books), (), Random()))
    words.end()
    assert isinstance(entry, Entry)
    if isinstance(entry, ByChance) and entry.random:
        raise Refusal("Throw the real dice. Only the host can have the referee throw.")
    grammar.game.tickets.require_own_move(state, player, entry)
    return entry


def offer_in(ticket: Ticket, grammar: Grammar[State], state: State) -> tuple[Entry, Terms] | None:
    """The ticket's entry and its terms, if it is an offer."""
    first, *more = orders(ticket.line, grammar)
    entry = read_order(first, ticket.player, grammar, state)
    terms = grammar.game.tickets.terms(state, ticket.player, entry)
    if terms and more:
        raise _offer_goes_alone()
    return (entry, terms) if terms else None


def is_the_deal_offered(entry: Entry, offer: Ticket, grammar: Grammar[State], state: State) -> bool:
    return grammar.game.tickets.terms(state, offer.player, entry) == Terms(offer.other, offer.terms)


def _offer_goes_alone() -> Refusal:
    return Refusal("An offer goes on a ticket of its own.")


def rule_ticket(ticket: Ticket, grammar: Grammar[State], history: History, accepted: bool = False) -> list[Moment]:
    """Where the ticket's entries would lead. Nothing is changed."""
    source = FromPhone(ticket.player, ticket.id, accepted, ticket.other)

    def ruled(entry: Entry, history: History) -> Moment:
        record = judge(history, entry, ticket.line, clock())
        record.header = replace(record.header, ticket=source)
        return history.after(record)

    if ticket.questions:
        return [ruled(Note(ticket.told[: limits.NOTE]), history)]
    moments: list[Moment] = []
    for order in orders(ticket.line, grammar):
        so_far = history.followed_by(moments)
        state = so_far.now.state
        entry = read_order(order, ticket.player, grammar, state)
        if ticket.other and not is_the_deal_offered(entry, ticket, grammar, state):  # As when `all` has become fewer.
            raise Refusal("It no longer means what was offered.")
        if not ticket.other and grammar.game.tickets.terms(state, ticket.player, entry):
            raise _offer_goes_alone()
        moments.append(ruled(entry, so_far))
    return moments


def has_lapsed(ticket: Ticket, grammar: Grammar[State], history: History) -> bool:
    """Whether the floor or the turn that the ticket was meant for has gone by."""
    if not (then := history.sealed_with(ticket.seal)):
        return True
    if ticket.questions or then is history.now:
        return False
    occasion, state = grammar.game.tickets.occasion, history.now.state
    verbs = verbs_of(ticket, grammar)
    return state.finished or any(occasion(then.state, verb) != occasion(state, verb) for verb in verbs)


def require_in_time(ticket: Ticket, grammar: Grammar[State], history: History) -> None:
    if has_lapsed(ticket, grammar, history):
        raise Refusal(LAPSED)


def played_ahead(waiting: Sequence[Ticket], grammar: Grammar[State], history: History) -> History:
    """Where one player's waiting tickets would leave them, which is where their next one starts from."""
    if history.now.state.on_turn():  # A turn is not played ahead: the host may send it back.
        return history
    for ticket in waiting:
        with suppress(Refusal):
            history = history.followed_by(rule_ticket(ticket, grammar, history))
    return history
