"""The box's own wording: entered when certain, guessed when likely, and otherwise asked about."""

from pathlib import Path

import pytest

from referee.language.completion import complete
from tests.support.host import FIRST_THROW
from tests.support.talk import verdicts_on

WORDINGS = Path(__file__).with_name("wordings")
AT_A_CARD = f"{FIRST_THROW}teach space 5: draw\nroll 2 3\n"


@pytest.mark.parametrize("path", sorted(WORDINGS.glob("*.tsv")), ids=lambda path: path.stem)
def test_wordings_are_understood_and_none_is_misread(play, path):
    results = verdicts_on(path, play)
    assert [row for verdict, *row in results if verdict == "WRONG"] == []
    if path.stem == "traps":  # These were written only to be misread, and most have no fair meaning.
        assert len([verdict for verdict, *_ in results if verdict.startswith("misguessed")]) <= 0.05 * len(results)
        return
    short = [(verdict, row) for verdict, *row in results if verdict not in ("right", "offered")]
    share = {"given": 0, "awkward": 0.1}.get(path.stem, 0.03)  # The awkward ones were written to be hard.
    assert len(short) <= share * len(results), short
    assert len([row for verdict, row in short if verdict.startswith("misguessed")]) <= 0.02 * len(results), short


def test_a_printed_par_that_is_not_the_stocks_is_named(play):
    refusal = play(f"{FIRST_THROW}roll 2 3").refused("Buy 100 Shares General Motors, Par $600")
    assert "par of $400, not $600" in refusal and "Did you mean" not in refusal


@pytest.mark.parametrize("label", ["All players", "Seat Holders Only", "If you hold Kodak", "Lose a turn"])
def test_a_label_that_bears_on_the_effect_is_wording_unless_it_is_quoted(play, label):
    host = play(AT_A_CARD)
    host.refused(f"{label}: Pay $200")
    host.play(f'"{label}": Pay $200\ncheck ann cash 7300\ncheck bob cash 7500')


@pytest.mark.parametrize(
    ("line", "cash"),
    [
        ("Steel strike: pay 200", 7300),
        ("Kodak bonus: collect 3 per share of kodak", 7800),
        ("Members' Lunch: if seat collect 300 else pay 300", 7200),
        ("Pay $500 or go back 3: pay 500", 7000),
    ],
)
def test_a_label_that_adds_nothing_to_the_effect_needs_no_quotes(play, line, cash):
    play(f"{AT_A_CARD}card {line}\ncheck ann cash {cash}")


def test_no_hint_joins_the_hosts_words_to_an_invented_effect(play):
    assert "collect 300" not in play(AT_A_CARD).refused("Market crashes badly")


def test_a_card_is_one_card_however_its_sum_is_typed(play):
    host = play(f"{AT_A_CARD}Gold: Collect $1,500\nroll 2 3\ngold. collect $1500.00\ncheck bob cash 9000")
    assert len(host.table.state.cards) == 1
    host.play("roll 2 3\nGold: Collect $1,000\ncheck cy cash 8500")


def test_tab_offers_known_cards_first_and_any_word_finds_one(play):
    host = play(f'{AT_A_CARD}teach card "Your rich uncle dies": collect 900\nteach card "Bad tip": pay 200')
    context = host.table.context()
    assert [offer.text for offer in complete("", context)][:2] == ['"Your rich uncle dies"', '"Bad tip"']
    assert complete("unc", context)[0].text == '"Your rich uncle dies"'
    assert 'Did you mean: card "Your rich uncle dies"' in host.refused("uncle rich")


def test_the_boards_numbers_and_a_salary_are_guessed_from_a_sentence(play):
    host = play(FIRST_THROW.partition("teach board")[0])
    assert host.refused("the corner is 27 and there are 36 spaces").endswith("Did you mean: teach board 36 toll 27")
    host.play("36 27")
    for line in ("start pays 200", "Collect $200 salary as you pass Start"):
        assert host.refused(line).endswith("Did you mean: teach start salary 200")
