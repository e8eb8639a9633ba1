"""Setting up, learning the table's own box, and reading it back as lessons."""

import re

from referee.core import shared
from referee.core.entries import Entry, Lesson, New
from referee.core.rules import Refusal
from referee.core.state import BANK
from referee.core.steps import Draft
from referee.core.text import dollars, fold
from referee.games.bulls_and_bears.rules import bills, landing
from referee.games.bulls_and_bears.rules.effects import Effect, Face
from referee.games.bulls_and_bears.rules.entries import (
    ForgetCard,
    ForgetSpace,
    TeachBoard,
    TeachCard,
    TeachSpace,
    TeachStock,
    Walk,
)
from referee.games.bulls_and_bears.rules.events.lessons import (
    BoardTaught,
    CardForgotten,
    CardTaught,
    CertificateDealt,
    SpaceForgotten,
    SpaceTaught,
    StockTaught,
    Walked,
)
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, CERTIFICATES, STOCK_COUNT, Exchange, Stock
from referee.games.bulls_and_bears.rules.waiting import not_now

SEATS = range(3, 7)
SIZES = range(4, 201)
MOST_CARDS = 200
LONGEST_WORDING = 1_000
PRINTED_STOCKS = {
    "boston": Stock("Boston & Maine", 100),
    "electric": Stock("General Electric", 200),
    "motors": Stock("General Motors", 400),
    "steel": Stock("U.S. Steel", 500),
    "kodak": Stock("Eastman Kodak", 800),
}
PRINTED_SPACES = {0: Face((Effect("nothing"),), "Start"), 1: Face((Effect("buy", stock="steel"),))}
_SERVICE = Face((Effect("pay", landing.STATISTICAL_SERVICE),), "Statistical Service")
_FOR_ANY_PLAYER = ("pay", "collect", "take", "surrender", "skip", "nothing")
_NOT_NAMES = re.compile(
    "seat|warrant|cash|worth|space|out|in|all|everything|to|from|for|and|with|else|then|of|(dollar|share|certificate)s?"
)


def start(draft: Draft[Exchange], entry: New[Entry]) -> None:
    shared.start(draft, entry, SEATS)
    for key, stock in PRINTED_STOCKS.items():
        _issue(draft, key, stock.name, stock.par)
    for space, face in PRINTED_SPACES.items():
        draft.emit(SpaceTaught(space, face))


def _issue(draft: Draft[Exchange], key: str, name: str, par: int) -> None:
    new = key not in draft.state.stocks
    draft.emit(StockTaught(key, name, par))
    for player in draft.state.playing if new else ():
        draft.emit(CertificateDealt(BANK, player, key, CERTIFICATE))


def require_hundreds(amount: int) -> None:
    if amount <= 0 or amount % 100:
        below = amount // 100 * 100
        instead = f"Try {f'{dollars(below)} or ' if below else ''}{dollars(below + 100)}."
        raise Refusal(f"Money goes in hundreds, not {dollars(amount)}.", "money", instead, for_anyone=True)


def require_stock(state: Exchange, stock: str) -> None:
    if stock not in state.stocks:  # It can be unknown only if a repair has struck its lesson.
        raise not_now(state, "That stock has not been taught.")


def require_space(state: Exchange, space: int) -> None:
    if space >= (size := state.size or SIZES[-1]):
        raise Refusal(f"There is no space {space}.", "edition", f"Spaces run from 0 (Start) to {size - 1}.")


