"""Bills in Bulls and Bears: paying, solvency and the estate.

Each player starts with $1,000 and is worth $4,600: Boston 100, Electric 200, Copper 300, Motors 400, Steel 500,
Rail 600, Oil 700 and Kodak 800. The Exchange keeps five of each.
"""

import pytest

from referee.games.bulls_and_bears.rules.bills import covering_sale
from tests.support.host import BOX, FIRST_THROW

BOB_CORNERS_KODAK = 'transfer 400 kodak from exchange to bob "corner"\n'
SEATED = 'transfer 1 seat from exchange to ann "seated"\n'


@pytest.fixture
def game(play):
    """Plays on from Ann's first throw."""
    return lambda transcript, house="": play(
        f"new bulls-and-bears ann bob cy dee cash=1000 {house} {BOX} treasurer ann\n{transcript}"
    )


def lands(effects):
    """Ann throws a five onto these effects."""
    return f"teach space 5: {effects}\nroll 2 3\n"


# Paying


def test_a_bill_that_cash_covers_is_paid_at_once(game):
    game(f"{lands('pay 1000')} check ann cash 0\ncheck turn bob")


def test_a_creditor_gets_nothing_and_nobody_throws_until_cash_covers_all_he_is_owed(game):
    game(f"""{lands("pay 1500")}
        ann sell motors
        check ann cash 1400
        check turn ann
        #! roll 1 2
        ann sell electric
        check ann cash 100
        check turn bob
    """)


def test_the_exchange_ranks_first_even_when_cash_would_cover_a_player(game):
    game(f"{lands('pay 100 to each, pay 1100')} check bob cash 1000\nann sell electric\ncheck bob cash 1100")


def test_players_rank_leftward_from_the_debtor(game):
    game(f"""
        treasurer cy
        {lands("pay 500 to each")}
        check dee cash 1500
        check ann cash 1500
        check bob cash 1000
        cy sell steel
        check bob cash 1500
    """)


def test_what_he_collects_is_paid_before_his_bill(game):
    game(f"{lands('pay 5000, collect 4000')} check ann cash 0\ncheck turn bob")


def test_amounts_are_fixed_at_the_landing(game):
    game(f"{lands('pay 2 per share')} ann sell kodak\ncheck ann cash 200")


def test_a_purchase_is_set_aside_and_arrives_when_the_exchange_is_paid(game):
    game(f"""
        transfer 400 oil from exchange to ann "leave one"
        transfer 1 warrant from exchange to bob "drawn"
        {lands("buy oil, pay 600")}
        check ann oil 500
        #! bob warrant oil
        ann sell boston
        check ann oil 600
    """)


def test_awaiting_a_seat_he_may_get_no_other(game):
    game(f"""
        transfer 1 seat from exchange to bob "seated"
        {lands("seat, pay 600")}
        check ann seat 0
        #! bob sell seat to ann for 100
        ann sell boston
        check ann seat 1
    """)


@pytest.mark.parametrize("sale", ["ann sell copper", "ann sell seat", "ann sell boston to bob for 300"])
def test_cash_is_raised_at_par_from_the_seat_or_at_any_price_from_a_player(game, sale):
    game(f"{SEATED}{lands('pay 1300')}{sale}\ncheck ann cash 0\ncheck turn bob")


def test_a_willing_creditor_takes_stock_for_the_whole_debt(game):
    game("""
        bill ann 1500 to bob "debt"
        #! ann pay cy with boston for 1500
        #! ann pay bob with boston for 1600
        ann pay bob with boston for 1500
        check bob boston 200
        check ann cash 1000
        finish
    """)


def test_stock_may_pay_part_of_a_debt_and_cash_the_rest(game):
    game('bill ann 1500 to bob "debt"\nann pay bob with boston for 700\ncheck ann cash 200\ncheck bob cash 1800')


@pytest.mark.parametrize(
    "entry",
    [
        "ann sell kodak to cy for 600",
        "ann buy boston from cy for 300",
        "ann trade kodak to cy for rail",
        "ann pay bob with kodak for 600",
        "ann warrant boston for 300",
        'transfer 200 from ann to cy "gift"',
    ],
)
def test_an_entry_that_would_leave_him_unable_to_pay_is_refused(game, entry):
    host = game('transfer 1 warrant from exchange to ann "drawn"\nbill ann 4500 to bob "debt"')
    host.refused(entry)
    host.play("ann sell kodak to cy for 700")


