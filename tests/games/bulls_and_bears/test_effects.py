"""What spaces and cards do in Bulls and Bears, and how the referee learns them from the box."""

import pytest

from tests.support.host import BOX, FIRST_THROW, referee

NEW = "new bulls-and-bears ann bob cy"
STOCKS = "Acme Copper 300\nDelta Rail 600\nHarbor Oil 700"
# Bob holds five General Electric, so the fee is $1,000 and the toll $200.
CORNER = 'transfer 400 electric from exchange to bob "corner"\n'
OTHERS_THROW = "teach space 3: nothing\nmove bob 0\nmove cy 0\nroll 1 2\nroll 1 2\n"


@pytest.fixture
def game(play):
    """Plays on from Ann's first throw."""
    return lambda transcript: play(FIRST_THROW + transcript)


def lands(effects):
    """Ann throws a five onto these effects."""
    return f"teach space 5: {effects}\nroll 2 3\n"


def draws(effects):
    """Ann throws a five onto an X, and draws these effects."""
    return f"{lands('draw')}card {effects}\n"


on_a_space_and_a_card = pytest.mark.parametrize("meets", [lands, draws])


# Each effect


@on_a_space_and_a_card
def test_nothing_changes_nothing(game, meets):
    game(f"{meets('nothing')} check ann worth 11100\ncheck ann space 5\ncheck turn bob")


@on_a_space_and_a_card
def test_buy_takes_one_certificate_at_the_throws_price(game, meets):
    game(f"{meets('buy kodak')} check ann kodak 200\ncheck ann cash 7000")


@on_a_space_and_a_card
def test_sell_orders_one_certificate_sold_at_the_throws_price(game, meets):
    game(f"{meets('sell kodak')} settle\ncheck ann kodak 0\ncheck ann cash 8000")


@pytest.mark.parametrize("order", ["buy electric", "sell electric"])
def test_buy_and_sell_on_a_card_carry_no_corner_fee(game, order):
    game(f"{CORNER}{draws(order)} #! bob claim")


@on_a_space_and_a_card
@pytest.mark.parametrize(("verb", "sign"), [("pay", -1), ("collect", 1)])
@pytest.mark.parametrize(
    ("sum_", "amount"),
    [
        ("300", 300),
        ("1 per share", 1000),
        ("200 per certificate", 2000),
        ("2 per share of oil", 600),
        ("300 per certificate of oil", 900),
    ],
)
def test_pay_and_collect_are_with_the_exchange_flat_or_by_holding(game, meets, verb, sign, sum_, amount):
    host = game(f'transfer 200 oil from exchange to ann "ten in all"\n{meets(f"{verb} {sum_}")}')
    host.play(f"check ann cash {7500 + sign * amount}\ncheck bob cash 7500")


def test_a_sum_per_share_of_a_stock_not_held_is_nothing(game):
    game(f"ann sell oil\n{lands('pay 5 per share of oil')} check ann cash 8200\ncheck turn bob")


def test_pay_to_each_pays_every_other_player_still_in(game):
    game(f"cy leave\n{lands('pay 200 to each')} check ann cash 7300\ncheck bob cash 7700")


def test_collect_from_each_opens_a_bill_for_each_payer(game):
    game(f"""
        bill bob 7400 to bank "fine"
        {lands("collect 200 from each")}
        check cy cash 7300
        check ann cash 7700
        check turn ann
        #! roll 1 2
        bob sell boston
        check ann cash 7900
        check turn bob
    """)


def test_draw_waits_for_one_card(game):
    game(f"#! card nothing\n{lands('draw')} #! roll 1 2\ncard collect 300\n#! card collect 300\ncheck ann cash 7800")


def test_seat_sells_a_seat_for_500(game):
    game(f"{lands('seat')} check ann seat 1\ncheck ann cash 7000")


def test_teaching_the_clock_teaches_the_space_three_ahead_as_pay_1000(game):
    game("teach space 5: clock\nroll 3 5\ncheck ann cash 6500\ncheck turn bob")


def test_warrant_is_kept(game):
    game(f"{draws('warrant')} check ann warrant 1")


