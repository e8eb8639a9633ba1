"""Choices and luck, in words and figures, once the game is over."""

from collections.abc import Sequence

from referee.core.steps import Step
from referee.core.text import dollars, signed_dollars
from referee.core.views import Grid, Item, Items
from referee.games.stocks_and_bonds.seats.luck import Split, splits

_TITLE = "Choices and luck"
_METHOD = (
    "Choices is what a player's holdings would have gained on average, over every throw and card that could have come. "
    "Luck is what the real ones added."
)


class ChoicesAndLuck:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._state, self._splits = steps[-1].state, splits(steps)

    def for_a_player(self, player: str) -> Items:
        split = self._splits[player]
        others = (f"{name}: {signed_dollars(amount)}." for name, amount in _other_lines(split).items() if amount)
        detail = " ".join((_choices_in_words(split, "your"), *others))
        return Items(_TITLE, (Item(_luck_in_words(split), "", detail),), look="verdict")

    def for_the_table(self, players: Sequence[str]) -> Items:
        items = []
        for player in players:
            split, name = self._splits[player], self._state.seat_name(player)
            if split.choices or split.luck:
                items.append(Item(name, signed_dollars(split.luck), _choices_in_words(split, "their")))
        return Items("Good and bad luck", tuple(items))

    def for_the_host(self, players: Sequence[str]) -> Grid:
        others = [name for name in _other_lines(Split()) if any(_other_lines(s)[name] for s in self._splits.values())]
        rows = []
        for player in players:
            split = self._splits[player]
            amounts = split.choices, split.luck, *(_other_lines(split)[line] for line in others), split.gain
            rows.append((self._state.seat_name(player), *map(signed_dollars, amounts)))
        return Grid(_TITLE, ("Player", "Choices", "Luck", *others, "Gain"), tuple(rows), note=_METHOD)

    def columns(self, player: str) -> dict[str, int | str]:
        split = self._splits[player]
        return {
            "choices": split.choices,
            "luck": split.luck,
            "by_hand": split.by_hand,
            "written_off": split.written_off,
            "score_percent": "" if (score := split.score) is None else round(100 * score),
        }


def _other_lines(split: Split) -> dict[str, int]:
    return {"By hand or compensation": split.by_hand, "Written off": split.written_off}


def _luck_in_words(split: Split) -> str:
    if split.luck > 0:
        return f"Good luck added {dollars(split.luck)}."
    return f"Bad luck cost you {dollars(-split.luck)}." if split.luck else "Luck made no difference."


def _choices_in_words(split: Split, whose: str) -> str:
    outcome = f"{'gained' if split.choices >= 0 else 'lost'} {dollars(abs(split.choices))}"
    return f"With average dice, {whose} choices would have {outcome}."
