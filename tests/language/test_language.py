"""Lines as people type them."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.core.rules import Refusal
from referee.language.completion import complete
from referee.language.errors import Ambiguous
from referee.language.grammar import Query
from referee.language.reading import read
from referee.record.errors import FileTrouble
from referee.repairs.planning import plan_entry
from tests.support.host import FIRST_THROW, YEAR_ONE, at_a_terminal, converse, entries_of

CARD_DUE = "new stocks-and-bonds ann bob\nroll 7\nroll 8\n"


@pytest.mark.parametrize(
    "line",
    [
        *("ann buy 30 metro", "a b 30 m", "ANN  BUYS   30 METRO", "buy 30 metro ann", "buy 30 metro for ann"),
        *("ann buy metro 30", "ann buy 30 shares of metro", "ann bought 30 Metro Properties", "a b 30m"),
        *("ann buy 30 mp", "ann\tbuy\u00a030 metro", "“Ann” buy 30 “Metro Properties”", "buy metro 30 ann"),
    ],
)
def test_every_way_of_saying_a_purchase_is_recorded_in_one_form(play, line):
    host = play(YEAR_ONE + line)
    assert host.last == "Ann buy 30 Metro"
    assert host.table.history.now.record.header.typed == line


@pytest.mark.parametrize("line", ["3 4", "3,4", "3+4", "3, 4", "3 + 4", "roll 3-4", "3 and 4"])
@pytest.mark.parametrize("start", ["new stocks-and-bonds ann bob\n", FIRST_THROW])
def test_two_dice_can_be_parted_by_anything(play, start, line):
    assert play(start + line).last == "roll 3 4"


def test_one_number_is_a_total_in_stocks_and_bonds_and_two_dice_in_bulls_and_bears(play):
    assert "bull market" in play("new stocks-and-bonds ann bob").play("11")
    assert "`3 4`" in play("new stocks-and-bonds ann bob").refused("34")
    assert play(FIRST_THROW + "12").last == "roll 1 2"


@pytest.mark.parametrize("line", ["growth −8", "growth – 8", "gr-8", "growth down 8", "card Growth Corporation -8"])
def test_a_card_reads_with_any_minus(play, line):
    assert play(CARD_DUE + line).last == "card Growth -8"


def test_points_without_a_sign_take_the_decks_direction_or_are_asked_about(play):
    assert "`Growth +8` or `Growth -8`" in play(CARD_DUE).refused("growth 8")
    assert play(CARD_DUE + "valley 14").last == "card Valley -14"


def test_where_two_cards_fit_a_terminal_asks_and_a_pipe_takes_it_as_typed(play):
    host = play(CARD_DUE)
    with pytest.raises(Ambiguous) as doubt:
        read("growth +10", at_a_terminal(host.table))
    meanings = [read(line, at_a_terminal(host.table)).card.dividend for line, _ in doubt.value.choices]
    assert meanings == [None, ("growth", 2)]
    host.play("growth +10")
    assert host.last == "card Growth +10"


def test_max_is_recorded_as_a_number(play):
    assert play(YEAR_ONE + "a b max m").last == "Ann buy 40 Metro"  # $5,000 at $124.


def test_an_ambiguous_name_lists_its_candidates_and_a_near_miss_gets_a_suggestion(play):
    host = play(YEAR_ONE)
    assert "United or Uranium" in host.refused("ann buy 10 u")
    assert host.refused("ann buy 10 striker").endswith("Did you mean: Ann buy 10 Stryker")
    assert "Did you mean: Ann buy 10 Metro" in host.refused("anne buy 10 metro")
    assert "Did you mean: undo" in host.refused("udno")


def test_a_whole_word_beats_initials_and_initials_beat_a_prefix(play):
    host = play('new stocks-and-bonds Al "Amy Lee" Alan "Jo Ott" Joan Edna "Eve Day"\nroll 7\nroll 8\ncard none')
    for typed, name in (("al", "Al"), ("jo", '"Jo Ott"'), ("ed", '"Eve Day"'), ("amy lee", '"Amy Lee"')):
        host.play(f"{typed} buy 10 metro")
        assert host.last == f"{name} buy 10 Metro"


@pytest.mark.parametrize("name", ["undo", "bank", "Broker", "7", "$1,000", "ANN", "buy", "table", "qr", "x" * 41])
def test_a_name_that_would_make_a_line_ambiguous_is_refused(play, name):
    play(f"#! new stocks-and-bonds ann {name}\nnew stocks-and-bonds ann bob\n#! join {name}\n#! rename bob {name}")


def test_max_and_bill_and_nancy_can_play(play):
    host = play(FIRST_THROW.replace("ann bob cy", "max bill nancy ann"))
    host.play('bill sell kodak\nbill bill 700 to max "bet"\ncheck bill cash 7600\ncheck max cash 8200')
    host = play("new stocks-and-bonds max nancy\n7\n8\nnone\nbuy max metro max\nn b 10 m\nn")
    host.play("check max metro 40\ncheck nancy metro 10\ncheck year 2")


def test_a_line_with_two_legal_meanings_is_asked_about(play):
    host = play(FIRST_THROW + "transfer 4 steel from bank to bob corner\nteach space 3: buy steel, draw\n12")
    assert '`card buy "Acme Copper"` or `Bob claim`' in host.refused("b c")


def test_a_refusal_names_the_fault_the_rule_and_what_would_work(play):
    message = play(YEAR_ONE).refused("ann buy 50 metro")
    assert message == "50 Metro would take $6,200, and Ann has $5,000. The most is 40 Metro. [buying: printed rule]"


@pytest.mark.parametrize("mark", ["\x1b[2J", "\x07", "\x9b", "\u202e"])
def test_control_characters_are_refused_and_never_echoed(play, mark):
    host = play(YEAR_ONE)
    for line in (f"note a{mark}b", f'join "D{mark}ee"', f"ann buy 10 {mark}"):
        message = host.refused(line)
        assert "control character" in message and mark not in message


def test_each_limit_is_named_when_it_is_passed(play):
    host = play(YEAR_ONE)
    assert "2,000 characters" in host.refused("note " + "x" * 2000)
    assert "500 characters" in host.refused("note " + "x" * 501)
    assert "1,000,000,000,000" in host.refused(f"transfer {'9' * 1500} from bank to ann why")
    assert "12 lots" in host.refused("ann buy " + ", ".join(["1000 bonds"] * 13).replace("1000", "0"))
    assert "2 to 40" in play("").refused("new stocks-and-bonds " + " ".join(f"p{n}" for n in range(41)))
    assert "4 to 200 spaces" in play(FIRST_THROW).refused("teach board 201 toll 30")


def test_a_game_is_full_at_its_limit_of_entries(play, monkeypatch):
    monkeypatch.setattr("referee.core.limits.ENTRIES", 4)
    assert "up to 4 entries" in play(YEAR_ONE).refused("next")


def offers(host, line):
    return {offer.text: offer.fact for offer in complete(line, host.table.context())}


def test_completion_offers_only_what_a_player_holds_or_can_afford(play):
    host = play(YEAR_ONE)
    assert offers(host, "ann buy 50 ") == {"Stryker": "50 at $95 = $4,750", "Uranium": "50 at $93 = $4,650"}
    assert list(offers(host, "ann ")) == ["buy", "pass"]
    host.play("ann buy 20 stryker\nnext\nroll 5\nroll 5\nnone")
    assert offers(host, "ann sell ") == {"all Stryker": "40 at $76 = $3,040"}
    assert list(offers(host, "ann ")) == ["sell", "pass"]
    assert "Bob" not in offers(host, "") and "roll" not in offers(host, "")


def test_completion_offers_the_decks_cards_for_the_company_typed(play):
    host = play(CARD_DUE)
    assert set(offers(host, "val")) == {"Valley +5", "Valley -14", "Pioneer +3 Valley +4"}
    assert list(offers(host, "gr+8 m")) == ["Growth +8 Metro +5 Pioneer +5 United +7"]


def test_completion_never_hints_at_an_unclaimed_fee(play):
    host = play(FIRST_THROW + "transfer 4 steel from bank to bob corner\nteach space 3: buy steel")
    before = offers(host, "bob ")
    assert "fee" not in host.play("12\nlog\nwhy\nshow bob").replace("corner: fee", "").replace("fees=", "")
    assert offers(host, "bob ") == before and "claim" not in before


def test_help_shows_this_moment_first_and_every_verb_has_examples(play):
    host = play(CARD_DUE)
    said = host.play("help").splitlines()
    assert "Situation Card" in said[0] and len(said) <= 9
    for verb in host.table.context().verbs:
        assert host.table.context().examples(verb)[0] in host.play(f"help {verb.name}")


WORDS = """
    amend strike insert undo redo to trim why show log at check rules help price year turn winner out max all random
    bull bear calculator dividend done " , : - + 0 -1 $1,000 1e9 ٣ ² # go each if manual rename leave join note bill
    trade with and worth board 99999999999999 from per
