"""The real console, through a pseudo-terminal."""

import re
from contextlib import ExitStack

import pytest
import zxingcpp
from PIL import Image, ImageDraw

from tests.support.host import YEAR_ONE, entries_of, referee
from tests.support.served import fetch, text_of
from tests.support.terminal import CTRL_C, CTRL_D, DOWN, LEFT, RIGHT, UP


def test_stocks_and_bonds_is_set_up_by_questions_from_a_pasted_list(terminal):
    host = terminal().sees("Which game").enter("").sees("Players>")
    host.paste("1. ann\n2. Mary Jo\n3. Zoë\n").sees("3 players: Ann, Mary Jo, Zoë").enter("", "")
    host.sees("No buying on credit").enter("margin = yes").sees("Refused: margin= takes off or on").keys(CTRL_C)
    host.enter("margin", "2").sees("Margin: Players may buy on credit").enter("").sees("Who is the host?").enter("none")
    host.sees("Will players use their phones?").enter("n").at("Year 1 of 10 market throw>")
    assert 'Ann "Mary Jo" Zoë margin=on' in host.scrollback


def test_a_class_is_offered_its_settings_in_one_answer(terminal):
    host = terminal().sees("Which game").enter("1", " ".join(f"team{n}" for n in range(12)))
    host.enter("", "").sees("Use the class settings?").enter("").sees("Shows a leaderboard").enter("")
    host.sees("room code", "0 of 12 are in").enter("", "tickets").sees("entered as they come")


def test_a_second_game_is_offered_the_board_that_the_first_learned(terminal):
    host = terminal().sees("Which game").enter("2", "ann bob cy").sees("learn it as we play").enter("")
    host.sees("best for a first game)").enter("", "", "n").sees("Stock 6 of 8>", "par value printed")
    host.enter("Acme Copper 300", "Delta Rail $600", "Harbor Oil, 700", "40 30").sees("Deal each player $7,500")
    host.enter("treasurer ann", "23").at("What does space 5 say>").enter("Pay $1,000 Statistical Service")
    host.sees("Ann → Exchange $1,000").keys(CTRL_D)
    assert host.exits() == 0
    host = terminal().sees("Bulls and Bears: Ann, Bob and Cy · Turn 2").enter("n", "2", "dee eve fay")
    host.sees("The board learned so far: 1 space").enter("", "", "n", "treasurer dee", "14")
    host.sees("Dee to 5: Pay $1,000 Statistical Service").at("Eve throws>")


def test_reopening_says_where_play_stands(console):
    host = console(YEAR_ONE + "ann buy 10 metro")
    host.sees("#5 Ann buy 10 Metro", "Ann $3,760 Bob $5,000", "Not done: Ann (traded) Bob Cy", "Metro 124").at(
        "Year 1 of 10 buying: Ann>"
    )


def test_a_line_is_previewed_and_a_refused_one_stays_to_be_edited(console):
    host = console(YEAR_ONE).keys("a b 30 m").sees("30 Metro at $124 = $3,720, leaves Ann $1,280")
    host.keys(CTRL_C).at("Year 1 of 10 buying: Ann>").keys("a b m 90").sees("No: 90 Metro would take $11,160")
    host.enter("").sees("Refused:", "The most is 40 Metro").at("Year 1 of 10 buying: Ann> a b m 90")
    host.enter("\x7f\x7f40").sees("#5 Ann buy 40 Metro").keys(UP).at("Year 1 of 10 buying: Ann> a b m 40")


def test_a_card_with_four_effects_takes_a_few_keys_and_two_that_fit_are_asked_about(console):
    host = console(YEAR_ONE.replace("card none", "")).keys("gr").sees("Growth +10 dividend 2 Bonus payout")
    host.enter("+8 m\t").sees("Metro +29 $129").enter("undo", "gr+10")
    host.sees("Which card is it?").enter("2").sees("#6 card Growth +10 dividend 2")


def test_a_question_takes_a_name_and_the_record_keeps_the_line_as_typed(console):
    host = console(YEAR_ONE.replace("ann bob", '"Mary Jo" "Mary Ann"')).enter("mary buy 10 metro", "Mary Jo", "why")
    host.sees('#5 "Mary Jo" buy 10 Metro', 'Typed as "mary buy 10 metro"')


def test_pasted_lines_after_a_failed_check_or_a_cancelled_question_are_listed_and_not_entered(console):
    host = console(YEAR_ONE).paste("check ann cash 1\nnote one\n").sees("Check failed", "not entered: note one")
    host.paste("ann buy 10 u\nnote two\n").at("Which>").keys(CTRL_C).sees("not entered: note two")
    host.enter("show").sees("seal 4-")


def test_a_refused_line_leaves_the_code_waiting(console):
    host = console(YEAR_ONE, rows=44).enter("qr ann", "bgi").sees("Refused").keys(CTRL_C).enter("big")
    host.until(lambda: host.scrollback.count("For Ann: http") == 2).enter("a b 10 m").at("Year 1 of 10 buying: Ann>")


def test_enter_alone_ends_selling_but_never_a_year(console):
    host = console(YEAR_ONE + "next\n7\n7\nnone").enter("").at("Year 2 of 10 buying: Ann>")
    host.enter("", "", "", "", "", "show ann").sees("Ann: cash").at("Year 2 of 10 buying>")


def test_pasted_lines_run_in_order_and_wait_at_a_refusal(console):
    host = console(YEAR_ONE).paste("# a comment\r\nann buy 10 metro\r\n\r\nbob buy 15 metro\r\ncy buy 10 shady\r\nnext")
    host.sees("#5 Ann buy 10 Metro", "Refused: Shares go in tens", "1 more pasted").at(
        "Year 1 of 10 buying: Ann> bob buy 15 metro"
    )
    host.enter("\x15b b 10 m").sees("#7 Cy buy 10 Shady").at("Year 1 of 10 buying: Ann> next")


