"""A released game opens unchanged, and takes the current format with the first entry that this version writes."""

import json
import shutil
from contextlib import closing

import pytest

from referee.games.stocks_and_bonds import GAME
from referee.record import store
from referee.record.errors import FileTrouble
from referee.record.history import History
from tests.record.test_record import sql, verified
from tests.support.host import ROOT, YEAR_ONE, Host, referee, transcript_path
from tests.support.releases import RELEASES, released


def format_of(path):
    return sql(path, "PRAGMA user_version")[0][0]


@pytest.mark.parametrize("file_format", RELEASES)
@pytest.mark.parametrize("name", ["sb-whole-game", "bb-whole-game", "sb-corrections"])
def test_reading_changes_nothing_and_the_first_entry_raises_the_format(file_format, name, tmp_path):
    release, path = released(file_format, tmp_path), tmp_path / "g.game"
    assert release("play", path, stdin=transcript_path(f"{name}.txt").read_text(encoding="utf-8")).returncode == 0
    as_saved, seal = path.read_bytes(), json.loads(release("show", path, "--json").stdout)["seal"]
    assert release("verify", path).stdout.splitlines() == verified(path)
    assert referee("play", path, stdin="show\nlog\nwhy 2").returncode == 0
    assert path.read_bytes() == as_saved
    assert referee("play", path, stdin="note one more entry").returncode == 0
    assert format_of(path) == 4 and verified(path, seal)
    assert "needs a newer Table Referee" in release("show", path).stderr


def test_a_new_game_is_in_the_current_format(play):
    assert format_of(play("new stocks-and-bonds ann bob").path) == 4


def test_the_format_rises_with_the_entry_or_not_at_all(tmp_path):
    host = Host(shutil.copy(ROOT / "tests" / "saved" / "format-1-stocks-and-bonds.game", tmp_path / "g.game"))
    sql(host.path, "CREATE TRIGGER no BEFORE INSERT ON stored_events BEGIN SELECT RAISE(ABORT, 'full'); END")
    host.reopen()
    with closing(host):
        with pytest.raises(FileTrouble, match="Not recorded"):
            host.table.enter("note hello")
        assert format_of(host.path) == 1
        sql(host.path, "DROP TRIGGER no")
        host.table.enter("note hello")
        assert format_of(host.path) == 4 and verified(host.path)


def test_the_librarys_repository_rebuilds_the_game_at_any_sealed_version(play):
    table = play(YEAR_ONE + "ann buy 10 metro\nundo").table
    versions = sql(table.path, "SELECT originator_version FROM stored_events WHERE topic = 'sealed'")
    with closing(store.Store(table.path)) as application:
        for (version,), moment in zip(versions, table.history.moments, strict=True):
            game = application.get_game(History(GAME), version)
            assert (game.version, game.history.now.state, game.history.now.seal) == (version, moment.state, moment.seal)


@pytest.mark.parametrize(
    ("name", "worths"),
    [
        # Ann buys 10 Metro at $124 from her phone, wins $100 from Bob, and sells all 20 at $76 after a split.
        ("stocks-and-bonds", [5000 - 1240 + 100 + 1520, 5000 - 100]),
        # Each is dealt $7,500 and $3,600 of stock. Ann and Bob sell some at par, and Ann wins $100 from Bob.
        ("bulls-and-bears", [11100 + 100, 11100 - 100, 11100]),
        # Reseated with $6,000 each. Bob buys 30 Stryker at $95 and sells all at $90. Ann's 10 Metro are struck.
        ("repaired-stocks-and-bonds", [6000, 6000 - 2850 + 2700]),
        # Ann's true throw sells her $400 of General Motors for $900, by two steps that the repair added.
        ("repaired-bulls-and-bears", [11100 + 500, 11100, 11100]),
    ],
)
def test_a_game_saved_in_format_2_opens_to_the_same_figures(name, worths, tmp_path):
    """These files are never made again: every later version must open them."""
    path = shutil.copy(ROOT / "tests" / "saved" / f"format-2-{name}.game", tmp_path / "g.game")
    shown = json.loads(referee("show", path, "--json").stdout)
    assert (shown["winners"], [player["worth"] for player in shown["players"]]) == (["Ann"], worths)
    assert format_of(path) == 2 and verified(path)
    assert referee("export", path, "--format", "html").returncode == 0
