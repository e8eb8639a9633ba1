"""How Bulls and Bears is typed: the parts of its language, put together."""

from pathlib import Path

from referee.core.entries import Entry
from referee.core.state import State
from referee.games.bulls_and_bears import GAME
from referee.games.bulls_and_bears.language import deals, verbs
from referee.games.bulls_and_bears.language.box import lessons
from referee.games.bulls_and_bears.language.box.interview import guess_wording, interview
from referee.games.bulls_and_bears.language.phrasebook import PHRASEBOOK
from referee.language.grammar import Grammar


def _as_line(entry: Entry | None, state: State) -> str | None:
    return entry.spell(state) if entry else None


GRAMMAR = Grammar(
    game=GAME,
    verbs=verbs.VERBS,
    answer=verbs.read_answer,
    lesson=lessons.read_lesson,
    goods=deals.read_good,
    phrasebook=PHRASEBOOK,
    examples=verbs.EXAMPLES,
    end_in_a_reason=("transfer", "bill"),
    is_wording=verbs.is_wording,
    guess_wording=lambda line, context: _as_line(guess_wording(line, context), context.state),
    interview=lambda line, context, conversation: _as_line(interview(line, context, conversation), context.state),
    describe_edition=lessons.describe_edition,
    editions={"practice": Path(__file__).parent.with_name("practice.txt")},
)
