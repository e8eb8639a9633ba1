"""Writes exports to disk, and never replaces a file that someone made or changed.

The data folder keeps a note of each file written: the kind of export, its game, and a digest of its bytes.
"""

import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from msgspec import DecodeError, Struct, json

from referee.core.conversation import Cancelled, Conversation
from referee.core.rules import Refusal
from referee.core.text import counted
from referee.core.views import Text
from referee.record import folder
from referee.record.errors import FileTrouble


class Permission(Struct, frozen=True):
    """How the host can allow an export to replace someone's file. By default they cannot."""

    force: bool = False
    conversation: Conversation | None = None
    option: str = "--force"  # How this client spells it.

    def require(self, paths: list[Path]) -> None:
        if self.force or not paths:
            return
        others = f" The same goes for {counted(len(paths) - 1, 'other file')}." if paths[1:] else ""
        reason = f"{paths[0]} already exists, and may hold someone's work.{others}"
        if not self.conversation:
            raise Refusal(reason, instead=f"Choose another name, or add `{self.option}` to replace it.")
        if not self.conversation.confirm("Replace them?" if others else "Replace it?", Text(reason, "loud")):
            raise Cancelled


NO_PERMISSION = Permission()


class _Note(Struct, frozen=True):
    kind: str
    game: str
    digest: str


def write_exports(
    files: Mapping[Path, bytes], kind: str, permission: Permission, game: str = "", mode: int = 0o666
) -> None:
    """Nothing is written unless every file may be. `mode` is for files that are new."""
    try:
        existing = [path for path in files if path.exists() and not _is_a_stream(path)]
        for path in existing:
            _require_replaceable(path)
        permission.require([path for path in existing if not _loses_nothing(path, files[path], kind)])
    except OSError as error:
        raise Refusal(f"{error.filename} cannot be written: {error.strerror}.") from None
    for path, data in files.items():
        try:
            _write(path, data, _Note(kind, game, sha256(data).hexdigest()), mode)
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}.") from None


def remove_exports(paths: Iterable[Path], kind: str, game: str) -> None:
    """Removes only what this kind of export wrote for this game, and nobody has changed."""
    for path in paths:
        with suppress(OSError):
            if path.is_file() and _note_of(path) == _Note(kind, game, _digest(path)):
                path.unlink()


def replace_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """A finished copy takes the old file's place, so a failure leaves the old file as it was."""
    real = path.resolve()
    copy = real.with_name(f".referee-{os.urandom(8).hex()}")
    copy.touch(mode, exist_ok=False)
    try:
        with copy.open("wb") as file:
            file.write(data)
            if real.exists():
                file.flush()
                os.fsync(file.fileno())
                shutil.copymode(real, copy)
        copy.replace(real)
    finally:
        copy.unlink(missing_ok=True)


def _write(path: Path, data: bytes, note: _Note, mode: int) -> None:
    if _is_a_stream(path):
        with path.open("ab") as stream:
            stream.write(data)
        return
    replace_whole(path, data, mode)
    with suppress(OSError, FileTrouble):  # Without its note, the file is merely asked about next time.
        _note_path(path).write_bytes(json.encode(note))


def _is_a_stream(path: Path) -> bool:
    """A device, a pipe, or the file to which standard output has been sent."""
    if not path.is_file():
        return path.exists() and not path.is_dir()
    try:
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except OSError:  # Standard output is closed, or is no file.
        return False


def _require_replaceable(path: Path) -> None:
    if path.is_dir():
        raise Refusal(f"{path} is a folder.", instead="Name a file.")
    if folder.is_database(path):
        raise Refusal(f"{path} is a game file.", instead="Choose another name for the export.")
    if not os.access(path, os.W_OK):
        raise Refusal(f"{path} is read-only.", instead="Choose another name for the export.")


def _loses_nothing(path: Path, data: bytes, kind: str) -> bool:
    digest, note = _digest(path), _note_of(path)
    is_unchanged_export = note is not None and (note.kind, note.digest) == (kind, digest)
    if is_unchanged_export and data:  # A game that has learned nothing must not wipe out another's edition.
        return True
    return not path.stat().st_size or digest == sha256(data).hexdigest()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _note_path(path: Path) -> Path:
    return folder.data_folder("exported") / folder.key_of(path)


def _note_of(path: Path) -> _Note | None:
    try:
        return json.decode(_note_path(path).read_bytes(), type=_Note)
    except (OSError, FileTrouble, DecodeError):
        return None
