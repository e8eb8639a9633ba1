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


def _propose(words: OrderWords, context: ParseContext[Market]) -> list[Proposal]:
    state = context.state
    words = _without_the_year(words, state)
    if state.floor == "closed":
        return card(words, context) if due(state) == "card" else _throw(words, state)
    if not words.has(NUMBER, REPAY, "max"):
        finished = _passing(words, state) if words.has(PLAYER) else _closing_the_floor(words, state)
        if finished:
            return finished
    return orders(words, context)


def _without_the_year(words: OrderWords, state: Market) -> OrderWords:
    """In Year 2, "year 2" adds nothing, and "year 3" is the next."""
    at = words.first("progress")
    if words.kind_at(at + 1) != NUMBER or not words.tokens[at].text.startswith("year"):
        return words
    before, year, after = words.tokens[: at + 1], words.tokens[at + 1].number, words.tokens[at + 2 :]
    if year == state.period + 1:
        return words.with_tokens([*before, Term("next"), *after])
    if year != state.period:
        return words
    return words.with_tokens([*(before[:-1] if words.part(at + 2).has(NUMBER) else before), *after])


def _throw(words: OrderWords, state: Market) -> list[Proposal]:
    thrown = everyday.dice(words)
    if not thrown or not everyday.is_about_dice(words, MARKET, BULL, BEAR, "price", "to", "next"):
        return []
    trend = state.trend or ("bull" if sum(thrown) % 2 else "bear")
    if words.has(BULL, BEAR) and not words.has(BULL if trend == "bull" else BEAR):
        return []
    # A line that names the other throw may be a slip, or a correction of the last one.
    named = {"calculator" if token.text.startswith("calc") else "market" for token in words.all(MARKET)}
    if named and due(state) not in named and not words.has(BULL, BEAR):
        return []
    return [Proposal((Roll(tuple(thrown)),), everyday.is_a_plain_throw(words))]


def _passing(words: OrderWords, state: Market) -> list[Proposal]:
    """The players who are named have finished on this floor."""
    if words.has("keep"):  # What they keep makes no difference.
        words = words.without(ASSET, "everything", "question")
        if words.has(*_TRADING) and not words.has("not", "nothing"):
            return []
    most_unknown = 1 if words.has_run("not", "trade") or words.has("nothing") else 0
    allowed: Kinds = (PLAYER, *_DECLINING, *_THE_FLOOR, "all", "both", "books", "he", "does", UNKNOWN)
    if not words.only(*allowed) or words.unknowns > most_unknown:
        return []
    if words.has("not"):
        declines = not words.has(PASS, "keep") and (words.has(*_TRADING) or words.uses("no", "nope"))
        # In "Bob isn't buying, Ann is", the denial is only about Bob.
        declines = declines and not words.part(words.first("not")).has_run("and", PLAYER)
    else:
        declines = words.has(PASS, "nothing", "keep") or words.uses("hold", "holding")
    passes = tuple(map(Pass, words.ids(PLAYER)))
    return [Proposal(passes, words.is_shaped("(player (and )?)+pass "))] if declines else []


def _closing_the_floor(words: OrderWords, state: Market) -> list[Proposal]:
    """Nobody is named, so it is about everyone, or about the player who has the floor."""
    if words.uses("advance"):
        words = words.reading("up", "next")
    if not words.only("next", "everyone", "nobody", "all", MARKET, *_DECLINING, *_THE_FLOOR, UNKNOWN):
        return []
    if words.unknowns > 1 or (words.has("not") and (words.has(PASS, "next") or words.tokens[0].text != "no")):
        return []
    is_time_to_buy = state.floor == "selling" and words.only("buy", "to") and words.uses("now", "buying")
    is_over = words.has("buy", "sell", "trade") and words.has("not")
    is_over |= (words.has("buy", "sell", "trade") or words.uses("year", "year's")) and words.uses("over")
    if not (words.has("next", "nobody", PASS, "nothing") or is_time_to_buy or is_over) or _is_out_of_step(words, state):
        return []
    if words.only(PASS, "nothing") and not words.uses("done", "finished") and state.unfinished():
        return [Proposal((Pass(state.unfinished()[0]),))]
    return [Proposal((Next(),))]


def _is_out_of_step(words: OrderWords, state: Market) -> bool:
    """Whether the line speaks of another floor than the one that is open."""
    if state.floor == "selling":
        return any(token.text.startswith("year") for token in words.all("progress"))
    opens = words.has("to") or any(
        token.text.startswith(("open", "start", "begin", "on")) for token in words.all("next")
    )
    opens_buying = words.has("buy") and opens and not words.has("nobody", "progress")
    return state.floor == "buying" and (opens_buying or (words.has("sell") and not words.has("buy")))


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
