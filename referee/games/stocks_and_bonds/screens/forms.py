"""The choices on a player's phone in Stocks & Bonds: one pad for sales, repayments and purchases."""

from msgspec import Struct
from msgspec.structs import replace

from referee.core.hooks.forms import Action, Choices, GameForms, Key, KeyRow, Pad, own_line
from referee.core.rules import Refusal
from referee.core.state import CASH
from referee.core.steps import Draft
from referee.core.text import dollars
from referee.games.stocks_and_bonds.rules import margin, trading
from referee.games.stocks_and_bonds.rules.entries import Buy, Lot, Repay, Sell
from referee.games.stocks_and_bonds.rules.state import BONDS, LABELS, Market
from referee.games.stocks_and_bonds.screens.tasks import need_to_sell, task, trade_button
from referee.games.stocks_and_bonds.screens.tickets import in_words

_REPAYMENT_STEP = 100


class _Basket(Struct, frozen=True):
    """A half-made ticket."""

    picked: str  # The security that the step keys change. Empty until one is tapped.
    changes: dict[str, int]  # More than nothing is a purchase, and less is a sale.
    on_margin: frozenset[str]
    selling_all: frozenset[str]  # These are sent as `all`, which stays all after a repair.
    repaying: dict[str, int]  # Dollars, by security.

    @classmethod
    def of(cls, choices: Choices) -> "_Basket":
        return cls(
            next((security for security in LABELS if choices.get(f"picked {security}")), ""),
            {security: choices[security] for security in LABELS if choices.get(security)},
            frozenset(security for security in LABELS if choices.get(f"margin {security}")),
            frozenset(security for security in LABELS if choices.get(f"all {security}")),
            {security: choices.get(f"repay {security}", 0) for security in LABELS},
        )

    def choices(self) -> Choices:
        marks = [f"picked {self.picked}", *(f"margin {key}" for key in self.on_margin)]
        marks += (f"all {key}" for key in self.selling_all)
        repayments = {f"repay {security}": amount for security, amount in self.repaying.items() if amount}
        return self.changes | repayments | dict.fromkeys(marks, 1)

    def with_change(self, change: int) -> "_Basket":
        return replace(self, changes={**self.changes, self.picked: change})


def _is_trading(state: Market, player: str) -> bool:
    return state.floor != "closed" and not state.finished and player in state.playing


def _actions(state: Market, player: str) -> tuple[Action, ...]:
    is_trading = _is_trading(state, player)
    may_finish = is_trading and player not in state.passed and not need_to_sell(state, player)
    return (
        Action(trade_button(state, player), pad="trade", enabled=is_trading),
        Action("I'm done", line="pass", enabled=may_finish, verbs=("pass",)),
    )


def _entries(state: Market, player: str, basket: _Basket) -> list[Sell | Repay | Buy]:
    """Sales come first, since they pay for the rest. A sale repays its own balance."""
    changes = [(security, basket.changes.get(security, 0)) for security in LABELS]
    entries: list[Sell | Repay | Buy] = []
    emptied = basket.selling_all & {security for security, change in changes if -change == state.held(player, security)}
    if sales := tuple(Lot(security, -change, whole=security in emptied) for security, change in changes if change < 0):
        entries.append(Sell(player, sales))
    for security, change in changes:
        amount = min(basket.repaying[security], state.balance(player, security))
        if amount > 0 and change >= 0:
            entries.append(Repay(player, security, amount, whole=amount == state.balance(player, security)))
    if lots := tuple(Lot(security, change, security in basket.on_margin) for security, change in changes if change > 0):
        entries.append(Buy(player, lots))
    return entries


def _after(state: Market, player: str, basket: _Basket) -> Market:
    """Raises what the ticket would be refused with."""
    draft = Draft(state.fork(), 0)
    for entry in _entries(state, player, basket):
        if isinstance(entry, Sell):
            trading.sell(draft, entry)
        elif isinstance(entry, Repay):
            trading.repay(draft, entry)
        else:
            trading.buy(draft, entry)
        margin.collect_debts(draft)
    return draft.state


def _limits(state: Market, player: str, basket: _Basket) -> tuple[int, int]:
    """The largest sale of the picked security, as a negative number, and the largest purchase."""
    if not (basket.picked and _is_trading(state, player) and state.prices[basket.picked]):
        return 0, 0
    least = -state.held(player, basket.picked) if trading.may_sell(state, player) else 0
    try:
        rest = _after(state, player, basket.with_change(0))
        margin.require_no_debt(rest, player)
    except Refusal:
        return least, 0
    if state.floor == "selling":
        return least, 0
    return least, trading.affordable(rest, player, basket.picked, basket.picked in basket.on_margin)


def _why_no_margin(state: Market, player: str, security: str) -> str:
    """Empty if the player may borrow to buy it."""
    try:
        margin.require_credit(state, player, security)
    except Refusal as refusal:
        return refusal.reason
    return "" if state.floor in ("buying", "open") else "Margin is for buying, which comes after selling."


