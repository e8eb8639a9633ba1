"""Lines that the first release entered are still entered, with the same meaning."""

import json

import pytest

from referee.language.errors import Ambiguous
from tests.support.host import FIRST_THROW, YEAR_ONE, referee

AT_A_SPACE = f"{FIRST_THROW}23\n"
AT_A_CARD = f"{AT_A_SPACE}X\n"
LATER_VERBS = ["Export", "Timer", "Verify", "Accept", "Decline", "Replay", "Rematch", "Tickets"]


def with_stocks(*names):
    stocks = "".join(f"{name} 300\n" for name in names)
    return f"new bulls-and-bears ann bob cy\n{stocks}40 30\ntreasurer ann\n"


@pytest.mark.parametrize("word", LATER_VERBS)
def test_a_later_verb_may_open_a_stock_a_space_or_a_card(play, word, tmp_path):
    host = play(f"{with_stocks(word, 'Delta Rail', 'Harbor Oil')}23\n{word}: pay 100\ncheck ann cash 7400")
    play(f"{AT_A_CARD}{word} boom: Pay $300\ncheck ann cash 7200")
    assert play(AT_A_CARD).refused(f"{word} boom. Pay $300").endswith(": pay 300")
    assert word in [stock.name for stock in host.table.state.stocks.values()]
    assert not list(tmp_path.rglob("*boom*"))


def test_a_later_verb_may_be_a_players_name(tmp_path):
    """Through the command, which alone has `replay`."""
    lines = [FIRST_THROW.replace("treasurer ann", "")]
    for word in LATER_VERBS:
        lines += [f"rename cy {word}", word, f"check turn {word}", f"{word} sell kodak to bob for 900"]
        lines += [f"check {word} cash 8400", "undo", "undo", "undo"]
    done = referee("play", tmp_path / "g.game", stdin="\n".join(lines))
    assert (done.returncode, done.stderr) == (0, "")


def test_a_later_verb_still_works_where_the_line_is_no_entry(play):
    host = play("new bulls-and-bears Timer Verify Cy")
    assert "counts down from 1:30" in host.play("timer 90")
    assert host.play("verify") and host.table.history.now.number == 1


@pytest.mark.parametrize(
    ("wording", "cash"),
    [
        # Ann holds eight certificates, one of each stock.
        ("Pay Transfer Tax $1.00 Per Share", 7500 - 800),
        ("Pay $2 a share", 7500 - 1600),
        ("Collect $2 on each share", 7500 + 1600),
        ("Electric Bond & Share dividend $2 per share", 7500 + 200),
        ("Collect $300 Extra dividend", 7800),
        ("Start: Collect $200", 7700),
        ("Good news: Collect $500", 8000),
        ("Bonds mature: Collect $500", 8000),
        ("Motor accident: Pay $300", 7200),
    ],
)
def test_plain_box_wording_is_entered_whatever_the_stocks_are_called(play, wording, cash):
    box = with_stocks("Electric Bond & Share", "Pacific Eastern Rail", "New York Central")
    play(f"{box}23\n{wording}\ncheck ann cash {cash}")


@pytest.mark.parametrize(("wording", "effect"), [("3 P.M.", "clock"), ("Stock Pool", "draw")])
def test_a_card_may_say_only_what_a_space_says(play, wording, effect):
    assert play(f"{FIRST_THROW}teach card {wording}").last.endswith(f": {effect}")


@pytest.mark.parametrize(
    "wording",
    ["Receive a $400 margin call", "Receive $400 Margin call", "Collect $300 plus dividend", "Good news! Collect $500"],
)
def test_wording_that_only_looks_as_plain_is_not_entered(play, wording):
    play(AT_A_CARD).refused(wording)


@pytest.mark.parametrize("name", ["A;B", "Tom and Jo", "Tom & Jo", "A&B"])
def test_a_transcript_replays_whatever_the_names_hold(play, name):
    host = play(YEAR_ONE.replace("ann", f'"{name}"') + f'"{name}" buy 10 metro\nrename bob "{name} 2"\njoin "{name} 3"')
    replayed = play(referee("export", host.path).stdout).table.state
    assert list(replayed.names.values()) == [name, f"{name} 2", "Cy", f"{name} 3"]
    assert replayed.held("1.0", "metro") == 10


