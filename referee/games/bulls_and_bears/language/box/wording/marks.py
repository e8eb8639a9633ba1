"""Picks out the words that matter in the box's wording, and parts it into clauses.

"Pay Two Hundred Dollars to the player on your left" becomes `PAY $200 to LEFT`. A phrase of the vocabulary becomes its
mark in capitals, a sum is `$200`, another number is `#3`, and a stock is `@steel`. All other words stay as they were.
"""

import re
from functools import cache, lru_cache

from msgspec import Struct

from referee.core.text import fold
from referee.games.bulls_and_bears.language.box.wording.vocabulary import (
    ABOUT_STOCK,
    MONEY_WORDS,
    OFTEN_MISTYPED,
    UNITS,
    VOCABULARY,
)
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.games.bulls_and_bears.rules.stock_names import COMMON_WORDS, FILLERS
from referee.language.numbers import NUMBER_WORDS

_NUMBER_WORD = "|".join([*NUMBER_WORDS, "hundred", "thousand"])
_SPELT_NUMBER = re.compile(
    rf"\b(?:a |\d+ (?=hundred|thousand))?(?:{_NUMBER_WORD})\b(?:(?:[ -]|(?<=[dn]d) and )(?:{_NUMBER_WORD})\b)*"
)
_TOKEN = re.compile(r"\$?\d*\.?\d+(?:st|nd|rd|th)?|[^\W\d_]+|[%¢,]|[.;:!?()—–]|(?<!\w)-|-(?!\w)")
_ENDS_A_SENTENCE = tuple(".;!?")
_ENDS_A_CLAUSE = tuple(":()—–-,")
# A new clause starts at one of these, once the clause so far has said what to do.
_OPENERS = {"PAY", "COLLECT", "GO", "FORWARD", "BACK", "SKIP", "AGAIN", "DRAW", "GIVE", "LOSE"}
_ABOUT_SEATS = {"IF_SEAT", "SEATED", "UNSEATED"}
_ABOUT_STOCK = re.compile(ABOUT_STOCK)


class Clause(Struct, frozen=True):
    marks: tuple[str, ...]
    opens_sentence: bool = False

    def has(self, *marks: str) -> bool:
        return any(mark in self.marks for mark in marks)

    def says(self, pattern: str) -> re.Match[str] | None:
        """Looks for a run of whole marks."""
        return re.search(rf"(?<!\S)(?:{pattern})(?!\S)", " ".join(self.marks))

    @property
    def stocks(self) -> list[str]:
        return list(dict.fromkeys(mark[1:] for mark in self.marks if mark[0] == "@"))

    @property
    def other_words(self) -> list[str]:
        return [mark for mark in self.marks if mark[0].isalpha() and not mark.isupper()]


def joined(parts: list[Clause]) -> Clause:
    return Clause(tuple(mark for part in parts for mark in part.marks))


def plain_words(text: str) -> list[str]:
    """The words and stops, with figures and abbreviations written in one way."""
    text = re.sub(r"['’]", "", " ".join(text.casefold().split()))
    text = re.sub(r"(?<=\d),(?=\d{3})|(?<=\d)[.:]00(?!\d)|(?<=\$) ", "", text)
    text = re.sub(r"(?<![a-z])([a-z])(?:\. ?|&)([a-z])\b\.?", r"\1\2", text)
    text = re.sub(r"\b(shs?|val|co|corp|inc|gen|genl|am|amer|tel|mr|mrs|st|no|ea|div|certs?|rr)\.", r"\1 ", text)
    text = _SPELT_NUMBER.sub(lambda match: str(_value(match[0])), text)
    text = re.sub(r"(\d|dollars?) a (?=share|cert|point|pip|spot)", r"\1 per ", text)
    text = re.sub(r"\$?(\d+)(?: dollars?\b|\$)", r"$\1", text)
    text = re.sub(r"(\$\d+) an? (?=[a-z])", r"\1 per ", text)
    return _TOKEN.findall(text)


