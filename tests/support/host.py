"""Drives the referee as a host does: by typed lines, against a real file."""

import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from referee.cli.common import GRAMMARS
from referee.console.draw import plain
from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.hosting.verbs import RESERVED
from referee.sitting.sitting import Request, Sitting
from referee.table.replies import Asked
from referee.views.narration import explain, narrate

ROOT = Path(__file__).parents[2]
GAMES = ROOT / "tests" / "transcripts"
REFEREE = [sys.executable, "-m", "referee"]

YEAR_ONE = """
new stocks-and-bonds ann bob cy
roll 7
roll 8
card none
"""
BOX = """
teach stock "Acme Copper" 300
teach stock "Delta Rail" 600
teach stock "Harbor Oil" 700
teach board 40 toll 30
"""
FIRST_THROW = f"new bulls-and-bears ann bob cy {BOX} treasurer ann\n"


def referee(*arguments, stdin="", prefix=(), **options):
    """Runs the real command."""
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    done = subprocess.run(
        [*prefix, *REFEREE, *map(str, arguments)], input=data, capture_output=True, timeout=120, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr and "Unexpected fault" not in done.stderr, done.stderr
    return done


def transcript_path(name):
    return next(GAMES.glob(f"*/{name}"))


def entries_of(name):
    """A game's lines, without its comments and checks."""
    lines = transcript_path(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith(("#", "check"))]


def answered(send, *answers):
    """Holds a conversation as the console would, with these answers in turn. Returns the last reply."""
    given, reply = {}, send(Conversation())
    for answer in answers:
        assert isinstance(reply, Asked), f"Nothing asked for {answer!r}: {reply}"
        given[reply.question.key] = answer
        reply = send(Conversation(given.copy()))
    return reply


def converse(table, line, *answers, seen=None):
    return answered(lambda conversation: table.submit(Request(line, conversation, seen)), *answers)


def at_a_terminal(table):
    return replace(table.context(), conversation=Conversation())


class Host:
    def __init__(self, path):
        self.path, self.table = path, None

    def play(self, transcript):
        """Enters each line, and returns all that was said. A line after `#!` must be refused."""
        said = []
        for line in map(str.strip, transcript.splitlines()):
            if line.startswith("#!"):
                self.refused(line[2:])
            elif line and not line.startswith("#"):
                try:
                    said.append(self._enter(line))
                except Refusal as refusal:
                    raise AssertionError(f"{line!r} was refused: {explain(refusal)}") from None
        return "".join(said)

    def refused(self, line):
        """Returns the refusal's message, having checked that nothing changed."""
        before = self._snapshot()
        with pytest.raises(Refusal) as caught:
            pytest.fail(f"{line!r} was accepted: {self._enter(line)}")
        assert self._snapshot() == before
        return explain(caught.value, self.table and self.table.game)

    @property
    def last(self):
        """The latest entry, in its full form."""
        return self.table.history.now.record.header.canonical

    def reopen(self):
        self.close()
        self.table = Sitting(self.path, GRAMMARS, playing=True)

    def close(self):
        if self.table:
            self.table.close()

    def _enter(self, line):
        if self.table:
            return plain(self.table.enter(line))
        self.table = Sitting.create(line, self.path, GRAMMARS, RESERVED)
        self.table.more_verbs += RESERVED
        return plain([*narrate(self.table.history, self.table.history.now), *self.table.remarks()])

    def _snapshot(self):
        return (
            (self.table.history.now, repr(self.table.state), self.path.read_bytes())
            if self.table
            else self.path.exists()
        )
