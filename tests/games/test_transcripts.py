"""The recorded games, each played to its end."""

import pytest

from tests.support.host import GAMES, referee

each_game = pytest.mark.parametrize("game", sorted(GAMES.glob("*/*.txt")), ids=lambda path: path.stem)


@each_game
def test_plays_with_every_marked_line_refused_and_reopens_the_same(game, play):
    host = play(game.read_text(encoding="utf-8"))
    state = host.table.state
    host.reopen()
    assert host.table.state == state


@each_game
def test_plays_through_a_pipe_and_verifies(game, tmp_path):
    played = referee("play", tmp_path / "g.game", stdin=game.read_bytes())
    assert (played.returncode, played.stderr) == (0, "")
    assert referee("verify", tmp_path / "g.game").returncode == 0
