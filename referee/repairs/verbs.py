"""Reads the verbs that take back and repair entries."""

import re
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Literal

from msgspec import UNSET
from msgspec.structs import replace

from referee.core.conversation import Conversation
from referee.core.entries import Entry, Join, Redo, Rename, Repair, Undo
from referee.core.rules import Refusal
from referee.core.state import BANK, State
from referee.core.text import fold, stopped
from referee.language.errors import Ambiguous, Guessed, Incomplete
from referee.language.grammar import ParseContext, Reading, Verb, always, command
from referee.language.guessing.amending import values_in
from referee.language.lines import read_part
from referee.language.reading import read_words
from referee.language.splitting import first_part
from referee.language.words import Words
from referee.record.history import History
from referee.record.reopening import number_before, reopen
from referee.repairs.compensating import is_open_to_compensation
from referee.repairs.removing import read_removal
from referee.repairs.reseating import read_amended_opening
from referee.views.briefing import label

RepairKind = Literal["amend", "strike", "insert"]
_REPAIRS = ("amend", "strike", "insert", "remove")


class UnreadEntry(Refusal):
    """A repair whose new entry could not be read. It may be the box's own wording, which a menu can ask about."""

    def __init__(self, cause: Refusal, line: str, repair: Repair[Entry], typed: str, then: ParseContext[State]) -> None:
        super().__init__(cause.reason, cause.rule, cause.instead)
        self.line, self.repair, self.typed, self.then = line, repair, typed, then

    def interview(self, conversation: Conversation) -> Entry | None:
        meant = self.then.grammar.interview(self.typed, self.then, conversation)
        return meant and replace(self.repair, entry=meant)


def read_in_the_past(
    words: Words, context: ParseContext[State], state: State, inserting: bool = False
) -> tuple[list[Entry], str]:
    """The entries of play that the words would have given then, up to the first `;`, and the text that follows it."""
    names = _present_names(state, context.state)
    books = {player: state.books.get(player, {}) for player in (BANK, *names)}
    verbs = (replace(verb, read=_refuse_a_repair) if verb.name in _REPAIRS else verb for verb in context.verbs)
    context = replace(context, verbs=tuple(verbs))
    try:
        readings, rest = _read_first_part(words, replace(context, state=replace(state, names=names, books=books)))
    except Refusal as refusal:
        if state.names.items() <= names.items() or isinstance(refusal, Ambiguous | Incomplete):
            raise
        readings, rest = _read_first_part(words, replace(context, state=state))
    entries = [one for one in readings if isinstance(one, Entry) and type(one) in context.game.rules]
    if len(entries) < len(readings):
        raise Refusal("A repair takes an entry of play.", "repairs", "Type the entry as it should have been made.")
    if isinstance(entries[0], Join) and not inserting:  # The newcomer would get the id and phone of whoever had it.
        raise Refusal(
            "A `join` cannot take another entry's place.", "repairs", "Use `rename`, or `strike` and `insert`."
        )
    return entries, rest


def _refuse_a_repair(words: Words, context: ParseContext[State]) -> Entry:
    raise Refusal("A repair cannot hold another repair.", "repairs", "Type the entry as it should have been made.")


def _present_names(then: State, now: State) -> dict[str, str]:
    """Those who joined later are here too, so that their names are not taken for the start of someone else's."""
    names = then.names | now.names
    latecomers = {fold(name): player for player, name in now.names.items() if player not in then.names}
    for player in then.playing:
        if now.out.get(player) == "left" and (again := latecomers.get(fold(then.names[player]))):
            names[player] = names.pop(again)  # The player came back, but the name was then the old seat's.
    return names


def _read_first_part(words: Words, context: ParseContext[State]) -> tuple[Sequence[Reading], str]:
    if words.suggestions is not None or ";" not in words.remaining():
        return [read_words(words, context)], ""
    try:
        readings, rest = read_part(words.remaining(), context)
    except Ambiguous as doubt:  # Each choice has to stand for the whole line.
        before, after = words.line[: words.column], words.line[words.items[-1].end :]
        doubt.choices = [(before + choice + after, about) for choice, about in doubt.choices]
        raise
    words.at = len(words.items)
    return readings, rest


def _repair(kind: RepairKind, history: History, words: Words, context: ParseContext[State]) -> Entry:
    side = words.skip("after", "before") if kind == "insert" else ""
    if kind == "strike" and ";" in words.remaining():
        number, steps = first_part(words.remaining())
        words.at = len(words.items)
        return _strike_with_steps(Words.of(number), Words.of(steps), history)
    target = history.at(words.entry_number()).number
    if side == "before":
        target = number_before(history.now.head, target)
    words.skip(":")
    if [word.key for word in words.items[-2:]] == ["compensate", "trim"]:
        words.take_last("trim")
    if words.items[-1].key == "compensate" and not words.done:
        return _ending_in_compensate(Repair(kind, target), words, history, context)
    untrimmed = copy(words)
    repair = Repair[Entry](kind, target, None, words.take_last("trim"))
    if repair.trim and (plain := _with_trim_as_a_word(repair, untrimmed, history, context)):
        words.at = len(words.items)
        return plain
    return _completed(repair, words, history, context)


