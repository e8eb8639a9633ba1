"""Finds what a mistyped word was meant to be."""

from collections.abc import Collection


def nearest(typed: str, known: Collection[str], one_in: int = 4) -> list[str]:
    """The known words that are fewest slips away, if that is no more than about one slip in so many letters."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = (len(typed) + 1) // one_in
    found = process.extract(typed, list(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    # Dan is not Dad. A word so short must have its letters swapped, or its last left off.
    near = [(word, far) for word, far, _ in found if len(typed) > 3 or sorted(word[:3]) == sorted(typed)]
    return [word for word, far in near if far == near[0][1]]
