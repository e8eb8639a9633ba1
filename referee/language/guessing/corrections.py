"""Turns "make that 20" and "that was Bob" into an `amend`: each thing named replaces its like in the entry."""

from referee.core.entries import Roll, who
from referee.core.steps import S, Step
from referee.core.text import quoted
from referee.language.grammar import ParseContext
from referee.language.guessing import everyday
from referee.language.guessing.kinds import Kind, Kinds
from referee.language.guessing.said import ASSET, NUMBER, PLAYER, UNKNOWN, Meaning, Said, Term
from referee.language.guessing.spotting import spot

_MARKERS: Kinds = ("make that", "that was", "oops", "instead of", "not")
# What can take what's place.
_SLOTS: dict[Kind, str] = {PLAYER: "who", ASSET: "what", "buy": "verb", "sell": "verb", "up": "sign", "down": "sign"}
_SLOTS |= dict.fromkeys((NUMBER, "all", "max"), "how many")
_BETWEEN: Kinds = (
    "to",
    "for",
    "from",
    "it",
    "shares",
    "get",
    "he",
    "own",
    "last",
    "entry",
    "question",
    "price",
    "roll",
)
_MOVING: Kinds = ("put", "give")  # "Put that on Bob instead"
_ALSO = ("too", "also", "as well")


def corrections(said: Said, context: ParseContext[S]) -> list[Meaning]:
    if not (said.has(*_MARKERS) and context.last) or said.uses(*_ALSO):
        return []
    if said.tokens[-1].text.startswith("wait"):  # "Bob will wait"
        return []
    step, said = _target(said, context.last)
    if not (step and step.previous) or len(said.all(UNKNOWN)) > 1:
        return []
    line = corrected_throw(said, step.entry) if isinstance(step.entry, Roll) else _corrected(said, step, context)
    if not line:
        return []
    certain = said.only("make that", NUMBER, ASSET, "shares") or said.only("that was", PLAYER)
    return [Meaning(f"amend {step.number} {line}", certain and said.has("make that", "that was"))]


def repetition(said: Said, context: ParseContext[S]) -> list[Meaning]:
    """Makes the last entry again for other players, as in "same for Bob" and "Bob too"."""
    if not (context.last and said.has(PLAYER) and (said.has("same") or said.uses(*_ALSO))):
        return []
    entry = spot(context.last.canonical.replace('"', ""), context)
    if not said.only(PLAYER, "same", "for", "does", "get") or entry.kind_at(0) != PLAYER or len(entry.all(PLAYER)) > 1:
        return []
    rest, maker = entry.line[entry.tokens[0].end :], entry.tokens[0].id
    lines = [f"{who(context.state, player)}{rest}" for player in said.ids(PLAYER) if player != maker]
    return [Meaning("; ".join(lines))] if lines else []


def _target(said: Said, last: Step) -> tuple[Step | None, Said]:
    """The entry that the line is about, which is the last unless it gives a number, and the rest of the line."""
    for at, token in enumerate(said.tokens[:2]):
        if (token.kind == "entry" or token.text == "amend") and said.kind_at(at + 1) == NUMBER:
            number = said.tokens[at + 1].number
            step = next((step for step in last.path() if step.number == number), None)
            return step, said.part(at + 2)
    return last, said


def _new_and_old(said: Said) -> tuple[list[Term], list[Term]] | None:
    """What the line says is right, and what it says was wrong. None if it denies anything else."""
    new: list[Term] = []
    old: list[Term] = []
    denying = False
    for at, token in enumerate(said):
        if token.text == "no" and (said.kind_at(at + 1) in ("buy", "sell") or said.has_run("not", ASSET, "for")):
            return None  # "No Metro for Bob" corrects nothing.
        if token.kind in ("not", "instead of") and token.text not in ("no", "nope"):
            if said.kind_at(at + 1) not in _SLOTS or token.text not in (
                "not",
                "instead of",
                "rather than",
                "wasnt",
                "wasn't",
            ):
                return None
            denying = True
        elif token.kind in _SLOTS:
            denying = denying and all(_SLOTS[token.kind] != _SLOTS[other.kind] for other in old)
            (old if denying else new).append(token)
        else:
            denying = False
    is_replaced = {_SLOTS[token.kind] for token in old} <= {_SLOTS[token.kind] for token in new}
    return (new, old) if is_replaced else None


