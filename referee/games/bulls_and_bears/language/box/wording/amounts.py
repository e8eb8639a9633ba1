"""Turns a part that holds a sum into its effects, with the help of the rest of the wording."""

from msgspec.structs import replace

from referee.games.bulls_and_bears.language.box.wording import sums
from referee.games.bulls_and_bears.language.box.wording.marks import CardWords
from referee.games.bulls_and_bears.language.box.wording.orders import HOLDS, LACKS, MONEY, ReadSoFar
from referee.games.bulls_and_bears.language.box.wording.sums import Unclear
from referee.games.bulls_and_bears.rules.effects import NOTHING, Effect, Unit

# "Each" that is no known rate and no known crowd counts something that the referee cannot: "for each corner".
_FOR_EACH_SOMETHING = r"EACH (?!(\S+ )?(HOLDERS|SEATED|UNSEATED)|PAYS?|COLLECT|TAKES|to |from )\S+"


def payments(part: CardWords, so_far: ReadSoFar) -> list[Effect]:
    if not sums.figures(part) or _is_explained(part, so_far):
        return []
    part = _with_one_figure(part, so_far)
    figure = sums.figures(part)[0]
    effect = sums.with_people(Effect(_way(part, so_far), figure, per=_rate(part, figure, so_far)), part)
    stocks = _stocks(part, so_far.whole)
    effects = [effect]
    if effect.per in ("share", "certificate") and stocks:
        effects = [replace(effect, stock=stock) for stock in stocks]
    if part.has("NEIGHBOURS"):
        return [replace(each, party=side) for each in effects for side in ("left", "right")]
    return effects


def _is_explained(part: CardWords, so_far: ReadSoFar) -> bool:
    """Whether its sum is a par, the price of a seat or an order, or belongs to the story."""
    whole = so_far.whole
    is_a_trade = whole.has("SEAT") or (whole.has("BUY", "SELL") and (whole.stocks or whole.has("SHARES")))
    if (is_a_trade and not whole.has(*sums.VERBS, *sums.NOUNS)) or so_far.last.kind == "seat" or part.has("PAR"):
        return True
    if so_far.last.kind in ("buy", "sell") and part.says("[$#]100 PER_THROW"):
        return True
    is_an_order = part.has("PAY", "COLLECT", "ELSE", *HOLDS, *LACKS) or so_far.holds is not None
    if is_an_order or _goes_on_from_the_last(part, so_far):
        return False
    surer = ("PAY", "COLLECT") if sums.verb_of(part) else tuple(sums.VERBS)
    return any(other.has(*surer) and sums.figures(other) for other in so_far.parts)


def _goes_on_from_the_last(part: CardWords, so_far: ReadSoFar) -> bool:
    """As in "Collect $500 from the Exchange and $100 from each player"."""
    names_its_purpose = part.has(*sums.PARTIES, *sums.CROWDS, *sums.NOUNS, "BANK")
    return so_far.last.kind in MONEY and part.marks[0][0] == "$" and not part.opens_sentence and names_its_purpose


def _with_one_figure(part: CardWords, so_far: ReadSoFar) -> CardWords:
    if len(sums.figures(part)) > 1:  # One of the sums may be in the story before the verb.
        verbs = [at for at, mark in enumerate(part.marks) if mark in sums.VERBS]
        part = CardWords(part.marks[max(verbs, default=0) :])
    if len(sums.figures(part)) != 1 or part.says(_FOR_EACH_SOMETHING) or part.has("EXEMPT"):
        raise Unclear
    if part.has("UNKNOWN") and not part.says(r"#\d+ UNKNOWN"):
        raise Unclear
    if part.says(r"(GET|COLLECT|GIVE|AND) #\d+ (SHARES|CERTIFICATES)|AND (SEAT|WARRANT)"):
        raise Unclear  # More than money changes hands.
    if part.says(r"\$\d+ (DOUBLE|for EACH$)") or (part.marks[-1] == "EACH" and not part.has(*sums.CROWDS)):
        raise Unclear
    if part.says("^OTHERS") and so_far.holds is not None:
        return CardWords(part.marks[1:])  # "Members pay $100, all others $500."
    return part


def _rate(part: CardWords, figure: int, so_far: ReadSoFar) -> Unit:
    rates = {unit for mark, unit in sums.RATES.items() if part.has(mark)}
    if len(rates) > 1:
        raise Unclear
    if not rates and so_far.holds is not None and figure < 100:
        return so_far.last.per  # "Pay $2 a share; members pay $1."
    return rates.pop() if rates else ""


def _stocks(part: CardWords, whole: CardWords) -> list[str]:
    """The stocks that a rate would be on. An empty list means all of them."""
    stocks = part.stocks
    if not stocks and not part.has("ALL_STOCK") and len(whole.stocks) == 1:
        stocks = whole.stocks
    is_of_an_unknown_stock = part.says(r"PER_\S+ (on|of) (?!stock|hand|held)[a-z]+") and not stocks
    if is_of_an_unknown_stock or (part.has("ALL_STOCK") and not whole.has(*sums.RATES)):
        raise Unclear
    return stocks


def _way(part: CardWords, so_far: ReadSoFar) -> sums.Way:
    way = sums.way_of(part)
    if way and sums.verb_of(part):
        return way
    earlier = [order.effect for order in so_far.orders if order.effect.kind in MONEY]
    if earlier and (so_far.holds is not None or _goes_on_from_the_last(part, so_far)):
        return "pay" if earlier[-1].outgoing else "collect"
    if way == "pay" and part.has("LOSS") and so_far.whole.says("YOU GET"):
        way = None  # In "You win a lawsuit. Damages $1,000", the story says that the damages are collected.
    if way:
        return way
    at = next((at for at, other in enumerate(so_far.parts) if other is part), 0)
    for other in (*reversed(so_far.parts[:at]), *so_far.parts[at + 1 :]):
        if way := sums.way_of(other):
            return way
    raise Unclear("It does not say whether the sum is paid or collected.")


def variation(part: CardWords, so_far: ReadSoFar) -> list[Effect]:
    """As in "Members pay half" or "Seat holders exempt": an earlier order, changed for some players."""
    if not part.has("DOUBLE", "HALF", "EXEMPT", "NOTHING", "FREE"):
        return []
    if so_far.holds is None:
        if part.has("EXEMPT") or (part.has("DOUBLE", "HALF") and so_far.orders):
            raise Unclear
        return []
    usual = so_far.last
    if not part.has("DOUBLE", "HALF"):
        return [NOTHING]
    if usual.kind not in MONEY or (part.has("HALF") and usual.amount % 2):
        raise Unclear
    return [replace(usual, amount=usual.amount * 2 if part.has("DOUBLE") else usual.amount // 2)]
