"""Finds where some effects may not be what a wording says. Such a meaning is never a default, and `check` lists it."""

import re

from referee.core.text import dollars, listed
from referee.games.bulls_and_bears.language.box.wording import sums
from referee.games.bulls_and_bears.language.box.wording.marks import CardWords, joined, split_wording
from referee.games.bulls_and_bears.rules.effects import Effect
from referee.games.bulls_and_bears.rules.landing import CLOCK_ADVANCE, STATISTICAL_SERVICE
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, SEAT_PRICE, Exchange

_SIGNS_OF_A_BILL = ("PAY", "GIVE", "LOSE", "FROM_YOU", "POORER", "TAX", "LOSS")
_EARNINGS = re.compile(r"(collect|receive) (a )?(fee|rent) of ", re.IGNORECASE)  # Elsewhere these nouns are bills.
_SIGNS_OF_INCOME = ("COLLECT", "TO_YOU", "RICHER", "DIVIDEND", "GAIN")


def doubt_about(wording: str, effects: tuple[Effect, ...], state: Exchange) -> str:
    """A sentence that says why the host should look twice, or nothing."""
    parts = split_wording(wording, state)
    if left_out := _figures_left_out(joined(parts), effects, state):
        return f"That leaves out {listed(left_out)}."
    is_income = _EARNINGS.match(wording) or _is_plainly_income(parts)
    return "It may be a bill instead." if _only_collects(effects) and not is_income else ""


def _is_plainly_income(parts: list[CardWords]) -> bool:
    """An unknown word may turn the sum round, as in "Take a cruise, $500" and "Salary for your chauffeur $200"."""
    whole = joined(parts)
    if whole.says("REFUND|to YOU"):
        return True
    if whole.has(*_SIGNS_OF_A_BILL):
        return False
    return any(
        part.has("TO_YOU")
        or part.says(r"(COLLECT|GET|TAKES|PAYS)( [A-Z_]+| of)* [$#]\d+")
        or (part.has(*_SIGNS_OF_INCOME) and not set(part.other_words) - {"of", "on", "from"})
        for part in parts
        if sums.figures(part)
    )


def misreadings(state: Exchange) -> list[str]:
    """The spaces and cards whose taught meaning disagrees with their wording."""
    faces = [(f"Space {space}", face) for space, face in sorted(state.spaces.items())]
    found = []
    for where, face in (*faces, *(("A card", face) for face in state.cards.values())):
        words = _without_the_story(split_wording(face.printed, state))
        is_turned_round = _only_collects(face.effects) and bool(words.marks) and sums.way_of(words) == "pay"
        if is_turned_round or _figures_left_out(words, face.effects, state):
            found.append(f'{where} reads "{face.printed}", but is taught as "{face.meaning(state)}".')
    return found


def _without_the_story(parts: list[CardWords]) -> CardWords:
    """Leaves out the opening of "Your $5,000 yacht sinks. Collect $2,000", so that `check` does not list it."""
    first_order = next((at for at, part in enumerate(parts) if part.has("PAY", "COLLECT") and sums.figures(part)), 0)
    return joined(parts[first_order:])


def _leaves(effects: tuple[Effect, ...]) -> list[Effect]:
    return [leaf for effect in effects for leaf in effect.leaves]


def _only_collects(effects: tuple[Effect, ...]) -> bool:
    kinds = {leaf.kind for leaf in _leaves(effects)}
    return "collect" in kinds and "pay" not in kinds


def _figures_left_out(words: CardWords, effects: tuple[Effect, ...], state: Exchange) -> list[str]:
    leaves = _leaves(effects)
    kinds = [leaf.kind for leaf in leaves]
    if "manual" in kinds or "warrant" in kinds:  # The rule sheet says what a Warrant does.
        return []
    if ("buy" in kinds or "sell" in kinds) and words.says(r"at PAR|(at|for) (?!\$100 PER_THROW)\$\d+"):
        return ["the price"]
    used = {"#1", f"#{kinds.count('skip')}", *(mark for leaf in leaves for mark in _figures_of(leaf, state))}
    left_out = []
    for before, mark in zip(("", *words.marks), words.marks, strict=False):
        if mark[0] in "$#" and mark not in used and not (before == "PAR" and f"${mark[1:]}" in used):
            left_out.append(dollars(int(mark[1:])) if mark[0] == "$" else mark[1:])
    return list(dict.fromkeys(left_out))


def _figures_of(effect: Effect, state: Exchange) -> list[str]:
    """The marks that a wording with this effect may hold."""
    amount = effect.amount
    match effect.kind:
        case "buy" | "sell":
            par = state.par(effect.stock)
            return [f"#{CERTIFICATE}", "$100", f"${par}", f"${par // CERTIFICATE}"]
        case "pay" | "collect" | "salary":
            # $2 a share is $200 a certificate.
            restated = {"share": amount * CERTIFICATE, "certificate": amount // CERTIFICATE}.get(effect.per, amount)
            return [f"${amount}", f"#{amount}", f"${restated}"]
        case "take" | "surrender":
            return [f"#{amount}", f"#{amount // CERTIFICATE}"]
        case "seat":
            return [f"${SEAT_PRICE}", f"#{SEAT_PRICE}"]
        case "clock":
            return [f"#{CLOCK_ADVANCE}", f"${STATISTICAL_SERVICE}"]
    return [f"#{amount}"]
