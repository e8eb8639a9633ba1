"""The rules of Bulls and Bears, on invented boards. One of each certificate comes to $3,600 at par."""

import pytest

from tests.support.host import BOX, FIRST_THROW

NEW = "new bulls-and-bears ann bob cy"
BLANK = "".join(f"teach space {space}: nothing\n" for space in (2, 3, 4, 6, 9, 12, 29, 30, 31))
# Bob holds five General Electric, so the fee is $1,000 and the toll $200.
CORNER = """
transfer 400 electric from exchange to bob "corner"
teach space 5: buy electric
"""
EIGHT = """
transfer 200 electric from exchange to bob "corner"
transfer 100 electric from cy to bob "corner"
"""


@pytest.fixture
def game(play):
    """Plays on from Ann's first throw."""
    return lambda transcript, house="": play(f"{NEW} {house} {BOX} treasurer ann\n{BLANK}{transcript}")


# The start


@pytest.mark.parametrize("names", ["ann bob", "ann bob cy dee eve fay gus"])
def test_fewer_than_three_or_more_than_six_cannot_play(play, names):
    play(f"#! new bulls-and-bears {names}")


def test_each_player_starts_with_7500_and_one_certificate_of_each_stock(play):
    host = play(f"{NEW} dee eve fay {BOX} check fay cash 7500\ncheck fay worth 11100\ncheck fay space 0")
    for stock in ("boston", "electric", "motors", "steel", "kodak", "copper", "rail", "oil"):
        host.play(f"check ann {stock} 100\ncheck exchange {stock} 300")


def test_the_deal_is_printed_before_the_first_throw(play):
    said = play(f"{NEW} dee").play(BOX)
    for part in ("$7,500", "4 × $1,000", "5 × $500", "10 × $100", "one certificate of each", "3 seats"):
        assert part in said


def test_nobody_throws_until_the_stocks_and_the_board_are_known(play):
    play(f"""{NEW}
        #! roll 3 4
        teach stock "Acme Copper" 300
        teach stock "Delta Rail" 600
        teach stock "Harbor Oil" 700
        #! roll 3 4
        teach board 40 toll 30
        roll 3 4
    """)


def test_the_highest_opening_throw_starts_and_opening_throws_move_nobody(play):
    play(f"""{NEW} {BOX}
        roll 2 2
        roll 5 6
        roll 1 2
        check turn bob
        check bob space 0
    """)


def test_only_those_tied_for_the_highest_opening_throw_throw_again(play):
    play(f"""{NEW} {BOX}
        roll 4 5
        roll 1 2
        roll 3 6
        roll 1 2
        roll 1 3
        check turn cy
        check cy space 0
    """)


def test_with_no_treasurer_the_first_name_starts(play):
    play(f"{NEW} {BOX} treasurer none\ncheck turn ann")


# Throws and doubles


def test_a_throw_moves_the_piece_and_passes_the_turn_to_the_left(game):
    game("""
        roll 1 2
        check ann space 3
        check turn bob
        roll 1 2
        check turn cy
        roll 1 2
        roll 2 4
        check ann space 9
    """)


@pytest.mark.parametrize("line", ["roll 7", "roll 0 3", "roll 3 7", "roll 1 2 3"])
def test_a_throw_is_two_dice_of_one_to_six(game, line):
    game("").refused(line)


@pytest.mark.parametrize("answer", ["45", "4 5"])
def test_a_bare_answer_is_a_throw(game, answer):
    game(f"{answer}\ncheck ann space 9")


def test_passing_start_pays_nothing(game):
    game("move ann 39\nroll 1 2\ncheck ann space 2\ncheck ann cash 7500")


def test_a_double_throws_again(game):
    game("roll 1 1\ncheck turn ann\nroll 1 3\ncheck ann space 6\ncheck turn bob")


def test_a_double_throws_again_even_after_a_sold_out_buy(game):
    game("""
        transfer 600 kodak from exchange to ann "sell out"
        teach space 4: buy kodak
        roll 2 2
        check turn ann
    """)


def test_a_second_double_pays_the_treasurer_500_and_draws_a_card(game):
    game("""
        roll 1 2
        roll 1 1
        roll 2 2
        check bob cash 7000
        check ann cash 8000
        #! roll 1 2
        card nothing
        check turn bob
    """)


