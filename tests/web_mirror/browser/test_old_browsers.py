"""Televisions keep the browser that they were sold with, so scripts and styles keep to what was there in 2017."""

import os
import re
import shutil
import subprocess

import pytest

from tests.support.host import ROOT

SCRIPTS = sorted((ROOT / "web_mirror" / "static").glob("*.js"))
# The host's page has a folder of its own, and is never opened on a television.
STYLES = sorted(path for top in ("referee", "web_mirror/static") for path in (ROOT / top).rglob("*.css"))

# A parser cannot tell when a function arrived, so the likely ones are named.
LATER_FUNCTIONS = re.compile(
    r"\.(at|flat|flatMap|finally|replaceAll|replaceChildren|matchAll|findLast|toSorted|trimStart|trimEnd"
    r"|fromEntries|hasOwn|allSettled|toggleAttribute|randomUUID)\(|\b(globalThis|structuredClone|queueMicrotask)\b"
)
LATER_STYLES = re.compile(
    r":(is|where|has)\(|(?<![\w-])(clamp|min|max|color-mix|oklch|light-dark)\(|@(container|layer)|\d[dsl]v[hw]\b"
    r"|(?<![\w-])(inset|aspect-ratio|gap|row-gap|(margin|padding)-(inline|block)[\w-]*)\s*:"
)


def parses_as_es2017(path):
    if not shutil.which("acorn"):
        assert not os.environ.get("CI"), "CI must have acorn on its PATH."
        pytest.skip("No acorn on PATH.")
    return subprocess.run(["acorn", "--ecma2017", "--silent", path]).returncode == 0


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_a_script_keeps_to_es2017(script):
    assert not LATER_FUNCTIONS.search(script.read_text(encoding="utf-8"))
    assert parses_as_es2017(script)


@pytest.mark.parametrize("later", ["a?.b", "a ?? b", "try {} catch {}", "({...a})"])
def test_the_parser_refuses_later_syntax(later, tmp_path):
    (tmp_path / "later.js").write_text(later)
    assert not parses_as_es2017(tmp_path / "later.js")


@pytest.mark.parametrize("style", STYLES, ids=lambda path: path.name)
def test_a_style_sheet_uses_nothing_that_they_lack(style):
    """For `gap`, write `grid-gap` on a grid and margins on a flex box."""
    rules = re.sub(r"/\*.*?\*/", "", style.read_text(encoding="utf-8"), flags=re.DOTALL)
    assert [line for line in rules.splitlines() if LATER_STYLES.search(line)] == []
