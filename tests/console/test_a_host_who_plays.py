"""With `host ann`, two games that differ only in Bob's books look the same until something public parts them."""

import re

import pytest

from referee.audit.questions.exact import first_words
from referee.console.draw import plain
from referee.core.rules import Refusal
from referee.table.replies import Asked, Done, Refused
from tests.console.test_typing import link_of, post
from tests.support.host import FIRST_THROW, YEAR_ONE, converse, referee
from tests.support.host_page import paired
from tests.support.scenes import seat
from tests.support.served import Served, fetch, text_of
from tests.support.terminal import CTRL_C, CTRL_D

MARGIN = (
    "new stocks-and-bonds ann bob cy margin=on floor=open\n7\n8\nnone\nann buy 10 united\n{}\nnext\n7\n8\nnone\n{}\n"
)
STOCKS = (
    MARGIN.format("bob buy 10 shady", "bob buy 20 pioneer margin"),
    MARGIN.format("bob buy 30 valley", "bob sell 10 valley"),
)
BOARD = FIRST_THROW + "".join(f"teach space {n}: pay 100 per certificate\n" for n in range(6, 13))
BULLS = (BOARD + "bob sell steel to cy for 7000\n41\nnothing\n", BOARD + "cy sell kodak to bob for 7000\n41\nnothing\n")
DEBTS = (
    FIRST_THROW + 'bob sell steel to cy for 300\nbill bob 9000 to bank "fine"',
    FIRST_THROW + 'bob sell kodak to cy for 900\nbill bob 9000 to bank "fine"',
)
LINES = [
    *("bob buy 10 metro", "bob buy 30 metro", "bob buy max metro", "bob buy 10 metro margin", "bob 20 valey"),
    *("bob sell 10 valley", "bob sell all shady", "bob repay pioneer", "bob repay", "bob sells ten shady", "bob leave"),
    *("bob sell steel", "bob sell kodak to ann for 900", "ann sell steel to bob for 900", "bob sell all", "34", "66"),
    *('transfer 2000 from bob to bank "x"', "ann buy 10 metro", "next", "next; 7; 8; shady +99", "undo", "undo to 5"),
    *("amend 6 bob buy 20 shady", "strike 6", "amend 3 roll 9", "insert 6 bob sell 10 valley", "remove bob", "finish"),
]
QUESTIONS = [
    *("show", "show bob", "show ann", "show bob sheet", "show board", "at 7", "log", "log all", "log bob", "tickets"),
    *("why", "why 6", "why 4", "why bob cash", "why bob worth", "why ann cash", "help", "nonsense", "dispute bob"),
    *("check bob cash 1", "check ann cash 1", "check bob sheet 1 2", "check ann sheet 1 2", "ask cash bob", "ask cash"),
    *("ask standings", "ask worth", "ask bought", "who is winning", "how much does bob have", "ask paid", "ask price"),
    *("what does bob own", "who has the most cash", "standings", "ask holdings bob", "ask dividends", "dispute ann"),
]


def hosted(play, transcript, with_phones=("bob", "cy")):
    host = play(transcript + "\nhost ann")
    for name in with_phones:
        host.table.host.note_an_opened_page(seat(host, name))
    return host


def previewed(table, line):
    try:
        return table.preview(line)
    except Refusal as refusal:
        return refusal.told()


def drawn(reply):
    if isinstance(reply, Asked):
        return plain(reply.question.intro), reply.question.label, reply.question.choices
    text = plain(reply.told) if isinstance(reply, Done) else reply.reason
    return re.sub(r"seal \S+|at \d{4}-\S+ \S+", "", text)


def said(host, line, *answers):
    reply = converse(host.table, line, *answers)
    return reply.reason if isinstance(reply, Refused) else plain(reply.told)


@pytest.fixture(params=[STOCKS, BULLS, DEBTS], ids=["stocks", "bulls", "debts"])
def twins(request, play):
    return [hosted(play, transcript).table for transcript in request.param]


def test_no_preview_or_completion_tells_them_apart(twins):
    begun = {
        " ".join(line.split()[:length]) + end for line in LINES + QUESTIONS for length in range(7) for end in ("", " ")
    }
    differences = {}
    for line in sorted(begun):
        first, second = ((previewed(table, line) if line.strip() else "", table.complete(line)) for table in twins)
        if first != second:
            differences[line] = first, second
    assert not differences


def test_no_question_tells_them_apart_without_asking_first(twins):
    asks = [f"ask {topic} {whose}" for topic in first_words(twins[0].game) for whose in ("", "ann", "bob", "ann most")]
    replies = {line: [drawn(converse(table, line)) for table in twins] for line in QUESTIONS + asks}
    assert not {line: pair for line, pair in replies.items() if pair[0] != pair[1]}


