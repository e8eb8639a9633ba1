"""Proves a record: its seals hold, the rules give the same events again, and the books balance."""

from referee.core.entries import Entry
from referee.core.events import Event
from referee.core.paths import may_name_paths
from referee.core.rules import Refusal
from referee.core.state import State
from referee.record.errors import FileTrouble
from referee.record.file import GameFile
from referee.record.history import History


class _Rejudged(History):
    def advance(self, state: State, number: int, entry: Entry, events: tuple[Event, ...]) -> State:
        draft = self.game.decide(state, entry, number)
        if tuple(draft.events) != events:
            pairs = zip((*events, None), (*draft.events, None), strict=False)
            stored, ruled = next((a, b) for a, b in pairs if a != b)
            raise Refusal(f"The record has {stored or 'no more events'} where the rules give {ruled or 'no more'}.")
        return draft.state


def verify(file: GameFile, code: str | None) -> list[str]:
    """Says what was proved, or raises at the first thing that is wrong."""
    history = _Rejudged(file.game)
    file.load(history)
    now = history.now
    if fault := now.state.imbalance():
        raise FileTrouble(f"{file.path}: the books do not balance after entry {now.number}: {fault}.")
    if code and not history.contains(code):
        raise FileTrouble(
            f"{file.path} does not contain the seal {code}. It ends at entry {now.number}, seal {now.seal}. It was "
            "cut or rewritten, or the code is mistyped or another game's."
        )
    name = file.path if may_name_paths() else file.path.name
    lines = [f"{name}: all {now.number:,} entries are whole and follow the rules, and the books balance."]
    if code:
        lines.append(f"It contains the seal {code}.")
    return [*lines, f"Its seal is now {now.seal}."]
