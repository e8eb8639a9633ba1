"""Reads what a space or a card says: an effect phrase, or close to the box's own wording."""

import re
from contextlib import suppress
from copy import copy

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.state import Named
from referee.core.text import fold
from referee.games.bulls_and_bears.effects import Effect, Face, Kind, Unit
from referee.games.bulls_and_bears.state import Exchange
from referee.language import names
from referee.language.words import Offer, Words, as_number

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
_INSTEAD = 'Try `pay 500`, `Rent: pay 300, back 2` or `manual "its words"`. `rules effects` lists them all.'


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
        if wording.done or not (effect := _from_wording(wording.remaining(), state)):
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


_PHRASES: tuple[tuple[str, Effect], ...] = (
    (r"(buy )?(a )?seat on (the )?(stock )?exchange( price)?( \$?500)?|buy (a )?seat", Effect("seat")),
    (r"(x )?(participate in )?(the )?stock pool( x)?|draw (a )?(stock pool )?card|x", Effect("draw")),
    (r"(the )?3(:00)? ?p ?m( clock)?", Effect("clock")),
    (r"(lose|miss|skip) (a |one |1 |your )?(next )?turn", Effect("skip")),
    (r"(go|advance|move|return) (directly )?to start", Effect("go", 0)),
    (
        r"blank|empty|free|none|corner|start|\d+(:00)? ?(a ?m|noon)( clock)?|[12](:00)? ?p ?m( clock)?",
        Effect("nothing"),
    ),
)
_MOVE = r"(?:(?:go|move) )?(back|forward|ahead|advance)(?: (?:forward|ahead))? (\d{1,3})(?: spaces?)?"
_PAYS = {"pay", "pays"}
_COLLECTS = {"collect", "collects", "receive", "receives"}
_COSTS, _GAINS = {"rent", "tax", "taxes", "fine", "penalty"}, {"dividend", "dividends", "bonus", "refund"}
# Wording that holds any of these says more than one plain sum, so it is not guessed at.
_BEYOND_A_SUM = {
    *("if", "unless", "or", "and", "then", "else", "except", "not", "no", "only", "without", "times", "twice"),
    *("per", "each", "every", "all", "everyone", "everybody", "player", "players", "treasurer", "holder", "holders"),
    *("percent", "double", "half", "thousand", "hundred", "k", "cents", "share", "shares", "certificate", "apiece"),
    *("seat", "seats", "corner", "turn", "back", "forward", "advance", "go", "move", "draw", "buy", "sell", "you"),
    *("left", "right", "neighbor", "neighbour", "owner", "owners", "certificates", "throw", "roll", "skip"),
}


def _from_wording(wording: str, state: Exchange) -> Effect | None:
    """The one effect that the wording plainly states, if there is one."""
    plain = " ".join(re.findall(r"\$?\d(?:[\d,.:]*\d)?|[^\W\d_]+|[%¢]", wording.casefold()))
    for pattern, effect in _PHRASES:
        if re.fullmatch(pattern, plain):
            return effect
    if move := re.fullmatch(_MOVE, plain):
        return Effect("back" if move[1] == "back" else "forward", int(move[2]))
    with suppress(Refusal):
        return _sum_from_wording(plain, state)
    return None


def _sum_from_wording(plain: str, state: Exchange) -> Effect | None:
    plain, each = re.subn(r"\b(?:to |from )?(?:each|every) (?:other )?player\b", "", plain)
    unit = re.search(r"\b(?:per|a|on each|for each) (share|certificate)\b", plain)
    per: Unit = "" if not unit else "share" if unit[1] == "share" else "certificate"
    rest = (plain.replace(unit[0], "", 1) if unit else plain).split()
    amounts = [as_number(word) for word in rest if word[0] == "$" or word[0].isdigit()]
    said = set(rest)
    pays, collects = (said & _PAYS, said & _COLLECTS) if said & (_PAYS | _COLLECTS) else (said & _COSTS, said & _GAINS)
    if len(amounts) != 1 or not amounts[0] or bool(pays) == bool(collects) or said & {*_BEYOND_A_SUM, "%", "¢"}:
        return None
    led_by_its_verb = rest[0] in (pays or collects) and not plain.startswith(" ")
    if said & (_PAYS | _COLLECTS) and not led_by_its_verb and (each or said & {"pays", "collects", "receives"}):
        return None  # "Each player pays", "Steel pays": someone else may be the one who does.
    if each and not led_by_its_verb:
        return None
    mentioned = {
        named.id: hits
        for named in stocks(state)
        if (hits := len({word for word in names.words_of(named.name) if len(word) > 2} & set(map(fold, rest))))
    }
    likeliest = [stock for stock, hits in mentioned.items() if hits == max(mentioned.values())]
    if len(likeliest) > 1 or (likeliest and not per) or (per and not likeliest and said & {"of", "on"}):
        return None
    return Effect("pay" if pays else "collect", amounts[0], "".join(likeliest), per, bool(each))