def test_the_treasurers_own_second_double_costs_nothing_but_draws_a_card(game):
    game("roll 1 1\nroll 2 2\ncheck ann cash 7500\ncard collect 100\ncheck ann cash 7600")


def test_a_second_double_pays_the_exchange_when_no_treasurer_plays(play):
    play(f"{NEW} {BOX} treasurer none\n{BLANK} roll 1 1\nroll 2 2\ncheck ann cash 7000\ncheck bob cash 7500")


def test_a_second_double_pays_the_exchange_once_the_treasurer_is_out(game):
    game("ann leave\nroll 1 1\nroll 2 2\ncheck bob cash 7000\ncheck cy cash 7500")


def test_a_second_double_onto_an_x_draws_two_cards(game):
    game("""
        teach space 6: draw
        roll 1 1
        roll 2 2
        card collect 100
        #! roll 1 2
        card collect 200
        #! card collect 400
        check ann cash 7800
    """)


def test_a_third_double_costs_1000_and_ends_the_turn_with_no_move_toll_or_card(game):
    game(f"""{CORNER}
        move ann 25
        teach space 27: nothing
        roll 1 1
        roll 1 1
        card nothing
        roll 1 1
        check ann space 29
        check ann cash 6500
        check bob cash 7500
        check turn bob
        #! card nothing
    """)


def test_doubles_are_counted_afresh_each_turn(game):
    game("roll 1 1\nroll 1 3\nroll 1 1\ncheck bob cash 7500\n#! card nothing")


# Buy and Sell


def test_a_buy_costs_100_times_the_throw_whatever_the_par(game):
    game("teach space 5: buy boston\nroll 2 3\ncheck ann cash 7000\ncheck ann boston 200\ncheck exchange boston 500")


def test_space_1_is_known_to_be_buy_us_steel(game):
    game("move ann 38\nroll 1 2\ncheck ann steel 200\ncheck ann cash 7200")


def test_a_buy_is_ignored_when_the_exchange_is_sold_out(game):
    game("""
        transfer 600 kodak from exchange to ann "sell out"
        teach space 5: buy kodak
        roll 2 3
        check ann cash 7500
        check ann kodak 700
        check turn bob
    """)


def test_the_exchange_sells_stock_only_by_order(game):
    game("#! ann buy kodak\n#! ann buy kodak from exchange for 800")


def test_a_sell_order_waits_and_settle_sells_one_at_the_throws_price(game):
    game("""
        transfer 100 steel from exchange to ann "a second"
        teach space 8: sell steel
        roll 3 5
        check turn ann
        #! roll 1 2
        settle
        check ann cash 8300
        check ann steel 100
        check turn bob
        #! settle
    """)


@pytest.mark.parametrize(("stock", "cash"), [("steel", 7200), ("boston", 6800), ("kodak", 7500)])
def test_holding_none_a_sell_costs_the_difference_from_par(game, stock, cash):
    game(f"""
        transfer 100 {stock} from ann to exchange "none"
        teach space 8: sell {stock}
        roll 3 5
        check ann cash {cash}
        check turn bob
    """)


def test_the_difference_is_paid_when_par_is_the_higher_too(game):
    game("ann sell kodak\nteach space 5: sell kodak\nroll 2 3\ncheck ann cash 8000")


@pytest.mark.parametrize(
    "deal", ["ann sell steel to bob for 900", "bob buy steel from ann for 100", "bob trade oil to ann for steel"]
)
def test_a_sale_or_swap_to_a_player_fills_a_sell_order(game, deal):
    game(f"teach space 8: sell steel\nroll 3 5\n{deal}\ncheck bob steel 200\ncheck turn bob")


def test_ordered_stock_cannot_go_to_the_exchange_at_par_but_other_stock_can(game):
    game("teach space 3: sell steel\nroll 1 2\n#! ann sell steel\nann sell kodak\ncheck turn ann")


# Corners and claims


@pytest.mark.parametrize(("certificates", "fee"), [(5, 1000), (6, 1200), (7, 1400), (8, 3200), (9, 3600)])
def test_a_corner_fee_is_par_for_each_certificate_and_doubles_from_eight(game, certificates, fee):
    host = game("ann sell electric\ncy sell electric\nteach space 5: sell electric")
    host.play(f"""
        transfer {certificates - 1}00 electric from exchange to bob "corner"
        roll 2 3
        check ann cash 7400
        bob claim
        check ann cash {7400 - fee}
        check bob cash {7500 + fee}
    """)


