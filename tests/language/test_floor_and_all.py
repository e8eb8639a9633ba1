"""The floor going round the table, and sales of all that a player holds."""

import pytest

from tests.support.host import FIRST_THROW, YEAR_ONE


def waiting(host):
    return host.table.game.waiting(host.table.state)


def test_the_floor_goes_round_and_enter_never_ends_a_year(play):
    host = play(YEAR_ONE)
    assert waiting(host).prompt == "Year 1 of 10 buying: Ann"
    host.play(f"30 metro\n{waiting(host).default}\n10 shady\ncheck ann metro 30\ncheck bob shady 10")
    host.play("bob pass; cy pass\n#! 10 metro")
    assert waiting(host).default == ""
    host.play("next\n7\n7\nnone\n10 metro\ncheck ann metro 20\nann pass; bob pass")
    assert waiting(host).default == "next"


def test_a_repair_never_gives_a_bare_trade_to_whoever_had_the_floor(play):
    play(YEAR_ONE + "bob buy 10 shady\n#! amend 5 20 shady\nmake that 20\ncheck bob shady 20")


def test_the_last_floor_is_announced(play):
    assert "last buying of the game" in play("new stocks-and-bonds ann bob years=1\n7\n8").play("none")


@pytest.mark.parametrize("sale", ["all kodak", "everything", "all kodak to bob for 900"])
def test_a_sale_of_all_follows_a_repair(play, sale):
    host = play(FIRST_THROW + "transfer 1 kodak from bank to ann gift")
    gift = host.table.history.now.number
    host.play(f"ann sell {sale}\namend {gift} transfer 2 kodak from bank to ann gift\ncheck ann kodak 0")


@pytest.mark.parametrize("name", ["\u3164", "\u2800", "\u200d", "\u2060\ufe0f", "Ann\ufe0f"])
def test_a_name_that_cannot_be_seen_or_told_apart_is_refused(play, name):
    play(YEAR_ONE).refused(f"join {name}")
