"""A host's page shows the same questions and hints as the console, and a phone has no Enter or Ctrl-C."""

import ast
import re

from tests.support.host import ROOT

KEYS = re.compile(r"\bEnter\b|\bTab\b|Ctrl-|\[[Yy]/[Nn]\]")
AT_A_TERMINAL = ("console", "cli")


def sentences_in(path):
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [value for value in constants if isinstance(value, str)]


def test_no_sentence_outside_the_console_names_a_key():
    paths = [path for path in (ROOT / "referee").glob("*/**/*.py") if not set(path.parts[-3:]) & set(AT_A_TERMINAL)]
    assert len(paths) > 100
    assert [(path.name, text) for path in paths for text in sentences_in(path) if KEYS.search(text)] == []