@on_a_space_and_a_card
@pytest.mark.parametrize(("move", "space"), [("forward 4", 9), ("back 2", 3), ("go 17", 17), ("back 7", 38)])
def test_forward_back_and_go_obey_the_space_reached_at_the_last_throws_price(game, meets, move, space):
    game(f"teach space {space}: buy kodak\n{meets(move)} check ann space {space}\ncheck ann cash 7000")


def test_a_space_reached_by_a_card_carries_the_corner_fee(game):
    game(f"{CORNER} teach space 7: buy electric\n{draws('forward 2')} bob claim\ncheck ann cash 6000")


def test_a_move_by_a_card_does_not_lapse_a_fee(game):
    game(f"{CORNER}{lands('buy electric, draw')} card back 5\nbob claim\ncheck ann cash 6000")


@pytest.mark.parametrize("move", ["forward 35", "go 0"])
def test_forward_and_go_travel_forward_and_pay_the_toll(game, move):
    game(f"{CORNER}{draws(move)} check ann space 0\ncheck ann cash 7300")


def test_the_exemption_covers_a_toll_met_by_a_card(game):
    game(f"{CORNER} teach space 2: clock\nroll 1 1\nteach space 8: go 0\nroll 1 2\ncheck ann cash 6500")


@pytest.mark.parametrize(("steps", "cash"), [(14, 7500), (15, 7300), (16, 7500)])
def test_going_back_the_toll_is_due_only_for_stopping_on_the_last_corner(game, steps, cash):
    game(f"{CORNER} teach space {45 - steps}: nothing\n{draws(f'back {steps}')} check ann cash {cash}")


def test_skip_loses_the_next_turn_only(game):
    game(f"{lands('skip')}{OTHERS_THROW} check turn bob\n{OTHERS_THROW} check turn ann")


def test_skips_add_up(game):
    game(f"{lands('skip, skip')}{OTHERS_THROW * 2} check turn bob\n{OTHERS_THROW} check turn ann")


def test_skip_does_not_cancel_a_doubles_throw(game):
    game(f"teach space 2: skip\nroll 1 1\ncheck turn ann\nroll 1 2\nnothing\n{OTHERS_THROW} check turn bob")


@pytest.mark.parametrize(("holder", "cash"), [("ann", 8500), ("bob", 7300)])
def test_if_seat_gives_the_privilege_only_to_a_seat_holder(game, holder, cash):
    host = game(f'transfer 1 seat from exchange to {holder} "seated"')
    host.play(f"{lands('if seat collect 1000 else pay 200')} check ann cash {cash}")


def test_manual_shows_its_text_and_takes_bills_transfers_and_moves_until_settle(game):
    host = game('teach space 5: manual "Swap places with the richest"')
    assert "Swap places with the richest" in host.play("roll 2 3")
    host.play("""
        bill ann 700 to bank "card"
        transfer 100 kodak from bob to ann "card"
        move ann 1
        check turn ann
        #! roll 1 2
        settle
        check ann cash 6800
        check ann kodak 200
        check ann space 1
        check turn bob
    """)


# Chains and loops


def test_spaces_chained_in_one_move_share_one_bill(game):
    game(f"teach space 7: pay 7500\n{lands('pay 100, forward 2')} check ann space 7\ncheck ann cash 7500")


def test_a_chain_pauses_at_an_unknown_space_and_goes_on_when_it_is_taught(game):
    game(f"{lands('pay 100, forward 2')} forward 3\npay 200\ncheck ann space 10\ncheck ann cash 7200\ncheck turn bob")


def test_a_loop_stops_at_the_first_repeated_space_which_acts_as_manual(game):
    game(f"""
        teach space 7: back 2
        {lands("pay 100, forward 2")}
        check ann space 5
        #! roll 1 2
        settle
        check ann cash 7400
        check turn bob
    """)


def test_a_card_that_leads_to_an_x_draws_again(game):
    game(f"teach space 7: draw\n{draws('forward 2')} card collect 300\ncheck ann cash 7800\ncheck turn bob")


# Learning the box


