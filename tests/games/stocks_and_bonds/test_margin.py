"""Margin in Stocks & Bonds. Metro, Stryker and Tri-City pay no dividends, which keeps the sums short."""

import pytest

from tests.games.stocks_and_bonds.test_stocks_and_bonds import POST, flat


def year_two(rules="", card="none"):
    """Buying is open. Ann has 10 Metro, bought for $1,000 in cash; Bob has bought nothing."""
    return f"{flat(f'margin=on {rules}')}\n{POST} none\nann buy 10 metro\nnext\n{POST} {card}\nnext"


def year_three(purchase, card, rules=""):
    """Selling is open, and Ann made the purchase last year with every stock at $100."""
    return f"{year_two(rules)}\nann buy {purchase}\nnext\n{POST} {card}"


# Who may borrow


def test_margin_is_off_unless_the_table_asks_for_it(play):
    play(f"""
        {flat()}
        {POST} none
        ann buy 10 metro
        next
        {POST} none
        next
        #! ann buy 10 stryker margin
    """)


def test_a_buyer_on_margin_pays_half_and_owes_half(play):
    play(f"""
        {year_two(card="stryker +17")}
        ann buy 30 stryker margin
        check ann cash 2245
        check ann margin 1755
        check ann worth 5000
    """)


def test_margin_marks_one_lot_of_an_entry(play):
    play(f"""
        {year_two()}
        ann buy 10 tricity, 20 stryker margin, 10 metro
        check ann cash 1000
        check ann margin 1000
    """)


def test_margin_is_allowed_from_the_year_after_that_players_first_cash_purchase(play):
    play(f"""
        {year_two()}
        #! bob buy 10 stryker margin
        #! bob buy 10 metro, 10 stryker margin
        bob buy 1000 bonds
        #! bob buy 10 stryker margin
        next
        {POST} none
        next
        bob buy 10 metro
        bob buy 10 stryker margin
    """)


def test_shares_given_by_hand_are_no_cash_purchase(play):
    play(f"""
        {year_two()}
        transfer 10 metro from ann to bob "a gift"
        next
        {POST} none
        next
        #! bob buy 10 stryker margin
    """)


def test_nobody_buys_on_margin_in_the_last_year(play):
    play(f"""
        {year_two("years=2")}
        #! ann buy 10 stryker margin
        ann buy 10 stryker
    """)


def test_a_stock_at_25_or_less_cannot_be_bought_on_margin(play):
    play(f"""
        {year_two(card="stryker -75 tricity -74")}
        #! ann buy 10 stryker margin
        ann buy 10 stryker
        ann buy 10 tricity margin
        check ann margin 130
    """)


def test_bonds_can_be_bought_on_margin_and_are_never_called(play):
    play(f"""
        {year_three("4000 bonds margin", "none")}
        check ann margin 2000
        check ann cash {2000 + 200 - 100}
    """)


# Balances and the charge


def test_a_player_has_one_balance_for_each_security(play):
    play(f"""
        {year_two()}
        ann buy 10 stryker margin, 10 tricity margin
        ann buy 20 stryker margin
        ann repay stryker
        check ann cash 500
        check ann margin 500
    """)


def test_a_split_leaves_a_balance_unchanged(play):
    play(f"""
        {year_three("20 stryker margin", "stryker +50")}
        check ann stryker 40
        check ann margin 1000
    """)


@pytest.mark.parametrize(("total", "charge"), [(1000, 50), (999, 49), (990, 49), (980, 49), (20, 1), (19, 0)])
def test_the_charge_drops_the_last_digit_and_halves_less_any_half_dollar(play, total, charge):
    play(f"""
        {year_two()}
        ann buy 30 stryker margin
        ann repay stryker {1500 - total}
        next
        {POST} none
        check ann cash {1000 + total - charge}
        check ann margin {total}
    """)


