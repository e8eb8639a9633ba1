"""Reads the box's own wording, where it plainly states one effect. Anything less plain is not guessed at."""

import re

from referee.core.text import fold
from referee.games.bulls_and_bears.effects import Effect, Unit
from referee.games.bulls_and_bears.state import Exchange
from referee.language import names
from referee.language.words import as_number

_PHRASES: tuple[tuple[str, Effect], ...] = (
    (r"(buy )?(a )?seat on (the )?(stock )?exchange( price)?( \$?500)?|buy (a )?seat", Effect("seat")),
    (r"(x )?(participate in )?(the )?stock pool( x)?|draw (a )?(stock pool )?card|x", Effect("draw")),
    (r"(the )?3(:00)? ?p ?m( clock)?", Effect("clock")),
    (r"(lose|miss|skip) (a |one |1 |your )?(next )?turn", Effect("skip")),
    (r"(go|advance|move|return) (directly )?to (the )?(start|10(:00)? ?a ?m( clock)?)", Effect("go", 0)),
    (
        r"blank|empty|free|none|corner|start|\d+(:00)? ?(a ?m|noon)( clock)?|[12](:00)? ?p ?m( clock)?",
        Effect("nothing"),
    ),
)
_MOVE = r"(?:(?:go|move) )?(back|forward|ahead|advance)(?: (?:forward|ahead))? (\d{1,3})(?: spaces?)?"
_IF_SEAT = r"if you (?:own|have|hold) a seat(?: on the (?:stock )?exchange)? (.+?)(?: (?:otherwise|else|if not) (.+))?"
_VERBS = {"pay": "pay", "collect": "collect", "receive": "collect"}
_NOUNS = dict.fromkeys(["rent", "tax", "taxes", "fine", "penalty"], "pay") | dict.fromkeys(
    ["dividend", "dividends", "bonus"], "collect"
)
# What may stand beside a sum that has no verb in front, or beside a rate a share.
_PLAIN = re.compile(
    "transfer|statistical|service|office|interest|stock|extra|special|annual|quarterly|federal|state|of|on|the|a"
)
# After a verb the rest is taken for a label, unless one of these says that there is more to it.
_MORE_THAN_A_LABEL = re.compile(
    "if|unless|when|while|until|or|and|but|then|else|except|exempt|not|no|non|only|with|without|plus|also|again"
    "|per|each|every|all|every(one|body)|others?|players?|treasurer|(holder|owner|member|neighbou?r)s?|to|from|by"
    "|times?|twice|double|half|percent|thousand|hundred|k|cents?|apiece|[%¢]|(share|certificate|seat|card|warrant)s?"
    "|corner|turn|next|lose|miss|skip|back|forward|ahead|advance|go|move|return|draw|buy|sell|throw|roll|you"
    "|pay|collect|receive"
)


def from_wording(wording: str, state: Exchange) -> Effect | None:
    plain = " ".join(re.findall(r"\$?\.?\d(?:[\d,.:]*\d)?|[^\W\d_]+|[%¢]", wording.casefold()))
    for pattern, effect in _PHRASES:
        if re.fullmatch(pattern, plain):
            return effect
    if move := re.fullmatch(_MOVE, plain):
        return Effect("back" if move[1] == "back" else "forward", int(move[2]))
    if seat := re.fullmatch(_IF_SEAT, plain):
        seated, unseated = from_wording(seat[1], state), from_wording(seat[2] or "blank", state)
        simple = seated and unseated and not (seated.branches or unseated.branches)
        return Effect("if", branches=(seated, unseated)) if seated and unseated and simple else None
    return _sum(plain, state) or _after_a_story(wording, state)


def _after_a_story(wording: str, state: Exchange) -> Effect | None:
    """As in "Your broker has absconded. Pay $300": a sentence of colour, and then the effect."""
    if not (
        parts := re.fullmatch(
            r"(\D+?)(?:[.!;] | - |—)\s*((?:pay|collect|receive|go|advance|lose|if)\b.*)", wording, re.I
        )
    ):
        return None
    story = re.findall(r"[^\W\d_]+", parts[1].casefold())
    idle = not any(
        _MORE_THAN_A_LABEL.fullmatch(word) and word not in ("to", "from", "with", "by", "you") for word in story
    )
    return from_wording(parts[2], state) if idle and not _stock_named(story, state)[0] else None


def _sum(plain: str, state: Exchange) -> Effect | None:
    verb = _VERBS.get(plain.partition(" ")[0])
    each = False
    if verb:
        way = "to" if verb == "pay" else "from"
        plain = re.sub(rf" {way} (the )?(stock )?(exchange|bank)\b", "", plain).partition(" ")[2]
        plain, each = _cut(rf"\b({way} )?(each|every) (other )?player\b", plain)
    plain, per_share = _cut(r"\b(per|a|on each|for each) share\b", plain)
    plain, per_certificate = _cut(r"\b(per|a|on each|for each) certificate\b", plain)
    per: Unit = "share" if per_share else "certificate" if per_certificate else ""
    amounts = [as_number(word) for word in plain.split() if re.search(r"\d", word)]
    stock, label = _stock_named([word for word in plain.split() if not re.search(r"\d", word)], state)
    kinds = {verb} if verb else {_NOUNS[word] for word in label if word in _NOUNS}
    if verb and not per:
        clear = not stock and not any(map(_MORE_THAN_A_LABEL.fullmatch, label))
    else:
        clear = (per or not stock) and all(word in _NOUNS or _PLAIN.fullmatch(word) for word in label)
    if not clear or len(kinds) != 1 or len(amounts) != 1 or not amounts[0] or (per_share and per_certificate):
        return None
    return Effect("pay" if "pay" in kinds else "collect", amounts[0], stock, per, each)


def _cut(pattern: str, text: str) -> tuple[str, bool]:
    text, found = re.subn(pattern, "", text, count=1)
    return text, bool(found)


def _stock_named(words: list[str], state: Exchange) -> tuple[str, list[str]]:
    """The one stock that the words name, if any, and the words that are left."""
    spellings = {
        key: {*names.words_of(stock.name), *map(fold, re.split(r"\W+", stock.name))}
        for key, stock in state.stocks.items()
    }
    hits = {key: sum(len(word) > 2 and fold(word) in spelling for word in words) for key, spelling in spellings.items()}
    named = [key for key, count in hits.items() if count and count == max(hits.values())]
    if len(named) != 1:
        return "", words
    return named[0], [word for word in words if fold(word) not in spellings[named[0]]]
