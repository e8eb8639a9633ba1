"""Lists every single slip that could have put a player's books wrong."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict, replace

from referee.core.entries import Entry, HandTransfer, Repair
from referee.core.game import Game
from referee.core.hooks.slips import Slip, SlipOfAnySize
from referee.core.state import State
from referee.core.steps import Step
from referee.views.repeats import repeats

_FURTHEST_REPEAT = 100  # In steps. A class makes about this many in a year.


def is_a_trade(game: Game[State], step: Step) -> bool:
    return isinstance(step.entry, (*game.trades, HandTransfer)) and any(event.parties() for event in step.events)


def repeated_by(step: Step) -> Step | None:
    """The earlier step of the same year or turn that this one repeats, if any."""
    earlier = step.previous
    while earlier and earlier.before.period == step.before.period and step.depth - earlier.depth <= _FURTHEST_REPEAT:
        if repeats(step, earlier):
            return earlier
        earlier = earlier.previous
    return None


def in_own_trade(game: Game[State], step: Step, player: str) -> Iterator[Slip | SlipOfAnySize]:
    """The slips that one of the player's own trades could hold."""
    yield from game.answers.slips.mistyped(step)
    parties = step.entry.accounts()
    if len(parties) == 2:
        yield Slip("player", step, _with_players(step.entry, dict(zip(parties, reversed(parties), strict=True))))
    for other in step.before.playing:
        if other not in parties:
            yield Slip("not theirs", step, _with_players(step.entry, {player: other}))
    yield Slip("twice" if repeated_by(step) else "not theirs", step, None)


def in_others_trade(step: Step, player: str) -> Iterator[Slip]:
    """Someone else's trade may have been the player's."""
    for other in step.entry.accounts():
        if other in step.before.names and player in step.before.playing:
            yield Slip("player", step, _with_players(step.entry, {other: player}))


def every_slip(
    game: Game[State], steps: Sequence[Step], in_doubt: Sequence[Step], player: str
) -> Iterator[Slip | SlipOfAnySize]:
    """The latest first. Only a slip in the player's own trades can lie before the steps in doubt and not show."""
    for step in reversed(steps):
        if step.depth <= in_doubt[-1].depth and is_a_trade(game, step):
            if player in step.entry.accounts():
                yield from in_own_trade(game, step, player)
            elif step.depth > in_doubt[0].depth:
                yield from in_others_trade(step, player)
    yield from game.answers.slips.missed(in_doubt, player)


def _with_players(entry: Entry, replacements: dict[str, str]) -> Entry:
    fields = {field: value for field, value in asdict(entry).items() if value in entry.accounts()}
    return replace(entry, **{field: replacements.get(value, value) for field, value in fields.items()})


def state_for(slip: Slip) -> State:
    """The state that the right entry would be ruled in."""
    return slip.step.state if slip.is_missed else slip.step.before


def is_legal(game: Game[State], slip: Slip) -> bool:
    return not slip.entry or game.allows(state_for(slip), slip.entry)


def repair_of(slip: Slip, trim: bool = False) -> Repair[Entry]:
    if slip.is_missed:
        return Repair("insert", slip.step.number, slip.entry, trim)
    return Repair("amend" if slip.entry else "strike", slip.step.number, slip.entry, trim)
