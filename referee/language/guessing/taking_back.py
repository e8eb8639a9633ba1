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


def taking_back(said: OrderWords, context: ParseContext[S]) -> list[Proposal]:
    if said.has("redo") and said.only("redo", *_APOLOGIES):
        return [Proposal((Redo(),))]
    if said.has_run("undo", NUMBER) and said.numbers == [1]:  # "Go back one". Entry 1 always stands.
        said = said.without(NUMBER)
    if said.has("undo") and said.unknowns == 1 and (said.has("last") or said.uses("undo")):  # "The last thing"
        said = said.without(UNKNOWN)
    denials = [at for at, token in enumerate(said) if token.kind == "not" and token.text not in ("no", "nope")]
    if any(said.kind_at(at + 1) == "undo" for at in denials):
        return []
    if said.only("undo", *_APOLOGIES) and (said.has("undo") or (said.has("oops") and not denials)):
        is_a_pause = all(token.text in _PAUSES for token in said.without("and"))
        return [] if is_a_pause else [Proposal((Undo(),))]
    if said.has("undo") and len(said.numbers) == 1 and said.only("undo", NUMBER, "to", "entry", "oops"):
        return [Proposal((Undo(said.numbers[0]) if said.has("to") else Repair("strike", said.numbers[0]),))]
    is_withdrawn = said.has("undo") or (bool(denials) and said.has("after all") and said.has(ASSET))
    if not (is_withdrawn and context.last and said.only("undo", "to", *_ABOUT_AN_ENTRY, *_APOLOGIES)):
        return []
    verbs = [term.kind for term in said.all("buy", "sell", "roll") if not term.loose]
    named = {*said.ids(PLAYER), *said.ids(ASSET), *map(str, said.numbers), *verbs}
    return [Proposal((Undo(),))] if named <= values_in(context.last.entry) else []
