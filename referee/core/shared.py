"""The rules that are the same in every game. A game adds its own conditions around them."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from referee.core import limits
from referee.core.entries import Autoplay, Entry, HandTransfer, MarkInvented, New, Note, Rename, Title
from referee.core.events import (
    DEAL,
    AutoplaySet,
    Finished,
    Grouped,
    HandTransferred,
    MarkedInvented,
    Noted,
    Renamed,
    Seated,
    Started,
    Surrendered,
    Titled,
    WentOut,
)
from referee.core.rules import COPIED, THROWS, Refusal
from referee.core.state import BANK, State
from referee.core.steps import Draft, S
from referee.core.text import fold, listed
from referee.core.waiting import Key, Keys, Waiting

Rules = Mapping[type[Entry], Callable[[Draft[Any], Any], None]]


def require_seated(state: State, player: str) -> None:
    if player not in state.names:  # Only after a repair has struck their `join`.
        raise Refusal("That player has not joined the game.", "players")


def require_playing(state: State, *accounts: str) -> None:
    for account in accounts:
        if account != BANK and account not in state.playing:
            require_seated(state, account)
            raise Refusal(f"{state.does(account, 'is', 'are')} out of the game.", "players", "`show` lists who is in.")


def require_holding(state: State, account: str, asset: str, amount: int, rule: str) -> None:
    held = state.held(account, asset)
    if account != BANK and held < amount:
        has = state.describe(asset, held) if held else f"no {state.label(asset)}"
        if not held:
            raise Refusal(
                f"{state.does(account, 'has', 'have')} {has}.", rule, "`show` lists what each player holds."
            ).about(account)
        reason = f"{state.does(account, 'has', 'have')} {has}, not {state.describe(asset, amount)}."
        raise Refusal(reason, rule, f"The most is {has}.", for_anyone=True).about(account)


def _require_unused(state: State, name: str, owner: str = "") -> None:
    for player, taken in state.names.items():
        if player != owner and fold(taken) == fold(name):
            raise Refusal(
                f"There is already a player called {taken}.", "names", f'Add an initial: "{name} B".', for_anyone=True
            )


def _free_the_name(draft: Draft[S], name: str) -> None:
    """Someone who left and comes back is a new player. The name goes with them, and their old account is marked."""
    state = draft.state
    taken = {fold(other) for other in state.names.values()}
    for player, was in state.names.items():
        if state.out.get(player) == "left" and fold(was) == fold(name):
            marks = (" (left)", *(f" (left {count})" for count in range(2, limits.SEATED + 2)))
            marked = (was[: limits.NAME - len(mark)] + mark for mark in marks)
            draft.emit(Renamed(player, was, next(new for new in marked if fold(new) not in taken), rule=DEAL))


def seat(draft: Draft[S], name: str, seats: range, player: str = "") -> str:
    """Returns the player's id. A latecomer's is made from the number of their entry."""
    state = draft.state
    if len(state.playing) >= seats[-1] or len(state.names) >= limits.SEATED:
        raise Refusal(f"This game seats {seats[0]} to {seats[-1]}.", "players", "Play in teams.")
    player = player or f"{draft.number}.0"
    if player in state.names:  # Only after a repair has seated a latecomer from the start.
        raise Refusal(f"{state.does(player, 'is', 'are')} in the game already.", "players")
    _free_the_name(draft, name)
    _require_unused(state, name)
    draft.emit(Seated(player, name, int(state.house["cash"])))
    return player


def start(draft: Draft[S], entry: New[Entry], seats: range) -> None:
    if len(entry.players) < seats[0]:
        raise Refusal(f"This game needs at least {seats[0]} players.", "players", "Name them in seating order.")
    draft.emit(Started(entry.house))
    for player, name in zip(entry.player_ids(), entry.players, strict=True):
        _require_unused(draft.state, name)
        seat(draft, name, seats, player)
    if entry.group or entry.away:
        draft.emit(Grouped(entry.group or "", entry.away or ()))


def learn(draft: Draft[S], entry: New[Entry], rules: Rules) -> None:
    for lesson in entry.lessons:
        rules[type(lesson)](draft, lesson)


def retire(draft: Draft[S], player: str, why: str, rule: str) -> None:
    """Puts a player out, and returns all that they have to the bank."""
    worth = draft.state.worth(player)
    for asset, amount in draft.state.books[player].items():
        if amount:
            draft.emit(Surrendered(player, BANK, asset, amount, rule=rule))
    draft.emit(WentOut(player, why, worth, rule=rule))


def finish(draft: Draft[S], rule: str = "winner") -> None:
    first = [place for place in draft.state.standings() if place.rank == 1]
    draft.emit(Finished(tuple(place.player for place in first), first[0].worth if first else 0, rule=rule))


def game_over(state: State) -> Waiting:
    winners = [state.name(player) for player in state.winners()]
    headline = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}" if winners else "The game is over"
    hint = "`rematch` plays again, `export` writes the report, `replay` steps through it, and `undo` reopens it."
    return Waiting("over", "Game over", headline, hint)


def or_by_chance(state: State, waiting: Waiting, line: str) -> Waiting:
    """Unless the table makes its own throws, an empty line stands for this one."""
    throws = state.house.get(THROWS.name, THROWS.default)
    if throws == THROWS.default:
        return waiting
    is_a_card = waiting.need == "card"
    does, label = "leaves it to the referee", f"Let the referee {'draw the card' if is_a_card else 'throw the dice'}"
    if throws == COPIED:
        does, label = (
            "copies it from the other game",
            f"Copy the {'card' if is_a_card else 'throw'} from the other game",
        )
    hint, keys = f"You may type your own, as in `{waiting.examples[0]}`.", (Keys("", (Key(label, line),)),)
    return replace(waiting, default=line, default_does=does, hint=hint, keys=keys, blanks=(), two_dice="")


def hand_transfer(draft: Draft[S], entry: HandTransfer) -> None:
    require_playing(draft.state, entry.source, entry.target)
    if entry.source == entry.target or entry.amount <= 0:
        raise Refusal("That would move nothing.", "by-hand", "Give an amount and two different accounts.")
    require_holding(draft.state, entry.source, entry.asset, entry.amount, "by-hand")
    draft.emit(HandTransferred(entry.source, entry.target, entry.asset, entry.amount, entry.reason))


def _rename(draft: Draft[S], entry: Rename) -> None:
    require_seated(draft.state, entry.player)
    _require_unused(draft.state, entry.name, entry.player)
    draft.emit(Renamed(entry.player, draft.state.names[entry.player], entry.name))


def _autoplay(draft: Draft[S], entry: Autoplay) -> None:
    require_playing(draft.state, entry.player)
    draft.emit(AutoplaySet(entry.player, entry.level))


RULES: Rules = {
    Autoplay: _autoplay,
    Rename: _rename,
    Note: lambda draft, entry: draft.emit(Noted(entry.text)),
    Title: lambda draft, entry: draft.emit(Titled(entry.text)),
    MarkInvented: lambda draft, entry: draft.emit(MarkedInvented()),
}
