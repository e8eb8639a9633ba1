"""A game's group, and who is away."""

from referee.cli.common import GRAMMARS
from referee.papers.exports import transcript
from referee.record import folder
from referee.setup.groups import known_groups
from tests.setup.answering import finished, labels_at
from tests.support.host import answered

PERIOD_ONE = 'new stocks-and-bonds Ann Bob Cy "Dee Lee" group="Period 1" away="Cy, dee lee"'


def group_of(host):
    state = host.table.state
    return state.group, list(state.names.values()), state.away


def test_whoever_is_away_is_recorded_and_not_seated(play):
    host = play(PERIOD_ONE)
    host.reopen()
    assert group_of(host) == ("Period 1", ["Ann", "Bob"], ("Cy", "dee lee"))


def test_a_transcript_keeps_the_group(play):
    host = play(PERIOD_ONE)
    assert group_of(play("\n".join(transcript(host.table.game, host.table.history.now.head)))) == group_of(host)


def test_a_rematch_keeps_everyone_in_the_group(play):
    host = play(f"{PERIOD_ONE}\njoin Cy\nbob leave\nrematch")
    assert group_of(host) == ("Period 1", ["Ann", "Cy"], ("Bob", "dee lee"))


def test_a_repair_changes_the_group_only_when_it_is_told_to(play):
    host = play(f"{PERIOD_ONE}\namend 1 cash=4000")
    assert group_of(host)[0] == "Period 1"
    assert "The group is 7B." in host.play("amend 1 group=7B")
    assert group_of(host) == ("7B", ["Ann", "Bob"], ("Cy", "dee lee"))


def test_a_known_group_is_offered_whole_and_the_host_marks_who_is_away(play, set_up):
    folder.remember(play(f"{PERIOD_ONE}\njoin Eve\nautoplay bob\njoin Robin\nautoplay robin").path)
    for _ in range(8):  # Later games push the group's own out of the list.
        folder.remember(play("new stocks-and-bonds Sam Tom").path)
    assert sorted(labels_at(set_up, "1")[:-1]) == ["Period 1: Ann, Bob, Eve, Cy and dee lee", "Sam and Tom"]
    number = str(labels_at(set_up, "1").index("Period 1: Ann, Bob, Eve, Cy and dee lee") + 1)
    assert "nobody to play" in answered(set_up.submit, "1", number, "1 2 3 4 5").reason
    state = finished(set_up, "1", number, "1, dee lee").state
    assert (state.group, list(state.names.values()), state.away) == (
        "Period 1",
        ["Bob", "Eve", "Cy"],
        ("Ann", "dee lee"),
    )


def test_two_sections_with_the_same_names_are_offered_apart(play, set_up):
    for group in ("7A", "7B", "7a"):
        folder.remember(play(f'new stocks-and-bonds "Team 1" "Team 2" group={group}').path)
    assert sorted(label[:2].upper() for label in labels_at(set_up, "1")[:-1]) == ["7A", "7B"]


def test_a_class_stays_a_class_in_a_rematch_after_pupils_have_gone_home(play):
    host = play("new stocks-and-bonds Ann Bob Cy Dee Eve Fay Gus Hal Ivy\nivy leave\nrematch")
    assert host.table.state.is_a_class and host.table.state.away == ("Ivy",)


def test_a_named_group_is_offered_after_its_games_are_no_longer_recent(play):
    folder.remember(play(PERIOD_ONE).path)
    known_groups("stocks-and-bonds", GRAMMARS.game)
    for _ in range(30):
        folder.remember(play("new stocks-and-bonds Sam Tom").path)
    assert sorted(group.name for group in known_groups("stocks-and-bonds", GRAMMARS.game)) == ["", "Period 1"]