def test_set_up_takes_bare_answers(play):
    host = play(f"{NEW}\n{STOCKS}\n40 30\ntreasurer ann\ncheck ann worth 11100\nann sell acme\ncheck ann cash 7800")
    host.play(f"{CORNER} move ann 29\nroll 5 6\ncheck ann space 0\ncheck ann cash 7600")


@pytest.mark.parametrize("answer", ["Acme Copper", "300", "Acme Copper 350", "Acme Copper 0"])
def test_a_stock_needs_a_name_and_a_par_in_hundreds(play, answer):
    play(NEW).refused(answer)


@pytest.mark.parametrize("answer", ["40", "30 40", "40 40", "40 0"])
def test_the_board_needs_a_size_and_a_last_corner_on_it(play, answer):
    play(f"{NEW}\n{STOCKS}").refused(answer)


def test_there_is_no_ninth_stock(game):
    game('#! teach stock "Ninth Bank" 900')


def test_the_walk_numbers_the_spaces_and_done_closes_the_circuit(play):
    play(f"""{NEW}\n{STOCKS}
        teach board
        Buy 100 Shares U.S. Steel
        X
        pay 500
        Seat on Stock Exchange
        collect 200
        done
        5
        treasurer ann
        roll 1 2
        check ann cash 7000
        roll 1 3
        check bob seat 1
        roll 3 4
        check cy space 1
        check cy steel 200
    """)


def test_an_unknown_space_is_asked_once_and_read_back_in_dollars(game):
    host = game("roll 2 3\n#! roll 2 3")
    assert "$800" in host.play("pay 1 per share")
    host.play("roll 2 3\ncheck bob cash 6700")


def test_teaching_a_space_again_changes_later_landings_only(game):
    game(f"{lands('pay 500')} teach space 5: pay 100\nroll 2 3\ncheck ann cash 7000\ncheck bob cash 7400")


def test_a_known_space_is_announced_by_its_label(game):
    assert "Transfer Tax" in game('teach space 5 "Transfer Tax": pay 1 per share').play("roll 2 3")


def test_a_card_is_remembered_by_name(game):
    game(f"{draws('tip: collect 300')} roll 2 3\n#! card rumour\ntip\ncheck bob cash 7800")


@pytest.mark.parametrize(
    ("wording", "then"),
    [
        ("Buy 100 Shares U.S. Steel", "check ann steel 200"),
        ("Sell 100 Shares Boston & Maine", "settle\ncheck ann cash 8000"),
        ("Pay Transfer Tax $1.00 Per Share", "check ann cash 6700"),
        ("Pay $1,000 Statistical Service", "check ann cash 6500"),
        ("Pay $1000 to Exchange—Statistical Service", "check ann cash 6500"),
        ("Seat on Stock Exchange", "check ann seat 1"),
        ("Seat on Stock Exchange — Price $500.", "check ann seat 1"),
        ("X", "card nothing"),
        ("3 P.M. Clock", "check ann space 8"),
        ("Dividend $2 per share U.S. Steel", "check ann cash 7700"),
        ("Pay each player $100", "check bob cash 7600"),
        ("Go to Start", "check ann space 0"),
    ],
)
def test_the_boxs_own_wording_is_understood(game, wording, then):
    game(f"roll 2 3\n{wording}\n{then}\ncheck turn bob")


def accepted(host, lines):
    """Those of the lines that are not refused. Each is undone."""
    taken = []
    for line in lines:
        try:
            host.play(line)
        except AssertionError:
            continue
        taken.append(line)
        host.play("undo")
    return taken


UNCLEAR = {
    "no plain sum": ["Interest $200", "Stock split", "Pay 10% of your cash", "Pay $500 or go back 3"],
    "another order": ["Buy 200 Shares U.S. Steel", "Buy 100 Shares General", "Each player pays $100"],
    "cents": ["Pay Transfer Tax $1.50 Per Share", "Pay Transfer Tax $.50 Per Share"],
    "a player as the other party": ["Pay $500 to Bob", "Collect $500 from Bob", "Pay $500 to the richest"],
    "someone else pays": ["Exchange will pay $500", "Others pay $100", "bob pay cy 500"],
    "a condition": ["Non-members pay $500", "Pay $500 Members exempt", "Pay $500 next time round"],
    "a denial": ["Do not pay $500", "Don't pay $500", "Lose dividend $300"],
    "an unknown stock": ["Dividend $2 per share on Railroads", "Railroad dividend $2 per share"],
    "a second effect": ["Pay $300 lose Warrant"],
}


