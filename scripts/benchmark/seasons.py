"""A data folder with a year's worth of a teacher's finished games."""

from contextlib import closing
from random import Random

from referee.cli.common import GRAMMARS
from referee.language.grammar import ParseContext
from referee.language.reading import read
from referee.record.history import History
from referee.record.judge import judge
from referee.record.saved import SavedGame
from referee.sitting.starting import create, opening

PUPILS, SECTIONS = 30, 5
STOCKS = ("growth", "metro", "pioneer", "shady", "united", "valley")


def data_folder_with_classes(games, folder, seed):
    """Each section's play is worked out once, and saved as many separate games."""
    home, rng = folder / f"classes-{games}", Random(seed)
    (home / "games").mkdir(parents=True)
    sections = [_played([f"Pupil{section}x{seat}" for seat in range(PUPILS)], rng) for section in range(SECTIONS)]
    for number in range(games):
        grammar, new, history = sections[number % SECTIONS]
        path = create(grammar, new, "new", home / "games" / f"{number}.game")
        with closing(SavedGame(path, GRAMMARS.game)) as saved:
            saved.save(history.moments[1:])
    return home


def _played(pupils, rng):
    """Ten years, in each of which every pupil sells one stock, buys another and passes."""
    grammar, new = opening(f"new stocks-and-bonds {' '.join(pupils)} floor=open", GRAMMARS, ())
    history = History(grammar.game)
    history.moments.append(judge(history, new, "new"))

    def enter(line):
        entry = read(line, ParseContext(grammar, history.now.state, grammar.verbs, rng))
        history.moments.append(judge(history, entry, line))

    while True:
        for line in ("roll random", "roll random", "card random"):
            enter(line)
        if history.now.state.finished:
            return grammar, new, history
        for player, name in history.now.state.names.items():
            for stock in (stock for stock in STOCKS if history.now.state.held(player, stock)):
                enter(f"{name} sell all {stock}")
            state, stock = history.now.state, rng.choice(STOCKS)
            if 0 < 10 * state.prices[stock] <= state.held(player, "cash"):
                enter(f"{name} buy max {stock}")
            enter(f"{name} pass")
        enter("next")
