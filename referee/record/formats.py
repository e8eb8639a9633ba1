"""Which format a file needs. It stays in format 1 until it holds something that format 1's readers would misread.

`format_1.json` lists all that those readers know, game by game. It describes a past release, so it never grows.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct, json, to_builtins

from referee.core.entries import New, Repair
from referee.record.rows import Record

FIRST, LATEST = 1, 2

# What a field may hold: the name of a plain type, "tagged", "rule id", or one of the shapes that `_fits` names.
Shape = str | dict[str, object]


class _Vocabulary(Struct):
    fewest_players: int
    rule_ids: frozenset[str]
    structs: dict[str, dict[str, list[Shape]]]  # By tag or name, then by field.
    misreads: dict[str, list[dict[str, list[Shape]]]]  # Known fields that have since been put together in a new way.

    def knows(self, struct: str, fields: dict[str, object]) -> bool:
        known = self.structs.get(struct)
        if known is None:
            return False
        for new_use in self.misreads.get(struct, ()):
            if all(self._fits_any(fields.get(name), shapes) for name, shapes in new_use.items()):
                return False
        return all(name == "type" or self._fits_any(value, known.get(name)) for name, value in fields.items())

    def _fits_any(self, value: object, shapes: object) -> bool:
        if not isinstance(shapes, list):
            return False
        if type(value).__name__ in shapes:
            return True
        if "rule id" in shapes and isinstance(value, str) and value in self.rule_ids:
            return True
        return any(self._fits(value, shape) for shape in shapes)

    def _fits(self, value: object, shape: Shape) -> bool:
        match shape, value:
            case "tagged", dict(fields):
                return self.knows(fields.get("type", ""), fields)
            case {"struct": str(name)}, dict(fields):
                return self.knows(name, fields)
            case {"one of": list(choices)}, _:
                return value in choices
            case {"list of": shapes}, list(items) | tuple(items):
                return all(self._fits_any(item, shapes) for item in items)
            case {"map to": shapes}, dict(mapping):
                return all(self._fits_any(item, shapes) for item in mapping.values())
        return False


@cache
def _vocabularies() -> dict[str, _Vocabulary]:
    return json.decode(Path(__file__).with_name("format_1.json").read_bytes(), type=dict[str, _Vocabulary])


def needed(game: str, records: Sequence[Record]) -> int:
    """The oldest format that can hold these entries."""
    vocabulary = _vocabularies().get(game)
    if vocabulary and all(_is_format_1(record, vocabulary) for record in records):
        return FIRST
    return LATEST


def _is_format_1(record: Record, vocabulary: _Vocabulary) -> bool:
    entry = record.header.entry
    if isinstance(entry, New) and len(entry.players) < vocabulary.fewest_players:
        return False
    if isinstance(entry, Repair) and entry.target == 1 and entry.kind != "insert":
        return False
    return all(vocabulary.knows(row["type"], row) for row in to_builtins(record.rows()))