def test_control_characters_that_are_pasted_never_reach_the_terminal(console):
    host = console(YEAR_ONE).paste("note \x1b]0;title\x07\n").sees("control character")
    assert b"\x1b]0;" not in host.output


def test_ctrl_d_leaves_and_loses_nothing(console, tmp_path):
    host = console(YEAR_ONE).keys(CTRL_C + "a b 10 m\rhalf a line" + CTRL_D)
    assert host.exits() == 0 and "Saved" in host.text
    assert referee("play", tmp_path / "g.game", stdin="check ann metro 10").returncode == 0


def test_a_repair_walks_its_conflicts_shows_the_outcome_and_asks(console):
    host = console(YEAR_ONE + "a b 10 shady\na b 20 metro\na b 10 valley").enter("amend 5 a b 30 shady")
    host.sees("What should be done?").enter("ask")
    host.sees("Entry 6 (Ann buy 20 Metro) would then be refused", "Cut it to Ann buy 10 Metro").enter("")
    host.sees("Entry 7 (Ann buy 10 Valley)").enter("r").at("Entry 7> Ann buy 10 Valley").enter("\x15bob buy 10 valley")
    host.sees("Ann gains $210 and 20 Shady", "Bob gains 10 Valley", "Broker → Bob 10 Valley", "Make it? [y/N]").enter(
        ""
    )
    host.sees("Nothing was changed").enter("amend 5 a b 30 shady trim", "y", "check ann cash 490")
    host.sees("#8 amend 5", "Checked.")


def test_columns_line_up_with_wide_and_accented_names(console):
    host = console("new stocks-and-bonds Zoë 明 Christopher").enter("show").sees("Standings")
    rows = [row for row in host.screen.buffer.values() if row[6].data == "1" and row[2].data == " "]
    assert len(rows) == 3
    assert len({min(x for x in row if row[x].data == "$") for row in rows}) == 1


def test_it_survives_resizing(console):
    host = console(YEAR_ONE).keys("a b 10")
    for rows, columns in ((12, 40), (4, 12), (40, 120)):
        host.resize(rows, columns)
    host.enter(" m").sees("#5 Ann buy 10 Metro", "Ann $3,760")
    assert host.text.count("── Year 1") == 1


def test_no_color_is_honoured(console):
    host = console(YEAR_ONE, NO_COLOR="1").enter("a b 10 m", "qr ann", "transfer 5 from bank to cy tip", "nonsense")
    host.sees("Refused:")
    codes = {code for codes in re.findall(rb"\x1b\[([\d;]*)m", host.output) for code in codes.split(b";")}
    assert codes <= {b"", b"0", b"1", b"2", b"7"}


def photograph(screen, paper, ink, leading):
    """The screen as a camera would see it: each cell's background, and any half block."""
    colours = {"ffffff": 255, "000000": 0}
    image = Image.new("L", (screen.columns * 8, screen.lines * (16 + leading)), paper)
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], x * 8, y * (16 + leading)
            draw.rectangle((left, top, left + 7, top + 15 + leading), colours.get(cell.bg, paper))
            if cell.data == "▄":
                draw.rectangle((left, top + 8, left + 7, top + 15), colours.get(cell.fg, ink))
    return image


@pytest.mark.parametrize(("command", "rows", "leading"), [("qr ann", 24, 0), ("qr ann big", 44, 5)])
def test_the_code_decodes_on_dark_and_light_themes(console, command, rows, leading):
    host = console(YEAR_ONE, rows=rows).enter(command).sees("For Ann: http://", "Code for Ann>")
    link = re.search(r"http://\S+", host.text)[0]
    for paper, ink in ((20, 220), (250, 30)):
        (code,) = zxingcpp.read_barcodes(photograph(host.screen, paper, ink, leading), try_invert=False)
        assert code.text == link


def test_qr_moves_on_as_each_phone_connects(console):
    host = console(YEAR_ONE).enter("qr")
    with ExitStack() as phones:
        for name in ("Ann", "Bob"):
            host.sees(f"For {name}: http://").at(f"Code for {name}>")
            phones.enter_context(fetch(re.search(rf"For {name}: (\S+)", host.text)[1] + "/stream"))
        host.at("Code for Cy>").enter("").sees("Phones: Ann Bob").at("Year 1 of 10 buying: Ann>")


def test_reopening_a_game_that_has_links_serves_them_again(console, terminal, tmp_path):
    host = console(YEAR_ONE).enter("qr ann").sees("For Ann: http://")
    link = re.search(r"http://\S+", host.text)[0]
    assert host.keys(CTRL_D).exits() == 0
    terminal("play", tmp_path / "g.game").sees("No phone is connected")
    assert "<h1>Ann</h1>" in text_of(link)


def test_replay_steps_by_entry_and_year_marks_changes_and_jumps(terminal, tmp_path):
    referee("play", tmp_path / "g.game", stdin="\n".join(entries_of("sb-printed-samples.txt")))
    host = terminal("replay", tmp_path / "g.game").sees("#1 new").keys(RIGHT * 4).sees("#5 Ann buy 20 Stryker")
    assert "*$3,100" in host.text and "*$95" not in host.text
    host.keys(LEFT).sees("#4 card none").keys(DOWN).sees("#9 next", "Year 2").keys(UP).sees("#1 new")
    host.enter("12").sees("#12 card none", "*$76", "*40 Stryker").keys("q")
    assert host.exits() == 0


def test_the_demo_opens_ready_to_go_on(terminal):
    terminal("demo").sees("scratch copy").enter("a b 20 m").sees("Ann buy 20 Metro")