@pytest.mark.parametrize(
    "line", ["amend 3 roll 9", "amend 3 roll 9 compensate", "strike 6", "amend 6 bob buy 20 shady"]
)
def test_a_repair_asks_before_its_preview(play, line):
    table = hosted(play, STOCKS[0]).table
    assert converse(table, line).question.label == "Look all the same?"
    assert converse(table, line, "n").reason == converse(table, line, "no").reason == "Nothing was changed."
    assert "Hidden books are left out" in plain(converse(table, line, "").question.intro)
    assert "Bob" in plain(converse(table, line, "y").question.intro)


@pytest.mark.parametrize("line", ["amend 3 roll 12", "amend 3 roll 12 compensate"])
def test_a_repair_can_be_made_without_looking(play, line):
    first, second = (hosted(play, transcript) for transcript in STOCKS)
    assert drawn(converse(first.table, line, "go")) == drawn(converse(second.table, line, "go"))
    shown = drawn(converse(first.table, line, "go"))[0]
    assert "Growth $143" in shown and "Ann " in shown and "Bob" not in shown
    assert not re.search(r"Bob (gains|loses)|pays Bob|Bob pays", said(first, line, "go", "y"))
    assert first.last.startswith(("amend 3 roll 12", "compensate"))


def test_a_repair_of_the_hosts_own_trade_asks_only_whether_to_make_it(play):
    host = hosted(play, STOCKS[0])
    assert "Look" not in converse(host.table, "amend 5 ann buy 20 united").question.label


@pytest.mark.parametrize("line", ["show bob", "why bob cash", "log", "check bob cash 3910", "ask cash bob", "why 6"])
def test_a_look_is_had_for_the_asking(play, line):
    host = hosted(play, YEAR_ONE + "ann pass\nbob buy 10 shady")
    assert said(host, line, "") == "Nothing was changed."
    assert re.search(r"\$3,910|\$1,090", said(host, line, "y"))


@pytest.mark.parametrize(
    "line",
    [
        "show ann",
        "show ann sheet",
        "why ann cash",
        "why 5",
        "why price metro",
        "ask cash ann",
        "ask price metro",
        "rules seal",
    ],
)
def test_what_is_the_hosts_own_or_public_is_not_asked_about(play, line):
    assert isinstance(converse(hosted(play, YEAR_ONE + "ann buy 10 metro").table, line), Done)


def test_a_guessed_question_or_repair_still_asks_first(play):
    host = hosted(play, YEAR_ONE + "bob buy 10 shady\nnext\n7")
    assert "cash $3,910" in said(host, "shwo bob", "y", "y")
    assert converse(host.table, "amned 3 roll 9", "y").question.label == "Look all the same?"


def test_only_the_referees_seats_and_players_with_pages_are_hidden(play):
    host = hosted(play, YEAR_ONE + "join Dee\nautoplay dee", with_phones=("ann", "bob"))
    assert host.table.sight().hidden == {seat(host, "bob"), seat(host, "dee")}
    shown = " ".join(said(host, "show").split())
    assert "Ann $5,000 $5,000 Bob hidden Cy $5,000 $5,000 Dee (referee) hidden" in shown
    assert "hidden" not in host.play("show")


@pytest.mark.parametrize("line", ["host none", "amend 1 books=open", "finish", "remove ann"])
def test_nothing_is_hidden_from_a_host_who_does_not_play_or_once_books_are_open(play, line):
    host = hosted(play, YEAR_ONE)
    host.play(line)
    assert not host.table.sight().hidden


def test_it_lasts_through_undo_a_new_link_a_restart_and_a_rematch(play):
    host = hosted(play, "new stocks-and-bonds zed cy bob\njoin Ann\nzed leave\nnote one", with_phones=("bob",))
    host.play("undo")
    host.table.links.token(seat(host, "bob"), renew=True)
    host.reopen()
    assert host.table.sight().hidden == {seat(host, "bob")}
    host.play("rematch")
    assert (host.table.host.player, host.table.sight().hidden) == (seat(host, "ann"), {seat(host, "bob")})
    assert "Ann is the host" in host.play("host")


def test_a_waiting_order_is_taken_unseen_and_only_what_changes_hands_is_shown(play):
    host = hosted(play, STOCKS[1])
    table, bob = host.table, seat(host, "bob")
    table.queue.send(bob, "1", "buy 10 pioneer margin")
    assert plain(table.news.take(has_a_panel=True)) == "Bob's ticket waits for `accept`.\n"
    assert "ioneer" not in said(host, "tickets") and "ioneer" in host.play("tickets")
    assert said(host, "accept") == "#12 Bob trades\n  Broker → Bob 10 Pioneer\n"
    assert "#12 Bob trades" in said(host, "undo")


