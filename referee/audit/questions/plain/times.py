"""Finds the time that a plain question speaks of, and takes those words out of it."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.audit.questions.plain.question_words import CuedWord, NotUnderstood, QuestionWords
from referee.audit.questions.plain.vocabulary import Cue
from referee.core.events import Thrown
from referee.core.hooks.answers import When
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step
from referee.record.reopening import number_before

Relation = Literal["", "in", "end", "start", "by", "after", "before", "since", "span", "pair"]
"""How the question stands to its time: "in Year 2", "at the end of Year 2", "by Year 2", and so on."""

# Each word becomes a letter, so that a pattern can say in what order they come: "after year 2" is "fPN".
_LETTERS: dict[Cue, str] = {
    "period": "P",
    "entry": "E",
    "number": "N",
    "ordinal": "O",
    "last": "L",
    "this": "T",
    "ago": "A",
    "end": "z",
    "start": "s",
    "after": "f",
    "before": "b",
    "until": "u",
    "by": "u",
    "since": "i",
    "from": "r",
    "between": "w",
    "to": "t",
    "and": "a",
    "now": "n",
    "or": "o",
    "than": "o",
}
# "Two years ago", "year 2", "entry 9", or the second, last or this year. "Who was second in year 3" has a place.
_POINT = "N?PA|PN|E+N|OE|[OLT]P(?!N)"
_SPAN = re.compile(f"(?P<lead>[rw])?z?(?P<first>{_POINT})(?P<joiner>[tauo])z?(?P<last>{_POINT}|N|n)")
_ONE_TIME = re.compile(f"(?P<lead>[ufbi]?[zs]?)(?P<first>{_POINT})")
_FIRST_FEW = re.compile("ONP")  # "the first three years"
_LAST_FEW = re.compile("LNP")  # "the last two years"
# The relation that the letters before a time give.
_RELATIONS: dict[str, Relation] = {"": "in", "z": "end", "s": "start", "u": "by", "uz": "by", "us": "before"}
_RELATIONS |= {"f": "after", "fz": "after", "b": "before", "bs": "before", "i": "since", "iz": "since"}


class Time(Struct, frozen=True):
    relation: Relation = ""
    when: When = When()
    is_a_guess: bool = False


def take_time(question: QuestionWords, head: Step) -> Time:
    """The time that the question gives. Its words are taken out of the question, or accounted for."""
    time = _take_numbered(question, head)
    if time.relation == "in" and question.has("end"):  # "What did Metro close at in Year 2?"
        question.account_for("end")
        return replace(time, relation="end")
    if time.relation == "in" and question.has("start"):
        question.account_for("start")
        return replace(time, relation="start")
    if time.relation:
        return time
    if question.has("start"):
        question.account_for("start", "since")
        return Time("since" if question.has("since") else "end", When(0, 0))
    if question.has("end") and not head.state.finished:
        raise Refusal("The record cannot say: the game has not ended.")
    question.account_for("end")
    return time


def _take_numbered(question: QuestionWords, head: Step) -> Time:
    """A time that is given by its number, or counted from the present."""
    words, state = question.words, head.state
    letters = "".join(next((letter for cue, letter in _LETTERS.items() if cue in word.cues), "-") for word in words)
    has_turns = bool(state.on_turn())
    if match := _SPAN.search(letters):
        time = _span(match, words, state)
    elif (match := _FIRST_FEW.search(letters)) and words[match.start()].number == 1 and not has_turns:
        time = Time("in", When(1, words[match.start() + 1].number))
    elif (match := _LAST_FEW.search(letters)) and not has_turns and not state.finished:
        first_year = max(state.period - words[match.start() + 1].number + 1, 1)
        time = Time("in", When(first_year, None), is_a_guess=True)  # This year may not be one of them.
    elif match := _ONE_TIME.search(letters):
        if match["lead"] not in _RELATIONS:
            raise NotUnderstood
        time = Time(_RELATIONS[match["lead"]], _point(match, "first", words, state))
        if has_turns and match["first"] in ("OP", "LP", "NPA", "PA"):
            time = _counted_by_player(time, question, match, head)
    else:
        return Time()
    _take_out(question, match.start(), match.end())
    return time


def _take_out(question: QuestionWords, start: int, end: int) -> None:
    """Takes the cues of time from these words. A phrase that says more, as "ended up with" does, keeps the rest."""
    if question.at(start - 1).has("his"):  # "On her last turn"
        start -= 1
    words = question.words
    stripped = [replace(word, cues=word.cues - {*_LETTERS, "his"}) for word in words[start:end]]
    question.words = [word for word in (*words[:start], *stripped, *words[end:]) if word.cues]


def _span(match: re.Match[str], words: list[CuedWord], state: State) -> Time:
    """From one time to another. "Years 2 and 5" are only a pair, since the years between are not meant."""
    first, last = _point(match, "first", words, state), _point(match, "last", words, state)
    if first.by_entry != last.by_entry and match["last"] not in ("N", "n"):
        raise NotUnderstood
    is_a_list = match["joiner"] in "ao" and match["lead"] != "w"
    if not is_a_list or first.first is None or last.last is None:
        return Time("span", When(first.first, last.last, first.by_entry))
    earlier, later = sorted((first.first, last.last))
    are_neighbours = match["joiner"] == "a" and later == earlier + 1
    return Time("span" if are_neighbours else "pair", When(earlier, later, first.by_entry))


def _point(match: re.Match[str], group: str, words: list[CuedWord], state: State) -> When:
    """The one year, turn or entry that this group of the pattern has matched."""
    letters, own_words = match[group], words[match.start(group) : match.end(group)]
    number = next((word.number for word in own_words if word.has("number", "ordinal")), None)
    if letters in ("LP", "PA", "NPA"):
        if state.finished and not state.on_turn():
            raise Refusal("The game is over, so give the number.", instead=f"For example: `{state.period_name} 9`.")
        number = state.period - (1 if number is None else number)
        if number < 1:
            raise Refusal(f"The record cannot say: the game has no {state.period_name} before the first.")
    elif letters == "TP":
        number = state.period
    return When(number, number, by_entry="E" in letters)


def _counted_by_player(time: Time, question: QuestionWords, match: re.Match[str], head: Step) -> Time:
    """Where players take turns, "her second turn" is not Turn 2."""
    if not (players := question.all("player")):
        return time
    before = question.at(match.start("first") - 1)
    owner = before if before.has("player") and before.with_s else players[0]
    thrown = (step for step in head.path() if any(isinstance(event, Thrown) for event in step.events))
    turns = list(dict.fromkeys(step.before.period for step in thrown if (step.before.on_turn(),) == owner.ids))
    turns = [turn for turn in turns if turn]
    nth = question.at(match.start("first")).number if match["first"] == "OP" else len(turns)
    is_theirs = before.has("his") or owner is before
    if match["first"].endswith("A") or not 0 < nth <= len(turns) or (len(players) > 1 and owner is not before):
        raise Refusal("I cannot tell which turn that is.", instead="Give its number, as in `turn 4`.")
    return Time(time.relation, When(turns[nth - 1], turns[nth - 1]), is_a_guess=not is_theirs)


def _just_before(when: When, head: Step) -> int:
    assert when.first is not None
    return number_before(head, when.first) if when.by_entry else max(when.first - 1, 0)


def as_a_moment(time: Time, head: Step, is_a_change: bool) -> When:
    """The time for a figure. A figure's change in Year 3 runs from the end of Year 2."""
    when = time.when
    if time.relation == "since":
        return replace(when, last=None)
    if time.relation == "in" and is_a_change:
        return replace(when, first=_just_before(when, head))
    if time.relation in ("before", "start"):
        return replace(when, first=_just_before(when, head), last=_just_before(when, head))
    return when


def as_a_period(time: Time, head: Step) -> When:
    """The time for happenings. "After Year 2" is refused, since it may be what came later or the total by then."""
    when = time.when
    if time.relation in ("end", "after", "pair"):
        raise Refusal("I cannot tell which part of the game that is.", instead="Say `in`, `up to` or `since`.")
    if time.relation == "since":
        return replace(when, last=None) if when.first else When()
    if time.relation == "by":
        return replace(when, first=None)
    if time.relation == "before":
        return replace(when, first=None, last=_just_before(when, head))
    return when
