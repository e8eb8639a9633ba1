"""Moving a piece, and obeying the spaces and cards that it meets."""

from collections.abc import Iterator

from referee.core.state import BANK
from referee.core.steps import Draft
from referee.games.bulls_and_bears import bills
from referee.games.bulls_and_bears.effects import Effect
from referee.games.bulls_and_bears.money_events import (
    Collected,
    DifferenceCharged,
    FeeArose,
    Fined,
    Levied,
    NothingOwed,
    PurchaseOrdered,
    Received,
    SaleOrdered,
    TollCharged,
)
from referee.games.bulls_and_bears.state import (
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
from referee.games.bulls_and_bears.turn_events import (
    CardOwed,
    Exempted,
    Landed,
    ManualAsked,
    Passed,
    PieceMoved,
    SeatOffered,
    SkipsChanged,
    SpaceAsked,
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
    if not (space == state.toll if steps < 0 else (state.toll - start - 1) % state.size < steps):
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
            arriving, rest = _take_effect(draft, rest[0].effect, rest[0]), rest[1:]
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
    if state.bills:
        for debtor in (*state.leftward(player), player):
            bills.open_bill(draft, debtor)


def _take_effect(draft: Draft[Exchange], effect: Effect, source: Instruction) -> bool:
    """Returns whether it sent the piece to a space that must now be obeyed."""
    state, player = draft.state, draft.state.turn
    match effect.kind:
        case "buy" | "sell":
            (_buy if effect.kind == "buy" else _sell)(draft, effect.stock)
            if not source.on_card:
                _corner_fee(draft, effect.stock)
        case "pay" | "collect":
            _money(draft, effect, source.label, "pool" if source.on_card else "spaces")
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
        case "skip":
            draft.emit(SkipsChanged(player, 1))
        case "if":
            return _take_effect(draft, effect.branches[0 if state.held(player, SEAT) else 1], source)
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


def _money(draft: Draft[Exchange], effect: Effect, label: str, rule: str) -> None:
    state, player, count = draft.state, draft.state.turn, 1
    if effect.per:
        shares = sum(state.held(player, stock) for stock in ([effect.stock] if effect.stock else state.stocks))
        count = shares if effect.per == "share" else shares // CERTIFICATE
    if not (amount := count * effect.amount):
        draft.emit(NothingOwed(player, rule=rule))
    elif effect.kind == "collect" and not effect.each:
        draft.emit(Collected(player, amount, effect, count, label, rule=rule))
    else:
        for other in state.leftward(player) if effect.each else [BANK]:
            debtor, creditor = (player, other) if effect.kind == "pay" else (other, player)
            draft.emit(Levied(debtor, creditor, amount, effect, count, label, rule=rule))


def seats_of(state: Exchange, player: str) -> int:
    """Held, or awaited."""
    return state.held(player, SEAT) + (state.bills[player].goods.count(SEAT) if player in state.bills else 0)


def _seat(draft: Draft[Exchange]) -> None:
    state, player = draft.state, draft.state.turn
    if seats_of(state, player) or not state.count(BANK, SEAT):
        draft.emit(Passed(player, SEAT, bool(seats_of(state, player)), rule="seat"))
    elif state.house["seat"] == "optional":
        draft.emit(SeatOffered(player, True))
    else:
        draft.emit(PurchaseOrdered(player, BANK, SEAT_PRICE, SEAT, rule="seat"))
