"""Real certificates have names such as "Radio Corp.", which must not double the full stop of a sentence."""

import re
from contextlib import closing

import pytest

from referee.console.draw import plain
from referee.core.state import TABLE
from referee.papers.exporting import report_page
from referee.views.markup import html
from referee.views.narration import narrate
from tests.support import bots
from tests.support.simulations.games import simulate

DOUBLED = re.compile(r"\w\.\.(?!\.)")


@pytest.mark.parametrize("game", bots.BOTS)
def test_no_sentence_ends_in_two_stops(game, tmp_path, monkeypatch):
    monkeypatch.setattr(bots, "NAMES", ("A.B.", "C.D.", "E.F.", "G.H.", "J.K.", "L.M.", "N.O.", "P.Q."))
    monkeypatch.setattr(bots.Speculator, "STOCKS", ("Acme Co. 300", "Delta R.R. 600", "Radio Corp. 700"))
    said = set()

    def listen(table):
        history = table.history
        said.add(plain([*narrate(history, history.now), *table.enter(f"why {history.now.number}")]))
        for viewer in (*table.state.names, TABLE):
            said.update(map(html, table.screens.now(viewer).sections))

    for seed in range(6):
        with closing(simulate(game, seed, tmp_path / f"{seed}.game", listen)[0]) as table:
            said.add(report_page(table.history))
    assert any("A.B." in text for text in said)
    assert not [text for text in said if DOUBLED.search(text)]


def test_the_cash_that_is_left_runs_on_from_a_trade_and_follows_any_other_sentence(play):
    host = play('new stocks-and-bonds Ann "Acme Co."\n7\n8\nnone')
    assert "10 Metro at $124 = $1,240, leaves Acme Co. $3,760." in host.play("acme buy 10 metro")
    assert "(tip). Cash: Ann $5,005." in host.play("transfer 5 from bank to ann tip")
