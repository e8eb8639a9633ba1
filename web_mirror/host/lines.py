"""Takes the lines that a host's page sends, and draws the table's replies."""

import json
from collections.abc import Mapping

import msgspec
from flask import Blueprint, Response, abort, g, make_response, redirect, render_template, request
from werkzeug import Response as AnyResponse

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.views import Attachment, Block, Grid, Items, Text
from referee.hosting import entries
from referee.hosting.files import TOO_LARGE
from referee.hosting.host_pages import HostPages, Outcome, Sent
from referee.table.replies import Asked, Done, Refused
from referee.views.narration import explain

_LONGEST_ID = 100
_MOST_COMPLETIONS = 12


def add_routes(hosts: Blueprint, pages: HostPages) -> None:
    @hosts.post("/lines")
    def lines() -> AnyResponse:
        try:
            sent = _as_sent(pages)
        except Refusal as refusal:
            sent = Sent("", "", 0)
            outcome = Outcome(Refused(refusal.told()), "")
        else:
            outcome = pages.send(g.page, sent)
        reply = outcome.reply
        if "application/json" not in request.headers.get("Accept", ""):
            if outcome.entered:
                return redirect(f"/host/{g.token}", 303)
            heading = "Done" if isinstance(reply, Done) else "Not entered"
            page = render_template("notice.html", heading=heading, text=_in_words(reply), back=f"/host/{g.token}")
            return make_response(page)
        answer = {
            "status": {Done: "done", Refused: "refused", Asked: "asked"}[type(reply)],
            "told": _in_words(reply),
            "brief": reply.brief if isinstance(reply, Refused) else "",
            "dialog": dialog_for(outcome, sent, pages),
            "entered": outcome.entered,
            "final": not isinstance(reply, Refused) or reply.final,
            "stopped": bool(pages.standalone and pages.standalone.has_quit.is_set()),
        }
        return Response(msgspec.json.encode(answer), mimetype="application/json")

    @hosts.get("/preview")
    def preview() -> str:
        line, told, is_refused = request.args.get("line", "")[: limits.LINE], "", False
        with pages.looking() as sitting:
            if not sitting:
                abort(404)
            try:
                told = sitting.preview(line, shown=g.page.shown) if line.strip() else ""
            except Refusal as refusal:
                told, is_refused = explain(refusal, sitting.game), True
            completions = sitting.complete(line)[:_MOST_COMPLETIONS]
        return render_template(
            "host_preview.html", line=line, told=told, is_refused=is_refused, completions=completions
        )


def _as_sent(pages: HostPages) -> Sent:
    form = request.form
    seen = form.get("seen", -1, int)
    if seen < 0 or not 0 < len(form.get("id", "")) <= _LONGEST_ID:
        raise Refusal("A line needs an `id`, and `seen`, which is the number of the last entry that the page showed.")
    try:
        answers = msgspec.json.decode(form.get("answers") or "{}", type=dict[str, str])
    except msgspec.DecodeError:
        raise Refusal("The answers cannot be read.") from None
    if "question" in form:
        answers[form["question"]] = _answer(pages)
    return Sent(form.get("line", ""), form["id"], seen, answers, form.get("game", ""), form.get("listed"))


def _answer(pages: HostPages) -> str:
    if (upload := request.files.get("file")) and upload.filename:
        return pages.files.keep_upload(upload.filename, upload.read(limits.UPLOAD + 1))
    return " ".join(request.form.getlist("answer")).replace("\r\n", "\n")


def _in_words(reply: Done | Refused | Asked) -> str:
    if isinstance(reply, Refused):
        return reply.reason
    blocks = reply.told if isinstance(reply, Done) else (*reply.question.intro, Text(reply.question.label))
    return "\n".join(line for block in blocks for line in _lines_of(block) if line)


def _lines_of(block: Block) -> list[str]:
    match block:
        case Text():
            return [block.text]
        case Grid():
            return [block.title, *("\t".join(row) for row in (block.columns, *block.rows))]
        case Items():
            return [block.title, *(f"{item.name}\t{item.value}" for item in block.items)]
    return []


def dialog_for(outcome: Outcome, sent: Sent, pages: HostPages) -> str:
    """A question, or an answer that is more than one sentence. What an entry did is shown with the news instead."""
    reply, about = outcome.reply, request.form.get("about", "")
    if isinstance(reply, Asked):
        return render_template(
            "host_question.html",
            question=reply.question,
            fields=_fields(outcome, sent, about),
            one_step_back=json.dumps(dict(list(outcome.answers.items())[:-1])) if outcome.answers else None,
            is_set_up=not pages.sitting and not outcome.line,
            largest=limits.UPLOAD,
            too_large=TOO_LARGE,
        )
    if isinstance(reply, Refused) or outcome.entered:
        return ""
    if not about and len(reply.told) <= 1 and all(isinstance(block, Text) for block in reply.told):
        return ""
    with pages.looking() as sitting:
        step = entries.standing_step(sitting, int(about)) if sitting and about.isdecimal() else None
    return render_template(
        "host_reply.html",
        blocks=[block for block in reply.told if not isinstance(block, Attachment)],
        downloads={pages.files.offer(block): block.name for block in reply.told if isinstance(block, Attachment)},
        step=step,
        is_pairing=about == "pair",
    )


def _fields(outcome: Outcome, sent: Sent, about: str) -> Mapping[str, str]:
    """All that a question's form must send back, so that the server keeps nothing of a conversation."""
    fields = {"line": outcome.line, "answers": json.dumps(outcome.answers), "seen": str(sent.seen), "game": sent.game}
    return fields | {"about": about} | ({} if sent.listed is None else {"listed": sent.listed})
