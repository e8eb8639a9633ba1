"""Words one line of a player's statement. `statements.py` decides which lines there are."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from referee.core.game import Game
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import dollars, sentence, signed_dollars, stopped
from referee.core.views import Row, View
from referee.record.history import Moment
from referee.views.changes import PlayerPart, as_told, headline


class Mark(NamedTuple):
    text: str = ""
    reason: str = ""


class StatementLine(View, frozen=True, cache_hash=True):
    """One entry on a player's statement."""

    number: int
    when: str
    summary: str
    change: int  # In the player's cash. It is 0 for a correction, and for an entry that no longer counts.
    workings: Row
    rules: tuple[tuple[str, str], ...] = ()  # Each one's citation and text.
    balance: str = ""  # The player's cash just after it.
    holdings: str = ""  # Everything that the player had just after it.
    mark: str = ""  # What has become of it since it was made.
    reason: str = ""  # Why a repair cut or dropped it.
    old_words: str = ""  # What it first said, where the old amount alone would not tell that.
    old_amount: str = ""  # This and the next are empty unless they differ from today's.
    old_balance: str = ""
    counts: bool = True
    is_correction: bool = False
    is_added: bool = False  # A repair put it in, and may have a line with the same number.
    takes_questions: bool = True
    questions: Row = ()  # What the player asked about it, each with the host's answer.

    @property
    def amount(self) -> str:
        return signed_dollars(self.change) if self.change else ""

    @property
    def remarks(self) -> str:
        """What follows the mark."""
        return " ".join(filter(None, (self.reason, self.old_words and f"Was: {self.old_words}")))


@lru_cache(maxsize=256)  # A class's dividends make hundreds of events, and every player asks about the same step.
def _actors(step: Step) -> set[str | None]:
    return {event.actor() for event in step.events}


def entry_line(game: Game[State], part: PlayerPart, today: State) -> StatementLine:
    step, player, events = part.step, part.player, part.events()
    state = as_told(today, step.state)
    with_throws = [event for event in step.events if event.involves(player)] if player in _actors(step) else events
    workings = (event.tell(state) for event in with_throws)
    rules = game.rulebook(state)
    cited = dict.fromkeys(rules[event.rule] for event in events if event.rule in rules)
    held = ", ".join(state.describe(asset, amount) for asset, amount in state.books[player].items() if amount)
    return StatementLine(
        step.number,
        step.before.when(),
        part.summary(today),
        part.cash(),
        tuple(text for text in workings if text),
        tuple((rule.citation, rule.text) for rule in cited),
        dollars(state.held(player, CASH)),
        held or "nothing",
    )


def with_first_balance(line: StatementLine, first: PlayerPart) -> StatementLine:
    """`first` is the player's part in the entry as it was made."""
    old_balance = dollars(first.step.state.held(first.player, CASH))
    return line if old_balance == line.balance else replace(line, old_balance=old_balance)


def with_first_outcome(
    line: StatementLine, now: PlayerPart, first: PlayerPart, mark: Mark, today: State
) -> StatementLine:
    """The line of an entry whose outcome for the player has changed. `mark` says what changed it."""
    old_change = first.cash()
    is_alike = first.step.entry == now.step.entry and [*map(type, first.events())] == [*map(type, now.events())]
    amount_tells_it = is_alike and old_change != line.change
    return replace(
        line,
        mark=mark.text,
        reason=mark.reason,
        old_words="" if amount_tells_it else first.in_full(today),
        old_amount=signed_dollars(old_change) if old_change != line.change else "",
    )


def no_longer_counting(line: StatementLine, mark: Mark) -> StatementLine:
    without_figures = replace(line, change=0, old_amount=line.amount, balance="", holdings="", counts=False)
    return replace(without_figures, mark=mark.text, reason=mark.reason)


def correction_line(correction: Moment, figures: list[str]) -> StatementLine:
    """It has no amount, since the lines that it changed have their new ones."""
    summary = " ".join(stopped(text) for text in (headline(correction), sentence("; ".join(figures))))
    return StatementLine(correction.number, correction.state.when(), summary, 0, (), is_correction=True)
