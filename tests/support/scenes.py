"""Full tables, early and late in each game, and the words that their screens show."""

import html
import re
from random import Random

from referee.core.state import TABLE
from referee.views import markup
from tests.support.bots import Speculator

FIRST_NAMES = ("Alexandria", "Benjamin", "Cy", "Dominique", "Ezekiel", "Francesca", "Gwendolyn", "Hal")
CLASS = [f"{first} {last}" for last in ("Abbott", "Brown", "Cho", "Diaz", "Wojciechowski") for first in FIRST_NAMES]
SIX = ("Benjamin", "Bartholomew", "Christopher", "Dominique", "Ann", "Francesca")
STOCKS = ("growth", "metro", "pioneer", "shady", "stryker", "tricity", "united", "uranium", "valley")
CARDS = {4: "uranium -190", 7: "pioneer -8 stryker +8 uranium +5", 10: "shady -190 stryker +17"}


def text_in(page):
    text = re.sub(r"<style>.*?</style>|<[^>]*>", " ", page, flags=re.DOTALL)
    return " ".join(html.unescape(text).split())


def words(screen):
    return text_in("".join(map(markup.html, screen.sections)))


def seat(host, name):
    return next(player for player, called in host.table.state.names.items() if called.lower() == name.lower())


def seen(host, viewer):
    return words(host.table.screens.now(viewer if viewer == TABLE else seat(host, viewer)))


def a_class(play, books, years):
    """Forty players, with the floor open in this year. The first holds every security that there is."""
    names = " ".join(f'"{name}"' for name in CLASS)
    play(f"new stocks-and-bonds {names} floor=open cash=30000 books={books}")
    for year in range(1, years + 1):
        if year > 1:
            play("next")
        play(f"roll {7 if year % 3 else 6}\nroll {2 + year * 5 % 11}\ncard {CARDS.get(year, 'none')}")
        if year == 1:
            play(f'"{CLASS[0]}" buy 1000 bonds, ' + ", ".join(f"10 {stock}" for stock in STOCKS))
            for seat, name in enumerate(CLASS[1:]):
                play(f'"{name}" buy {10 + seat // 9 * 30} {STOCKS[seat % 9]}')


def six_speculators(host, books, entries):
    host.play(f"new bulls-and-bears {' '.join(SIX)} edition=practice cash=90000 books={books}\ntreasurer benjamin")
    bot, table = Speculator(Random(3)), host.table
    for _ in range(entries):
        if not table.state.finished:
            host.play(bot.trade(table.state) or bot.lead_on(table.state, table.game.waiting(table.state).need))
