"""What a game provides for questions: the topics that it adds, and what its entries left undone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.core.events import Event, Seated, Surrendered
from referee.core.hooks.slips import GameSlips
from referee.core.rules import Refusal
from referee.core.state import CASH, Goods, State
from referee.core.steps import Step

E = TypeVar("E", bound=Event)

InquiryPart = Literal["player", "other", "asset", "number", "label"]
Side = Literal["", "paid", "received"]
OPPOSITE: dict[Side, Side] = {"": "", "paid": "received", "received": "paid"}
Pick = Literal["", "most", "least", "highest", "lowest", "all"]
"""`most` and `least` rank the players or stocks. `highest` and `lowest` find one payment, or a price over time."""


class Topic(Struct, frozen=True, kw_only=True, eq=False):
    """Something that can be asked about."""

    name: str  # As it is typed after `ask`.
    words: str  # The everyday phrases for it, parted by commas and written without apostrophes.
    parts: tuple[InquiryPart, ...] = ("player",)  # What can narrow it.
    covers: "tuple[Topic, ...]" = ()  # A question that names these as well is still about this one.
    is_public: bool = False  # The whole table sees it, so an answer shows nobody's books.


class When(Struct, frozen=True):
    """Years or turns, or else entries. An end that is missing is the start of the game, or the present."""

    first: int | None = None
    last: int | None = None
    by_entry: bool = False

    @property
    def is_one(self) -> bool:
        """Whether it is a single year, turn or entry."""
        return self.first is not None and self.first == self.last

    @property
    def has_two_ends(self) -> bool:
        """Whether a figure can have changed in it."""
        return self.first not in (None, self.last)


class Inquiry(Struct, frozen=True):
    """An exact question: a topic, and whatever narrows it."""

    topic: Topic
    player: str | None = None
    other: str | None = None
    asset: str | None = None
    number: int | None = None  # A quantity, a sum, a throw, a space or a place, as the topic has it.
    label: str = ""  # Words that are printed on a space or a card.
    side: Side = ""  # Whether the player paid or received.
    missed: bool = False  # The question is about what did not happen.
    pick: Pick = ""
    nth: int = 0  # Only the first, the second and so on, or -1 for the last.
    when: When = When()

    def parts(self) -> set[InquiryPart]:
        given: dict[InquiryPart, object] = {"player": self.player, "other": self.other, "asset": self.asset}
        given |= {"number": self.number, "label": self.label or None}
        return {part for part, value in given.items() if value is not None}

    def players(self, state: State) -> list[str]:
        """The players who are named, or else everyone who is still in."""
        return [player for player in (self.player, self.other) if player] or list(state.playing)


class Finding(Struct, frozen=True):
    """An answer. Its subject and its short form are shown as "Metro, Year 2: $128.", with more lines under that."""

    subject: str
    short: str
    facts: object
    """The figures that `short` puts in words. Two findings give the same answer if these are equal."""
    more: Sequence[str] = ()
    """Further lines, the most useful first, since the last are left out where there is no room."""
    entries: Sequence[str] = ()
    """A line for each entry, in playing order. The earliest are left out where there is no room."""


class Figure(Topic, frozen=True, kw_only=True, eq=False):
    """How something stands at one moment."""

    tell: Callable[[Any, Inquiry], Finding]
    amounts: Callable[[Any, Inquiry], dict[str, int]] | None = None
    """The figure for each player or stock that is asked about, by name, if it can be ranked or can change."""
    is_a_quantity: bool = True
    """Whether "how much" and "how many" can be asked of it."""
    tense: Literal["any", "settled", "present"] = "any"
    """A "settled" figure needs no time even in the past tense. A "present" one means little at a year's end."""


class Happening(Struct, gc=False):
    """One payment, trade, throw or the like."""

    step: Step
    event: Event
    actor: str = ""  # Who did it. Where money passed, who paid.
    payee: str = ""
    amount: int = 0  # In dollars.
    goods: Goods = ()  # Each asset that it concerns, and how much of it passed.
    kind: str = ""  # What to call it among payments of other kinds.
    label: str = ""
    number: int | None = None  # A throw's total, or a space.
    holders: tuple[str, ...] = ()  # Whose holdings it changed, where nobody did it.
    missed: bool = False  # It did not happen, and so counts in no total.


