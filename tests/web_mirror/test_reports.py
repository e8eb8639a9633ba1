"""The reports that links open are made as the game ends."""

from contextlib import closing

from referee.papers.report import Reports
from tests.support.engines import eventually
from tests.support.host import YEAR_ONE
from tests.support.served import fetch, text_of
from web_mirror.mirror import Mirror

ANN, BOB = "1.0", "1.1"


def test_a_connected_pupils_report_is_ready_before_she_asks_and_never_outlasts_an_undo(play, monkeypatch):
    made, make = [], Reports.for_a_player
    monkeypatch.setattr(Reports, "for_a_player", lambda self, player: (make(self, player), made.append(player))[0])
    host = play(YEAR_ONE.replace("cy", "cy class=on") + "ann buy 10 metro")  # At $124.
    with closing(Mirror(host.table, "127.0.0.1", 0)) as mirror:
        anns, bobs = mirror.link(ANN), mirror.link(BOB)
        host.table.seat_requests.presence.saw(host.table.links.token(ANN), 100)
        host.play("finish")
        eventually(lambda: made, "a report")
        assert "$3,760" in text_of(f"{anns}/report") and made == [ANN]
        assert "$3,760" not in text_of(f"{bobs}/report")
        host.play("undo")
        assert fetch(f"{anns}/report").status == 404
        host.play("ann buy 10 metro\nfinish")
        assert "$2,520" in text_of(f"{anns}/report")
