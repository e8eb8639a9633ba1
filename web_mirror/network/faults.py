"""Writes the mirror's faults to a file in the data folder, never over the prompt, and with no links in it."""

import logging
from logging.handlers import RotatingFileHandler

from referee.record.folder import data_folder
from web_mirror.access import TOKEN

_LARGEST_BYTES = 500_000


class _FaultLog(RotatingFileHandler):
    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub("LINK", super().format(record))

    def handleError(self, record: logging.LogRecord) -> None:
        """With a full disk there is nowhere left to say so."""


def log_to_the_data_folder() -> None:
    handler = _FaultLog(data_folder("logs") / "mirror.log", "a", _LARGEST_BYTES, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
    for name in ("waitress", "web_mirror", "referee"):
        logger = logging.getLogger(name)
        for earlier in logger.handlers:
            earlier.close()
        logger.handlers, logger.propagate = [handler], False
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A queue of requests is no fault.
