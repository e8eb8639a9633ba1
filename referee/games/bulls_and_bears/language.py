"""How Bulls and Bears is typed: the parts of its language, put together."""

from pathlib import Path

from referee.games.bulls_and_bears import GAME, box_grammar, deal_grammar, grammar
from referee.games.bulls_and_bears.interview import guess_wording, interview
from referee.games.bulls_and_bears.phrasebook import PHRASEBOOK
from referee.language.grammar import Grammar

GRAMMAR = Grammar(
    game=GAME,
    verbs=grammar.VERBS,
    answer=grammar.read_answer,
    lesson=box_grammar.read_lesson,
    goods=deal_grammar.read_good,
    phrasebook=PHRASEBOOK,
    examples=grammar.EXAMPLES,
    end_in_a_reason=("transfer", "bill"),
    is_wording=grammar.is_wording,
    guess_wording=guess_wording,
    interview=interview,
    describe_edition=box_grammar.describe_edition,
    editions={"practice": Path(__file__).with_name("practice.txt")},
)
