"""Guests, forgetting and a last round, mixed at random with undo, repairs and restarts."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from referee.core.rules import Refusal
from referee.games.bulls_and_bears.rules.events.rounds import Appointed
from referee.games.bulls_and_bears.rules.events.turns import DicePassed, SkipsChanged
from referee.games.bulls_and_bears.rules.waiting import need
from referee.papers.exporting import exported
from tests.support.bots import Speculator


def upset(rng, table):
    return rng.choice(
        [
            f"join Guest{table.history.now.number}",
            f"forget space {rng.randrange(40)}",
            f"forget card {rng.choice(['audit', 'rally', 'long weekend'])}",
            f"amend {rng.randint(3, table.history.now.number + 3)} roll {rng.randint(1, 6)} 2 trim",
            "undo",
        ]
    )


def turns_had(steps):
    """A lost turn counts as had."""
    turns = Counter()
    for event in (event for step in steps for event in step.events):
        if isinstance(event, Appointed):
            turns[event.first] += 1
        elif isinstance(event, DicePassed) or (isinstance(event, SkipsChanged) and event.by < 0):
            turns[event.player] += 1
    return turns


@pytest.mark.parametrize("seed", range(8))
def test_an_evening_ends_level_and_its_record_holds(play, seed):
    rng = Random(seed)
    host, bot = play("new bulls-and-bears ann bob cy dee edition=practice\ntreasurer cy"), Speculator(rng)
    for count in range(400):
        state = host.table.state
        if state.finished:
            break
        now = need(state)
        line = {"card": "card audit", "space": "Rent: Pay $300"}.get(now) or bot.lead_on(state, now)
        if now == "card" and "audit" not in state.cards:
            line = "Audit: Pay $100"
        if count > 50 and now == "throw" and state.has_thrown == (seed % 2 == 0) and not state.last_round:
            line = "finish after round"
        elif count <= 50 and rng.random() < 0.25:
            line = upset(rng, host.table)
        with suppress(Refusal):
            host.table.enter(line)
        if rng.random() < 0.02:
            host.reopen()
    state, history = host.table.state, host.table.history
    assert state.finished and "follow the rules" in host.play("verify")
    if state.round_ended and seed % 2 == 0:
        turns = turns_had(history.now.head.path())
        assert len({turns[player] for player in state.playing if not state.name(player).startswith("Guest")}) <= 1
    assert "Bulls and Bears" in exported(history, "html")
    again = play(exported(history, "transcript")).table.state
    assert [again.worth(player) for player in again.playing] == [state.worth(player) for player in state.playing]
    assert (again.spaces, again.cards, again.finished) == (state.spaces, state.cards, True)
