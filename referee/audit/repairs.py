"""The verbs that take back and repair entries, and the way out when a repair cannot be ruled."""

from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.audit.queries import entry_number
from referee.core.entries import Entry, HandTransfer, Join, Redo, Repair, Undo
from referee.core.rules import Refusal
from referee.core.state import BANK, CASH, State
from referee.language.errors import Ambiguous, Incomplete
from referee.language.grammar import ParseContext, Verb, always
from referee.language.reading import read_words
from referee.language.words import Words
from referee.record.history import History, reopen


def read_in_the_past(words: Words, context: ParseContext[State], state: State, inserting: bool = False) -> Entry:
    """An entry of play as it would have been read then. Players answer to their present names first."""
    # Those who joined later are here too, so that their names are not taken for the start of someone else's.
    books = {player: state.books.get(player, {}) for player in (BANK, *state.names, *context.state.names)}
    renamed = replace(state, names=state.names | context.state.names, books=books)
    try:
        entry = read_words(words, replace(context, state=renamed))
    except Refusal as refusal:
        if state.names.items() <= renamed.names.items() or isinstance(refusal, Ambiguous | Incomplete):
            raise
        entry = read_words(words, replace(context, state=state))
    if not isinstance(entry, Entry) or type(entry) not in context.game.rules:
        raise Refusal("A repair takes an entry of play.", "repairs", "For example: amend 12 ann buy 30 metro")
    if isinstance(entry, Join) and not inserting:  # The newcomer would get the id, and the phone, of whoever had it.
        raise Refusal(
            "A `join` cannot take another entry's place.", "repairs", "Use `rename`, or `strike` and `insert`."
        )
    return entry


def _repair(
    kind: Literal["amend", "strike", "insert"], history: History, words: Words, context: ParseContext[State]
) -> Entry:
    if kind == "insert":
        words.skip("after")
    target = history.at(entry_number(words)).number
    words.skip(":")
    repair: Repair[Entry] = Repair(kind, target, None, words.take_last("trim"))
    base, _ = reopen(history.now.head, repair, 0)
    if kind == "strike":
        return repair
    if words.ended:
        raise Incomplete(f"Next comes the entry. #{target} is {history.at(target).record.header.canonical}.")
    return replace(repair, entry=read_in_the_past(words, context, base.state, kind == "insert"))


def _undo(words: Words, context: ParseContext[State]) -> Undo:
    words.usage = "`undo` takes back the last entry, `undo to 12` all after 12, and `strike 12` only that one."
    return Undo(entry_number(words) if words.take("to") else None)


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
            ("amend 12 ann buy 30 metro", "amend 12 roll 8 trim"),
            always,
            mistaken_for="fix change edit correct",
        ),
        Verb(
            "strike",
            partial(_repair, "strike", history),
            "drop an old entry, and rule the rest again",
            ("strike 12",),
            always,
            everyday=True,
            mistaken_for="delete remove erase cancel",
        ),
        Verb(
            "insert",
            partial(_repair, "insert", history),
            "add a forgotten entry after an old one",
            ("insert 12 bob sell 10 valley",),
            always,
        ),
    )


class Correction(Struct):
    lines: list[str] = []
    obstacle: str = ""  # Why they cannot all be entered as things stand.


def correction(history: History, repair: Repair[Entry]) -> Correction:
    """Lines that put the slip's own effect right today, and leave all later entries as they were ruled."""
    game, present = history.game, history.now.state
    base, ((_, slip), *later) = reopen(history.now.head, repair, 0)
    right = game.decide(base.state, repair.entry).state if repair.entry else base.state
    wrong, right, others = game.repairs.slip((slip or base).state, right, [step for _, step in later if step], present)
    transferable = {CASH, *(named.id for named in present.assets())}
    gaps = [
        (player, asset, gap)
        for player in present.playing
        if player in wrong.playing and player in right.playing
        for asset in right.books[player] | wrong.books[player]
        if (gap := right.held(player, asset) - wrong.held(player, asset))
    ]
    if present.finished or wrong.quotes() != right.quotes() or any(asset not in transferable for _, asset, _ in gaps):
        return Correction()
    reason = f"correcting entry {repair.target}"
    returned = [HandTransfer(player, BANK, asset, -gap, reason) for player, asset, gap in gaps if gap < 0]
    entries = [
        *returned,
        *(HandTransfer(BANK, player, asset, gap, reason) for player, asset, gap in gaps if gap > 0),
        *others,
    ]
    lines, state = [entry.spell(present) for entry in entries], present
    try:
        for entry in entries:
            state = game.decide(state, entry).state
    except Refusal as refusal:
        return Correction(lines, refusal.reason)
    return Correction(lines)
