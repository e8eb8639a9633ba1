"""Names with letters that an English keyboard lacks, and names that are also words."""

import pytest

CLASS = "new stocks-and-bonds Søren Łucja Sæunn Yıldız Đorđe Zoë\n7\n8\nnone\n"
TYPED = {"soren": "Søren", "lucja": "Łucja", "saeunn": "Sæunn", "yildiz": "Yıldız", "dorde": "Đorđe", "zoe": "Zoë"}


@pytest.mark.parametrize("line", ["{} buy 10 metro", "buy 10 metro for {}", "{} bought ten shares of metro"])
def test_a_name_is_typed_with_the_nearest_keys_or_with_its_own(play, line):
    host = play(CLASS)
    for typed, name in TYPED.items():
        for spelling in (typed, name):
            host.play(line.format(spelling))
            assert host.last == f"{name} buy 10 Metro"


def test_such_a_name_is_completed_and_asked_about(play):
    host = play(CLASS)
    assert [suggestion.text for suggestion in host.table.complete("lu")] == ["Łucja"]
    assert "$5,000" in host.play("how much cash does lucja have")


def test_two_names_that_differ_only_by_a_stroke_are_never_mixed_up(play):
    host = play("new stocks-and-bonds Soren Søren\n7\n8\nnone")
    for name in ("Soren", "Søren"):
        host.play(f"{name.lower()} buy 10 metro")
        assert host.last == f"{name} buy 10 Metro"
    host.refused("sor buy 10 metro")
    host.refused("soren bought ten shares of metro")


def test_a_possessive_is_a_name_even_where_its_letters_spell_a_word(play):
    host = play('new stocks-and-bonds Rose "Will Price" floor=open\n7\n8\nnone\nrose buy 10 metro\nwill buy 10 shady')
    for line, entry in (
        ("sell rose's metro", "Rose sell all Metro"),
        ("sell price's shady", '"Will Price" sell all Shady'),
    ):
        host.play(line)
        assert host.last == entry
