"""The game file: nothing lost, nothing altered unnoticed, and the library's traps."""

import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from referee.audit.verify import verify
from referee.cli.common import GRAMMARS
from referee.games.stocks_and_bonds import GAME
from referee.games.stocks_and_bonds.rules import posting
from referee.language.reading import read
from referee.record.errors import FileTrouble
from referee.record.file import GameFile
from referee.record.judge import judge
from referee.sitting.sitting import Sitting
from tests.support.bots import BOTS
from tests.support.host import ROOT, YEAR_ONE, entries_of, referee
from tests.support.served import Served
from tests.support.simulations.games import simulate
from tests.support.simulations.kills import kill_once

PLAYED = YEAR_ONE + "ann buy 10 metro\nbob buy 20 shady\nundo\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, parameters).fetchall()


def verified(path, code=None):
    with closing(GameFile(path, GRAMMARS.game)) as file:
        return verify(file, code)


@pytest.fixture
def saved(play):
    host = play(PLAYED)
    host.close()
    return host.path


def test_each_consequence_is_its_own_event_under_a_stable_name(play):
    host = play(YEAR_ONE + "ann buy 20 stryker, 10 valley\nnext\nroll 5\nroll 5\ncard none\nann sell 10 valley")
    topics = [topic for (topic,) in sql(host.path, "SELECT topic FROM stored_events")]
    counts = {
        topic: topics.count(topic) for topic in ("bought", "sold", "shares-split", "dividend-paid", "price-posted")
    }
    assert counts == {"bought": 2, "sold": 1, "shares-split": 1, "dividend-paid": 1, "price-posted": 18}
    assert not any("." in topic or ":" in topic for topic in topics)


def test_a_copy_of_the_one_file_between_any_two_entries_is_the_whole_game(play, tmp_path):
    host = play("")
    for line in entries_of("sb-corrections.txt"):
        host.play(line)
        with closing(Sitting(shutil.copy(host.path, tmp_path / "copy.game"), GRAMMARS)) as copy:
            assert (copy.history.now.seal, copy.state) == (host.table.history.now.seal, host.table.state)
        assert [path.name for path in tmp_path.glob("0.game*")] == ["0.game"]


@pytest.mark.parametrize("seed", range(8))
def test_a_kill_loses_no_acknowledged_entry_and_leaves_none_half_there(seed, tmp_path):
    acknowledged, stored = kill_once(seed, tmp_path)
    assert acknowledged <= stored <= acknowledged + 1


def test_every_commit_is_synced_with_a_rollback_journal(play):
    pragma = play(YEAR_ONE).table.saved._file._store.recorder.pragma
    assert (pragma("journal_mode"), pragma("synchronous"), pragma("fullfsync")) == ("delete", 3, 1)


@pytest.mark.parametrize("game", BOTS)
def test_any_changed_or_missing_event_is_caught_at_its_own_entry(game, tmp_path):
    for seed in range(4):
        simulate(game, seed, original := tmp_path / f"{seed}.game")[0].close()
        rows, rng = sql(original, "SELECT rowid, topic, state FROM stored_events"), Random(seed)
        for rowid, _, state in [rows[0], rows[-2], *rng.sample(rows[:-1], 12)]:
            at = rng.randrange(len(state))
            for change, *values in (
                ("UPDATE stored_events SET state = ?", state[:at] + bytes([state[at] ^ 1]) + state[at + 1 :]),
                ("UPDATE stored_events SET topic = ?", "os:system"),
                ("UPDATE stored_events SET originator_id = ?", "other"),
                ("UPDATE stored_events SET originator_version = ?", -1),
                ("UPDATE stored_events SET state = ?", None),
                ("DELETE FROM stored_events",),
            ):
                path = shutil.copy(original, tmp_path / "changed.game")
                sql(path, f"{change} WHERE rowid = ?", *values, rowid)
                entry = 1 + sum(topic == "sealed" for _, topic, _ in rows[: rowid - 1])
                with pytest.raises(FileTrouble, match=f"damaged at entry {entry}\\b"):
                    verified(path)


def test_a_damaged_record_says_so_wherever_it_is_opened_and_gives_up_what_is_whole(saved, tmp_path):
    sql(saved, "UPDATE stored_events SET state = replace(state, ':20,', ':90,') WHERE instr(state, 'quantity\":20')")
    before = saved.read_bytes()
    for command in ("play", "show", "log", "verify", "export"):
        done = referee(command, saved, stdin="next\n")
        assert done.returncode == 1 and f"{saved} is damaged at entry 6" in done.stderr
    assert saved.read_bytes() == before
    rescued = referee("play", tmp_path / "rescued.game", stdin=done.stdout + "check ann metro 10\ncheck bob shady 0")
    assert rescued.returncode == 0


def test_a_seal_proves_that_the_end_was_not_cut_off(play):
    host = play(PLAYED)
    early, late = host.table.history.at(5).seal, host.table.history.now.seal
    host.close()
    assert referee("verify", host.path, "--seal", late.lower().replace("-", " ")).returncode == 0
    seals = sql(host.path, "SELECT rowid FROM stored_events WHERE topic = 'sealed'")
    sql(host.path, "DELETE FROM stored_events WHERE rowid > ?", *seals[4])
    assert referee("play", host.path, stdin="bob buy 30 shady\nundo").returncode == 0
    assert [referee("verify", host.path, "--seal", code).returncode for code in (early, late, "x")] == [0, 1, 2]


