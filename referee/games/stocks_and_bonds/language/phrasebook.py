"""What people say at a table of Stocks & Bonds, and the entries that it may mean."""

from referee.core.entries import Entry, Roll
from referee.games.stocks_and_bonds.language import vocabulary
from referee.games.stocks_and_bonds.language.spoken_cards import amended_card, card
from referee.games.stocks_and_bonds.language.spoken_lots import amended_trade
from referee.games.stocks_and_bonds.language.spoken_orders import orders
from referee.games.stocks_and_bonds.language.vocabulary import BEAR, BULL, MARKET, PASS, REPAY
from referee.games.stocks_and_bonds.rules.entries import Draw, Next, Pass, Trade
from referee.games.stocks_and_bonds.rules.posting import due
from referee.games.stocks_and_bonds.rules.state import Market
from referee.language.grammar import ParseContext, Phrasebook
from referee.language.guessing import everyday
from referee.language.speech.kinds import Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, UNKNOWN, OrderWords, Proposal, Replacement, Term

_TRADING: Kinds = ("buy", "sell", "trade", "get")
_THE_FLOOR: Kinds = (*_TRADING, "progress", "for", "with", "to", "from", "has", "it", "shares", "own")
_DECLINING: Kinds = (PASS, "nothing", "not", "keep", "after all")


def _propose(said: OrderWords, context: ParseContext[Market]) -> list[Proposal]:
    state = context.state
    said = _without_the_year(said, state)
    if state.floor == "closed":
        return card(said, context) if due(state) == "card" else _throw(said, state)
    if not said.has(NUMBER, REPAY, "max"):
        finished = _passing(said, state) if said.has(PLAYER) else _closing_the_floor(said, state)
        if finished:
            return finished
    return orders(said, context)


def _without_the_year(said: OrderWords, state: Market) -> OrderWords:
    """In Year 2, "year 2" adds nothing, and "year 3" is the next."""
    at = said.first("progress")
    if said.kind_at(at + 1) != NUMBER or not said.tokens[at].text.startswith("year"):
        return said
    before, year, after = said.tokens[: at + 1], said.tokens[at + 1].number, said.tokens[at + 2 :]
    if year == state.period + 1:
        return said.with_tokens([*before, Term("next"), *after])
    if year != state.period:
        return said
    return said.with_tokens([*(before[:-1] if said.part(at + 2).has(NUMBER) else before), *after])


def _throw(said: OrderWords, state: Market) -> list[Proposal]:
    thrown = everyday.dice(said)
    if not thrown or not everyday.is_about_dice(said, MARKET, BULL, BEAR, "price", "to", "next"):
        return []
    trend = state.trend or ("bull" if sum(thrown) % 2 else "bear")
    if said.has(BULL, BEAR) and not said.has(BULL if trend == "bull" else BEAR):
        return []
    # A line that names the other throw may be a slip, or a correction of the last one.
    named = {"calculator" if token.text.startswith("calc") else "market" for token in said.all(MARKET)}
    if named and due(state) not in named and not said.has(BULL, BEAR):
        return []
    return [Proposal((Roll(tuple(thrown)),), everyday.is_a_plain_throw(said))]


def _passing(said: OrderWords, state: Market) -> list[Proposal]:
    """The players who are named have finished on this floor."""
    if said.has("keep"):  # What they keep makes no difference.
        said = said.without(ASSET, "everything", "question")
        if said.has(*_TRADING) and not said.has("not", "nothing"):
            return []
    most_unknown = 1 if said.has_run("not", "trade") or said.has("nothing") else 0
    words: Kinds = (PLAYER, *_DECLINING, *_THE_FLOOR, "all", "both", "books", "he", "does", UNKNOWN)
    if not said.only(*words) or said.unknowns > most_unknown:
        return []
    if said.has("not"):
        declines = not said.has(PASS, "keep") and (said.has(*_TRADING) or said.uses("no", "nope"))
        # In "Bob isn't buying, Ann is", the denial is only about Bob.
        declines = declines and not said.part(said.first("not")).has_run("and", PLAYER)
    else:
        declines = said.has(PASS, "nothing", "keep") or said.uses("hold", "holding")
    passes = tuple(map(Pass, said.ids(PLAYER)))
    return [Proposal(passes, said.is_shaped("(player (and )?)+pass "))] if declines else []


def _closing_the_floor(said: OrderWords, state: Market) -> list[Proposal]:
    """Nobody is named, so it is about everyone, or about the player who has the floor."""
    if said.uses("advance"):
        said = said.reading("up", "next")
    if not said.only("next", "everyone", "nobody", "all", MARKET, *_DECLINING, *_THE_FLOOR, UNKNOWN):
        return []
    if said.unknowns > 1 or (said.has("not") and (said.has(PASS, "next") or said.tokens[0].text != "no")):
        return []
    is_time_to_buy = state.floor == "selling" and said.only("buy", "to") and said.uses("now", "buying")
    is_over = said.has("buy", "sell", "trade") and said.has("not")
    is_over |= (said.has("buy", "sell", "trade") or said.uses("year", "year's")) and said.uses("over")
    if not (said.has("next", "nobody", PASS, "nothing") or is_time_to_buy or is_over) or _is_out_of_step(said, state):
        return []
    if said.only(PASS, "nothing") and not said.uses("done", "finished") and state.unfinished():
        return [Proposal((Pass(state.unfinished()[0]),))]
    return [Proposal((Next(),))]


def _is_out_of_step(said: OrderWords, state: Market) -> bool:
    """Whether the line speaks of another floor than the one that is open."""
    if state.floor == "selling":
        return any(token.text.startswith("year") for token in said.all("progress"))
    opens = said.has("to") or any(token.text.startswith(("open", "start", "begin", "on")) for token in said.all("next"))
    opens_buying = said.has("buy") and opens and not said.has("nobody", "progress")
    return state.floor == "buying" and (opens_buying or (said.has("sell") and not said.has("buy")))


def _amended(entry: Entry, change: Replacement, state: Market) -> Entry | None:
    if isinstance(entry, Draw):
        return amended_card(entry, change)
    return amended_trade(entry, change, state) if isinstance(entry, Trade) else None


PHRASEBOOK = Phrasebook(
    words=vocabulary.WORDS,
    loose_words=vocabulary.LOOSE_WORDS,
    nicknames=vocabulary.NICKNAMES,
    propose=_propose,
    amend=_amended,
)
