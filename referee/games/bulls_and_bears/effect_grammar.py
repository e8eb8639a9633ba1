"""Reads what a space or a card says: an effect phrase, or close to the box's own wording."""

from copy import copy

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.state import Named
from referee.games.bulls_and_bears.effects import Effect, Face, Kind, Unit
from referee.games.bulls_and_bears.state import Exchange
from referee.games.bulls_and_bears.wording import from_wording
from referee.language.words import Offer, Words

KINDS: dict[Kind, str] = {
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
# One letter is enough for the commonest, so `s` is not seat and `b` is not back.
_SHORT: dict[str, Kind] = {"b": "buy", "s": "sell", "p": "pay", "c": "collect", "x": "draw", "receive": "collect"}
_INSTEAD = 'Try `pay 500`, `Rent: pay 300, back 2` or `manual "its words"`. `help teach` lists all effects.'


EFFECTS_HELP = """Effects, parted by commas:
  buy steel · sell steel · seat · clock · draw · warrant · skip · nothing
  pay 500 · pay 1 per share · collect 100 per certificate of kodak
  pay 100 to each · collect 100 from each
  forward 3 · back 2 · go 17 · go start
  if seat collect 1000 else pay 200 · manual "anything else\""""


def stocks(state: Exchange) -> list[Named]:
    return [Named(key, stock.name) for key, stock in state.stocks.items()]


def kind_of(key: str) -> Kind | None:
    fitting = [kind for kind in KINDS if key and kind.startswith(key)]
    return _SHORT.get(key) or (fitting[0] if len(fitting) == 1 else None)


def read_face(words: Words, state: Exchange) -> Face:
    label = words.label()
    wording = copy(words)
    try:
        effects = [_effect(words, state)]
        while words.skip(",", "and", "then"):
            words.skip("and", "then")
            effects.append(_effect(words, state))
        words.end()
    except Refusal:
        if (
            wording.done
            or len(wording.remaining()) > limits.LABEL
            or not (effect := from_wording(wording.remaining(), state))
        ):
            raise
        text = wording.text("the wording", limits.LABEL)
        words.at = wording.at
        return Face((effect,), label or text)
    if len(effects) > limits.ITEMS:
        raise Refusal(f"A space or card holds up to {limits.ITEMS} effects.", instead=_INSTEAD)
    return Face(tuple(effects), label)


def _effect(words: Words, state: Exchange, nested: bool = False) -> Effect:
    words.offer(lambda: (Offer(kind, about) for kind, about in KINDS.items()))
    words.usage = _INSTEAD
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
        case "forward" | "back" | "go":
            if kind == "go":
                words.skip("to")
                words.skip("space")
            if kind == "go" and words.skip("start"):
                return Effect(kind, 0)
            amount = words.number("a number of spaces" if kind != "go" else "a space's number")
            words.skip(*(("spaces", "space") if kind != "go" else ()))
            return Effect(kind, amount)
        case "if":
            words.need("seat")
            seated = _effect(words, state, nested=True)
            if words.peek() == "," and [word.key for word in words.items[words.at + 1 : words.at + 2]] == ["else"]:
                words.at += 1
            unseated = _effect(words, state, nested=True) if words.take("else") else Effect("nothing")
            return Effect(kind, branches=(seated, unseated))
        case "manual":
            quoted = not words.done and not words.peek()
            return Effect(kind, text=words.text("its words", limits.LABEL, words.at + 1 if quoted else None))
    return Effect(kind)


def _money(words: Words, state: Exchange, kind: Kind) -> Effect:
    amount, stock = words.number("the dollars"), ""
    per: Unit = ""
    if words.take("per"):
        per = "share" if words.need("share", "certificate") == "share" else "certificate"
        if words.take("of"):
            stock = words.name(stocks(state), "a stock")
    if each := bool(words.take("to" if kind == "pay" else "from")):
        words.need("each")
        words.skip("other")
        words.skip("player")
    return Effect(kind, amount, stock, per, each)
