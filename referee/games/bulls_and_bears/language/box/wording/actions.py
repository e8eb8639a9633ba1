"""Reads a clause that orders something other than a sum: a move, a trade, a gift or a lost turn."""

from referee.core.text import dollars
from referee.games.bulls_and_bears.language.box.wording import sums
from referee.games.bulls_and_bears.language.box.wording.marks import CardWords
from referee.games.bulls_and_bears.language.box.wording.places import space_named
from referee.games.bulls_and_bears.language.box.wording.sums import Unclear
from referee.games.bulls_and_bears.rules.effects import Effect
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, CERTIFICATES, SEAT_PRICE, Exchange

_MOST_TURNS_LOST = 3


def actions(clause: CardWords, whole: CardWords, state: Exchange) -> list[Effect]:
    """`whole` is the entire wording, which may name the stock or the par elsewhere."""
    if turns := _turns_lost(clause):
        if clause.has(*sums.PARTIES):
            raise Unclear
        return [sums.with_people(Effect("skip"), clause)] * turns
    effect = _once_more(clause) or _move(clause, whole, state)
    if effect and clause.has(*sums.PARTIES, *sums.CROWDS):
        raise Unclear("Only the player on turn can move, throw or draw.")
    effect = effect or _order(clause, whole, state) or _gift(clause, whole) or _seat(clause, whole)
    return [effect] if effect else []


def _turns_lost(clause: CardWords) -> int:
    if clause.has("SKIP") and (sums.figures(clause) or clause.has("DOUBLE", "HALF", "EXEMPT", "FREE")):
        raise Unclear  # "Rent is doubled for one turn"
    if not (turns := clause.says(r"#(\d) TURNS")):
        return int(clause.has("SKIP"))
    is_a_loss = clause.says("LOSE|HEDGE|GIVE|out|wait|suspended|stay|remain") and not sums.figures(clause)
    if not is_a_loss or int(turns[1]) > _MOST_TURNS_LOST:
        raise Unclear
    return int(turns[1])


def _once_more(clause: CardWords) -> Effect | None:
    if clause.has("AGAIN"):
        return Effect("again")
    return Effect("draw") if clause.has("DRAW") else None


def _move(clause: CardWords, whole: CardWords, state: Exchange) -> Effect | None:
    backward = clause.has("BACK") or bool(clause.says(r"RETURN #\d+ SPACES"))
    if clause.says(r"(FORWARD|BACK)( YOU| by| token| piece)? #\d+$|#\d+ SPACES") and not clause.has("CLOCK"):
        steps = clause.says(r"#(\d+) SPACES") or clause.says(r"#(\d+)$")
        if not steps or (backward and clause.has("FORWARD")) or not (backward or clause.has("FORWARD", "GO")):
            raise Unclear
        return Effect("back" if backward else "forward", int(steps[1]))
    if not (journey := clause.says(r"^(?:YOU |ELSE |GO |\S*SEAT\S* )?(?:GO|FORWARD|BACK|RETURN)(?: [a-z]+)?? to (.+)")):
        return None
    place = CardWords(tuple(journey[1].split()))
    if (space := space_named(place, state)) is not None:
        return Effect("return" if backward else "go", space)
    if clause.has("YOU") or place.marks[0] == "BANK" or whole.has("SKIP", "TURNS"):
        return None  # "You go to the races" is only the story.
    raise Unclear("I do not know which space that is.")


def _order(clause: CardWords, whole: CardWords, state: Exchange) -> Effect | None:
    is_an_order = clause.says(r"^(PAR \S+ )?(BUY|SELL)") or whole.says(r"(BUY|SELL) #\d+ (SHARES|CERTIFICATES|@\S+)")
    if not (is_an_order and clause.has("BUY", "SELL")) or clause.has("SEAT"):
        return None
    stocks = clause.stocks or whole.stocks
    if not stocks and (clause.marks[0] == "YOU" or not clause.has("SHARES", "CERTIFICATES")):
        return None
    if len(stocks) != 1 or _shares(whole) not in (None, CERTIFICATE) or whole.says("at PAR|DOUBLE|HALF|FREE|short"):
        raise Unclear
    if whole.says(r"(at|for) (?!\$100 PER_THROW)\$\d+") or clause.has(*sums.PARTIES, *sums.CROWDS):
        raise Unclear
    par = state.par(stocks[0])
    if (printed := printed_par(whole)) not in (None, par):
        raise Unclear(f"{state.label(stocks[0])} has a par of {dollars(par)}, not {dollars(printed or 0)}.")
    return Effect("buy" if clause.has("BUY") else "sell", stock=stocks[0])


def printed_par(whole: CardWords) -> int | None:
    """Beside an order, a lone sum is its par even without the word."""
    figure = whole.says(r"PAR [$#](\d+)") or whole.says(r"[$#](\d+) PAR")
    if not figure and not whole.has(*sums.VERBS):
        figure = whole.says(r"\$(\d+)(?! PER_THROW)")
    if not figure:
        return None
    return int(figure[1]) * (CERTIFICATE if whole.says(r"PAR \S+ PER_SHARE") else 1)


def _shares(clause: CardWords) -> int | None:
    if clause.says(r"EACH (of )?(SHARES|CERTIFICATES|@\S+)|ALL_STOCK (of|in) @\S+"):
        return CERTIFICATES * CERTIFICATE
    if certificates := clause.says(r"#(\d+) (\S+ )?CERTIFICATES"):
        return int(certificates[1]) * CERTIFICATE
    if shares := clause.says(r"#(\d+) (\S+ )?SHARES|#(\d+) @\S+"):
        return int(shares[1] or shares[3])
    return CERTIFICATE if clause.has("CERTIFICATES") else None


def _gift(clause: CardWords, whole: CardWords) -> Effect | None:
    """Shares or a seat, taken or given up for nothing."""
    shares = _shares(clause)
    if not (shares or clause.has("SEAT") or clause.says("it (to BANK|FREE)|#1 FREE|GIVE it")) or sums.figures(clause):
        return None
    if clause.has("GIVE", "PAYS", "LOSE", "RETURN", "FROM_YOU") and not clause.has("TO_YOU"):
        effect = Effect("surrender")
    elif clause.has("GET", "TAKES", "COLLECT", "TO_YOU", "FREE") or clause.says("(DIVIDEND|GAIN) of"):
        effect = Effect("take")
    else:
        return None
    if effect.kind == "take" and shares == CERTIFICATES * CERTIFICATE:
        raise Unclear
    if not shares and (clause.has("SEAT") or whole.has("SEAT", "SEATED", "IF_SEAT")):
        return sums.with_people(effect, clause)
    stocks = clause.stocks or whole.stocks
    if len(stocks) != 1 or not shares or clause.has(*sums.RATES):
        raise Unclear
    return sums.with_people(Effect(effect.kind, shares, stocks[0]), clause)


def _seat(clause: CardWords, whole: CardWords) -> Effect | None:
    if not clause.says(r"^SEAT( price| for sale)?( [$#]\d+)?$|^(YOU MAY )?BUY SEAT"):
        return None
    price = whole.says(r"\$(\d+)")
    if price and int(price[1]) != SEAT_PRICE:
        if whole.has(*sums.VERBS):
            return None
        raise Unclear(f"A seat costs {dollars(SEAT_PRICE)}.")
    return Effect("seat")