Find = Callable[[Sequence[Step]], Iterable[Happening]]


class Happenings(Topic, frozen=True, kw_only=True, eq=False):
    """Things of one kind that happen during play, to be listed, counted and added up."""

    find: Find
    tell: Callable[[Happening, Any], str] = lambda happening, state: happening.event.tell(state)
    is_money: bool = False
    befalls_holders: bool = False
    """Whether a player's name alone asks about their stocks, as with splits. "Did Ann go bankrupt?" does not."""
    once_a_period: bool = False
    """Whether a question that gives no time is about the present year."""
    at_present: Figure | None = None
    """What the same words ask about in the present tense: a dividend's rate, and not the sum of dividends."""
    remarks: Callable[[Sequence[Step], Inquiry], list[str]] = lambda steps, inquiry: []
    """What helps to make sense of the list for these steps, such as why it is empty."""


def events_in(steps: Sequence[Step], *kinds: type[E]) -> list[tuple[Step, E]]:
    wanted = _with_subclasses(kinds)  # Several times quicker than `isinstance`, over a long game.
    return [(step, event) for step in steps for event in step.events if type(event) in wanted]  # type: ignore[misc]


def _with_subclasses(kinds: Iterable[type]) -> set[type]:
    return {one for kind in kinds for one in (kind, *_with_subclasses(kind.__subclasses__()))}


def cash_transfers(steps: Sequence[Step], *kinds: type[Event]) -> Iterator[Happening]:
    """The cash that passed in events of these kinds, or of any kind. A player's first and last cash is no payment."""
    for step, event in events_in(steps, *(kinds or (Event,))):
        transfers = () if isinstance(event, Seated | Surrendered) else event.transfers()
        for source, target, asset, amount in transfers:
            if asset == CASH and amount:
                about = [subject] if (subject := event.subject()) else [t[2] for t in transfers if t[2] != CASH]
                yield Happening(step, event, source, target, amount, tuple([(one, 0) for one in about]), event.gist)


def _not_told_apart(steps: Sequence[Step]) -> Iterable[Happening]:
    raise Refusal("The record does not tell this game's trades from its other payments.", instead="Try `ask paid`.")


MONEY_PARTS: tuple[InquiryPart, ...] = ("player", "other", "asset", "number")
PAYMENTS = Happenings(
    name="payments",
    words="payment, expense, outgoings, spending, transactions",
    parts=MONEY_PARTS,
    find=cash_transfers,
    is_money=True,
)
TRADES = Happenings(
    name="trades", words="trade, traded, deal, swap, swapped", parts=MONEY_PARTS, find=_not_told_apart, is_money=True
)


class GameAnswers(Struct, frozen=True, kw_only=True):
    topics: tuple[Topic, ...] = ()
    """The topics that only this game has."""
    payments: Happenings = PAYMENTS
    trades: Happenings = TRADES
    """In a trade, the buyer is the one who pays."""
    income: Happenings | None = None
    """What a stock pays its holders."""
    means: Figure | None = None
    """What a player can afford."""
    labels: Callable[[Any], Iterable[str]] = lambda state: ()
    """What is printed on the spaces and cards."""
    unit: Callable[[Any, str], int] = lambda state, asset: 1
    """How many shares a price is for."""
    about_a_price: Callable[[Any, str], list[str]] = lambda state, asset: []
    why_a_price: Callable[[Step, Event], str] = lambda step, event: ""
    """What caused the sum in an event that sets a price."""
    is_a_split: Callable[[Event], bool] = lambda event: False
    """Whether the event sets a price that cannot be compared with the last."""
    supply: Callable[[Any, str], str] = lambda state, asset: ""
    """How much of an asset the bank has left, if it can run out."""
    slips: GameSlips = GameSlips()
    explain: Callable[[Step, bool], tuple[Event, ...]] = lambda step, for_the_host: step.events
    """A step's events, with others that say what did not happen. Those are never stored, and move nothing."""

    def explained(self, step: Step, *, for_the_host: bool = False) -> Step:
        """The step, to be told in full. A figure that gives away a rival's books is for the host alone."""
        events = self.explain(step, for_the_host)
        return step if events is step.events else replace(step, events=events)
