"""What a player may do from their phone in Bulls and Bears."""

from collections.abc import Sequence

from referee.core.entries import Entry, Roll
from referee.core.events import Event
from referee.core.hooks.tickets import Deals, GameTickets, Terms, goods_in_words, terms_in_words
from referee.core.rules import Refusal
from referee.core.shared import require_playing
from referee.core.state import BANK, CASH, Goods
from referee.core.steps import Draft
from referee.core.text import dollars, listed, stopped
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.edition import require_hundreds
from referee.games.bulls_and_bears.rules.entries import Claim, Deal, PayInKind, SellBack, Settle, TakeSeat, UseWarrant
from referee.games.bulls_and_bears.rules.events.charges import Charged
from referee.games.bulls_and_bears.rules.events.money import Paid, SaleOrdered
from referee.games.bulls_and_bears.rules.events.turns import CardDrawn, CardOwed, DiceKept, DiceThrown, Landed
from referee.games.bulls_and_bears.rules.payments import seats_of
from referee.games.bulls_and_bears.rules.state import SEAT, Exchange
from referee.games.bulls_and_bears.rules.trading import deal, pay_in_kind, require_goods
from referee.games.bulls_and_bears.screens.tasks import is_due_to_throw


def _require_own_move(state: Exchange, player: str, entry: Entry) -> None:
    if isinstance(entry, Roll | Settle) and state.on_turn() != player:
        raise Refusal("It is not your turn.")
    if isinstance(entry, Settle) and not state.orders and state.manuals:
        raise Refusal("The host settles a ruling by hand.")
    if isinstance(entry, UseWarrant) and entry.price not in (None, state.par(entry.stock)):
        raise Refusal("From a phone a Warrant buys at par. If the card names a price, tell the host.")


def _in_order(goods: Goods) -> Goods:
    """Sorted by name with cash last, so that the same deal always has the same terms."""
    return tuple(sorted(goods, key=lambda good: (good[0] == CASH, good[0])))


def _terms(player: str, entry: Entry) -> Terms | None:
    if isinstance(entry, Deal) and player == entry.player:
        return Terms(entry.other, _in_order(entry.gives), _in_order(entry.takes))
    if isinstance(entry, Deal) and player == entry.other:
        return Terms(entry.player, _in_order(entry.takes), _in_order(entry.gives))
    if isinstance(entry, PayInKind) and player == entry.player:
        return Terms(entry.creditor, _in_order(entry.goods), ((CASH, entry.amount),), pays_a_debt=True)
    return None


def _entry(player: str, terms: Terms) -> Entry:
    if terms.pays_a_debt:
        return PayInKind(player, terms.other, terms.gives, dict(terms.gets)[CASH])
    if dict(terms.gives).keys() == {CASH}:  # A purchase is recorded as the other player's sale.
        return Deal(terms.other, player, terms.gets, terms.gives)
    return Deal(player, terms.other, terms.gives, terms.gets)


def _require_own_side(state: Exchange, player: str, entry: Entry) -> None:
    terms = _terms(player, entry)
    gets = entry.goods if isinstance(entry, PayInKind) and player == entry.creditor else terms.gets if terms else ()
    if SEAT in dict(gets) and seats_of(state, player):
        raise Refusal("You may have only one seat.")
    if not terms:  # A creditor gives nothing.
        return
    require_playing(state, player, terms.other)
    if terms.other == player:
        raise Refusal("An offer goes to another player.")
    if dict(terms.gives).keys() & dict(terms.gets).keys():
        raise Refusal("The same thing is on both sides. Offer only the difference.")
    if CASH in dict(terms.gets):
        require_hundreds(dict(terms.gets)[CASH])
    require_goods(state, player, BANK, terms.gives, fills_order=True)
    owed = state.bills[player].owed.get(terms.other, 0) if player in state.bills else 0
    if terms.pays_a_debt and dict(terms.gets)[CASH] > owed:
        raise Refusal(f"You owe {state.name(terms.other)} {dollars(owed) if owed else 'nothing'}.")
    if player in state.bills:
        _require_solvent_after(state, player, terms)


def _require_solvent_after(state: Exchange, player: str, terms: Terms) -> None:
    """Tries the deal against a partner who has just what it asks for, so that the real one's books are not read."""
    trial = state.fork()
    trial.books[terms.other] = dict(terms.gets)
    trial.bills, trial.orders, trial.pause = {player: state.bills[player]}, bills.ordered(state, player), None
    entry = _entry(player, terms)
    if isinstance(entry, Deal):
        deal(Draft(trial, 0), entry)
    elif isinstance(entry, PayInKind):
        pay_in_kind(Draft(trial, 0), entry)


def _turn(state: Exchange, verb: str) -> object:
    if verb in ("roll", "settle"):  # A double or a tie gives the same player another throw in the same turn.
        return state.period, state.on_turn(), state.contenders, state.doubles, state.dice, state.orders
    return state.period


def _must_wait(state: Exchange, player: str, verb: str) -> bool:
    return verb == "roll" and bool(state.bills) and is_due_to_throw(state, player)


def _in_words(state: Exchange, player: str, entry: Entry) -> str:
    match entry:
        case Roll():
            return "your throw" if entry.random else f"your throw of {listed(map(str, entry.dice))}"
        case Settle():
            return f"sell 1 {state.label(state.orders[0])}" if state.orders else "no seat"
        case SellBack():
            return f"sell {goods_in_words(state, entry.goods)}"
        case TakeSeat():
            return "buy a seat"
        case UseWarrant():
            return f"buy 1 {state.label(entry.stock)} with your Warrant"
        case Claim():
            return "your claim"
    terms = _terms(player, entry)
    return f"your offer of {terms_in_words(state, terms)}" if terms else "your move"


def _is_repeated(event: Event, among: Sequence[Event]) -> bool:
    """A charge that has been paid is told by its payment."""
    payments = (other for other in among if isinstance(other, Paid))
    return isinstance(event, Charged) and any(payment.parties() == event.parties() for payment in payments)


def _in_short(event: Event, state: Exchange) -> str:
    """The last round, on the same page, tells the rest of the move."""
    if isinstance(event, DiceThrown):
        return f"{state.does(event.player, 'throws', 'throw')} {event.total}."
    if isinstance(event, CardDrawn):
        return stopped(f"Card: {event.face.title(state)}")
    if isinstance(event, SaleOrdered):
        return f"{state.subject(event.player)} must sell 1 {state.label(event.stock)}."
    return "" if isinstance(event, Landed | CardOwed | DiceKept) else event.tell(state)


TICKETS = GameTickets(
    verbs=("roll", "settle", "sell", "buy", "trade", "pay", "claim", "warrant"),
    one_at_a_time=("roll", "settle", "claim"),
    reach_rivals=("roll", "claim"),
    lasting=("claim",),
    meant_for=_turn,
    is_still_needed=lambda state, player, verb: verb == "sell" and player in state.bills,
    must_wait=_must_wait,
    is_mid_move=lambda state: bool(state.pause or state.cards_due),
    require_own_move=_require_own_move,
    in_words=_in_words,
    is_repeated=_is_repeated,
    in_short=_in_short,
    deals=Deals(_terms, _entry, _require_own_side),
)
