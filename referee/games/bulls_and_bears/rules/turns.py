"""The course of play: the opening throws, a throw, a card, `settle`, the passing of the dice, and the end."""

from referee.core import shared
from referee.core.entries import Finish, Join, Leave, Roll
from referee.core.rules import Refusal
from referee.core.state import BANK
from referee.core.steps import Draft
from referee.core.text import listed
from referee.games.bulls_and_bears.rules import bills, edition, landing
from referee.games.bulls_and_bears.rules.entries import Appoint, Draw, FinishAfterRound, Settle, TeachCard
from referee.games.bulls_and_bears.rules.events.charges import FeeLapsed, Fined
from referee.games.bulls_and_bears.rules.events.lessons import CertificateDealt
from referee.games.bulls_and_bears.rules.events.rounds import (
    Appointed,
    JoinedLate,
    LastRoundCalled,
    OpeningThrown,
    OpeningTied,
    RoundEnded,
)
from referee.games.bulls_and_bears.rules.events.turns import (
    CardDrawn,
    CardOwed,
    DiceKept,
    DicePassed,
    DiceThrown,
    ManualSettled,
    SeatOffered,
    SkipsChanged,
)
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, Exchange, Instruction
from referee.games.bulls_and_bears.rules.waiting import need, not_now

SECOND_DOUBLE, THIRD_DOUBLE = 500, 1000


def appoint(draft: Draft[Exchange], entry: Appoint) -> None:
    state = draft.state
    if state.under_way:
        raise Refusal("The Treasurer is chosen before the first move.", "treasurer", "`amend` can change that entry.")
    shared.require_playing(state, entry.player)
    draft.emit(Appointed(entry.player, state.playing[0] if entry.player == BANK else entry.player))


def roll(draft: Draft[Exchange], entry: Roll) -> None:
    state, dice, now = draft.state, entry.dice, need(draft.state)
    if now not in ("throw", "opening"):
        raise not_now(state, "Nobody throws yet.")
    if len(dice) != 2 or not 1 <= min(dice) <= max(dice) <= 6:
        raise Refusal("A throw is two dice of 1 to 6, not their total.", "move", "Type both, as in `3 4`.")
    if now == "opening":
        draft.emit(OpeningThrown(dice, entry.random, state.on_turn() or ""))
        return
    player, doubles = state.turn, state.doubles + 1 if dice[0] == dice[1] else 0
    draft.emit(DiceThrown(dice, entry.random, player, doubles))
    if doubles == 3:
        draft.emit(Fined(player, BANK, THIRD_DOUBLE, "third double", rule="doubles"))
        bills.open_bill(draft, player)
        return
    for fee in state.fees:
        if fee.debtor == player:
            draft.emit(FeeLapsed(fee))
    landing.move(draft, sum(dice), "move")
    if doubles == 2:
        if state.treasurer != player:
            treasurer = state.treasurer if state.treasurer in state.playing else BANK
            draft.emit(Fined(player, treasurer, SECOND_DOUBLE, "second double", rule="doubles"))
        draft.emit(CardOwed(player, rule="doubles"))
    landing.obey(draft, (), (), arriving=True)


def draw(draft: Draft[Exchange], entry: Draw) -> None:
    state = draft.state
    if need(state) != "card":
        raise not_now(state, "No card is due now.")
    face = entry.face or state.cards.get(entry.name.casefold())
    if not face:
        raise Refusal(f'There is no card called "{entry.name}".', "edition", "Give its effects.")
    edition.require_sense(state, face)
    key = edition.card_key(state, face)
    known = state.cards.get(key)
    if known and known.wording and (known.label, known.effects) == (face.label, face.effects):
        face = known  # A known card keeps its full wording, even if it is now typed in short.
    if known != face and len(state.cards) < edition.MOST_CARDS:
        edition.teach_card(draft, TeachCard(face))
    draft.emit(CardDrawn(state.turn, key, face, entry.random))
    landing.obey(draft, tuple(Instruction(effect, face.label, True) for effect in face.effects), (), arriving=False)