def test_four_certificates_are_no_corner(game):
    game(f"{CORNER} bob sell electric\nroll 2 3\n#! bob claim")


def test_the_fee_is_owed_on_top_of_the_order_and_claimed_once(game):
    game(f"{CORNER} roll 2 3\ncheck ann cash 7000\nbob claim\ncheck ann cash 6000\n#! bob claim")


def test_the_fee_is_owed_when_the_exchange_is_sold_out(game):
    game(f"""{CORNER}
        transfer 200 electric from exchange to cy "sell out"
        roll 2 3
        bob claim
        check ann cash 6500
    """)


def test_no_fee_is_owed_to_oneself(game):
    game(f"{CORNER} roll 1 2\nroll 2 3\n#! bob claim\ncheck bob cash 7000")


def test_a_corner_made_after_the_landing_earns_no_fee(game):
    game(f"roll 2 3\nbuy electric\n{CORNER} #! bob claim")


def test_a_fee_can_be_claimed_while_others_throw(game):
    game(f"{CORNER} roll 2 3\nroll 1 2\nroll 1 2\nbob claim\ncheck bob cash 8500")


def test_a_fee_lapses_when_that_piece_next_moves_by_the_dice_and_the_lapse_is_logged(game):
    host = game(f"{CORNER} roll 2 3\nroll 1 2\nroll 1 2\nroll 1 3\n#! bob claim\ncheck bob cash 7500")
    assert "lapse" in host.play("log")


def test_a_third_double_does_not_lapse_a_fee(game):
    game(f"""{CORNER}
        teach space 4: buy electric
        roll 1 1
        roll 1 1
        card nothing
        roll 1 1
        bob claim
        check bob cash 8500
    """)


def test_a_move_by_hand_does_not_lapse_a_fee(game):
    game(f"{CORNER} roll 2 3\nmove ann 9\nbob claim\ncheck bob cash 8500")


def test_nothing_reminds_the_holder_of_a_fee(game):
    host = game(CORNER)
    assert "Bob" not in host.play("roll 2 3")
    assert "claim" not in host.play("show\nshow bob\nshow ann\nlog").lower().replace("fees=claimed", "")


def test_a_claim_outlives_the_corner_at_the_amount_of_the_landing(game):
    game(f"{CORNER} roll 2 3\nbob sell 300 electric\nbob claim\ncheck ann cash 6000")


def test_a_claim_does_not_outlive_its_holder(game):
    game(f"{CORNER} roll 2 3\nbob leave\n#! bob claim\n#! cy claim\ncheck ann cash 7000")


def test_a_claim_takes_one_debtors_fee_or_all(game):
    game(f"""{CORNER}
        roll 2 3
        roll 1 2
        roll 2 3
        bob claim cy
        check cy cash 6000
        check ann cash 7000
        bob claim
        check ann cash 6000
    """)


# The toll and the clock


@pytest.mark.parametrize(("start", "cash"), [(26, 7500), (27, 7300), (28, 7300), (30, 7500)])
def test_the_toll_is_due_unclaimed_for_reaching_or_passing_the_last_corner_not_leaving_it(game, start, cash):
    game(f"{CORNER} teach space 33: nothing\nmove ann {start}\nroll 1 2\ncheck ann cash {cash}")


def test_the_toll_doubles_for_eight_certificates(game):
    game(f"{CORNER}{EIGHT} move ann 28\nroll 1 2\ncheck bob cash 7900")


def test_the_toll_goes_to_every_corner_but_ones_own(game):
    game(f"""{CORNER}
        transfer 400 motors from exchange to bob "corner"
        transfer 400 kodak from exchange to cy "corner"
        transfer 400 oil from exchange to ann "corner"
        move ann 28
        roll 1 2
        check ann cash 6100
        check bob cash 8100
        check cy cash 8300
    """)


def test_the_clock_advances_three_and_costs_1000_once(game):
    game("teach space 5: clock\nroll 2 3\ncheck ann space 8\ncheck ann cash 6500\ncheck turn bob")


def pass_the_corner(cash):
    """Bob and Cy make harmless throws, and then Ann passes the last corner."""
    return f"move bob 0\nmove cy 0\nroll 1 2\nroll 1 2\nmove ann 28\nroll 1 2\ncheck ann cash {cash}\n"


def test_the_clock_exempts_from_one_toll(game):
    game(f"{CORNER} teach space 7: clock\nroll 3 4\n{pass_the_corner(6500)}{pass_the_corner(6300)}")


