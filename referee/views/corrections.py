"""Only until `audit/why.py` imports `changes.py`."""

from typing import Any

from referee.core.state import State
from referee.record.history import Moment
from referee.views import changes as _changes
from referee.views.changes import is_correction as is_correction

by_name = None


class _Told:
    def __init__(self, change: _changes.Change, today: State) -> None:
        self._change, self._today = change, today

    def told(self, _: Any) -> str:
        return self._change.told(self._today)


def changes(before: Moment, after: Moment) -> dict[str, list[_Told]]:
    return {p: [_Told(c, after.state) for c in own] for p, own in _changes.changes(before, after).items()}
