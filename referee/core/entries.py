"""Entries: what was typed, resolved to ids and numbers. These are the ones both games share."""

from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import UNSET, Struct, UnsetType

from referee.core.direction import is_right_to_left
from referee.core.state import BANK, CASH, Level, Named, State
from referee.core.text import quoted


class Entry(Struct, frozen=True, gc=False, tag_field="type"):
    """A subclass's `tag` is its name in the game file, and never changes."""

    def spell(self, state: Any) -> str:
        """The full form, which reads back as this entry in the state it was made in."""
        raise NotImplementedError

    def accounts(self) -> list[str]:
        """Those that it names. Every entry keeps them in fields of these names."""
        fields = ("player", "other", "debtor", "creditor", "source", "target")
        return [getattr(self, field) for field in fields if field in self.__struct_fields__]


E = TypeVar("E", bound=Entry)


class Lesson(Entry, frozen=True):
    """A `teach` line. An edition is a list of them."""

    is_a_card: ClassVar[bool] = False


class ByChance(Entry, frozen=True, kw_only=True):
    """An entry that the referee can draw for a table without dice or cards."""

    random: bool = False
    copied: bool = False  # It was taken from another game, under `throws=FILE`.

    def marked(self, line: str) -> str:
        if self.copied:
            return f"{line} copied"
        return f"{line} random" if self.random else line


def who(state: State, account: str) -> str:
    return state.bank_name.lower() if account == BANK else quoted(state.names[account])


class Source(Struct, frozen=True):
    """The game that `throws=FILE` names. No state, event or full form holds it, so no screen can show its path."""

    path: str
    game_id: str


class New(Entry, Generic[E], frozen=True, tag="new"):
    game: str
    players: tuple[str, ...]
    house: dict[str, str]
    edition: str = ""
    lessons: tuple[E, ...] = ()
    ids: tuple[str, ...] | UnsetType = UNSET  # A repair sets them, so each player keeps their entries and phone.
    source: Source | UnsetType = UNSET
    group: str | UnsetType = UNSET  # The people who play together, such as "Period 1".
    away: tuple[str, ...] | UnsetType = UNSET  # The names of those in the group who are not seated today.

    def player_ids(self) -> tuple[str, ...]:
        return self.ids or tuple(f"1.{place}" for place in range(len(self.players)))

    def spell(self, state: State) -> str:
        settings = [f"{name}={value}" for name, value in self.house.items()]
        edition = [f"edition={quoted(self.edition)}"] if self.edition else []
        group = [f"group={quoted(self.group)}"] if self.group else []
        away = [f"away={quoted(', '.join(self.away))}"] if self.away else []
        # With only a space between them, two right-to-left names would be drawn as one, in the wrong order.
        players = [f'"{name}"' if is_right_to_left(name) else quoted(name) for name in self.players]
        return " ".join(["new", self.game, *players, *settings, *edition, *group, *away])


class Roll(ByChance, frozen=True, tag="roll"):
    dice: tuple[int, ...]

    def spell(self, state: State) -> str:
        return self.marked(f"roll {' '.join(map(str, self.dice))}")


class Join(Entry, frozen=True, tag="join"):
    name: str

    def spell(self, state: State) -> str:
        return f"join {quoted(self.name)}"


class Rename(Entry, frozen=True, tag="rename"):
    player: str
    name: str

    def spell(self, state: State) -> str:
        return f'rename {who(state, self.player)} "{self.name}"'


class Leave(Entry, frozen=True, tag="leave"):
    player: str

    def spell(self, state: State) -> str:
        return f"{who(state, self.player)} leave"


class Autoplay(Entry, frozen=True, tag="autoplay"):
    player: str
    level: Level | None  # None hands the seat back.

    def spell(self, state: State) -> str:
        return f"autoplay {who(state, self.player)} {self.level or 'off'}"


class Finish(Entry, frozen=True, tag="finish"):
    def spell(self, state: State) -> str:
        return "finish"


class Note(Entry, frozen=True, tag="note"):
    text: str
    about: int | UnsetType = UNSET  # The entry with a slip in it, which the table has let stand.

    def spell(self, state: State) -> str:
        return f'note "{self.text}"'


class Title(Note, frozen=True, tag="title"):
    """A note that names the game. Like any note, it can be made at any time and is no part of play."""

    def spell(self, state: State) -> str:
        return f'title "{self.text}"'


class HandTransfer(Entry, frozen=True, tag="transfer"):
    source: str
    target: str
    asset: str
    amount: int
    reason: str

    def spell(self, state: State) -> str:
        what = self.amount if self.asset == CASH else f"{self.amount} {quoted(state.label(self.asset))}"
        return f'transfer {what} from {who(state, self.source)} to {who(state, self.target)} "{self.reason}"'


class Compensation(Entry, frozen=True):
    """Makes up in cash for a wrong throw or card, which itself stands."""


class MarkInvented(Lesson, frozen=True, tag="teach-invented"):
    def spell(self, state: State) -> str:
        return "teach invented"


class Undo(Entry, frozen=True, tag="undo"):
    to: int | None = None

    def spell(self, state: State) -> str:
        return "undo" if self.to is None else f"undo to {self.to}"


class Redo(Entry, frozen=True, tag="redo"):
    def spell(self, state: State) -> str:
        return "redo"


class Repair(Entry, Generic[E], frozen=True, tag="repair"):
    """A change to an earlier entry.

    Each step that a repair adds needs an entry number of its own. It gets one from a `Repair` of the kind "step",
    which is saved just before the repair, has that repair as its target, and changes nothing by itself.
    """

    kind: Literal["amend", "strike", "insert", "step"]
    target: int
    entry: E | None = None
    trim: bool = False
    then: str | UnsetType = UNSET  # The steps typed after `;`. Each can be read only where it goes in.
    removed: Named | UnsetType = UNSET  # The player whom it unseats, and whose every step goes too.
    more: tuple[E, ...] | UnsetType = UNSET  # Further steps that the same words as `entry` gave. They precede `then`.
    compensate: bool | UnsetType = UNSET  # The host wants a compensation in its place, so it is never stored.

    def spell(self, state: State) -> str:
        """`state` is the one that the new entry is ruled in."""
        line = f"{self.kind} {self.target}"
        if self.removed:
            line = f"remove {quoted(self.removed.name)}"
        elif self.entry:
            line += f" {self.entry.spell(state)}"
        for entry in self.more or ():
            line += f"; {entry.spell(state)}"
        if self.then:
            line += f"; {self.then}"
        if self.compensate:
            return f"{line} compensate"
        return f"{line} trim" if self.trim else line