def test_the_exemption_is_spent_even_when_no_toll_was_due(game):
    game(f"teach space 7: clock\nroll 3 4\n{pass_the_corner(6500)}{CORNER}{pass_the_corner(6300)}")


def test_exemptions_do_not_stack(game):
    host = game(f"{CORNER} teach space 8: clock\nroll 4 4\nmove ann 0\nroll 3 5")
    host.play(pass_the_corner(5500) + pass_the_corner(5300))


def test_the_exemption_never_covers_a_fee(game):
    game(f"{CORNER} teach space 8: clock\nroll 4 4\nmove ann 0\nroll 2 3\nbob claim\ncheck ann cash 5000")


def test_landing_straight_on_statistical_service_gives_no_exemption(game):
    game(f"{CORNER} teach space 7: clock\nroll 4 6\ncheck ann cash 6500\n{pass_the_corner(6300)}")


# Seats

SEATED = "teach space 3: seat\nroll 1 2\n"


def test_the_seat_is_compulsory_and_costs_500(game):
    game(f"{SEATED} check ann seat 1\ncheck ann cash 7000\ncheck turn bob")


def test_there_is_one_seat_fewer_than_players(game):
    game(f"{SEATED} roll 1 2\nroll 1 2\ncheck bob seat 1\ncheck cy seat 0\ncheck cy cash 7500")


def test_seats_stay_at_the_starting_number_when_a_player_goes(game):
    game(f"cy leave\n{SEATED} roll 1 2\ncheck bob seat 1")


def test_a_seat_holder_pays_nothing_on_the_seat_space(game):
    game("teach space 2: seat\nteach space 6: seat\nroll 1 1\nroll 1 3\ncheck ann seat 1\ncheck ann cash 7000")


def test_a_seat_sells_back_for_300_and_can_be_bought_again(game):
    game(f"{SEATED} roll 1 2\nann sell seat\ncheck ann cash 7300\nroll 1 2\ncheck cy seat 1")


def test_a_seat_sells_at_any_price_to_a_player_who_has_none(game):
    game(f"{SEATED} roll 1 2\n#! ann sell seat to bob for 900\nann sell seat to cy for 900\ncheck cy seat 1")


def test_a_seat_cannot_be_bought_from_the_exchange_off_its_space(game):
    game("#! ann buy seat")
    game("#! ann buy seat", "seat=optional")


# The Warrant

WARRANT = "teach space 3: draw\nroll 1 2\ncard warrant\n"


def test_a_warrant_buys_one_certificate_at_par_out_of_turn_and_is_given_up(game):
    game(f"""{WARRANT}
        #! bob warrant kodak
        ann warrant kodak
        check ann kodak 200
        check ann cash 6700
        check ann warrant 0
        #! ann warrant kodak
    """)


def test_a_warrant_buys_at_the_cards_price_if_it_gives_one(game):
    game(f"{WARRANT} ann warrant kodak for 300\ncheck ann cash 7200")


def test_a_warrant_needs_a_certificate_in_the_supply(game):
    game(f'{WARRANT} transfer 600 kodak from exchange to cy "sell out"\n#! ann warrant kodak')


def test_a_warrant_needs_the_price_in_cash(game):
    game(f"{WARRANT} #! ann warrant kodak\nann warrant steel\ncheck ann cash 0", "cash=500")


def test_a_warrant_can_be_sold_to_a_player_who_may_hold_several(game):
    game(f"{WARRANT} roll 1 2\ncard warrant\n#! ann sell warrant\nann sell warrant to bob for 200\ncheck bob warrant 2")


# Trades


def test_stock_sells_to_the_exchange_at_par_at_any_time(game):
    game("cy sell kodak\ncheck cy cash 8300\ncheck exchange kodak 700\n#! cy sell kodak")


@pytest.mark.parametrize("amount", ["2", "200"])
def test_one_to_nine_means_certificates_and_hundreds_mean_shares(game, amount):
    game(f"{CORNER} bob sell {amount} electric\ncheck bob electric 300\ncheck bob cash 7900\n#! bob sell 150 electric")


def test_a_price_is_the_total_for_the_sale(game):
    game(f"{CORNER} bob sell 300 electric to cy for 900\ncheck cy electric 400\ncheck cy cash 6600")


