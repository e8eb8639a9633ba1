"""A game's group, and who is away."""

from referee.papers.exports import transcript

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
    assert group_of(host) == ("Period 1", ["Ann", "Cy"], ("dee lee", "Bob"))


def test_a_repair_changes_the_group_only_when_it_is_told_to(play):
    host = play(f"{PERIOD_ONE}\namend 1 cash=4000")
    assert group_of(host)[0] == "Period 1"
    assert "The group is 7B." in host.play("amend 1 group=7B")
    assert group_of(host) == ("7B", ["Ann", "Bob"], ("Cy", "dee lee"))