def test_a_bill_waits_for_the_sell_order(game):
    game(f"{lands('sell steel, pay 300')} check ann cash 1000\nsettle\ncheck ann cash 1200")


def test_ordered_stock_cannot_pay_a_debt_in_kind(game):
    game(f"{lands('sell steel, pay 500 to each')} #! ann pay bob with steel for 500")


def test_a_card_waits_for_the_spaces_bill_and_has_its_own(game):
    game(f"""{lands("draw, pay 1100")}
        #! card collect 500
        ann sell boston
        card pay 200
        check turn ann
        ann sell electric
        check turn bob
    """)


def test_a_claim_joins_the_open_bill(game):
    game(f"""
        transfer 400 boston from exchange to bob "corner"
        {lands("buy boston, pay 600")}
        bob claim
        check bob cash 1000
        ann sell rail
        check bob cash 1500
        check ann cash 0
    """)


def test_a_claim_out_of_turn_stops_all_throws_until_it_is_paid(game):
    game(f"""
        transfer 400 electric from exchange to bob "corner"
        {lands("buy electric")}
        bob claim
        #! roll 2 3
        ann sell steel
        check bob cash 2000
        check turn bob
    """)


# Solvency


def test_worth_equal_to_the_debt_is_enough_and_a_player_with_nothing_stays_in(game):
    game(f"""{lands("pay 4600")}
        ann sell boston, electric, copper, motors, steel, rail, oil, kodak
        check ann worth 0
        #! check ann out
        check turn bob
    """)


def test_worth_below_the_debt_is_bankruptcy_at_once_with_no_sale_to_players(game):
    game(f"{lands('pay 4700')} check ann out\n#! ann sell kodak to bob for 1000\ncheck turn bob")


@pytest.mark.parametrize(("debt", "verdict"), [(4900, "#! check ann out"), (5000, "check ann out")])
def test_a_seat_counts_300_toward_solvency(game, debt, verdict):
    game(f"{SEATED}{lands(f'pay {debt}')}{verdict}")


def test_a_warrant_counts_nothing_toward_solvency(game):
    game(f"{lands('warrant, pay 4700')} check ann out")


@pytest.mark.parametrize(
    ("effects", "verdict"), [("sell boston, pay 5000", "#! check ann out"), ("sell kodak, pay 4400", "check ann out")]
)
def test_a_certificate_under_a_sell_order_counts_at_the_throws_price(game, effects, verdict):
    game(lands(effects) + verdict)


def test_what_he_is_buying_does_not_count_toward_the_exchange(game):
    game(f"{lands('buy kodak, pay 4200')} check ann out")


@pytest.mark.parametrize(("tax", "verdict"), [(900, "#! check ann out"), (1000, "check ann out")])
def test_what_he_is_buying_counts_toward_the_players(game, tax, verdict):
    # $4,600 and the $800 certificate, against its $500 price, the $4,000 fee and the tax.
    game(BOB_CORNERS_KODAK + lands(f"buy kodak, pay {tax}") + verdict, "fees=auto")


def test_a_claim_can_bankrupt_a_player_out_of_turn(game):
    # The landing leaves Ann worth $4,700, and six Kodak earn $4,800.
    game(f"""
        transfer 400 kodak from exchange to bob "corner"
        transfer 100 kodak from dee to bob "corner"
        {lands("buy kodak, pay 200")}
        check turn bob
        bob claim
        check ann out
        check turn bob
    """)


def test_a_bankrupts_double_and_card_go_with_him(game):
    game("teach space 4: draw, pay 4700\nroll 2 2\ncheck turn bob\n#! card nothing")


# The estate


def test_a_sole_creditor_takes_the_whole_estate_and_the_shortfall_is_lost(game):
    game('bill ann 9000 to bob "debt"\ncheck bob cash 2000\ncheck bob kodak 200\ncheck bob worth 9200')


def test_the_exchange_is_paid_from_the_estate_before_any_player(game):
    game(f"{lands('pay 100 to each, pay 4600')} check ann out\ncheck bob worth 4600\ncheck exchange kodak 600")


def test_each_creditor_takes_cash_and_then_the_highest_par_that_fits(game):
    game(f"""{lands("pay 1600 to each")}
        check bob cash 2000
        check bob rail 200
        check cy kodak 200
        check cy oil 200
        check cy boston 200
        check dee steel 200
        check dee electric 200
        check dee worth 6000
    """)


