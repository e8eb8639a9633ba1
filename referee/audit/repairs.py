"""The verbs that take back and repair entries, and the way out when a repair cannot be ruled."""

from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from referee.audit.questions import entry_number
from referee.core.entries import Entry, HandTransfer, Redo, Repair, Undo
from referee.core.rules import Refusal
from referee.core.state import BANK, State
from referee.language.errors import Ambiguous, Incomplete
from referee.language.grammar import Scene, Verb, always
from referee.language.reading import read_words
from referee.language.words import Words
from referee.record.history import History, reopen


def read_in_the_past(words: Words, scene: Scene[Any], state: State) -> Entry:
    """An entry of play as it would have been read then. Players answer to their present names first."""
    renamed = replace(
        state, names={player: scene.state.names.get(player, name) for player, name in state.names.items()}
    )
    try:
        entry = read_words(words, replace(scene, state=renamed))
    except Refusal as refusal:
        if renamed.names == state.names or isinstance(refusal, Ambiguous | Incomplete):
            raise
        entry = read_words(words, replace(scene, state=state))
    if not isinstance(entry, Entry) or type(entry) not in scene.game.rules:
        raise Refusal("A repair takes an entry of play.", "repairs", "For example: amend 12 ann buy 30 metro")
    return entry


def _repair(kind: Literal["amend", "strike", "insert"], history: History, words: Words, scene: Scene[Any]) -> Entry:
    if kind == "insert":
        words.skip("after")
    target = history.at(entry_number(words)).number
    words.skip(":")
    repair: Repair[Entry] = Repair(kind, target, None, words.take_last("trim"))
    base, _ = reopen(history.now.head, repair, 0)
    if kind == "strike":
        return repair
    if words.done and words.offers is None:
        raise Incomplete(f"Next comes the entry. #{target} is {history.at(target).record.header.said}.")
    return replace(repair, entry=read_in_the_past(words, scene, base.state))


def _undo(words: Words, scene: Scene[Any]) -> Undo:
    words.usage = "`undo` takes back the last entry, `undo to 12` all after 12, and `strike 12` only that one."
    return Undo(entry_number(words) if words.take("to") else None)


def verbs(history: History) -> tuple[Verb[Any], ...]:
    return (
        Verb(
            "undo",
            _undo,
            "take back the last entry",
            ("undo", "undo to 12"),
            lambda *_: bool(history.now.standing.previous),
            mistaken_for="oops",
        ),
        Verb("redo", lambda words, scene: Redo(), "reverse an undo", ("redo",), lambda *_: bool(history.now.undone)),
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


def corrections(history: History, repair: Repair[Entry]) -> list[str]:
    """Lines that put the slip's own effect right today, and leave all later entries as they were ruled."""
    game, present = history.game, history.now.state
    base, ((_, slip), *_) = reopen(history.now.head, repair, 0)
    right = game.decide(base.state, repair.entry).state if repair.entry else base.state
    wrong, right, others = game.slip((slip or base).state, right, present)
    transferable = {"cash", *(named.id for named in present.assets())}
    reason = f"correcting entry {repair.target}"
    transfers = []
    for player in (p for p in present.playing if p in wrong.playing and p in right.playing):
        for asset in right.books[player] | wrong.books[player]:
            if gap := right.held(player, asset) - wrong.held(player, asset):
                if asset not in transferable:
                    return []
                source, target = (BANK, player) if gap > 0 else (player, BANK)
                transfers.append(HandTransfer(source, target, asset, abs(gap), reason))
    transfers.sort(key=lambda transfer: transfer.source == BANK)  # The bank may need it back to give it out.
    return [entry.spell(present) for entry in (*transfers, *others)]