def _tapped(state: Market, player: str, basket: _Basket, tap: str) -> _Basket:
    if tap in LABELS:
        return replace(basket, picked=tap)
    if tap == "clear":
        return _Basket.of({})
    if not (tap and basket.picked):
        return basket
    if tap == "margin":
        return replace(basket, on_margin=basket.on_margin ^ {basket.picked})
    if tap in ("repay some", "repay all"):
        balance, so_far = state.balance(player, basket.picked), basket.repaying[basket.picked]
        amount = min(balance, so_far + _REPAYMENT_STEP) if tap == "repay some" else balance
        return replace(basket, repaying={**basket.repaying, basket.picked: 0 if so_far >= balance else amount})
    least, most = _limits(state, player, basket)
    change, lot = basket.changes.get(basket.picked, 0), trading.round_lot(basket.picked)
    wanted = {"all": least, "less": change - lot, "more": change + lot, "max": most}.get(tap, change)
    selling_all = basket.selling_all | {basket.picked} if tap == "all" else basket.selling_all - {basket.picked}
    return replace(basket, selling_all=selling_all).with_change(max(least, min(most, wanted)))


def _security_key(state: Market, player: str, basket: _Basket, security: str) -> Key:
    change, held = basket.changes.get(security, 0), state.held(player, security)
    price = dollars(state.prices[security]) if state.prices[security] else "bust"
    label = LABELS[security] if security == BONDS else f"{LABELS[security]} {price}"
    note = f"hold {held:,}" if held else ""
    if balance := state.balance(player, security):
        note = f"hold {held:,} · owe {dollars(balance)}"
    if change:
        note = f"{'buy' if change > 0 else 'sell'} {abs(change):,}" + (f" · hold {held:,}" if held else "")
    return Key(label, security, note, chosen=security == basket.picked)


def _rows(state: Market, player: str, basket: _Basket) -> tuple[KeyRow, ...]:
    picked, (least, most) = basket.picked, _limits(state, player, basket)
    change, lot = basket.changes.get(picked, 0), trading.round_lot(picked)
    steps = (
        Key("Sell all", "all", enabled=least < 0),
        Key(f"\N{MINUS SIGN}{lot:,}", "less", enabled=change > least),
        Key(f"+{lot:,}", "more", enabled=change < most),
        Key("Buy max", "max", enabled=most > 0),
    )
    others = [Key("Clear", "clear")]
    if state.house["margin"] == "on":
        borrowing, may_borrow = picked in basket.on_margin, bool(picked) and not _why_no_margin(state, player, picked)
        balance = state.balance(player, picked) if picked and change >= 0 else 0
        repaid = min(balance, basket.repaying.get(picked, 0))
        others += [
            Key("Margin", "margin", "half down", enabled=may_borrow or borrowing, chosen=borrowing),
            Key("Repay", "repay some", dollars(_REPAYMENT_STEP), enabled=balance > 0, chosen=0 < repaid < balance),
            Key("Repay", "repay all", "all", enabled=balance > 0, chosen=0 < repaid == balance),
        ]
    securities = tuple(_security_key(state, player, basket, security) for security in LABELS)
    return KeyRow("", securities, 2), KeyRow("", steps, 4), KeyRow("", tuple(others), 4)


def _trade(state: Market, player: str, choices: Choices, tap: str) -> Pad:
    this_floor = f"year {state.period} {state.floor}"
    has_lapsed = not tap and bool(choices.get("lapsed"))
    if not choices.get(this_floor):  # A draft is for one floor, as its ticket would have been.
        has_lapsed, choices = bool(_Basket.of(choices).picked), {}
    basket = _tapped(state, player, _Basket.of(choices), tap)
    entries = _entries(state, player, basket)
    line = "; ".join(own_line(state, player, entry) for entry in entries)
    words = ", then ".join(in_words(state, player, entry) for entry in entries)
    try:
        after = _after(state, player, basket)
    except Refusal as refusal:
        outcome, ready, may_finish = refusal.reason, False, False
    else:
        outcome, ready = _outcome(after, player), bool(line)
        may_finish = ready and not need_to_sell(after, player)
    note = "Lapsed: your last draft was for an earlier floor." if has_lapsed else ""
    if basket.picked and state.house["margin"] == "on" and state.floor != "selling":
        note = _why_no_margin(state, player, basket.picked)
    if basket.picked and state.floor == "selling" and not state.held(player, basket.picked):
        note = "Only selling is open now. Buying comes next."
    floor = {"selling": "selling only", "buying": "buying", "open": "trading", "closed": "floor closed"}[state.floor]
    advice = "Tap a stock, then how many." if _is_trading(state, player) else "Wait for the new prices."
    return Pad(
        title=f"{state.when()}: {floor}",
        rows=_rows(state, player, basket),
        choices={**basket.choices(), this_floor: 1, "lapsed": int(has_lapsed)},
        draft=words[:1].upper() + words[1:] or advice,
        outcome=outcome,
        sends=(
            Action("Send", line=line, enabled=ready),
            Action("Send, I'm done", line=f"{line}; pass", enabled=may_finish),
        ),
        note=note,
    )


def _outcome(after: Market, player: str) -> str:
    if need := need_to_sell(after, player):
        return f"{need}."
    cash, owed = f"Cash left: {dollars(after.held(player, CASH))}", after.margin(player)
    return f"{cash}. Margin owed: {dollars(owed)}" if owed else cash


FORMS: GameForms[Market] = GameForms(
    task=task,
    actions=_actions,
    pads={"trade": _trade},
    pads_depend_on=lambda state, player: (state.period, state.floor, state.prices),
)