def require_sense(state: Exchange, face: Face, is_start: bool = False) -> None:
    if len(face.wording) > LONGEST_WORDING:
        raise Refusal(f"A space or card holds up to {LONGEST_WORDING:,} characters.", "edition", "Shorten its story.")
    for whole in face.effects:
        if whole.who and any(leaf.kind not in _FOR_ANY_PLAYER for leaf in whole.leaves):
            instead = 'For anything else, use `manual "its words"`.'
            raise Refusal("Other players can only pay, collect, take, surrender or lose a turn.", "everyone", instead)
        if any(leaf.kind == "salary" for leaf in whole.leaves) and (whole.branches or not is_start):
            raise Refusal(
                "A salary belongs to Start, and is the same for all.", "salary", "Try `teach start salary 200`."
            )
    for effect in (part for whole in face.effects for part in (whole, *whole.branches)):
        if effect.stock:
            require_stock(state, effect.stock)
        if effect.kind in ("pay", "collect", "salary"):
            require_hundreds(effect.amount * (CERTIFICATE if effect.per == "share" else 1))
        elif effect.kind in ("take", "surrender") and effect.stock:
            if effect.amount not in range(CERTIFICATE, CERTIFICATES * CERTIFICATE + 1, CERTIFICATE):
                raise Refusal("Shares go in hundreds, from 100 to 900.", "money", "Try 100.")
        elif effect.kind in ("go", "return"):
            require_space(state, effect.amount)
        elif effect.kind in ("forward", "back") and not 0 < effect.amount < (state.size or SIZES[-1]):
            raise Refusal("A move is at least 1 space, and less than a lap.", "effects", "Use `go` or `manual`.")


def _require_before_play(state: Exchange, what: str) -> None:
    if state.under_way:
        raise Refusal(f"{what} fixed once play starts.", "edition", "`log` finds its entry, and `amend` corrects it.")


def teach_stock(draft: Draft[Exchange], lesson: TeachStock) -> None:
    state = draft.state
    _require_before_play(state, "The stocks are")
    require_hundreds(lesson.par)
    if _NOT_NAMES.fullmatch(fold(lesson.name)) or not any(letter.isalpha() for letter in lesson.name):
        raise Refusal(f'A stock cannot be called "{lesson.name}".', "names", "Give its full name.")
    key = next((key for key, stock in state.stocks.items() if fold(stock.name) == fold(lesson.name)), None)
    if not key and len(state.stocks) == STOCK_COUNT:
        raise Refusal(
            "All eight stocks are known.", "deal", "`undo` or `amend` corrects a name. In a box, `rename` does."
        )
    _issue(draft, key or f"stock{len(state.stocks) + 1}", lesson.name, lesson.par)
    bills.require_solvent(state)  # A lower par could leave a bill that nothing can pay.


def teach_board(draft: Draft[Exchange], lesson: TeachBoard) -> None:
    state = draft.state
    _require_before_play(state, "The board's size is")
    if not 0 < lesson.toll < lesson.size:
        instead = "Give the number of spaces first, as in `40 30`."
        raise Refusal(f"On {lesson.size} spaces, space {lesson.toll} cannot be the last corner.", "edition", instead)
    _resize(draft, lesson.size, lesson.toll)
    if state.walk:
        draft.emit(Walked(None))


def _resize(draft: Draft[Exchange], size: int, toll: int) -> None:
    state = draft.state
    if size not in SIZES:
        raise Refusal(f"A circuit has {SIZES[0]} to {SIZES[-1]} spaces.", "edition", "Count them again.")
    draft.emit(BoardTaught(size, toll))
    # A clock taught before the size was known has put its Statistical Service past the end.
    overrun = [space for space, face in state.spaces.items() if space >= size and face == _SERVICE]
    for space in (space % size for space in overrun if space % size not in state.spaces.keys() - PRINTED_SPACES.keys()):
        draft.emit(SpaceTaught(space, _SERVICE))
    require_space(state, max([*state.spaces.keys() - overrun, *state.positions.values()]))
    for space, face in state.spaces.items():
        require_sense(state, face, is_start=space == 0)
    for face in state.cards.values():
        require_sense(state, face)


def walk(draft: Draft[Exchange], lesson: Walk) -> None:
    state = draft.state
    if state.pause or (lesson.done and not state.walk):
        raise not_now(state, "There is no walk to end." if lesson.done else "The walk must wait.")
    if lesson.done and not state.size and state.walk and state.walk >= SIZES[0]:
        _resize(draft, state.walk, 0)
    draft.emit(Walked(None if lesson.done else 1))


