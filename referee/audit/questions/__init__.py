"""Answers a question about the game, now or in the past, or says that the record cannot.

    "what did Ann have in year 3" ─→ plain/ ─┐
                                             ├─→ Inquiry ─→ answering ─→ figures, or happenings ─→ Finding
    `ask cash ann year 3` ───────────→ exact ┘

A *topic* is something that can be asked about. It is either a *figure*, which is how something stands at one moment,
or a kind of *happening*, such as payments or throws, which is listed and added up over a *period* of play. An
*inquiry* is a topic with whatever narrows it, and a *finding* is its answer. `core/hooks/answers.py` defines these,
and each game adds its own topics in its folder `answers/`. `head` is always the latest step of play.
"""
