"""Gathers the verbs that a game understands. A new verb for every game goes in one of these lists."""

from collections.abc import Sequence

from referee.audit import show
from referee.audit import verbs as audit
from referee.core.rules import Refusal
from referee.core.state import State
from referee.disputes import verbs as disputes
from referee.host.hiding import about_anyone
from referee.language import shared
from referee.language.grammar import Grammar, ParseContext, Reading, Verb, never
from referee.language.help import HELP
from referee.language.words import Words
from referee.record.history import History
from referee.repairs import verbs as repairs


def _already_started(words: Words, context: ParseContext[State]) -> Reading:
    raise Refusal("One console holds one game.", instead="Type `rematch`, or `quit` and run `referee`.")


def new_example(grammar: Grammar[State]) -> str:
    return f"new {grammar.game.key} Ann Bob Cy"


def verbs(
    grammar: Grammar[State],
    history: History,
    more: Sequence[Verb[State]] = (),
    questions: audit.WaitingQuestions = lambda number: [],
) -> tuple[Verb[State], ...]:
    """`more` holds the verbs that need the table itself, or a client."""
    new = Verb("new", _already_started, "start a game", (new_example(grammar),), never, everyday=True)
    looking = (*show.verbs(history), *audit.verbs(history, questions), *disputes.verbs(history))
    about_the_record = (*repairs.verbs(history), *map(about_anyone, looking))
    common = [verb for verb in shared.VERBS if all(verb.name != own.name for own in grammar.verbs)]
    return (*grammar.verbs, *about_the_record, *common, HELP, new, *more)
