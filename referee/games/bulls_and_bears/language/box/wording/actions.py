"""Reads a part that orders something other than a sum: a move, a trade, a gift or a lost turn."""

from referee.core.text import dollars
from referee.games.bulls_and_bears.language.box.wording import sums
from referee.games.bulls_and_bears.language.box.wording.marks import CardWords
from referee.games.bulls_and_bears.language.box.wording.places import space_named
from referee.games.bulls_and_bears.language.box.wording.sums import Unclear
from referee.games.bulls_and_bears.rules.effects import Effect
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, CERTIFICATES, SEAT_PRICE, Exchange

_MOST_TURNS_LOST = 3


def actions(part: CardWords, whole: CardWords, state: Exchange) -> list[Effect]:
    """`whole` is the entire wording, which may name the stock or the par elsewhere."""
    if turns := _turns_lost(part):
        if part.has(*sums.PARTIES):
            raise Unclear
        return [sums.with_people(Effect("skip"), part)] * turns
    effect = _once_more(part) or _move(part, whole, state)
    if effect and part.has(*sums.PARTIES, *sums.CROWDS):
        raise Unclear("Only the player on turn can move, throw or draw.")
    effect = effect or _order(part, whole, state) or _gift(part, whole) or _seat(part, whole)
    return [effect] if effect else []


def _turns_lost(part: CardWords) -> int:
    if part.has("SKIP") and (sums.figures(part) or part.has("DOUBLE", "HALF", "EXEMPT", "FREE")):
        raise Unclear  # "Rent is doubled for one turn"
    if not (turns := part.says(r"#(\d) TURNS")):
        return int(part.has("SKIP"))
    is_a_loss = part.says("LOSE|HEDGE|GIVE|out|wait|suspended|stay|remain") and not sums.figures(part)
    if not is_a_loss or int(turns[1]) > _MOST_TURNS_LOST:
        raise Unclear
    return int(turns[1])


def _once_more(part: CardWords) -> Effect | None:
    if part.has("AGAIN"):
        return Effect("again")
    return Effect("draw") if part.has("DRAW") else None


def _move(part: CardWords, whole: CardWords, state: Exchange) -> Effect | None:
    backward = part.has("BACK") or bool(part.says(r"RETURN #\d+ SPACES"))
    if part.says(r"(FORWARD|BACK)( YOU| by| token| piece)? #\d+$|#\d+ SPACES") and not part.has("CLOCK"):
        steps = part.says(r"#(\d+) SPACES") or part.says(r"#(\d+)$")
        if not steps or (backward and part.has("FORWARD")) or not (backward or part.has("FORWARD", "GO")):
            raise Unclear
        return Effect("back" if backward else "forward", int(steps[1]))
    if not (journey := part.says(r"^(?:YOU |ELSE |GO |\S*SEAT\S* )?(?:GO|FORWARD|BACK|RETURN)(?: [a-z]+)?? to (.+)")):
        return None
    place = CardWords(tuple(journey[1].split()))
    if (space := space_named(place, state)) is not None:
        return Effect("return" if backward else "go", space)
    if part.has("YOU") or place.marks[0] == "BANK" or whole.has("SKIP", "TURNS"):
        return None  # "You go to the races" is only the story.
    raise Unclear("I do not know which space that is.")


def _order(part: CardWords, whole: CardWords, state: Exchange) -> Effect | None:
    is_an_order = part.says(r"^(PAR \S+ )?(BUY|SELL)") or whole.says(r"(BUY|SELL) #\d+ (SHARES|CERTIFICATES|@\S+)")
    if not (is_an_order and part.has("BUY", "SELL")) or part.has("SEAT"):
        return None
    stocks = part.stocks or whole.stocks
    if not stocks and (part.marks[0] == "YOU" or not part.has("SHARES", "CERTIFICATES")):
        return None
    if len(stocks) != 1 or shares_in(whole) not in (None, CERTIFICATE) or whole.says("at PAR|DOUBLE|HALF|FREE|short"):
        raise Unclear
    if whole.says(r"(at|for) (?!\$100 PER_THROW)\$\d+") or part.has(*sums.PARTIES, *sums.CROWDS):
        raise Unclear
    par = state.par(stocks[0])
    if (printed := printed_par(whole)) not in (None, par):
        raise Unclear(f"{state.label(stocks[0])} has a par of {dollars(par)}, not {dollars(printed or 0)}.")
    return Effect("buy" if part.has("BUY") else "sell", stock=stocks[0])


def printed_par(whole: CardWords) -> int | None:
    """Beside an order, a lone sum is its par even without the word."""
    figure = whole.says(r"PAR [$#](\d+)") or whole.says(r"[$#](\d+) PAR")
    if not figure and not whole.has(*sums.VERBS):
        figure = whole.says(r"\$(\d+)(?! PER_THROW)")
    if not figure:
        return None
    return int(figure[1]) * (CERTIFICATE if whole.says(r"PAR \S+ PER_SHARE") else 1)


def shares_in(part: CardWords) -> int | None:
    if part.says(r"EACH (of )?(SHARES|CERTIFICATES|@\S+)|ALL_STOCK (of|in) @\S+"):
        return CERTIFICATES * CERTIFICATE
    if certificates := part.says(r"#(\d+) (\S+ )?CERTIFICATES"):
        return int(certificates[1]) * CERTIFICATE
    if shares := part.says(r"#(\d+) (\S+ )?SHARES|#(\d+) @\S+"):
        return int(shares[1] or shares[3])
    return CERTIFICATE if part.has("CERTIFICATES") else None


def _gift(part: CardWords, whole: CardWords) -> Effect | None:
    """Shares or a seat, taken or given up for nothing."""
    shares = shares_in(part)
    if not (shares or part.has("SEAT") or part.says("it (to BANK|FREE)|#1 FREE|GIVE it")) or sums.figures(part):
        return None
    if part.has("GIVE", "PAYS", "LOSE", "RETURN", "FROM_YOU") and not part.has("TO_YOU"):
        effect = Effect("surrender")
    elif part.has("GET", "TAKES", "COLLECT", "TO_YOU", "FREE") or part.says("(DIVIDEND|GAIN) of"):
        effect = Effect("take")
    else:
        return None
    if effect.kind == "take" and shares == CERTIFICATES * CERTIFICATE:
        raise Unclear
    if not shares and (part.has("SEAT") or whole.has("SEAT", "SEATED", "IF_SEAT")):
        return sums.with_people(effect, part)
    stocks = part.stocks or whole.stocks
    if len(stocks) != 1 or not shares or part.has(*sums.RATES):
        raise Unclear
    return sums.with_people(Effect(effect.kind, shares, stocks[0]), part)


def _seat(part: CardWords, whole: CardWords) -> Effect | None:
    if not part.says(r"^SEAT( price| for sale)?( [$#]\d+)?$|^(YOU MAY )?BUY SEAT"):
        return None
    price = whole.says(r"\$(\d+)")
    if price and int(price[1]) != SEAT_PRICE:
        if whole.has(*sums.VERBS):
            return None
        raise Unclear(f"A seat costs {dollars(SEAT_PRICE)}.")
    return Effect("seat")
