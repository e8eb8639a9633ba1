"""Keeps hidden books out of what a line of the host's leads to, before it is entered."""

from functools import partial

from msgspec.structs import replace

from referee.core.rules import Mismatch
from referee.core.sight import Sight
from referee.core.state import State
from referee.core.views import Document
from referee.language.grammar import ParseContext, Query, Reading, Verb
from referee.language.words import Words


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