def settle(draft: Draft[Exchange], entry: Settle) -> None:
    state = draft.state
    if state.pause or not (state.orders or state.manuals or state.seat_offered):
        raise not_now(state, "There is nothing to settle.")
    if state.orders:
        bills.fill_order(draft)
    elif state.manuals:
        draft.emit(ManualSettled(state.turn))
    else:
        draft.emit(SeatOffered(state.turn, False))


def _require_no_bill(state: Exchange) -> None:
    if state.bills or state.orders:
        raise not_now(state, "Not while a bill or an order is open.")


def join(draft: Draft[Exchange], entry: Join) -> None:
    state = draft.state
    if sold_out := [state.label(stock) for stock in state.stocks if not state.count(BANK, stock)]:
        reason = f"The Exchange has no {listed(sold_out, 'or')} to deal."
        raise Refusal(reason, "players", "Wait until one is sold back, or team up with a player.", for_anyone=True)
    needs_a_seat = state.seats < len(state.playing)
    player = shared.seat(draft, entry.name, edition.SEATS)
    for stock in state.stocks:
        draft.emit(CertificateDealt(BANK, player, stock, CERTIFICATE))
    if state.under_way:
        draft.emit(JoinedLate(player, needs_a_seat))


def leave(draft: Draft[Exchange], entry: Leave) -> None:
    shared.require_playing(draft.state, entry.player)
    _require_no_bill(draft.state)
    shared.retire(draft, entry.player, "left", "players")


def finish(draft: Draft[Exchange], entry: Finish) -> None:
    _require_no_bill(draft.state)
    shared.finish(draft, "finish")


def finish_after_round(draft: Draft[Exchange], entry: FinishAfterRound) -> None:
    state = draft.state
    if state.last_round:
        raise Refusal("This is the last round already.", "finish", "`finish` ends the game now.")
    if not state.under_way:
        raise Refusal("Nobody has moved yet.", "finish", "`finish` ends the game now.")
    order = state.playing_order()
    if state.turn == order[0] and not state.has_thrown:
        draft.emit(RoundEnded())
    else:
        draft.emit(LastRoundCalled(order[-1]))


def follow_up(draft: Draft[Exchange]) -> None:
    state = draft.state
    if state.bills and not state.pause:
        bills.pay_all(draft)
    if len(state.playing) == 1:
        shared.finish(draft)
    elif not state.treasurer:
        _close_opening(draft)
    elif not state.round_ended and (state.throwing or state.turn in state.out):
        _end_throw(draft)
    if state.round_ended and not state.finished:
        _close_the_books(draft)


def _close_the_books(draft: Draft[Exchange]) -> None:
    """The last throw leaves no time for a claim, so open fees are charged. The game ends once they are paid."""
    state = draft.state
    while state.fees:
        fee = state.fees[0]
        bills.charge_fee(draft, fee)
        bills.open_bill(draft, fee.debtor)
    bills.pay_all(draft)
    if not state.bills or len(state.playing) == 1:
        shared.finish(draft, "finish")


def _close_opening(draft: Draft[Exchange]) -> None:
    state = draft.state
    if state.on_turn():
        return
    throws = {player: total for player, total in state.opening.items() if player in state.playing}
    highest = tuple(player for player, total in throws.items() if total == max(throws.values())) or state.playing
    draft.emit(OpeningTied(highest) if len(highest) > 1 else Appointed(highest[0], highest[0]))


def _end_throw(draft: Draft[Exchange]) -> None:
    state, player = draft.state, draft.state.turn
    unfinished = state.pause or state.orders or state.manuals or state.seat_offered or state.cards_due
    if player not in state.out:
        if unfinished or (state.bills and any(bill.holds_turn for bill in state.bills.values())):
            return
        if 0 < state.doubles < 3 or state.extra_throw:
            draft.emit(DiceKept(player))
            return
    while not (state.last_round and state.ends_the_round(player)):
        player = state.leftward(player)[0]
        if not state.skips.get(player):
            draft.emit(DicePassed(player))
            return
        draft.emit(SkipsChanged(player, -1))
    draft.emit(RoundEnded())
