"""Finds the likeliest meaning of the box's own wording, and says whether it is certain.

Each part of the wording is an order, a condition on an order, or a story. A story before the orders is passed over.
Unknown words after an order could change it, so they leave the wording unclear.
"""

import re

from msgspec import Struct
from msgspec.structs import replace

from referee.games.bulls_and_bears.language.box.wording import amounts, sums
from referee.games.bulls_and_bears.language.box.wording.actions import actions
from referee.games.bulls_and_bears.language.box.wording.certainty import is_certain
from referee.games.bulls_and_bears.language.box.wording.marks import CardWords, joined, split_wording
from referee.games.bulls_and_bears.language.box.wording.orders import HOLDS, LACKS, MONEY, Order, ReadSoFar, effects_of
from referee.games.bulls_and_bears.language.box.wording.sums import Unclear
from referee.games.bulls_and_bears.rules.effects import NOTHING, Effect, Who
from referee.games.bulls_and_bears.rules.state import Exchange

# Each of these marks changes an order in a way that no effect can say.
_QUALIFIERS = ("OR", "IF", "NOT", "TIMES", "FRACTION", "LIMIT", "LATER")
_WORD = (
    r"(?!(?:to|of|for|from|on|in|at|are|is|have)\b)[a-z]+"  # A word that is neither in the vocabulary nor a small word.
)
_NOUN = f"({'|'.join(sums.NOUNS)})"


class Meaning(Struct, frozen=True):
    effects: tuple[Effect, ...]
    certain: bool


def meaning_of(text: str, state: Exchange, on_card: bool = False) -> Meaning:
    """Raises `Unclear` if no meaning is likeliest."""
    parts = split_wording(text, state)
    whole = joined(parts)
    if re.search(r"(?<!\S)-\$?\d|\$-", text):
        raise Unclear("A sum cannot be less than nothing.")
    effects = _printed_rule(whole, on_card) or _Reader(ReadSoFar(parts, whole), state, on_card).effects()
    return Meaning(effects, is_certain(text, whole, effects))


def _printed_rule(whole: CardWords, on_card: bool) -> tuple[Effect, ...]:
    """The rule sheet says what a Warrant and the clock do, whatever is printed on them. Start may pay a salary."""
    if whole.has("WARRANT") and not whole.says("LOSE|GIVE|RETURN|PAY|COLLECT|IF|HOLDING|SKIP|expires?|void"):
        return (Effect("warrant"),)
    if whole.has("CLOCK") and not whole.says("to CLOCK") and (len(whole.marks) == 1 or not on_card):
        return (Effect("clock"),)
    is_start = whole.has("PASSING", "START") and not whole.says(r"to START|^START COLLECT \$\d+$") and not on_card
    if is_start and len(salary := sums.figures(whole)) == 1 and sums.way_of(whole) == "collect":
        return (Effect("salary", salary[0]),)
    return ()


def _is_an_alternative(part: CardWords) -> bool:
    """Whether the part offers a choice. The "or" of "$500, or $1,000 if you own a seat" offers none."""
    return part.marks[:1] == ("OR",) and not part.has(*HOLDS, *LACKS)


def _adds_only_detail(part: CardWords, last: Effect) -> bool:
    """Whether a part after an order only says who, at what rate, of which stock or for what."""
    if part.has(*_QUALIFIERS, "UNKNOWN", "HEDGE") or (last.kind in MONEY and part.says(r"GO|BUY|SELL|#\d+")):
        return False
    purposes = (noun for noun, way in sums.NOUNS.items() if way == last.kind or last.kind not in MONEY)
    details = (*HOLDS, *LACKS, *sums.PARTIES, *sums.CROWDS, *sums.RATES, *purposes, "PAR", "BANK", "ELSE")
    is_a_name = part.stop in ("—", "–", "-", ":", "(") and len(part.other_words) == len(part.marks) > 1
    is_of_the_order = part.says(r"@\S+|^(for|price)|^[$#]\d+( SHARES)?$") and not part.has(*sums.VERBS)
    return bool(is_a_name or is_of_the_order or part.has(*details) or part.marks == ("FREE",))