def test_a_forged_event_under_a_fresh_chain_breaks_the_rules(play):
    table = play(YEAR_ONE).table
    moment = judge(table.history, read("ann buy 10 metro", table.context()), "forged")
    moment.record.events = (replace(moment.record.events[0], price=1),)
    table.saved.save([moment])
    with pytest.raises(FileTrouble, match=r"entry 5 \(Ann buy 10 Metro\) breaks the rules"):
        verified(table.path)


def test_a_later_fix_to_a_rule_leaves_a_saved_game_as_it_was_ruled(play, monkeypatch):
    host = play(YEAR_ONE)
    monkeypatch.setattr(posting, "SPLIT_PRICE", 120)
    monkeypatch.setattr(GAME, "version", GAME.version + 1)
    host.reopen()
    host.play("check price metro 124")
    with pytest.raises(FileTrouble, match=r"entry 4 .* was ruled under older rules"):
        verified(host.path)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:8192]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:-10]), "cut short"),
        (lambda path: path.write_bytes(b""), "not a game file"),
        (lambda path: path.write_text(YEAR_ONE * 9), "not a game file"),
        (lambda path: (path.unlink(), sql(path, "CREATE TABLE other (a)")), "not a game file"),
        (lambda path: sql(path, "PRAGMA user_version = 5"), "needs a newer Table Referee"),
        (lambda path: sql(path, "DELETE FROM stored_events"), "damaged at entry 1"),
    ],
)
def test_a_file_that_cannot_be_played_is_named_and_left_alone(saved, spoil, message):
    spoil(saved)
    before = saved.read_bytes()
    done = referee("play", saved, stdin=YEAR_ONE)
    assert (done.returncode, done.stdout) == (1, "")
    assert str(saved) in done.stderr and message in done.stderr
    assert saved.read_bytes() == before


@posix
def test_a_full_disk_refuses_the_entry_and_keeps_the_game(saved):
    import resource

    def no_room_to_grow():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (saved.stat().st_size,) * 2)

    done = referee("play", saved, stdin=f"note {'x' * 400}\n" * 50, preexec_fn=no_room_to_grow)
    assert done.returncode == 1 and f"Not recorded: {saved}" in done.stderr
    assert f"all {7 + done.stdout.count('Noted:')} entries are whole" in verified(saved)[0]


@posix
def test_a_read_only_file_can_be_read_and_refuses_entries(saved):
    saved.chmod(0o444)
    before = saved.read_bytes()
    # Root may write anything, unless it gives that power up.
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    done = referee("play", saved, stdin="check ann metro 10\nnext\n", prefix=prefix)
    assert done.returncode == 1 and f"line 2: Not recorded: {saved}" in done.stderr
    assert "Checked" in done.stdout and "Year 1 is over" not in done.stdout
    assert referee("verify", saved, prefix=prefix).returncode == 0
    assert saved.read_bytes() == before


def test_a_second_console_is_turned_away_and_the_first_goes_on(saved, tmp_path):
    first = Served(saved)
    first.play("")
    second = referee("play", tmp_path / "data" / ".." / saved.name, stdin="next\n")
    assert second.returncode == 1 and "open in another console" in second.stderr
    assert referee("show", saved).returncode == 0
    assert "#8 next" in first.play("next")
    first.stop()


def test_reading_a_game_leaves_its_bytes_alone(saved):
    before = saved.read_bytes()
    assert [referee(command, saved).returncode for command in ("play", "show", "log", "verify", "export")] == [0] * 5
    assert saved.read_bytes() == before


def test_the_environment_does_not_reach_the_store(tmp_path):
    traps = dict.fromkeys(("PERSISTENCE_MODULE", "STORE_PERSISTENCE_MODULE"), "eventsourcing.popo")
    traps |= dict.fromkeys(
        ("CIPHER_KEY", "COMPRESSOR_TOPIC", "TZINFO_TOPIC", "SQLITE_DBNAME", "MAPPER_TOPIC"), "no:such"
    )
    assert referee("play", tmp_path / "g.game", stdin=PLAYED, env=os.environ | traps).returncode == 0
    assert "all 7 entries" in verified(tmp_path / "g.game")[0]


@posix
@pytest.mark.parametrize("name", ["who won? #2.game", ":memory:", "a?mode=memory", "100% Zoë.game"])
def test_a_file_may_be_called_anything(tmp_path, name):
    assert referee("play", name, stdin=PLAYED, cwd=tmp_path).returncode == 0
    assert "all 7 entries" in verified(tmp_path / name)[0]


def test_a_refused_new_leaves_no_file(tmp_path):
    assert referee("play", tmp_path / "g.game", stdin="new stocks-and-bonds ann").returncode == 1
    missing = referee("play", tmp_path / "nowhere" / "g.game", stdin=YEAR_ONE)
    assert missing.returncode == 1 and "cannot be created" in missing.stderr
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == []


@pytest.mark.parametrize(
    ("name", "winner", "worths"),
    [
        ("stocks-and-bonds", "Cy", [8205, 6600, 12330, 6085, 9699, 8030, 6271, 10445]),
        ("bulls-and-bears", "Bob", [0, 28000, 0, 0]),
    ],
)
def test_a_game_saved_in_format_1_opens_to_the_same_figures(name, winner, worths, tmp_path):
    """These files are never made again: every later version must open them."""
    path = shutil.copy(ROOT / "tests" / "saved" / f"format-1-{name}.game", tmp_path)
    shown = json.loads(referee("show", path, "--json").stdout)
    assert (shown["winners"], [player["worth"] for player in shown["players"]]) == ([winner], worths)
    assert referee("export", path, "--format", "html").returncode == 0
