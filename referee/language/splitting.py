"""Makes a typed line plain, and splits it into entries and into words."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.state import Named
from referee.core.text import UNSAFE
from referee.language.errors import Incomplete

_PLAIN = str.maketrans(
    dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‘’‚‛", "'")
    | dict.fromkeys("−–‐‑‒", "-")
    | dict.fromkeys("\t\u00a0\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f", "")
    | {"，": ",", "：": ":", "＋": "+"}
)
_WORD = re.compile(
    r"""(?:[A-Za-z]+=)?"[^"]*"                          # quoted, perhaps as a setting's value
      | \$?\d{1,3}(?:,\d{3})+(?:\.\d*)?(?![^\s,:"])     # 1,000
      | [A-Za-z]+=[^\s"]*                               # a setting, which may be a path
      | [^\s,:"]+(?::\d\d\b[^\s,:"]*)? | [,:"]""",
    re.VERBOSE,
)


class Word(Struct, frozen=True):
    text: str
    key: str  # Lower case; empty if it was quoted, so that it is never taken for a keyword.
    start: int
    end: int


def clean(line: str) -> str:
    """The line with typographic marks made plain. Refuses what is not one line of text."""
    if len(line) > limits.LINE:
        raise Refusal(f"That line is longer than {limits.LINE:,} characters.")
    if line.isascii() and line.isprintable():
        return line
    if re.search("[\x00\ud800-\udfff]", line):
        raise Refusal("That line is not UTF-8 text.", instead="Save the file with the encoding UTF-8.")
    if control := UNSAFE.search(line):
        raise Refusal(f"That line holds a control character (U+{ord(control[0]):04X}).", instead="Retype it.")
    return unicodedata.normalize("NFC", line.translate(_PLAIN))


def first_part(line: str, known_names: Sequence[Named] = ()) -> tuple[str, str]:
    """Up to the first semicolon that is not in quotes or in one of these names, and the rest as it was typed."""
    whole_names = "".join(f"{re.escape(named.name)}|" for named in known_names if ";" in named.name.strip(";"))
    match = re.match(rf'[;\s]*((?:{whole_names}[^;"]|"[^"]*"?)*)[;\s]*', line, re.IGNORECASE)
    assert match  # Every piece of the pattern may be empty.
    return match[1].strip(), line[match.end() :]


def parts_of(line: str) -> list[str]:
    parts = []
    while line:
        part, line = first_part(line)
        parts += [part] if part else []
    return parts


def split(line: str) -> list[Word]:
    words = []
    for match in _WORD.finditer(line):
        if match[0] == '"':
            raise Incomplete("A quote is opened and not closed.")
        key = "" if match[0][0] == '"' else match[0].casefold()
        words.append(Word(" ".join(match[0].replace('"', "").split()), key, *match.span()))
    return words
