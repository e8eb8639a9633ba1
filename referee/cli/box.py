"""The command that works on an edition, with no game running."""

import sys
from pathlib import Path

import click

from referee.cli.asking import carry_out, force_option
from referee.cli.common import GRAMMARS, file_argument
from referee.core.conversation import Conversation
from referee.core.text import listed
from referee.core.views import Document, Text
from referee.language.transcripts import numbered_lines
from referee.papers.files import Permission
from referee.record.errors import FileTrouble


@click.command()
@file_argument
@click.option("--game", "key", metavar="GAME", help="The game that a new box is for, as in stocks-and-bonds.")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Only write a proof to print, to this .html file."
)
@force_option
def box(file: Path | None, key: str | None, output: Path | None, force: bool) -> None:
    """Enter, check or print what your box says."""
    every_game = [grammar for grammar in GRAMMARS if grammar.game.box]
    if not (grammars := [grammar for grammar in every_game if grammar.game.key.startswith((key or "").lower())]):
        keys = listed((grammar.game.key for grammar in every_game), "or")
        raise click.BadParameter(f"It can be {keys}.", param_hint="--game")
    if output:
        from referee.box import editor, findings, opening, proof
        from referee.box.edition import Edition

        chosen = opening.which_box(grammars, GRAMMARS.game, file, None)
        if chosen.learned:
            edition = Edition.read(chosen.grammar, chosen.learned)
        elif chosen.path.exists():
            edition = editor.read_edition(chosen.path, chosen.grammar)
        else:
            raise FileTrouble(f"There is no {file or 'box yet'}. `referee box` starts one.")

        def write(conversation: Conversation | None) -> Document:
            proof.write_proof(edition, chosen.path, output, Permission(force, conversation))
            return [*findings.findings(edition), Text(f"Wrote {output}. Open it in a browser, and print it.")]

        carry_out(write)
        return
    from referee.console import box as console

    if sys.stdin.isatty():
        console.at_a_terminal(file, grammars, GRAMMARS.game)
    else:
        console.from_a_pipe(file, grammars, GRAMMARS.game, numbered_lines(sys.stdin.buffer))
