"""A line goes in at once only if every word and sign in it is accounted for, and a command is guessed as no other."""

import pytest

from referee.core.rules import Refusal
from referee.language.errors import Guessed
from referee.language.grammar import Query
from referee.sitting.sitting import Request
from referee.table.replies import Asked, Refused
from tests.support.host import FIRST_THROW, YEAR_ONE, converse
from tests.support.talk import TALK

AT_A_CARD = f"{FIRST_THROW}teach space 5: draw\nroll 2 3\n"
CERTAIN = {
    "sb-throw": ["rolled a 7", "we rolled a three and a four", "roll 7"],
    "sb-card": ["stryker goes up ten points", "stryker +17", "card metro down 5"],
    "sb-selling": ["dad sells his valley", "ann sold twenty shares of stryker", "bob passes", "next"],
    "sb-buying": ["bob buys 10 metro", "bob has bought twenty shares of pioneer", "make that 10 valley", "undo"],
    "bb-throw": ["ruth sells kodak to walt for 900", "walt bought ruth's kodak for nine hundred dollars"],
    "bb-claim": ["sam claims his fee"],
    "bb-card": ["Pay $500", "Receive $500 dividend", "Pay Transfer Tax $1.00 Per Share", "Go back three spaces"],
    "bb-space": ["Buy 100 Shares General Motors, Par $400", "Lose a turn"],
}
EXTRAS = ["waived", "only", "again", "never", "was", "said", "already", "zorp", "?", "%", "*", "/", "~", "=", "≠"]


def at(play, situation):
    return play((TALK / "situations" / f"{situation}.txt").read_text())


def outcome(host, line):
    """The entries that would go in at once, and the guess. Nothing is saved."""
    try:
        plan = host.table.plan(Request(line))
    except Refusal as refusal:
        return [], refusal.line if isinstance(refusal, Guessed) else ""
    return [] if isinstance(plan, Query) else [moment.record.header.canonical for moment in plan], ""


@pytest.mark.parametrize("situation", CERTAIN)
def test_one_more_word_or_sign_anywhere_makes_a_line_uncertain(play, situation):
    host = at(play, situation)
    for line in CERTAIN[situation]:
        assert outcome(host, line)[0], line
        words = line.split()
        spoilt = [" ".join([*words[:n], extra, *words[n:]]) for extra in EXTRAS for n in range(len(words) + 1)]
        for n, word in enumerate(words):
            spoilt += [" ".join([*words[:n], glued, *words[n + 1 :]]) for glued in (f"{word}?", f"{word}*", f"~{word}")]
        assert [other for other in spoilt if outcome(host, other)[0]] == []


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("Receive $500 tax bill", "pay 500"),
        ("Receive $300 dividend", None),
        ("Collect $500 fine", "collect 500"),
        ("Your broker has absconded. Pay $300", "pay 300"),
        ("Pay $500?", "pay 500"),
        ("Collect - $500", "collect 500"),
        ("Collect -$500", ""),
        ("Collect $-500", ""),
        ("Pay $500, waived", ""),
        ("Pay $500 (cancelled)", ""),
        ("Pay $500 refunded", "pay 500"),
        ("Advance 3 spaces, void", ""),
    ],
)
def test_wording_with_a_word_or_sign_left_over_is_a_guess_or_nothing(play, line, guess):
    entered, guessed = outcome(play(AT_A_CARD), line)
    assert bool(entered) == (guess is None)
    assert guessed.rpartition('": ')[2] == (guess or "")


@pytest.mark.parametrize("line", ["Collect -$500", "Collect $500?"])
def test_a_sign_tells_a_wording_from_the_known_card_that_it_resembles(play, line):
    play(f"{AT_A_CARD}Collect $500\nroll 2 3").refused(line)


def test_a_question_mark_makes_an_entry_a_guess_and_leaves_a_question_alone(play):
    host = play(YEAR_ONE)
    assert outcome(host, "ann buys 10 metro?") == ([], "Ann buy 10 Metro")
    assert outcome(host, "next?") == ([], "next")
    assert host.play("log ann?") == host.play("log ann")


def test_two_throws_are_never_guessed_as_one(play):
    assert outcome(at(play, "sb-throw"), "3; rolld 4") == ([], "")


def test_only_corrects_the_last_entry_and_never_makes_a_new_one(play):
    host = play(f"{YEAR_ONE}ann buy 20 metro")
    assert outcome(host, "ann only bought 10 metro") == ([], "amend 5 Ann buy 10 Metro")
    assert outcome(host, "bob only bought 20 metro") == ([], "")
    host.play("bob buy 10 valley")
    assert outcome(host, "ann only bought 10 metro") == ([], "")
    assert "`amend N …`" in host.refused("ann only bought 10 metro")


