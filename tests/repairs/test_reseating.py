"""`amend 1`: the seating order, the house rules and the edition, changed in the middle of a game."""

from tests.support.host import FIRST_THROW, YEAR_ONE, converse, referee

# Stryker is bought at $95, and is at $90 in Year 2.
YEAR_TWO = "ann buy 20 stryker\nnext\nroll 7\nroll 8\ncard none\n"
OPEN_FLOOR = YEAR_ONE.replace("cy", "cy floor=open")


def test_the_floor_can_be_opened_and_ordered_again_without_moving_any_trade_to_another_year(play):
    host = play(YEAR_ONE + YEAR_TWO + "ann sell 10 stryker\nnext\nbob buy 10 stryker\nnext")
    for rule, told in (("floor=open", "#11 next is dropped"), ("floor=ordered", "next goes in after #10")):
        assert told in host.play(rule)
        host.play("check year 3\ncheck ann cash 4000\ncheck bob cash 4100\nverify")


def test_a_sale_after_a_purchase_stands_in_the_way_of_an_ordered_floor(play):
    host = play(OPEN_FLOOR + YEAR_TWO + "bob buy 10 stryker\nann sell 10 stryker")
    assert "Entry 11 (Ann sell 10 Stryker)" in host.refused("floor=ordered")
    converse(host.table, "floor=ordered", "ask", "drop", "y")
    host.play("check ann stryker 20\ncheck bob stryker 10")


def test_a_claim_and_a_choice_of_seat_go_when_the_house_rules_no_longer_have_them(play):
    host = play(
        FIRST_THROW.replace("cy", "cy seat=optional")
        + "teach space 6: buy kodak\nteach space 3: seat\ntransfer 400 kodak from bank to bob gift\n"
        + "roll 2 4\nbob claim\nroll 1 2\nbob buy seat"
    )
    # Ann pays $600 for Kodak, and Bob's fee of 5 x $800. Bob pays $500 for the seat.
    for rule in ("fees=auto", "seat=compulsory"):
        host.play(f"{rule}\ncheck ann cash 2900\ncheck bob cash 11000\ncheck turn cy")


def test_another_edition_rules_the_play_again_and_is_kept_in_the_file(play, tmp_path):
    edition = tmp_path / "ours.txt"
    edition.write_text("teach dividend stryker 9")
    host = play(YEAR_ONE + YEAR_TWO + f'amend 1 edition="{edition}"\ncheck ann cash 3280')
    edition.unlink()
    host.reopen()
    host.play("years=5\ncheck ann cash 3280\namend 1 edition=3m\ncheck ann cash 3100")
    host.close()
    assert referee("verify", host.path).returncode == 0


def test_a_new_spelling_is_offered_as_a_rename_and_not_taken_for_a_new_player(play):
    assert play(YEAR_ONE).refused("amend 1 new stocks-and-bonds Anne Bob Cy").endswith('rename Ann "Anne"')


def test_a_name_in_the_new_seating_keeps_its_semicolon(play):
    host = play('new stocks-and-bonds "A;B" Cy\nroll 7\namend 1 new stocks-and-bonds Cy "A;B"')
    assert list(host.table.state.names.values()) == ["Cy", "A;B"]