def corrected_throw(said: Said, roll: Roll) -> str | None:
    parts = _new_and_old(said)
    if not parts or not everyday.is_about_dice(said.without(*_MARKERS), "to", "last") or said.has(PLAYER):
        return None
    denied = parts[1]
    thrown = everyday.dice(said.with_tokens(token for token in said if token not in denied))
    if any(token.number not in (*roll.dice, sum(roll.dice)) for token in denied):
        return None
    if len(thrown) == len(denied) == 1 and len(roll.dice) == 2 and denied[0].number in roll.dice:
        dice = list(roll.dice)
        dice[dice.index(denied[0].number)] = thrown[0]
        thrown = dice
    return everyday.roll_line(thrown) if thrown else None


def _corrected(said: Said, step: Step, context: ParseContext[S]) -> str | None:
    if (terms := said.all(*context.grammar.phrasebook.terms)) and said.only(
        terms[0].kind, "make that", "that was", "oops"
    ):
        return f"{step.canonical} {terms[0].kind}"
    parts = _new_and_old(said)
    if not parts or not said.only(*_SLOTS, *_MARKERS, *_BETWEEN, *_MOVING, UNKNOWN):
        return None
    new, old = parts
    entry = spot(step.canonical.replace('"', ""), context)
    if not entry.has(PLAYER, ASSET) or not all(_find(token, entry) for token in old):
        return None
    if len(said.all(ASSET)) == len(said.numbers) == len(entry.all(ASSET)) > 1 and not old:
        return _with_new_terms(said, entry)
    changes = [token for token in new if not _find(token, entry)]
    pointed_at = [found for token in old or new for found in _find(token, entry)]
    slots = [_SLOTS[token.kind] for token in changes]
    if "who" in slots and "what" in slots and said.has("buy", "sell", "get", "for"):
        return None  # So little is left of the entry that this is a new one.
    if len(set(slots)) < len(slots) or len(new) > len(entry.all(*_SLOTS)):
        return _with_new_terms(said, entry)
    line = entry.line
    places = [(_place_for(token, entry, pointed_at), token) for token in changes]
    for place, token in sorted(places, key=lambda pair: pair[0].start if pair[0] else 0, reverse=True):
        if not place:
            return _with_new_terms(said, entry)
        line = line[: place.start] + _spelt(token, context) + line[place.end :]
    return line if changes else None


def _with_new_terms(said: Said, entry: Said) -> str | None:
    """The same player and verb, with the line's own list of things in place of the entry's."""
    terms, verbs = said.without("make that", "that was", "oops", "and"), entry.all("buy", "sell")
    if not (verbs and terms.has(ASSET) and terms.only(NUMBER, ASSET)) or entry.has("to"):
        return None
    return f"{entry.line[: verbs[0].end]} {said.line[terms.tokens[0].start : terms.tokens[-1].end]}"


def _find(token: Term, entry: Said) -> list[Term]:
    return [other for other in entry.all(token.kind) if (other.ids, other.number) == (token.ids, token.number)]


def _place_for(token: Term, entry: Said, pointed_at: list[Term]) -> Term | None:
    likes = [other for other in entry if _SLOTS.get(other.kind) == _SLOTS[token.kind]]
    if len(likes) > 1:
        named = [other for other in likes if other in pointed_at]
        # A quantity is also picked out by the thing that it counts, as in "make that 20 metro".
        followed = zip(entry.tokens, entry.tokens[1:], strict=False)
        counting = [
            other for other, after in followed if other in likes and after.kind == ASSET and after in pointed_at
        ]
        likes = named or counting
    return likes[0] if len(likes) == 1 else None


def _spelt(token: Term, context: ParseContext[S]) -> str:
    if token.kind == PLAYER:
        return who(context.state, token.id)
    if token.kind == ASSET:
        return quoted(context.state.label(token.id))
    if token.kind == NUMBER:
        return f"${token.number}" if token.in_dollars else str(token.number)
    return {"up": "+", "down": "-"}.get(token.kind, token.kind)
