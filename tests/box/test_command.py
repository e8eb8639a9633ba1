"""`referee box`, run for real."""

from referee.cli.common import GRAMMARS
from referee.record import folder
from referee.setup.boards import boards
from referee.setup.boxes import known_boxes
from tests.support.host import BOX, referee
from tests.support.terminal import CTRL_D


def test_a_pipe_creates_the_file_stops_at_a_refusal_and_keeps_what_came_before(tmp_path):
    path = tmp_path / "box.txt"
    done = referee("box", path, stdin=f"{BOX}Rent: Pay $300\nteach space 99: draw\nteach space 2: draw\n")
    assert done.returncode == 1 and "line 7: There is no space 99" in done.stderr
    assert path.read_text().endswith('teach card "Rent": pay 300 printed "Rent: Pay $300"\n')
    assert known_boxes("bulls-and-bears") == [path.resolve()]
    assert "38 spaces of 40 unknown: 2 to 39." in referee("box").stdout


def test_the_game_is_told_from_the_lines(tmp_path):
    assert "Shady pays $8" in referee("box", tmp_path / "box.txt", stdin="teach dividend shady 8\n").stdout
    assert known_boxes("stocks-and-bonds") and not known_boxes("bulls-and-bears")
    assert "stocks-and-bonds or bulls-and-bears" in referee("box", "--game", "chess").stderr


def test_the_proof_has_each_wording_beside_its_meaning_as_text(tmp_path):
    path, proof = tmp_path / "box.txt", tmp_path / "box.html"
    assert "There is no" in referee("box", path, "-o", proof).stderr
    path.write_text(f'teach invented{BOX}teach space 9 "<i>Tax</i>": Pay $2 per share\n')
    assert referee("box", path, "-o", proof).returncode == 0
    page = proof.read_text(encoding="utf-8")
    assert "&lt;i&gt;Tax&lt;/i&gt;: Pay $2 per share" in page and "<i>Tax" not in page
    assert "Pay $2 per share, so $200 a certificate" in page and "This edition is invented" in page
    assert page.count('<div style="grid-area') == 40 and "37 spaces of 40 unknown" in page
    assert "A proof is a web page" in referee("box", path, "-o", path).stderr


def test_a_game_file_is_not_taken_for_an_edition(play):
    host = play("new bulls-and-bears ann bob cy")
    assert "is a game, not an edition" in referee("box", host.path).stderr


def test_a_collector_starts_a_box_at_a_terminal_with_no_manual(terminal):
    screen = terminal("box").sees("Which game is the box for?").enter("").at("Stock 6 of 8>")
    screen.paste("Acme Copper 300\nDelta Rail 600\nHarbor Oil 700\n4 3\n").sees("`teach board` reads them out")
    screen.enter("").at("Space 1>").enter("", "X", "The cat has the key").sees("What happens")
    screen.enter("l", "", "").at("Card 1>").enter("Hot tip: Collect $500").at("Card 2>").enter("undo").at("Card 1>")
    assert screen.keys(CTRL_D).sees("No Stock Pool card is known").exits() == 0
    assert known_boxes("bulls-and-bears")[0].read_text(encoding="utf-8").splitlines()[-2:] == [
        'teach space 2: draw printed "X"',
        'teach space 3 "The cat has the key": skip',
    ]


def test_a_box_that_is_open_is_refused_to_a_second_console(terminal, tmp_path):
    (path := tmp_path / "box.txt").write_text(BOX)
    first = terminal("box", path).at("Card 1>")
    second = referee("box", path, stdin="Fine: Pay $100\n")
    assert second.returncode == 1 and "open in another console" in second.stderr and not second.stdout
    assert first.enter("Rent: Pay $300").at("Card 2>").keys(CTRL_D).exits() == 0
    assert referee("box", path, stdin="Fine: Pay $100\n").returncode == 0
    assert "Rent" in path.read_text() and "Fine" in path.read_text()


def an_evening_of_teaching(play):
    lessons = "".join(f"teach space {space} Rent {space}: pay {space}00\n" for space in range(2, 8))
    folder.remember(play(f"new bulls-and-bears Ann Bob Cy{BOX}{lessons}").path)


def default_board():
    grammar = GRAMMARS.of("bulls-and-bears")
    return boards(grammar, GRAMMARS.game)[0].label(grammar)


def test_with_no_file_the_box_opens_what_the_evening_learned_and_the_next_game_has_its_corrections(play, tmp_path):
    an_evening_of_teaching(play)
    assert referee("box", "-o", tmp_path / "proof.html").returncode == 0
    assert "Rent 7" in (tmp_path / "proof.html").read_text(encoding="utf-8")
    assert "Rent 7" in referee("box", stdin="show board\nforget space 2\n").stdout
    assert default_board().endswith("bulls-and-bears.txt: 5 spaces and 0 cards taught")


def test_a_box_that_knows_little_is_never_the_default_for_the_next_game(play, tmp_path):
    an_evening_of_teaching(play)
    referee("box", tmp_path / "empty.txt")
    referee("box", tmp_path / "begun.txt", stdin="Acme Copper 300\n")
    assert default_board() == "The board learned so far: 6 spaces and 0 cards taught"