@pytest.mark.parametrize("kind", UNCLEAR)
def test_unclear_wording_is_refused_rather_than_misread(game, kind):
    assert accepted(game("roll 2 3"), UNCLEAR[kind]) == []


@pytest.mark.parametrize("wording", ["Rent received $300", "Rent income $300", "Tax rebate $300"])
def test_wording_for_income_is_never_read_as_a_payment(game, wording):
    host = game("roll 2 3")
    if accepted(host, [wording]):
        host.play(f"{wording}\ncheck ann cash 7800")


def test_a_mistyped_entry_is_not_learned_as_a_card(game):
    game(lands("draw")).refused("bob pay cy with warrant for 300")


@pytest.mark.parametrize("lesson", ["40: nothing", "5: pay 250", "5: go 40", "5: buy tin", "5: forward 0", "5:"])
def test_a_lesson_that_cannot_be_played_is_refused(game, lesson):
    game("").refused(f"teach space {lesson}")


def test_show_board_lists_what_is_known(game):
    rows = game('teach space 17 "Rent": pay 500').play("show board").splitlines()
    listed = {int(row.split()[0]): row for row in rows if row.split()[0].isdigit() and "known" not in row}
    assert "Start" in listed[0]
    assert "U.S. Steel" in listed[1]
    assert "Rent" in listed[17]
    assert 16 not in listed


# Editions

LESSONS = 'teach space 5 "Pool": draw\nteach card tip: if seat collect 900 else collect 300\n'
USES_THEM = "treasurer ann\nroll 2 3\ncard tip\ncheck ann cash 7800\n"


def test_an_edition_file_teaches_the_box_and_the_game_keeps_its_own_copy(play, tmp_path):
    path = tmp_path / "box.txt"
    path.write_text(f"# Our box\n{BOX}{LESSONS}")
    host = play(f"{NEW} edition={path}")
    path.unlink()
    host.reopen()
    host.play(USES_THEM)


@pytest.mark.parametrize("fault", ["teach space 9: dance", "teach space 40: nothing", "roll 3 4"])
def test_a_fault_in_an_edition_file_is_named_by_its_line(play, tmp_path, fault):
    path = tmp_path / "box.txt"
    path.write_text(f"# Our box\n\n{BOX.strip()}\n{fault}\n{LESSONS}")
    assert "line 7" in play("").refused(f"{NEW} edition={path}")


def test_a_missing_edition_file_is_refused_by_name(play, tmp_path):
    assert "lost.txt" in play("").refused(f"{NEW} edition={tmp_path / 'lost.txt'}")


def test_an_exported_edition_teaches_another_table(play, tmp_path):
    first, path = play(FIRST_THROW + LESSONS), tmp_path / "box.txt"
    assert referee("export", first.path, "--format", "edition", "-o", path).returncode == 0
    play(f"{NEW} edition={path}\n{USES_THEM}")


def test_edition_learned_takes_the_board_of_earlier_games(tmp_path):
    games = [
        FIRST_THROW + LESSONS,
        f"{NEW} edition=learned\n{USES_THEM}roll 3 4\npay 200\n",
        f"{NEW} edition=learned\n{USES_THEM}roll 3 4\ncheck bob cash 7300\n",
    ]
    for number, transcript in enumerate(games):
        done = referee("play", tmp_path / f"{number}.game", stdin=transcript)
        assert done.returncode == 0, done.stderr


def test_a_clock_taught_before_the_size_is_known_wraps_its_service_round_the_board(play):
    host = play(f"new bulls-and-bears ann bob cy\nteach space 39: clock\n{BOX} treasurer ann\nroll 1 1")
    assert "space 42" not in host.play("check ann cash 6500\nshow edition")
