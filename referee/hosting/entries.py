"""The record as the host's page lists it, and the ways to correct one of its entries."""

from msgspec import Struct
from msgspec.structs import replace

from referee.audit.log import Listing, listings
from referee.core.entries import Lesson, New
from referee.core.events import EDITION
from referee.core.sight import Sight
from referee.core.state import State
from referee.core.steps import Step
from referee.core.waiting import Key, Waiting
from referee.record.history import EntryInForce, Moment
from referee.sitting import overtaking
from referee.sitting.sitting import Sitting
from referee.views.briefing import label


class Listed(Struct, frozen=True):
    number: int
    told: str
    when: str
    fate: str  # Empty if it stands as it was entered.
    is_gone: bool


class Correction(Struct, frozen=True):
    step: Step
    before: str  # What each correcting line begins with.
    asked: Waiting | None  # What the rules needed then, if the entry was the answer to that.
    player: str  # Whose trade it was, if it was one.
    other_players: tuple[Key, ...]


def latest(sitting: Sitting, most: int, before: int | None = None, trades: bool = True) -> list[Listed]:
    """Newest first."""
    history = sitting.history
    moments = history.moments[: before - 1] if before else history.moments
    if not trades:
        moments = [one for one in moments if not isinstance(one.record.header.entry, sitting.game.trades)]
    if not (wanted := {moment.number for moment in moments[-most:]}):
        return []
    sight = sitting.sight()
    return [_listed(one, sight) for one in listings(history, min(wanted)) if one.moment.number in wanted][::-1]


def _listed(listing: Listing, sight: Sight) -> Listed:
    """An entry that was amended is listed as it now stands."""
    moment, step = listing.moment, listing.step
    told = _caption(moment, sight)
    if listing.status == "amended" and step and step.previous and not sight.hides(*step.entry.accounts()):
        told = step.canonical
    fates = {"undone": "undone", "struck": f"struck by #{listing.by}", "amended": f"corrected by #{listing.by}"}
    then = step.before if step and step.previous else moment.state
    thrower = then.on_turn() if step and not step.entry.accounts() else None  # A throw or a card names nobody.
    when = f"{then.when()} · {then.name(thrower)}" if thrower else then.when()
    return Listed(moment.number, told, when, fates.get(listing.status, ""), listing.is_gone)


def standing_step(sitting: Sitting, number: int) -> Step | None:
    return next((step for step in sitting.history.now.head.path() if step.number == number), None)


def correction(sitting: Sitting, step: Step) -> Correction:
    game, entry, before = sitting.game, step.entry, f"amend {step.number} "
    if not isinstance(entry, game.trades):
        is_an_answer = step.previous and overtaking.moves_play(game, entry)
        return Correction(step, before, _asked_for(sitting, step.before) if is_an_answer else None, "", ())
    others = (player for player in step.before.playing if player not in entry.accounts())
    keys = (Key(step.before.name(one), before + replace(entry, player=one).spell(step.before)) for one in others)
    return Correction(step, before, None, entry.accounts()[0], tuple(keys))


def _asked_for(sitting: Sitting, state: State) -> Waiting:
    return sitting.game.views.waiting_for(sitting.game.waiting(state), state, sitting.sight())


def reversals(sitting: Sitting) -> list[Key]:
    """Undo, with the entry that it would take back, and Redo. One that has nothing to do has no line."""
    now = sitting.history.now
    last, undo = now.last_in_force.cause(), Key("Undo", "")
    if last.previous:
        undo = Key("Undo", "undo", f"Takes back #{last.number} {_caption(last, sitting.sight())}")
    return [undo, Key("Redo", "redo" if now.undone else "")]


def _caption(entry: Moment | EntryInForce, sight: Sight) -> str:
    """The full form of the opening, or of a lesson, is too long and too technical for a list."""
    record = entry.record
    if isinstance(record.header.entry, New):
        return "The game begins"
    lessons = record.events if isinstance(record.header.entry, Lesson) else ()
    told = (event.tell(entry.head.state) for event in lessons if event.rule == EDITION)
    return next(filter(None, told), label(entry, sight))
