"""The report that a link opens once the game is over."""

import logging
from threading import Timer

from flask import Blueprint, abort

from referee.papers.report import LinkedReports
from referee.record.history import Moment
from referee.sitting.sitting import Sitting
from web_mirror.access import visit

_SECONDS_FOR_THE_RESULTS = 0.4  # The results reach every phone first.

_log = logging.getLogger(__name__)


class _Reports:
    """A class asks all at once, so its reports are made while it is still reading the results."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._linked = sitting, LinkedReports()
        self._ending: Moment | None = None

    def page(self, token: str) -> str:
        with visit(self._sitting, token) as viewer:
            history = self._sitting.history.frozen()  # An undo must not reopen the game between this test and the page.
            statements = self._sitting.screens.statements
        return self._linked.page(history, viewer, statements) if history.now.state.finished else abort(404)

    def watch_for_the_end(self) -> None:
        now = self._sitting.history.now
        if now.state.finished and now is not self._ending:
            self._ending = now
            timer = Timer(_SECONDS_FOR_THE_RESULTS, self._make_in_advance, [now])
            timer.daemon = True
            timer.start()

    def _make_in_advance(self, ending: Moment) -> None:
        sitting = self._sitting
        with sitting.writing():
            if sitting.history.now is not ending:  # An undo or a rematch has come since.
                return
            history, statements = sitting.history.frozen(), sitting.screens.statements
            viewers = sitting.seat_requests.presence.connected()
        try:
            for viewer in viewers:
                self._linked.page(history, viewer, statements)
        except Exception:  # A thread's own report of it would be printed over the console.
            _log.exception("A report could not be made.")


def blueprint(sitting: Sitting) -> Blueprint:
    pages, reports = Blueprint("reports", __name__), _Reports(sitting)
    pages.add_url_rule("/<token>/report", view_func=reports.page)
    sitting.watchers.append(reports.watch_for_the_end)
    return pages
