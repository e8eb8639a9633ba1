"""Questions as a table asks them. `support/asking.py` gives the format of the .tsv files."""

import re
from random import Random

import pytest

from referee.audit.questions.plain.vocabulary import WORDS
from referee.core.rules import Refusal
from referee.language.errors import Guessed
from tests.support.asking import MOST_LINES, QUESTIONS, answer, rows, situation, verdicts_on
from tests.support.host import FIRST_THROW, YEAR_ONE, converse, referee


@pytest.mark.parametrize("file", sorted(QUESTIONS.glob("*.tsv")), ids=lambda path: path.stem)
def test_no_answer_is_wrong_and_most_questions_have_one(play, file):
    verdicts = verdicts_on(file, play)
    missed = [row for row in verdicts if row[0] not in ("right", "offered")]
    print(*missed, f"{len(verdicts) - len(missed)} of {len(verdicts)}", sep="\n")
    assert not [row for row in missed if row[0] == "WRONG"]
    assert len(missed) <= len(verdicts) * {"present": 0.01}.get(file.stem, 0)


def test_an_answer_begins_with_the_question_that_it_answers(play):
    assert play(situation("sb-past")).play("what was metro in year 2").startswith("Metro, Year 2: $128.\n")


@pytest.mark.parametrize("question", ["what will metro do", "should bob sell", "who won last time", "metro in year 8?"])
def test_the_future_advice_and_other_games_get_a_plain_refusal(play, question):
    host = play(situation("sb-past"))
    assert host.refused(f"ask {question}").startswith("The record cannot say")


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("price of metro in year 1", "Metro, Year 1: $124"),
        ("uranium price in year 1", "Uranium, Year 1: $93"),
        ("what was the price of metro in year 1", "Metro, Year 1: $124"),
        ("why metro price", "Metro, now: $124"),
        ("how much cash does max have", "Max's cash, now: $3,760"),
        ("what is max worth", "Max's worth, now: $5,000"),
        ("what is max's cash", "Max's cash, now: $3,760"),
        ("price's money", "Will Price's cash, now: $4,070"),
        ("will's money", "Will Price's cash, now: $4,070"),
        ("what is cash worth", "Cash's worth, now: $5,000"),
        ("what did price buy in year 1", "Purchases by Will Price, Year 1: $930"),
    ],
)
def test_a_name_that_is_also_a_word_is_told_from_it_by_its_place(play, question, opening):
    start = 'new stocks-and-bonds Max "Will Price" "Sam Worth" Jo\n7\n8\nnone\n'
    host = play(start + "max buy 10 metro\nwill buy 10 uranium\nnext\nrename Jo Cash")
    assert host.play(question).startswith(opening)


def test_why_a_stock_moved_gives_the_throw_and_the_card(play):
    output = play(YEAR_ONE.replace("card none", "card stryker -10")).play("why did stryker go down")
    assert "A throw of 8 in a bull market gave -5, and the card -10." in output


def test_a_verb_after_who_is_no_name(play):
    assert "Drew" not in play(YEAR_ONE + "rename cy Drew").play("who drew the card in year 1")


def test_a_word_for_both_a_player_and_a_stock_is_only_guessed_at(play):
    host = play(YEAR_ONE + 'ann buy 10 metro\nrename cy "Cy Metro"')
    assert host.refused("how many metro does ann have").endswith("Did you mean: ask holdings Ann Metro")
    assert host.play("how much cash does metro have").startswith("Cy Metro's cash, now: $5,000")


def suggestions(refusal):
    return re.findall(r"^You could ask: (.+)$", refusal, re.M)


@pytest.mark.parametrize(
    ("name", "question", "first"),
    [
        ("sb-past", "what was the average price of metro", "ask price Metro"),
        ("sb-past", "did lily regret buying uranium in year 1", "ask bought Lily Uranium year 1"),
        ("sb-past", "which stock flopped and fell the most in year 3", "ask price least year 2 to 3"),
        ("sb-past", "how much has bob made", "ask worth Bob year 0 to now"),
        ("sb-past", "will metro split", "ask splits Metro"),
        ("sb-past", "what was bob's cash", "ask cash Bob"),
        ("sb-past", "lily's losses?", "ask standings Lily"),
        ("sb-past", "is anyone having fun", "ask standings"),
        ("bb-past", "did edna really pay ruth a fortune", "ask paid Edna to Ruth"),
    ],
)
def test_a_question_with_no_answer_is_offered_exact_ones_that_fit_its_names(play, name, question, first):
    host = play(situation(name))
    refusal = host.refused(question)
    assert suggestions(refusal)[0] == first and len(suggestions(refusal)) <= 3 and "cannot fit" not in refusal
    assert all(map(host.play, suggestions(refusal)))


