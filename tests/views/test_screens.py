"""What the phones and the table screen say. Every figure here is worked out by hand from the rules."""

import pytest
from msgspec.structs import replace

from referee.console.prompting.style import fragments
from referee.core.hooks.results import GameResults
from referee.core.hooks.views import GameViews
from referee.core.state import TABLE
from referee.core.views import Mark
from referee.games.stocks_and_bonds.rules.state import Posting
from referee.games.stocks_and_bonds.screens.stock_board import invested, invested_chart
from referee.papers.exporting import report_page
from referee.views.screens import Screens
from tests.support.bots import BOTS
from tests.support.host import FIRST_THROW, YEAR_ONE, Host
from tests.support.scenes import CLASS, a_class, seat, seen, words
from tests.support.simulations.games import simulate

NEXT_YEAR = "next\nroll 7\nroll 8\n"


@pytest.fixture
def host(tmp_path):
    playing = Host(tmp_path / "g.game")
    yield playing
    playing.close()


def test_a_split_is_no_crash_and_a_bankruptcy_is_for_good():
    postings = (Posting(1, 100, 160, 80), Posting(2, 80, 96, 96), Posting(3, 96, -4, 0), Posting(4, 100, 110, 110))
    assert invested(postings) == (100, 160, 192, 0, 0)
    chart = invested_chart({"growth": postings}, years=3)
    assert chart.labels == ("Start", "1", "2", "3", "Close")
    assert chart.marks == (Mark("Growth", 1, "split"), Mark("Growth", 3, "bankrupt"))


def test_the_stock_board_says_what_pays_nothing_and_what_is_bankrupt(host):
    host.play("new stocks-and-bonds ann bob\nroll 7\nroll 8\ncard pioneer -80 uranium -150")
    table = seen(host, TABLE)
    assert "Pioneer none 37" in table and "Uranium none bust" in table and "Bankrupt Uranium" in table
    assert "Market Bull Calculator 8 Card Pioneer -80 Uranium -150" in table


def test_shares_given_by_hand_show_no_gain_until_the_price_moves(host):
    host.play(YEAR_ONE + "ann buy 10 metro\n" + NEXT_YEAR + "card metro -8\ntransfer 10 metro from bank to ann gift")
    assert "Metro 20 shares at $140 $2,800 +$160 on cost" in seen(host, "ann")  # Ten shares rose from 124 to 140.
    host.play("transfer 10 metro from ann to bob gift")
    assert "Metro 10 shares at $140 $1,400 $0 on cost" in seen(host, "bob")


def test_a_leaderboard_gives_rank_and_worth_and_nothing_else(host):
    host.play(YEAR_ONE.replace("cy", "cy books=leaderboard") + "bob buy 10 metro\n" + NEXT_YEAR + "card metro -8")
    table = seen(host, TABLE)
    assert "1. Bob $5,160 2. Ann $5,000 2. Cy $5,000" in table
    assert "3,760" not in table and "10 Metro" not in table


def test_a_table_with_nobody_seated_has_a_screen(host):
    host.play("new stocks-and-bonds books=leaderboard")
    assert "Nobody is seated yet." in seen(host, TABLE)


@pytest.mark.parametrize("books", ["private", "leaderboard", "open"])
def test_the_past_is_marked_and_as_private_as_it_was(host, books):
    host.play(YEAR_ONE.replace("cy", f"cy books={books}") + "ann buy 10 metro\nfinish")
    screens, history = host.table.screens, host.table.history
    assert "Metro 100 + 24 = 124." in words(screens.past(history.at(4)))
    purchase = words(screens.past(history.at(5)))
    assert "Replay: entry 5 of 6" in purchase
    assert ("10 Metro" in purchase, "3,760" in purchase) == (books == "open", books == "open")


def test_announcements_give_way_but_stay_on_the_statement(host):
    host.play(YEAR_ONE + "transfer 5 from bank to bob prize")
    assert "prize" in seen(host, "ann") and "prize" in seen(host, TABLE)
    host.play("next")
    assert "prize" not in seen(host, "ann") + seen(host, TABLE)
    assert "prize" in words(host.table.screens.statement(seat(host, "ann")))


def test_a_debtor_is_told_what_to_raise_and_a_creditor_what_is_owed(host):
    host.play(FIRST_THROW + 'teach space 3: nothing\n12\nbill ann 7900 to cy "a wager"')
    assert "Sell to raise $400" in seen(host, "ann")
    assert "Owed now, in this order Cy $7,900 Your holdings" in seen(host, "ann")
    assert "Still to collect From Ann $7,900" in seen(host, "cy")
    assert "Still to collect" not in seen(host, "bob")


