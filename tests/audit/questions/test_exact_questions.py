"""`ask`, in the strict grammar."""

import re
from collections import Counter
from contextlib import closing, suppress
from random import Random

import pytest

from referee.audit.questions import exact
from referee.core.events import Seated, Surrendered
from referee.core.hooks.answers import Happenings, Inquiry, When
from referee.core.rules import Refusal
from referee.language.words import Words
from tests.support.asking import MOST_LINES, answer, rows, situation
from tests.support.bots import BOTS
from tests.support.host import YEAR_ONE, referee
from tests.support.simulations.games import simulate


@pytest.mark.parametrize(
    ("name", "line", "first_line"),
    [
        ("sb-past", "price metro year 2", "Metro, Year 2: $128."),
        ("sb-past", "price metro year 1 to 3", "Metro, Year 1 to Year 3: $124 to $136 (up $12)."),
        ("sb-past", "holdings bob metro year 4", "Bob's Metro, Year 4: 30 Metro, worth $2,280 at $76."),
        ("sb-past", "cash gran entry 17", "Gran's cash, after entry 17: $1,210."),
        ("sb-past", "worth year 2 lily", "Lily's worth, Year 2: $4,900."),
        ("sb-past", "debt bob year 1", "Bob's debt, Year 1: $0."),
        ("sb-past", "standings year 3", "1st place, Year 3: Gran, worth $5,510."),
        ("sb-past", "cards year 5", "Cards, Year 5 so far: Card: Valley -14."),
        ("sb-past", "bought bob metro", "Purchases of Metro by Bob, so far: 20 Metro for $2,480."),
        ("sb-past", "dividends bob year start to 3", "Bob's dividends, up to Year 3: $200 in all (3 times)."),
        ("sb-past", "dividends lily", "Lily's dividends, so far: $600 in all (2 times), and 2 missed."),
        ("bb-past", "paid edna to ruth", "Payments by Edna to Ruth, so far: $2,400 in all (2 times)."),
        ("bb-past", "received edna from ruth", "Payments to Edna from Ruth, so far: $1,100."),
        ("bb-past", "paid ruth named tax", 'Payments for "tax" by Ruth, so far: $1,200.'),
        ("bb-past", "fees missed", "Missed fees, so far: $2,000 was never paid."),
        ("bb-past", "space walt turn 2", "Walt's piece, Turn 2: on space 6 (Buy General Motors)."),
    ],
)
def test_an_exact_question_gets_its_figure(play, name, line, first_line):
    assert play(situation(name)).play(f"ask {line}").splitlines()[0] == first_line


def test_sums_that_went_opposite_ways_are_not_added_together(play):
    output = play(situation("bb-past")).play("ask payments edna with ruth")
    assert "$2,400 in all (2 times) paid by Edna and $1,100 to Edna" in output


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("price metro year 6", "Year 6 has not been played"),
        ("cash bob entry 99", "entry 99 is no step of play"),
        ("cash bob year 3 to 2", "The earlier time comes first"),
        ("cash bob bob", "one player twice"),
        ("price bob", "It can be Growth"),
        ("cash bob year", "Next comes its number"),
    ],
)
def test_a_question_with_no_answer_says_why(play, line, reason):
    assert reason in play(situation("sb-past")).refused(f"ask {line}")


def test_the_small_word_says_which_way_a_payment_went(play):
    assert play(situation("bb-past")).play("ask paid edna from ruth").startswith("Payments to Edna from Ruth")


def test_completion_offers_the_topics_and_then_what_can_narrow_each(play):
    table = play(situation("sb-past")).table

    def offered(line):
        return {suggestion.text for suggestion in table.complete(line)}

    assert offered("ask ") >= {"price", "cash", "standings", "dividends", "paid", "splits"}
    assert offered("ask div") == {"dividends"}
    assert offered("ask price ") >= {"Metro", "year", "entry"} and "Bob" not in offered("ask price ")
    assert offered("ask paid bob ") >= {"to", "Gran", "Metro", "year"}


