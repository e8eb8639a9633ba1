"""What people say at a table of Stocks & Bonds, and the entries that it may mean."""

from referee.core.entries import who
from referee.games.stocks_and_bonds.language.facts import facts
from referee.games.stocks_and_bonds.language.spoken_cards import card
from referee.games.stocks_and_bonds.language.spoken_orders import orders
from referee.games.stocks_and_bonds.rules.state import Market
from referee.games.stocks_and_bonds.rules.year import due
from referee.language.grammar import ParseContext, Phrasebook
from referee.language.guessing import everyday
from referee.language.guessing.said import ASSET, NUMBER, PLAYER, UNKNOWN, Meaning, Said, Token

_WORDS = {
    "filler": "worth of, back, as he can, as she can, as they can, as possible",
    "max": """max, maximum, as much, as many, as much as he can, as much as she can, as many as he can,
        as many as she can, all he can, all she can, the most""",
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
    "pass": """will wait, ll wait, is waiting, next player, next person, sit out, sat out, sit this one out, sit tight,
        sit, stay, stay put, stick, good, fine, all set, set, ready, through, check, is out, holds, is holding,
        hold off, no thanks, had enough, saves, saving, waits, happy, content, abstain""",
    "next": """that does it, move to, move on, go on, carry on, continue, proceed, end, close, open, start, begin, new,
        onto, on to, finish, is over, time, phase, floor, thats it, thats all, thats everyone, thats everybody, wrap up,
        done with""",
    "up": "boost, surge, spike, raise, lift, improve, rocket, leap, appreciate",
    "down": "knock, hit, crash, tank, slump, slide, slid, subtract, deduct, cut, shave, plummet, dive, sank, collapse",
    "good": "good news",
    "bad": "bad news",
    "nothing": "blank",
    "not": "declines, declined",
    "doubt": "split",
    "after": "after",
    "sell": "hand over",
    "trade": "swap, switch, convert, exchanges, exchanged",
    "margin": "half down, pay half, half now, with borrowed money, leveraged, on tick",
    "in cash": "no margin, without margin, not on margin, paid in full",
    "add": "add",
    "put": "put",
    "max": "all in, goes all in, go all in, max out",
    "short": "short",
}
_THE_FLOOR = ("buy", "sell", "trade", "progress", "for", "with", "to", "from", "get", "has", "it", "shares", "own")
_DECLINING = ("pass", "nothing", "not", "keep", "after all")


def _propose(said: Said, context: ParseContext[Market]) -> list[Meaning]:
    state = context.state
    said = _without_the_year(said, state)
    if state.floor == "closed":
        return card(said, state) if due(state) == "card" else _throw(said, state)
    if not said.has(NUMBER, "repay", "max"):
        finished = _passing(said, state) if said.has(PLAYER) else _closing_the_floor(said, state)
        if finished:
            return finished
    return orders(said, context)


def _without_the_year(said: Said, state: Market) -> Said:
    """In Year 2, "year 2" adds nothing, and "year 3" is the next."""
    at = said.first("progress")
    if said.kind_at(at + 1) != NUMBER or not said.tokens[at].text.startswith("year"):
        return said
    before, year, after = said.tokens[: at + 1], said.tokens[at + 1].number, said.tokens[at + 2 :]
    if year == state.period + 1:
        return said.with_tokens([*before, Token("next"), *after])
    if year != state.period:
        return said
    return said.with_tokens([*(before[:-1] if said.part(at + 2).has(NUMBER) else before), *after])


def _throw(said: Said, state: Market) -> list[Meaning]:
    thrown = everyday.dice(said)
    if not thrown or not everyday.is_about_dice(said, "market", "bull", "bear", "price", "to", "next"):
        return []
    trend = state.trend or ("bull" if sum(thrown) % 2 else "bear")
    if said.has("bull", "bear") and not said.has(trend):
        return []
    # A line that names the other throw may be a slip, or a correction of the last one.
    named = {"calculator" if token.text.startswith("calc") else "market" for token in said.all("market")}
    if named and due(state) not in named and not said.has("bull", "bear"):
        return []
    certain = (
        said.has("roll", "double") and not said.has("market", "for", "to", "progress", "next") and len(said.numbers) < 3
    )
    return [Meaning(everyday.roll_line(thrown), certain)]


def _passing(said: Said, state: Market) -> list[Meaning]:
    """The players who are named have finished on this floor."""
    if said.has("keep"):  # What they keep makes no difference.
        said = said.without(ASSET, "everything", "question")
        if said.has("buy", "sell", "trade", "get") and not said.has("not", "nothing"):
            return []
    most_unknown = 1 if said.has_run("not", "trade") or said.has("nothing") else 0
    if (
        not said.only(PLAYER, *_DECLINING, *_THE_FLOOR, "all", "both", "books", "he", "does", UNKNOWN)
        or said.unknowns > most_unknown
    ):
        return []
    if said.has("not"):
        declines = not said.has("pass", "keep") and (said.has("buy", "sell", "trade", "get") or said.uses("no", "nope"))
        # In "Bob isn't buying, Ann is", the denial is only about Bob.
        declines = declines and not said.part(said.first("not")).has_run("and", PLAYER)
    else:
        declines = said.has("pass", "nothing", "keep") or said.uses("hold", "holding")
    passes = "; ".join(f"{who(state, player)} pass" for player in said.ids(PLAYER))
    return [Meaning(passes, certain=not said.has("not", "has", "all", "keep", "books"))] if declines else []


def _closing_the_floor(said: Said, state: Market) -> list[Meaning]:
    """Nobody is named, so it is about everyone, or about the player who has the floor."""
    if said.uses("advance"):
        said = said.reading("up", "next")
    if not said.only("next", "everyone", "nobody", "all", "market", *_DECLINING, *_THE_FLOOR, UNKNOWN):
        return []
    if said.unknowns > 1 or (said.has("not") and (said.has("pass", "next") or said.tokens[0].text != "no")):
        return []
    is_time_to_buy = state.floor == "selling" and said.only("buy", "to") and said.uses("now", "buying")
    is_over = said.has("buy", "sell", "trade") and said.has("not")
    is_over |= (said.has("buy", "sell", "trade") or said.uses("year", "year's")) and said.uses("over")
    if not (said.has("next", "nobody", "pass", "nothing") or is_time_to_buy or is_over) or _is_out_of_step(said, state):
        return []
    if said.only("pass", "nothing") and not said.uses("done", "finished") and state.unfinished():
        return [Meaning(f"{who(state, state.unfinished()[0])} pass")]
    return [Meaning("next")]


def _is_out_of_step(said: Said, state: Market) -> bool:
    """Whether the line speaks of another floor than the one that is open."""
    if state.floor == "selling":
        return any(token.text.startswith("year") for token in said.all("progress"))
    opens = said.has("to") or any(token.text.startswith(("open", "start", "begin", "on")) for token in said.all("next"))
    opens_buying = said.has("buy") and opens and not said.has("nobody", "progress")
    return state.floor == "buying" and (opens_buying or (said.has("sell") and not said.has("buy")))


PHRASEBOOK = Phrasebook(
    words=_WORDS,
    loose_words=_LOOSE_WORDS,
    nicknames={"vpl": "valley", "vp l": "valley", "tc": "tri", "muni": "bonds", "munis": "bonds"},
    verbs=("repay", "pass", "next"),
    topics=("dividend", "margin", "market", "bull", "bear"),
    terms=("margin",),
    propose=_propose,
    facts=facts,
)
