"""The rules of Stocks & Bonds, margin aside. Every figure is worked out from the rules and the 3M numbers."""

import json
from collections import Counter

import pytest

from referee.core.state import TABLE
from tests.support.host import ROOT, YEAR_ONE, Host, referee

NUMBERS = json.loads((ROOT / "tests" / "data" / "stocks-and-bonds.json").read_text(encoding="utf-8"))
STOCKS = [stock["key"] for stock in NUMBERS["stocks"]]

# In a game begun by `flat`, these throws move nothing, so that the card which follows sets the prices.
POST = "roll 7\nroll 7\ncard"


def flat(rules=""):
    return f"new stocks-and-bonds ann bob {rules}\nteach calculator bull 7 0 0 0 0 0 0 0 0 0"


def prices(*posted):
    """Checks every price, in board order."""
    return "\n".join(f"check price {stock} {price}" for stock, price in zip(STOCKS, posted, strict=True))


def rolls(*totals):
    return "\n".join(f"roll {total}" for total in totals)


def places(host):
    shown = json.loads(referee("show", host.path, "--json").stdout)
    return {player["name"]: player["place"] for player in shown["players"]}


# The built-in edition


def test_the_built_in_calculator_has_the_3m_number_in_every_cell(play):
    calculator = play(YEAR_ONE).table.state.calculator
    scales = {trend: {stock: list(scale) for stock, scale in calculator[trend].items()} for trend in calculator}
    assert scales == NUMBERS["calculator"]


def test_the_built_in_deck_is_the_36_3m_cards(play):
    deck = play(YEAR_ONE).table.state.deck
    assert len(deck) == 36
    assert {label: (card.banner, dict(card.moves), card.dividend) for label, card in deck.items()} == {
        card["topic"]: (
            card["banner"],
            card["effects"],
            (*card["effects"], card["dividend"]) if "dividend" in card else None,
        )
        for card in NUMBERS["cards"]
    }


@pytest.mark.parametrize("stock", NUMBERS["stocks"], ids=STOCKS)
def test_each_stock_pays_its_3m_dividend(play, stock):
    play(f"""
        {flat()}
        {POST} none
        ann buy 10 {stock["key"]}
        next
        {POST} none
        check ann cash {4000 + 10 * stock["dividend"]}
    """)


# A year


@pytest.mark.parametrize("total", range(2, 13))
def test_an_odd_market_throw_is_bull_and_an_even_one_bear(play, total):
    play(f"""
        new stocks-and-bonds ann bob
        roll {total}
        roll 8
        card none
        check price growth {119 if total % 2 else 105}
    """)


@pytest.mark.parametrize("total", range(2, 13))
def test_one_calculator_throw_moves_every_stock_by_its_own_cell(play, total):
    posted = [100 + NUMBERS["calculator"]["bear"][stock][total - 2] for stock in STOCKS]
    play(f"""
        new stocks-and-bonds ann bob
        roll 6
        roll {total}
        card none
        {prices(*posted)}
    """)


def test_a_throw_is_one_that_two_dice_can_show(play):
    play("""
        new stocks-and-bonds ann bob
        #! roll 1
        #! roll 13
        #! roll 34
        #! roll 7 1
        #! roll 0 4
        roll 3 4
        roll 4 4
        card none
        check price growth 119
    """)


def test_eleven_and_twelve_are_totals_and_not_two_dice(play):
    play("""
        new stocks-and-bonds ann bob
        11
        12
        none
        check price growth 124
    """)


def test_a_year_is_two_throws_and_a_card_before_any_trade(play):
    play("""
        new stocks-and-bonds ann bob
        #! card none
        #! ann buy 10 growth
        #! next
        roll 7
        #! card none
        #! ann buy 10 growth
        roll 8
        #! roll 8
        #! ann buy 10 growth
        #! next
        card none
        #! card none
        #! roll 7
        ann buy 10 growth
        check ann cash 3810
    """)


