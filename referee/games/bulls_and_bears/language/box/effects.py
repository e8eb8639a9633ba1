"""Reads what a space or a card says: the effects, in the referee's own language."""

from msgspec.structs import replace

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.state import Named
from referee.games.bulls_and_bears.language.box.wording.marks import split_wording
from referee.games.bulls_and_bears.language.box.wording.places import space_named
from referee.games.bulls_and_bears.rules.effects import PARTIES, Effect, EffectKind, Unit, Who
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.language.words import Suggestion, Words

KINDS: dict[EffectKind, str] = {
    "buy": "a stock, at the throw's price",
    "sell": "a stock, at the throw's price",
    "pay": "500, 1 per share, 100 to each",
    "collect": "300, 2 per share of a stock, 100 from each",
    "draw": "an X: a Stock Pool card",
    "seat": "the Seat space",
    "clock": "the 3 P.M. clock",
    "warrant": "keep the card",
    "forward": "so many spaces",
    "back": "so many spaces",
    "go": "to a space, by its number",
    "skip": "lose a turn",
    "nothing": "no effect",
    "if": "if seat EFFECT else EFFECT",
    "manual": '"anything else", ruled by hand',
}
# These effects must be typed in full, so that they take no short form away from the others.
_IN_FULL: dict[EffectKind, str] = {
    "take": "free: 100 of a stock, or seat",
    "surrender": "unpaid: 100 of a stock, or seat",
    "again": "throw again",
    "salary": "what Start pays",
}
# One letter is enough for the commonest, so `s` is not seat and `b` is not back.
_SHORT: dict[str, EffectKind] = {"b": "buy", "s": "sell", "p": "pay", "c": "collect", "x": "draw", "receive": "collect"}
_INSTEAD = 'Try `pay 500`, `Rent: pay 300, back 2` or `manual "its words"`. `help teach` lists all effects.'


EFFECTS_HELP = """Effects, parted by commas:
  buy steel · sell steel · seat · clock · draw · warrant · skip · nothing
  pay 500 · pay 1 per share · collect 100 per certificate of kodak
  pay 100 to each · collect 100 from left · pay 300 to treasurer
  collect 100 times the throw · everyone pay 200 · everyone else skip
  take 100 steel · surrender seat · again · salary 200
  forward 3 · back 2 · go 17 · go start · go "Office Rent" · back to 17
  if seat collect 1000 else pay 200 · if holding steel collect 500
  manual "anything else\""""


def stocks(state: Exchange) -> list[Named]:
    return [Named(key, stock.name) for key, stock in state.stocks.items()]


def kind_of(key: str) -> EffectKind | None:
    fitting = [kind for kind in KINDS if key and kind.startswith(key)] + [kind for kind in _IN_FULL if kind == key]
    return _SHORT.get(key) or (fitting[0] if len(fitting) == 1 else None)


def read_effects(words: Words, state: Exchange) -> tuple[Effect, ...]:
    """The rest of the line, as a list of effects."""
    effects = [_effect(words, state)]
    while words.skip(",", "and", "then"):
        words.skip("and", "then")
        if words.peek() in ("no", "not"):  # In "Pay $500, not", that is no short form of `nothing`.
            raise Refusal(f'I cannot tell what "{words.remaining()}" does.', instead=_INSTEAD)
        effects.append(_effect(words, state))
    words.end()
    if len(effects) > limits.ITEMS:
        raise Refusal(f"A space or card holds up to {limits.ITEMS} effects.", instead=_INSTEAD)
    return tuple(effects)


def _effect(words: Words, state: Exchange, nested: bool = False) -> Effect:
    words.suggest(lambda: (Suggestion(kind, about) for kind, about in (KINDS | _IN_FULL).items()))
    words.usage = _INSTEAD
    if not nested and words.take("everyone"):
        who: Who = "others" if words.take("else") else "everyone"
        return replace(_single(words, state, nested), who=who)
    return _single(words, state, nested)


def _single(words: Words, state: Exchange, nested: bool) -> Effect:
    kind = kind_of(words.peek())
    if not kind or (nested and kind == "if"):
        raise (
            words.expected("an effect")
            if words.done
            else Refusal(f'I cannot tell what "{words.remaining()}" does.', instead=_INSTEAD)
        )
    words.at += 1
    match kind:
        case "buy" | "sell":
            if words.skip("100"):
                words.skip("shares")
                words.skip("of")
            return Effect(kind, stock=words.name(stocks(state), "a stock"))
        case "pay" | "collect":
            return _money(words, state, kind)
        case "take" | "surrender":
            return _goods(words, state, kind)
        case "salary":
            return Effect(kind, words.number("the dollars"))
        case "go":
            words.skip("to")
            return Effect(kind, _space(words, state))
        case "forward" | "back":
            if kind == "back" and words.take("to"):
                return Effect("return", _space(words, state))
            amount = words.number("a number of spaces")
            words.skip("spaces", "space")
            return Effect(kind, amount)
        case "if":
            stock = words.name(stocks(state), "a stock") if words.need("seat", "holding") == "holding" else ""
            seated = _effect(words, state, nested=True)
            if words.peek() == "," and [word.key for word in words.items[words.at + 1 : words.at + 2]] == ["else"]:
                words.at += 1
            unseated = _effect(words, state, nested=True) if words.take("else") else Effect("nothing")
            return Effect(kind, stock=stock, branches=(seated, unseated))
        case "manual":
            quoted = not words.done and not words.peek()
            return Effect(kind, text=words.text("its words", limits.LABEL, words.at + 1 if quoted else None))
    return Effect(kind)


def _money(words: Words, state: Exchange, kind: EffectKind) -> Effect:
    amount, stock = words.number("the dollars"), ""
    per: Unit = ""
    if words.take("per"):
        per = "share" if words.need("share", "certificate") == "share" else "certificate"
        if words.take("of"):
            stock = words.name(stocks(state), "a stock")
    elif words.take("times"):
        words.skip("the")
        words.need("throw")
        per = "throw"
    return _with_other_side(words, Effect(kind, amount, stock, per))


def _goods(words: Words, state: Exchange, kind: EffectKind) -> Effect:
    if words.take("seat"):
        return _with_other_side(words, Effect(kind))
    shares = words.number("a number of shares, or `seat`")
    return _with_other_side(words, Effect(kind, shares, words.name(stocks(state), "a stock")))


def _with_other_side(words: Words, effect: Effect) -> Effect:
    if not words.take("to" if effect.outgoing else "from"):
        return effect
    side = words.need("each", *PARTIES)
    for party in PARTIES:
        if side == party:
            return replace(effect, party=party)
    words.skip("other")
    words.skip("player")
    return replace(effect, each=True)


def _space(words: Words, state: Exchange) -> int:
    """Reads a space, which is given by its number or by its name in quotes."""
    words.skip("space")
    if words.skip("start"):
        return 0
    if not words.done and not words.peek():
        name = split_wording(words.items[words.at].text, state)
        if len(name) == 1 and (space := space_named(name[0], state)) is not None:
            words.at += 1
            return space
    return words.number("a space's number")
