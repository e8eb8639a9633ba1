"""How Bulls and Bears is typed: the parts of its language, put together."""

from pathlib import Path

from referee.games.bulls_and_bears import GAME
from referee.games.bulls_and_bears.language import deals, verbs
from referee.games.bulls_and_bears.language.box import lessons
from referee.games.bulls_and_bears.language.box.interview import guess_wording, interview
from referee.games.bulls_and_bears.language.box.wording.doubts import misreadings
from referee.games.bulls_and_bears.language.phrasebook import PHRASEBOOK
from referee.language.grammar import Grammar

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
    guess_wording=guess_wording,
    interview=interview,
    misreadings=misreadings,
    describe_edition=lessons.describe_edition,
    editions={"practice": Path(__file__).parent.with_name("practice.txt")},
)