def test_a_line_typed_for_a_rival_shows_its_outcome_and_not_his_cash(play):
    host = hosted(play, YEAR_ONE)
    assert said(host, "bob buy 10 metro") == "#5 Bob buy 10 Metro\n  Broker → Bob 10 Metro for $1,240\n"
    assert said(host, "bob buy 40 metro").startswith("Bob's books do not allow that. `show Bob` asks first")
    assert "Shares go in tens" in said(host, "bob buy 15 metro")
    assert "Bob has $3,760" in host.refused("bob buy 40 metro")


def test_a_posting_and_a_compensation_leave_out_a_rivals_sums(play):
    hosts = [hosted(play, transcript + "next\n7\n8") for transcript in STOCKS]
    first, second = (re.sub(r"  Broker →.*\n", "", said(host, "none")) for host in hosts)  # A split is public.
    assert first == second and "Ann" in first
    first, second = (said(host, "amend 14 roll 9 compensate", "y", "y") for host in hosts)
    assert first == second and "compensat" in first.lower()


def test_a_debtors_shortfall_and_stock_stay_hidden(play):
    host = hosted(play, FIRST_THROW + 'bill bob 7900 to bank "fine"')
    table = host.table
    waiting = table.game.views.waiting_for(table.game.waiting(table.state), table.state, table.sight())
    shown = [waiting, table.game.views.status(table.state, table.sight()), table.complete("")]
    shown += [said(host, line) for line in ("help", "34", "zzz")]
    assert "Bob owes the Exchange $7,900" in str(shown) and not re.search(r"\$400|Steel|steel|Kodak", str(shown))


@pytest.mark.parametrize("transcripts", [STOCKS, BULLS, DEBTS], ids=["stocks", "bulls", "debts"])
def test_the_hosts_page_is_the_same(transcripts, tmp_path, monkeypatch):
    addresses = ["", "/entries", "/players/1.1", "/players/1.1/pads/sell", "/preview?line=bob+sell+"]
    addresses += [f"/entries/{number}" for number in (6, 7, 11, 14)] + ["/players/1.1/pads/trade"]
    pages = []
    for at, transcript in enumerate(transcripts):
        monkeypatch.setenv("REFEREE_HOME", str(tmp_path / f"home-{at}"))
        served = Served(tmp_path / f"{at}.game")
        try:
            served.play(transcript + "\nhost ann")
            for name in ("bob", "cy"):
                text_of(served.link(name))
            link = paired(served.play).link
            unique = (
                rf"{link.rpartition('/')[2]}|\d+-\w{{4}}-\w{{4}}-\w{{4}}|data-(shown|game)=\S+|127.0.0.1:\d+|\d\d:\d\d"
            )
            pages.append({address: re.sub(unique, "", fetch(link + address).read().decode()) for address in addresses})
        finally:
            served.stop()
    first, second = (
        {(address, line) for address in addresses for line in page[address].splitlines()} for page in pages
    )
    assert not sorted(first ^ second)


def test_the_real_console_draws_the_same_screen(terminal, tmp_path):
    screens = []
    for at, (transcript, order) in enumerate(zip(STOCKS, ("buy 10 growth", "sell 10 valley"), strict=True)):
        path = tmp_path / f"{at}.game"
        referee("play", path, stdin=transcript + "host ann")
        first = terminal("play", path).sees("── ")
        link = link_of(first, "bob")
        text_of(link)
        post(link, order)
        first.sees("Bob's ticket waits").keys(CTRL_D).exits()
        host = terminal("play", path, rows=40).sees("1 ticket waiting: Bob", "No phone is connected")
        host.enter("tickets", "ann buy 10 metro", "show bob").sees("Look all the same?").enter("", "replay")
        host.until(lambda: host.line == "Look all the same? [y/N]>" and "replay" in host.text)  # noqa: B023
        host.keys(CTRL_C).enter("bob sell ").sees("Refused", "No phone is connected")
        screens.append(host.scrollback)
    assert screens[0] == screens[1] and "Cy $5,000" in screens[0] and "Bob $" not in screens[0]


def test_a_game_alone_hides_the_referees_seats(terminal):
    host = terminal("demo").sees("against two referee seats").enter("solo").sees("You are Guest", "Guest $5,000")
    assert "(referee) $" not in host.text
