"""`check` and `dispute`, in random games that have undos, repairs, leavers and bankruptcies."""

import re
from collections import Counter
from contextlib import closing, suppress
from random import Random

import pytest

from referee.core.conversation import Conversation
from referee.core.rules import Mismatch, Refusal
from referee.table.replies import Asked, Done
from referee.table.requests import Request
from tests.support.bots import BOTS
from tests.support.simulations.games import simulate


def _check_a_wrong_count(table, rng, tally):
    """Each repair that is offered must be taken by a pipe, and must then give the count."""
    state = table.state
    player, asset = rng.choice(list(state.names)), rng.choice(["cash", *state.quotes()])
    lot = 100 if asset == "cash" else table.game.results.lot(state, asset)
    count = max(0, state.held(player, asset) + lot * rng.choice([-10, -2, -1, 1, 2, 10]))
    try:
        table.enter(f'check "{state.name(player)}" "{state.label(asset)}" {count}')
    except Mismatch as mismatch:
        for line in re.findall(r"^Try: (.+)$", mismatch.told(), re.M):
            assert table.plan(Request(line))[-1].state.held(player, asset) == count, line
            tally["offered"] += 1


def _check_any_sheet(table, rng):
    name, figures = rng.choice(list(table.state.names.values())), rng.choices(range(0, 9000, 100), k=rng.randint(1, 6))
    with suppress(Refusal):
        table.enter(f'check "{name}" sheet {" ".join(map(str, figures))}')


def _tap_through_a_dispute(table, rng, tally):
    """Any run of taps ends in an answer, a repair or a refusal, and whatever it enters is undone by one `undo`."""
    books, answers = table.state.books, {}
    while isinstance(reply := table.submit(Request("dispute", Conversation(answers.copy()))), Asked):
        question = reply.question
        assert question.choices and question.key not in answers and len(answers) < 100, question
        is_a_sum = question.takes_text and rng.random() < 0.3
        answers[question.key] = str(100 * rng.randrange(60)) if is_a_sum else rng.choice(list(question.choices))
    if isinstance(reply, Done) and reply.entered:
        table.enter("undo")
        tally["settled"] += 1
    assert table.state.books == books


@pytest.mark.parametrize("game", BOTS)
def test_what_check_offers_is_true_and_a_dispute_never_fails(game, tmp_path):
    tally = Counter()
    for seed in range(3):
        rng = Random(seed)
        with closing(simulate(game, seed, tmp_path / f"{seed}.game")[0]) as table:
            table.enter(f"undo to {table.history.now.last_in_force.number * (seed + 2) // 5 + 1}")
            for _ in range(25):
                _check_a_wrong_count(table, rng, tally)
                _check_any_sheet(table, rng)
                _tap_through_a_dispute(table, rng, tally)
    assert tally["offered"] and tally["settled"]
