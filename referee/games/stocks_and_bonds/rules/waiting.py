"""What a game of Stocks & Bonds is waiting for."""

from referee.core import shared
from referee.core.rules import Refusal
from referee.core.text import listed, quoted
from referee.core.waiting import Key, Keys, Waiting
from referee.games.stocks_and_bonds.rules import margin
from referee.games.stocks_and_bonds.rules.posting import due, next_thrown_for
from referee.games.stocks_and_bonds.rules.state import LABELS, Card, Market

_TOTALS = tuple(Key(str(total), f"roll {total}") for total in range(2, 13))


def needs_players(state: Market) -> bool:
    return len(state.names) < 2


def waiting(state: Market) -> Waiting:
    when = state.when()
    if state.finished:
        return shared.game_over(state)
    if needs_players(state):
        hint = "Players join by the code from `qr join`, or type `join Ann, Bob`."
        headline, keys = "Waiting for the players", (Keys("", (Key("Show the join code", "qr join"),)),)
        return Waiting("players", "Players", headline, hint, ("join Ann, Bob", "qr join"), keys=keys)
    if state.floor != "closed":
        return _waiting_on_the_floor(state)
    need = due(state)
    if need == "card":
        banner = "bull " if state.house["market"] == "card" else ""
        hint = f"Type the Situation Card's effects, as in `{banner}stryker +17`, or `{banner}none`."
        examples = (f"{banner}stryker +17", f"{banner}pioneer -8 stryker +8 uranium +5", "card random")
        card = Waiting(
            need, f"{state.how_far()} card", f"{when}: draw a Situation Card", hint, examples, keys=_cards(state)
        )
        return shared.or_by_chance(state, card, "card random")
    throw, examples = "market throw", ("7", "3 4", "roll random")
    if need == "calculator":
        stocks = next_thrown_for(state)
        throw = f"Calculator throw{f' for {LABELS[stocks[0]]}' if len(stocks) == 1 else ''}"
    hint = f"Roll the dice for the {throw} and type the total, as in `7`."
    totals = Keys("Throw again, and tap the total" if need == "calculator" else "The total of both dice", _TOTALS, 4)
    dice = Waiting("throw", f"{state.how_far()} {throw}", f"{when}: the {throw}", hint, examples, keys=(totals,))
    return shared.or_by_chance(state, dice, "roll random")


def _cards(state: Market) -> tuple[Keys, ...]:
    """The cards that move one stock stand in that stock's row. Cards with the same effects share a key."""
    rows: dict[str, list[Key]] = {stock: [] for stock in LABELS}
    others = []
    cards = dict.fromkeys(Card(card.moves, card.dividend) for card in state.deck.values() if card.moves)
    for card in sorted(cards, key=lambda card: -card.moves[0][1]):
        # A stated dividend says that this is the whole card, so that no fuller one is offered in its place.
        line = f"card {card.effects}" if card.dividend else f"card {card.effects} dividend 0"
        if len(card.moves) > 1:
            others.append(Key(card.effects, line))
        else:
            stock, points = card.moves[0]
            rows[stock].append(Key(f"{points:+}", line, f"pays ${card.extra(stock)}" if card.dividend else ""))
    by_stock = (Keys(LABELS[stock], tuple(keys), 0) for stock, keys in rows.items() if keys)
    return (*by_stock, Keys("Several stocks", tuple(others)), Keys("", (Key("No card", "card none"),)))


def has_the_floor(state: Market) -> str | None:
    """Whose trade a bare `30 metro` is. A margin call comes before anyone's turn."""
    return next(iter(margin.debtors(state) or state.unfinished()), None)


def _waiting_on_the_floor(state: Market) -> Waiting:
    when, year = state.when(), state.how_far()
    if debtors := margin.debtors(state):
        names = listed(map(state.name, debtors))
        hint = f"{names} must sell to meet a margin call."
        example = f"{quoted(state.name(debtors[0])).lower()} sell all growth"
        return Waiting("call", f"{year} margin call", f"{when}: a margin call", hint, (example,), "", (*debtors,))
    floor = "trading" if state.floor == "open" else state.floor
    player = has_the_floor(state)
    name = quoted(state.name(player or state.playing[0])).lower()
    sale, purchase = f"{name} sell 20 stryker", f"{name} buy 30 metro"
    examples = {
        "selling": (sale, f"{name} sell all stryker", "next"),
        "buying": (purchase, f"{name} buy max metro", f"{name} buy 1000 bonds", "next"),
        "trading": (purchase, sale, f"{name} buy 1000 bonds", "next"),
    }[floor]
    last_year = state.period == state.years
    onward = "`next` opens buying." if floor == "selling" else f"`next` ends the {'last ' if last_year else ''}year."
    if player:
        bare = {"selling": "`20 stryker` sells", "buying": "`30 metro` buys", "trading": "`buy 30 metro` is"}[floor]
        prompt, default = f"{year} {floor}: {state.name(player)}", f"{quoted(state.name(player))} pass"
        hint = f"{bare} for {state.name(player)}. {onward}"
    elif floor == "selling":
        prompt, default, hint = f"{year} {floor}", "next", f"Nobody is left to sell. {onward}"
    else:
        prompt, default, hint = f"{year} {floor}", "", f"Everyone has passed, but may still trade by name. {onward}"
    short = () if floor == "selling" else margin.who_is_short(state)
    if short:
        what = "all margin, due as this year ends" if last_year else "next year's margin charge"
        hint = f"{listed(map(state.name, short))} must sell before `next`, to cover {what}. Others may buy."
    advice = ""
    if last_year:
        advice = f"This is the last {floor} of the game. Whatever is held after it counts at the Closing prices."
    step = Key("Next", "next", "open buying" if floor == "selling" else _what_ends_the_year(state))
    does = "passes" if player else "opens buying"
    headline, keys = f"{when}: {floor} is open", (Keys("", (step,)),)
    return Waiting(floor, prompt, headline, hint, examples, default, short, advice, default_does=does, keys=keys)


def _what_ends_the_year(state: Market) -> str:
    if state.period < state.years:
        return f"end {state.when()}"
    repaying = ", repay all margin" if state.house["margin"] == "on" else ""
    return f"end trading for good{repaying}, and go on to the Closing prices"


def out_of_order(state: Market, reason: str, rule: str = "year") -> Refusal:
    return Refusal(reason, rule, waiting(state).hint)