def _has_a_loose_end(part: CardWords, effect: Effect) -> bool:
    """Whether what follows the figure may be a further order, a rate, a place or a change of mind."""
    after_the_figure = r"(\$\d+|SPACES)( \S+)* "
    if effect.kind in MONEY and not effect.per and part.says(after_the_figure + r"(on @\S+|#\d+)"):
        return True
    takes_it_back = part.says(r"\$\d+ (as )?([a-z]+ed|[a-z]+ly|loan)$")
    return bool(takes_it_back or part.says(after_the_figure + "(HEDGE|WARRANT|START|CORNER|AND)"))


def _hangs_on_an_unknown_word(part: CardWords) -> bool:
    """Whether an unknown word stands where it could reverse the order, as in "You fail to collect $300"."""
    if part.says(rf"(?<!FROM_YOU ){_WORD} to (PAY|COLLECT|GO|FORWARD|BACK|SKIP)|^{_WORD} (PAY|COLLECT|GET|LOSE)"):
        return True
    if part.says(rf"^(YOU|GO)( {_WORD})+ (PAY|COLLECT|GET|GIVE|LOSE|FORWARD|BACK|SKIP|AGAIN)"):
        return True
    if not sums.figures(part) or part.has(*sums.VERBS):
        return False
    return bool(part.says(rf"^YOU (are |is )?{_WORD}|{_WORD} (of |from )?\$\d+ {_NOUN}|\$\d+ {_NOUN} (is )?{_WORD}"))