def test_a_bankruptcy_is_said_in_so_many_words(host):
    host.play(FIRST_THROW + "teach space 3: pay 90000\n12")
    assert "You are bankrupt" in seen(host, "ann")
    assert "Ann is bankrupt, and out of the game." in seen(host, TABLE)
    assert "11,100" not in seen(host, TABLE)  # All that she could raise.


def test_the_last_throw_is_told_without_private_sums(host):
    host.play(FIRST_THROW + "teach space 3: buy kodak\n12")
    table = seen(host, TABLE)
    assert "Ann throws 1 + 2 = 3. Ann lands on space 3: Buy Eastman Kodak." in table and "$" not in table


@pytest.mark.parametrize("books", ["private", "open"])
def test_no_screen_hints_at_an_unclaimed_fee(host, books):
    host.play(FIRST_THROW.replace("cy", f"cy fees=claimed books={books}") + "teach space 3: buy kodak")
    host.play("transfer 4 kodak from bank to bob corner\n12")
    assert host.table.state.fees
    assert "fee" not in seen(host, TABLE) + seen(host, "ann")
    assert "Still to collect" not in seen(host, "bob")


def test_the_review_card_follows_the_edition(host):
    host.play(YEAR_ONE + "teach dividend metro 9")
    for throw in range(2, 13):
        host.play(f"teach calculator bull {throw} metro {36 if throw == 7 else 0}")
    assert "Metro 9% +0 to +36 +6" in seen(host, "ann")  # Six throws in 36 make a seven.


def test_an_event_is_told_to_its_player_as_you(host):
    def told(player):
        step = host.table.history.now.head
        return [event.tell(step.state.read_by(seat(host, player))) for event in step.events]

    host.play(YEAR_ONE + "ann buy 10 metro")
    assert told("ann") == ["You buy 10 Metro at $124 = $1,240."]
    host.play('transfer 5 from bob to ann "Ann sings"')
    assert told("ann") == ["By hand: $5 from Bob to you (Ann sings)."]
    host.play(NEXT_YEAR + "card metro +2")
    assert "Your 10 Metro shares become 20." in told("ann")


def test_the_console_keeps_a_class_short_and_its_leader_in_sight(host):
    a_class(host.play, "private", 1)
    host.play(f'transfer 7 from bank to "{CLASS[30]}" prize')
    assert host.table.game.views.not_done(host.table.state)[:2] == ["Not done:", "40 of 40 players"]
    assert host.play("show").rstrip().endswith(f"First: {CLASS[30]}, worth $30,007.")


@pytest.mark.parametrize("game", BOTS)
def test_figures_that_are_kept_from_entry_to_entry_equal_those_worked_out_afresh(game, tmp_path):
    def compare(table):
        afresh = Screens(table.history)
        for player in table.state.names:
            assert table.screens.now(player) == afresh.now(player), table.history.now.record.header

    for seed in range(20, 28):
        simulate(game, seed, tmp_path / f"{seed}.game", compare)[0].close()


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("1. שרה כהן $5,000", "1. |שרה כהן| $5,000"),
        ("שרה → דוד 10 Metro", "|שרה| → |דוד| 10 Metro"),
        ("to שרה. דוד buys", "to |שרה|. |דוד| buys"),
        ("ש. כהן, محمد", "|ש. כהן|, |محمد|"),
        ("Zoë · 김", "Zoë · 김"),
    ],
)
def test_the_console_fences_each_right_to_left_name(text, marked):
    assert fragments([("", text)]) == [("", marked.replace("|", "\u200e") + "\n")]


def test_a_game_that_gives_no_hooks_has_screens_and_reports(host):
    host.play(YEAR_ONE + "ann buy 10 metro")
    history = host.table.history.frozen()
    history.game = replace(history.game, views=GameViews(), results=GameResults())
    assert "Metro $124" in words(Screens(history).now(TABLE))
    assert "10 Metro $1,240" in words(Screens(history).now("1.0"))
    assert "Ann buys 10 Metro" in report_page(history) and "Gain on $5,000" in report_page(history, "1.0")


def test_every_screen_is_told_what_an_amended_throw_became(play):
    host = play(YEAR_ONE + "next\n5\namend 3 roll 4 5")
    for viewer in (TABLE, "1.0"):
        assert "were ruled again. Year 1: the Calculator throw changed from 8 to 4+5." in str(
            host.table.screens.now(viewer)
        )
    host.play("undo")
    assert "back to entry 6. Year 1: the Calculator throw changed from 4+5 to 8." in str(host.table.screens.now(TABLE))
