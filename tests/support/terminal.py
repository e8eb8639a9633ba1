"""The real console in a pseudo-terminal, seen through a terminal emulator."""

import os
import time
from contextlib import suppress

import pexpect
import pyte

from tests.support.host import REFEREE

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
CTRL_C, CTRL_D = "\x03", "\x04"


class Terminal:
    def __init__(self, *arguments, rows=24, columns=80, command=REFEREE, **environment):
        self.screen = pyte.HistoryScreen(columns, rows, history=10_000)
        self._stream = pyte.ByteStream(self.screen)
        env = {**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8", **environment}
        self.child = pexpect.spawn(
            command[0], [*command[1:], *map(str, arguments)], env=env, dimensions=(rows, columns)
        )
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send  # Answers the query for the cursor's position.
        self.output, self.keystrokes = b"", 0

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def flowed(self):
        """The screen as one line, however it was wrapped."""
        return " ".join(self.text.split())

    @property
    def scrollback(self):
        above = ("".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in self.screen.history.top)
        return "\n".join([*above, self.text])

    @property
    def line(self):
        """The line that the cursor is on."""
        return self.screen.display[self.screen.cursor.y].rstrip()

    def keys(self, keys):
        self.keystrokes += len(keys)
        self.child.send(keys)
        return self

    def enter(self, *lines):
        return self.keys("".join(f"{line}\r" for line in lines))

    def paste(self, text):
        self.child.send(f"\x1b[200~{text}\x1b[201~")
        return self

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def until(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"The screen never came to that:\n{self.text}"
            self._read(0.02)
        while self._read(0.01):
            pass
        assert b"Traceback" not in self.output and b"Unexpected fault" not in self.output, self.scrollback
        return self

    def sees(self, *texts):
        return self.until(lambda: all(text in self.flowed for text in texts))

    def at(self, line):
        return self.until(lambda: self.line == line)

    def exits(self):
        self.until(lambda: not self.child.isalive())
        return self.child.exitstatus

    def close(self):
        self.child.close(force=True)

    def _read(self, seconds):
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            data = self.child.read_nonblocking(65536, seconds)
            self.output += data
            self._stream.feed(data)
            return True
        return False
