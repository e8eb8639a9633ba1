"""Every kind of slip is repaired to the figures of the game played rightly."""

from contextlib import closing, suppress
from random import Random

import pytest

from referee.cli.common import GRAMMARS
from referee.core.rules import Refusal
from referee.sitting.sitting import Sitting
from tests.support.host import FIRST_THROW, YEAR_ONE, converse, referee
from tests.support.simulations import slips
from tests.support.simulations.games import figures, replayed


@pytest.mark.parametrize(("game", "kind"), [(game, kind) for game, kinds in slips.KINDS.items() for kind in kinds])
def test_a_repaired_slip_ends_in_the_right_books_and_each_statement_accounts_for_it(game, kind, tmp_path):
    for seed in range(5):
        slips.repair_and_check(game, kind, seed, tmp_path)


@pytest.mark.parametrize("game", slips.KINDS)
def test_a_repair_in_a_pipe_agrees_with_the_edited_transcript_or_is_refused_just_when_that_is(game, tmp_path):
    outcomes = set()
    for seed in range(10):
        rng, path = Random(seed), tmp_path / f"{seed}.game"
        lines = [line.text for line in slips.played_rightly(game, rng, path)]
        with closing(Sitting(path, GRAMMARS, playing=True)) as table:
            for attempt, kind in enumerate(("amend", "strike", "insert") * 2):
                at = rng.randrange(max(1, len(lines) - 25), len(lines))
                other = rng.choice(["transfer 100 from bank to bob slip", lines[at - 1], lines[rng.randint(1, at)]])
                if (kind == "amend" and other == lines[at]) or other.startswith("new"):
                    continue
                edit = {"amend": [other], "strike": [], "insert": [lines[at], other]}[kind]
                expected = figures_of([*lines[:at], *edit, *lines[at + 1 :]], tmp_path / f"{seed}-{attempt}.game")
                repair = f"{kind} {at + 1} {other * (kind != 'strike')}"
                outcomes.add(expected is None)
                if expected is None:
                    with pytest.raises(Refusal):
                        table.enter(repair)
                else:
                    table.enter(repair)
                    assert figures(table) == expected, repair
                    table.enter("undo")
    assert outcomes == {True, False}


def figures_of(lines, path):
    """None if a line is refused."""
    with suppress(Refusal), closing(replayed(lines, path)) as table:
        return figures(table)
    return None


def test_an_added_step_is_stored_can_be_amended_and_is_undone_with_its_repair(play):
    host = play(FIRST_THROW + "teach space 6: nothing\nroll 2 4\nroll 2 4")
    host.play("amend 8 roll 4 5; teach space 9: pay 500\ncheck ann cash 7000")
    host.reopen()
    host.play("amend 10 teach space 9: pay 700\ncheck ann cash 6800\nundo\nundo\ncheck ann cash 7500\nredo")
    host.close()
    assert referee("verify", host.path).returncode == 0


def test_teaching_a_space_again_offers_to_repair_both_landings(play):
    host = play(FIRST_THROW + "teach space 3: pay 500\nroll 1 2\nroll 1 2")
    converse(host.table, "teach space 3: pay 200", "", "y")
    host.play("check ann cash 7300\ncheck bob cash 7300")


def test_a_late_par_is_offered_as_an_amendment(play):
    host = play(FIRST_THROW + "teach space 3: nothing\nroll 1 2")
    assert host.refused("teach stock Acme Copper 400").endswith('amend 2 teach stock "Acme Copper" 400')


def test_amending_the_seating_keeps_each_id_and_gives_a_new_name_its_own(play):
    host = play(YEAR_ONE + "bob buy 10 metro\namend 1 new stocks-and-bonds Bob Dee Ann\ncheck bob metro 10")
    host.reopen()
    assert host.table.state.names == {"1.1": "Bob", "6.1": "Dee", "1.0": "Ann"}


def test_a_last_word_trim_stays_in_a_note_or_a_reason(play):
    host = play(YEAR_ONE + "insert 4 note Bob needs a trim")
    assert host.last == 'insert 4 note "Bob needs a trim"'
    host.play("insert 4 transfer 100 from bank to bob for a trim")
    assert host.last.endswith('a trim"')


def test_an_old_entry_of_someone_who_came_back_is_their_old_seats(play):
    play(YEAR_ONE + "cy buy 10 metro\ncy leave\njoin Cy\namend 5 cy buy 20 metro\ncheck cy cash 5000")
