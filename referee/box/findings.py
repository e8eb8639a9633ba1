"""What is missing from an edition, or odd in it."""

from itertools import combinations

from referee.box.edition import Edition
from referee.core.hooks.box import BoxCard
from referee.core.spelling import nearest
from referee.core.text import fold
from referee.core.views import Block, Text

_MOST_PAIRS = 10
_TELLING_LENGTH = 20  # "Pay $300" and "Pay $500" are close only because they are short.


def missing(edition: Edition) -> list[str]:
    return edition.hooks.missing(edition.state)


def odd(edition: Edition) -> list[str]:
    hooks, state = edition.hooks, edition.state
    pairs = [pair for pair in combinations(hooks.cards(state), 2) if _nearly_the_same(*pair)]
    twins = [f"Two cards are nearly the same: {_named(one)} and {_named(other)}." for one, other in pairs[:_MOST_PAIRS]]
    more = [f"So are {len(pairs) - _MOST_PAIRS:,} more pairs."] if len(pairs) > _MOST_PAIRS else []
    return [*hooks.against_the_sheet(state), *edition.grammar.misreadings(state), *twins, *more]


def findings(edition: Edition) -> list[Block]:
    blocks: list[Block] = []
    for title, sentences in (("Missing", missing(edition)), ("Odd: compare these with the box", odd(edition))):
        if sentences:
            blocks += [Text(title, "title"), *(Text(sentence, indent=2) for sentence in sentences)]
    return blocks or [Text("Nothing is missing, and nothing looks odd.")]


def _nearly_the_same(one: BoxCard, other: BoxCard) -> bool:
    """Whether these may be one card that was typed twice."""
    words = fold(one.words), fold(other.words)
    if one.effects == other.effects:
        return not all(words) or bool(nearest(words[0], words[1:]))
    return min(map(len, words)) >= _TELLING_LENGTH and bool(nearest(words[0], words[1:], one_in=10))


def _named(card: BoxCard) -> str:
    return f'"{card.words or card.meaning}"'
