"""Choices and luck, in words and figures, once the game is over."""

from collections.abc import Sequence

from referee.core.state import CASH
from referee.core.steps import Step
from referee.core.text import dollars, signed_dollars
from referee.core.views import Grid, Item, Items
from referee.games.stocks_and_bonds.rules.state import LABELS
from referee.games.stocks_and_bonds.seats.luck import Decision, Split, splits

_TITLE = "Choices and luck"
_METHOD = (
    "Choices is what a player's holdings would have gained on average, over every throw and card that could have come. "
    "Luck is what the real ones added. The score compares what each dollar could expect, year by year, with the best "
    "on offer. It ignores risk."
)


class ChoicesAndLuck:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._state, self._splits = steps[-1].state, splits(steps)
        scores = {player: score for player, split in self._splits.items() if (score := split.score) is not None}
        self._scores = dict(sorted(scores.items(), key=lambda scored: scored[1], reverse=True))
        self._in_order = [*self._scores, *(player for player in self._splits if player not in scores)]

    def for_a_player(self, player: str) -> Items:
        split = self._splits[player]
        items = [
            Item("Choices", signed_dollars(split.choices), _in_a_sentence(split)),
            Item("Luck", signed_dollars(split.luck)),
            *(Item(name, signed_dollars(amount)) for name, amount in _other_lines(split).items() if amount),
        ]
        if player in self._scores:
            about = "How near your choices came to the best on offer. It ignores risk."
            items.append(Item("Score", _percent(self._scores[player]), about))
        for name, decision in _best_and_worst(split).items():
            items.append(Item(f"{name} decision", _percent(decision.share), _told(decision)))
        return Items(_TITLE, tuple(items))

    def for_the_table(self, named: Sequence[str]) -> Items:
        items = []
        for player in (player for player in self._in_order if player in named):
            split = self._splits[player]
            lines = {"Choices": split.choices, "Luck": split.luck}
            lines |= {name: amount for name, amount in _other_lines(split).items() if amount}
            detail = " · ".join(f"{name} {signed_dollars(amount)}" for name, amount in lines.items())
            items.append(Item(self._state.seat_name(player), self._score(player), detail))
        return Items("Choices, ignoring risk", tuple(items))

    def for_the_host(self) -> list[Grid]:
        others = [name for name in _other_lines(Split()) if any(_other_lines(s)[name] for s in self._splits.values())]
        sums, decisions = [], []
        for player in self._in_order:
            split, name = self._splits[player], self._state.seat_name(player)
            amounts = split.choices, split.luck, *(_other_lines(split)[line] for line in others), split.gain
            sums.append((name, self._score(player), *map(signed_dollars, amounts)))
            decisions += [(name, kind, _told(decision)) for kind, decision in _best_and_worst(split).items()]
        grids = [Grid(_TITLE, ("Player", "Score", "Choices", "Luck", *others, "Gain"), tuple(sums), note=_METHOD)]
        if decisions:
            grids.append(
                Grid("Best and worst decisions", ("Player", "Decision", "What was held"), (*decisions,), "<<<")
            )
        return grids

    def columns(self, player: str) -> dict[str, int | str]:
        split, score = self._splits[player], self._scores.get(player)
        return {
            "choices": split.choices,
            "luck": split.luck,
            "by_hand": split.by_hand,
            "written_off": split.written_off,
            "score_percent": "" if score is None else round(100 * score),
        }

    def _score(self, player: str) -> str:
        return _percent(self._scores[player]) if player in self._scores else ""


def _other_lines(split: Split) -> dict[str, int]:
    return {"By hand": split.by_hand, "Written off": split.written_off}


def _in_a_sentence(split: Split) -> str:
    average = f"With average dice, your choices would have {'made' if split.choices >= 0 else 'lost'}"
    if split.luck > 0:
        luck = f"Good luck added {dollars(split.luck)}."
    else:
        luck = f"Bad luck cost you {dollars(-split.luck)}." if split.luck else "Luck made no difference."
    return f"{average} {dollars(abs(split.choices))}. {luck}"


def _best_and_worst(split: Split) -> dict[str, Decision]:
    """There is no worst where all were as good as each other."""
    if not split.decisions:
        return {}
    best = max(split.decisions, key=lambda decision: decision.share)
    worst = min(split.decisions, key=lambda decision: decision.share)
    return {"Best": best} if worst is best else {"Best": best, "Worst": worst}


def _told(decision: Decision) -> str:
    largest = "cash" if decision.largest == CASH else LABELS[decision.largest]
    held = f"Year {decision.year}: {_percent(decision.part)} in {largest}."
    best = f"{LABELS[decision.best]}{' on margin' if decision.best_on_margin else ''}"
    return f"{held} On average $100 {_on_100(decision.rate)}; at best, in {best}, it {_on_100(decision.best_rate)}."


def _on_100(rate: float) -> str:
    return f"{'gains' if rate >= 0 else 'loses'} {dollars(round(100 * abs(rate)))}"


def _percent(part: float) -> str:
    return f"{round(100 * part)}%"
