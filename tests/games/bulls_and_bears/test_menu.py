"""The menu that asks what a space or a card does."""

from typing import get_args

import pytest

from referee.console.draw import plain
from referee.games.bulls_and_bears.rules.effects import EffectKind
from referee.table.replies import Asked, Done
from tests.support.host import FIRST_THROW, converse

AT_A_CARD = f"{FIRST_THROW}teach space 5: draw\nroll 2 3\n"
STEEL = '"U.S. Steel"'

# Each answer to "Who?", and what it makes of an effect. The stock of a holder is asked for last.
OBEYING = {
    "": "{}",
    "e": "everyone {}",
    "o": "everyone else {}",
    "s": "if seat {} else nothing",
    "w": "if seat nothing else {}",
    "m": "everyone if seat {} else nothing",
}
HOLDING = {"i": f"if holding {STEEL} {{}} else nothing", "h": f"everyone if holding {STEEL} {{}} else nothing"}
SIDES = {"a": "each", "t": "treasurer", "l": "left", "r": "right"}


def every_effect():
    """The answers, the stock's number if it has still to be given, and the effect. Figures are at their longest."""
    for flat, rate, verb in (("p", "x", "pay"), ("c", "d", "collect")):
        yield flat, ["99"], ["4"], f"{verb} 9900"
        yield flat, ["9t"], ["4"], f"{verb} 900 times the throw"
        yield rate, ["99", ""], None, f"{verb} 99 per share"
        yield rate, ["99", "4"], None, f"{verb} 99 per share of {STEEL}"
    for letter, verb in (("t", "take"), ("g", "surrender")):
        yield letter, ["4", "9"], [], f"{verb} 900 {STEEL}"
        yield letter, ["s"], ["4"], f"{verb} seat"
    yield "l", [], ["4"], "skip"


def every_lesson():
    for letter, answers, stock, effect in every_effect():
        for who, form in OBEYING.items():
            yield [letter, who, *answers], form.format(effect)
        for who, form in HOLDING.items() if stock is not None else ():
            yield [letter, who, *answers, *stock], form.format(effect)
        for who, side in SIDES.items() if effect != "skip" else ():
            yield [letter, who, *answers], f"{effect} {'to' if letter in 'pxg' else 'from'} {side}"
    yield from [
        (["p", "l", "9900"], "pay 9900 to left"),
        (["d", "", "900", "4"], f"collect 900 per certificate of {STEEL}"),
        (["x", "", "900", ""], "pay 900 per certificate"),
        (["p", "et", "500"], "everyone pay 500 to treasurer"),
        (["b", "4"], f"buy {STEEL}"),
        (["s", "4"], f"sell {STEEL}"),
        (["m", "f", "39"], "forward 39"),
        (["m", "b", "39"], "back 39"),
        (["m", "g", "39"], "go 39"),
        (["m", "r", "39"], "back to 39"),
        (["o", "d"], "draw"),
        (["o", "a"], "again"),
        (["o", "s"], "seat"),
        (["o", "c"], "clock"),
        (["o", "w"], "warrant"),
        (["0"], "nothing"),
        (["h"], 'manual "Smudged"'),
    ]


def test_any_one_effect_takes_at_most_ten_keys_even_when_the_wording_suggests_nothing(play):
    host, kinds = play(FIRST_THROW), set()
    lessons = [("teach card", answers, effect) for answers, effect in every_lesson()]
    for opening, answers, effect in [*lessons, ("teach space 0", ["c", "9900"], "salary 9900")]:
        keys = [*answers, ""]  # The last Enter agrees to what is read back.
        assert isinstance(converse(host.table, f"{opening} Smudged", *keys), Done), effect
        assert host.last == f'{opening} "Smudged": {effect}'
        assert sum(len(key) + 1 for key in keys) <= 10, effect
        taught = host.table.history.now.head.entry.face.effects[0]
        kinds |= {taught.kind, *(leaf.kind for leaf in taught.leaves)}
    assert kinds == set(get_args(EffectKind))


def test_one_key_takes_a_guess_that_is_shown_in_dollars(play):
    host, wording = play(AT_A_CARD), "Steel melon! Holders get $2 a share"
    assert "$200 a certificate" in plain(converse(host.table, wording).question.intro)
    converse(host.table, wording, "")
    assert host.last == f'card "{wording}": everyone collect 2 per share of {STEEL}'