def test_the_charge_is_on_the_total_and_not_on_each_balance(play):
    # Two balances of $510 cost $51 together, and would cost $50 apart.
    play(f"""
        {year_two(card="stryker +2 tricity +2")}
        ann buy 10 stryker margin, 10 tricity margin
        next
        {POST} none
        check ann cash {2980 - 51}
    """)


def test_the_charge_is_paid_every_year_that_a_balance_is_carried_into(play):
    play(f"""
        {year_three("20 stryker margin", "none")}
        check ann cash 2950
        next
        next
        {POST} none
        check ann cash 2900
    """)


# Repaying


def test_a_sale_repays_the_balance_and_not_half_the_proceeds(play):
    play(f"""
        {year_three("20 stryker margin", "stryker -40")}
        ann sell 20 stryker
        check ann cash {2950 + 1200 - 1000}
        check ann margin 0
    """)


def test_selling_any_of_a_security_repays_its_whole_balance_and_no_other(play):
    play(f"""
        {year_three("40 stryker margin, 10 tricity margin", "none")}
        ann sell 10 stryker
        check ann cash {1375 + 1000 - 2000}
        check ann margin 500
    """)


def test_a_sale_is_refused_if_cash_and_proceeds_cannot_repay_the_balance(play):
    play(f"""
        {year_three("70 stryker margin", "none")}
        check ann cash 325
        #! ann sell 30 stryker
        ann sell 40 stryker
        check ann cash 825
    """)


def test_repay_pays_one_balance_or_a_stated_part_of_it(play):
    play(f"""
        {year_two()}
        ann buy 20 stryker margin
        #! ann repay metro
        #! ann repay stryker 0
        #! ann repay stryker 1001
        ann repay stryker 475
        check ann margin 525
        ann repay stryker
        check ann margin 0
        check ann cash 2000
        check ann stryker 20
    """)


def test_repay_takes_cash_that_the_player_has(play):
    play(f"""
        {year_two()}
        ann buy 50 stryker margin
        #! ann repay stryker
    """)


def test_repay_needs_an_open_floor_whether_selling_or_buying(play):
    play(f"""
        {year_two()}
        ann buy 20 stryker margin
        next
        #! ann repay stryker 100
        {POST} none
        ann repay stryker 100
        next
        ann repay stryker 100
        check ann margin 800
    """)


# Calls


@pytest.mark.parametrize(
    ("price", "cash", "margin", "shares"), [(26, 2950, 1000, 20), (25, 1950, 0, 20), (0, 1950, 0, 0)]
)
def test_a_balance_is_charged_and_then_called_at_25_or_less(play, price, cash, margin, shares):
    play(f"""
        {year_three("20 stryker margin", f"stryker -{100 - price}")}
        check ann cash {cash}
        check ann margin {margin}
        check ann stryker {shares}
    """)


def test_income_is_paid_before_a_call_and_helps_to_meet_it(play):
    # Ann carries $1,000 into a $50 charge and a $1,000 call. The bond's $50 makes up the difference.
    play(f"""
        {year_three("1000 bonds, 20 stryker margin", "stryker -75", "cash=4000")}
        check ann cash 0
        check ann worth 2500
        next
    """)


def test_a_call_beyond_cash_is_a_debt_that_counts_against_worth_and_leaves_cash_alone(play):
    play(f"""
        {year_three("50 stryker margin", "stryker -75")}
        check ann cash 1375
        check ann margin 0
        check ann worth {1375 + 1000 + 1250 - 2500}
    """)


def test_called_shares_are_sold_in_any_part_and_the_debt_is_paid_once_cash_covers_all_of_it(play):
    play(f"""
        {year_three("50 stryker margin", "stryker -75")}
        ann sell 10 stryker
        check ann cash 1625
        ann sell 30 stryker
        check ann cash 2375
        #! next
        ann sell 10 metro
        check ann cash 875
        check ann stryker 10
        next
    """)