def teach_space(draft: Draft[Exchange], lesson: TeachSpace) -> None:
    state = draft.state
    require_space(state, lesson.space)
    require_sense(state, lesson.face, is_start=lesson.space == 0)
    replaces = state.under_way and state.spaces.get(lesson.space, lesson.face).effects != lesson.face.effects
    draft.emit(SpaceTaught(lesson.space, lesson.face, replaces))
    if Effect("clock") in lesson.face.effects:
        service = service_after(state, lesson.space)
        if service not in state.spaces or state.spaces[service].effects != _SERVICE.effects:
            draft.emit(SpaceTaught(service, _SERVICE))
    if lesson.space == state.walk:
        draft.emit(Walked(None if lesson.space + 1 == state.size else lesson.space + 1))
    if state.pause and state.pause.space in state.spaces:
        landing.obey(draft, state.pause.rest, state.pause.visited, arriving=True)


def clocks(state: Exchange) -> list[int]:
    return [space for space, face in state.spaces.items() if Effect("clock") in face.effects]


def service_after(state: Exchange, clock: int) -> int:
    """Where a clock on that space sends a piece."""
    return (clock + landing.CLOCK_ADVANCE) % (state.size or SIZES[-1])


def forget_space(draft: Draft[Exchange], lesson: ForgetSpace) -> None:
    state, space = draft.state, lesson.space
    require_space(state, space)
    if space not in state.spaces:
        raise Refusal(f"Space {space} has not been taught.", "edition", "`show board` lists those that have.")
    if state.spaces[space] == PRINTED_SPACES.get(space):
        raise Refusal(f"Space {space} is as the rule sheet gives it.", "edition", f"`teach space {space}` changes it.")
    for clock in clocks(state):
        if service_after(state, clock) == space:
            raise Refusal(f"The clock sends pieces to space {space}.", "clock", f"`forget space {clock}` comes first.")
    # The Statistical Service goes with the clock that taught it.
    service = service_after(state, space)
    gone = (space, service) if space in clocks(state) and state.spaces.get(service) == _SERVICE else (space,)
    for number in gone:
        draft.emit(SpaceForgotten(number, state.spaces[number]))
        if number in PRINTED_SPACES:
            draft.emit(SpaceTaught(number, PRINTED_SPACES[number]))


def card_key(state: Exchange, face: Face) -> str:
    return face.label.casefold() or f": {face.spell(state)}"


def teach_card(draft: Draft[Exchange], lesson: TeachCard) -> None:
    state = draft.state
    require_sense(state, lesson.face)
    key = card_key(state, lesson.face)
    if key not in state.cards and len(state.cards) >= MOST_CARDS:
        raise Refusal(f"A deck holds up to {MOST_CARDS} cards.", "edition", "Reuse a name to replace its card.")
    draft.emit(CardTaught(key, lesson.face))


def forget_card(draft: Draft[Exchange], lesson: ForgetCard) -> None:
    state = draft.state
    key = card_key(state, Face(lesson.effects, lesson.name))
    if key not in state.cards:  # It can be unknown only if a repair has struck its lesson.
        raise Refusal("That card has not been taught.", "edition", "`show cards` lists those that have.")
    draft.emit(CardForgotten(key, state.cards[key]))


def lessons(state: Exchange) -> list[Lesson]:
    # A clock teaches the space three ahead, so clocks go first and cannot overwrite a later lesson.
    spaces = sorted(state.spaces.items(), key=lambda item: (Effect("clock") not in item[1].effects, item[0]))
    return [
        *(TeachStock(s.name, s.par) for key, s in state.stocks.items() if PRINTED_STOCKS.get(key) != s),
        *([TeachBoard(state.size, state.toll)] if state.toll else []),
        *(
            TeachSpace(space, face)
            for space, face in spaces
            if PRINTED_SPACES.get(space) != face and space < (state.size or SIZES[-1])
        ),
        *(TeachCard(face) for face in state.cards.values()),
    ]