@pytest.mark.parametrize("situation", ["sb-throw", "sb-card", "sb-buying", "bb-throw", "bb-sell-order", "bb-card"])
def test_a_line_that_begins_with_a_command_is_guessed_only_as_that_command(play, situation):
    host = at(play, situation)
    tails = ["new", "next", "done", "that", "none", "7", "3 4", "10 metro bob", "stryker +5", "pay $500", "sell it"]
    commands = [verb.name for verb in host.table.context().verbs if not verb.by_player]
    guesses = {(name, tail): outcome(host, f"{name} {tail}")[1] for name in commands for tail in tails}
    assert {"qr", "export"} <= set(commands)
    assert {line: guess for line, guess in guesses.items() if guess and line[0] not in guess.split()[:3]} == {}


@pytest.mark.parametrize(
    ("game", "line", "entry"),
    [
        (f"{YEAR_ONE}ann buy 10 metro, 10 valley", "make that 20 valley", "amend 5 Ann buy 10 Metro, 20 Valley"),
        (f"{YEAR_ONE}ann buy 10 metro", "make that 10 valley and 10 shady", "amend 5 Ann buy 10 Valley, 10 Shady"),
        (
            f"{YEAR_ONE}transfer 100 from bank to ann tip",
            "make that 150",
            'amend 5 transfer 150 from broker to Ann "tip"',
        ),
        (YEAR_ONE.replace("none", "stryker -10"), "make that 15", "amend 4 card Stryker -15"),
        (YEAR_ONE.replace("card none", ""), "make that 9", "amend 3 roll 9"),
        (f"{FIRST_THROW}ann sell kodak", "make that steel", 'amend 7 Ann sell "U.S. Steel"'),
        (f"{FIRST_THROW}ann sell kodak", "that was bob", 'amend 7 Bob sell "Eastman Kodak"'),
        (f"{FIRST_THROW}ann sell acme to cy for 100", "make that 900", 'amend 7 Ann sell "Acme Copper" to Cy for 900'),
    ],
)
def test_a_plain_correction_replaces_its_like_in_any_kind_of_entry(play, game, line, entry):
    assert outcome(play(game), line) == ([entry], "")


def test_a_correction_that_could_be_of_two_things_is_no_guess(play):
    assert outcome(play(f"{YEAR_ONE}ann buy 10 metro, 10 valley"), "make that 20") == ([], "")
    assert outcome(play(f"{FIRST_THROW}23\npay 500"), "make that 600") == ([], "")


@pytest.mark.parametrize("word", ["zorp", "blithely", "seems glum"])
@pytest.mark.parametrize(
    ("situation", "order"),
    [
        ("sb-buying", "{} bob buys 10 metro"),
        ("sb-buying", "bob {} buys 10 metro"),
        ("sb-buying", "bob buys 10 metro {}"),
        ("sb-buying", "bob buys 10 metro, {}"),
        ("sb-selling", "ann {} 10 stryker"),
        ("sb-card", "stryker {} goes up 17"),
        ("bb-throw", "ruth {} rolls 3 4"),
        ("bb-throw", "walt {} sells kodak to sam for 500"),
        ("bb-card", "You {} collect $300"),
        ("bb-card", "You {} a $300 tax"),
    ],
)
def test_an_unknown_word_that_could_govern_the_order_gets_no_guess(play, situation, order, word):
    assert outcome(at(play, situation), order.format(word)) == ([], "")


@pytest.mark.parametrize(
    ("situation", "line", "guess"),
    [
        ("sb-buying", "bob feels zorp, he takes 10 metro", "Bob buy 10 Metro"),
        ("sb-buying", "bob buys 10 metro and is done", "Bob buy 10 Metro; Bob pass"),
        ("sb-selling", "ann sells 10 stryker, bob passes", "Ann sell 10 Stryker; Bob pass"),
        ("bb-claim", "sam collects, then walt rolls 2 and 3", "Sam claim Ruth; roll 2 3"),
        ("bb-card", "Return to Start", 'card "Return to Start": go 0'),  # Backward, it would pass no toll.
    ],
)
def test_chat_in_a_clause_of_its_own_and_a_second_sentence_are_guessed(play, situation, line, guess):
    assert outcome(at(play, situation), line) == ([], guess)


def test_a_command_that_is_refused_does_not_open_the_menu_of_a_card(play):
    table = play(AT_A_CARD).table
    assert isinstance(converse(table, "export next"), Refused)
    assert isinstance(converse(table, "Export boom"), Asked)


@pytest.mark.parametrize(("line", "label"), [("shwo ann", "Ask it?"), ("ann grabs 10 metro", "Record it?")])
def test_a_guess_that_is_no_entry_is_not_said_to_be_entered(play, line, label):
    assert converse(play(YEAR_ONE).table, line).question.label.startswith(label)
