"""Asks about every topic, with each modifier that it takes, at a time in the past."""

from contextlib import suppress

from referee.audit.questions import exact
from referee.core.hooks.answers import Happenings
from referee.core.rules import Refusal
from tests.support.asking import answer


def _modifiers(topic, state, rng):
    player, other = (f'"{state.name(rng.choice(list(state.names)))}"' for _ in range(2))
    by_part = {
        "player": [player],
        "other": [f"{player} {other}", f"{player} bank", f"{player} paid", "received"],
        "asset": [f'"{rng.choice(state.assets()).name}"'],
        "number": [str(rng.randint(1, 8))],
        "label": ["named bull", "named tax"],
    }
    modifiers = ["", *exact.picks_for(topic), *(words for part in topic.parts for words in by_part[part])]
    return modifiers + (["missed", "first", "2nd", "last"] if isinstance(topic, Happenings) else [])


def ask_everything(table, rng):
    """Each question must be answered or refused, and never raise anything else. Returns how many were answered."""
    state, answered = table.state, 0
    if not state.names:
        return 0
    for opening, inquiry in exact.first_words(table.game).items():
        modifiers = _modifiers(inquiry.topic, state, rng)
        for modifier in modifiers:
            first, last = sorted(rng.randint(0, state.period) for _ in range(2))
            periods = [f"{last}", f"{first} to {last}", f"start to {last}", f"{first} to now"]
            entry = rng.choice(table.history.now.head.path()).number
            when = rng.choice([f"entry {entry}", *(f"{state.period_name} {span}" for span in periods)])
            with suppress(Refusal):
                assert answer(table, f"ask {opening} {modifier} {rng.choice(['', rng.choice(modifiers)])} {when}")
                answered += 1
    return answered
