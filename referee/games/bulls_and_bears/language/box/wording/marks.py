"""Picks out the words that matter in the box's wording, and splits it at its stops and at each new order.

"Pay Two Hundred Dollars to the player on your left" becomes `PAY $200 to LEFT`. A phrase of the vocabulary becomes its
mark in capitals, a sum is `$200`, another number is `#3`, and a stock is `@steel`. All other words stay as they were.
"""

import re
from functools import cache, lru_cache

from msgspec import Struct

from referee.core.spelling import nearest
from referee.core.state import Named
from referee.core.text import fold
from referee.games.bulls_and_bears.language.box.wording.vocabulary import OFTEN_MISTYPED, VOCABULARY
from referee.games.bulls_and_bears.language.vocabulary import ABBREVIATIONS
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.games.bulls_and_bears.rules.stock_names import COMMON_WORDS, FILLERS
from referee.language import names
from referee.language.numbers import FIGURE, is_in_dollars, value_of

_FIGURE = re.compile(rf"(?<![\w.]){FIGURE}(?![\d.]\d)")
# A minus before a sum, or a sign that neither ends a part nor belongs to a word or a figure.
_STRAY = re.compile(r"""[^\w\s.,;:!'’"&()$—–-]|[-(]\$?\d|\$-|\d-(?! ?[\w$])|(?i:pay|collect|receive) ?-""")
_TOKEN = re.compile(r"\$?\d*\.?\d+(?:st|nd|rd|th)?|[^\W\d_]+|[%¢,]|[.;:!?()—–]|(?<!\w)-|-(?!\w)")
_ENDS_A_SENTENCE = tuple(".;!?")
_ENDS_A_PART = tuple(":()—–-,")
# One of these marks starts a new part, if the part so far already gives an order.
_OPENERS = {"PAY", "COLLECT", "GO", "FORWARD", "BACK", "SKIP", "AGAIN", "DRAW", "GIVE", "LOSE"}
_ABOUT_SEATS = {"IF_SEAT", "SEATED", "UNSEATED"}
_LONGEST_NAME = 5


class CardWords(Struct, frozen=True):
    """The marks of a space's or a card's wording, or of one part of it."""

    marks: tuple[str, ...]
    stop: str = ""  # The punctuation that comes before this part.

    @property
    def opens_sentence(self) -> bool:
        return self.stop in _ENDS_A_SENTENCE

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


def joined(parts: list[CardWords]) -> CardWords:
    return CardWords(tuple(mark for part in parts for mark in part.marks))


def card_words(text: str, state: Exchange) -> CardWords:
    return joined(split_wording(text, state))


def stray_signs(text: str) -> list[str]:
    return _STRAY.findall(text)


def _plain_words(text: str) -> list[str]:
    """The words and stops, with figures and abbreviations written in one way."""
    text = re.sub(r"['’]", "", " ".join(text.casefold().split()))
    text = re.sub(r"(?<=\d):00(?!\d)|(?<=\$) ", "", text)
    text = re.sub(r"\b(?:[a-z](?:\. ?&? ?|&)|[a-z]{2} ?& ?)+[a-z]\b\.?", lambda initials: fold(initials[0]) + " ", text)
    text = re.sub(r"\b(shs?|val|co|corp|inc|gen|genl|am|amer|tel|mr|mrs|st|no|ea|div|certs?|rr)\.", r"\1 ", text)
    text = _FIGURE.sub(_in_digits, text)
    text = re.sub(r"(\$\d+) an? (?=[a-z])|(\d) a (?=share|cert|point|pip|spot)", r"\1\2 per ", text)
    return _TOKEN.findall(text)


@lru_cache(maxsize=1024)
def same_wording(text: str) -> str:
    """What two typings of one wording share, such as "Fine: $1,500." and "fine $1500"."""
    words = (word.lstrip("$") for word in _plain_words(text) if word not in _ENDS_A_SENTENCE + _ENDS_A_PART)
    return " ".join([*words, *stray_signs(text)])


def _in_digits(figure: re.Match[str]) -> str:
    value = value_of(figure[0])
    return figure[0] if value is None else f"${value}" if is_in_dollars(figure[0]) else str(value)


