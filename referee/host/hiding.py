"""Keeps hidden books out of what a line of the host's leads to, before it is entered."""

from functools import partial

from msgspec.structs import replace

from referee.core.entries import Entry, Repair
from referee.core.rules import Mismatch, Refusal
from referee.core.sight import Sight
from referee.core.state import State
from referee.core.text import listed, quoted
from referee.core.views import Document
from referee.language.grammar import ParseContext, Query, Reading, Verb
from referee.language.words import Words
from referee.record.history import History, reopen

CHECKED_UNSEEN = "This is checked against hidden books once it is entered."


def involves_hidden_books(history: History, entry: Entry, sight: Sight) -> bool:
    """Whether the entry names a hidden player, or replaces one that does."""
    if not isinstance(entry, Repair):
        return sight.hides(*entry.accounts())
    replaced = reopen(history.now.head, entry).replaced
    return any(sight.hides(*one.accounts()) for one in (entry.entry, replaced and replaced.entry) if one)


def discreet(refusal: Refusal, context: ParseContext[State]) -> Refusal:
    """The refusal, less anything in it that the host may not be shown."""
    state, sight = context.state, context.sight
    if unseen := [
        player for player in refusal.books_of if player in state.names and not sight.shows_cash(state, player)
    ]:
        names = [state.name(player) for player in unseen]
        instead = f"`show {quoted(names[0])}` looks." if sight.hides(*unseen) else refusal.instead
        return Refusal(f"The books of {listed(names)} do not allow that.", refusal.rule, instead)
    waiting = context.game.waiting(state)
    if context.game.views.waiting_for(waiting, state, sight) is not waiting:
        refusal.instead = ""  # It may repeat the prompt's hint.
    return refusal


def without_hidden_books(context: ParseContext[State], sight: Sight) -> ParseContext[State]:
    """For completions, which then cannot tell what a hidden player holds or can afford."""
    if not sight.hidden:
        return context
    state = context.state.fork()
    state.books |= {player: {} for player in sight.hidden if player in state.books}
    return replace(context, state=state, last=context.last and replace(context.last, state=state))


def asking_first(verb: Verb[State]) -> Verb[State]:
    """The same verb, whose queries ask before they show hidden books."""

    def read(words: Words, context: ParseContext[State]) -> Reading:
        reading = verb.read(words, context)
        if not (context.sight.hidden and isinstance(reading, Query)):
            return reading
        shows = context.state.names if reading.shows is None else reading.shows
        about = "asks first, since it shows hidden books" if context.sight.hides(*shows) else reading.about
        return Query(partial(_answer, replace(reading, shows=shows), context), about, shows)

    return replace(verb, read=read)


def _answer(query: Query, context: ParseContext[State]) -> Document:
    context.ask_to_see(query.shows or ())
    try:
        return query.answer()
    except Mismatch:
        if query.shows:  # The slips that it suggests may be anyone's.
            context.ask_to_see(context.state.names)
        raise
