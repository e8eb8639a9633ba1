"""What people say at a table of Bulls and Bears, and the entries that it may mean."""

from referee.core.entries import who
from referee.core.text import quoted
from referee.games.bulls_and_bears.facts import facts
from referee.games.bulls_and_bears.spoken_deals import deals
from referee.games.bulls_and_bears.state import SEAT, WARRANT, Exchange
from referee.games.bulls_and_bears.waiting import need
from referee.language import everyday
from referee.language.grammar import ParseContext, Phrasebook
from referee.language.said import ASSET, NUMBER, PLAYER, UNKNOWN, Meaning, Said

_WORDS = {
    "filler": "back, on the exchange, on the stock exchange, straight, even, railroad",
    "certificates": "certificate, cert, cer, block, lot",
    "trade": "trade, swap, switch, exchanges, exchanged",
    "claim": "claim",
    "corner": "corner",
    "fee": "fee",
    "use": "use, exercise, play",
    "settle": "settle",
    "order": "sell order, order",
    "treasurer": "treasurer",
    "move": "move, piece, token, pawn",
    "space": "space, square",
    "start": "start",
    "at par": "at par, for par, at face value",
}
_LOOSE_WORDS = {
    "claim": "demand, call, charge, invoke",
    "settle": """accept, fill, no takers, no buyers, no buyer, no offers, no bids, nobody wants it, no one wants it,
        nobody bids, done""",
    "move": "put, belongs, should be on, should be at",
    "short": "short, need, raise",
    "add": "add",
}
_TOTALS = {2: [1, 1], 3: [1, 2], 11: [5, 6], 12: [6, 6]}  # Those that only one pair of dice can make.


def _propose(said: Said, context: ParseContext[Exchange]) -> list[Meaning]:
    state = context.state
    if said.has("not", "nothing", "oops"):
        return []
    for propose in (_throw, _treasurer, _claim, _warrant, _settle, _move):
        if meanings := propose(said, state):
            return meanings
    return deals(said, state)


def _throw(said: Said, state: Exchange) -> list[Meaning]:
    thrown, certain = everyday.dice(said), said.has("roll", "double") and len(said.numbers) < 3
    if not thrown or not everyday.is_about_dice(said, "treasurer") or set(said.ids(PLAYER)) - {state.on_turn()}:
        return []
    if said.has(UNKNOWN) and said.kind_at(0) == UNKNOWN and said.kind_at(1) == "roll":
        return []  # It may be the name of someone who is not playing.
    if len(thrown) == 1:
        thrown, certain = _TOTALS.get(thrown[0], []) if certain else [], False
    return [Meaning(everyday.roll_line(thrown), certain)] if thrown else []


def _treasurer(said: Said, state: Exchange) -> list[Meaning]:
    if state.under_way or len(said.all(PLAYER)) != 1 or not said.has("treasurer", "start"):
        return []
    if not said.only(PLAYER, "treasurer", "start", "get", "make that"):
        return []
    return [Meaning(f"treasurer {who(state, said.ids(PLAYER)[0])}")]


def _claim(said: Said, state: Exchange) -> list[Meaning]:
    """Each open fee that agrees with every name and figure in the line."""
    players, pays = said.ids(PLAYER), said.has("pay", "owe", "give")
    if said.has("buy", "sell", "trade", "bank") or len(said.all(UNKNOWN)) > everyday.MOST_UNKNOWN + 1:
        return []
    asked = said.has("claim", "corner", "fee")
    if not asked and not ((pays or said.has("get")) and len(players) == 2 and not said.has(ASSET, UNKNOWN)):
        return []
    meanings = []
    for fee in state.fees:
        fits = set(players) <= {fee.holder, fee.debtor} and set(said.ids(ASSET)) <= {fee.stock}
        fits = fits and set(said.numbers) <= {fee.amount, fee.certificates}
        if said.kind_at(0) == PLAYER and said.has("claim", "get", "pay", "owe", "give"):
            doer = said.all("claim", "get", "pay", "owe", "give")[0]
            fits = fits and players[0] == (fee.holder if doer.kind in ("claim", "get") else fee.debtor)
        if fits:
            line = f"{who(state, fee.holder)} claim {who(state, fee.debtor)}"
            meanings.append(Meaning(line, certain=said.has("claim") and bool(players)))
    return meanings


def _warrant(said: Said, state: Exchange) -> list[Meaning]:
    assets, players = said.ids(ASSET), said.ids(PLAYER)
    stocks = [asset for asset in assets if asset not in (SEAT, WARRANT)]
    if WARRANT not in assets or len(stocks) != 1 or len(players) > 1 or len(said.all(UNKNOWN)) > 1:
        return []
    sums = [token.number for token in said.all(NUMBER) if token.in_dollars or token.number not in (1, 100)]
    if len(sums) > 1 or any(figure < 100 for figure in sums):
        return []
    price = f" for {sums[0]}" if sums else ""
    certain = said.has("use", "with") and not sums and not said.has("sell")
    holders = players or [player for player in state.playing if state.held(player, WARRANT)]
    return [Meaning(f"{who(state, p)} warrant {quoted(state.label(stocks[0]))}{price}", certain) for p in holders]


def _settle(said: Said, state: Exchange) -> list[Meaning]:
    """The Sell order goes to the Exchange, however that is put."""
    if not state.orders:
        return [Meaning("settle")] if said.has("settle") and said.only("settle", "it") else []
    kinds = (PLAYER, ASSET, NUMBER, "settle", "sell", "get", "buy", "pay", "give", "bank", "order", "price", "books")
    between = ("he", "it", "own", "to", "for", "at", "from", "with", "shares", "certificates", "per share", "has")
    if not said.only(*kinds, *between, "nobody", UNKNOWN) or len(said.all(UNKNOWN)) > 1:
        return []
    if any(said.kind_at(at - 1) == "to" for at, token in enumerate(said) if token.kind == UNKNOWN):
        return []
    if set(said.ids(PLAYER)) - {state.turn} or set(said.ids(ASSET)) - {state.orders[0]}:
        return []
    for at, token in enumerate(said):
        if token.kind == NUMBER and token.number != state.throw_price:
            per_share = said.kind_at(at + 1) == "per share" and token.number * 100 == state.throw_price
            if not per_share and (token.in_dollars or token.number not in (1, 100)):
                return []
    takes_the_price = said.has("get") and said.has(NUMBER, "price", "books", "it")
    return [Meaning("settle")] if said.has("settle", "sell", "bank", "nobody") or takes_the_price else []


def _move(said: Said, state: Exchange) -> list[Meaning]:
    places = [*said.numbers, *(0 for _ in said.all("start"))]
    if not (said.has("move") and said.has("to", "space", "start") and len(said.all(PLAYER)) == len(places) == 1):
        return []
    if not said.only("move", PLAYER, NUMBER, "to", "space", "start", "at") or "back" in said.line.casefold():
        return []
    return [Meaning(f"move {who(state, said.ids(PLAYER)[0])} {places[0]}")]


PHRASEBOOK = Phrasebook(
    words=_WORDS,
    loose_words=_LOOSE_WORDS,
    nicknames={"att": "telephone", "at t": "telephone", "phone": "telephone", "rca": "radio", "uss": "steel"}
    | {
        "b m": "boston",
        "b and m": "boston",
        "gen motors": "motors",
        "gen electric": "electric",
        "gen elec": "electric",
    },
    verbs=("trade", "claim", "use", "settle", "pay"),
    topics=("corner", "treasurer", "space", "short"),
    propose=_propose,
    facts=facts,
    awaits_wording=lambda state: need(state) in ("stock", "board", "space", "card"),
)
