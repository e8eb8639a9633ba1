"""Turns a clause that holds a sum into its effects, with the help of the rest of the wording."""

from msgspec.structs import replace

from referee.games.bulls_and_bears.language.box.wording import sums
from referee.games.bulls_and_bears.language.box.wording.marks import CardWords
from referee.games.bulls_and_bears.language.box.wording.orders import HOLDS, LACKS, MONEY, SoFar
from referee.games.bulls_and_bears.language.box.wording.sums import Unclear
from referee.games.bulls_and_bears.rules.effects import NOTHING, Effect, Unit

# "Each" that is no known rate and no known crowd counts something that the referee cannot: "for each corner".
_FOR_EACH_SOMETHING = r"EACH (?!(\S+ )?(HOLDERS|SEATED|UNSEATED)|PAYS?|COLLECT|TAKES|to |from )\S+"


def payments(clause: CardWords, so_far: SoFar) -> list[Effect]:
    if not sums.figures(clause) or _is_explained(clause, so_far):
        return []
    clause = _with_one_figure(clause, so_far)
    figure = sums.figures(clause)[0]
    effect = sums.with_people(Effect(_way(clause, so_far), figure, per=_rate(clause, figure, so_far)), clause)
    stocks = _stocks(clause, so_far.whole)
    effects = [effect]
    if effect.per in ("share", "certificate") and stocks:
        effects = [replace(effect, stock=stock) for stock in stocks]
    if clause.has("NEIGHBOURS"):
        return [replace(each, party=side) for each in effects for side in ("left", "right")]
    return effects


def _is_explained(clause: CardWords, so_far: SoFar) -> bool:
    """Whether its sum is a par, the price of a seat or an order, or part of the story."""
    whole = so_far.whole
    is_a_trade = whole.has("SEAT") or (whole.has("BUY", "SELL") and (whole.stocks or whole.has("SHARES")))
    if (is_a_trade and not whole.has(*sums.VERBS, *sums.NOUNS)) or so_far.last.kind == "seat" or clause.has("PAR"):
        return True
    if so_far.last.kind in ("buy", "sell") and clause.says("[$#]100 PER_THROW"):
        return True
    is_an_order = clause.has("PAY", "COLLECT", "ELSE", *HOLDS, *LACKS) or so_far.holds is not None
    if is_an_order or _goes_on_from_the_last(clause, so_far):
        return False
    surer = ("PAY", "COLLECT") if sums.verb_of(clause) else tuple(sums.VERBS)
    return any(part.has(*surer) and sums.figures(part) for part in so_far.parts)


def _goes_on_from_the_last(clause: CardWords, so_far: SoFar) -> bool:
    """As in "Collect $500 from the Exchange and $100 from each player"."""
    names_its_purpose = clause.has(*sums.PARTIES, *sums.CROWDS, *sums.NOUNS, "BANK")
    return so_far.last.kind in MONEY and clause.marks[0][0] == "$" and not clause.opens_sentence and names_its_purpose


def _with_one_figure(clause: CardWords, so_far: SoFar) -> CardWords:
    if len(sums.figures(clause)) > 1:  # One may be in the story before the verb.
        verbs = [at for at, mark in enumerate(clause.marks) if mark in sums.VERBS]
        clause = CardWords(clause.marks[max(verbs, default=0) :])
    if len(sums.figures(clause)) != 1 or clause.says(_FOR_EACH_SOMETHING) or clause.has("EXEMPT"):
        raise Unclear
    if clause.has("UNKNOWN") and not clause.says(r"#\d+ UNKNOWN"):
        raise Unclear
    if clause.says(r"(GET|COLLECT|GIVE|AND) #\d+ (SHARES|CERTIFICATES)|AND (SEAT|WARRANT)"):
        raise Unclear  # More than money changes hands.
    if clause.says(r"\$\d+ (DOUBLE|for EACH$)") or (clause.marks[-1] == "EACH" and not clause.has(*sums.CROWDS)):
        raise Unclear
    if clause.says("^OTHERS") and so_far.holds is not None:
        return CardWords(clause.marks[1:])  # "Members pay $100, all others $500."
    return clause


def _rate(clause: CardWords, figure: int, so_far: SoFar) -> Unit:
    rates = {unit for mark, unit in sums.RATES.items() if clause.has(mark)}
    if len(rates) > 1:
        raise Unclear
    if not rates and so_far.holds is not None and figure < 100:
        return so_far.last.per  # "Pay $2 a share; members pay $1."
    return rates.pop() if rates else ""


def _stocks(clause: CardWords, whole: CardWords) -> list[str]:
    """The stocks that a rate would be on. None means all."""
    stocks = clause.stocks
    if not stocks and not clause.has("ALL_STOCK") and len(whole.stocks) == 1:
        stocks = whole.stocks
    is_of_an_unknown_stock = clause.says(r"PER_\S+ (on|of) (?!stock|hand|held)[a-z]+") and not stocks
    if is_of_an_unknown_stock or (clause.has("ALL_STOCK") and not whole.has(*sums.RATES)):
        raise Unclear
    return stocks


def _way(clause: CardWords, so_far: SoFar) -> sums.Way:
    way = sums.way_of(clause)
    if way and sums.verb_of(clause):
        return way
    earlier = [order.effect for order in so_far.orders if order.effect.kind in MONEY]
    if earlier and (so_far.holds is not None or _goes_on_from_the_last(clause, so_far)):
        return "pay" if earlier[-1].outgoing else "collect"
    if way == "pay" and clause.has("LOSS") and so_far.whole.says("YOU GET"):
        way = None  # In "You win a lawsuit. Damages $1,000", the story knows better.
    if way:
        return way
    at = next((at for at, part in enumerate(so_far.parts) if part is clause), 0)
    for part in (*reversed(so_far.parts[:at]), *so_far.parts[at + 1 :]):
        if way := sums.way_of(part):
            return way
    raise Unclear("It does not say whether the sum is paid or collected.")


def variation(clause: CardWords, so_far: SoFar) -> list[Effect]:
    """As in "Members pay half" or "Seat holders exempt": an earlier order, changed for some players."""
    if not clause.has("DOUBLE", "HALF", "EXEMPT", "NOTHING", "FREE"):
        return []
    if so_far.holds is None:
        if clause.has("EXEMPT") or (clause.has("DOUBLE", "HALF") and so_far.orders):
            raise Unclear
        return []
    usual = so_far.last
    if not clause.has("DOUBLE", "HALF"):
        return [NOTHING]
    if usual.kind not in MONEY or (clause.has("HALF") and usual.amount % 2):
        raise Unclear
    return [replace(usual, amount=usual.amount * 2 if clause.has("DOUBLE") else usual.amount // 2)]
