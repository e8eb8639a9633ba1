"""The two sides of a loosely worded deal: what its verb is about, and what goes the other way."""

from msgspec import Struct
from msgspec.structs import replace

from referee.core.entries import Entry
from referee.core.state import CASH, Goods
from referee.games.bulls_and_bears.language.vocabulary import CERTS
from referee.games.bulls_and_bears.rules.entries import Deal, SellBack
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, CERTIFICATES, Exchange
from referee.language.speech.kinds import Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, DoesNotFit, OrderWords, Replacement

GIVING: Kinds = ("sell", "trade", "give", "pay", "add")
TAKING: Kinds = ("buy", "get", "charge")
VERBS: Kinds = (*GIVING, *TAKING)


class Good(Struct):
    asset: str
    count: int | None = None  # In certificates. None if the line does not say.
    share: str = ""  # "all" or "half", or "theirs" as in "her steel", which is probably all of it.

    def certificates(self, owner: str, state: Exchange) -> int:
        held = state.held(owner, self.asset) // state.unit(self.asset)
        if self.share == "all" and self.count not in (None, held):
            raise DoesNotFit
        if self.share == "half" and (held % 2 or self.count):
            raise DoesNotFit
        return self.count or {"all": held, "theirs": held, "half": held // 2}.get(self.share) or 1


class DealSide(Struct):
    goods: list[Good] = []
    cash: int = 0
    is_assumed: bool = False  # Its sum could have been meant in another way.

    def add_cash(self, amount: int) -> None:
        if self.cash:
            raise DoesNotFit
        self.cash = amount

    def at_par(self, owner: str, state: Exchange) -> int:
        return sum(good.certificates(owner, state) * state.par(good.asset) for good in self.goods)

    def as_goods(self, owner: str, state: Exchange) -> Goods:
        goods = tuple((good.asset, good.certificates(owner, state) * state.unit(good.asset)) for good in self.goods)
        if len(dict(goods)) < len(goods):
            raise DoesNotFit
        return (*goods, (CASH, self.cash)) if self.cash else goods

    @property
    def whole(self) -> tuple[str, ...]:
        return tuple(good.asset for good in self.goods if good.share == "all")

    def is_certain(self, owner: str, state: Exchange) -> bool:
        counted = (good.count or good.share == "all" or good.certificates(owner, state) == 1 for good in self.goods)
        return all(counted) and not self.is_assumed


def main_verb(words: OrderWords) -> str:
    """The first verb, unless it only leads up to another, as in "wants to sell"."""
    at = words.first(*VERBS)
    rest = words.part(at + 1).without("to")
    if words.kind_at(at) == "get" and rest.kind_at(0) in VERBS:
        return main_verb(rest)
    return words.kind_at(at) or "sell"


def sides_of(words: OrderWords, subject: str) -> tuple[DealSide, DealSide]:
    first, second = DealSide(), DealSide()
    side = first
    for at, token in enumerate(words):
        has_begun = bool(first.goods or first.cash)
        if token.kind == "for" and has_begun:
            side = second
        elif token.kind in VERBS and has_begun:
            side = first if _goes_the_same_way(words, at, subject) else second
        elif token.kind == ASSET:
            side.goods.append(_good(words, at))
        elif token.kind == NUMBER and not _is_a_count(words, at) and not _is_a_rate(words, at):
            # A sum that is not joined to the goods by "and" or "plus" is their price.
            is_their_price = side is first and first.goods and not second.goods and not _is_joined(words, at)
            (second if is_their_price else side).add_cash(token.number)
    if first.cash and first.goods and not (second.goods or second.cash) and main_verb(words) in ("sell", "buy"):
        first, second = DealSide(first.goods), DealSide([], first.cash, is_assumed=True)
    return first, second


def _goes_the_same_way(words: OrderWords, at: int, subject: str) -> bool:
    """Whether a later verb adds to the first side, as in "Ann gives Kodak for Steel, and pays 200"."""
    verb, before = words.kind_at(at), words.tokens[at - 1]
    is_the_others = before.kind == PLAYER and before.id != subject
    if before.kind == "he" or (verb in ("sell", "buy") and (is_the_others or verb != main_verb(words))):
        raise DoesNotFit  # "He" could be either of them, and a second sale is another deal.
    return ((verb in GIVING) == (main_verb(words) in GIVING)) != is_the_others


def _is_joined(words: OrderWords, at: int) -> bool:
    before = words.tokens[at - 1]
    return (before.kind == "up" or (before.kind == "and" and before.text != ",")) and words.has("for")


def _good(words: OrderWords, at: int) -> Good:
    """The asset at this place, with the words on either side that say how much of it."""
    token, start = words.tokens[at], at
    while words.kind_at(start - 1) in ("own", "all", "both", "half", "shares", CERTS) or _owns(words, start - 1):
        start -= 1
    before, after = words.part(start, at), words.part(at + 1).without("and")
    good = Good(token.id, 2 if before.has("both") else None)
    for near in (start - 1, at + 1):
        if words.kind_at(near) == NUMBER and _counted_asset(words, near) == at:
            good.count = _certificates(words.tokens[near].number, words.kind_at(near + 1))
    if before.has("half"):
        good.share = "half"
    elif before.has("all") or (after.kind_at(0) == "all" and not after.has(ASSET)):
        good.share = "all"
    elif before.has("own", PLAYER) or token.with_s:
        good.share = "theirs"
    return good


def _owns(words: OrderWords, at: int) -> bool:
    return words.kind_at(at) == PLAYER and words.tokens[at].with_s


def _counted_asset(words: OrderWords, at: int) -> int | None:
    """Where the asset is that this number counts. None if it is money."""
    token = words.tokens[at]
    if token.in_dollars or words.kind_at(at + 1) in ("per share", "each"):
        return None
    ahead = at + 1
    while words.kind_at(ahead) in ("shares", CERTS, "own") or _owns(words, ahead):
        ahead += 1
    is_small = token.number <= CERTIFICATES
    if words.kind_at(ahead) == ASSET and (is_small or not words.part(at, ahead).has(PLAYER)):
        return ahead
    if words.kind_at(at - 1) == ASSET and (is_small or words.kind_at(at + 1) == "shares"):
        if words.kind_at(at - 2) == NUMBER:
            raise DoesNotFit  # A number before the asset has counted it already.
        return at - 1
    return None


def _is_a_count(words: OrderWords, at: int) -> bool:
    return _counted_asset(words, at) is not None


def _is_a_rate(words: OrderWords, at: int) -> bool:
    return words.kind_at(at + 1) in ("per share", "each") or words.kind_at(at - 1) == "at"


def at_its_rate(words: OrderWords, price: DealSide, counts: list[int]) -> DealSide:
    """The price, if it was given for each share or certificate. For one stock, "at 600" probably is too."""
    for at, token in enumerate(words):
        if token.kind == NUMBER and _is_a_rate(words, at):
            times = {"per share": sum(counts) * CERTIFICATE, "each": sum(counts)}.get(words.kind_at(at + 1))
            total = token.number * (times or (counts[0] if len(counts) == 1 else 1))
            if price.cash not in (0, total):
                raise DoesNotFit
            price = DealSide(price.goods, total, is_assumed=sum(counts) > 1 and not times)
    return price


def amended(entry: Entry, change: Replacement, state: Exchange) -> Entry | None:
    """In a deal, a sum by itself is the price."""
    words, numbers = change.new, change.new.numbers
    if not isinstance(entry, SellBack | Deal):
        return None
    if words.only("buy", "sell"):
        return entry
    if not words.only(ASSET, NUMBER, CERTS, "buy", "sell"):
        raise DoesNotFit
    if isinstance(entry, SellBack):
        return SellBack(entry.player, _amended_goods(entry.goods, change, state))
    if words.has(ASSET) or max(numbers, default=0) <= CERTIFICATES:
        if set(change.old.ids(ASSET)) & set(dict(entry.takes)):
            return replace(entry, takes=_amended_goods(entry.takes, change, state))
        if list(dict(entry.takes)) != [CASH] and not change.old.has(ASSET):
            raise DoesNotFit  # The correction could be about either side of the swap.
        return replace(entry, gives=_amended_goods(entry.gives, change, state), whole=())
    may_be_shares = any(amount > CERTIFICATE for _, amount in entry.gives) and max(numbers) < 10 * CERTIFICATE
    if CASH not in dict(entry.takes) or (may_be_shares and not (change.old.tokens or words.all(NUMBER)[0].in_dollars)):
        raise DoesNotFit
    (price,) = change.made_in(NUMBER, [dict(entry.takes)[CASH]])
    return replace(entry, takes=tuple((dict(entry.takes) | {CASH: price}).items()))


def _amended_goods(goods: Goods, change: Replacement, state: Exchange) -> Goods:
    counts = change.made_in_goods([(asset, amount // state.unit(asset)) for asset, amount in goods])
    return tuple((asset, n if asset == CASH else _certificates(n, "") * state.unit(asset)) for asset, n in counts)


def _certificates(number: int, unit: str) -> int:
    if 0 < number <= CERTIFICATES and unit != "shares":
        return number
    if number and number % CERTIFICATE == 0 and number <= CERTIFICATES * CERTIFICATE and unit != CERTS:
        return number // CERTIFICATE
    raise DoesNotFit
