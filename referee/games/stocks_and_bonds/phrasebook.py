"""What people say at a table of Stocks & Bonds, and the entries that it may mean."""

from referee.core.entries import who
from referee.games.stocks_and_bonds.facts import facts
from referee.games.stocks_and_bonds.spoken_orders import orders
from referee.games.stocks_and_bonds.state import BONDS, LABELS, Market
from referee.games.stocks_and_bonds.year import due
from referee.language import everyday
from referee.language.grammar import ParseContext, Phrasebook
from referee.language.said import ASSET, NUMBER, PLAYER, UNKNOWN, Meaning, Said

_WORDS = {
    "filler": "muni, each of, worth of, back, as he can, as she can, as they can, as possible",
    "max": """max, maximum, as much, as many, as much as he can, as much as she can,
        as many as he can, as many as she can, all he can, all she can, the most""",
    "margin": "margin, credit",
    "in cash": "in cash, for cash, with cash, paying cash, pays cash",
    "lots": "lot, block, certificate, cert",
    "repay": "repay, repaid, pay off, paid off, pay back, paid back, pay down, paid down",
    "pass": "pass, done, finished, stand pat, stood pat, skip",
    "trade": "trade, trading, moves",
    "next": "next",
    "card": "card, situation, draw, drew, drawn, pull, read, news",
    "points": "point, pts, pt",
    "dividend": "dividend, div, divs, divvy, divi, yield, interest",
    "market": "market, calculator, calc",
    "bull": "bull, bullish, odd",
    "bear": "bear, bearish, even",
}
_LOOSE_WORDS = {
    "pass": """sit out, sat out, sit tight, sit, stay, stay put, keep, kept, stick, good, fine, all set, set, ready,
        through, check, is out, holds, is holding, hold off, no thanks""",
    "next": """move on, go on, carry on, continue, proceed, end, close, open, start, begin, new, onto, on to, finish,
        is over, time, phase, floor, thats it, thats all""",
    "add": "add",
    "put": "put",
    "max": "all in, goes all in, go all in",
    "short": "short",
}
_THE_FLOOR = ("buy", "sell", "trade", "progress", "for", "with", "to", "from", "get", "has", "it", "shares", "own")


def _propose(said: Said, context: ParseContext[Market]) -> list[Meaning]:
    state = context.state
    if state.floor == "closed":
        return _card(said, state) if due(state) == "card" else _throw(said, state)
    if not said.has(NUMBER, "repay", "max") and (finished := _finishing(said, state)):
        return finished
    return orders(said, context)


def _throw(said: Said, state: Market) -> list[Meaning]:
    thrown = everyday.dice(said)
    if not thrown or not everyday.is_about_dice(said, "market", "bull", "bear", "price"):
        return []
    trend = state.trend or ("bull" if sum(thrown) % 2 else "bear")
    if any(token.kind != trend for token in said.all("bull", "bear")):
        return []
    # A line that names the other throw may be a slip, or a correction of the last one.
    named = {"calculator" if token.text.startswith("calc") else "market" for token in said.all("market")}
    if named and due(state) not in named and not said.has("bull", "bear"):
        return []
    certain = said.has("roll", "double") and not said.has("market") and len(said.numbers) < 3
    return [Meaning(everyday.roll_line(thrown), certain)]


def _card(said: Said, state: Market) -> list[Meaning]:
    banners = {token.kind for token in said.all("bull", "bear")}
    lead = f"card {banners.pop()}" if len(banners) == 1 and state.house["market"] == "card" else "card"
    said = said.without("card", "points", "bull", "bear", "market", "shares", "per share", "price", "get", "pay")
    if not said.has(ASSET, NUMBER):
        none = said.has("not", "nothing", "pass") and said.only("not", "nothing", "pass", "happened", "oops", UNKNOWN)
        return [Meaning(f"{lead} none")] if none and len(said.all(UNKNOWN)) <= 1 else []
    if said.has("not", "oops", "to", "at", "buy", "sell", "undo", "instead of") or BONDS in said.ids(ASSET):
        return []
    dividend = ""
    if said.has("dividend"):
        at = said.tokens.index(said.all("dividend")[0])
        beside = [said.tokens[n] for n in (at + 1, at - 1) if said.kind_at(n) == NUMBER]
        rate = next(iter([token for token in beside if token.in_dollars] or beside), None)
        if not rate:
            return []
        dividend = f" dividend {rate.number}"
        said = Said(said.line, tuple(token for token in said if token != rate))
    moves = _moves(said)
    if not moves or (dividend and len(moves) > 1):
        return []
    signed = all(move.split()[-1][0] in "+-" for move in moves)
    certain = signed and said.only(ASSET, NUMBER, "up", "down", "dividend", "each", "both", "with", "for")
    return [Meaning(f"{lead} {' '.join(moves)}{dividend}", certain and not _carries_a_sign_over(said))]


