"""An edition is entered with no game running, and its file is what a game reads."""

from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.box.editor import BoxEditor, read_edition
from referee.box.findings import missing, odd
from referee.cli.common import GRAMMARS
from referee.console.draw import plain
from referee.core.rules import Refusal
from referee.games.bulls_and_bears.rules.waiting import need
from referee.language.grammar import ParseContext
from referee.language.reading import read
from referee.sitting.starting import opening
from referee.table.replies import Asked, Done, Refused
from tests.support.bots import Speculator
from tests.support.host import BOX, answered

BULLS, STOCKS = GRAMMARS.of("bulls-and-bears"), GRAMMARS.of("stocks-and-bonds")
AS_PRINTED = Path(__file__).with_name("practice_as_printed.txt").read_text(encoding="utf-8")


def enter(editor, text):
    """As at a terminal, where Enter takes a guess."""
    told = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not line.startswith("#"):
            reply = talk(editor, line)
            reply = talk(editor, line, "") if isinstance(reply, Asked) else reply
            assert isinstance(reply, Done), (line, reply)
            told.append(plain(reply.told))
    return "".join(told)


def talk(editor, line, *answers):
    return answered(lambda conversation: editor.submit(line, conversation), *answers)


def refusal(editor, line):
    before = editor.path.read_bytes()
    reply = editor.submit(line)
    assert isinstance(reply, Refused) and editor.path.read_bytes() == before, reply
    return reply.reason


def lines_of(editor):
    return editor.path.read_text(encoding="utf-8").splitlines()


@pytest.fixture
def editor(tmp_path):
    (tmp_path / "box.txt").write_text(BOX.lstrip())
    return BoxEditor(tmp_path / "box.txt", BULLS)


@pytest.fixture
def practice(tmp_path):
    editor = BoxEditor(tmp_path / "typed.txt", BULLS)
    enter(editor, AS_PRINTED)
    return editor


def figures_of_a_game(edition, seed):
    grammar, new = opening(f'new bulls-and-bears ann bob cy dee edition="{edition}"', GRAMMARS, ())
    rng, state, figures = Random(seed), grammar.game.decide(grammar.game.blank, new).state, []
    bot = Speculator(rng)
    while not state.finished and len(figures) < 600:
        now = need(state)
        line = (now == "throw" and bot.trade(state)) or ("card random" if now == "card" else bot.lead_on(state, now))
        state = grammar.game.decide(state, read(line, ParseContext(grammar, state, grammar.verbs, rng))).state
        figures.append((state.books, state.positions, state.turn))
    return figures


def test_the_practice_box_typed_as_printed_plays_as_the_practice_edition(practice):
    for seed in range(3):
        typed = figures_of_a_game(practice.path, seed)
        assert len(typed) > 100 and typed == figures_of_a_game("practice", seed)
    assert missing(practice.edition) == odd(practice.edition) == []


def test_every_wording_is_kept_whole_in_the_file(practice):
    state = read_edition(practice.path, BULLS).state
    printed = [state.spaces[space].printed for space in range(1, 40)] + [face.printed for face in state.cards.values()]
    assert printed == AS_PRINTED.splitlines()[7:]


def test_a_correction_takes_its_lines_place_and_comments_survive(tmp_path):
    path = tmp_path / "box.txt"
    text = (
        f"# Bought in Z\xfcrich{BOX}\n# Torn here\nteach space 5: pay 100\n\nteach card a: skip\nteach card b: again\n"
    )
    path.write_bytes(text.encode("latin-1"))
    enter(BoxEditor(path, BULLS), "teach space 5: pay 200\nforget card a")
    expected = text.replace("pay 100", "pay 200").replace("teach card a: skip\n", "")
    assert path.read_bytes().replace(b"\r\n", b"\n") == expected.encode("latin-1")


def test_a_line_that_others_depend_on_is_not_tidied_away(editor):
    enter(editor, 'teach space 9 "Lobby": nothing')
    with editor.path.open("a") as file:
        file.write('teach card tip: go "Lobby"\n')
    editor = BoxEditor(editor.path, BULLS)
    enter(editor, "forget space 9")
    state = read_edition(editor.path, BULLS).state
    assert 9 not in state.spaces and state.cards["tip"].spell(state) == "go 9"