class _Reader:
    def __init__(self, so_far: ReadSoFar, state: Exchange, on_card: bool) -> None:
        self.so_far, self.state, self.on_card = so_far, state, on_card
        self.has_unknown_condition = False  # This sentence has an "if" that the referee cannot test.
        self.who: Who = ""
        self.lead_in: list[CardWords] = []  # The parts since the last order.

    def effects(self) -> tuple[Effect, ...]:
        so_far, whole = self.so_far, self.so_far.whole
        if whole.has("NEW_THROW") or whole.says("AGAIN .*PER_THROW"):
            raise Unclear("It needs a fresh throw.")
        if whole.has("CHOICE") or whole.says("any (#1 )?(stock|kind)") or any(map(_is_an_alternative, so_far.parts)):
            raise Unclear("It leaves a choice.")
        if whole.says(r"(HOLDING|LACKING) (#\d+|both|LIMIT)|KEEP .*(cancels?|saves?|good for|exempts?|entitles?)"):
            raise Unclear("It has a condition that I cannot test.")
        for part in so_far.parts:
            self._read(part)
        if not so_far.orders:
            return (self._without_orders(),)
        self._apply_what_trails()
        return effects_of(so_far.orders, whole)

    def _read(self, part: CardWords) -> None:
        so_far = self.so_far
        if part.opens_sentence and not self.lead_in:
            so_far.holds, self.who = None, ""
        self._note_condition(part)
        if so_far.orders and part.says("^NOT (COLLECT|PASSING)") and not self.state.salary:
            return  # "Do not collect $200" adds nothing where Start pays nothing.
        effects = actions(part, so_far.whole, self.state) or amounts.payments(part, so_far)
        if effects := effects or amounts.variation(part, so_far):
            self._add(effects, part)
        else:
            self._pass_over(part)

    def _add(self, effects: list[Effect], part: CardWords) -> None:
        so_far = self.so_far
        terms = CardWords(part.marks[1:]) if part.marks[0] == "OR" else part
        is_qualified = terms.has(*_QUALIFIERS, "MAY", "PASSING") and effects != [Effect("seat")]
        is_unclear = _has_a_loose_end(part, effects[0]) or sums.names_an_unknown_player(part)
        if is_qualified or is_unclear or self.has_unknown_condition or _hangs_on_an_unknown_word(part):
            raise Unclear
        if self._space_reached_does(effects):
            return
        for effect in effects:
            who = effect.who if effect.who or effect.each else self.who
            so_far.orders.append(Order(replace(effect, who=who), so_far.holds, part.has("MORE")))
        self.lead_in = []

    def _space_reached_does(self, effects: list[Effect]) -> bool:
        """Whether the effects only repeat the space just moved to, as in "Go to the Seat space and buy a seat"."""
        last = self.so_far.last
        face = self.state.spaces.get(last.amount) if last.kind in ("go", "return") else None
        if face and last.amount == 0 and effects == [Effect("collect", self.state.salary)]:
            return True
        return face is not None and tuple(effects) == face.effects

    def _note_condition(self, part: CardWords) -> None:
        so_far = self.so_far
        earlier = next((order.holds for order in reversed(so_far.orders) if order.holds is not None), so_far.holds)
        if part.has("ELSE") or (part.says("^OTHERS") and earlier is not None):
            if earlier is None:
                raise Unclear
            so_far.holds = not earlier
        elif part.has(*LACKS, *HOLDS):
            so_far.holds = not part.has(*LACKS)
        names_holders = self.on_card and part.has("HOLDERS") and not part.has("ONLY")
        if names_holders or part.says(r"EACH (\S+ )?(HOLDERS|SEATED|UNSEATED)"):
            self.who = "everyone"

    def _pass_over(self, part: CardWords) -> None:
        """Takes note of a part that orders nothing, in case it bears on an order."""
        so_far = self.so_far
        if so_far.orders and not _adds_only_detail(part, so_far.last):
            raise Unclear
        self.has_unknown_condition |= part.has("IF") or bool(part.says("^LATER|^for PERSON"))
        if part.says("[a-z]+ ONLY$") and not part.has(*HOLDS, *LACKS):
            raise Unclear("It has a condition that I cannot test.")
        is_mere_mention = part.has("SEATED", "HOLDERS") and part.other_words and not part.has("ONLY", "EACH")
        if is_mere_mention and not so_far.orders and not part.stocks and not part.says("(for|to) SEATED"):
            so_far.holds, self.who = None, ""  # "The stockholders meet. Pay $100."
            return
        if len(part.marks) == 1 and so_far.holds is None:
            self.who = sums.CROWDS.get(part.marks[0], self.who)
        self.lead_in.append(part)

    def _apply_what_trails(self) -> None:
        """A condition, a rate or a party may stand apart from its order: "Pay $300, unless you own a seat"."""
        so_far, last, whole = self.so_far, self.so_far.orders[-1], self.so_far.whole
        if any(part.has(*HOLDS, *LACKS) for part in self.lead_in):
            last.holds = so_far.holds
            last.effect = replace(last.effect, who=last.effect.who or self.who)
        for part in self.lead_in:
            if last.effect.kind in MONEY and part.has(*sums.PARTIES, *sums.CROWDS):
                last.effect = sums.with_people(last.effect, part)
        rates = [unit for mark, unit in sums.RATES.items() if whole.has(mark)]
        is_a_trades_price = last.effect.kind in ("buy", "sell") and whole.says(r"PAR \S+ PER_\S+|[$#]100 PER_THROW")
        if rates and not is_a_trades_price and not any(order.effect.per for order in so_far.orders):
            if last.effect.kind not in MONEY or len(whole.stocks) > 1:
                raise Unclear
            stock = "" if rates[0] == "throw" else "".join(whole.stocks)
            last.effect = replace(last.effect, per=rates[0], stock=stock)

    def _without_orders(self) -> Effect:
        whole = self.so_far.whole
        if whole.has("POOL") and (len(whole.marks) == 1 or not self.on_card):
            return Effect("draw")
        is_idle = whole.has("NOTHING", "HOUR", "RESTING", "CORNER", "START") or whole.says("^FREE")
        if is_idle and not whole.says(r"[$#]\d+|UNKNOWN|STORY|GO|FORWARD|BACK|RETURN|KEEP"):
            return NOTHING
        raise Unclear
