"""Answers a question about the game, now or in the past, or says that the record cannot.

    "what did Ann have in year 3" ─→ plain/ ─┐
                                             ├─→ Inquiry ─→ answering ─→ figures, or happenings
    `ask cash ann year 3` ───────────→ exact ┘

Each game adds its own topics, in its folder `answers/`.
"""
