"""Finds the likeliest meaning of the box's own wording, and says whether it is certain.

Each clause is an order, a condition on an order, or part of the story. The meaning is certain only if every order has
a plain form and the story holds no word that could change it. Anything else is a guess, for the host to confirm.
"""

from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from referee.games.bulls_and_bears import sums
from referee.games.bulls_and_bears.actions import PLAIN_FORMS, actions
from referee.games.bulls_and_bears.effects import NOTHING, Effect, Who
from referee.games.bulls_and_bears.marks import Clause, clauses
from referee.games.bulls_and_bears.state import Exchange
from referee.games.bulls_and_bears.sums import Unclear

HOLDS = ("IF_SEAT", "SEATED", "HOLDING", "HOLDERS")
LACKS = ("UNSEATED", "LACKING")
_ABOUT_A_SEAT = ("IF_SEAT", "SEATED", "UNSEATED")
_IN_A_STORY = {*sums.NOUNS, *sums.VERBS, "YOU", "BANK", "HOUR", "POOL", "RESTING", "FREE", "START", "KEEP", "MORE"}
_IN_A_STORY |= {"STORY", "MAY"}
_NOT_IN_AN_ORDER = ("OR", "IF", "MAY", "NOT", "TIMES", "FRACTION")


class Meaning(Struct, frozen=True):
    effects: tuple[Effect, ...]
    certain: bool


class _Order(Struct):
    effect: Effect
    holds: bool | None  # Whether it is for a player who holds the seat or stock. None if it is for any.
    adds: bool = False  # It comes on top of an earlier sum, and does not take its place.


def meaning_of(text: str, state: Exchange, on_card: bool = False) -> Meaning:
    """Raises `Unclear` if no meaning is likeliest."""
    return _Reader(clauses(text, state), state, on_card).meaning()


