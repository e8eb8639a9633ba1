"""The page on which a player says what is wrong with an entry, and the host's answers beside their statement."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from msgspec.structs import replace
from werkzeug import Response

from referee.sitting.sitting import Sitting
from referee.tickets.queue import TicketQueue
from referee.tickets.receipts import questions_and_answers
from referee.views.statement import Statement
from web_mirror.access import player_of, players_visit

LONGEST_REMARK = 200


def with_answers(statement: Statement, sitting: Sitting, player: str) -> Statement:
    """Adds to each line what the player asked about that entry, and what the host said."""
    asked = questions_and_answers(player, sitting.queue.store, sitting.history)
    if not asked:
        return statement
    lines = (replace(line, questions=asked[line.number]) if line.number in asked else line for line in statement.lines)
    return replace(statement, lines=tuple(lines))


def blueprint(sitting: Sitting) -> Blueprint:
    pages = Blueprint("questions", __name__)

    @pages.post("/<token>")
    @pages.post("/<token>/statement")
    def tap(token: str) -> Response:
        """A statement is drawn without knowing its link, so its "?" buttons post to the page that shows it."""
        if "question" not in request.args:
            abort(405)
        return redirect(url_for(".ask", token=token, number=request.form.get("entry", 0, int)), 303)

    @pages.get("/<token>/question/<int:number>")
    def ask(token: str, number: int) -> str:
        with players_visit(sitting, token) as player:
            if not (sitting.queue.may_send(player) and 1 <= number <= sitting.history.now.number):
                abort(404)
            line = sitting.screens.line(player, number)
        return render_template("question.html", token=token, number=number, line=line, longest=LONGEST_REMARK)

    @pages.post("/<token>/question/<int:number>")
    def send(token: str, number: int) -> Response | str:
        queue, player = sitting.queue, player_of(sitting, token)
        line = " ".join(["question", str(number), *request.form.get("remark", "").split()])
        receipt = queue.send(player, _question_id(queue, player, number, line), line, link=token)
        if receipt.status == "refused":
            return render_template("notice.html", heading="Not sent", text=receipt.told, back=f"/{token}")
        return redirect(f"/{token}", 303)

    return pages


def _question_id(queue: TicketQueue, player: str, number: int, line: str) -> str:
    """A double tap gets the same id, and so asks once. A question that has ended, or has other words, is new."""
    asked = 0
    while earlier := queue.store.all.get((player, f"question-{number}-{asked}")):
        if earlier.status == "waiting" and earlier.line == line:
            break
        asked += 1
    return f"question-{number}-{asked}"
