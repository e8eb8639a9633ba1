"""What a box still lacks, and where it contradicts the rule sheet. None of this stops a game."""

from collections.abc import Iterator
from itertools import groupby

from referee.core.text import counted, dollars, fold, listed
from referee.games.bulls_and_bears.rules.edition import PRINTED_SPACES, PRINTED_STOCKS, clocks, service_after
from referee.games.bulls_and_bears.rules.effects import Effect, Face
from referee.games.bulls_and_bears.rules.landing import CLOCK_ADVANCE, STATISTICAL_SERVICE
from referee.games.bulls_and_bears.rules.state import STOCK_COUNT, Exchange

_ON_EVERY_BOARD = {"draw": "X (Stock Pool)", "seat": "Seat", "clock": "3 P.M. clock"}
_SERVICE = Effect("pay", STATISTICAL_SERVICE)
# The spaces whose sums the sheet gives, by words of their names.
_QUOTED_BY_THE_SHEET = {"Transfer Tax": Effect("pay", 1, per="share"), "Statistical Service": _SERVICE}


def unknown_spaces(state: Exchange) -> list[int]:
    return [space for space in range(state.size) if space not in state.spaces]


def missing(state: Exchange) -> list[str]:
    lacks = []
    if len(state.stocks) < STOCK_COUNT:
        lacks.append(f"Only {len(state.stocks)} of the {STOCK_COUNT} stocks are known.")
    if not state.toll:
        lacks.append("The number of spaces and the last corner are not known.")
    if unknown := unknown_spaces(state):
        lacks.append(f"{counted(len(unknown), 'space')} of {state.size} unknown: {_in_runs(unknown)}.")
    on_the_board = [leaf for face in state.spaces.values() for leaf in _leaves(face)]
    for order in ("buy", "sell"):
        ordered = {leaf.stock for leaf in on_the_board if leaf.kind == order}
        if without := [stock.name for key, stock in state.stocks.items() if key not in ordered]:
            lacks.append(f"No {order.title()} space is known for {listed(without, 'or').rstrip('.')}.")
    kinds = {leaf.kind for leaf in on_the_board}
    if absent := [name for kind, name in _ON_EVERY_BOARD.items() if kind not in kinds]:
        lacks.append(f"No {listed(absent, 'or')} space is known, though the rule sheet has one.")
    if not state.cards:
        lacks.append("No Stock Pool card is known.")
    elif not any(leaf.kind == "warrant" for face in state.cards.values() for leaf in _leaves(face)):
        lacks.append("No Warrant card is known, though the rule sheet has one.")
    return lacks


def against_the_sheet(state: Exchange) -> list[str]:
    return [*_stocks(state), *_spaces(state), *_clocks(state)]


def _stocks(state: Exchange) -> Iterator[str]:
    for key, printed in PRINTED_STOCKS.items():
        if (par := state.par(key)) != printed.par:
            yield f"{printed.name} has a par of {dollars(par)}. The rule sheet gives {dollars(printed.par)}."


def _spaces(state: Exchange) -> Iterator[str]:
    sheet = [(space, "it", face.effects) for space, face in PRINTED_SPACES.items()]
    for name, effect in _QUOTED_BY_THE_SHEET.items():
        sheet += [(space, name, (effect,)) for space, face in state.spaces.items() if fold(name) in fold(face.printed)]
    for space, name, effects in sheet:
        if (face := state.spaces[space]).effects != effects:
            expected = Face(effects).meaning(state)
            yield f'Space {space} says "{face.meaning(state)}". The rule sheet has {name} as "{expected}".'
    for kind in ("seat", "clock"):
        if len(spaces := sorted(n for n, face in state.spaces.items() if Effect(kind) in face.effects)) > 1:
            yield f"Spaces {listed(map(str, spaces))} are each the {_ON_EVERY_BOARD[kind]}. The rule sheet has one."


def _clocks(state: Exchange) -> Iterator[str]:
    for clock in clocks(state):
        service = service_after(state, clock)
        if service in state.spaces and state.spaces[service].effects != (_SERVICE,):
            yield f"Space {service} is three on from the clock, so the rule sheet has it as Statistical Service."
        if state.toll and clock + CLOCK_ADVANCE >= state.toll:
            yield (
                f"The last corner is space {state.toll}. The rule sheet puts it after the clock on {clock} "
                "and its Statistical Service."
            )


def _leaves(face: Face) -> list[Effect]:
    return [leaf for effect in face.effects for leaf in effect.leaves]


def _in_runs(numbers: list[int]) -> str:
    """As in "2 to 9, 11 and 14"."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(parts)