def test_ask_alone_lists_the_games_own_topics(play):
    assert "dividends" in play(YEAR_ONE).play("ask") and "tolls" in play(situation("bb-past")).play("ask")


def test_a_long_list_ends_in_the_question_that_gives_all_of_it(play):
    host = play(situation("bb-argued"))
    output = host.play("ask throws ivan")
    assert rows(output) <= MOST_LINES and "#72" in output and "`ask throws Ivan all` lists every one." in output
    assert host.play("ask throws Ivan all").count("Ivan throws") == 14


def test_a_pipe_answers_and_takes_no_number(tmp_path):
    lines = situation("sb-past") + "ask price metro year 2\nwhat was metro in year 3\nnote done\n"
    output = referee("play", tmp_path / "g.game", stdin=lines).stdout
    assert "Metro, Year 2: $128." in output and "Metro, Year 3: $136." in output and "#31 note" in output


def test_the_past_is_as_the_books_now_stand_and_a_repair_is_mentioned(play):
    host = play(situation("sb-past") + "amend 5 lily buy 40 uranium")
    output = host.play("ask cash lily year 1")
    assert output.startswith("Lily's cash, Year 1: $1,280.") and "A repair has changed this since" in output
    assert output.strip().endswith("At the time it was: $350.")
    assert "At the time it was: $300" in host.play("ask dividends lily year 2")
    assert "repair" not in host.play("ask cash bob year 1\nask cash lily\nask cash lily entry 4")
    assert "repair" not in host.play("undo\nask cash lily year 1")


def test_a_repair_is_mentioned_under_todays_name(play):
    host = play(situation("sb-past") + "amend 6 bob buy 20 metro\nrename bob Robert")
    output = host.play("ask cash robert year 1")
    assert output.startswith("Robert's cash, Year 1: $2,520.") and "At the time it was: $1,430" in output


def test_a_repaired_throw_is_mentioned_although_the_number_of_throws_stands(play):
    old_throw = "At the time it was: #3: 8 on the Calculator's bull scale"
    assert old_throw in play(situation("sb-past") + "amend 3 roll 9 trim").play("what did we roll in year 1")
    host = play(YEAR_ONE + "amend 3 roll 9\nann buy 10 metro\nnext")  # The repair was made before the year ended.
    assert old_throw in host.play("ask throws year 1") and "repair" not in host.play("ask bought year 1")


def test_a_question_about_the_time_of_a_removed_player_says_what_was_known_then(play):
    output = play(YEAR_ONE + "cy buy 20 metro\nnext\nremove cy").play("ask bought year 1")
    assert output.startswith("Purchases, Year 1: nothing ($0).") and "At the time it was: $2,480." in output


@pytest.mark.parametrize(
    ("line", "figure"),
    [
        ("ask dividends lily most", "Broker, with $600"),
        ("ask dividends lily least", "Broker, with $600"),
        ("who did bob pay the most", "Broker, with $4,950"),
        ("ask paid bob to broker most", "$4,950"),
        ("ask throws most", "10 in all"),
        ("ask splits bob most", "1 in all"),
    ],
)
def test_a_ranking_never_says_none_of_something_that_happened(play, line, figure):
    assert figure in play(situation("sb-past")).play(line).splitlines()[0]


def test_a_loan_is_named_among_the_parts_of_margin(play):
    output = play(situation("sb-past") + "undo to 13\nbob repay valley 100").play("ask margin bob")
    assert "borrowed $1,200" in output and "other" not in output


def test_a_trade_after_the_dice_have_passed_belongs_to_the_next_turn(play):
    opening = "new bulls-and-bears Ann Bob Cy edition=practice\ntreasurer ann\n"
    host = play(opening + "roll 2 3\ncy sell steel to ann for 900\nroll 2 3")
    assert "$11,100" in host.play("ask worth cy turn 1") and "$900" in host.play("ask sold cy turn 2")


