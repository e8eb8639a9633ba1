"""`marks`: asks for a gradebook and a column, and gives the gradebook back with the marks in it."""

from pathlib import Path

from referee.core.conversation import Conversation, Question, numbered
from referee.core.game import FindGame
from referee.core.paths import may_name_paths, path_to_read
from referee.core.rules import Refusal
from referee.core.text import listed, stopped
from referee.core.views import Attachment, Document, Text
from referee.papers.files import Permission, write_exports
from referee.standings import gathering, groups
from referee.standings.gradebook.columns import maximum_typed
from referee.standings.gradebook.marking import USUAL_MAXIMUM, Marking
from referee.standings.gradebook.rolls import read_gradebook
from referee.standings.gradebook.sheets import Gradebook

_COMMAND = 'referee standings --roster gradebook.csv --column "Stock game" -o marks.csv'
_GRADEBOOK = Question(
    key="gradebook",
    label="Which gradebook? Export it from your school's system, as CSV or as an Excel workbook.",
    prompt="File",
    takes_a_file=True,
    hint="Type the file's path, or drag the file here.",
)
_OUT_OF = Question(
    key="out of",
    label="The file gives no maximum. What is the mark out of?",
    prompt="Out of",
    choices={figure: figure for figure in ("100", "20", "10")},
    default=str(USUAL_MAXIMUM),
    takes_text=True,
    hint="Any number will do.",
)


def marks(find_game: FindGame, conversation: Conversation | None, ask_again: bool, muted: list[str]) -> Document:
    """`muted` names the players of the open game whose phones can only watch."""
    if not conversation:
        raise Refusal("`marks` asks questions, which a pipe cannot answer.", instead=f"Run `{_COMMAND}`.")
    if not (every_group := groups.groups_of(gathering.gather(find_game).games)):
        raise Refusal("Marks come from finished games, and there is none yet.", instead="`finish` ends this one.")

    def read(answer: str) -> tuple[Path, Gradebook, Marking]:
        if not answer:
            raise Refusal("Choose the gradebook's file.")
        path = path_to_read(answer.strip("\"'"))  # A terminal puts quotes round a file that is dragged onto it.
        gradebook = read_gradebook(path)
        return path, gradebook, Marking(gradebook, every_group, conversation.within(_GRADEBOOK), ask_again)

    path, gradebook, marking = conversation.ask(_GRADEBOOK, read)
    column = _ask_column(conversation, marking.headings())
    told = marking.fill_mark(column, lambda: conversation.ask(_OUT_OF, maximum_typed))
    if not marking.marks_given:
        return [Text("No row of that file gets a mark, so there is no new file.", "loud"), *told[1:]]
    if muted:
        told.append(
            Text(stopped(f"Check those who are muted, and so could not move by phone: {listed(sorted(muted))}"))
        )
    output = path.with_stem(f"{path.stem}-marks")
    if not may_name_paths():
        return [Attachment(output.name, gradebook.changed()), *told]
    write_exports({output: gradebook.changed()}, "marks", Permission(conversation=conversation))
    return [Text(f"Wrote {output.absolute()}"), *told]


def _ask_column(conversation: Conversation, headings: list[str]) -> str:
    choices = numbered(headings)
    question = Question(
        key="column",
        label="Which column gets the marks?",
        prompt="Column",
        choices=choices,
        takes_text=True,
        hint="Choose one, or type the heading of a new column." if headings else "Type the heading of a new column.",
    )

    def read(answer: str) -> str:
        if not answer or (answer.isdigit() and answer not in choices):
            raise Refusal("Choose a column, or give a heading for a new one.")
        return choices.get(answer, answer)

    return conversation.ask(question, read)