def test_at_a_terminal_a_number_picks_an_offered_question(play):
    reply = converse(play(situation("sb-past")).table, "what was the average price of metro in year 2", "1")
    assert reply.told[0].text == "Metro, Year 2: $128."


def test_who_leads_overall_gives_this_games_standings_and_then_those_of_all_games():
    finished = YEAR_ONE + "transfer 100 from bank to cy tip\nfinish\nrematch\n7\n8\nnone\n"
    output = referee("play", stdin=finished + "transfer 5 from bank to bob tip\nwho leads overall?").stdout
    this_game, all_games = output.partition("1st place, now: ")[2].split("Over all games")
    assert this_game.startswith("Bob, worth $5,005") and all_games.index("Cy") < all_games.index("Bob")


def test_a_doubtful_question_is_offered_as_an_exact_one(play):
    host = play(situation("sb-past"))
    question = "how much has bob had in dividends since year 3"
    assert host.refused(question).endswith("Did you mean: ask dividends Bob year 3 to now")
    assert converse(host.table, question, "y").told[0].text.startswith("Bob's dividends, Year 3 to now: $390")


@pytest.mark.parametrize("line", ["bob sold metro", "bob metro", "bob bought metro in year 1", "bob paid 60"])
def test_an_entry_that_went_wrong_is_never_answered_as_a_question(play, line):
    assert "Did you mean: ask" not in play(situation("sb-past")).refused(line)


@pytest.mark.parametrize("line", ["in year 1 did ann buy 10 metro", "did ann buy 10 metro", "would ann buy 10 metro"])
def test_a_question_is_never_taken_or_offered_as_an_entry(play, line):
    assert "Ann buy 10 Metro" not in play(YEAR_ONE).refused(line)


def test_where_the_money_went_is_offered_as_the_whole_account(play):
    assert play(situation("bb-argued")).refused("where did all jo's money go").endswith("Did you mean: why Jo cash")


@pytest.mark.parametrize(
    ("line", "figure"),
    [
        ("nora", "$2,785"),
        ("who is winning", "Walt, worth $7,446"),
        ("what can nora afford", "20 Metro"),
        ("price of metro", "$108"),
        ("whose turn is it", "Nora has the floor"),
        ("how many years are left", "3 more years"),
        ("show", "$7,446"),
        ("show nora", "$7,215"),
        ("show board", "Metro"),
        ("show cards", "Stryker +17"),
        ("show edition", "teach dividend"),
    ],
)
def test_the_questions_that_the_last_release_promised_give_their_figures(play, line, figure):
    assert figure in play(situation("sb-argued")).play(line)


@pytest.mark.parametrize("line", ["swap gus and jo", "gus swapped jo", "fine gus", "skip gus", "gus skipped"])
def test_an_order_or_a_piece_of_news_is_never_answered_as_a_question(play, line):
    assert "Did you mean: ask" not in play(situation("bb-argued")).refused(line)


def test_a_name_that_is_a_word_is_told_from_the_word(play):
    host = play(situation("sb-names"))
    assert "20 Stryker for $1,900" in host.play("what did will pay for his stryker")
    assert "$3,880" in host.play("how much cash does max have")
    assert host.refused("who will win").startswith("The record cannot say")


def test_a_question_that_names_a_player_is_answered_while_a_space_is_awaited(play):
    assert "$7,500" in play(FIRST_THROW + "roll 1 2").play("what was ann's cash after entry 6")


def test_rules_and_help_answer_their_own_questions(play):
    host = play(YEAR_ONE)
    assert host.play("what is a split").startswith("split: printed rule")
    assert "`30 metro` buys for Ann" in host.play("what do i do now")


@pytest.mark.parametrize("name", ["sb-past", "bb-past", "sb-throw"])
def test_any_jumble_of_known_words_is_answered_briefly_or_refused(play, name):
    table, rng = play(situation(name)).table, Random(1)
    state, topics = table.state, [topic.words.split(",")[0] for topic in table.game.answers.topics]
    cues = [words.split(",")[:4] for cue, words in WORDS.items() if cue not in ("future", "advice", "other game")]
    times = [f"{state.period_name} 1", f"{state.period_name} 3", "entry 1", "entry 9", "2", "second", "tax", "bank"]
    common = [[*state.names.values()], [named.label for named in state.assets()], topics, times]
    common += [["cash", "worth", "price", "ahead", "did", "pay", "buy", "have"]]
    answered = 0
    for _ in range(400):
        words = [rng.choice(rng.choice(cues if rng.random() < 0.3 else common)) for _ in range(rng.randint(2, 5))]
        try:
            told = answer(table, f'ask "what {" ".join(words)}"')
        except Guessed as guessed:
            assert answer(table, guessed.line)
        except Refusal:
            pass
        else:
            answered += 1
            assert rows(told) <= MOST_LINES or told.startswith(("#", "The price of")), words
    assert answered > 10
