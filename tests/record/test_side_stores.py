"""Trouble beside the record never stops play. In Year 1 Metro is at $124."""

import random
import subprocess
import sys

import pytest

from referee.console.draw import plain
from referee.core.state import CASH
from referee.record.folder import data_folder
from referee.record.side_store import SideStore
from tests.support.host import YEAR_ONE

ANN, BOB = "1.0", "1.1"
SCHEMA = "CREATE TABLE IF NOT EXISTS things (name TEXT);"


def file_of(store):
    return data_folder(store) / f"{store}.sqlite"


def evening_with_phones(play):
    """A closed game in which Ann and Bob each have a link and a waiting ticket. Gives Bob's link too."""
    host = play(YEAR_ONE + "tickets ask")
    tokens = [host.table.links.token(player) for player in (ANN, BOB)]
    host.table.queue.send(ANN, "a", "buy 20 metro")
    host.table.queue.send(BOB, "b", "buy 10 metro")
    host.close()
    return host, tokens[1]


def news(host):
    return plain(host.table.news.take())


@pytest.mark.parametrize("spoiled", [b'"line":"buy 30 metro"', b'"line"?"buy 20 metro"', b'"line":"buy \xff0 metro"'])
def test_a_spoiled_ticket_is_set_aside_once_and_the_others_go_in(play, spoiled):
    host, _ = evening_with_phones(play)
    file_of("tickets").write_bytes(file_of("tickets").read_bytes().replace(b'"line":"buy 20 metro"', spoiled))
    host.reopen()
    said = host.play("tickets\naccept\ncheck ann cash 5000\ncheck bob cash 3760") + news(host)
    assert "set aside 1 damaged ticket" in said
    host.reopen()
    assert "set aside" not in host.play("tickets") + news(host)


@pytest.mark.parametrize("store", ["links", "tickets"])
def test_a_file_of_rubbish_is_set_aside_and_a_rematch_is_whole(play, store):
    host, _ = evening_with_phones(play)
    file_of(store).write_bytes(b"rubbish" * 1000)
    host.reopen()
    said = host.play("finish\nrematch\n7\n8\nnone\nann buy 10 metro\ncheck ann cash 3760") + news(host)
    assert f"The file of {store} was damaged" in said
    assert [path.read_bytes()[:7] for path in data_folder(store).glob("damaged-*.sqlite")] == [b"rubbish"]
    assert host.table.links.viewer(host.table.links.token(BOB)) == BOB
    assert host.table.queue.send(BOB, "c", "buy 10 metro").status == "waiting"


def test_a_rematch_goes_on_where_no_link_can_be_saved(play):
    host, _ = evening_with_phones(play)
    file_of("links").unlink()
    file_of("links").mkdir()
    host.reopen()
    said = host.play("finish\nrematch\n7\n8\nnone\nann buy 10 metro\ncheck ann cash 3760") + news(host)
    assert "The rematch has begun" in said and host.table.path != host.path


def test_links_that_can_still_be_read_are_kept(play):
    host, bobs_link = evening_with_phones(play)
    whole = file_of("links").read_bytes()
    file_of("links").write_bytes(whole[:-4096] + b"\xff" * 4096)  # The last page is the settings' index.
    host.reopen()
    assert "damaged" in host.play("tickets") + news(host)
    assert host.table.links.viewer(bobs_link) == BOB


@pytest.mark.parametrize("store", ["links", "tickets"])
@pytest.mark.parametrize("seed", range(12))
def test_no_spoiled_byte_stops_play_or_changes_an_order(play, store, seed):
    host, bobs_link = evening_with_phones(play)
    stored, chance = bytearray(file_of(store).read_bytes()), random.Random(seed)
    stored[chance.choice([at for at, byte in enumerate(stored) if byte])] ^= chance.randrange(1, 256)
    file_of(store).write_bytes(stored)
    host.reopen()
    assert host.table.links.viewer(bobs_link) in (BOB, None)
    host.play("tickets\naccept\ncy buy 10 metro\ncheck cy cash 3760")
    assert host.table.state.held(ANN, CASH) in (5000, 5000 - 2480) and host.table.state.held(BOB, CASH) in (
        5000,
        5000 - 1240,
    )
    host.play("finish\nrematch\n7\n8\nnone")
    assert host.table.links.viewer(host.table.links.token(ANN)) == ANN


def test_a_store_asks_for_a_full_sync():
    assert SideStore("things", SCHEMA).read("PRAGMA fullfsync") == [(1,)]


def test_processes_that_create_a_store_together_all_write_to_it():
    program = f"""
from referee.record.side_store import SideStore
import filelock
print(flush=True), input()
for number in range(10):
    with SideStore(f"things{{number}}", {SCHEMA!r}).writing() as database:
        database.execute("INSERT INTO things VALUES ('one')")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", program], **pipes) for _ in range(4)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.close()
    assert [process.wait() for process in processes] == [0] * 4
    assert all(len(SideStore(f"things{n}", SCHEMA).read("SELECT * FROM things")) == 4 for n in range(10))
