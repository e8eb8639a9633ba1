"""The part of `dispute` for a host who can point to the trade that is wrong, or say what is missing."""

from collections.abc import Sequence

from referee.core.hooks.slips import Slip, SlipOfAnySize
from referee.core.rules import Refusal
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.views import Document, Text
from referee.disputes import slips, telling
from referee.disputes.asking import Asker, number_in
from referee.language.grammar import ParseContext
from referee.record.history import History

_SIZES_OFFERED = 12
_WHAT_IS_WRONG = {
    "not theirs": "It was someone else's",
    "player": "The two players are the wrong way round",
    "quantity": "The quantity",
    "stock": "The stock",
    "price": "The price",
    "margin": "Whether it was on margin",
}


class WrongTrades:
    """Each way in gives the line of a repair, or else says why there is nothing to repair."""

    def __init__(self, history: History, context: ParseContext[State], ask: Asker, player: str) -> None:
        self._game, self._steps, self._ask, self._player = history.game, history.now.head.path(), ask, player
        self._state, self._name = context.state, context.state.name(player)
        self._sight = context.sight

    def wrong_trade(self, period: int | None = None) -> str | Document:
        own = [step for step in self._trades(period) if self._player in step.entry.accounts()]
        if not (step := self._ask.pick_a_step("Which trade is wrong?", own, self._trade_told)):
            return [Text(f"The books have no such trade of {self._name}'s.")]
        # Every player and stock is offered. If the books do not allow one, the repair's refusal says why.
        possible = [
            slip
            for slip in slips.in_own_trade(self._game, step, self._player)
            if (self._sizes(slip) if isinstance(slip, SlipOfAnySize) else slip.entry)
        ]
        options = [
            (label, of_that_kind)
            for kind, label in _WHAT_IS_WRONG.items()
            if (of_that_kind := [slip for slip in possible if slip.kind == kind])
        ]
        options.append(("It never happened, or is there twice", [Slip("not theirs", step, None)]))
        return self._line_for(self._one_of(self._ask.pick("What is wrong with it?", options)))

    def _one_of(self, possible: Sequence[Slip | SlipOfAnySize]) -> Slip | SlipOfAnySize:
        if len(possible) == 1:
            return possible[0]
        return self._ask.pick("Which should it have been?", [(self._told(slip), slip) for slip in possible])

    def missing_trade(self, period: int | None = None) -> str | Document:
        state, player = self._state, self._player
        asset = self._ask.pick("What was traded?", [(named.label, named.id) for named in state.assets()])
        others = [
            step
            for step in self._trades(period)
            if player not in step.entry.accounts() and player in step.before.playing and _moves(step, asset)
        ]
        label = f"Was one of these really {self._name}'s?"
        if step := self._ask.pick_a_step(label, others, self._trade_told, "No, it was never entered"):
            return self._line_for(self._one_of(list(slips.in_others_trade(step, player))))
        steps = [step for step in self._steps if period in (None, step.state.period)]
        missed = self._game.answers.slips.missed(steps, player)
        options: dict[str, SlipOfAnySize] = {}
        for slip in missed:
            if isinstance(slip, SlipOfAnySize) and slip.asset == asset and self._sizes(slip):
                options.setdefault(f"{slip.step.state.when()}: {slip.about}", slip)
        if not options:
            return [Text(f"By the books, {self._name} could not have traded {state.label(asset)} then.")]
        return self._line_for(self._ask.pick("Which was it? The books allow only these.", list(options.items())))

    def _trades(self, period: int | None) -> list[Step]:
        """The latest first."""
        steps = (step for step in reversed(self._steps) if period in (None, step.before.period))
        return [step for step in steps if slips.is_a_trade(self._game, step)]

    def _trade_told(self, step: Step) -> str:
        """Of a hidden player's trade, it gives only what the table saw change hands."""
        state = self._state
        if self._sight.hides(*step.entry.accounts()):
            goods = {named.id for named in state.assets()}
            moves = [move for event in step.events for move in event.transfers() if move[2] in goods]
            told = (
                f"{state.name(giver)} → {state.name(taker)} {state.describe(good, size)}"
                for giver, taker, good, size in moves
            )
            return f"{step.before.when()}: {'; '.join(told) or f'a payment, #{step.number}'}"
        return f"{step.before.when()}: {telling.entry_told(step.entry, step.before, self._state)}"

    def _told(self, slip: Slip | SlipOfAnySize) -> str:
        if isinstance(slip, SlipOfAnySize):
            return slip.about
        return telling.entry_told(slip.entry, slips.state_for(slip), self._state) if slip.entry else ""

    def _sizes(self, slip: SlipOfAnySize) -> list[int]:
        """The legal sizes that are nearest to what was typed."""
        smallest = max(1, slip.typed_size - _SIZES_OFFERED // 2)
        sizes = [size for size in range(smallest, smallest + _SIZES_OFFERED) if size != slip.typed_size]
        if self._sight.hides(self._player):  # What a hidden player could afford would tell their cash.
            return sizes
        return [size for size in sizes if slips.is_legal(self._game, slip.at(size))]

    def _line_for(self, slip: Slip | SlipOfAnySize) -> str:
        if isinstance(slip, SlipOfAnySize):
            slip = slip.at(self._size_of(slip))
        return telling.repair_line(slip, self._state)

    def _size_of(self, slip: SlipOfAnySize) -> int:
        """The host answers in shares, certificates or dollars, as the trade would have been typed."""
        state, asset = self._state, CASH if slip.is_a_price else slip.asset
        per_answer = self._game.answers.unit(state, asset)
        options = {
            str(size * slip.step_size // per_answer): (state.describe(asset, size * slip.step_size), size)
            for size in self._sizes(slip)
        }

        def read(text: str) -> int:
            size, odd = divmod(number_in(text) * per_answer, slip.step_size)
            if odd or not size:
                raise Refusal(f"It goes in steps of {state.describe(asset, slip.step_size)}.")
            return size

        label = "What was the price?" if slip.is_a_price else "How many was it?"
        return self._ask.choose(label, options, hint="Type the number.", typed=read)


def _moves(step: Step, asset: str) -> bool:
    return any(moved == asset for event in step.events for _, _, moved, _ in event.transfers())