def test_a_card_counts_whatever_its_banner(play):
    play("""
        new stocks-and-bonds ann bob
        roll 6
        roll 7
        card bull stryker +17
        check price stryker 102
        check price growth 106
    """)


def test_a_card_outside_the_deck_is_recorded_as_typed_and_the_console_says_so(play):
    host = play(flat())
    assert "not in the edition's deck" in host.play(f"{POST} metro +3\ncheck price metro 103")
    assert "not in the edition's deck" not in host.play(f"next\n{POST} metro +5\ncheck price metro 108")


def test_the_referee_draws_each_card_of_the_deck_once_before_any_twice(play):
    host = play(flat("years=36 floor=open"))
    drawn = Counter()
    for _ in range(36):
        host.play(f"{POST} random")
        drawn[frozenset(host.table.state.card.moves)] += 1
        host.play("next")
    assert drawn == Counter(frozenset(card["effects"].items()) for card in NUMBERS["cards"])


def test_a_game_is_ten_years_and_then_closing(play):
    host = play(f"{flat()}\n{POST} none\nann buy 10 metro\nnext")
    for year in range(2, 11):
        host.play(f"check year {year}\n{POST} none\nnext\n#! check winner ann\nnext")
    host.play(f"""
        {POST} metro +5
        check ann worth 5050
        check winner ann
        #! ann sell 10 metro
        #! next
        #! roll 7
    """)


# Posting


def test_calculator_and_card_are_added_before_the_test_for_a_split(play):
    # Bull 5 alone would take Stryker to 156.
    play("""
        new stocks-and-bonds ann bob
        roll 7
        roll 5
        card stryker -10
        check price stryker 146
    """)


def test_calculator_and_card_are_added_before_the_test_for_bankruptcy(play):
    # Bear 5 alone would take Stryker from 30 to -10.
    play(f"""
        {flat()}
        {POST} stryker -70
        ann buy 10 stryker
        next
        roll 6
        roll 5
        card stryker +17
        check price stryker 7
        check ann stryker 10
    """)


@pytest.mark.parametrize(("points", "price", "shares"), [(49, 149, 10), (50, 75, 20), (51, 76, 20), (200, 150, 20)])
def test_a_price_of_150_or_more_is_halved_once_rounding_up_and_shares_double(play, points, price, shares):
    play(f"""
        {flat()}
        {POST} none
        ann buy 10 metro
        next
        {POST} metro +{points}
        check price metro {price}
        check ann metro {shares}
    """)


def test_a_stock_splits_in_year_one(play):
    play("""
        new stocks-and-bonds ann bob
        roll 7
        roll 9
        card none
        check price stryker 84
    """)


def test_a_stock_splits_at_closing(play):
    play(f"""
        {flat("years=1")}
        {POST} none
        ann buy 10 metro
        next
        {POST} metro +51
        check ann metro 20
        check ann worth 5520
    """)


@pytest.mark.parametrize(("points", "price", "shares"), [(99, 1, 10), (100, 0, 0), (101, 0, 0)])
def test_shares_are_lost_at_zero_or_less(play, points, price, shares):
    play(f"""
        {flat()}
        {POST} none
        ann buy 10 metro
        next
        {POST} metro -{points}
        check price metro {price}
        check ann metro {shares}
        check ann cash 4000
    """)


def test_a_bankrupt_stock_is_at_zero_and_untraded_for_a_year_then_restarts_from_100_plus_the_change(play):
    play(f"""
        {flat()}
        {POST} stryker -85
        ann buy 10 stryker
        next
        roll 6
        roll 5
        card none
        check price stryker 0
        #! ann sell 10 stryker
        next
        #! bob buy 10 stryker
        #! bob buy max stryker
        next
        roll 6
        roll 7
        card stryker -10
        check price stryker 75
        check ann stryker 0
    """)


# Income