def test_when_no_certificate_fits_the_lowest_is_cashed_at_the_exchange(game):
    # The Exchange takes $1,100 in cash and is owed $100 more. Electric is cashed, and Bob gets the change.
    game(f"""
        ann sell boston
        {lands("pay 1200, pay 5000 to each")}
        check exchange electric 600
        check bob cash 1100
        check bob worth 8000
    """)


def test_of_equal_pars_the_later_taught_ranks_higher(game):
    game(f"""
        teach stock "Harbor Oil" 800
        {lands("pay 1800 to each")}
        check bob oil 200
        check bob kodak 100
        check cy kodak 200
    """)


def test_the_estate_fills_a_sell_order_at_the_exchange(game):
    game(f"{lands('sell boston, pay 9000 to each')} check exchange boston 600\ncheck bob cash 2500")


def test_the_estate_cashes_the_seat(game):
    game(f'{SEATED} bill ann 9000 to bob "debt"\ncheck bob seat 0\ncheck bob cash 2300')


def test_a_bankrupts_purchase_goes_through_when_the_exchange_is_paid_in_full(game):
    game(f"{lands('buy kodak, pay 9000 to each')} check bob kodak 300\ncheck exchange kodak 400")


def test_a_bankrupts_purchase_fails_when_the_exchange_is_left_short(game):
    game(f"{lands('buy kodak, pay 4200, pay 100 to each')} check bob worth 4600\ncheck exchange kodak 600")


def test_a_seat_bought_by_the_estate_is_cashed_too(game):
    game(f"{lands('seat, pay 9000 to each')} check bob seat 0\ncheck bob cash 1800")


def test_a_warrant_goes_to_the_first_player_left_short(game):
    game(f"{lands('warrant, pay 3000 to each')} check bob warrant 0\ncheck cy warrant 1\ncheck dee warrant 0")


def test_a_warrant_goes_back_to_the_pack_when_no_player_is_left_short(game):
    game(f"{lands('warrant, pay 9000')} check bob warrant 0\ncheck cy warrant 0\ncheck dee warrant 0")


def test_fees_still_open_count_as_claimed(game):
    # Ann is left with $500 and Kodak twice. Bob's $4,000 fee ranks before Cy, who gets the last $900.
    game(f"""{BOB_CORNERS_KODAK}{lands("buy kodak")}
        bill ann 5000 to cy "debt"
        check bob worth 11800
        check cy worth 5500
        #! bob claim
    """)


def test_inherited_certificates_make_corners(game):
    game("""
        transfer 300 boston from exchange to cy "four"
        bill ann 9000 to cy "debt"
        teach space 31: nothing
        move bob 28
        roll 1 2
        check bob cash 900
    """)


def test_the_last_player_solvent_wins(game):
    game(f"{lands('collect 4700 from each')} check winner ann\ncheck ann worth 18400")


def test_the_last_player_in_has_won_whatever_else_the_same_landing_charges(play):
    play(FIRST_THROW + "roll 2 3\ncollect 20000 from each, pay 90000\ncheck bob out\ncheck cy out\ncheck winner ann")


def test_set_up_can_go_on_while_a_bill_made_by_hand_is_open(play):
    play(f"new bulls-and-bears ann bob cy\nbill ann 8000 to bob bet\n{BOX} ann sell steel\ncheck bob cash 15500")


@pytest.mark.parametrize(
    ("short", "sale"),
    [
        (700, {"kodak": 100}),
        (800, {"kodak": 100}),
        (300, {"stock6": 100}),
        (900, {"stock6": 100, "kodak": 100}),
        (1200, {"kodak": 200}),
    ],
)
def test_the_suggested_sale_holds_nothing_that_the_bill_can_do_without(play, short, sale):
    """Ann is left with one Acme Copper, at a par of $300, and two Kodak, at $800."""
    rest = "1 boston, 1 electric, 1 motors, 1 steel, 1 delta, 1 harbor"
    host = play(
        f'{FIRST_THROW.replace("bob cy", "bob cy cash=1000")}ann sell {rest}\ntransfer 1 kodak from bob to ann "gift"'
    )
    host.play(f'bill ann {1000 + 2500 + short} to bank "test"')
    assert dict(covering_sale(host.table.state, "1.0")) == sale
