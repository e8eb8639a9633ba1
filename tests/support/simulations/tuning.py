"""The figures that `scripts/tune` prints."""

from statistics import correlation, mean, median, stdev

from referee.core.state import LEVELS
from referee.games.stocks_and_bonds.seats.luck import splits
from tests.support.simulations.practice import LIMIT, PLAIN, market, play_out


def among_plain_players(level, seeds, house=""):
    """For each market, every kind of player's final worth. The four plain players take turns to sit out."""
    for seed in seeds:
        table = market(seed, (level, *(kind for kind in PLAIN if kind != PLAIN[seed % 4])), house)
        yield {kind: table.state.worth(player) for player, kind in table.kinds.items()}


def markets(seeds):
    for house in ("margin=off", "margin=on"):
        for level in LEVELS:
            games = list(among_plain_players(level, seeds, house))
            wins = sum(worths[level] == max(worths.values()) for worths in games) / len(games)
            line = f"{house}, {level}: median ${median(worths[level] for worths in games):,.0f}, wins {wins:.1%}."
            for kind in ("random", "even"):
                met = [worths for worths in games if kind in worths]
                ahead = sum(worths[kind] > worths[level] for worths in met) / len(met)
                line += f" The {kind} player (${median(worths[kind] for worths in met):,.0f}) beats it in {ahead:.0%}."
            yield line


def against_three_gentle(level, seeds):
    """The share of games that it wins. It sits in each place in turn."""
    tables = ([level if place == seed % 4 else "gentle" for place in range(4)] for seed in seeds)
    return sum(play_out(seed, levels).winner == level for seed, levels in zip(seeds, tables, strict=True)) / len(seeds)


def board(seeds):
    for level in ("fair", "strong"):
        yield f"On the practice board, {level} wins {against_three_gentle(level, seeds):.1%} against three gentle."
    for label, trading in (("trading toward corners", True), ("never trading", False)):
        results = [play_out(seed, trading=trading) for seed in seeds]
        ended = [result for result in results if result.throws <= LIMIT]
        share = sum(result.corner_charges for result in results) / sum(result.charges for result in results)
        yield f"Four fair seats {label}: {len(ended)} of {len(seeds)} games end within {LIMIT} throws."
        yield f"  Median game: {median(result.throws for result in results):.0f} throws."
        yield f"  The winner collected on a corner in {sum(result.winner_cornered for result in ended)} of those."
        yield f"  Fees and tolls are {share:.0%} of all the money charged."


def _ranks(figures):
    """Ties share the mean of their places."""
    ordered = sorted(figures)
    return [ordered.index(figure) + (ordered.count(figure) - 1) / 2 for figure in figures]


def choices(seeds):
    """A kind of player's true strength is its median worth over all the markets."""
    worths, scores, lucks = [], [], []
    for seed in seeds:
        table = market(seed, (*LEVELS, *PLAIN))
        found = splits(table.head.path())
        worths.append([table.state.worth(player) for player in found])
        scores.append([split.score or 0 for split in found.values()])
        lucks.append(mean(split.luck for split in found.values()))
    strength = _ranks([median(of_one_kind) for of_one_kind in zip(*worths, strict=True)])
    for label, games in (("score", scores), ("final worth", worths)):
        follows = mean(correlation(strength, _ranks(game)) for game in games)
        yield f"Ranking seven kinds of player by {label} has a rank correlation of {follows:.2f} with their strength."
    yield f"Luck averages ${mean(lucks):,.0f}, with a standard error of ${stdev(lucks) / len(lucks) ** 0.5:,.0f}."


PARTS = {"markets": markets, "choices": choices, "board": board}
