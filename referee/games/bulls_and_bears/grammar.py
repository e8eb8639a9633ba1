"""The verbs of Bulls and Bears, and its bare answers."""

from collections import Counter
from collections.abc import Iterator
from copy import copy

from referee.core import limits
from referee.core.entries import Entry, Lesson, Roll
from referee.core.rules import Refusal
from referee.core.state import BANK, CASH, Named
from referee.core.text import dollars, quoted
from referee.games.bulls_and_bears import bills
from referee.games.bulls_and_bears.effect_grammar import EFFECTS_HELP, kind_of, read_face, stocks
from referee.games.bulls_and_bears.effects import Effect
from referee.games.bulls_and_bears.entries import (
    Appoint,
    Claim,
    Deal,
    Draw,
    Goods,
    HandBill,
    Move,
    PayInKind,
    SellBack,
    Settle,
    TakeSeat,
    TeachBoard,
    TeachCard,
    TeachSpace,
    TeachStock,
    UseWarrant,
    Walk,
)
from referee.games.bulls_and_bears.state import CERTIFICATE, CERTIFICATES, SEAT, WARRANT, Exchange
from referee.games.bulls_and_bears.waiting import need
from referee.language import shared
from referee.language.errors import Unrecognised
from referee.language.grammar import BANK_WORDS, Scene, Verb, never
from referee.language.words import Offer, Words, as_number

_AFTER_CASH = ("to", "from", "for", "and", ",", "+")


def _holdings(state: Exchange, owner: str | None) -> Iterator[Offer]:
    for named in state.assets():
        par = f"par {dollars(state.par(named.id))}" if state.par(named.id) else ""
        if owner is None:
            yield Offer(quoted(named.name), par)
        elif held := state.held(owner, named.id):
            yield Offer(quoted(named.name), f"holds {held // state.unit(named.id)}{par and ', '}{par}")


def read_good(words: Words, scene: Scene[Exchange], owner: str | None = None) -> tuple[str, int]:
    state = scene.state
    everything = bool(owner and words.skip("all"))
    in_dollars = words.peek().startswith("$")
    count = None if everything else words.maybe_number()
    if count is not None and (in_dollars or words.skip("cash", "dollars") or words.peek() in _AFTER_CASH):
        return CASH, count
    unit = words.skip("shares", "certificate", "certificates")
    words.skip("of")
    words.offer(lambda: _holdings(state, owner))
    if count is not None and words.done and not unit:
        return CASH, count
    asset = words.name(state.assets(), "a stock, `seat` or `warrant`", offered=False)
    if everything and owner:
        return asset, state.held(owner, asset) or state.unit(asset)
    if count is None and not words.peek().startswith("$"):
        count = words.maybe_number()
    if count is None:
        return asset, state.unit(asset)
    if 0 < count <= CERTIFICATES and unit != "shares":
        return asset, count * state.unit(asset)
    if asset in state.stocks and count and not count % CERTIFICATE and unit in ("", "shares"):
        return asset, count
    raise Refusal(
        f"{count:,} is no amount of {state.label(asset)}.", "money", "Give 1 to 9 certificates, or hundreds of shares."
    )


def _goods(words: Words, scene: Scene[Exchange], owner: str | None) -> Goods:
    goods: Counter[str] = Counter()
    while not goods or words.skip("and", ",", "+"):
        words.skip("and")
        asset, amount = read_good(words, scene, owner)
        goods[asset] += amount
    return tuple(goods.items())


def _terms(words: Words, scene: Scene[Exchange], toward: str) -> tuple[str, Goods]:
    """`to bob for 900`, or `for 900 to bob`."""
    if words.need(toward, "for") == "for":
        price = _goods(words, scene, None)
        words.need(toward, "with")
        return scene.player(words), price
    other = scene.player(words)
    words.need("for")
    return other, _goods(words, scene, other if toward == "to" else words.subject)


def _sell(words: Words, scene: Scene[Exchange]) -> Entry:
    if words.remaining().casefold() in ("all", "everything") and words.offers is None:
        words.at, held = len(words.items), scene.state.books[words.subject]
        everything = tuple((asset, n) for asset, n in held.items() if n and scene.state.par(asset))
        return SellBack(words.subject, everything or ((SEAT, 1),))
    goods = _goods(words, scene, words.subject)
    if [word.key for word in words.items[words.at :] if word.key != "the"] in (["to", bank] for bank in BANK_WORDS):
        words.at = len(words.items)
    if words.done:
        words.offer(lambda: [Offer("to", "sell to a player instead")])
        return SellBack(words.subject, goods)
    other, price = _terms(words, scene, "to")
    return Deal(words.subject, other, goods, price)


def _buy(words: Words, scene: Scene[Exchange]) -> Entry:
    goods = _goods(words, scene, None)
    if words.done and goods == ((SEAT, 1),) and scene.state.seat_offered:
        return TakeSeat(words.subject)
    words.usage = "The Exchange sells only by order of a space. From a player: bob buy steel from ann for 900"
    other, price = _terms(words, scene, "from")
    return Deal(other, words.subject, goods, price)