def test_a_guess_comes_first_and_the_options_on_request(play):
    table = play(AT_A_CARD).table
    assert list(converse(table, "Crash! Lose $500").question.choices) == ["y", "n"]
    assert set("pcxdbsgtml0oh") < set(converse(table, "Crash! Lose $500", "n").question.choices)


def by_defaults(host, wording, *answers):
    """Gives these answers, and then takes every default."""
    while isinstance(reply := converse(host.table, wording, *answers), Asked):
        answers = (*answers, "")
    return reply


@pytest.mark.parametrize(
    "wording",
    [
        "Buy 200 Shares General Motors",
        "Buy 100 Shares Eastman Kodak at par",
        "Sell 3 certificates of U.S. Steel",
        "Sell U.S. Steel for $900",
        "Pay $500 and $100 for each corner",
        "Advance 3 spaces, then 2 more",
        "Back 3 horses. Lose $500",
        "Lose 5 turns",
        "The sheriff comes to collect $300",
        "Receive a charge of $400",
        "Take a cruise, $500",
        "Salary for your chauffeur $200",
    ],
)
def test_no_default_drops_a_figure_or_may_turn_a_bill_into_income(play, wording):
    host = play(AT_A_CARD)
    by_defaults(host, wording)
    assert host.last == f'card "{wording}": manual "{wording}"'


@pytest.mark.parametrize(
    ("wording", "letter", "effect"),
    [
        ("Odd levy of $100 per share or so", "x", "pay 100 per share"),
        ("Take 3 certificates of Kodak, if it rains", "t", 'take 300 "Eastman Kodak"'),
        ("Pay $50 times the throw, if it rains", "p", None),
        ("Pay $100 or $500", "p", None),
        ("Pay $200 a certificate, if it rains", "p", None),
        ("Take 1000 shares of Kodak", "t", None),
    ],
)
def test_a_suggested_figure_is_the_printed_one_or_there_is_none(play, wording, letter, effect):
    host = play(AT_A_CARD)
    assert isinstance(by_defaults(host, wording, letter), Done) == bool(effect)
    assert host.last == (f'card "{wording}": {effect}' if effect else "roll 2 3")


def test_several_effects_and_both_sides_can_be_chosen_from_the_choices_alone(play):
    host, wording = play(AT_A_CARD), "Smudged $500"
    assert converse(host.table, wording, "+").question.takes_several
    by_defaults(host, wording, "+", "p l", "+", "t e")
    assert host.last == f'card "{wording}": everyone pay 500 to treasurer, skip'


@pytest.mark.parametrize(
    ("wording", "answers", "effects"),
    [
        ("Pool settlement $600", ["c", "", ""], "collect 600"),
        ("Steel: $2 a share or so", ["d", "h", "", ""], f"everyone collect 2 per share of {STEEL}"),
        ("Take any stock free", ["t", "", "5", ""], 'take 100 "Eastman Kodak"'),
        ("Move 3 spaces forward or back", ["m", "", ""], "back 3"),
        ("Swap places with the richest", [""], 'manual "Swap places with the richest"'),
        ("Dues $100, $500", ["p p", "s", "", "w", ""], "if seat pay 100 else nothing, if seat nothing else pay 500"),
        ("Off you go", ["m", "g", "buy steel"], "go 1"),
    ],
)
def test_the_wording_fills_in_the_answers_and_nothing_counts_until_it_is_read_back(play, wording, answers, effects):
    host = play(AT_A_CARD)
    assert isinstance(converse(host.table, wording, *answers), Asked)
    assert host.last == "roll 2 3"
    converse(host.table, wording, *answers, "")
    assert host.last == f'card "{wording}": {effects}'


def test_the_menu_takes_several_effects_and_reads_them_back_in_dollars(play):
    host = play(FIRST_THROW)
    asked = converse(host.table, "teach space 9 Levy $2", "x l", "", "", "", "")
    assert "$200 a certificate, lose a turn" in " ".join(block.text for block in asked.question.intro)


@pytest.mark.parametrize("line", ["udno", "bob sell zinc", "pay 250", "9 9"])
def test_a_mistyped_entry_does_not_open_the_menu(play, line):
    reply = converse(play(AT_A_CARD).table, line)
    assert not (isinstance(reply, Asked) and reply.question.key == "menu")


@pytest.mark.parametrize("wording", ["Your uncle leaves you a fortune of $300", "Your oil well pays you $300"])
def test_what_is_plainly_given_to_the_player_is_income_by_default(play, wording):
    host = play(AT_A_CARD)
    converse(host.table, wording, "")
    assert host.last == f'card "{wording}": collect 300'
