"""Quick finished games, and the command that ranks them."""

import csv

import pytest
from click.testing import CliRunner

from referee.cli import referee as command
from referee.record import folder


def lines_of_a_game(gifts, title="", settings=""):
    names = " ".join(f'"{name}"' for name in gifts)
    lines = [f"new stocks-and-bonds {names} {settings}", *([f'title "{title}"'] if title else [])]
    lines += [f'transfer {gift} from bank to "{name}" "luck"' for name, gift in gifts.items() if gift]
    return "\n".join(lines)


@pytest.fixture
def finished(play):
    def finish(gifts, title="", settings=""):
        host = play(lines_of_a_game(gifts, title, settings) + "\nfinish")
        host.close()
        folder.remember(host.path)
        return host.path

    return finish


def standings(*arguments):
    result = CliRunner().invoke(command, ["standings", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def spreadsheet(tmp_path, *arguments):
    standings(*arguments, "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
