"""A Situation Card as it is read out or told: "the card knocks fifteen off United Auto"."""

from itertools import pairwise

from msgspec.structs import replace

from referee.core.rules import Refusal
from referee.games.stocks_and_bonds.language.cards import MOST_POINTS, as_in_the_deck
from referee.games.stocks_and_bonds.language.vocabulary import BAD, BEAR, BULL, DIVIDEND, GOOD, MARKET, PASS, POINTS
from referee.games.stocks_and_bonds.rules.entries import Draw
from referee.games.stocks_and_bonds.rules.posting import ALL_STOCKS
from referee.games.stocks_and_bonds.rules.state import BONDS, Card, Market, Trend
from referee.language.grammar import ParseContext
from referee.language.speech.kinds import Kind, Kinds
from referee.language.speech.order_words import (
    ASSET,
    NUMBER,
    PLAYER,
    UNKNOWN,
    DoesNotFit,
    OrderWords,
    Proposal,
    Replacement,
    Term,
)

_SIGNS: dict[Kind, int] = {"up": 1, "down": -1}
_ABOUT_THE_CARD: Kinds = ("card", POINTS, BULL, BEAR, MARKET, "shares", "price", "get", "pay")
_PLAIN_CARD = "(card )?(asset (and )?(up |down )number (points )?(and )?)+((with )?dividend number (per share )?)?"


def card(words: OrderWords, context: ParseContext[Market]) -> list[Proposal]:
    state, certain = context.state, words.plain and words.is_shaped(_PLAIN_CARD)
    banner: Trend | None = None
    if words.has(BULL) != words.has(BEAR) and state.house["market"] == "card":
        banner = "bull" if words.has(BULL) else "bear"
    if not words.has(ASSET, NUMBER):
        return [Proposal((Draw(Card(banner=banner)),))] if _says_none(words.without(*_ABOUT_THE_CARD)) else []
    if not _is_a_card(words):
        return []
    try:
        words, rate = _without_the_dividend(_with_directions(_without_the_story(words)))
        moves = _moves(words)
    except DoesNotFit:
        return []
    if rate > MOST_POINTS or (rate and len(moves) > 1):
        return []
    drawn = Card(_in_board_order(moves), (moves[0][0], rate) if rate else None, banner)
    unsigned = set() if words.has(*_SIGNS) else set(dict(moves))
    drawn = as_in_the_deck(drawn, unsigned, state, "card ", may_ask=certain and context.at_terminal and not rate)
    return [Proposal((Draw(drawn),), certain)]


def amended_card(draw: Draw, change: Replacement) -> Draw:
    """A move keeps its direction, unless the line gives one."""
    was, signs = draw.card, change.new.all(*_SIGNS)
    if not change.new.only(ASSET, NUMBER, POINTS, *_SIGNS) or len(change.new.numbers) > 1 or was.dividend:
        raise DoesNotFit
    if signs and len(was.moves) > 1:
        raise DoesNotFit
    directions = [_SIGNS[signs[0].kind] if signs else -1 if points < 0 else 1 for _, points in was.moves]
    sizes = change.made_in_goods([(stock, abs(points)) for stock, points in was.moves])
    moves = [(stock, size * direction) for (stock, size), direction in zip(sizes, directions, strict=True)]
    return Draw(replace(was, moves=_in_board_order(moves)))


