"""Moving a piece, and obeying the spaces and cards that it meets."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.core.state import BANK
from referee.core.steps import Draft
from referee.games.bulls_and_bears.rules import bills, payments
from referee.games.bulls_and_bears.rules.effects import Effect
from referee.games.bulls_and_bears.rules.events.charges import (
    DifferenceCharged,
    FeeArose,
    Fined,
    PurchaseOrdered,
    TollCharged,
)
from referee.games.bulls_and_bears.rules.events.money import Collected, NothingOwed, Received, SaleOrdered
from referee.games.bulls_and_bears.rules.events.turns import (
    CardOwed,
    Exempted,
    Landed,
    ManualAsked,
    Passed,
    PieceMoved,
    SeatOffered,
    SkipsChanged,
    SpaceAsked,
    ThrowEarned,
)
from referee.games.bulls_and_bears.rules.payments import seats_of as seats_of
from referee.games.bulls_and_bears.rules.state import (
    CERTIFICATE,
    CORNER,
    DOUBLE_CORNER,
    SEAT,
    SEAT_PRICE,
    WARRANT,
    Exchange,
    Fee,
    Instruction,
    Pause,
)

CLOCK_ADVANCE, STATISTICAL_SERVICE = 3, 1000


def corners(state: Exchange, player: str) -> Iterator[tuple[str, int]]:
    """Each stock that the player has cornered, and with how many certificates."""
    for asset, shares in state.books[player].items():
        if shares >= CORNER * CERTIFICATE and asset in state.stocks:
            yield asset, shares // CERTIFICATE


def toll(par: int, certificates: int) -> int:
    """A corner's toll. Its fee is this for every certificate."""
    return par * (2 if certificates >= DOUBLE_CORNER else 1)


def move(draft: Draft[Exchange], steps: int, rule: str) -> None:
    state, player = draft.state, draft.state.turn
    start = state.position(player)
    space = (start + steps) % state.size
    draft.emit(PieceMoved(player, start, space, rule=rule))
    if start + steps >= state.size and state.salary:
        draft.emit(Collected(player, state.salary, Effect("salary", state.salary), 1, "Start", rule="salary"))
    passes_the_toll = (state.toll - start - 1) % state.size < steps
    backs_onto_it = steps < 0 and space == state.toll
    if not (passes_the_toll or backs_onto_it):
        return
    if player in state.exempt:
        draft.emit(Exempted(player, False))
        return
    for holder in state.leftward(player):
        for stock, count in corners(state, holder):
            draft.emit(TollCharged(player, holder, toll(state.par(stock), count), stock, count >= DOUBLE_CORNER))


def obey(draft: Draft[Exchange], rest: tuple[Instruction, ...], visited: tuple[int, ...], arriving: bool) -> None:
    """Works through a move, then opens its bills. Stops early at a space that has to be taught."""
    state, player = draft.state, draft.state.turn
    while arriving or rest:
        if not arriving:
            instruction, rest = rest[0], rest[1:]
            for subject in _subjects(state, instruction.effect):
                arriving = _take_effect(draft, subject, instruction.effect, instruction)
            continue
        space, arriving = state.position(player), False
        if space in visited:
            draft.emit(ManualAsked(player, ""))
        elif space in state.spaces:
            draft.emit(Landed(player, space))
            face = state.spaces[space]
            rest = (*[Instruction(effect, face.label, False) for effect in face.effects], *rest)
            visited += (space,)
        else:
            draft.emit(SpaceAsked(player, Pause(space, rest, visited)))
            return
    if state.bills.keys() - {player}:
        for debtor in state.leftward(player):
            bills.open_bill(draft, debtor)
    bills.open_bill(draft, player)


def _subjects(state: Exchange, effect: Effect) -> list[str]:
    """Who obeys the effect, in order."""
    if effect.who == "everyone":
        return [state.turn, *state.leftward(state.turn)]
    return state.leftward(state.turn) if effect.who == "others" else [state.turn]


def _take_effect(draft: Draft[Exchange], player: str, effect: Effect, source: Instruction) -> bool:
    """Returns whether it sent the piece to a space that must now be obeyed."""
    state = draft.state
    match effect.kind:
        case "buy" | "sell":
            (_buy if effect.kind == "buy" else _sell)(draft, effect.stock)
            if not source.on_card:
                _corner_fee(draft, effect.stock)
        case "pay" | "collect":
            payments.money(draft, player, effect, source.label, "pool" if source.on_card else "spaces")
        case "take" | "surrender":
            payments.goods(draft, player, effect)
        case "draw":
            draft.emit(CardOwed(player, rule="pool"))
        case "seat":
            _seat(draft)
        case "clock":
            draft.emit(Exempted(player, True))
            move(draft, CLOCK_ADVANCE, "clock")
            draft.emit(Fined(player, BANK, STATISTICAL_SERVICE, "Statistical Service", rule="clock"))
        case "warrant":
            draft.emit(Received(BANK, player, WARRANT, 1, rule="warrant"))
        case "forward" | "back":
            move(draft, effect.amount if effect.kind == "forward" else -effect.amount, "effects")
            return True
        case "go":
            move(draft, (effect.amount - state.position(player)) % state.size, "effects")
            return True
        case "return":
            move(draft, -((state.position(player) - effect.amount) % state.size), "effects")
            return True
        case "again":
            draft.emit(ThrowEarned(player))
        case "skip":
            draft.emit(SkipsChanged(player, 1))
        case "if":
            if_held, if_not = effect.branches
            branch = if_held if state.held(player, effect.stock or SEAT) else if_not
            return _take_effect(draft, player, replace(branch, who=effect.who), source)
        case "manual":
            draft.emit(ManualAsked(player, effect.text))
    return False


def _buy(draft: Draft[Exchange], stock: str) -> None:
    state, player = draft.state, draft.state.turn
    if state.count(BANK, stock):
        draft.emit(PurchaseOrdered(player, BANK, state.throw_price, stock, rule="buy"))
    else:
        draft.emit(Passed(player, stock, False, rule="buy"))


def _sell(draft: Draft[Exchange], stock: str) -> None:
    state, player = draft.state, draft.state.turn
    if state.certificates(player, stock) > state.orders.count(stock):
        draft.emit(SaleOrdered(player, stock, state.throw_price))
    elif difference := abs(state.throw_price - state.par(stock)):
        draft.emit(DifferenceCharged(player, BANK, difference, stock, state.throw_price))
    else:
        draft.emit(NothingOwed(player, rule="sell"))


def _corner_fee(draft: Draft[Exchange], stock: str) -> None:
    state, player = draft.state, draft.state.turn
    for holder in state.playing:
        if holder != player and (count := state.certificates(holder, stock)) >= CORNER:
            fee = Fee(player, holder, stock, count, count * toll(state.par(stock), count))
            if state.house["fees"] == "auto":
                bills.charge_fee(draft, fee)
            else:
                draft.emit(FeeArose(fee))


def _seat(draft: Draft[Exchange]) -> None:
    state, player = draft.state, draft.state.turn
    if seats_of(state, player) or not state.count(BANK, SEAT):
        draft.emit(Passed(player, SEAT, bool(seats_of(state, player)), rule="seat"))
    elif state.house["seat"] == "optional":
        draft.emit(SeatOffered(player, True))
    else:
        draft.emit(PurchaseOrdered(player, BANK, SEAT_PRICE, SEAT, rule="seat"))