def test_dividends_are_fixed_dollars_a_share_and_not_a_percentage_of_the_price(play):
    play(f"""
        {flat()}
        {POST} none
        ann buy 10 uranium, 10 valley
        next
        {POST} uranium +22 valley +29
        check ann cash 3090
    """)


@pytest.mark.parametrize(("price", "cash"), [(50, 4070), (49, 4000)])
def test_a_stock_pays_at_50_and_not_below(play, price, cash):
    play(f"""
        {flat()}
        {POST} none
        ann buy 10 shady
        next
        {POST} shady -{100 - price}
        check ann cash {cash}
    """)


def test_dividends_are_paid_on_the_shares_held_after_a_split(play):
    play(f"""
        {flat()}
        {POST} none
        ann buy 10 shady
        next
        {POST} shady +50
        check ann cash 4140
    """)


def test_a_cards_extra_dividend_is_paid_on_that_stock_in_that_year_only(play):
    play(f"""
        {flat("cash=11000")}
        {POST} none
        ann buy 100 growth, 10 metro
        next
        {POST} growth +10 dividend 2
        check ann cash 300
        next
        next
        {POST} growth +10
        check ann cash 400
    """)


def test_a_stock_below_50_pays_no_extra_dividend_either(play):
    play(f"""
        {flat()}
        {POST} growth -70
        ann buy 100 growth
        next
        {POST} growth +10 dividend 2
        check ann cash 2000
    """)


def test_bonds_pay_five_percent_and_trade_at_par(play):
    play(f"""
        {flat()}
        {POST} none
        ann buy 3000 bonds
        check ann cash 2000
        next
        {POST} none
        check ann cash 2150
        ann sell 1000 bonds
        check ann cash 3150
        check ann bonds 2000
    """)


@pytest.mark.parametrize("paid", ["after", "before"])
def test_closing_pays_no_dividends_or_interest(play, paid):
    play(f"""
        {flat(f"years=1 dividends={paid}")}
        {POST} none
        ann buy 10 growth, 1000 bonds
        next
        {POST} growth +10 dividend 2
        check ann cash 3000
        check ann worth 5100
    """)


# Trading


def test_year_one_has_its_throws_and_card_and_opens_straight_at_buying(play):
    play("""
        new stocks-and-bonds ann bob
        #! ann buy 10 stryker
        roll 7
        roll 8
        card stryker +17
        ann buy 10 stryker
        check ann cash 3880
        #! ann sell 10 stryker
        next
        check year 2
    """)


def test_selling_comes_before_buying(play):
    play(f"""
        {flat()}
        {POST} none
        ann buy 20 metro
        next
        #! ann sell 10 metro
        {POST} none
        #! ann buy 10 metro
        ann sell 10 metro
        next
        check year 2
        #! ann sell 10 metro
        ann buy 10 metro
        next
        check year 3
    """)


def test_stock_moves_in_tens_and_bonds_in_thousands(play):
    play(f"""
        {flat()}
        {POST} none
        #! ann buy 0 metro
        #! ann buy 15 metro
        #! ann buy 500 bonds
        ann buy 20 metro, 2000 bonds
        next
        {POST} none
        #! ann sell 5 metro
        #! ann sell 1500 bonds
    """)


def test_a_buyer_may_spend_all_their_cash_and_no_more(play):
    play(f"""
        {flat()}
        {POST} growth +1
        #! ann buy 50 growth
        ann buy 50 metro
        check ann cash 0
    """)


def test_nobody_sells_more_than_they_hold(play):
    play(f"""
        {flat()}
        {POST} none
        ann buy 20 metro
        next
        {POST} metro +5
        #! ann sell 30 metro
        #! bob sell all metro
        ann sell all metro
        check ann cash 5100
    """)


def test_max_is_the_most_round_lots_that_cash_allows(play):
    play(f"""
        {flat()}
        {POST} metro -30
        ann buy 1000 bonds, max metro
        check ann metro 50
        check ann cash 500
        #! ann buy max metro
    """)


