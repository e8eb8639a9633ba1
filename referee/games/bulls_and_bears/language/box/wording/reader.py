"""Finds the likeliest meaning of the box's own wording, and says whether it is certain.

Each clause is an order, a condition on an order, or part of the story. The meaning is certain only if every order has
a plain form and the story holds no word that could change it. Anything else is a guess, for the host to confirm.
"""

from msgspec import Struct
from msgspec.structs import replace

from referee.games.bulls_and_bears.language.box.wording import amounts, sums
from referee.games.bulls_and_bears.language.box.wording.actions import PLAIN_FORMS, actions
from referee.games.bulls_and_bears.language.box.wording.marks import Clause, clauses, joined
from referee.games.bulls_and_bears.language.box.wording.orders import (
    HOLDS,
    LACKS,
    MONEY,
    Order,
    SoFar,
    effects_of,
    without_condition,
)
from referee.games.bulls_and_bears.language.box.wording.sums import Unclear
from referee.games.bulls_and_bears.language.box.wording.vocabulary import FURTHER_ORDERS
from referee.games.bulls_and_bears.rules.effects import NOTHING, Effect, Who
from referee.games.bulls_and_bears.rules.state import Exchange

_IN_A_STORY = {*sums.NOUNS, *sums.VERBS, "YOU", "BANK", "HOUR", "POOL", "RESTING", "FREE", "START", "KEEP", "MORE"}
_IN_A_STORY |= {"STORY", "MAY", "LIMIT", "NOT"}
# Each of these changes an order in a way that no effect can say.
_QUALIFIERS = ("OR", "IF", "NOT", "TIMES", "FRACTION", "LIMIT", "LATER")


class Meaning(Struct, frozen=True):
    effects: tuple[Effect, ...]
    certain: bool


def meaning_of(text: str, state: Exchange, on_card: bool = False) -> Meaning:
    """Raises `Unclear` if no meaning is likeliest."""
    parts = clauses(text, state)
    whole = joined(parts)
    if from_the_rule_sheet := _printed_rule(whole, on_card):
        return from_the_rule_sheet
    if whole.has("NEW_THROW"):
        raise Unclear("It needs a fresh throw.")
    if whole.has("CHOICE") or whole.says("any (#1 )?(stock|kind)") or any(map(_is_an_alternative, parts)):
        raise Unclear("It leaves a choice.")
    if whole.says(r"(HOLDING|LACKING) (#\d+|both|LIMIT)|KEEP .*(cancels?|saves?|good for|exempts?|entitles?)"):
        raise Unclear("It has a condition that I cannot test.")
    return _Reader(SoFar(parts, whole, certain=not whole.has("HEDGE", "IDLE", "PERSON")), state, on_card).meaning()


def _printed_rule(whole: Clause, on_card: bool) -> Meaning | None:
    """The rule sheet says what these do, whatever else is printed on them."""
    alone = len(whole.marks) == 1
    if whole.has("WARRANT") and not whole.says("LOSE|GIVE|RETURN|PAY|COLLECT|IF|HOLDING|SKIP|expires?|void"):
        return Meaning((Effect("warrant"),), alone)
    if whole.has("CLOCK") and not whole.says("to CLOCK") and (alone or not on_card):
        return Meaning((Effect("clock"),), alone)
    is_start = whole.has("PASSING", "START") and not whole.says("to START") and not on_card
    is_start &= not whole.says(r"^START COLLECT \$\d+$")  # That is a name and a plain order.
    if is_start and len(salary := sums.figures(whole)) == 1 and sums.way_of(whole) == "collect":
        return Meaning((Effect("salary", salary[0]),), False)
    return None


def _is_an_alternative(clause: Clause) -> bool:
    """ "Collect $500, or $1,000 if you own a seat" leaves no choice."""
    return clause.marks[:1] == ("OR",) and not clause.has(*HOLDS, *LACKS)


def _is_a_parting_remark(clause: Clause) -> bool:
    """As "Better luck next time!" is."""
    marks = set(clause.marks) - set(clause.other_words)
    return clause.opens_sentence and len(clause.other_words) > 1 and marks <= {"NOT", "LATER", "GIVE", "EACH"}


