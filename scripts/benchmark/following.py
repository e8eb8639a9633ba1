"""Times what a phone waits for: the last round, a pad behind waiting tickets, a question, coming back and a rematch."""

from statistics import median

from benchmark.features import RUNS, copy_of, medians, ten_years, time_of, to_phones
from benchmark.tickets import NAMES
from tests.support.plain_browser import Browser
from tests.support.served import Served, text_of
from tests.support.simulations.tickets import post

MOST_AT_THE_BOARD = 6


def in_a_class(path, players):
    served, figures = Served(copy_of(path)), {}
    served.play(f"undo to {9 * (3 * players + 4) + 4}\ntickets ask")  # Year 10's floor has just opened.
    links = [served.link(name) for name in NAMES[:players]]
    for link in links:
        for ticket in range(3):
            post(link, id=f"waiting-{ticket}", line="buy 10 valley")
    pad = f"{links[0]}/pad?part&name=trade&tap=metro"
    figures["A pad's key, behind three waiting tickets"] = median(time_of(text_of, pad) for _ in range(RUNS))
    asks = [lambda run=run: Browser().open(f"{links[1]}/question/4", remark=f"why {run}") for run in range(RUNS)]
    figures["A question with its words, and the page again"] = median(map(time_of, asks))
    room, tablet = served.link("join"), Browser()
    tablet.open(room)
    tablet.open(room, seat="1.2")
    served.play(f"accept {NAMES[2]}\n" * 2)  # The first enters her tickets.
    assert "Are you" in tablet.open(room)
    figures['"Are you Ada?"'] = median(time_of(tablet.open, room) for _ in range(RUNS))
    served.stop()
    return figures


def round_the_board(players, folder):
    served, names = Served(folder / f"round-{players}.game"), NAMES[: min(players, MOST_AT_THE_BOARD)]
    served.play(f"new bulls-and-bears {' '.join(names)} edition=practice\ntreasurer {names[0]}")
    served.play("roll 2 3\n" * len(names))  # Each pays the Office Rent.
    timed = to_phones(served, [served.link(name) for name in names], ["roll 2 4", "undo"] * RUNS)
    served.stop()
    return {"A throw, with the last round, to every phone (4 and 6)": medians(timed[::2])[0]}


def alone(players, folder):
    served, names = Served(folder / f"alone-{players}.game"), NAMES[: min(players, 8)]
    served.play(f"new stocks-and-bonds {' '.join(names)} throws=referee")
    served.play("\n".join(f"autoplay {name}" for name in names[1:]))
    link, times = served.link(names[0]), []
    for _ in range(RUNS):
        served.play("finish")
        times.append(time_of(lambda: post(link, id="again", line="rematch")))
        assert "Year 1" in text_of(link)
    served.stop()
    return {"Play again, alone on a phone (4 and 8 seats)": median(times)}


def measure(players, folder, seed):
    path = ten_years(players, folder, seed)
    return in_a_class(path, players) | round_the_board(players, folder) | alone(players, folder)