def test_the_lots_of_one_entry_are_dealt_all_or_none(play):
    play(f"""
        {flat()}
        {POST} none
        #! ann buy 30 metro, 30 stryker
        ann buy 30 metro, 20 stryker
        next
        {POST} none
        #! ann sell 30 metro, 30 stryker
        ann sell 30 metro, 20 stryker
        check ann cash 5000
    """)


def test_certificates_never_run_out(play):
    play(f"""
        {flat("cash=10000000")}
        {POST} none
        ann buy 100000 metro
        bob buy 100000 metro
    """)


# Players, and the end


def test_a_game_starts_with_two_to_forty_players(play, tmp_path):
    names = [f"p{first}{second}x" for first in "abcdefg" for second in "abcdef"]
    host = Host(tmp_path / "refused.game")
    host.refused("new stocks-and-bonds ann")
    host.refused(f"new stocks-and-bonds {' '.join(names[:41])}")
    play(f"new stocks-and-bonds {' '.join(names[:40])}").refused("join zed")


def test_worth_is_cash_plus_stock_plus_bonds(play):
    play(f"""
        {flat()}
        {POST} none
        ann buy 20 metro, 1000 bonds
        next
        {POST} metro +10
        check ann worth {2050 + 2200 + 1000}
    """)


def test_finish_ends_the_game_at_the_posted_prices_and_ignores_throws_since(play):
    play(f"""
        {flat()}
        {POST} none
        ann buy 10 metro
        next
        {POST} metro -5
        next
        next
        roll 7
        roll 10
        finish
        check ann worth 4950
        check winner bob
        #! check winner ann
        #! card none
        #! join dee
    """)


def test_ties_share_a_place(play):
    host = play(f"""
        {flat("years=1")}
        join cy
        {POST} none
        ann buy 10 metro
        bob buy 10 metro
        next
        {POST} metro +5
        check winner ann
        check winner bob
        #! check winner cy
    """)
    assert places(host) == {"Ann": 1, "Bob": 1, "Cy": 3}


def test_a_latecomer_starts_with_the_starting_cash(play):
    play(f"""
        {flat("cash=3000")}
        {POST} none
        next
        {POST} none
        next
        join dee
        check dee cash 3000
        dee buy 30 metro
    """)


def test_a_player_who_leaves_surrenders_everything_and_is_not_ranked(play):
    host = play(f"""
        {flat()}
        {POST} none
        ann buy 10 metro
        next
        {POST} metro +10
        ann leave
        check ann out
        check ann metro 0
        check ann cash 0
        #! ann sell 10 metro
        #! ann leave
        finish
        check winner bob
    """)
    assert places(host) == {"Ann": None, "Bob": 1}


def test_play_goes_on_with_one_player_and_ends_with_none(play):
    host = play(f"""
        {flat()}
        ann leave
        {POST} none
        bob buy 10 metro
        next
        bob leave
        #! roll 7
        #! check winner bob
    """)
    assert host.table.state.finished


# House rules


@pytest.mark.parametrize("rule", ["margin=yes", "dice=twice", "years=0", "cash=-5", "floor=", "colour=red"])
def test_an_unknown_house_rule_or_value_is_refused(tmp_path, rule):
    Host(tmp_path / "refused.game").refused(f"new stocks-and-bonds ann bob {rule}")


def test_dice_first_year_throws_for_each_stock_in_year_one_and_once_after(play):
    play(f"""
        new stocks-and-bonds ann bob dice=first-year
        roll 7
        {rolls(3, 4, 5, 6, 7, 8, 9, 10)}
        #! card none
        roll 11
        card none
        {prices(126, 123, 98, 107, 137, 126, 122, 86, 119)}
        next
        roll 6
        roll 7
        #! roll 7
        card none
        {prices(132, 127, 101, 110, 122, 131, 130, 78, 124)}
    """)


