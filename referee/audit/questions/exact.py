"""The exact form of a question: a topic, and then whatever narrows it, as in `ask paid edna to ruth turn 3`."""

import re
from functools import partial
from typing import Literal, cast, get_args

from msgspec.structs import replace

from referee.audit.questions.topics import PRICE, STANDINGS, topics_of
from referee.core.game import Game
from referee.core.hooks.answers import Figure, Happenings, Inquiry, Pick, Side, Topic, When
from referee.core.rules import Refusal
from referee.core.state import BANK, Named, State
from referee.core.text import ordinal, quoted
from referee.language import names
from referee.language.grammar import BANK_WORDS, ParseContext
from referee.language.words import Suggestion, Words

_SIDES: dict[str, Side] = {"paid": "paid", "received": "received"}
_TRADES: dict[str, Side] = {"bought": "paid", "sold": "received"}
_PICKS = tuple(pick for pick in get_args(Pick) if pick)
_ORDINAL = re.compile(r"([1-9]\d{0,5})(st|nd|rd|th)")


def first_words(game: Game[State]) -> dict[str, Inquiry]:
    """Each word that can follow `ask`, and the widest question that it puts."""
    found = {topic.name: Inquiry(topic) for topic in topics_of(game)}
    found |= {word: Inquiry(game.answers.payments, side=side) for word, side in _SIDES.items()}
    return found | {word: Inquiry(game.answers.trades, side=side) for word, side in _TRADES.items()}


def picks_for(topic: Topic) -> tuple[str, ...]:
    if isinstance(topic, Happenings):
        return _PICKS if topic.is_money else ("most", "least", "all")
    if topic is PRICE:
        return "most", "least", "highest", "lowest"
    return ("most", "least") if isinstance(topic, Figure) and topic.amounts else ()


def has_sides(topic: Topic) -> bool:
    """Whether its happenings pass from one account to another."""
    return isinstance(topic, Happenings) and "other" in topic.parts


def read(words: Words, context: ParseContext[State]) -> Inquiry:
    choices = first_words(context.game)
    inquiry = choices[words.need(*choices)]
    while not words.ended:
        inquiry = _narrowed(inquiry, words, context)
    return inquiry


def _narrowed(inquiry: Inquiry, words: Words, context: ParseContext[State]) -> Inquiry:
    """Reads one more part. Only the parts that the topic has, and that are not yet given, are tried."""
    topic, period = inquiry.topic, context.state.period_name
    words.suggest(lambda: (Suggestion(quoted(named.label)) for named in _names_wanted(inquiry, context)))
    if inquiry.when == When() and (unit := words.take(period, "entry")):
        return replace(inquiry, when=_when(words, by_entry=unit == "entry"))
    if not inquiry.pick and (pick := words.take(*picks_for(topic))):
        return replace(inquiry, pick=cast(Pick, pick))
    if has_sides(topic) and not inquiry.side and (side := words.take(*_SIDES)):
        return replace(inquiry, side=_SIDES[side])
    if isinstance(topic, Happenings):
        if not inquiry.missed and words.take("missed"):
            return replace(inquiry, missed=True)
        if not inquiry.nth and (nth := _nth(words)):
            return replace(inquiry, nth=nth)
    if "number" in topic.parts and inquiry.number is None and (number := words.maybe_number()) is not None:
        return replace(inquiry, number=number)
    if "label" in topic.parts and not inquiry.label and words.take("named"):
        return replace(inquiry, label=words.text("the words on it", 120, words.at + 1))
    return _with_a_name(inquiry, words, context)


def _nth(words: Words) -> int:
    if end := words.take("first", "last"):
        return 1 if end == "first" else -1
    if match := _ORDINAL.fullmatch(words.peek()):
        words.at += 1
        return int(match[1])
    return 0


def _when(words: Words, by_entry: bool) -> When:
    """`3`, `2 to 4`, `2 to now` or `start to 3`."""
    number = words.entry_number if by_entry else partial(words.number, "its number")
    first = None if words.take("start") else number()
    if not words.take("to"):
        return When(first, first, by_entry) if first is not None else When(0, 0)
    return When(first, None if words.take("now") else number(), by_entry)


def _role_wanted(inquiry: Inquiry) -> Literal["player", "other", ""]:
    role: Literal["player", "other"] = "other" if inquiry.player else "player"
    return role if role in inquiry.topic.parts and not inquiry.other else ""


