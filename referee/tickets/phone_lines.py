"""Reads and rules a line from a phone: only that player's own moves, never a guess, and no one else's books."""

import re
from collections.abc import Sequence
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
_ANSWER = re.compile(r"(withdraw|agree|decline)(?:\s+(.+))?", re.IGNORECASE)
# These dice fall afresh whenever a ticket is ruled, so no result may be shown until it has been saved.
_DICE = SystemRandom()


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


def as_answer(line: str) -> tuple[str, str | None]:
    """The verb of a line that withdraws, agrees or declines, and the ticket that it names. Else the verb is empty."""
    answer = _ANSWER.fullmatch(line)
    return (answer[1].lower(), answer[2]) if answer else ("", None)


def question_in_words(question: QuestionTicket, state: State) -> str:
    ending = f": {question.remark}".replace('"', "'") if question.remark else "."
    return f"{state.name(question.player)} questions entry {question.about}{ending}"


def parts(line: str, grammar: Grammar[State]) -> list[Part]:
    """Splits a line at its semicolons. From the words alone, it refuses any verb that a phone may not use."""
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


def _read(part: Part, player: str, grammar: Grammar[State], state: State) -> Entry:
    words = Words.of(part.words)
    words.subject = player
    entry = part.verb.read(words, ParseContext(grammar, _seen_by(player, state), (), _DICE))
    words.end()
    assert isinstance(entry, Entry)
    return entry


def _seen_by(player: str, state: State) -> State:
    """Other players' books are emptied, so that a word such as `all` cannot count them."""
    seen = state.read_by(player)
    require_playing(seen, player)
    seen.books = {account: held if account in (player, BANK) else {} for account, held in state.books.items()}
    return seen


def entry_of(part: Part, player: str, grammar: Grammar[State], state: State) -> Entry:
    """Reads one part of a ticket, and refuses an entry that is not this player's to make from a phone."""
    entry = _read(part, player, grammar, state)
    if isinstance(entry, ByChance) and entry.random:
        if state.house.get(THROWS.name) != "referee":
            raise Refusal("Throw the real dice. Only the host can have the referee throw.")
        if part.words.casefold().strip() != "random":
            raise Refusal("The referee chooses its own dice. Send the throw with no numbers.")
    grammar.game.tickets.require_own_move(state.read_by(player), player, entry)
    return entry


def terms_in(line: Sequence[Part], player: str, grammar: Grammar[State], state: State) -> Terms | None:
    """The terms of the deal that the line offers. None if it is not an offer."""
    deals = grammar.game.tickets.deals
    if not deals or len(line) > 1:
        return None
    return deals.terms(player, entry_of(line[0], player, grammar, state))


def deal_of(offer: Offer, history: History) -> Entry:
    assert history.game.tickets.deals
    return history.game.tickets.deals.entry(offer.player, offer.terms)


def why_not_now(offer: Offer, player: str, history: History) -> str:
    """Why this player could not honour their side of the offer now, said to them. Empty if they could."""
    deals = history.game.tickets.deals
    assert deals
    try:
        deals.require_own_side(history.now.state.read_by(player), player, deal_of(offer, history))
    except Refusal as refusal:
        return refusal.told_on_a_phone()
    return ""


def rule(ticket: Ticket, grammar: Grammar[State], history: History, accepted: bool = False) -> list[Moment]:
    """Applies the rules to the ticket's entries, and saves nothing. A move's refusal speaks to its sender."""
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
            grammar.game.decide(state.read_by(player), entry)  # This raises the same refusal, but says "you".
            raise
    if not moments:
        raise AlreadyDone("You have said so already.")
    return moments


def _ruled(entry: Entry, ticket: Ticket, history: History, accepted: bool) -> Moment:
    source = FromPhone(ticket.player, ticket.id, accepted, ticket.terms.other if isinstance(ticket, Offer) else "")
    return judge(history, entry, ticket.line, ticket=source)


def is_in_time(move: MoveTicket, history: History, state: State) -> bool:
    """Whether that state is still the floor or the turn that the move was meant for."""
    tickets, then = history.game.tickets, history.sealed_with(move.seal)
    if not then:
        return False
    for verb in move.verbs:
        can_lapse = verb not in tickets.lasting and not tickets.is_still_needed(state, move.player, verb)
        if can_lapse and tickets.meant_for(then.state, verb) != tickets.meant_for(state, verb):
            return False
    return True


def in_words(ticket: Ticket, grammar: Grammar[State], history: History) -> str:
    """A move as its sender's page names it. It is read as it was meant, at the moment of its seal."""
    if as_answer(ticket.line)[0]:
        return "your tap"
    if as_question(ticket.line)[0]:
        return "your question"
    try:
        then = history.sealed_with(ticket.seal) if ticket.seal else None
        state = (then or history.now).state
        entries = [_read(part, ticket.player, grammar, state) for part in parts(ticket.line, grammar)]
    except Refusal:
        return "your move"
    return ", then ".join(grammar.game.tickets.in_words(state, ticket.player, entry) for entry in entries)