def test_someone_who_had_not_joined_or_had_left_is_said_to_have(play):
    host = play(YEAR_ONE + "next\njoin Dee\ncy leave")
    assert "had not joined" in host.refused("ask cash dee year 1")
    assert "Cy is out: left" in host.play("ask worth cy") and "$5,000" in host.play("ask worth cy year 1")


def test_a_bankrupt_stock_is_found_with_its_holders(play):
    host = play(YEAR_ONE + "ann buy 10 stryker\nnext\nroll 7\nroll 8\ncard stryker -95")
    assert re.search(r"Year 2.*bankrupt.*Ann loses 10 Stryker", host.play("when did stryker go bankrupt"))


def test_a_class_still_gets_six_lines(play):
    names = [f"P{letter}{other}" for letter in "abcde" for other in "abcdefgh"]
    buying = "".join(f"{name} buy 10 shady\n" for name in names)
    host = play(YEAR_ONE.replace("ann bob cy", " ".join(names)) + buying + "next\nroll 7\nroll 8\ncard none")
    for line in ("standings", "holdings", "holdings shady", "cash most", "dividends", "bought"):
        assert rows(host.play(f"ask {line}")) <= MOST_LINES
    assert "$2,800 in all (40 times)" in host.play("ask dividends")


def dollars_in(output):
    return int(re.search(r": (?:nothing \()?(-?)\$([\d,]+)", output).expand(r"\1\2").replace(",", ""))


@pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in BOTS for seed in range(3)])
def test_in_a_game_with_repairs_every_answer_agrees_with_the_transfers(game, seed, tmp_path):
    with closing(simulate(game, seed, tmp_path / "g.game")[0]) as table:
        state, rng = table.state, Random(seed)
        cash, paid, in_kind = Counter(), Counter(), Counter()
        for step in table.history.now.head.path():
            for event in step.events:
                for source, target, _, amount in (one for one in event.transfers() if one[2] == "cash"):
                    cash.update({source: -amount, target: amount})
                    paid[source] += 0 if isinstance(event, Seated | Surrendered) else amount
                if type(event).__name__ == "PaidInKind":
                    in_kind[event.debtor] += event.amount
            if step.state.names and rng.random() < 0.2:
                player = rng.choice(list(step.state.names))
                assert dollars_in(answer(table, f'ask cash "{state.name(player)}" entry {step.number}')) == cash[player]
        for player, name in state.names.items():
            assert dollars_in(answer(table, f'ask paid "{name}"')) == paid[player] + in_kind[player]
        for _ in range(150):
            question = any_question(table, rng)
            line = exact.spell(question, table.context())
            assert exact.read(Words.of(line.removeprefix("ask ")), table.context()) == question
            with suppress(Refusal):
                assert rows(answer(table, line)) <= MOST_LINES or question.pick == "all", line


def any_question(table, rng):
    state, topic = table.state, rng.choice(list(exact.first_words(table.game).values())).topic

    def maybe(choices, is_allowed=True):
        return rng.choice(list(choices)) if is_allowed and choices and rng.random() < 0.4 else None

    player = maybe(state.names, "player" in topic.parts)
    first, last = (maybe(range(state.period + 1)) for _ in range(2))
    return Inquiry(
        topic,
        player,
        maybe(state.names, player and "other" in topic.parts),
        maybe([named.id for named in state.assets()], "asset" in topic.parts),
        maybe(range(1, 9), "number" in topic.parts and rng.random() < 0.3),
        side=maybe(("paid", "received"), exact.has_sides(topic)) or "",
        missed=isinstance(topic, Happenings) and rng.random() < 0.1,
        pick=maybe(exact.picks_for(topic)) or "",
        nth=maybe((-1, 1, 2), isinstance(topic, Happenings)) or 0,
        when=When(rng.choice((first, last)), last),
    )