def test_undo_and_redo_change_the_file_at_once(editor):
    start = lines_of(editor)
    enter(editor, "Rent: Pay $300")
    with_the_card = lines_of(editor)
    assert with_the_card == [*start, 'teach card "Rent": pay 300 printed "Rent: Pay $300"']
    for line, expected in [("forget card rent", start), ("undo", with_the_card), ("undo", start)]:
        enter(editor, line)
        assert lines_of(editor) == expected
    assert "since the box was opened" in refusal(editor, "undo")
    enter(editor, "redo")
    assert lines_of(editor) == with_the_card


def test_the_walk_leaves_only_its_spaces_in_the_file(editor):
    enter(editor, "teach board\nbuy steel\nX\nundo\npay 300\ndone\nskip")
    assert lines_of(editor)[4:] == ["teach space 2: pay 300", "teach card skip"]


def test_a_stocks_name_is_corrected_in_every_line(editor):
    enter(editor, "teach space 3: Buy Acme Copper\nteach space 4: sell acme\nteach space 5: buy delta")
    before = lines_of(editor)
    assert enter(editor, "rename acme Apex Tin & Lead") == 'rename "Acme Copper" "Apex Tin & Lead"\n'
    assert lines_of(editor) == [line.replace("Acme Copper", "Apex Tin & Lead") for line in before]
    assert "cannot be renamed" in refusal(editor, "rename kodak Polaroid")
    refusal(editor, "rename apex Delta Rail")
    enter(editor, "undo")
    assert lines_of(editor) == before


@pytest.mark.parametrize("line", ["forget stock acme", "remove space 3", "delete card 1", "shwo board", "chekc"])
def test_a_slip_in_a_command_is_not_taken_for_a_card(editor, line):
    assert isinstance(talk(editor, line), Refused)


def test_a_card_is_forgotten_by_its_number_in_the_list(editor):
    enter(editor, "Tip: Collect $300\npay 200\nFine: Pay $500\nforget card 2\nforget card 2")
    assert [face.label for face in editor.edition.state.cards.values()] == ["Tip"]
    refusal(editor, "forget card 2")


def test_a_card_may_begin_as_a_command_does(editor):
    enter(editor, "Check bounces: Pay $200\nHelp a friend: Pay $100\nCard party: Pay $300\nspace 4: draw")
    assert [face.label for face in editor.edition.state.cards.values()] == [
        "Check bounces",
        "Help a friend",
        "Card party",
    ]
    assert 4 in editor.edition.state.spaces
    assert "only `undo`" in refusal(editor, "undo 3")


def test_two_cards_with_one_heading_are_both_kept_unless_one_is_a_correction(editor):
    assert isinstance(editor.submit("Dividend: Collect $300"), Done)
    assert isinstance(editor.submit("Dividend: Collect $500"), Done)
    assert isinstance(talk(editor, "Dividend: Collect $400", "2"), Done)
    cards = read_edition(editor.path, BULLS).state.cards.values()
    assert [face.printed for face in cards] == ["Dividend: Collect $400", "Dividend: Collect $500"]


def test_the_menu_asks_what_wording_means_and_a_pipe_refuses_it(editor):
    wording = "The cat has the key to the vault"
    assert wording in refusal(editor, wording)
    assert talk(editor, wording, "p", "", "3", "n") == Refused("Nothing was changed.", final=True)
    assert isinstance(talk(editor, wording, "p", "", "3", ""), Done)
    assert lines_of(editor)[-1] == f'teach card "{wording}": pay 300'


def test_play_is_refused(tmp_path, editor):
    for line in ("roll 3 4", "34", "join Dee", "teach space 40: draw", "forget card none", "forget space 7"):
        assert refusal(editor, line)
    assert "No game is running" in refusal(BoxEditor(tmp_path / "new.txt", BULLS), "3 4")


def test_what_an_editor_saves_meanwhile_is_not_written_over(editor):
    with editor.path.open("a") as file:
        file.write("# From the editor\nteach space 7: draw\n")
    assert "changed by another program" in refusal(editor, "teach space 8: draw")
    enter(editor, "teach space 8: draw")
    assert lines_of(editor)[4:] == ["# From the editor", "teach space 7: draw", "teach space 8: draw"]


