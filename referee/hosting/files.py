"""The files that pass between a host's page and the referee. A page knows each only by an id."""

from collections import deque
from pathlib import Path
from secrets import token_hex
from shutil import rmtree
from tempfile import mkdtemp

from referee.core import limits
from referee.core.paths import name_for, only_by_id
from referee.core.rules import Refusal
from referee.core.views import Attachment

TOO_LARGE = f"That file is larger than {limits.UPLOAD // 1_000_000} MB. Check that it is the right file."
_MOST_KEPT = 20
_LONGEST_NAME = 50


class Files:
    def __init__(self) -> None:
        self.by_id: dict[str, Path] = {}
        self._uploads: deque[Path] = deque()  # Each is a private folder that holds one file.
        self._downloads: deque[tuple[str, Attachment]] = deque(maxlen=_MOST_KEPT)

    def keep_upload(self, name: str, data: bytes) -> str:
        """Gives its id. It keeps its name as far as any system can store that, since messages give the name."""
        if len(data) > limits.UPLOAD:
            raise Refusal(TOO_LARGE)
        plain = "".join(letter if letter.isalnum() or letter in " .-" else "_" for letter in name[-_LONGEST_NAME:])
        try:
            self._uploads.append(folder := Path(mkdtemp(prefix="table-referee-")))
            path = folder / (plain.strip(" .") or "upload")
            path.write_bytes(data)
        except OSError as error:
            raise Refusal(f"That file cannot be kept: {error.strerror}.") from None
        if len(self._uploads) > _MOST_KEPT:
            rmtree(self._uploads.popleft(), ignore_errors=True)
        with only_by_id(self.by_id):
            return name_for(path)

    def offer(self, attachment: Attachment) -> str:
        """Gives the id by which it can be downloaded."""
        self._downloads.append((file_id := token_hex(8), attachment))
        return file_id

    def download(self, file_id: str) -> Attachment | None:
        return dict(self._downloads.copy()).get(file_id)

    def close(self) -> None:
        while self._uploads:
            rmtree(self._uploads.pop(), ignore_errors=True)
