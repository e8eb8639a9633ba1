"""Keeps hidden books out of previews, completions, guesses and refusals, and asks before a query shows them."""

from functools import partial

from msgspec.structs import replace

from referee.core.entries import Entry, Repair
from referee.core.rules import Refusal
from referee.core.sight import Sight
from referee.core.state import State
from referee.core.text import listed, quoted
from referee.core.views import Document
from referee.language.completion import complete
from referee.language.errors import Incomplete
from referee.language.grammar import ParseContext, Query, Reading, Verb
from referee.language.guessing.spotting import spot
from referee.language.reading import read
from referee.language.speech.order_words import ASSET, Proposal
from referee.language.words import Suggestion, Words
from referee.record.history import History
from referee.record.reopening import reopen

CHECKED_UNSEEN = "This is checked against hidden books once it is entered."


def involves_hidden_books(history: History, entry: Entry, sight: Sight) -> bool:
    """Whether the entry names a hidden player, or replaces one that does."""
    if not isinstance(entry, Repair):
        return sight.hides(*entry.accounts())
    replaced = reopen(history.now.head, entry).replaced
    return any(sight.hides(*one.accounts()) for one in (entry.entry, replaced and replaced.entry) if one)


def is_read_from_hidden_books(meant: Proposal, line: str, context: ParseContext[State]) -> bool:
    """Whether a guess at a rival's sale names a stock that the line did not, and so says what they hold."""
    if not any(context.sight.hides(*entry.accounts()) for entry in meant.entries):
        return False
    words = spot(line, context, near_spellings=True)
    return words.has("sell") and not words.has(ASSET)


def discreet(refusal: Refusal, context: ParseContext[State]) -> Refusal:
    """The refusal, less anything in it that the host may not be shown."""
    state, sight = context.state, context.sight
    seated = (player for player in refusal.books_of if player in state.names)
    if unseen := [player for player in seated if not sight.shows_cash(state, player)]:
        names = [state.name(player) for player in unseen]
        instead = f"`show {quoted(names[0])}` {'asks first, and then ' if sight.hides(*unseen) else ''}shows them."
        whose = listed(f"{name}'s" for name in names)
        return Refusal(f"{whose} books do not allow that.", refusal.rule, instead)
    waiting = context.game.waiting(state)
    if context.game.views.waiting_for(waiting, state, sight) is not waiting:
        refusal.instead = ""  # It may repeat the prompt's hint.
    return refusal


def completions(line: str, context: ParseContext[State], sight: Sight) -> list[Suggestion]:
    if not sight.hidden:
        return complete(line, context)
    is_a_repair = line.lower().split()[:1] in (["amend"], ["insert"], ["strike"])  # It is read in an earlier state.
    return [] if is_a_repair else complete(line, _without_hidden_books(context, sight))


def require_a_whole_line(line: str, context: ParseContext[State]) -> None:
    """For a preview, since a line such as `bob repay` is whole or not according to his books."""
    try:
        read(line, _without_hidden_books(context, context.sight))
    except Refusal as refusal:
        if isinstance(refusal, Incomplete):
            raise


def _without_hidden_books(context: ParseContext[State], sight: Sight) -> ParseContext[State]:
    state = context.state.fork()
    state.books |= {player: {} for player in sight.hidden if player in state.books}
    return replace(context, state=state, last=context.last and replace(context.last, state=state))


def about_anyone(verb: Verb[State]) -> Verb[State]:
    """The same verb, whose queries are taken to show everyone's books unless they say otherwise."""

    def read_it(words: Words, context: ParseContext[State]) -> Reading:
        reading = verb.read(words, context)
        is_unmarked = isinstance(reading, Query) and reading.shows is None
        return replace(reading, shows=context.state.names) if is_unmarked else reading

    return replace(verb, read=read_it)


def asking_first(query: Query, context: ParseContext[State]) -> Query:
    """The same query, which asks before it shows hidden books."""
    if not (context.sight.hidden and query.shows):
        return query
    about = "asks first, since it shows hidden books" if context.sight.hides(*query.shows) else query.about
    return Query(partial(_answer, query, context), about)


def _answer(query: Query, context: ParseContext[State]) -> Document:
    context.ask_to_see(query.shows or ())
    return query.answer()