def test_a_bad_line_in_the_file_is_named_and_the_file_is_left_alone(tmp_path):
    (path := tmp_path / "box.txt").write_text("# Ours\nroll 3 4\n")
    with pytest.raises(Refusal, match="line 2: An edition holds only"):
        BoxEditor(path, BULLS)
    assert path.read_text() == "# Ours\nroll 3 4\n"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("forget space 7", "No Sell space is known for Eastman Kodak."),
        ("forget space 2\nforget space 18", "No Buy space is known for Boston & Maine."),
        ("forget space 3\nforget space 4\nforget space 5\nforget space 13", "4 spaces of 40 unknown: 3 to 5 and 13."),
        ("forget space 10", "No Seat space is known"),
        ("forget space 24", "No 3 P.M. clock space is known"),
        ("forget card option", "No Warrant card is known"),
        ("Hot tips: Collect $500", 'nearly the same: "Hot tip: Collect $500" and "Hot tips: Collect $500"'),
        ("collect 500", 'nearly the same: "Hot tip: Collect $500" and "Collect $500"'),
        ('teach stock "U.S. Steel" 600', "U.S. Steel has a par of $600. The rule sheet gives $500."),
        ("teach space 1: buy kodak", 'The rule sheet has it as "buy U.S. Steel"'),
        ("teach start salary 200", "Space 0 says"),
        ("teach space 27: pay 500", "Space 27 is three on from the clock"),
        ('teach space 15 "Transfer Tax": pay 2 per share', 'has Transfer Tax as "pay $1 per share"'),
        ('teach space 5: buy motors printed "Buy 200 Shares General Motors"', "but is taught as"),
        ('teach space 5: buy kodak printed "Buy 100 Shares Eastman Kodak at par"', "but is taught as"),
        ('teach space 5: collect 300 printed "Pay $300"', "but is taught as"),
        ("teach space 5: seat", "Spaces 5 and 10 are each the Seat"),
        ("teach board 40 toll 20", "The last corner is space 20"),
        ('teach space 5: pay 300 printed "Rent $500"', 'Space 5 reads "Rent $500", but is taught as "pay $300"'),
    ],
)
def test_what_is_missing_or_odd_is_said(practice, lines, expected):
    assert expected in enter(practice, f"{lines}\ncheck")


def test_a_stocks_and_bonds_edition_holds_what_differs_and_reaches_a_transcript(tmp_path, play):
    editor = BoxEditor(tmp_path / "box.txt", STOCKS)
    assert "Nothing is missing" in enter(editor, "check")
    assert "17 bull and 18 bear" in enter(editor, "forget card oil giant\ncheck")
    enter(editor, "bull Gusher: stryker +20\nteach dividend shady 8\nteach dividend shady 6")
    assert lines_of(editor)[1:] == [
        'forget card "Oil giant makes takeover bid"',
        'teach card bull "Gusher": Stryker +20',
        "teach dividend Shady 6",
    ]
    host = play(f'new stocks-and-bonds ann bob edition="{editor.path}"')
    deck = host.table.state.deck
    assert len(deck) == 36 and "Gusher" in deck and "Oil giant makes takeover bid" not in deck
    host.play(f'export "{tmp_path / "game.txt"}"')
    assert play((tmp_path / "game.txt").read_text(encoding="utf-8")).table.state.deck == deck


_SPACES, _NAMES = st.sampled_from([1, 2, 5, 8, 38]), st.sampled_from(["Tip", "Rent", "Fine"])
_FACES = st.sampled_from(["clock", "Pay $300", "Rent: Pay $200", "buy acme", "go 5", 'A "hot" one: Collect $100'])
_LINES = st.one_of(
    st.builds("teach space {} {}".format, _SPACES, _FACES),
    st.builds("forget space {}".format, _SPACES),
    st.builds("{}: Pay ${}00".format, _NAMES, st.integers(1, 2)),
    st.builds("forget card {}".format, _NAMES),
    st.sampled_from(
        ["undo", "redo", "teach board", "done", "X", "teach board 44 toll 33", "teach stock Acme Copper 400"]
    ),
)


@settings(max_examples=40)
@given(st.lists(_LINES, min_size=8, max_size=25))
def test_the_file_always_teaches_what_the_box_shows(tmp_path_factory, lines):
    (path := tmp_path_factory.mktemp("box") / "box.txt").write_text(f"# First{BOX}# Last\n")
    editor = BoxEditor(path, BULLS)
    for line in lines:
        editor.submit(line)
        assert read_edition(path, BULLS).known == editor.edition.known
    assert [line for line in lines_of(editor) if line.startswith("#")] == ["# First", "# Last"]