def split_wording(text: str, state: Exchange) -> list[CardWords]:
    found: list[CardWords] = []
    marks: list[str] = []
    stop = "."
    for mark in [*_marks(text, state), "."]:
        is_a_stop = mark in _ENDS_A_SENTENCE + _ENDS_A_PART
        if marks and (is_a_stop or _starts_afresh(marks, mark)):
            while marks and marks[-1] == "AND":
                marks.pop()
            found.append(CardWords(tuple(marks), stop))
            marks, stop = [], ","
        if is_a_stop and stop not in _ENDS_A_SENTENCE:
            stop = mark
        if not is_a_stop and (marks or mark != "AND"):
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
    gives_an_order = has_sum or "SPACES" in marks or "SKIP" in marks
    follows_on = marks[-1][0] == "#" or marks[-1] in ("SPACES", "OR", "NOT", "to")
    return gives_an_order and mark in _OPENERS and not follows_on


@cache
def _vocabulary() -> re.Pattern[str]:
    phrases = "|".join(f"(?P<{mark}_{at}>{phrase})" for at, (mark, phrase) in enumerate(VOCABULARY))
    return re.compile(rf"(?<!\S)(?:{phrases})(?!\S)")


def _marks(text: str, state: Exchange) -> list[str]:
    stocks = tuple(Named(key, stock.name) for key, stock in state.stocks.items())
    words = _respelt(_with_stocks(_plain_words(_written_out(" ".join(text.split()), stocks)), stocks))
    line = " ".join(word for word in words if word not in FILLERS)
    # "for each Steel certificate" is "for each certificate of Steel".
    line = re.sub(r"\b(each|every|per) (@\S+) (share|certificate)\b", r"\1 \3 of \2", line)
    line = _vocabulary().sub(lambda match: str(match.lastgroup).rpartition("_")[0], line)
    marks = [_figure(word) for word in line.split()]
    # A player's name is never printed on a card, so one that follows the verb is the host naming that player.
    players = {fold(name.split()[0]) for name in state.names.values()}
    verb_at = next((at for at, mark in enumerate(marks) if mark in ("PAY", "COLLECT")), len(marks))
    return ["PERSON" if at > verb_at and mark in players else mark for at, mark in enumerate(marks)]


def _written_out(text: str, stocks: tuple[Named, ...]) -> str:
    """Spells out the abbreviations of stocks, such as "Gen. Elec."."""

    def in_full(short: re.Match[str]) -> str:
        fitting = {word for stock in stocks for word in names.words_of(stock.name) if word.startswith(fold(short[0]))}
        return f"{fitting.pop()} " if len(fitting) == 1 and fold(short[0]) not in fitting else short[0]

    return re.sub(r"\b[A-Z][A-Za-z]{2,4}\.(?= ?[^\s])", in_full, text)


def _figure(word: str) -> str:
    if re.fullmatch(r"\$?\d*\.\d+|\$?\d{13,}|\$\d+[a-z]+", word):
        return "FRACTION"
    return f"#{word}" if word.isdecimal() else word


def _respelt(words: list[str]) -> list[str]:
    """Corrects mistyped words. The mark HEDGE is then put first, so that the wording is never taken as certain."""
    mended = []
    for word in words:
        may_be_a_slip = len(word) > 5 and not word.startswith(OFTEN_MISTYPED) and not _vocabulary().fullmatch(word)
        mended += (nearest(word, OFTEN_MISTYPED)[:1] if may_be_a_slip else []) or [word]
    return mended if mended == words else ["HEDGE", ".", *mended]


@lru_cache(maxsize=8)
def _stock_marks(stocks: tuple[Named, ...]) -> dict[names.Phrase, str]:
    """A word that has a meaning of its own keeps it: the initials of Pacific Eastern Rail are not "per"."""
    marks = {phrase: f"@{ids[0]}" for phrase, ids in names.as_spoken(stocks, ABBREVIATIONS).items() if len(ids) == 1}
    marks |= {(*phrase[:-1], f"{phrase[-1]}s"): mark for phrase, mark in marks.items()}
    taken = {phrase for phrase in marks if COMMON_WORDS.issuperset(phrase) or _vocabulary().fullmatch(" ".join(phrase))}
    return {phrase: mark for phrase, mark in marks.items() if phrase not in taken and len("".join(phrase)) > 1}


def _with_stocks(words: list[str], stocks: tuple[Named, ...]) -> list[str]:
    """Puts one mark in place of each run of words that names one stock."""
    marked: list[str] = []
    while words:
        mark, length = names.opening_phrase(list(map(names.plain_letters, words[:_LONGEST_NAME])), _stock_marks(stocks))
        if not mark or marked[-1:] != [mark]:
            marked.append(mark or words[0])
        words = words[length:]
    return marked
