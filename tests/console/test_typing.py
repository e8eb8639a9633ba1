"""Refused lines, pastes, small windows, and tickets that arrive while the host types."""

import re
import subprocess
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from referee.console.prompting.typing_ahead import whole_characters
from tests.support.host import REFEREE, YEAR_ONE, referee
from tests.support.served import text_of
from tests.support.terminal import CTRL_C, CTRL_D, LEFT, RIGHT

FIRST = "new stocks-and-bonds ann bob"


def link_of(host, name):
    earlier = host.scrollback.count("http://")
    host.enter(f"qr {name}").until(lambda: host.scrollback.count("http://") > earlier and "Code for" in host.line)
    link = re.findall(r"http://\S+", host.scrollback)[-1]
    host.keys(CTRL_C).sees("── ")
    return link


def post(link, line):
    form = urlencode({"line": line, "id": line}).encode()
    build_opener(ProxyHandler({})).open(f"{link}/tickets", form, timeout=20).close()


def test_fresh_typing_replaces_a_refused_line_and_an_editing_key_keeps_it(console):
    host = console(FIRST).enter("1").sees("Refused").enter("2").sees("#2 roll 2", "Not entered: 1")
    host.enter("1").sees("Refused").keys(LEFT + RIGHT).enter("2").sees("#3 roll 12")


def test_so_does_a_paste_that_arrives_unbracketed(console):
    console(FIRST).enter("1", "2").sees("#2 roll 2")


def test_an_unbracketed_list_of_names_is_a_list(terminal):
    host = terminal().sees("Which game").enter("1").sees("Players>")
    host.keys("Okafor, Ada\rBen Lindqvist\rCy\r").sees("This seats 3 players").enter("")
    host.sees("Stocks & Bonds for Ada Okafor, Ben Lindqvist and Cy.")


def test_ctrl_c_stops_a_long_paste(console, tmp_path):
    host = console(FIRST).paste("note again\n" * 1500)
    host.child.expect_exact("Noted")  # Reading no further holds the console up, part of the way through.
    host.keys(CTRL_C).until(lambda: b"were not entered" in host.output).keys(CTRL_D).exits()
    assert referee("log", tmp_path / "g.game").stdout.count("Noted") < 1500


def test_a_small_window_still_shows_a_refusal(console):
    host = console(YEAR_ONE)
    host.resize(10, 40)
    host.enter("ann buy 900 metro").sees("Refused: 900 Metro would take")
    assert "too small" not in host.text


def test_ctrl_z_types_nothing(console):
    console(FIRST).keys("\x1a").enter("7").sees("#2 roll 7")


def test_an_emoji_that_comes_in_two_halves_is_one_character():
    assert whole_characters("Zo\ud83d\ude00") == "Zo😀"


def test_a_ticket_leaves_a_half_typed_line_alone_and_undo_spares_it(console, tmp_path):
    host = console(YEAR_ONE + "tickets auto\nann buy 10 metro")
    bob = link_of(host, "bob")
    host.keys("und").until(lambda: host.line.endswith("> und"))
    post(bob, "buy 10 shady; pass")
    host.sees("1 of 3 done", "2 missing: Ann Cy").until(lambda: host.line.endswith("> und"))
    host.enter("o").sees("#6 Bob buy 10 Shady", "#8 strike 5").keys(CTRL_D).exits()
    assert referee("play", tmp_path / "g.game", stdin="check ann metro 0\ncheck bob shady 10").returncode == 0


def test_a_waiting_ticket_is_printed_counted_and_accepted(console):
    host = console(YEAR_ONE)
    post(link_of(host, "ann"), "buy 10 metro")
    host.sees("waits for `accept`", "1 ticket waiting: Ann").enter("accept").sees("#5 Ann buy 10 Metro")
    host.enter("next").sees("3 of 3 have not finished").enter("y").sees("Year 1 is over")


def test_accept_leaves_a_ticket_that_came_while_it_was_typed(console):
    host = console(YEAR_ONE)
    ann, bob = link_of(host, "ann"), link_of(host, "bob")
    post(ann, "buy 10 metro")
    host.sees("Ann's ticket").keys("acc").until(lambda: host.line.endswith("> acc"))
    post(bob, "buy 10 shady")
    host.sees("2 tickets waiting").enter("ept").sees("#5 Ann buy 10 Metro", "Bob's ticket", "1 ticket waiting: Bob")
    host.enter("accept").sees("#6 Bob buy 10 Shady")


def test_the_demo_shows_a_ticket(terminal):
    terminal("demo").sees("Dee's ticket").enter("accept").sees("Dee buy 10 Stryker")


def test_replay_works_inside_the_console_and_the_table_screen_follows(console):
    host = console(YEAR_ONE + "next")
    table = link_of(host, "table")
    host.enter("replay").sees("#1 new").keys(RIGHT).sees("#2 roll 7")
    assert "Calculator throw" in text_of(table)
    host.keys("q").sees("── Year 2").enter("7").sees("#6 roll 7")
    assert "Year 2" in text_of(table)


def test_a_pipe_that_says_nothing_gets_a_hint():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(REFEREE, text=True, **pipes) as process:
        assert "winpty referee" in process.stderr.readline()
        process.communicate(timeout=30)


def test_a_transcript_plays_from_a_file_with_no_pipe(tmp_path):
    (tmp_path / "t.txt").write_text("new stocks-and-bonds Zoë Bob\ncheck zoe cash 5000\n", encoding="utf-8")
    assert "Zoë and Bob" in referee("play", tmp_path / "g.game", "--from", tmp_path / "t.txt").stdout
