"""The page behind each line of a statement: the player's holdings just after that entry, and a way to question it."""

from functools import lru_cache

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from referee.core.state import CASH
from referee.core.text import dollars
from referee.sitting.sitting import Sitting
from referee.tickets.receipts import questions_and_answers
from referee.views.statement import Statements
from web_mirror.access import players_visit


def blueprint(sitting: Sitting) -> Blueprint:
    pages = Blueprint("statement", __name__)
    statements_of = lru_cache(maxsize=1)(Statements)  # A rematch brings a new history.

    @pages.before_app_request
    def follow_a_line() -> Response | None:
        """A statement's line is drawn without knowing the link, so it points at the page that shows it."""
        if not (token := (request.view_args or {}).get("token")):
            return None
        if request.method == "GET" and (number := request.args.get("entry", 0, int)) > 0:
            return redirect(url_for("statement.entry", token=token, number=number))
        return None

    @pages.get("/<token>/entry/<int(min=1):number>")
    def entry(token: str, number: int) -> str:
        with players_visit(sitting, token) as player:
            history, now, may_question = sitting.history, sitting.history.now, sitting.queue.may_send(player)
            questions = questions_and_answers(player, sitting.queue.store, history).get(number, ())
        if number > now.number:
            abort(404)
        # An entry that stands is shown as the books now have it, and any other as the table was known after it.
        steps = (*(step for step in now.head.path() if step.number == number), history.at(number).head)
        if not (step := next((step for step in steps if player in step.state.names), None)):
            abort(404)
        state = step.state
        return render_template(
            "entry.html",
            token=token,
            number=number,
            may_question=may_question,
            questions=questions,
            when=step.before.when(),
            line=statements_of(history).line(now, player, number),
            cash=dollars(state.held(player, CASH)),
            worth=dollars(state.worth(player)),
            holdings=history.game.views.holdings(state, player),
        )

    return pages
