"""Seats among people who make mistakes: illegal lines, undos, repairs, restarts and changes of seat."""

from random import Random

import pytest

from referee.core import autoplay
from referee.core.entries import Redo, Repair, Undo
from referee.core.rules import Refusal
from referee.core.state import LEVELS
from tests.support.bots import BOTS, name
from tests.support.simulations.games import figures, transcript


def random_line(bot, table):
    rng, state = bot.rng, table.state
    luck = rng.random()
    if luck < 0.08:
        return f"autoplay {name(state, rng.choice(state.playing))} {rng.choice([*LEVELS, 'off'])}"
    if luck < 0.14:
        return rng.choice(["undo", "undo", "redo"])
    if luck < 0.2:
        step = rng.choice(table.history.now.head.path()[-15:])
        return rng.choice([f"strike {step.number} trim", f"insert {step.number} {bot.whim(step.state)} trim"])
    return bot.whim(state) if luck < 0.35 else bot.lead_on(state, table.game.waiting(state).need)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", BOTS)
def test_seats_never_hold_up_play_and_the_game_reopens_and_replays_the_same(play, game, seed):
    bot = BOTS[game](Random(seed))
    host = play(f"{bot.new()} throws={bot.rng.choice(['table', 'referee'])}\nautoplay bob {LEVELS[seed % 3]}")
    for turn in range(120):
        table, before = host.table, host.table.history.now
        if table.state.finished:
            break
        try:
            told = table.enter(random_line(bot, table))
        except Refusal:
            assert table.history.now is before
            continue
        assert not any("could not move" in getattr(block, "text", "") for block in told)
        entry = table.history.now.record.header.entry
        if isinstance(entry, Undo | Redo):
            assert table.history.now.number == before.number + 1
        elif not isinstance(entry, Repair):
            assert not autoplay.next_move(table.game, table.state)
            waiting = table.game.waiting(table.state)
            if waiting.need in ("order", "seat", "call"):
                assert not set(waiting.players) & table.state.autoplay.keys()
        if turn % 50 == 49:
            number = table.history.now.number
            host.reopen()
            assert host.table.history.now.number == number
    assert figures(play("\n".join(transcript(host.table))).table) == figures(host.table)