@lru_cache(maxsize=1024)
def same_wording(text: str) -> str:
    """What two typings of one wording share, such as "Fine: $1,500." and "fine $1500"."""
    return " ".join(word.lstrip("$") for word in plain_words(text) if word not in _ENDS_A_SENTENCE + _ENDS_A_CLAUSE)


def _value(spelt: str) -> int:
    total = part = 0
    for word in re.split("[ -]", spelt):
        if word == "hundred":
            part = (part or 1) * 100
        elif word == "thousand":
            total, part = total + (part or 1) * 1000, 0
        else:
            part += int(word) if word.isdecimal() else NUMBER_WORDS.get(word, 0)
    return total + part


def clauses(text: str, state: Exchange) -> list[Clause]:
    found: list[Clause] = []
    marks: list[str] = []
    opens_sentence = True
    for mark in [*_marks(text, state), "."]:
        stop = mark in _ENDS_A_SENTENCE + _ENDS_A_CLAUSE
        if marks and (stop or _starts_afresh(marks, mark)):
            while marks and marks[-1] == "AND":
                marks.pop()
            found.append(Clause(tuple(marks), opens_sentence))
            marks, opens_sentence = [], False
        if mark in _ENDS_A_SENTENCE:
            opens_sentence = True
        if not stop and (marks or mark != "AND"):
            marks.append(mark)
    return found


def _starts_afresh(marks: list[str], mark: str) -> bool:
    has_sum = any(earlier[0] == "$" for earlier in marks)
    if mark == "ELSE" or (mark == "OR" and has_sum) or (marks[-1] == "AND" and mark in _OPENERS):
        return True
    if marks[-1] == "AND" and has_sum:
        return mark[0] == "$" or mark in (*_ABOUT_SEATS, "EVERYONE", "OTHERS")
    if mark in _ABOUT_SEATS:
        return has_sum and not _ABOUT_SEATS.isdisjoint(marks)
    said = has_sum or "SPACES" in marks or "SKIP" in marks
    return said and mark in _OPENERS and marks[-1][0] != "#" and marks[-1] not in ("SPACES", "OR", "NOT", "to")


@cache
def _vocabulary() -> re.Pattern[str]:
    phrases = "|".join(f"(?P<{mark}_{at}>{phrase})" for at, (mark, phrase) in enumerate(VOCABULARY))
    return re.compile(rf"(?<!\S)(?:{phrases})(?!\S)")


def _marks(text: str, state: Exchange) -> list[str]:
    words = plain_words(_written_out(" ".join(text.split()), state))
    # "Motor accident. Pay $300" has no use for a stock, so only a word of its very name brings one in.
    is_only_money = not MONEY_WORDS.isdisjoint(words) and not any(map(_ABOUT_STOCK.fullmatch, words))
    spellings = _spellings(state, loosely=not is_only_money)
    stock_words = [] if is_only_money else [word for word in spellings if len(word) > 4]
    words = _respelt(words, [*OFTEN_MISTYPED, *stock_words])
    # "Receive $400 margin call" says what the money is for, where "Receive a $400 margin call" is a debt.
    if words[:1] == ["receive"] and words[1:2] and words[1][0] == "$":
        words[0] = "collect"
    line = " ".join(word for word in _with_stocks(words, spellings) if word not in FILLERS)
    # "for each Steel certificate" is "for each certificate of Steel".
    line = re.sub(r"\b(each|every|per) (@\S+) (share|certificate)\b", r"\1 \3 of \2", line)
    line = _vocabulary().sub(lambda match: str(match.lastgroup).rpartition("_")[0], line)
    marks = [_figure(word) for word in line.split()]
    # No box knows the players' names, so after a verb the host means that player.
    players = {fold(name.split()[0]) for name in state.names.values()}
    verb_at = next((at for at, mark in enumerate(marks) if mark in ("PAY", "COLLECT")), len(marks))
    return ["PERSON" if at > verb_at and mark in players else mark for at, mark in enumerate(marks)]


