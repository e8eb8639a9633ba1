"""The shortest path through the product, for systems on which the whole suite is too slow. See `scripts/windows`."""

from tests.support.host import YEAR_ONE, referee, transcript_path
from tests.support.served import text_of


def test_a_piped_game_plays_to_its_end_and_verifies(tmp_path):
    played = referee(
        "play", tmp_path / "Zoë.game", stdin=transcript_path("sb-whole-game.txt").read_text(encoding="utf-8")
    )
    assert played.returncode == 0 and "The game is over" in played.stdout
    assert "are whole and follow the rules" in referee("verify", tmp_path / "Zoë.game").stdout


def test_a_phones_page_follows_the_game(served):
    served.play(YEAR_ONE)
    link = served.link("ann")
    assert "$5,000" in text_of(link)
    served.play("ann buy 10 metro")
    assert "$3,760" in text_of(link)
