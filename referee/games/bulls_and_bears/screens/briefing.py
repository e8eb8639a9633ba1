"""Bulls and Bears in few words, for the host's screens. The list of what changes hands gives the sums."""

from msgspec.structs import replace

from referee.core.events import Event
from referee.core.sight import Sight
from referee.core.state import BANK
from referee.core.steps import Step
from referee.core.text import dollars, sentence, stopped
from referee.core.waiting import Waiting
from referee.games.bulls_and_bears.rules.effects import Face
from referee.games.bulls_and_bears.rules.events import charges, lessons, money, rounds, turns
from referee.games.bulls_and_bears.rules.state import Exchange

# The handovers, or the prompt that follows, say all that these do.
_SELF_EVIDENT = ("buy", "sell", "draw", "nothing")
_SUMS = ("pay", "collect")


def in_few_words(event: Event, step: Step, sight: Sight) -> str | None:
    state = step.state
    assert isinstance(state, Exchange)
    match event:
        case money.Paid() if _pays_an_open_bill(event, step):
            return f"The {dollars(event.amount)} is paid."
        case money.Sold() if any(_pays_an_open_bill(other, step) and BANK in other.parties() for other in step.events):
            return f"Sold for {dollars(event.price)}."  # The handovers give only what is left to pay after this.
        case money.Paid() | money.PaidInKind() | money.Received() | money.Sold() | money.Traded() | money.WarrantUsed():
            return ""
        case money.NothingOwed():
            return "Nothing changes hands."
        case money.SaleOrdered():
            return f"Must sell 1 {state.label(event.stock)}."
        case charges.Charged() if not event.announced:
            return _charge(event, state, sight)
        case rounds.OpeningThrown():
            return f"{state.name(event.player)} throws {event.total}."
        case lessons.SpaceTaught() if not event.replaces and event is step.events[0]:
            is_obeyed = any(isinstance(other, turns.Landed) for other in step.events)
            is_plain = all(effect.kind in ("buy", "sell", "draw") for effect in event.face.effects)
            return "" if is_obeyed and is_plain else _read_back(event.face, state)
    return _move(event, step, state)


def _pays_an_open_bill(event: Event, step: Step) -> bool:
    assert isinstance(step.before, Exchange)
    return isinstance(event, money.Paid) and event.debtor in step.before.bills and event.debtor not in step.state.out


def _move(event: Event, step: Step, state: Exchange) -> str | None:
    match event:
        case turns.DiceThrown():
            return f"{state.name(event.player)} does not move." if event.doubles == 3 else ""
        case turns.SpaceAsked():
            return f"{state.name(event.player)} to {event.pause.space}."
        case turns.Landed():
            is_new = any(isinstance(one, lessons.SpaceTaught) and one.space == event.space for one in step.events)
            return "" if is_new else _landing(event, state)
        case turns.PieceMoved(rule="clock"):
            return f"On to {event.space}."
        case turns.Exempted():
            return "No toll this lap." if event.exempt else "No toll."
        case turns.CardOwed():
            return "Draw a card."
        case turns.CardDrawn():
            is_new = any(isinstance(one, lessons.CardTaught) for one in step.events)
            return _read_back(event.face, state) if is_new or event.random else ""
        case turns.Passed():
            return "Nothing to buy."
        case turns.DiceKept():
            return "Throw again."
    return None


def _read_back(face: Face, state: Exchange) -> str:
    """The entry's own line has the label, or else the meaning itself."""
    return stopped(sentence(face.meaning(state))) if face.label else ""


def _landing(landed: turns.Landed, state: Exchange) -> str:
    face, move = state.spaces[landed.space], f"{state.name(landed.player)} to {landed.space}"
    plain = _SELF_EVIDENT if face.label else (*_SELF_EVIDENT, *_SUMS)
    if all(effect.kind in plain for effect in face.effects):
        return f"{move}."
    is_the_clock = not face.label and face.effects[0].kind == "clock"
    return stopped(f"{move}: {'the 3 P.M. clock' if is_the_clock else face.title(state)}")


def _charge(charge: charges.Charged, state: Exchange, sight: Sight) -> str:
    """The handovers give the sum of a charge that is paid at once."""
    sentences = [sentence(_reason(charge, state, sight))]
    if charge.debtor in state.bills and charge.creditor in state.bills[charge.debtor].owed:
        sentences.append(f"{state.name(charge.debtor)} owes {state.party(charge.creditor)} {dollars(charge.amount)}")
    return " ".join(stopped(text) for text in sentences if text)


def _reason(charge: charges.Charged, state: Exchange, sight: Sight) -> str:
    """A reason that counts a hidden player's certificates is left out."""
    is_hidden = sight.hides(*charge.parties())
    match charge:
        case charges.PurchaseOrdered() if charge.debtor in state.bills:
            return f"must buy {state.describe(charge.asset, state.unit(charge.asset))}"
        case charges.Fined(cause="Statistical Service"):
            return ""
        case charges.Fined():
            return charge.cause
        case charges.DifferenceCharged():
            return f"no {state.label(charge.stock)}: pays the difference"
        case charges.TollCharged():
            return f"{'double toll' if charge.doubled else 'toll'} on {state.label(charge.stock)}"
        case charges.FeeCharged() if is_hidden:
            return f"corner fee on {state.label(charge.fee.stock)}"
    return "" if is_hidden else charge.why_in_short(state)


def waiting_for(waiting: Waiting, state: Exchange, sight: Sight) -> Waiting:
    """How short a debtor is, and what they could sell, are in their books."""
    if waiting.need != "bill" or not sight.hides(debtor := next(iter(state.bills))):
        return waiting
    name = state.name(debtor)
    hint = f"{name} sells stock, to the Exchange or a player, or pays with it."
    return replace(waiting, prompt=f"{name} must raise cash", hint=hint, examples=(), suggests="")