@pytest.mark.parametrize("price", [0, 50, 850, 7600])
def test_a_price_is_in_hundreds_at_least_100_and_paid_at_once(game, price):
    game(f"#! ann sell steel to bob for {price}")


def test_a_swap_may_carry_cash_on_either_side(game):
    game("""
        ann trade steel to bob for kodak and 200
        ann trade oil and 500 to cy for rail
        check ann cash 7200
        check ann kodak 200
        check bob steel 200
        check cy oil 200
        check cy cash 8000
    """)


def test_nobody_trades_with_himself_or_with_a_player_who_is_out(game):
    game("#! ann sell steel to ann for 100\ncy leave\n#! ann sell steel to cy for 100")


def test_players_trade_while_a_card_is_awaited(game):
    game("teach space 3: draw\nroll 1 2\nbob sell steel to cy for 100\ncheck cy steel 200")


def test_nobody_trades_while_a_space_is_being_taught(game):
    game("roll 2 3\n#! ann sell kodak\n#! bob sell steel to cy for 100\nteach space 5: nothing\nann sell kodak")


# The end


def test_the_last_player_in_wins_and_nothing_more_is_played(game):
    game("ann leave\ncy leave\ncheck winner bob\n#! roll 1 2\n#! bob sell kodak")


def test_one_who_leaves_returns_everything_to_the_exchange_and_is_passed_over(game):
    game(f"""{SEATED}
        ann leave
        check ann out
        check exchange kodak 700
        roll 1 2
        roll 1 2
        check cy seat 1
        check turn bob
    """)


def test_finish_ranks_by_worth_not_cash(game):
    game("ann sell kodak to cy for 700\nfinish\ncheck cy worth 11200\ncheck winner cy")


def test_ties_share_a_place_at_the_finish(game):
    game('bill cy 100 to bank "fine"\nfinish\ncheck winner ann\ncheck winner bob\n#! check winner cy')


def test_nobody_leaves_or_finishes_while_a_bill_is_open(game):
    game('bill ann 8000 to bank "fine"\n#! finish\n#! ann leave\n#! bob leave\nann sell steel\nfinish')


# House rules


def test_fees_auto_puts_the_fee_on_the_throws_bill(game):
    game(f"{CORNER} roll 2 3\ncheck ann cash 6000\ncheck bob cash 8500\n#! bob claim", "fees=auto")


def test_seat_optional_waits_for_its_player_to_take_it(game):
    game(f"{SEATED} #! roll 1 2\n#! bob buy seat\nann buy seat\ncheck ann seat 1\ncheck ann cash 7000", "seat=optional")


def test_seat_optional_is_declined_by_settle(game):
    game(f"{SEATED} settle\ncheck ann seat 0\ncheck ann cash 7500\ncheck turn bob", "seat=optional")


def test_cash_sets_the_starting_money_and_the_deal(play):
    host = play(f"{NEW} cash=2000")
    assert "$2,000" in host.play(f"{BOX} check cy cash 2000")


@pytest.mark.parametrize("books", ["private", "open"])
def test_books_changes_no_figure(game, books):
    game("ann sell kodak\ncheck ann cash 8300", f"books={books}")


@pytest.mark.parametrize("house", ["cash=7550", "fees=never", "seat=free", "books=shut", "margin=on"])
def test_an_unknown_house_rule_or_value_is_refused(play, house):
    play(f"#! {NEW} {house}")


# What changes hands


@pytest.mark.parametrize(
    ("transcript", "closing"),
    [
        ("teach space 5: buy boston\nroll 2 3", "Ann → Exchange $500; Exchange → Ann 1 Boston & Maine"),
        ("roll 2 3\nbuy boston", "Ann → Exchange $500; Exchange → Ann 1 Boston & Maine"),
        ("ann sell kodak", "Ann → Exchange 1 Eastman Kodak; Exchange → Ann $800"),
        ("ann sell steel to bob for 900", "Ann → Bob 1 U.S. Steel; Bob → Ann $900"),
        ("teach space 5: pay 100 to each\nroll 2 3", "Ann → Bob $100; Ann → Cy $100"),
    ],
)
def test_an_entry_ends_with_what_must_change_hands(play, transcript, closing):
    last = play(FIRST_THROW).play(transcript).splitlines()[-1]
    assert sorted(last.strip().split("; ")) == sorted(closing.split("; "))


def test_an_entry_that_moves_no_paper_names_none(game):
    assert "→" not in game("").play("roll 1 2")