def _trade(words: Words, scene: Scene[Exchange]) -> Deal:
    goods = _goods(words, scene, words.subject)
    other, price = _terms(words, scene, "to")
    return Deal(words.subject, other, goods, price)


def _pay(words: Words, scene: Scene[Exchange]) -> PayInKind:
    creditor = scene.player(words)
    words.need("with")
    goods = _goods(words, scene, words.subject)
    words.need("for")
    return PayInKind(words.subject, creditor, goods, words.number("how much of the debt it pays"))


def _claim(words: Words, scene: Scene[Exchange]) -> Claim:
    words.skip("from")
    return Claim(words.subject, None if words.done else scene.player(words))


def _warrant(words: Words, scene: Scene[Exchange]) -> UseWarrant:
    stock = words.name(stocks(scene.state), "a stock")
    return UseWarrant(words.subject, stock, words.number("the price") if words.take("for") else None)


def _bill(words: Words, scene: Scene[Exchange]) -> HandBill:
    debtor, amount = scene.player(words), words.number("the dollars")
    words.need("to")
    return HandBill(debtor, scene.account(words), amount, words.text("the reason", limits.NOTE))


def _move(words: Words, scene: Scene[Exchange]) -> Move:
    player = scene.player(words)
    words.skip("to")
    words.skip("space")
    return Move(player, 0 if words.skip("start") else words.number("a space's number"))


def _roll(words: Words, scene: Scene[Exchange]) -> Roll:
    roll = shared.read_roll(words, scene)
    return Roll(divmod(roll.dice[0], 10), random=roll.random) if len(roll.dice) == 1 and roll.dice[0] > 9 else roll


def _card(words: Words, scene: Scene[Exchange]) -> Draw:
    state = scene.state
    random = words.take_last("random")
    if random and words.done:
        return _draw_at_random(scene)
    named = [Named(face.label, face.label) for face in state.cards.values() if face.label]
    words.offer(lambda: (Offer(quoted(f.label) or f.spell(state), f.meaning(state)) for f in state.cards.values()))
    typed = words.remaining().strip('"').casefold()
    if not words.done and typed in state.cards and state.cards[typed].label:
        words.at = len(words.items)
        return Draw(state.cards[typed].label, random=random)
    by_name = copy(words)
    try:
        return Draw(face=read_face(words, state), random=random)
    except Refusal as refusal:
        if (name := by_name.maybe_name(named)) and by_name.done:
            words.at = by_name.at
            return Draw(name, random=random)
        if typed and not any(word.key == ":" or kind_of(word.key) for word in by_name.items[by_name.at :]):
            refusal.instead = f"For a new card, add what it says: `{typed}: collect 300`."
        raise


def _draw_at_random(scene: Scene[Exchange]) -> Draw:
    state = scene.state
    kept = any(state.held(player, WARRANT) for player in state.playing)
    pack = [key for key, face in state.cards.items() if not (kept and Effect("warrant") in face.effects)]
    if not pack:
        raise Refusal("I know no cards to draw from.", "edition", "Type what a card says, or play edition=practice.")
    face = state.cards[scene.chance.choice([key for key in pack if key not in state.drawn] or pack)]
    return Draw(face.label, None if face.label else face, random=True)


def _stock(words: Words) -> TeachStock:
    if words.done or len(words.items) - words.at < 2 or (par := as_number(words.items[-1].key)) is None:
        words.at = len(words.items)
        raise words.expected("the stock's name and its par value")
    words.items = words.items[:-1]
    for filler in ("value", "par", ",", ":"):
        words.take_last(filler)
    name = words.text("the stock's name", limits.NAME)
    return TeachStock(name.title() if name.islower() else name, par)


def _board(words: Words, state: Exchange) -> TeachBoard:
    size = words.number("the number of spaces")
    if words.done and state.size and not state.toll:
        return TeachBoard(state.size, size)
    words.skip("spaces")
    words.skip(",", "and")
    words.skip("toll", "corner")
    return TeachBoard(size, words.number("the number of the last corner"))


def read_lesson(words: Words, scene: Scene[Exchange]) -> Lesson:
    match words.need("space", "card", "stock", "board"):
        case "stock":
            return _stock(words)
        case "board":
            return (
                Walk(bool(words.skip("done"))) if words.done or words.peek() == "done" else _board(words, scene.state)
            )
        case "space":
            return TeachSpace(words.number("the space's number"), read_face(words, scene.state))
    return TeachCard(read_face(words, scene.state))