def _written_out(text: str, state: Exchange) -> str:
    """Spells out the abbreviations of stocks, such as "Gen. Elec." and "R.C.A."."""
    names = {stock.name: [fold(word) for word in stock.name.split() if word != "&"] for stock in state.stocks.values()}

    def by_prefix(match: re.Match[str]) -> str:
        short = fold(match[0])
        fitting = {word for words in names.values() for word in words if word.startswith(short)}
        return f"{fitting.pop()} " if len(fitting) == 1 and short not in fitting else match[0]

    def by_initials(match: re.Match[str]) -> str:
        # The box may give one more initial than the name that was taught: the A of R.C.A.
        fitting = [name for name, words in names.items() if "".join(word[0] for word in words) == fold(match[0])[:2]]
        return fitting[0] if len(fitting) == 1 else match[0]

    text = re.sub(r"\b(?:[A-Z]\. ?[A-Z]\.[ &]*|[A-Z]{2} ?& ?)[A-Z]\b\.?", by_initials, text)
    return re.sub(r"\b[A-Z][A-Za-z]{2,4}\.(?= ?[^\s])", by_prefix, text)


def _figure(word: str) -> str:
    if re.fullmatch(r"\$?\d*\.\d+|\$?\d{13,}", word):
        return "FRACTION"
    if word[0] == "$" and not word[1:].isdecimal():
        return "FRACTION"
    return f"#{word}" if word.isdecimal() else word


def _respelt(words: list[str], known: list[str]) -> list[str]:
    """Mends a slip of one letter. The mark HEDGE goes at the end, because a mended word is never certain."""
    from rapidfuzz.distance import OSA

    mended = []
    for word in words:
        near = [right for right in known if len(word) > 5 and OSA.distance(word, right, score_cutoff=1) <= 1]
        is_a_form = any(word.startswith(right) for right in near)
        mended.append(near[0] if near and not is_a_form else word)
    return mended if mended == words else [*mended, "HEDGE"]


def _spellings(state: Exchange, loosely: bool) -> dict[str, set[str]]:
    """Each word that may stand for a stock, and the stocks that it fits. `loosely` adds plurals and initials."""
    spellings: dict[str, set[str]] = {}
    for key, stock in state.stocks.items():
        words = [fold(word) for word in plain_words(stock.name) if word[0].isalnum()]
        initials = "".join(word[0] for word in words) if len(words) > 1 else ""
        telling = [word for word in words if word not in COMMON_WORDS]
        forms = [*(word.removesuffix("s") for word in telling), *(f"{word}s" for word in telling), initials]
        # A form that has a meaning of its own keeps it: the initials of Pacific Eastern Rail are not "per".
        forms = [form for form in forms if loosely and not _vocabulary().fullmatch(form)]
        for word in (*words, *forms):
            if len(word) > 1:
                spellings.setdefault(word, set()).add(key)
    return spellings


def _with_stocks(words: list[str], spellings: dict[str, set[str]]) -> list[str]:
    """Puts one mark in place of each run of words that names one stock."""
    marked: list[str] = []
    at = 0
    while at < len(words):
        fitting, end = set[str](), at
        while end < len(words) and words[at] not in UNITS:
            fits = spellings.get(fold(words[end]), set())
            if end > at:
                fits = fitting if words[end] == "and" and _continues(words, end, fitting, spellings) else fits & fitting
            if not fits:
                break
            fitting, end = fits, end + 1
        if len(fitting) == 1 and not COMMON_WORDS.issuperset(words[at:end]):
            marked.append(f"@{fitting.pop()}")
            at = end
        else:
            marked.append(words[at])
            at += 1
    return marked


def _continues(words: list[str], at: int, fitting: set[str], spellings: dict[str, set[str]]) -> bool:
    return at + 1 < len(words) and bool(spellings.get(words[at + 1], set()) & fitting)