def test_a_debtor_can_only_sell_and_holds_up_next_while_others_trade(play):
    host = play(f"""
        {flat("margin=on floor=open")}
        {POST} none
        ann buy 10 metro
        next
        {POST} none
        ann buy 40 stryker margin, 10 tricity margin
        next
        {POST} stryker -75
        #! ann buy 10 stryker
        #! ann repay tricity 10
        bob buy 10 stryker
    """)
    assert "Ann" in host.refused("next")
    host.play("ann sell 10 metro\ncheck ann cash 375\nann buy 10 stryker\nnext")


def test_a_debt_is_paid_when_cash_comes_by_hand(play):
    play(f"""
        {year_three("50 stryker margin", "stryker -75")}
        transfer 1125 from bob to ann "a loan"
        check ann cash 0
        next
    """)


def test_a_player_who_can_raise_exactly_the_debt_stays_in(play):
    # $1,370 of cash, $130 of Metro and $1,000 of Stryker, against $2,500.
    play(f"""
        {year_three("50 stryker margin", "stryker -80 metro -87", "cash=4995")}
        #! check ann out
        ann sell all stryker, all metro
        check ann cash 0
        next
    """)


def test_a_player_who_cannot_raise_the_debt_is_bankrupt_at_once_and_surrenders_everything(play):
    play(f"""
        {year_three("50 stryker margin", "stryker -80 metro -87", "cash=4994")}
        check ann out
        check ann cash 0
        check ann metro 0
        check ann stryker 0
        #! ann sell 10 metro
        next
    """)


@pytest.mark.parametrize(("cash", "check"), [(5125, "#! check"), (5124, "check")])
def test_only_the_surplus_of_a_holding_on_margin_can_be_raised(play, cash, check):
    # At best $1,500 of cash, $400 of Metro and $100 over the Tri-City balance, against $2,000.
    play(f"""
        {year_three("40 stryker margin, 10 tricity margin", "metro -60 stryker -100 tricity -40", f"cash={cash}")}
        {check} ann out
    """)


def test_a_holding_worth_less_than_its_balance_takes_nothing_from_what_can_be_raised(play):
    # $1,375 of cash and $700 of Metro cover $2,000, until Tri-City is sold $200 under its balance.
    play(f"""
        {year_three("40 stryker margin, 10 tricity margin", "metro -30 stryker -100 tricity -70")}
        #! check ann out
        #! ann sell 10 tricity
        ann sell 10 metro
        check ann cash 75
        check ann margin 500
    """)


def test_the_game_ends_when_a_call_ruins_the_last_player(play):
    host = play(f"""
        {year_two()}
        bob leave
        ann buy 70 stryker margin
        next
        {POST} stryker -100
        check ann out
        #! next
    """)
    assert host.table.state.finished


# The reserve


@pytest.mark.parametrize(("cash", "mark"), [(5200, ""), (5199, "#!")])
def test_a_purchase_must_leave_next_years_charge(play, cash, mark):
    play(f"""
        {year_two(f"cash={cash}")}
        {mark} ann buy 80 stryker margin
    """)


def test_a_cash_purchase_must_leave_next_years_charge_too(play):
    play(f"""
        {year_two()}
        ann buy 20 stryker margin
        #! ann buy 3000 bonds
        ann buy max bonds
        check ann bonds 2000
    """)


def test_max_on_margin_leaves_next_years_charge(play):
    play(f"""
        {year_two()}
        ann buy max stryker margin
        check ann stryker 70
        check ann cash 500
    """)


def test_a_repayment_must_leave_next_years_charge(play):
    # The charge is $157 after either repayment, and Ann has $500.
    play(f"""
        {year_two()}
        ann buy 70 stryker margin
        #! ann repay stryker 344
        ann repay stryker 343
        check ann cash 157
        next
    """)