def read_answer(words: Words, scene: Scene[Exchange]) -> Entry:
    state, now = scene.state, need(scene.state)
    if now == "stock" and not shared.looks_like_a_throw(words):
        words.usage = "For example: Acme Copper 300"
        return _stock(words)
    if now == "board" and words.peek()[:1].isdigit():
        words.usage = "For example: 40 30"
        return _board(words, state)
    if now == "space" and state.walk and words.take("done"):
        return Walk(done=True)
    if now == "space" and not shared.looks_like_a_throw(words):
        return TeachSpace(state.pause.space if state.pause else state.walk or 0, read_face(words, state))
    if now == "card" and (words.peek() == "random" or not shared.looks_like_a_throw(words)):
        return _card(words, scene)
    if now == "seat" and (answer := words.take("yes", "no") or words.skip("y", "n")):
        return TakeSeat(state.turn) if answer[0] == "y" else Settle()
    if now == "bill":
        sales = (SellBack(debtor, bills.covering_sale(state, debtor)) for debtor in state.bills)
        words.offer(lambda: (Offer(sale.spell(state), "covers it, sparing the largest holdings", 0) for sale in sales))
    if shared.looks_like_a_throw(words):
        return _roll(words, scene)
    return _named_answer(words, scene, now)


def _named_answer(words: Words, scene: Scene[Exchange], now: str) -> Entry:
    """`ann 6 6`, `ann rolls 6 6`, or a name alone for the Treasurer."""
    found, length = words.candidates(scene.players())
    words.at += length
    if len(found) == 1 and now == "opening" and words.done and words.offers is None:
        return Appoint(found[0].id)
    words.skip("rolls", "rolled", "throws", "threw")
    if len(found) != 1 or not shared.looks_like_a_throw(words):
        raise Unrecognised("")
    if (thrower := scene.state.on_turn()) and thrower != found[0].id:
        raise Refusal(f"It is {scene.state.name(thrower)}'s throw.", "move", "`log` shows whether one was missed.")
    return _roll(words, scene)


def _trading(state: Exchange, player: str) -> bool:
    return need(state) not in ("over", "space", "stock", "board")


def _has_goods(state: Exchange, player: str) -> bool:
    return _trading(state, player) and any(n for asset, n in state.books[player].items() if asset != CASH)


VERBS: tuple[Verb[Exchange], ...] = (
    Verb(
        "sell",
        _sell,
        "sell to the Exchange at par, or to a player",
        ("ann sell kodak", "ann sell 200 kodak", "ann sell seat", "ann sell steel to bob for 900"),
        _has_goods,
        by_player=True,
        also=("sells", "sold"),
    ),
    Verb(
        "buy",
        _buy,
        "buy from another player",
        ("bob buy steel from ann for 900", "ann buy seat"),
        _trading,
        by_player=True,
        also=("buys", "bought"),
    ),
    Verb(
        "trade",
        _trade,
        "swap, with cash on either side",
        ("ann trade steel to bob for kodak and 200",),
        _has_goods,
        by_player=True,
        also=("trades", "swap", "swaps"),
    ),
    Verb(
        "pay",
        _pay,
        "give a creditor stock against an open debt",
        ("ann pay bob with kodak for 1500",),
        lambda state, player: player in state.bills and state.bills[player].owed.keys() != {BANK},
        by_player=True,
        also=("pays",),
    ),
    Verb(
        "claim",
        _claim,
        "claim a corner fee before that piece moves on",
        ("bob claim", "bob claim ann"),
        never,
        by_player=True,
        also=("claims",),
    ),
    Verb(
        "warrant",
        _warrant,
        "give up a Warrant to buy one certificate",
        ("ann warrant steel", "ann warrant steel for 300"),
        lambda state, player: _trading(state, player) and state.held(player, WARRANT) > 0,
        by_player=True,
    ),
    Verb(
        "roll",
        _roll,
        "enter a throw: both dice",
        ("roll 3 4", "34", "roll random"),
        lambda state, _: need(state) in ("throw", "opening"),
        also=("rolled",),
    ),
    Verb(
        "card",
        _card,
        "enter a Stock Pool card, by name or by what it says",
        ("card collect 300", "card tip: collect 300, forward 2", "card tip", "card random"),
        lambda state, _: need(state) == "card",
    ),
    Verb(
        "settle",
        lambda words, scene: Settle(),
        "fill a Sell order at the Exchange, or end a ruling by hand",
        ("settle",),
        everyday=True,
    ),
    Verb(
        "treasurer",
        lambda words, scene: Appoint(BANK if words.take("none") else scene.player(words)),
        "choose who starts, in place of the opening throws",
        ("treasurer ann", "treasurer none"),
        lambda state, _: not state.under_way,
    ),
    Verb(
        "bill", _bill, "open a bill by hand", ('bill ann 700 to bank "card"',), _trading, reserved=False, everyday=True
    ),
    Verb("move", _move, "put a piece right, with no effects", ("move ann 17",), _trading, everyday=True),
    Verb(
        "join",
        shared.read_join,
        "seat a latecomer, before the first move",
        ("join Dee",),
        lambda state, _: not state.under_way,
        mistaken_for="joins add",
    ),
    Verb(
        "teach",
        shared.read_lesson,
        "tell the referee what your box says",
        (
            "teach space 17: pay 500",
            'teach space 9 "Transfer Tax": pay 1 per share',
            "teach card tip: collect 300, forward 2",
            'teach stock "Acme Copper" 300',
            "teach board 40 toll 30",
            "teach board",
        ),
        note=EFFECTS_HELP,
    ),
)
