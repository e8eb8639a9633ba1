"""Lines as a hurried host types them. `support/talk.py` gives the format of `talk/*.tsv`."""

import pytest

from tests.support.talk import TALK, verdicts_on


@pytest.mark.parametrize("file", sorted(TALK.glob("*.tsv")), ids=lambda path: path.stem)
def test_most_lines_are_understood_and_none_is_misread(play, file):
    verdicts = verdicts_on(file, play)
    missed = [row for row in verdicts if row[0] not in ("right", "offered")]
    meant = [found for found, _, _, means in verdicts if means != "!"]
    print(*missed, f"{meant.count('right')} at once, {meant.count('offered')} offered, of {len(meant)}", sep="\n")
    assert not [row for row in missed if row[0] == "WRONG"]
    most_misguessed = 0.05 if file.stem == "traps" else 0.01
    assert len([row for row in missed if row[0].startswith("misguessed")]) <= most_misguessed * len(verdicts)
    if file.stem == "traps":  # These were written only to be misread, and most have no fair meaning.
        return
    share = 0.85 if file.stem == "awkward" else 0.95  # Those lines were written to be hard.
    assert meant.count("right") + meant.count("offered") >= share * len(meant)


@pytest.mark.parametrize(
    ("situation", "line", "entry"),
    [
        ("sb-throw", "ok so we rolled a seven", "roll 7"),
        ("sb-buying", "bob has bought twenty shares of pioneer", "Bob buy 20 Pioneer"),
        ("sb-buying", "bob'll buy ten metro please", "Bob buy 10 Metro"),
        ("sb-buying", "emma r buy 20 shady", '"Emma Rodriguez" buy 20 Shady'),
        ("sb-buying", "dad buys 10 Growth Corporation of America for $1,250", "Dad buy 10 Growth"),
        ("sb-selling", "dad sells his valley", "Dad sell all Valley"),
        ("sb-selling", "sell all of ann's stryker", "Ann sell all Stryker"),
        ("sb-selling", "emma sells 10 growth", '"Emma Chen" sell 10 Growth'),
        ("bb-throw", "Ruth buys Edna's seat for $700", "Edna sell seat to Ruth for 700"),
    ],
)
def test_what_is_certain_is_entered_at_once(play, situation, line, entry):
    host = play((TALK / "situations" / f"{situation}.txt").read_text())
    host.play(line)
    assert host.last == entry


def test_a_name_that_opens_a_phrase_is_still_a_name(play):
    host = play((TALK / "situations" / "sb-names.txt").read_text())
    assert host.refused("will buy twenty metro").endswith("Did you mean: Will buy 20 Metro")


@pytest.mark.parametrize("file", [TALK / "given.tsv", TALK.parent.parent / "games/bulls_and_bears/wordings/given.tsv"])
@pytest.mark.parametrize("space", ["  ", "\N{NO-BREAK SPACE}"], ids=["doubled", "no-break"])
def test_the_spaces_between_words_make_no_difference(play, file, space):
    assert verdicts_on(file, play, lambda line: line.replace(" ", space)) == verdicts_on(file, play)
