"""The box's own wording: entered when certain, guessed when likely, and otherwise asked about."""

import pytest

from referee.language.completion import complete
from referee.table.replies import Asked
from tests.games.bulls_and_bears.scoring import WORDINGS, rows_of, score
from tests.support.host import FIRST_THROW, converse

AT_A_CARD = f"{FIRST_THROW}teach space 5: draw\nroll 2 3\n"


@pytest.mark.parametrize("path", sorted(WORDINGS.glob("*.tsv")), ids=lambda path: path.stem)
def test_wordings_are_understood_and_none_is_misread(path):
    results = score(rows_of(path))
    assert [row for verdict, row, _ in results if verdict == "WRONG"] == []
    short = [(verdict, row) for verdict, row, _ in results if verdict not in ("right", "offered")]
    assert len(short) <= (0 if path.stem == "given" else 0.03 * len(results)), short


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
    host = play(f"{AT_A_CARD}Gold! Collect $1,500\nroll 2 3\ngold. collect $1500.00\ncheck bob cash 9000")
    assert len(host.table.state.cards) == 1
    host.play("roll 2 3\nGold! Collect $1,000\ncheck cy cash 8500")


def test_tab_offers_known_cards_first_and_any_word_finds_one(play):
    host = play(f'{AT_A_CARD}teach card "Your rich uncle dies": collect 900\nteach card "Bad tip": pay 200')
    context = host.table.context()
    assert [offer.text for offer in complete("", context)][:2] == ['"Your rich uncle dies"', '"Bad tip"']
    assert complete("unc", context)[0].text == '"Your rich uncle dies"'
    assert 'Did you mean: card "Your rich uncle dies"' in host.refused("uncle rich")


@pytest.mark.parametrize(
    ("wording", "answers", "effects"),
    [
        ("Market crashes. Lose $1000", [""], "pay 1000"),
        ("Pool settlement $600", ["c", "", ""], "collect 600"),
        ("Uncle", ["p", "4", "1500"], "pay 1500 to left"),
        ("Melon, $2 a share or so", ["c", "6", "", "4", "4"], 'everyone collect 2 per share of "U.S. Steel"'),
        ("Take any stock free", ["t", "", "5", ""], 'take 100 "Eastman Kodak"'),
        ("Expelled", ["g", "", "s"], "surrender seat"),
        ("Move 3 spaces forward or back", ["m", "2", ""], "back 3"),
        ("Swap places with the richest", [""], 'manual "Swap places with the richest"'),
        ("Suspension", ["l"], "skip"),
        ("Dues $100, $500", ["p", "7", ""], "if seat pay 100 else nothing"),
    ],
)
def test_the_menu_teaches_any_one_effect_in_ten_keys(play, wording, answers, effects):
    host = play(AT_A_CARD)
    assert isinstance(converse(host.table, wording, *answers), Asked)
    assert host.last == "roll 2 3"
    converse(host.table, wording, *answers, "")
    assert host.last == f'card "{wording}": {effects}'
    assert sum(len(answer) + 1 for answer in [*answers, ""]) <= 10


def test_the_menu_takes_several_effects_and_reads_them_back_in_dollars(play):
    host = play(FIRST_THROW)
    asked = converse(host.table, "teach space 9 Levy $2", "p l", "", "", "")
    assert "$200 a certificate, lose a turn" in " ".join(block.text for block in asked.question.intro)


@pytest.mark.parametrize("line", ["udno", "bob sell zinc", "pay 250", "9 9"])
def test_a_mistyped_entry_does_not_open_the_menu(play, line):
    reply = converse(play(AT_A_CARD).table, line)
    assert not (isinstance(reply, Asked) and reply.question.key == "menu")
