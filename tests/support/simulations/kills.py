"""Kills a real referee at a random moment, and sees what its file holds."""

import re
import subprocess
import time
from contextlib import closing
from random import Random

from referee.audit.verify import verify
from referee.cli.common import GRAMMARS
from referee.record.file import GameFile
from tests.support.host import REFEREE, entries_of


def kill_once(seed, folder):
    """Returns how many entries were acknowledged, and how many the file proves whole."""
    rng = Random(seed)
    lines = entries_of(rng.choice(["sb-whole-game-margin.txt", "bb-whole-game.txt", "sb-corrections.txt"]))
    path, script = folder / f"{seed}.game", folder / f"{seed}.txt"
    script.write_text("\n".join([*lines, *["undo", "redo"] * 200]), encoding="utf-8")
    with script.open("rb") as stdin:
        process = subprocess.Popen([*REFEREE, "play", path], stdin=stdin, stdout=subprocess.PIPE, bufsize=0)
    said, awaited = b"", b"#%d " % rng.randint(1, len(lines))
    if rng.random() < 0.1:  # While the file is being made.
        while not any(folder.glob(".*.new")) and not path.exists() and process.poll() is None:
            pass
    else:
        while awaited not in said and (chunk := process.stdout.read(4096)):
            said += chunk
    time.sleep(rng.random() * 0.003)
    process.kill()
    said += process.communicate()[0]
    acknowledged = len(re.findall(rb"^#\d+ ", said, re.M))
    if not path.exists():
        return acknowledged, 0
    with closing(GameFile(path, GRAMMARS.game)) as file:
        return acknowledged, int(re.search(r"all (\d+) entries", verify(file, None)[0])[1])
