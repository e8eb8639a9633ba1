"""Holds the lines and wordings in `talk/blind` to the target. A model wrote them without sight of the code.

The code was never tuned to `table.tsv` or `box.tsv`. Four rows of `mixed.tsv` led to changes after they were first
scored, so that file's score flatters the code a little.
"""

from collections import Counter

import pytest

from tests.support.talk import TALK, verdicts_on


@pytest.mark.parametrize("file", sorted((TALK / "blind").glob("*.tsv")), ids=lambda path: path.stem)
def test_85_in_100_are_understood_3_at_most_misguessed_and_none_misread(play, file):
    verdicts = verdicts_on(file, play)
    meant = Counter(found for found, _, _, means in verdicts if means != "!")
    misguessed = [row for row in verdicts if row[0].startswith("misguessed")]
    print(f"{len(verdicts)} lines: {len(misguessed)} misguessed. Of those that have a meaning: {dict(meant)}")
    assert not [row for row in verdicts if row[0] == "WRONG"]
    assert meant["right"] + meant["offered"] >= 0.85 * meant.total()
    assert len(misguessed) <= 0.03 * len(verdicts)