def _ending_in_compensate(repair: Repair[Entry], words: Words, history: History, context: ParseContext[State]) -> Entry:
    """The word asks for that remedy where there is one. Elsewhere it can only be part of a note or a card's wording."""
    if not is_open_to_compensation(history, repair):
        with suppress(Refusal):
            if (plain := _completed(repair, words, history, context)).entry:
                return plain
        instead = "Leave that word out, and the repair plays it again."
        raise Refusal("`compensate` goes with `amend`, for a throw or card in Stocks & Bonds.", "repairs", instead)
    words.take_last("compensate")
    words.take_last("trim")  # A compensation always rests on a trimmed replay.
    if any(word.key == "random" for word in words.items):
        raise Refusal("Type the throw or card as it should have been.", "compensation")
    return _completed(replace(repair, compensate=True), words, history, context)


def _strike_with_steps(number: Words, steps: Words, history: History) -> Repair[Entry]:
    target = history.at(number.entry_number()).number
    trim = number.take_last("trim")
    number.end()
    if not _ends_in_a_note(steps.remaining()) and steps.take_last("trim"):
        trim = True
    return Repair("strike", target, None, trim, steps.remaining() or UNSET)


def _completed(repair: Repair[Entry], words: Words, history: History, context: ParseContext[State]) -> Repair[Entry]:
    """The repair, with the entry and the steps that the words give."""
    reopened = reopen(history.now.head, repair)
    if repair.kind == "strike":
        return repair
    if words.ended:
        target = label(history.at(repair.target), context.sight)
        raise Incomplete(stopped(f"Next comes the entry. #{repair.target} is {target}"))
    if not reopened.base:
        opening, steps = read_amended_opening(words, context, history.now.head)
        return replace(repair, entry=opening, then=steps or UNSET)
    typed, state = words.remaining(), reopened.base.state
    try:
        (entry, *more), steps = read_in_the_past(words, context, state, repair.kind == "insert")
    except (Ambiguous, Incomplete):
        raise
    except Refusal as refusal:
        unread = UnreadEntry(refusal, words.line, repair, typed, replace(context, state=state))
        if meant := context.grammar.guess_wording(typed, unread.then):
            guessed = replace(repair, entry=meant)
            raise Guessed(unread, guessed.spell(state), guessed) from None
        raise unread from None
    return replace(repair, entry=entry, more=tuple(more) or UNSET, then=steps or UNSET)


def _with_trim_as_a_word(
    repair: Repair[Entry], words: Words, history: History, context: ParseContext[State]
) -> Repair[Entry] | None:
    """The repair, if it ends in a note or a reason that cannot do without the word, as in `note Bob needs a trim`."""
    before_last, last = words.items[-2:]
    if repair.kind == "strike" or not before_last.key:  # What follows a closing quote is outside the text.
        return None
    with suppress(Refusal):
        plain = _completed(replace(repair, trim=False), words, history, context)
        if plain.then:
            return plain if _ends_in_a_note(plain.then) else None
        is_in_the_text = any(text.endswith(last.text) for text in values_in(plain.entry))
        if is_in_the_text and before_last.text in ("a", "the") and not isinstance(plain.entry, Join | Rename):
            return plain
    return None


def _ends_in_a_note(steps: str) -> bool:
    return bool(re.search(r'(^|;)\s*note\s[^"]*$', steps, re.IGNORECASE))


def _undo(words: Words, context: ParseContext[State]) -> Undo:
    words.usage = "`undo` takes back the last entry, `undo to 12` all after 12, and `strike 12` only that one."
    return Undo(words.entry_number() if words.take("to") else None)


def verbs(history: History) -> tuple[Verb[State], ...]:
    return (
        Verb(
            "undo",
            _undo,
            "take back the last entry",
            ("undo", "undo to 12"),
            lambda *_: bool(history.now.last_in_force.previous),
            mistaken_for="oops",
        ),
        Verb("redo", lambda words, context: Redo(), "reverse an undo", ("redo",), lambda *_: bool(history.now.undone)),
        Verb(
            "amend",
            partial(_repair, "amend", history),
            "replace an old entry, and rule the rest again",
            ("amend 12 roll 3 4", "amend 12 roll 3 4 trim"),
            always,
            note=(
                "`amend 1 new GAME Ann Cy Bob` corrects the seating order, and `amend 1 cash=4000` a house rule. "
                "`log` shows the numbers. A last word `trim` cuts the later trades that would be refused."
            ),
            mistaken_for="fix change edit correct",
        ),
        Verb(
            "strike",
            partial(_repair, "strike", history),
            "drop an old entry, and rule the rest again",
            ("strike 12",),
            always,
            everyday=True,
            mistaken_for="delete erase cancel",
        ),
        Verb(
            "insert",
            partial(_repair, "insert", history),
            "add a forgotten entry after an old one",
            ("insert 12 roll 3 4", "insert before 12 roll 3 4"),
            always,
        ),
        command(
            "remove",
            partial(read_removal, history),
            "drop a player and all that they did",
            ("remove ann",),
            always,
            note="It is a repair, so `undo` reverses it. `ann leave` keeps what she has done so far.",
        ),
    )
