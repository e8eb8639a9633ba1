"""Faults that the mixed evenings have found, each cut down to a few lines."""

from contextlib import closing

from tests.mixed.room import Room
from tests.mixed.twins import masked

PRACTICE = "new bulls-and-bears ann bob cy edition=practice"


def test_a_rivals_sell_orders_leave_no_mark_on_another_players_page(tmp_path):
    """A Sell order is given only for a stock that its player holds."""
    pages = []
    for sold in ("kodak", "steel"):
        with closing(Room(tmp_path / f"{sold}.game", PRACTICE)) as room:
            for line in ("treasurer none", "teach space 3: sell kodak, sell steel", f"ann sell {sold}", "roll 1 2"):
                assert room.type(line)
            assert len(room.state.orders) == 1
            pages.append(masked(room.page("1.1").replace(room.link("1.1"), "")))
    assert pages[0] == pages[1]


def test_a_guest_can_be_asked_about_a_repaired_turn_from_before_they_came(play):
    host = play(f"{PRACTICE}\ntreasurer none\nroll 1 3\nroll 1 3\namend 3 roll 2 3\njoin Dee")
    assert "nothing" in host.play("ask paid dee turn 1")
