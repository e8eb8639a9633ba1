"""Takes a dispute from "that's not right" to a repair.

A *count* is a figure from the table, such as a player's cash in hand or a line of their paper Record Sheet. A *slip* is
one mistake in what the host typed. `check` and `dispute` both hold counts against the books, and look for the slips
that would explain them all:

    slips       every slip that could have been made            estimates   what each would do to the counts, roughly
    search      replays the few that come close                 paper       mistakes made at the table, not in the books
"""
