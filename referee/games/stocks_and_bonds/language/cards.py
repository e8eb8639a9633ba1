"""Reads a Situation Card, and the `teach` and `forget` lines."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from referee.core import limits
from referee.core.entries import Lesson
from referee.core.rules import Refusal
from referee.core.text import fold, listed, quoted
from referee.games.stocks_and_bonds.rules.edition import THROWS
from referee.games.stocks_and_bonds.rules.entries import Draw, ForgetCard, TeachCalculator, TeachCard, TeachDividend
from referee.games.stocks_and_bonds.rules.posting import ALL_STOCKS
from referee.games.stocks_and_bonds.rules.state import LABELS, STOCKS, Card, Market, Trend
from referee.language.errors import Ambiguous
from referee.language.grammar import ParseContext, Verb
from referee.language.splitting import split
from referee.language.words import Suggestion, Words

MOST_POINTS = 999
_POINTS = re.compile(r"([+-]?)\$?(\d{1,9})")
_GLUE = re.compile(r"(?<=[a-z])(?=[+-]?\d|-all$|\+max$)|(?<=\d)(?!k)(?=[a-z])|(?<=\dk)(?=[a-z])")
_DIRECTIONS = {"up": "+", "rises": "+", "down": "-", "falls": "-", "+": "+", "-": "-"}


def part_glued_points(words: Words) -> None:
    """Makes two words of `stryker+17`, `30metro` and `3kbonds`."""
    for at in reversed(range(words.at, len(words.items))):
        word = words.items[at]
        if len(parts := split(_GLUE.sub(" ", word.key))) > 1:
            spans = [replace(part, start=word.start, end=word.end) for part in parts]
            words.items = [*words.items[:at], *spans, *words.items[at + 1 :]]


def _trend(words: Words) -> Trend | None:
    typed = words.skip("bull", "bear")
    return "bull" if typed == "bull" else "bear" if typed else None


def _points(words: Words) -> tuple[int, bool]:
    """The points, and whether their direction was given."""
    direction = _DIRECTIONS.get(words.skip(*_DIRECTIONS), "")
    match = _POINTS.fullmatch(words.peek())
    if not match or (direction and match[1]):
        raise words.expected("the points, as in `+17` or `-8`")
    if int(match[2]) > MOST_POINTS:
        raise Refusal(f"Points go up to {MOST_POINTS}.")
    words.at += 1
    words.skip("points", "pts")
    return int((direction or match[1]) + match[2]), bool(direction or match[1])


def _rate(words: Words) -> int:
    if (rate := words.number("the dollars a share")) > MOST_POINTS:
        raise Refusal(f"A dividend goes up to ${MOST_POINTS} a share.")
    return rate


def _deck_offers(state: Market, start: int, banner: Trend | None, typed: dict[str, int | None]) -> Iterator[Suggestion]:
    by_card = state.house["market"] == "card"
    for label, card in sorted(state.deck.items(), key=lambda item: (len(item[1].moves), item[1].effects)):
        moves = dict(card.moves)
        fits = all(stock in moves and points in (None, moves[stock]) for stock, points in typed.items())
        if fits and banner in (None, card.banner):
            yield Suggestion(f"{card.banner} {card.effects}" if by_card else card.effects, label, start)


def _card(words: Words, state: Market, start: int, banner: Trend | None) -> tuple[Card, set[str], bool]:
    """The card as typed, the stocks whose points had no sign, and whether a dividend was stated."""
    part_glued_points(words)
    moves: dict[str, int] = {}
    unsigned, dividend = set(), None
    while not moves or not words.done:
        words.suggest(lambda: _deck_offers(state, start, banner, dict(moves)))
        stock = words.name(STOCKS, "a stock", offered=False)
        if stock in moves:
            raise Refusal(f"{LABELS[stock]} is named twice.", instead=words.usage)
        words.suggest(lambda: _deck_offers(state, start, banner, {**moves, stock: None}))  # noqa: B023
        moves[stock], signed = _points(words)
        unsigned |= set() if signed else {stock}
        words.skip(",", "and")
        if dividend is None and words.skip("dividend", "div"):
            dividend = stock, _rate(words)
            words.skip(",", "and")
    words.suggest(lambda: _deck_offers(state, start, banner, dict(moves)))
    ordered = tuple((stock, moves[stock]) for stock in ALL_STOCKS if stock in moves)
    return (Card(ordered, dividend if dividend and dividend[1] else None, banner), unsigned, dividend is not None)


def read_card(words: Words, context: ParseContext[Market]) -> Draw:
    state, start = context.state, words.column
    by_card = state.house["market"] == "card"
    random = words.take_last("random")
    copied = not random and words.take_last("copied")
    if random and words.done:
        card = context.chance.choice(state.undrawn())
        return context.own_or_copied(Draw(card if by_card else replace(card, banner=None), random=True))
    banner = _trend(words)
    if words.skip("none", "no"):
        words.skip("card")
        return Draw(Card(banner=banner), random=random, copied=copied)
    words.suggest(lambda: [Suggestion("none", "no card this year"), Suggestion("random", "the referee draws")])
    card, unsigned, dividend_stated = _card(words, state, start, banner)
    may_ask = context.at_terminal and not (dividend_stated or random or copied)
    return Draw(as_in_the_deck(card, unsigned, state, words.line[:start], may_ask), random=random, copied=copied)


def as_in_the_deck(card: Card, unsigned: set[str], state: Market, lead: str, may_ask: bool) -> Card:
    """The card with the signs and the banner that were left out. `lead` opens the line of each choice."""
    if unsigned:
        card = _signed(card, unsigned, state, lead)
    if may_ask:
        _ask_which(card, state, lead)
    return _with_banner(card, state, lead) if state.house["market"] == "card" and not card.banner else card


def _choice(lead: str, card: Card, about: str) -> tuple[str, str]:
    line = f"{lead}{f'{card.banner} ' if card.banner else ''}{card.effects}"
    return line if card.dividend else f"{line} dividend 0", f"{card.effects} ({about})"


def _signed(card: Card, unsigned: set[str], state: Market, lead: str) -> Card:
    """Gives each unsigned move the direction that the deck has for it."""
    fits = {
        known.moves
        for known in state.deck.values()
        if card.moves == tuple((stock, abs(p) if stock in unsigned else p) for stock, p in known.moves)
    }
    if len(fits) == 1:
        return replace(card, moves=fits.pop())
    down = tuple((stock, -points if stock in unsigned else points) for stock, points in card.moves)
    cards = [replace(card, moves=moves) for moves in sorted(fits or {card.moves, down}, reverse=True)]
    choices = [(f"{lead}{f'{c.banner} ' if c.banner else ''}{c.effects}", c.effects) for c in cards]
    raise Ambiguous("Up or down?", choices, f"Type {listed((f'`{c.effects}`' for c in cards), 'or')}.")


def _ask_which(card: Card, state: Market, lead: str) -> None:
    exact = state.labels_of(card)
    fuller = {
        replace(known, banner=card.banner): label
        for label, known in state.deck.items()
        if card.banner in (None, known.banner)
        and (known.moves == card.moves if exact else set(card.moves) <= set(known.moves))
        and label not in exact
    }
    if fuller:
        cards = {card: exact[0] if exact else "as typed: not in the deck"} | fuller
        choices = [_choice(lead, choice, about) for choice, about in cards.items()]
        raise Ambiguous("Which card is it?", choices if exact else choices[::-1], "Send the line to choose.")


def _with_banner(card: Card, state: Market, lead: str) -> Card:
    banners = {state.deck[label].banner for label in state.labels_of(card)}
    if len(banners) == 1:
        return replace(card, banner=banners.pop())
    choices = [_choice(lead, replace(card, banner=banner), banner) for banner in ("bull", "bear")]
    instead = f"Type `card bull {card.effects}` or `card bear {card.effects}`."
    raise Ambiguous("The deck does not settle that card's banner.", choices, instead, "market=")


def read_lesson(words: Words, context: ParseContext[Market]) -> Lesson:
    kind = words.need("calculator", "dividend", "card")
    if kind == "dividend":
        return TeachDividend(words.name(STOCKS, "a stock"), _rate(words))
    trend: Trend = "bull" if words.need("bull", "bear") == "bull" else "bear"
    if kind == "calculator":
        return TeachCalculator(trend, _cells(words))
    label, words.suggestions = words.label(), None
    card, _, _ = _card(words, context.state, 0, trend)
    return TeachCard(label or f"{trend} {card.effects}", card)


def _cells(words: Words) -> tuple[tuple[str, int, int], ...]:
    part_glued_points(words)
    throw = words.maybe_number()
    if throw is None:
        stock = words.name(STOCKS, "a throw or a stock")
        return tuple((stock, throw, _listed_points(words)) for throw in THROWS)
    if throw not in THROWS:
        raise Refusal(f"The Calculator has no throw of {throw}.", instead="Throws run from 2 to 12.")
    words.skip(":")
    if _POINTS.fullmatch(words.peek()):
        return tuple((stock, throw, _listed_points(words)) for stock in ALL_STOCKS)
    cells: dict[str, int] = {}
    while not cells or not words.done:
        stock = words.name(STOCKS, "a stock")
        cells[stock] = _listed_points(words)
    return tuple((stock, throw, points) for stock, points in cells.items())


def _listed_points(words: Words) -> int:
    words.skip(":")
    points, _ = _points(words)
    words.skip(",")
    return points


def _forget(words: Words, context: ParseContext[Market]) -> ForgetCard:
    """A label in quotes is taken as it stands. Otherwise some words of the label, or the card's effects, will do."""
    deck = context.state.deck
    words.need("card")
    words.suggest(lambda: (Suggestion(quoted(label), card.effects) for label, card in deck.items()))
    is_quoted = not words.peek()
    typed = words.text("the card's label", limits.LABEL)
    if is_quoted:
        return ForgetCard(typed)
    wanted = set(map(fold, typed.split()))
    fitting = [label for label in deck if fold(label) == fold(typed)] or [
        label
        for label, card in deck.items()
        if wanted <= set(map(fold, label.split())) or card.effects.casefold() == typed.casefold()
    ]
    if not fitting:
        raise Refusal(f'No card is called "{typed}".', instead="`show cards` lists them.")
    if len(fitting) > 1:
        choices = [(ForgetCard(label).spell(context.state), f"{label}: {deck[label].effects}") for label in fitting]
        raise Ambiguous(f'"{typed}" fits {len(fitting)} cards.', choices, "Type more of its label.")
    return ForgetCard(fitting[0])


FORGET: Verb[Market] = Verb(
    "forget", _forget, "take a card out of the deck", ("forget card takeover bid",), reserved=False, everyday=True
)
