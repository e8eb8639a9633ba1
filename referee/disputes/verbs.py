"""The verbs `check` and `dispute`."""

from functools import partial

from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import quoted
from referee.core.views import Document, Grid
from referee.disputes.checks import read_check
from referee.language.grammar import ParseContext, Query, Reading, Verb, always, command
from referee.language.guessing.pointers import named_in
from referee.language.guessing.spotting import spot
from referee.language.reading import read
from referee.language.words import Words
from referee.record.history import History

_ABOUT = "asks what seems wrong, and finds the repair"


def _read_dispute(history: History, words: Words, context: ParseContext[State]) -> Reading:
    if not context.state.names:
        raise Refusal("Nobody has joined yet.")
    owner = words.peek().endswith("'s") and named_in(spot(words.remaining(), context))  # "dispute Ann's cash"
    player = owner or ("" if words.ended else context.player(words))
    words.at = len(words.items)  # Whatever else the host says about it, the first question asks for that.
    if not (conversation := context.conversation):
        return Query(partial(_without_questions, context.state, player), _ABOUT, ())
    if not conversation.answers:  # The line may only be previewed, so its first question waits until it is entered.
        return Query(partial(_first_question, history, context, conversation, player), _ABOUT, ())
    from referee.disputes.dispute import hold_a_dispute

    outcome = hold_a_dispute(history, context, conversation, player)
    return read(outcome, context) if isinstance(outcome, str) else Query(lambda: outcome, _ABOUT, ())


def _first_question(
    history: History, context: ParseContext[State], conversation: Conversation, player: str
) -> Document:
    from referee.disputes.dispute import hold_a_dispute

    hold_a_dispute(history, context, conversation, player)
    raise AssertionError("A dispute always begins with a question.")


def _without_questions(state: State, player: str) -> Document:
    name, period = quoted(state.name(player)) if player else "NAME", state.period_name
    rows = (
        (f"check {name} sheet 1020 1870", f"holds the paper's cash for each {period} against the books"),
        (f"check {name} cash 1220", "does so for the cash now, or for a stock"),
        (f"show {name} sheet", "gives the books, with the number of each entry"),
        ("amend 12 …", "replaces an entry that was wrong"),
    )
    return [Grid("A pipe cannot be asked what seems wrong. Send one of these", (), rows, "<<")]


def verbs(history: History) -> tuple[Verb[State], ...]:
    checks = ("check ann cash 1020", "check ann sheet 1020 1870 340", "check ann worth 5200")
    return (
        command(
            "dispute",
            partial(_read_dispute, history),
            "find out what is wrong, and repair it",
            ("dispute ann", "dispute"),
            always,
        ),
        Verb("check", partial(read_check, history), "hold a count at the table against the books", checks, always),
    )