def test_dice_first_year_takes_a_2_or_12_for_its_own_stock_only(play):
    play(f"""
        new stocks-and-bonds ann bob dice=first-year
        roll 7
        {rolls(2, 12, 8, 8, 8, 8, 8, 8, 8)}
        card none
        {prices(98, 124, 117, 109, 95, 126, 113, 93, 115)}
    """)


def test_dice_first_year_gives_each_restarting_stock_a_throw_after_the_common_one(play):
    play(f"""
        {flat("dice=first-year")}
        {rolls(*[7] * 10)}
        card growth -100 stryker -100
        next
        roll 6
        roll 7
        #! card none
        roll 12
        #! card none
        roll 5
        card none
        {prices(92, 104, 103, 103, 60, 105, 108, 92, 105)}
    """)


def test_dice_every_year_throws_for_each_stock_in_later_years_too(play):
    play(f"""
        {flat("dice=every-year")}
        {rolls(*[7] * 10)}
        card none
        next
        roll 7
        {rolls(3, 4, 5, 6, 7, 8, 9, 10, 11)}
        card none
        {prices(126, 123, 98, 107, 100, 126, 122, 86, 119)}
    """)


@pytest.mark.parametrize("earlier", [0, 3, 8])
@pytest.mark.parametrize(
    ("total", "posted"),
    [(2, (112, 114, 113, 110, 110, 120, 121, 125, 108)), (12, (92, 90, 90, 85, 80, 80, 77, 75, 93))],
)
def test_dice_every_year_ends_at_the_first_2_or_12_which_sets_every_stock(play, earlier, total, posted):
    play(f"""
        new stocks-and-bonds ann bob dice=every-year
        roll 6
        {rolls(*[5] * earlier, total)}
        #! roll 5
        card none
        {prices(*posted)}
    """)


def test_dice_every_year_is_not_ended_by_a_market_throw_of_2(play):
    play(f"""
        new stocks-and-bonds ann bob dice=every-year
        roll 2
        #! card none
        {rolls(*[7] * 9)}
        card none
        check price growth 106
    """)


def test_market_card_draws_first_and_takes_the_market_from_the_banner(play):
    play("""
        new stocks-and-bonds ann bob market=card
        #! roll 7
        card bull stryker +17
        #! ann buy 10 growth
        roll 5
        check price stryker 87
        check price growth 123
        next
        card bear growth -10
        roll 5
        check price growth 120
    """)


def test_market_card_needs_a_banner_only_where_the_deck_does_not_settle_it(play):
    # Growth -10 is on a bull card and a bear card. Uranium -25 is on a bear card only.
    play("""
        new stocks-and-bonds ann bob market=card
        #! card growth -10
        #! card metro +3
        #! card none
        card uranium -25
        roll 8
        check price uranium 85
    """)


@pytest.mark.parametrize(
    ("last_year", "points", "before", "after"),
    [(100, 50, 70, 140), (100, -100, 70, 0), (50, -1, 70, 0), (49, 1, 0, 70)],
    ids=["split", "bankruptcy", "falling below 50", "rising to 50"],
)
def test_dividends_before_pays_on_last_years_shares_and_prices(play, last_year, points, before, after):
    for paid, dividend in {"before": before, "after": after}.items():
        play(f"""
            {flat(f"dividends={paid}")}
            {POST} shady {last_year - 100:+}
            ann buy 10 shady
            next
            {POST} shady {points:+}
            check ann cash {5000 - 10 * last_year + dividend}
        """)


def test_floor_open_mixes_selling_and_buying_and_one_next_ends_the_year(play):
    play(f"""
        {flat("floor=open")}
        {POST} none
        ann buy 20 metro
        ann sell 10 metro
        next
        {POST} none
        ann buy 10 stryker
        ann sell 10 metro
        next
        check year 3
    """)


def test_years_sets_the_length_of_the_game(play):
    play(f"""
        {flat("years=2")}
        {POST} none
        next
        {POST} none
        next
        ann buy 10 metro
        next
        {POST} metro +5
        check winner ann
    """)