def test_a_player_who_is_short_is_named_by_next_and_may_sell_during_buying(play):
    host = play(f"""
        {year_three("80 stryker margin", "none", "cash=5200")}
        check ann cash 0
        next
    """)
    refusal = host.refused("next")
    assert "Ann" in refusal
    assert "Bob" not in refusal
    host.play("""
        ann sell 10 metro
        #! ann sell all stryker
        next
        check year 4
    """)


def test_next_bankrupts_a_player_whom_no_sales_could_leave_with_the_charge(play):
    # Metro's $190 is short of the $200 charge, and Stryker is worth $1,600 less than its balance.
    play(f"""
        {year_three("80 stryker margin", "metro -81 stryker -70", "cash=5200")}
        next
        #! check ann out
        next
        check ann out
        check year 4
    """)


def test_next_waits_for_a_player_whose_sales_could_just_cover_the_charge(play):
    play(f"""
        {year_three("80 stryker margin", "metro -80 stryker -70", "cash=5200")}
        next
        #! next
        ann sell 10 metro
        next
        #! check ann out
    """)


def test_a_sale_at_a_loss_counts_when_it_lowers_the_charge_by_more(play):
    # Metro's $100 is short of the $200 charge, but covers the $80 lost in selling Stryker and ending the charge.
    play(f"""
        {year_three("80 stryker margin", "metro -90 stryker -51", "cash=5200")}
        next
        #! next
        ann sell 10 metro
        ann sell all stryker
        check ann cash 20
        next
        #! check ann out
    """)


def test_negative_worth_bankrupts_nobody_who_holds_the_charge_before_the_last_year(play):
    play(f"""
        {year_three("70 stryker margin", "metro -90 stryker -70")}
        next
        next
        #! check ann out
        check year 4
    """)


# The last year


def test_every_balance_is_repaid_as_the_last_year_ends_and_closing_has_no_charge_or_call(play):
    play(f"""
        {year_three("20 stryker margin", "none", "years=3")}
        next
        check ann margin 1000
        next
        check ann margin 0
        check ann cash 1950
        {POST} stryker -80
        check ann cash 1950
        check ann worth 3350
    """)


def test_the_last_year_cannot_end_until_cash_covers_the_whole_margin_total(play):
    play(f"""
        {year_three("40 stryker margin", "none", "years=3")}
        next
        check ann cash 1900
        #! next
        ann sell 10 metro
        next
        check ann cash 900
        check ann stryker 40
    """)


def test_a_purchase_in_the_last_year_must_leave_the_whole_margin_total(play):
    play(f"""
        {year_three("20 stryker margin", "none", "years=3")}
        next
        #! ann buy 20 tricity
        ann buy max tricity
        check ann tricity 10
    """)


@pytest.mark.parametrize(("cash", "mark"), [(5075, "#!"), (5074, "")])
def test_the_last_next_bankrupts_a_player_only_if_their_worth_is_negative(play, cash, mark):
    # At best $400 of cash, $1,000 of Metro and $2,100 of Stryker, against $3,500.
    play(f"""
        {year_three("70 stryker margin", "stryker -70", f"years=3 cash={cash}")}
        next
        {mark} next
        {mark} check ann out
    """)


def test_finish_ranks_players_by_worth_less_all_that_they_owe(play):
    play(f"""
        {year_three("50 stryker margin", "stryker -75")}
        finish
        check ann worth 1125
        check winner bob
    """)


def test_a_debtor_who_leaves_no_longer_holds_up_the_year(play):
    play(f"""
        {year_three("50 stryker margin", "stryker -75")}
        ann leave
        next
        next
        check year 4
    """)


def test_what_a_player_owes_counts_a_called_balance(play):
    host = play(year_three("60 stryker margin", "stryker -80"))
    assert "Ann's debt, now: $3,000.\n  That is $3,000 of called debt." in host.play("what does ann owe")


def test_a_whole_balance_is_paid_off_in_plain_words(play):
    host = play(year_three("10 stryker margin", "none"))
    assert host.refused("ann pays off her stryker").endswith("Did you mean: Ann repay all Stryker")