def test_a_known_name_keeps_its_semicolon_without_quotes(play):
    play(YEAR_ONE.replace("ann", "A;B") + "A;B buy 10 metro; bob buy 20 metro\ncheck A;B metro 10\ncheck bob metro 20")
    assert play(f"{YEAR_ONE}join A;B").last == 'join "A;B"'


@pytest.mark.parametrize(
    ("line", "entered"),
    [
        ("amend 5 rename ann ANNA TRIM", 'amend 5 rename Ann "ANNA" trim'),
        ("amend 5 rename ann Anna A trim", 'amend 5 rename Ann "Anna A" trim'),
        ("insert 5 note Bob is late trim", 'insert 5 note "Bob is late" trim'),
        ("amend 5 transfer 100 from ann to bob lost bet trim", 'amend 5 transfer 100 from Ann to Bob "lost bet" trim'),
    ],
)
def test_a_repairs_last_trim_is_the_option(play, line, entered):
    assert play(f"{YEAR_ONE}note hello\n{line}").last == entered


def test_trim_does_not_put_back_what_was_struck(play):
    host = play(f"{AT_A_SPACE}pay 8000\nann sell kodak\nstrike 8 trim\ncheck ann cash 7500\ncheck ann kodak 100")
    assert 5 not in host.table.state.spaces


@pytest.mark.parametrize(
    ("typed", "names"),
    [("Tom and Jerry", ["Tom and Jerry"]), ("Tom & Jo", ["Tom & Jo"]), ("Dee, Eve and Flo", ["Dee", "Eve", "Flo"])],
)
def test_only_a_comma_makes_a_join_seat_several(play, typed, names):
    assert list(play(f"{YEAR_ONE}join {typed}").table.state.names.values())[3:] == names


def test_a_cards_label_keeps_its_semicolon(play):
    host = play(f"{YEAR_ONE}teach card bear Crash; panic: shady -17")
    assert host.last == 'teach card bear "Crash; panic": Shady -17'
    host.play("teach card bear Slump: shady -16; ann buy 10 metro\ncheck ann metro 10")


def test_a_stock_called_3k_is_no_sum(play):
    host = play(f"{with_stocks('3K', 'Delta Rail', 'Harbor Oil')}ann sell 3K to bob for 2k")
    host.play("check ann cash 9500\ncheck bob 3K 200")


def test_the_json_log_tells_of_an_entry_that_two_repairs_left_as_it_was(play):
    host = play(f"{YEAR_ONE}ann buy 10 metro\namend 3 roll 9\namend 3 roll 8")
    purchase = json.loads(referee("log", host.path, "--json").stdout)[4]
    assert (purchase["status"], purchase["changed_by"]) == ("reruled", 7)


def test_a_folder_for_one_file_is_a_usage_error(play, tmp_path):
    assert referee("export", play(YEAR_ONE).path, "--format", "csv", "-o", tmp_path).returncode == 2


def test_a_wording_that_only_opens_as_known_cards_do_is_a_new_card(play):
    host = play(f"{with_stocks('Radio', 'Delta Rail', 'Harbor Oil')}23\nX")
    host.play("teach card Collect $300 bonus\nteach card Collect $500 prize")
    with pytest.raises(Ambiguous):
        host.table.enter("Collect")
    refusal = host.refused("Collect $200 for every 100 shares of Radio you own")
    assert "Did you mean" in refusal and "collect 200 per certificate of" in refusal


NEWEST_VERBS = ["Title", "Remove", "Ask", "Answer", "Mute", "Autoplay", "Forget", "Standings"]


@pytest.mark.parametrize("word", ["Title", "Answer", "Mute", "Autoplay"])
def test_a_player_named_as_a_new_verb_trades_in_plain_words(play, word):
    host = play(f"{YEAR_ONE.replace('ann', word)}{word} buys ten shares of metro\ncheck {word} metro 10")
    assert word == "Autoplay" or "$3,760" in host.play(word)  # A name alone asks, unless it is a whole command.


@pytest.mark.parametrize("label", [*NEWEST_VERBS, "Forget card", "Forget space 3"])
def test_a_label_may_begin_with_a_new_verb(play, label):
    play(f"{AT_A_SPACE}{label}: pay 100\ncheck ann cash 7400")