@pytest.mark.parametrize(("rule", "cash"), [("", 5000), ("cash=12345", 12345)])
def test_cash_sets_what_everyone_starts_with(play, rule, cash):
    play(f"""
        new stocks-and-bonds ann bob {rule}
        check ann cash {cash}
        check bob cash {cash}
    """)


@pytest.mark.parametrize(("rule", "shown"), [("", False), ("books=private", False), ("books=open", True)])
def test_the_shared_screen_shows_holdings_before_the_end_only_with_open_books(play, rule, shown):
    host = play(f"{flat(rule)}\n{POST} metro +5\nann buy 30 metro")
    screen = repr(host.table.screens.now(TABLE))
    assert ("30 Metro" in screen, "$1,850" in screen) == (shown, shown)
    host.play("finish")
    assert "30 Metro" in repr(host.table.screens.now(TABLE))


# Teaching, and editions


def test_teach_calculator_changes_one_cell(play):
    play(f"""
        new stocks-and-bonds ann bob
        teach calculator bull 8 stryker +6
        roll 7
        roll 8
        card none
        {prices(119, 124, 117, 109, 106, 126, 113, 93, 115)}
        next
        roll 6
        roll 8
        card stryker -10
        check price stryker 141
    """)


def test_teach_calculator_takes_a_whole_row_for_a_throw_or_for_a_stock(play):
    play(f"""
        new stocks-and-bonds ann bob
        teach calculator bear 4 +1 +2 +3 +4 +5 -6 -7 -8 -9
        teach calculator bear valley +2 +3 +4 +5 +6 +7 +8 +9 +10 +11 +12
        roll 6
        roll 4
        card none
        {prices(101, 102, 103, 104, 105, 94, 93, 92, 104)}
    """)


@pytest.mark.parametrize(
    "lesson", ["calculator bull 13 stryker +5", "calculator bull 5 +1 +2", "dividend bonds 3", "dividend shady -1"]
)
def test_a_lesson_that_fits_no_box_is_refused(play, lesson):
    play(YEAR_ONE).refused(f"teach {lesson}")


def test_teach_dividend_changes_later_payments_only(play):
    play(f"""
        {flat()}
        {POST} none
        ann buy 10 shady
        next
        {POST} none
        teach dividend shady 9
        check ann cash 4070
        next
        next
        {POST} none
        check ann cash 4160
    """)


def test_teach_card_adds_to_the_deck_with_its_banner(play):
    host = play('new stocks-and-bonds ann bob market=card\nteach card bear "Flood": metro -3')
    assert "not in the edition's deck" not in host.play("card metro -3\nroll 8\ncheck price metro 104")


def test_an_edition_by_path_changes_only_what_it_teaches_and_the_game_keeps_a_copy(play, tmp_path):
    edition = tmp_path / "Box.txt"
    edition.write_text("# Our box.\n\nteach calculator bull 8 stryker +6\nteach dividend stryker 3\n")
    host = play(f"new stocks-and-bonds ann bob edition={edition}")
    edition.unlink()
    host.reopen()
    host.play(f"""
        roll 7
        roll 8
        card none
        {prices(119, 124, 117, 109, 106, 126, 113, 93, 115)}
        ann buy 10 stryker
        next
        roll 7
        roll 8
        card none
        check ann cash 3970
    """)


def test_an_edition_holds_only_teach_lines(tmp_path):
    edition = tmp_path / "box.txt"
    edition.write_text("teach dividend shady 9\nroll 7\n")
    assert "line 2" in Host(tmp_path / "refused.game").refused(f"new stocks-and-bonds ann bob edition={edition}")


def test_an_edition_that_is_missing_is_refused(tmp_path):
    Host(tmp_path / "refused.game").refused(f"new stocks-and-bonds ann bob edition={tmp_path / 'missing.txt'}")
