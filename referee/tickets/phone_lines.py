"""Reads and rules a line from a phone: only that player's own moves, never a guess, and no one else's books."""

import re
from collections.abc import Sequence
from contextlib import suppress
from random import SystemRandom

from msgspec import Struct

from referee.core import limits
from referee.core.entries import ByChance, Entry, Note
from referee.core.hooks.tickets import Terms
from referee.core.rules import THROWS, Refusal
from referee.core.shared import require_playing
from referee.core.state import BANK, State
from referee.core.text import listed
from referee.language.grammar import Grammar, ParseContext, Verb
from referee.language.splitting import clean, parts_of
from referee.language.words import Words
from referee.record.history import History, Moment
from referee.record.judge import judge
from referee.record.rows import FromPhone
from referee.tickets.kinds import MoveTicket, Offer, QuestionTicket, Ticket

_QUESTION = re.compile(r"question\s+(?:entry\s+)?#?([0-9]{1,9})\b[\s:,]*(.*)", re.IGNORECASE)
_DICE = SystemRandom()  # It throws afresh whenever a ticket is ruled, so a result is shown only once it is saved.


class AlreadyDone(Refusal):
    """No part of the ticket would change anything."""


class Part(Struct, frozen=True):
    """One of a ticket's entries, not yet read: its verb, and the words that follow."""

    verb: Verb[State]
    words: str


def as_question(line: str) -> tuple[int, str]:
    """The entry that the line asks about, and any remark. The entry is 0 unless the line is a question."""
    question = _QUESTION.fullmatch(line)
    return (int(question[1]), question[2]) if question else (0, "")


def question_in_words(question: QuestionTicket, state: State) -> str:
    ending = f": {question.remark}".replace('"', "'") if question.remark else "."
    return f"{state.name(question.player)} questions entry {question.about}{ending}"


def parts(line: str, grammar: Grammar[State]) -> list[Part]:
    """Refuses what no link may do, from the words alone."""
    tickets = grammar.game.tickets
    allowed = [verb for verb in grammar.verbs if verb.name in tickets.verbs]
    found: list[Part] = []
    for part in parts_of(clean(line)):
        first, _, words = part.partition(" ")
        if not (verb := next((verb for verb in allowed if first.casefold() in (verb.name, *verb.also)), None)):
            starts = listed((verb.name for verb in allowed), "or")
            raise Refusal(f"A ticket is a move of your own. It begins with {starts}, with no name in front.")
        if found and found[-1].verb.name in tickets.reach_rivals:
            raise Refusal(f'"{found[-1].verb.name}" comes last on its ticket. Send the rest afterwards.')
        found.append(Part(verb, words))
    if not 0 < len(found) <= limits.ITEMS:
        raise Refusal(f"A ticket holds 1 to {limits.ITEMS} entries.")
    return found


def entry_of(part: Part, player: str, grammar: Grammar[State], state: State) -> Entry:
    seen = state.read_by(player)
    require_playing(seen, player)
    seen.books = {account: held if account in (player, BANK) else {} for account, held in state.books.items()}
    words = Words.of(part.words)
    words.subject = player
    entry = part.verb.read(words, ParseContext(grammar, seen, (), _DICE))
    words.end()
    assert isinstance(entry, Entry)
    if isinstance(entry, ByChance) and entry.random:
        if state.house.get(THROWS.name) != "referee":
            raise Refusal("Throw the real dice. Only the host can have the referee throw.")
        if part.words.casefold().strip() != "random":
            raise Refusal("The referee chooses its own dice. Send the throw with no numbers.")
    grammar.game.tickets.require_own_move(seen, player, entry)
    return entry


def terms_in(line: Sequence[Part], player: str, grammar: Grammar[State], state: State) -> Terms | None:
    """None unless the line is an offer."""
    deals = grammar.game.tickets.deals
    if not deals or len(line) > 1:
        return None
    return deals.terms(player, entry_of(line[0], player, grammar, state))


def deal_of(offer: Offer, history: History) -> Entry:
    assert history.game.tickets.deals
    return history.game.tickets.deals.entry(offer.player, offer.terms)


def hindrance(offer: Offer, player: str, history: History) -> str:
    """Why this player could not honour their own side, said to them. Empty if they could."""
    deals = history.game.tickets.deals
    assert deals
    try:
        deals.require_own_side(history.now.state.read_by(player), player, deal_of(offer, history))
    except Refusal as refusal:
        return refusal.told_on_a_phone()
    return ""


def rule(ticket: Ticket, grammar: Grammar[State], history: History, accepted: bool = False) -> list[Moment]:
    """Where the ticket's entries would lead. Nothing is changed. A move's refusal speaks to its sender."""
    if isinstance(ticket, QuestionTicket):
        note = Note(question_in_words(ticket, history.now.state)[: limits.NOTE])
        return [_ruled(note, ticket, history, accepted)]
    if isinstance(ticket, Offer):
        return [_ruled(deal_of(ticket, history), ticket, history, accepted)]
    tickets, player = grammar.game.tickets, ticket.player
    moments: list[Moment] = []
    for part in parts(ticket.line, grammar):
        so_far = history.followed_by(moments)
        state = so_far.now.state
        entry = entry_of(part, player, grammar, state)
        if tickets.deals and tickets.deals.terms(player, entry):
            raise Refusal("An offer goes on a ticket of its own.")
        if tickets.changes_nothing(state, entry):
            continue
        try:
            moments.append(_ruled(entry, ticket, so_far, accepted))
        except Refusal:
            grammar.game.decide(state.read_by(player), entry)  # Raises the same refusal, in the second person.
            raise
    if not moments:
        raise AlreadyDone("You have said so already.")
    return moments


def _ruled(entry: Entry, ticket: Ticket, history: History, accepted: bool) -> Moment:
    source = FromPhone(ticket.player, ticket.id, accepted, ticket.terms.other if isinstance(ticket, Offer) else "")
    return judge(history, entry, ticket.line, ticket=source)


def played_ahead(waiting: Sequence[Ticket], grammar: Grammar[State], history: History) -> History:
    """Where one player's waiting moves would leave them, which is where their next one starts from."""
    if history.now.state.on_turn():  # A turn is not played ahead: it could show what a rival can pay.
        return history
    for ticket in waiting:
        if isinstance(ticket, MoveTicket):
            with suppress(Refusal):
                history = history.followed_by(rule(ticket, grammar, history))
    return history