def _in_board_order(moves: list[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    points = dict(moves)
    if len(points) < len(moves) or BONDS in points or any(abs(move) > MOST_POINTS for move in points.values()):
        raise Refusal(f"A card moves each stock once, by up to {MOST_POINTS} points.")
    return tuple((stock, points[stock]) for stock in ALL_STOCKS if stock in points)


def _says_none(words: OrderWords) -> bool:
    denials: Kinds = ("not", "nothing", PASS)
    return (
        words.has(*denials) and words.only(*denials, "happened", "oops", "has", "does", UNKNOWN) and words.unknowns <= 1
    )


def _is_a_card(words: OrderWords) -> bool:
    if words.denies or words.has("buy", "instead of") or BONDS in words.ids(ASSET):
        return False
    if words.has("all but") or words.part(0, words.first(ASSET)).has("all", "everything"):
        return False
    if words.has_run("to", NUMBER) or words.has_run("at", NUMBER) or words.has_run(NUMBER, "for", NUMBER):
        return False  # That is a price or a span of time, and not a move.
    has_a_direction = words.has(*_SIGNS)
    if words.has("sell", "undo", "not", "oops"):  # A card may tell of poor sales, a strike, a failure or a change.
        return has_a_direction and not words.has(PLAYER) and not words.uses("wait", "sorry", "oops", "wrong")
    return has_a_direction or words.has("card") or not words.has(PLAYER)


def _without_the_story(words: OrderWords) -> OrderWords:
    """The numbers of "a 10 year contract" and "the one where" are no points."""
    story = [token for at, token in enumerate(words) if words.kind_at(at + 1) in ("progress", "question")]
    story += [token for token, after in pairwise(words) if after.text == "stocks"]
    return words.with_tokens(t for t in words if not (t.kind == NUMBER and t in story)).without(*_ABOUT_THE_CARD)


def _with_directions(words: OrderWords) -> OrderWords:
    """Points that are added go up, and points that come off go down."""
    words = words.with_tokens(
        Term("up") if token.text == "plus" and words.kind_at(at + 1) == NUMBER else token
        for at, token in enumerate(words)
    )
    if not words.has(*_SIGNS):
        words = words.reading("add", "up").reading("from", "down").reading(GOOD, "up").reading(BAD, "down")
    tokens = list(words)
    for at in range(1, len(tokens)):
        # "15 off United" is "down 15 United".
        stands_between = words.kind_at(at - 1) == NUMBER and words.kind_at(at + 1) == ASSET
        if tokens[at].kind in _SIGNS and stands_between and words.first(NUMBER) < words.first(ASSET):
            tokens[at - 1], tokens[at] = tokens[at], tokens[at - 1]
    return words.with_tokens(tokens)


def _without_the_dividend(words: OrderWords) -> tuple[OrderWords, int]:
    """The dividend is the figure beside that word, or else a last figure that is extra, or so much a share."""
    if words.has(DIVIDEND):
        at = words.first(DIVIDEND)
        beside = [words.tokens[near] for near in (at + 1, at - 1, at - 2) if words.kind_at(near) == NUMBER]
        rates = [token for token in beside if token.in_dollars] or beside
        if not rates:
            raise DoesNotFit
    elif len(words.numbers) > len(words.all(ASSET)) and (words.has("per share") or words.uses("extra", "bonus")):
        rates = words.all(NUMBER)[-1:]
    else:
        return words, 0
    return words.with_tokens(token for token in words if token != rates[0]), rates[0].number


def _moves(words: OrderWords) -> list[tuple[str, int]]:
    """Each stock with its points. Several stocks can share one figure, and a direction holds until the next."""
    marks = words.all(ASSET, NUMBER, *_SIGNS)
    if marks and marks[-1].kind in _SIGNS:  # "United 15 down", or "all up".
        if len({token.kind for token in words.all(*_SIGNS)}) > 1:
            raise DoesNotFit
        marks = [marks[-1], *marks[:-1]]
    if words.has_run("up", "down") or any(words.with_tokens(marks).has_run(ASSET, sign, ASSET) for sign in _SIGNS):
        raise DoesNotFit  # A direction with no points of its own.
    figures, groups = _figures(marks), _groups_of_stocks(marks)
    if not figures or len(figures) != len(groups):
        raise DoesNotFit
    return [(stock, points) for points, stocks in zip(figures, groups, strict=True) for stock in stocks]


def _figures(marks: list[Term]) -> list[int]:
    figures, sign = [], 1
    for token in marks:
        sign = _SIGNS.get(token.kind, sign)
        if token.kind == NUMBER:
            figures.append(sign * token.number)
    return figures


def _groups_of_stocks(marks: list[Term]) -> list[list[str]]:
    """The runs of stocks that the figures part. A story may name its stock twice."""
    groups: list[list[str]] = [[]]
    for token in marks:
        if token.kind == NUMBER:
            groups.append([])
        elif token.kind == ASSET and token.id not in groups[-1]:
            groups[-1].append(token.id)
    return [group for group in groups if group]