class _Reader:
    def __init__(self, parts: list[Clause], state: Exchange, on_card: bool) -> None:
        self.parts, self.state, self.on_card = parts, state, on_card
        self.whole = Clause(tuple(mark for part in parts for mark in part.marks))
        self.orders: list[_Order] = []
        self.certain = not self.whole.has("HEDGE", "IDLE")
        self.holds: bool | None = None  # The condition that the clauses now being read are under.
        self.has_unknown_condition = False  # This sentence has an "if" that the referee cannot test.
        self.who: Who = ""
        self.lead_in: list[Clause] = []  # The clauses since the last order.

    def meaning(self) -> Meaning:
        if whole_face := self._whole_face():
            return whole_face
        if self.whole.has("NEW_THROW"):
            raise Unclear("It needs a fresh throw.")
        if self.whole.has("CHOICE") or self.whole.says("any (#1 )?(stock|kind)"):
            raise Unclear("It leaves a choice.")
        for clause in self.parts:
            self._read(clause)
        if not self.orders:
            return self._without_orders()
        self._apply_what_trails()
        effects = self._effects()
        # Stops do not matter where the whole wording is one plain sum: "Transfer Tax - $1 a share".
        is_one_sum = len(effects) == 1 and effects[0].kind in ("pay", "collect")
        return Meaning(effects, self.certain or (is_one_sum and sums.is_plain(self.whole, effects[0])))

    def _whole_face(self) -> Meaning | None:
        """The rule sheet says what these do, whatever else is printed on them."""
        whole = self.whole
        alone = len(whole.marks) == 1
        if whole.has("WARRANT") and not whole.has("LOSE", "GIVE", "RETURN", "PAY", "IF", "HOLDING"):
            return Meaning((Effect("warrant"),), alone)
        if whole.has("CLOCK") and not whole.says("to CLOCK") and not self.on_card:
            return Meaning((Effect("clock"),), alone)
        is_start = whole.has("PASSING", "START") and not whole.says("to START") and not self.on_card
        if is_start and len(salary := sums.figures(whole)) == 1 and sums.way_of(whole) == "collect":
            return Meaning((Effect("salary", salary[0]),), False)
        return None

    def _read(self, clause: Clause) -> None:
        if clause.opens_sentence and not self.lead_in:
            self.holds, self.who = None, ""
        if clause.opens_sentence and not self.orders:
            self.has_unknown_condition = False
        self._note_condition(clause)
        if clause.has("PASSING") and self.orders and not clause.has("NOT"):
            if not self.state.salary:
                raise Unclear("Start has no salary. If it should, type `teach start salary 200`.")
            self.certain = False
            return
        if clause.says("^NOT (COLLECT|PASSING)") and self.orders and not self.state.salary:
            self.certain = False  # "Do not collect $200", where nothing would be collected anyway.
            return
        effects = actions(clause, self.whole, self.state)
        if effects:
            self.certain &= bool(_without_condition(clause).says(PLAIN_FORMS))
        else:
            effects = self._sums(clause) or self._variation(clause)
        if not effects:
            self._pass_over(clause)
            return
        if clause.marks[0] == "OR" and clause.has(*HOLDS, *LACKS):
            clause = Clause(clause.marks[1:])  # "Collect $500, or $1,000 if you own a seat."
        if clause.has(*_NOT_IN_AN_ORDER) and effects != [Effect("seat")]:
            raise Unclear
        if self.has_unknown_condition:
            raise Unclear
        if self._space_reached_does(effects):
            self.certain = False
            return
        for effect in effects:
            if effect.kind == "skip" and clause.has(*sums.CROWDS):
                effect = sums.with_people(effect, clause)
            if not (effect.who or effect.each):
                effect = replace(effect, who=self.who)
            self.orders.append(_Order(effect, self.holds, clause.has("MORE")))
        self.lead_in = []

    def _space_reached_does(self, effects: list[Effect]) -> bool:
        """As in "Go to the Seat space and buy a seat", which buys only one."""
        last = self.orders[-1].effect if self.orders else NOTHING
        face = self.state.spaces.get(last.amount) if last.kind in ("go", "return") else None
        if face and last.amount == 0 and effects == [Effect("collect", self.state.salary)]:
            return True
        return face is not None and tuple(effects) == face.effects

    def _note_condition(self, clause: Clause) -> None:
        earlier = next((order.holds for order in reversed(self.orders) if order.holds is not None), self.holds)
        if clause.has("ELSE") or (clause.says("^OTHERS") and earlier is not None):
            if earlier is None:
                raise Unclear
            self.holds = not earlier
        elif clause.has(*LACKS, *HOLDS):
            self.holds = not clause.has(*LACKS)
            self.certain &= clause.marks[0] == "IF_SEAT" and not self.orders
        for_all_holders = clause.says(r"EACH (\S+ )?(HOLDERS|SEATED|UNSEATED)") or (
            self.on_card and clause.has("HOLDERS") and not clause.has("ONLY")
        )
        if for_all_holders:
            self.who, self.certain = "everyone", False

    def _sums(self, clause: Clause) -> list[Effect]:
        figures = sums.figures(clause)
        if not figures or self._is_explained(clause):
            return []
        if len(figures) > 1:
            clause = _from_its_verb(clause)
            figures, self.certain = sums.figures(clause), False
        if len(figures) != 1 or clause.says("EACH (?!(\\S+ )?(HOLDERS|SEATED|UNSEATED))[a-z]+"):
            raise Unclear
        if clause.says("^OTHERS") and self.holds is not None:
            clause = Clause(clause.marks[1:])  # "Members pay $100, all others $500."
        effect = sums.with_people(Effect(self._way(clause), figures[0]), clause)
        rates = {unit for mark, unit in sums.RATES.items() if clause.has(mark)}
        if len(rates) > 1 or (clause.has("UNKNOWN") and not clause.says(r"#\d+ UNKNOWN")):
            raise Unclear
        per = rates.pop() if rates else ""
        stocks = clause.stocks
        if not stocks and not clause.has("ALL_STOCK") and len(self.whole.stocks) == 1:
            stocks = self.whole.stocks
        of_unknown_stock = clause.says(r"PER_\S+ (on|of) (?!stock|hand|held)[a-z]+") and not stocks
        if of_unknown_stock or (clause.has("ALL_STOCK") and not self.whole.has(*sums.RATES)):
            raise Unclear
        if not per and self.orders and self.holds is not None and figures[0] < 100:
            per = self.orders[-1].effect.per  # "Pay $2 a share; members pay $1."
        effect = replace(effect, per=per)
        self.certain &= sums.is_plain(_without_condition(clause), effect)
        if per in ("share", "certificate") and stocks:
            return [replace(effect, stock=stock) for stock in stocks]
        return [effect]

    def _is_explained(self, clause: Clause) -> bool:
        """Whether its sum is a par, a seat's price or part of the story."""
        if self.whole.has("BUY", "SELL", "SEAT") and not self.whole.has(*sums.VERBS, *sums.NOUNS):
            return True
        last = self.orders[-1].effect if self.orders else NOTHING
        if last.kind == "seat" or clause.has("PAR"):
            return True
        is_an_order = clause.has("PAY", "COLLECT", "ELSE", *HOLDS, *LACKS) or self.holds is not None
        surer = ("PAY", "COLLECT") if sums.verb_of(clause) else tuple(sums.VERBS)
        return not is_an_order and any(part.has(*surer) and sums.figures(part) for part in self.parts)

    def _way(self, clause: Clause) -> sums.Way:
        if sums.verb_of(clause) and (way := sums.way_of(clause)):
            return way
        earlier = [order.effect for order in self.orders if order.effect.kind in ("pay", "collect")]
        if earlier and self.holds is not None:
            return "pay" if earlier[-1].outgoing else "collect"
        if way := sums.way_of(clause):
            return way
        self.certain = False
        at = self.parts.index(clause)
        for part in (*reversed(self.parts[:at]), *self.parts[at + 1 :]):
            if way := sums.way_of(part):
                return way
        raise Unclear("It does not say whether the sum is paid or collected.")

    def _variation(self, clause: Clause) -> list[Effect]:
        """As in "Members pay half" or "Seat holders exempt": an earlier order, changed for some players."""
        if not clause.has("DOUBLE", "HALF", "EXEMPT", "NOTHING", "FREE"):
            return []
        if self.holds is None:
            if clause.has("EXEMPT") or (clause.has("DOUBLE", "HALF") and self.orders):
                raise Unclear
            return []
        self.certain = False
        if not clause.has("DOUBLE", "HALF"):
            return [NOTHING]
        if not self.orders or self.orders[-1].effect.kind not in ("pay", "collect"):
            raise Unclear
        usual = self.orders[-1].effect
        if clause.has("HALF") and usual.amount % 2:
            raise Unclear
        return [replace(usual, amount=usual.amount * 2 if clause.has("DOUBLE") else usual.amount // 2)]

    def _pass_over(self, clause: Clause) -> None:
        """A clause that orders nothing."""
        if self.orders and clause.has("IF", "FRACTION", "UNKNOWN", "OR", "NOT", "TIMES"):
            raise Unclear
        self.has_unknown_condition |= clause.has("IF")
        is_mere_mention = clause.has("SEATED", "HOLDERS") and clause.other_words and not clause.has("ONLY", "EACH")
        if is_mere_mention and not self.orders and not clause.stocks and not clause.says("(for|to) SEATED"):
            self.holds, self.who, self.certain = None, "", False  # "The stockholders meet. Pay $100."
            return
        if clause.says(f"^({'|'.join(sums.CROWDS)})$") and self.holds is None:
            self.who = sums.CROWDS[clause.marks[0]]
        self.lead_in.append(clause)
        is_part_of_an_order = self.whole.has("BUY", "SELL", "SEAT") and clause.says(r"^(@\S+|(PAR|price) [$#]\d+)$")
        story = _without_condition(clause).marks
        is_only_story = all(mark in _IN_A_STORY or (mark[0].isalpha() and not mark.isupper()) for mark in story)
        is_only_story &= not clause.has("PAY", "COLLECT") and not (
            self.orders and clause.has(*sums.VERBS, "MORE", "FREE", "MAY", "STORY")
        )
        self.certain &= bool(is_part_of_an_order) or is_only_story

    def _apply_what_trails(self) -> None:
        """A condition, a rate or a party may stand apart from its order: "Pay $300, unless you own a seat"."""
        last = self.orders[-1]
        if any(clause.has(*HOLDS, *LACKS) for clause in self.lead_in):
            last.holds = self.holds
            last.effect = replace(last.effect, who=last.effect.who or self.who)
        for clause in self.lead_in:
            if last.effect.kind in ("pay", "collect") and clause.has(*sums.PARTIES, *sums.CROWDS):
                last.effect = sums.with_people(last.effect, clause)
            self.certain &= not clause.has("to", "from", "with", "by", "YOU")
        rates = [unit for mark, unit in sums.RATES.items() if self.whole.has(mark)]
        if rates and not any(order.effect.per for order in self.orders):
            if last.effect.kind not in ("pay", "collect") or len(self.whole.stocks) > 1:
                raise Unclear
            stock = "" if rates[0] == "throw" else "".join(self.whole.stocks)
            last.effect = replace(last.effect, per=rates[0], stock=stock)

    def _without_orders(self) -> Meaning:
        whole = self.whole
        if whole.has("POOL") and not self.on_card:
            return Meaning((Effect("draw"),), bool(whole.says(PLAIN_FORMS)))
        is_idle = whole.has("NOTHING", "HOUR", "RESTING", "START") or whole.says("^FREE")
        if is_idle and not whole.says(r"[$#]\d+|UNKNOWN|STORY|GO|FORWARD|BACK|RETURN|KEEP"):
            return Meaning((NOTHING,), len(whole.marks) == 1)
        raise Unclear

    def _effects(self) -> tuple[Effect, ...]:
        """Puts the orders that have a condition together, as branches of an `if`."""
        conditional = [order for order in self.orders if order.holds is not None]
        for_all = [order.effect for order in self.orders if order.holds is None]
        if not conditional:
            return tuple(for_all)
        stock = ""
        if not self.whole.has(*_ABOUT_A_SEAT):
            if len(self.whole.stocks) == 1:
                stock = self.whole.stocks[0]
            elif not all(order.effect.per for order in conditional):
                raise Unclear
        holder = [order.effect for order in conditional if order.holds]
        other = [order.effect for order in conditional if not order.holds]
        if not other and not self.whole.has(*_ABOUT_A_SEAT) and all(effect.per for effect in holder):
            return (*for_all, *holder)  # A rate comes to nothing for those who hold none.
        first = conditional[0]
        if not (holder and other) and not first.adds:
            # "Pay $500. Members pay $100": the usual order is for those whom the condition leaves out.
            usual = [effect for effect in for_all if _takes_the_place_of(first.effect, effect)]
            for_all = [effect for effect in for_all if effect not in usual]
            (other if holder else holder).extend(usual)
        pairs = zip_longest(holder, other, fillvalue=NOTHING)
        return (*for_all, *(_branching(stock, if_held, if_not) for if_held, if_not in pairs))


def _takes_the_place_of(special: Effect, usual: Effect) -> bool:
    money = ("pay", "collect")
    return special.kind in ("nothing", usual.kind) or (special.kind in money and usual.kind in money)


def _branching(stock: str, if_held: Effect, if_not: Effect) -> Effect:
    branches = (replace(if_held, who=""), replace(if_not, who=""))
    return Effect("if", stock=stock, branches=branches, who=if_held.who or if_not.who)


def _without_condition(clause: Clause) -> Clause:
    return Clause(clause.marks[1:]) if clause.marks[0] in ("IF_SEAT", "ELSE") else clause


def _from_its_verb(clause: Clause) -> Clause:
    """The clause from its last verb on, which leaves out a sum in the story before it."""
    return Clause(clause.marks[max((at for at, mark in enumerate(clause.marks) if mark in sums.VERBS), default=0) :])