"""
PLAYED = (line for game in ("bb-whole-game", "bb-bankruptcy", "sb-margin") for line in entries_of(f"{game}.txt"))
VOCABULARY = sorted({*WORDS.split(), *" ".join(PLAYED).split()})
LINES = st.one_of(st.lists(st.sampled_from(VOCABULARY), max_size=8).map(" ".join), st.text(max_size=30))


@pytest.mark.parametrize(
    "start",
    [
        CARD_DUE,
        "\n".join(entries_of("sb-margin.txt")[:12]),
        "new bulls-and-bears ann bob cy",
        FIRST_THROW + "23",
        FIRST_THROW + "23\nx",
        "\n".join(entries_of("bb-bankruptcy.txt")[:12]),
    ],
    ids=["card", "buying", "set-up", "unknown-space", "pool-card", "bill"],
)
def test_any_line_is_an_entry_or_a_refusal(play, start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # `export` writes files.
    table = play(start).table
    heads = st.sampled_from(
        ["", "", *(" ".join(e.split()[:n]) for v in table.context().verbs for e in v.examples for n in (1, 2, 3))]
    )

    @settings(max_examples=300, suppress_health_check=list(HealthCheck))
    @given(heads, LINES)
    def attempt(head, rest):
        line = f"{head} {rest}"
        complete(line, table.context())
        with suppress(Refusal, FileTrouble, EOFError):
            table.preview(line)
            reading = read(line, table.context())
            if isinstance(reading, Query):
                table.enter(line)
            else:
                said = plan_entry(table.history, reading, line, table.context())[-1].record.header.canonical
                assert read(said, table.context()) == reading

    attempt()


def test_dollars_are_never_read_as_shares(play):
    play(YEAR_ONE + "#! ann buy $20 metro\n#! ann buy metro $20\n#! transfer $20 metro from bank to ann gift")
    host = play(FIRST_THROW + "transfer 2 kodak from bank to bob gift\n#! bob sell kodak $300\n#! bob sell $300 kodak")
    host.play(
        "#! ann trade steel to bob for kodak $200\nann trade steel to bob for kodak and $200\ncheck ann kodak 200"
    )


def test_leaving_takes_the_whole_word(play):
    play(YEAR_ONE + "#! a l\na leave\ncheck ann out")


def test_names_that_a_transcript_could_not_say_are_refused(play):
    play('#! new stocks-and-bonds ann "and" bob\nnew bulls-and-bears ann bob cy\n#! teach stock Shares 300')


def test_a_name_means_the_new_seat_of_one_who_came_back_and_never_hides_a_namesake(play):
    host = play(YEAR_ONE + "ann leave\njoin Ann\nan buy 10 metro\ncheck ann cash 3760")
    host.play('join "Bob (left hand)"')
    assert "could be Bob or Bob (left hand)" in host.refused("bo buy 10 metro")


def test_a_guess_at_several_newcomers_seats_each(play):
    host = play(YEAR_ONE)
    assert "Did you mean: join Dee; join Eve" in host.refused("deal in dee, eve")
    converse(host.table, "deal in dee, eve", "")
    assert list(host.table.state.names.values())[-2:] == ["Dee", "Eve"]


def test_an_old_seat_that_is_renamed_gives_way_unless_it_is_named_in_full(play):
    host = play(YEAR_ONE + 'join "Dee Smith"\ndee leave\njoin "Dee Smith"\nrename "Dee Smith (left)" "Dee S"')
    host.play('dee buy 10 metro\ncheck "Dee Smith" cash 3760\ncheck "Dee S" out')


def test_empty_quotes_add_nothing_to_a_newcomers_name(play):
    assert list(play(YEAR_ONE + 'join Dee "", Eve').table.state.names.values())[-2:] == ["Dee", "Eve"]
