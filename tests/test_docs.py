"""The docs' examples run, and their rules are the referee's own."""

import re
import shlex

import pytest

from referee.cli.common import GRAMMARS
from tests.support.host import ROOT, YEAR_ONE, referee

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MARK = "<!-- scripts/rules writes everything below this line. -->\n"
SOURCES = {"printed": "printed", "ruling": "ruling", "departure": "ruling, against the sheet's letter"}


def page_of(game):
    return ROOT / "docs" / f"{game.key}.md"


def with_current_rules(game):
    lines = ["", "## House rules", "", "Give them at `new`. The default comes first.", ""]
    lines += [f"- `{rule.options}`: {rule.about}" for rule in game.house_rules]
    lines += ["", "## Rules", "", "Each is printed on the rule sheet, or is our ruling. `rules WORD` finds one.", ""]
    lines += [f"- `{rule.id}` ({SOURCES[rule.source]}): {rule.text}" for rule in game.citations]
    return page_of(game).read_text(encoding="utf-8").split(MARK)[0] + MARK + "\n".join(lines) + "\n"


@pytest.mark.parametrize("game", [grammar.game for grammar in GRAMMARS], ids=lambda game: game.key)
def test_a_games_page_lists_its_rules_as_they_are_cited(game):
    assert page_of(game).read_text(encoding="utf-8") == with_current_rules(game), "Run scripts/rules."


def examples(page):
    return re.findall(r"^```(referee|sh)\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_a_pages_examples_run_in_order(page, play, tmp_path):
    """After `> ` comes a typed line, then some of its answer. `friday.game` is the page's game so far."""
    host = play(YEAR_ONE)
    for kind, text in examples(page):
        if kind == "sh":
            for command in re.findall(r"^referee (?!replay)(.*?)(?: +#.*)?$", text, re.M):
                (tmp_path / "friday.game").write_bytes(host.path.read_bytes())
                command = command.replace("CODE", host.table.history.now.seal)
                done = referee(*shlex.split(command), cwd=tmp_path)
                assert done.returncode == 0, done.stderr
            continue
        for typed, shown in re.findall(r"^> (.*)\n((?:(?!> ).*\n)*)", text, re.M):
            host = play("") if typed.startswith("new ") else host
            refused = shown.lstrip().startswith(("Refused:", "Check failed"))
            said = " ".join((host.refused(typed) if refused else host.play(typed)).split())
            for line in shown.replace("Refused:", "").splitlines():
                assert " ".join(line.split()) in said


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text(encoding="utf-8")):
        file, _, heading = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not heading or heading in anchors(target), link