def _carries_a_sign_over(said: Said) -> bool:
    return len(said.all("up", "down")) < len(said.numbers)


def _moves(said: Said) -> list[str]:
    """Each stock with its points. Several stocks can share one figure, and a direction holds until the next."""
    marks = said.all(ASSET, NUMBER, "up", "down")
    if not said.has(ASSET) or not said.has(NUMBER):
        return []
    points_first = said.all(ASSET, NUMBER)[0].kind == NUMBER
    trailing = marks[-1].kind in ("up", "down") and len(said.all("up", "down")) == 1
    sign = {"up": "+", "down": "-"}.get(marks[-1].kind, "") if trailing else ""
    moves: list[str] = []
    stocks: list[str] = []
    points = ""
    for token in marks:
        if token.kind in ("up", "down"):
            sign = "+" if token.kind == "up" else "-"
        elif token.kind == ASSET and points_first:
            moves.append(f"{LABELS[token.id]} {points}")
            stocks.append(token.id)
        elif token.kind == ASSET:
            stocks.append(token.id)
        elif points_first:
            if points and not stocks:
                return []
            points, stocks = f"{sign}{token.number}", []
        else:
            if not stocks:
                return []
            moves += [f"{LABELS[stock]} {sign}{token.number}" for stock in stocks]
            stocks = []
    if marks[-1].kind in ("up", "down") and not trailing:
        return []
    return moves if bool(stocks) == points_first else []


def _finishing(said: Said, state: Market) -> list[Meaning]:
    """Some players have finished on this floor, or all have."""
    players = said.ids(PLAYER)
    declines = said.has("pass", "nothing") or (said.has("not") and said.has("buy", "sell", "trade", "get"))
    kinds = ("pass", "nothing", "not", *_THE_FLOOR)
    if players:
        holds = said.has("has") and said.only(PLAYER, "has") and said.all("has")[0].text.startswith("hold")
        if (said.has("not") and said.has("pass")) or not (declines or holds) or not said.only(PLAYER, *kinds, "all"):
            return []
        passes = "; ".join(f"{who(state, player)} pass" for player in players)
        return [Meaning(passes, certain=not said.has("not", "has", "all"))]
    if not said.only("next", "everyone", "nobody", "all", *kinds, UNKNOWN) or len(said.all(UNKNOWN)) > 1:
        return []
    if said.has("not") and (said.has("pass", "next") or said.tokens[0].text != "no"):
        return []
    if not (said.has("next", "nobody") or declines):
        return []
    selling = state.floor == "selling"
    if selling and any(token.text.startswith("year") for token in said.all("progress")):
        return []  # Buying comes first.
    opens = said.has("to") or any(token.text.startswith(("open", "start", "begin", "on")) for token in said.all("next"))
    if state.floor == "buying" and ((said.has("sell") and not said.has("buy")) or (said.has("buy") and opens)):
        return []  # Selling is already over, and this must not end the year.
    if said.only("pass", "nothing") and said.tokens[0].text != "done" and state.unfinished():
        return [Meaning(f"{who(state, state.unfinished()[0])} pass")]
    return [Meaning("next")]


PHRASEBOOK = Phrasebook(
    words=_WORDS,
    loose_words=_LOOSE_WORDS,
    nicknames={"vpl": "valley", "vp l": "valley", "tc": "tri"},
    verbs=("repay", "pass", "next"),
    topics=("dividend", "margin", "market", "bull", "bear"),
    propose=_propose,
    facts=facts,
)
