"""Games of a given length, played by bots and left unfinished."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from shutil import copy

from referee.cli.common import GRAMMARS
from referee.language.grammar import ParseContext
from referee.language.reading import read
from referee.record.judge import judge
from referee.record.saved import SavedGame
from referee.sitting.starting import create, opening
from tests.support.bots import NAMES, Investor, Speculator

USUAL = {"Stocks & Bonds": 100, "Bulls and Bears": 250}
MORE = 150


@dataclass
class Saved:
    path: Path
    more: list  # Lines that can be played next.
    viewers: list

    def copy(self):
        return copy(self.path, self.path.with_suffix(".copy"))


def make(title, length, folder, seed):
    rng = Random(seed)
    if title == "Stocks & Bonds":
        bot, viewers = Investor(rng), list(NAMES)
        lines = [f"new stocks-and-bonds {' '.join(NAMES)} years=10000"]
    else:
        bot, viewers = Speculator(rng), [*NAMES[:6], *NAMES[:2]]
        lines = [f"new bulls-and-bears {' '.join(NAMES[:6])} edition=practice cash=100000000"]
    grammar, new = opening(lines[0], GRAMMARS, ())
    path = create(grammar, new, lines[0], folder / f"{grammar.game.key}-{length}.game")
    with closing(SavedGame(path, GRAMMARS.game)) as saved:
        played = saved.history.frozen()
        while len(lines) < length + MORE:
            state = played.now.state
            need = grammar.game.waiting(state).need
            tries = 6 if need in ("selling", "buying") else 1
            trade = next(filter(None, (bot.trade(state) for _ in range(tries))), None) if rng.random() < 0.8 else None
            lines.append(trade or bot.lead_on(state, need))
            entry = read(lines[-1], ParseContext(grammar, state, grammar.verbs, rng))
            played.moments.append(judge(played, entry, lines[-1]))
        saved.save(played.moments[1:length])  # With one sync: thousands would leave the disk slow for what is timed.
    # A terminal would ask which of two cards this is.
    more = [line + " dividend 0" * line.lower().endswith("growth +10") for line in lines[length:]]
    return Saved(path, more, viewers)


def data_folder_with(saved_games, folder):
    home = folder / f"home-{len(saved_games)}"
    (home / "games").mkdir(parents=True)
    for number, saved in enumerate(saved_games):
        copy(saved.path, home / "games" / f"{number}.game")
    return home
