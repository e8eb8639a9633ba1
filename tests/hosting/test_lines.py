"""`referee page`, and the lines that a host's link takes over HTTP."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from urllib.parse import urlencode

import pytest

from tests.support.host import BOX, FIRST_THROW, YEAR_ONE, referee
from tests.support.host_page import link_in, paired, post
from tests.support.served import text_of

NEW = "new stocks-and-bonds Ann Bob"


def ticket(link, line, id):
    with post(f"{link}/tickets", {"line": line, "id": id}, Accept="application/json") as response:
        return json.load(response)["status"]


def lines_on(html):
    return [unescape(line) for line in re.findall(r'name="line" value="([^"]+)"', html)]


@pytest.fixture
def host(served):
    served.play(YEAR_ONE)
    return paired(served.play)


def test_it_opens_a_file_and_stops_at_quit_and_a_second_shows_the_firsts_page(running, tmp_path):
    referee("play", tmp_path / "g.game", stdin=YEAR_ONE)
    host = running(tmp_path / "g.game")
    assert host.seen() == 4
    second = referee("page", "--no-browser")
    assert second.returncode == 0 and link_in(second.stdout) == host.link
    assert host.send("quit")["status"] == "done"
    assert host.process.wait(30) == 0 and "Saved" in host.process.stdout.read()


def test_it_opens_the_browser_unless_told_not_to(running, tmp_path, monkeypatch):
    opener = tmp_path / "browser"
    opener.write_text(f'#!/bin/sh\necho "$1" >> {tmp_path / "opened"}\n')
    opener.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(opener))
    host = running()
    assert referee("page").returncode == 0
    assert (tmp_path / "opened").read_text() == f"{host.link}\n"


def test_the_same_id_gives_the_same_answer_and_makes_one_game(running, tmp_path):
    host = running()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: host.send(NEW, 0, "a"), range(4)))
    assert answers == answers[:1] * 4 and answers[0]["status"] == "done"
    assert host.send(NEW, 0, "b")["status"] == host.send("", 0, "c")["status"] == "refused"
    assert len(list(tmp_path.glob("data/games/*.game"))) == 1
    rematch = {"question": "This game is not over. Leave it saved, and start another?", "answer": "y"}
    assert host.send("rematch", 1, "d", **rematch) == host.send("rematch", 1, "d", **rematch)
    assert len(list(tmp_path.glob("data/games/*.game"))) == 2


def test_a_trade_that_is_sent_again_after_a_crash_is_entered_once(served, host):
    assert host.send("ann buy 10 metro", 4, "a")["status"] == "done"
    served.kill()
    served.start()
    served.play("")
    assert host.send("ann buy 10 metro", 4, "a")["status"] == "done"
    served.play("check ann metro 10")


def test_two_taps_on_seven_are_not_two_throws(running):
    host = running()
    host.play(NEW)
    with ThreadPoolExecutor(6) as pool:
        statuses = [answer["status"] for answer in pool.map(lambda _: host.send("roll 7", 1), range(6))]
    assert sorted(statuses) == ["done", *["refused"] * 5] and host.seen() == 2


@pytest.mark.parametrize("line", ["next", "undo", "amend 3 roll 9", "strike 4", "ann pass; next"])
def test_only_players_trades_may_have_come_since_the_page_was_drawn(served, host, line):
    served.play("tickets auto")
    assert ticket(served.link("bob"), "buy 10 metro", "1") == "entered"
    assert "moved on" not in host.send(line, 4)["told"]
    served.play("undo to 4\nnote later")
    before = host.seen()
    assert host.send(line, before - 1) == host.send(line, 4) == host.send(line, 999)
    assert host.send(line, 4)["status"] == "refused" and host.seen() == before
    assert host.send("ann buy 10 metro", 4)["status"] == host.send("show", 0)["status"] == "done"


def test_undo_takes_back_what_the_page_showed_and_leaves_a_later_ticket(served, host):
    served.play("tickets auto")
    host.play("ann buy 10 metro")
    ticket(served.link("bob"), "buy 10 metro", "1")
    assert host.send("undo", 5)["status"] == "done"
    served.play("check ann metro 0\ncheck bob metro 10")


def test_accept_takes_only_what_that_page_had_shown(served, host):
    other, anns, bobs = paired(served.play), served.link("ann"), served.link("bob")
    ticket(anns, "buy 10 metro", "1")
    assert "Ann: buy 10 Metro" in host.page()
    ticket(bobs, "buy 10 metro", "1")
    other.page()
    host.send("accept", 4)
    served.play("check ann metro 10\ncheck bob metro 0")
    assert other.send("accept", 4, listed="")["status"] == "refused"
    served.play("check bob metro 0")
    other.send("accept", 4)
    served.play("check bob metro 10")
    ticket(anns, "buy 10 valley", "2")
    assert "buy 10 valley" in host.send("tickets", 4)["told"] and host.send("accept", 4)["status"] == "done"
    assert "Valley\t$115" in host.send("show", 4)["told"]


def test_a_question_is_asked_and_a_malformed_request_is_refused(host):
    assert host.send("finish")["status"] == "asked"
    for fields in ({"line": "next"}, {"line": "next", "id": "1", "seen": "x"}, {"id": "2", "seen": 4, "answers": "["}):
        with post(f"{host.link}/lines", fields, Accept="application/json") as response:
            assert json.load(response)["status"] == "refused"
    assert host.send("next", game="another")["status"] == "refused" and host.seen() == 4


def test_each_client_has_its_own_place_in_the_news(served, host):
    other = paired(served.play)
    host.page(), other.page()
    served.play("tickets auto")
    ticket(served.link("bob"), "buy 10 metro", "1")
    host.play("cy buy 20 metro")
    for told in (host.page(), other.page(), served.play("")):
        assert told.count("#5 Bob buy 10 Metro") == told.count("#6 Cy buy 20 Metro") - ("Takes back" in told) == 1


def test_a_pads_lines_name_its_player(served, host):
    pad = text_of(f"{host.link}/players/1.1/pads/trade?tap=metro&tap=more")
    assert lines_on(pad) == ['"Bob" buy 10 Metro', '"Bob" buy 10 Metro; "Bob" pass']
    host.play(lines_on(pad)[1])
    served.play("check bob metro 10\ncheck ann metro 0")


@pytest.mark.parametrize("market", ["dice", "card"])
def test_every_card_has_a_key_that_enters_just_that_card(served, market):
    served.play(f"{NEW} market={market}" + ("\n7\n8" if market == "dice" else ""))
    host = paired(served.play)
    keys = [line for line in lines_on(host.page()) if line.startswith("card ")]
    assert len(keys) == 31 + 1  # Five of the 36 cards repeat another's effects, and one key is for no card.
    for line in keys if market == "dice" else ["card Stryker +17 dividend 0"]:
        banner, effects = "bull " * (market == "card"), line.removeprefix("card ").removesuffix(" dividend 0")
        assert host.play(line).splitlines()[0] == f"#{host.seen()} card {banner}{effects}"
        host.play("undo")


def test_a_host_who_plays_is_shown_no_rivals_books_unasked(served):
    """Two games differ only in what Bob holds and has sent."""
    served.play(f"{YEAR_ONE}host ann")
    bobs, host = served.link("bob"), paired(served.play)
    text_of(bobs)
    ticket(bobs, "buy 30 valley", "1")
    served.play("accept")
    ticket(bobs, "buy 10 growth", "2")
    shown = host.page() + text_of(f"{host.link}/players/1.1") + text_of(f"{host.link}/players/1.1/pads/trade")
    assert "Bob has sent a move" in shown and "10 growth" not in shown.lower() and "$1,550" not in shown
    assert host.send("show bob")["status"] == host.send("why 5")["status"] == "asked"
    assert "$1,550" in text_of(f"{host.link}/players/1.1/pads/trade?look")


def test_a_host_who_plays_answers_an_offer_from_the_page(served):
    served.play(f"new bulls-and-bears ann bob cy {BOX} treasurer ann\nhost ann")
    host = paired(served.play)
    assert ticket(served.link("bob"), "sell steel to ann for 900", "1") == "waiting"
    assert 'accept "Ann"' in lines_on(host.page())
    host.play('accept "Ann"')
    served.play("check ann steel 200")


def test_the_pad_puts_an_offer_to_a_phone_and_enters_a_deal_for_two_without_one(served):
    served.play(f"new bulls-and-bears ann bob cy {BOX} treasurer ann\nhost ann")
    host, bobs = paired(served.play), served.link("bob")
    text_of(bobs)
    steel = re.search(r'value="(give [^"]+)"[^>]*>U.S. Steel', text_of(f"{host.link}/players/1.0/pads/offer"))[1]

    def pad_for(other):
        taps = urlencode([("tap", one) for one in (other, steel, "get 500")])
        return text_of(f"{host.link}/players/1.0/pads/offer?{taps}")

    assert "binds nobody until Bob agrees" in pad_for("1.1") and "has gone to Bob" in host.play(
        *lines_on(pad_for("1.1"))
    )
    served.play("check bob steel 100")
    assert ticket(bobs, next(line for line in lines_on(text_of(bobs)) if line.startswith("agree")), "1") == "waiting"
    host.play("accept")
    served.play("check bob steel 200\nundo")
    assert "binds nobody" not in pad_for("1.2") and "Both agree" in pad_for("1.2")
    host.play(*lines_on(pad_for("1.2")))
    served.play("check cy steel 200")


def test_the_host_answers_an_offer_to_a_player_with_no_phone_but_not_to_one_with_a_phone(served):
    served.play(f"new bulls-and-bears ann bob cy {BOX} treasurer ann")
    host, bobs = paired(served.play), served.link("bob")
    text_of(served.link("ann"))
    ticket(bobs, "sell steel to cy for 900", "1"), ticket(bobs, "sell kodak to ann for 900", "2")
    assert 'accept "Cy"' in lines_on(host.page()) and 'accept "Ann"' not in lines_on(host.page())
    assert [host.send(f"accept {name}")["status"] for name in ("cy", "ann")] == ["done", "refused"]
    served.play("check cy steel 200\ncheck ann kodak 100")


def test_a_class_is_played_to_its_end_without_the_page_naming_a_line_to_type(served):
    served.play(f"new stocks-and-bonds {' '.join(f'P{letter}' for letter in 'abcdefghij')} years=2 floor=open")
    host, pupil = paired(served.play), served.link("pa")
    year = ["roll 7", "roll 8", "card none"]
    for line in (*year, "pb buy 10 valley", "pb buy 10 valley", "mute pc", "next", *year, "finish"):
        (served if line in ("next", "finish") else host).play(line)  # On the page, those two would ask first.
        ticket(pupil, "question 1 is this right", f"question-{host.seen()}")
        assert "`" not in host.page().partition("<main>")[2].partition("</main>")[0], line


def test_a_page_starts_with_the_last_entry_and_is_not_told_what_to_type(served):
    served.play(f"new bulls-and-bears ann bob cy {BOX}")
    host = paired(served.play)
    assert "The circuit has 40 spaces" in host.page().partition('id="latest"')[2]
    host.play("qr join", "treasurer ann", "roll 1 2", "pay 500")
    shown = host.page()
    assert "Joining has closed" in shown and "<code>" not in shown.partition("<main>")[2].partition("</main>")[0]
    assert "teach" not in shown.partition('id="record"')[2] and "fees=" not in shown.partition('id="record"')[2]
    assert "Joining has closed. 0 of 3 are in. `qr join` opens it again." in served.play("")


def test_one_answer_accepts_what_waits_and_ends_the_year(served, host):
    ticket(served.link("ann"), "buy 10 metro", "1")
    assert "Accept, then go on" in host.send("next")["dialog"]
    assert host.send("next", 4, question="Go on all the same?", answer="both")["entered"] == 6
    served.play("check ann metro 10\ncheck year 2")


@pytest.mark.parametrize("correction", ["undo", "strike 5"])
def test_no_page_goes_on_telling_of_what_was_corrected(served, host, correction):
    watching, closed = paired(served.play), paired(served.play)
    watching.page(), closed.page()
    host.play("ann buy 10 metro")
    assert "Broker → Ann" in watching.page()
    if host.send(correction)["status"] == "asked":
        served.play(correction)
    for page in (host, watching, closed):
        assert "Broker → Ann" not in page.page() and "Ann → Broker" in page.page()


def test_the_last_next_says_that_the_closing_prices_are_still_to_come(served):
    served.play(f"{NEW} years=1 margin=on\n7\n8\nnone")
    assert "repay all margin, and go on to the Closing prices" in paired(served.play).page()


def test_a_pairing_number_is_never_a_par_value_and_a_player_may_be_called_pair(running):
    host = running()
    host.play("new bulls-and-bears Pair Bob Cy")
    assert "No pairing code is open" in host.send("pair 4800")["told"] and host.seen() == 1
    assert 'Pair sell "U.S. Steel"' in host.play(*BOX.strip().splitlines(), "treasurer bob", "pair sell steel")


def test_a_pad_names_the_player_for_whom_the_host_trades(running):
    host = running()
    host.play(*FIRST_THROW.strip().splitlines())
    for pad, words in (("sell", "Bob would have $7,500."), ("offer", "Bob gives")):
        drawn = text_of(f"{host.link}/players/1.1/pads/{pad}")
        assert words in drawn and "You" not in drawn


def test_the_record_says_whose_throw_each_was(running):
    host = running()
    host.play(*FIRST_THROW.strip().splitlines(), "teach space 3: nothing", "roll 1 2", "roll 2 1")
    assert re.findall(r"(roll \d \d) <small>Turn \d · (\w+)", host.page()) == [("roll 2 1", "Bob"), ("roll 1 2", "Ann")]


def test_a_missing_step_is_offered_in_the_words_of_its_key(running):
    host = running()
    lessons = "teach space 3: nothing", "teach space 4: sell kodak"
    host.play(*FIRST_THROW.strip().splitlines(), *lessons, "roll 1 2", "roll 2 1")
    assert "Sell it to the Exchange for $400" in host.send(f"amend {host.seen() - 1} roll 1 3")["dialog"]


def test_a_pupil_who_was_marked_away_can_be_tapped_on_both_pages(running):
    host = running()
    host.play(f'{NEW} group="Period 1" away="Ada Okafor"')
    code = link_in(host.play("qr join"))
    assert 'value="join &#34;Ada Okafor&#34;"' in host.page() and 'value="Ada Okafor"' in text_of(code)
    with post(code, {"name": "Ada Okafor"}) as waiting:
        assert "Waiting for the host" in waiting.read().decode()
    host.play("tickets", "accept")
    assert "Marked away" not in host.page() and "Checked" in host.play("check ada cash 5000")


def test_a_repair_on_the_practice_board_draws_the_same_card_however_often_it_is_tried(running):
    host = running()
    host.play("new bulls-and-bears Ann Bob Cy edition=practice", "treasurer ann", "roll 2 4", "roll 2 4")

    def drawn():
        asked = host.send("amend 3 roll 1 2")["dialog"]  # Space 3 is an X.
        fields = {name: unescape(value) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', asked)}
        assert "Draw from the invented deck" in asked
        answered = host.send("amend 3 roll 1 2", question=fields["question"], answers="{}", answer="draw")
        return re.search(r"card &#34;(.+?)&#34; random", answered["dialog"])[1]

    assert drawn() == drawn() == drawn()
