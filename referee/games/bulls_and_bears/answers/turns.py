"""The throws, landings, cards, corners and bankruptcies of Bulls and Bears, as topics."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from referee.core.events import HandTransferred, WentOut
from referee.core.hooks.answers import Happening, Happenings, events_in
from referee.core.state import BANK, CASH
from referee.core.steps import Step
from referee.games.bulls_and_bears.answers import figures, money, omissions
from referee.games.bulls_and_bears.rules.effects import Face
from referee.games.bulls_and_bears.rules.events.charges import Charged
from referee.games.bulls_and_bears.rules.events.money import (
    Collected,
    Insolvent,
    PaidInKind,
    Received,
    Traded,
    WarrantUsed,
)
from referee.games.bulls_and_bears.rules.events.turns import CardDrawn, DiceThrown, Landed, Passed, SkipsChanged
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, CORNER, Exchange

_MOST_FOLLOWING = 2
_CORNER = CORNER * CERTIFICATE


def _lost_turns(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, skip in events_in(steps, SkipsChanged):
        if skip.by < 0:
            yield Happening(step, omissions.TurnLost(skip.player), skip.player, missed=True)


def _throws(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, throw in events_in(steps, DiceThrown):
        yield Happening(step, throw, throw.player, number=throw.total)
    yield from _lost_turns(steps)


def _doubles(steps: Sequence[Step]) -> Iterator[Happening]:
    return (Happening(step, throw, throw.player) for step, throw in events_in(steps, DiceThrown) if throw.doubles)


def _skips(steps: Sequence[Step]) -> Iterator[Happening]:
    """Each order to lose a turn, whether or not it has been served yet."""
    return (Happening(step, skip, skip.player) for step, skip in events_in(steps, SkipsChanged) if skip.by > 0)


def _stocks_on(face: Face) -> tuple[tuple[str, int], ...]:
    return tuple([(effect.stock, 0) for effect in face.effects if effect.stock])


def _cards(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, drawn in events_in(steps, CardDrawn):
        yield Happening(step, drawn, drawn.player, goods=_stocks_on(drawn.face), label=drawn.face.label)


def _landings(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, landed in events_in(steps, Landed):
        assert isinstance(step.state, Exchange)
        face = step.state.spaces[landed.space]
        label = f"{face.label} {money.CLOCK_LABELS[0]}" if face.effects[0].kind == "clock" else face.label
        yield Happening(step, landed, landed.player, goods=_stocks_on(face), label=label, number=landed.space)


def _cornerings(steps: Sequence[Step]) -> Iterator[Happening]:
    """Each event that took a player's holding up to a corner."""
    for step, event in events_in(steps, Received, Traded, PaidInKind, WarrantUsed, HandTransferred):
        for _, player, stock, _ in event.transfers():
            is_a_players_stock = player != BANK and stock != CASH
            if is_a_players_stock and step.before.held(player, stock) < _CORNER <= step.state.held(player, stock):
                yield Happening(step, event, player, goods=((stock, 0),))


def _bankruptcies(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, event in events_in(steps, Insolvent, WentOut):
        if isinstance(event, Insolvent) or (isinstance(event, WentOut) and event.why == "left"):
            yield Happening(step, event, event.player)


def labels(state: Exchange) -> list[str]:
    return [*money.CLOCK_LABELS, *(face.label for face in (*state.spaces.values(), *state.cards.values()))]


def _tell_with_what_followed(happening: Happening, state: Exchange) -> str:
    first, *later = dropwhile(lambda event: event is not happening.event, happening.step.events)
    followed = [event for event in later if isinstance(event, Landed | Charged | Collected | Passed)]
    return " ".join(event.tell(state) for event in (first, *followed[:_MOST_FOLLOWING]))


def _tell_throw(happening: Happening, state: Exchange) -> str:
    landed = [event for event in happening.step.events if isinstance(event, Landed) and not happening.missed]
    return " ".join(event.tell(state) for event in (happening.event, *landed[:1]))


def _tell_skip(happening: Happening, state: Exchange) -> str:
    causes = [event for event in happening.step.events if isinstance(event, Landed | CardDrawn)]
    return " ".join(event.tell(state) for event in (*causes[:1], happening.event))


THROWS = Happenings(
    name="throws",
    is_public=True,
    words="throw, threw, thrown, roll, rolled, dice",
    parts=("player", "number"),
    find=_throws,
    tell=_tell_throw,
)
DOUBLES = Happenings(name="doubles", is_public=True, words="double", covers=(THROWS,), find=_doubles, tell=_tell_throw)
CARDS = Happenings(
    name="cards",
    words="card, stock pool card, stock pool cards, pool card, draw, drew, drawn, pull, pulled",
    parts=("player", "asset", "label"),
    find=_cards,
    tell=_tell_with_what_followed,
)
LANDINGS = Happenings(
    name="landings",
    words="land, landed, landing",
    parts=("player", "asset", "label", "number"),
    covers=(figures.SPACE,),
    find=_landings,
    tell=_tell_with_what_followed,
)
SKIPS = Happenings(
    name="skips",
    is_public=True,
    words=", ".join(
        f"{verb} {turn}"
        for verb in ("lose", "lost", "miss", "missed", "skip", "skipped")
        for turn in ("a turn", "his turn", "her turn", "their turn", "turns", "a go", "his go", "her go")
    )
    + ", lost turn, missed turn, skipped",
    find=_skips,
    tell=_tell_skip,
)
CORNERINGS = Happenings(
    name="new-corners", words="", parts=("player", "asset"), covers=(figures.CORNERS,), find=_cornerings
)
BANKRUPTCIES = Happenings(
    name="bankruptcies",
    words="bankrupt, bankruptcy, bankruptcies, bust, broke, go out, went out, gone out, knocked out, eliminated",
    find=_bankruptcies,
)