class _Reader:
    def __init__(self, so_far: SoFar, state: Exchange, on_card: bool) -> None:
        self.so_far, self.state, self.on_card = so_far, state, on_card
        self.has_unknown_condition = False  # This sentence has an "if" that the referee cannot test.
        self.who: Who = ""
        self.lead_in: list[Clause] = []  # The clauses since the last order.

    def meaning(self) -> Meaning:
        so_far = self.so_far
        for clause in so_far.parts:
            self._read(clause)
        if not so_far.orders:
            return self._without_orders()
        self._apply_what_trails()
        effects = effects_of(so_far.orders, so_far.whole)
        # Stops do not matter where the whole wording is one plain sum: "Transfer Tax - $1 a share".
        is_one_sum = len(effects) == 1 and effects[0].kind in MONEY and not so_far.parts[-1].has(*FURTHER_ORDERS)
        return Meaning(effects, so_far.certain or (is_one_sum and sums.is_plain(so_far.whole, effects[0])))

    def _read(self, clause: Clause) -> None:
        so_far = self.so_far
        if clause.opens_sentence and not self.lead_in:
            so_far.holds, self.who = None, ""
        if clause.opens_sentence and not so_far.orders:
            self.has_unknown_condition = False
        self._note_condition(clause)
        if so_far.orders and self._is_about_the_salary(clause):
            so_far.certain = False
            return
        if effects := actions(clause, so_far.whole, self.state):
            so_far.certain &= bool(without_condition(clause).says(PLAIN_FORMS))
        else:
            effects = amounts.payments(clause, so_far) or amounts.variation(clause, so_far)
        if effects:
            self._add(effects, clause)
        else:
            self._pass_over(clause)

    def _is_about_the_salary(self, clause: Clause) -> bool:
        """ "If you pass Start, collect $200" and "Do not collect $200" add nothing, if they agree with Start."""
        if clause.has("PASSING") and not clause.has("NOT"):
            if not self.state.salary:
                raise Unclear("Start has no salary. If it should, type `teach start salary 200`.")
            return True
        return bool(clause.says("^NOT (COLLECT|PASSING)")) and not self.state.salary

    def _add(self, effects: list[Effect], clause: Clause) -> None:
        so_far = self.so_far
        terms = Clause(clause.marks[1:]) if clause.marks[0] == "OR" else clause
        is_qualified = terms.has(*_QUALIFIERS, "MAY") and effects != [Effect("seat")]
        if is_qualified or self.has_unknown_condition or sums.names_an_unknown_player(clause):
            raise Unclear
        if self._space_reached_does(effects):
            so_far.certain = False
            return
        for effect in effects:
            who = effect.who if effect.who or effect.each else self.who
            so_far.orders.append(Order(replace(effect, who=who), so_far.holds, clause.has("MORE")))
        self.lead_in = []

    def _space_reached_does(self, effects: list[Effect]) -> bool:
        """As in "Go to the Seat space and buy a seat", which buys only one."""
        last = self.so_far.last
        face = self.state.spaces.get(last.amount) if last.kind in ("go", "return") else None
        if face and last.amount == 0 and effects == [Effect("collect", self.state.salary)]:
            return True
        return face is not None and tuple(effects) == face.effects

    def _note_condition(self, clause: Clause) -> None:
        so_far = self.so_far
        earlier = next((order.holds for order in reversed(so_far.orders) if order.holds is not None), so_far.holds)
        if clause.has("ELSE") or (clause.says("^OTHERS") and earlier is not None):
            if earlier is None:
                raise Unclear
            so_far.holds = not earlier
        elif clause.has(*LACKS, *HOLDS):
            so_far.holds = not clause.has(*LACKS)
            so_far.certain &= clause.marks[0] == "IF_SEAT" and not so_far.orders
        names_holders = self.on_card and clause.has("HOLDERS") and not clause.has("ONLY")
        if names_holders or clause.says(r"EACH (\S+ )?(HOLDERS|SEATED|UNSEATED)"):
            self.who, so_far.certain = "everyone", False

    def _pass_over(self, clause: Clause) -> None:
        """A clause that orders nothing."""
        so_far = self.so_far
        if so_far.orders and clause.has(*_QUALIFIERS, "UNKNOWN") and not _is_a_parting_remark(clause):
            raise Unclear
        if so_far.last.kind in MONEY and clause.says("^(GO|BUY|SELL)|#\\d+ (SHARES|CERTIFICATES)"):
            raise Unclear  # It is a further order, which was not understood.
        self.has_unknown_condition |= clause.has("IF") or bool(clause.says("^LATER"))
        if clause.says("[a-z]+ ONLY$") and not clause.has(*HOLDS, *LACKS):
            raise Unclear("It has a condition that I cannot test.")
        is_mere_mention = clause.has("SEATED", "HOLDERS") and clause.other_words and not clause.has("ONLY", "EACH")
        if is_mere_mention and not so_far.orders and not clause.stocks and not clause.says("(for|to) SEATED"):
            so_far.holds, self.who, so_far.certain = None, "", False  # "The stockholders meet. Pay $100."
            return
        if len(clause.marks) == 1 and so_far.holds is None:
            self.who = sums.CROWDS.get(clause.marks[0], self.who)
        self.lead_in.append(clause)
        is_part_of_a_trade = so_far.whole.has("BUY", "SELL", "SEAT") and clause.says(r"^(@\S+|(PAR|price) [$#]\d+)$")
        so_far.certain &= bool(is_part_of_a_trade) or self._is_only_story(clause)

    def _is_only_story(self, clause: Clause) -> bool:
        """A story before the order may speak of gains and losses. After it, such words may be a further order."""
        if clause.has("PAY", "COLLECT") or clause.marks[0] == "NOT":
            return False
        if self.so_far.orders and clause.has(*sums.VERBS, *FURTHER_ORDERS, "MORE", "MAY", "STORY", "START", "NOT"):
            return False
        return set(without_condition(clause).marks) <= _IN_A_STORY.union(clause.other_words)

    def _apply_what_trails(self) -> None:
        """A condition, a rate or a party may stand apart from its order: "Pay $300, unless you own a seat"."""
        so_far, last, whole = self.so_far, self.so_far.orders[-1], self.so_far.whole
        if any(clause.has(*HOLDS, *LACKS) for clause in self.lead_in):
            last.holds = so_far.holds
            last.effect = replace(last.effect, who=last.effect.who or self.who)
        for clause in self.lead_in:
            if last.effect.kind in MONEY and clause.has(*sums.PARTIES, *sums.CROWDS):
                last.effect = sums.with_people(last.effect, clause)
            so_far.certain &= not clause.has("to", "from", "with", "by", "YOU")
        rates = [unit for mark, unit in sums.RATES.items() if whole.has(mark)]
        is_a_trades_price = last.effect.kind in ("buy", "sell") and whole.says(r"PAR \S+ PER_\S+|[$#]100 PER_THROW")
        if rates and not is_a_trades_price and not any(order.effect.per for order in so_far.orders):
            if last.effect.kind not in MONEY or len(whole.stocks) > 1:
                raise Unclear
            stock = "" if rates[0] == "throw" else "".join(whole.stocks)
            last.effect = replace(last.effect, per=rates[0], stock=stock)

    def _without_orders(self) -> Meaning:
        whole = self.so_far.whole
        if whole.has("POOL") and (len(whole.marks) == 1 or not self.on_card):
            return Meaning((Effect("draw"),), bool(whole.says(PLAIN_FORMS)))
        is_idle = whole.has("NOTHING", "HOUR", "RESTING", "CORNER", "START") or whole.says("^FREE")
        if is_idle and not whole.says(r"[$#]\d+|UNKNOWN|STORY|GO|FORWARD|BACK|RETURN|KEEP"):
            return Meaning((NOTHING,), len(whole.marks) == 1)
        raise Unclear
