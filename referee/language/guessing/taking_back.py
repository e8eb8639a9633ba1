"""Proposes `undo`, `redo` and `strike`, for "scratch that" and "Ann changed her mind"."""

from referee.core.entries import Redo, Repair, Undo
from referee.core.steps import S
from referee.language.grammar import ParseContext
from referee.language.guessing.amending import values_in
from referee.language.speech.kinds import Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, UNKNOWN, OrderWords, Proposal

_APOLOGIES: Kinds = ("oops", "not", "it", "last", "entry", "happened", "that was", "after all")
_PAUSES = ("wait", "hang on", "hold on", "actually")
_ABOUT_AN_ENTRY: Kinds = (PLAYER, ASSET, NUMBER, "buy", "sell", "roll", "get", "trade", "he", "own", "shares", "for")


def taking_back(words: OrderWords, context: ParseContext[S]) -> list[Proposal]:
    if words.has("redo") and words.only("redo", *_APOLOGIES):
        return [Proposal((Redo(),))]
    if words.has_run("undo", NUMBER) and words.numbers == [1]:  # "Go back one". Entry 1 always stands.
        words = words.without(NUMBER)
    if words.has("undo") and words.unknowns == 1 and (words.has("last") or words.uses("undo")):  # "The last thing"
        words = words.without(UNKNOWN)
    denials = [at for at, token in enumerate(words) if token.kind == "not" and token.text not in ("no", "nope")]
    if any(words.kind_at(at + 1) == "undo" for at in denials):
        return []
    if words.only("undo", *_APOLOGIES) and (words.has("undo") or (words.has("oops") and not denials)):
        is_a_pause = all(token.text in _PAUSES for token in words.without("and"))
        return [] if is_a_pause else [Proposal((Undo(),))]
    if words.has("undo") and len(words.numbers) == 1 and words.only("undo", NUMBER, "to", "entry", "oops"):
        return [Proposal((Undo(words.numbers[0]) if words.has("to") else Repair("strike", words.numbers[0]),))]
    is_withdrawn = words.has("undo") or (bool(denials) and words.has("after all") and words.has(ASSET))
    if not (is_withdrawn and context.last and words.only("undo", "to", *_ABOUT_AN_ENTRY, *_APOLOGIES)):
        return []
    verbs = [term.kind for term in words.all("buy", "sell", "roll") if not term.loose]
    named = {*words.ids(PLAYER), *words.ids(ASSET), *map(str, words.numbers), *verbs}
    return [Proposal((Undo(),))] if named <= values_in(context.last.entry) else []
