"""Turns "make that 20" and "that was Bob" into an `amend`: each thing named replaces its like in the entry."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from referee.core.entries import Entry, Repair, Roll
from referee.core.state import State
from referee.core.steps import S, Step
from referee.language.grammar import ParseContext
from referee.language.guessing import everyday
from referee.language.speech.kinds import Kind, Kinds
from referee.language.speech.order_words import (
    ASSET,
    NUMBER,
    PLAYER,
    UNKNOWN,
    DoesNotFit,
    OrderWords,
    Proposal,
    Replacement,
    Term,
)

_MARKERS: Kinds = ("make that", "that was", "oops", "only", "instead of", "not")
_BETWEEN: Kinds = ("and", "to", "for", "from", "it", "shares", "he", "own", "last", "entry", "question", UNKNOWN)
_VERBS: Kinds = ("get", "put", "give", "price", "roll")  # "Put that on Bob instead"
_DENIALS = ("not", "instead of", "rather than", "wasnt", "wasn't")
_ALSO = ("too", "also", "as well")


def amendments(words: OrderWords, context: ParseContext[S]) -> list[Proposal]:
    if not (words.has(*_MARKERS) and context.last) or words.uses(*_ALSO) or words.tokens[-1].text.startswith("wait"):
        return []
    step, rest = _target(words, context.last)
    if not (step and step.previous) or rest.unknowns > 1:
        return []
    if words.has("only") and not {*words.ids(PLAYER), *words.ids(ASSET)} <= values_in(step.entry):
        return []  # "Ann only bought 10" corrects how many, and nothing else.
    try:
        entry = _throw(rest, step.entry) if isinstance(step.entry, Roll) else _amended(rest, step, context)
    except DoesNotFit:
        return []
    certain = words.is_shaped("make that (number (shares )?)?(asset )?(and number asset )*|that was player ")
    return [Proposal((Repair("amend", step.number, entry),), certain)] if entry != step.entry else []


def repetition(words: OrderWords, context: ParseContext[S]) -> list[Proposal]:
    """Makes the last entry again for other players, as in "same for Bob" and "Bob too"."""
    is_the_same = words.has("same") or words.uses(*_ALSO)
    if not (context.last and is_the_same and words.only(PLAYER, "same", "for", "does", "get")):
        return []
    entry = context.last.entry
    makers = fields_of(entry, PLAYER, context.state)
    others = [player for player in words.ids(PLAYER) if player not in makers.values()]
    entries = tuple(replace(entry, player=player) for player in others) if list(makers) == ["player"] else ()
    return [Proposal(entries)] if entries else []


def fields_of(entry: Entry, kind: Kind, state: State) -> dict[str, Any]:
    """The entry's own fields that hold a player, an asset or a number."""
    if kind == NUMBER:
        return {field: value for field, value in asdict(entry).items() if type(value) is int}
    ids = list(state.names) if kind == PLAYER else [named.id for named in state.assets()]
    return {field: value for field, value in asdict(entry).items() if value in ids}


def values_in(data: object) -> set[str]:
    """Every id and number in an entry, however deep, and its tag."""
    if isinstance(data, Struct):
        return values_in([data.__struct_config__.tag, *astuple(data)])
    return {value for part in data for value in values_in(part)} if isinstance(data, list | tuple) else {str(data)}


def _target(words: OrderWords, last: Step) -> tuple[Step | None, OrderWords]:
    """The entry that the line is about, which is the last unless it gives a number, and the rest of the line."""
    for at, term in enumerate(words.tokens[:2]):
        if (term.kind == "entry" or term.text == "amend") and words.kind_at(at + 1) == NUMBER:
            number = words.tokens[at + 1].number
            return next((step for step in last.path() if step.number == number), None), words.part(at + 2)
    return last, words


def _change_in(words: OrderWords) -> Replacement:
    new: list[Term] = []
    old: list[Term] = []
    denying = False
    for at, term in enumerate(words):
        if term.text in _DENIALS and words.kind_at(at + 1) in (PLAYER, ASSET, NUMBER):
            denying = True
        elif term.kind in ("not", "instead of") and term.text not in ("no", "nope"):
            raise DoesNotFit
        elif term.text == "no" and (words.kind_at(at + 1) in ("buy", "sell") or words.has_run("not", ASSET, "for")):
            raise DoesNotFit  # "No Metro for Bob" corrects nothing.
        elif term.kind in (*_MARKERS, *_BETWEEN, *_VERBS):
            denying = False
        else:
            denying = denying and term.kind in {PLAYER, ASSET, NUMBER} - {denied.kind for denied in old}
            (old if denying else new).append(term)
    return Replacement(words.with_tokens(new), words.with_tokens(old))


def _throw(words: OrderWords, roll: Roll) -> Roll:
    change = _change_in(words)
    thrown = everyday.dice(words.with_tokens(term for term in words if term not in change.old.tokens))
    if not thrown or not everyday.is_about_dice(words.without(*_MARKERS), "to", "last") or words.has(PLAYER):
        raise DoesNotFit
    denied = change.old.numbers
    if not set(denied) <= {*roll.dice, sum(roll.dice)}:
        raise DoesNotFit
    is_of_one_die = len(thrown) == len(denied) == 1 and denied[0] in roll.dice
    return Roll(tuple(change.made_in(NUMBER, roll.dice) if is_of_one_die else thrown))


def _amended(words: OrderWords, step: Step, context: ParseContext[S]) -> Entry:
    change = _change_in(words)
    entry = _with_fields(step.entry, PLAYER, change, context.state)
    terms = Replacement(change.new.without(PLAYER), change.old.without(PLAYER))
    if not terms.new.tokens + terms.old.tokens:
        return entry
    if not (amended := context.grammar.phrasebook.amend(entry, terms, step.before)):
        if not terms.new.only(ASSET, NUMBER) or any(isinstance(value, Struct) for value in astuple(entry)):
            raise DoesNotFit
        amended = _with_fields(_with_fields(entry, ASSET, terms, step.state), NUMBER, terms, step.state)
    # With another player and other goods, so little is left of the entry that this is a new one.
    if entry != step.entry and amended != entry and words.has("buy", "sell", "get", "for"):
        raise DoesNotFit
    return amended


def _with_fields(entry: Entry, kind: Kind, change: Replacement, state: State) -> Entry:
    fields = fields_of(entry, kind, state)
    return replace(entry, **dict(zip(fields, change.made_in(kind, list(fields.values())), strict=True)))