def _names_wanted(inquiry: Inquiry, context: ParseContext[State]) -> list[Named]:
    assets = context.state.assets() if "asset" in inquiry.topic.parts and not inquiry.asset else ()
    return [*(context.players() if _role_wanted(inquiry) else ()), *assets]


def _with_a_name(inquiry: Inquiry, words: Words, context: ParseContext[State]) -> Inquiry:
    state, role, choices = context.state, _role_wanted(inquiry), _names_wanted(inquiry, context)
    if role == "other":  # The "to" or "from" must agree with the way that the money went.
        words.take(to_or_from(inquiry.side, is_a_trade=inquiry.topic is context.game.answers.trades))
    if role and has_sides(inquiry.topic) and (words.take(state.bank_name.lower()) or words.skip(*BANK_WORDS)):
        return replace(inquiry, **{role: BANK})
    if not choices or words.peek() in ("to", "from", "with", "by", "in", "at", "of", "for"):
        raise words.expected(f"`{state.period_name} N`, `entry N` or the end of the line")
    players = named_exactly(words, context.players()) if role else []
    found = words.name(players or choices, "a player, a stock or a time")
    return replace(inquiry, **{role if found in state.names else "asset": found})


def named_exactly(words: Words, players: tuple[Named, ...]) -> list[Named]:
    """A player whose name is typed in full is meant, even if it fits a stock too."""
    typed = "" if words.done else words.items[words.at].text
    return [one for one in players if names.closeness(typed, one) == names.EXACT]


def to_or_from(side: Side, is_a_trade: bool) -> str:
    """The word before the other party: "paid to" and "sold to", but "received from" and "bought from"."""
    if not side:
        return "with"
    return "to" if (side == "paid") != is_a_trade else "from"


def require_sense(inquiry: Inquiry) -> None:
    """Refuses what the parts of a question cannot mean together."""
    topic, when = inquiry.topic, inquiry.when
    if inquiry.parts() - set(topic.parts) or (inquiry.pick and inquiry.pick not in picks_for(topic)):
        raise Refusal("I cannot put that as one question.", instead="`ask` lists the exact questions.")
    if inquiry.player and inquiry.player == inquiry.other:
        raise Refusal("That names one player twice.")
    if topic is PRICE and inquiry.number is not None and (not inquiry.asset or inquiry.pick):
        raise Refusal("Say which stock.")
    if topic is STANDINGS and inquiry.number is not None and (inquiry.player or not inquiry.number):
        raise Refusal("Ask for a player's place, or for who is in a place.")
    if isinstance(topic, Figure) and when.has_two_ends and not topic.amounts:
        raise Refusal(f"Ask about `{topic.name}` at one time.")


def spell(inquiry: Inquiry, context: ParseContext[State]) -> str:
    """The line that puts this question."""
    state, topic, when = context.state, inquiry.topic, inquiry.when
    opening = next(
        (word for word, bare in first_words(context.game).items() if bare == Inquiry(topic, side=inquiry.side)), ""
    )
    words = [opening] if opening else [topic.name, inquiry.side]
    if inquiry.player:
        words.append(_account(state, inquiry.player))
    if inquiry.other:
        words += [to_or_from(inquiry.side, topic is context.game.answers.trades), _account(state, inquiry.other)]
    words.append(quoted(state.label(inquiry.asset)) if inquiry.asset else "")
    words.append("" if inquiry.number is None else str(inquiry.number))
    words.append(f"named {quoted(inquiry.label)}" if inquiry.label else "")
    words += ["missed" if inquiry.missed else "", inquiry.pick]
    words.append({0: "", 1: "first", -1: "last"}.get(inquiry.nth, ordinal(inquiry.nth)))
    if (when.first, when.last) != (None, None):
        ends = ("start" if when.first is None else str(when.first), "now" if when.last is None else str(when.last))
        words += ["entry" if when.by_entry else state.period_name, " to ".join(dict.fromkeys(ends))]
    return " ".join(["ask", *filter(None, words)])


def _account(state: State, account: str) -> str:
    """In quotes, a name such as Max or First is never taken for a word of the question."""
    if account == BANK:
        return state.bank_name.lower()
    name = state.name(account)
    is_a_word = name.casefold() in (*_PICKS, *_SIDES, "missed", "named", "first", "last", "entry", state.period_name)
    return f'"{name}"' if is_a_word else quoted(name)
