"""What each route does: a thin layer over the use cases that the terminal calls too."""

import asyncio
from typing import get_args

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from debate.api import shapes
from debate.api.stream import event_stream, in_thread
from debate.core.related import MOST_WORDS
from debate.core.round import Round
from debate.core.spec import checked
from debate.errors import OverLimit, Refused, TooLarge
from debate.exports.csv import csv_bytes
from debate.exports.json import message_json, round_json, summary_json
from debate.jobs import results
from debate.jobs.request import Request as RoundRequest
from debate.service import ask, decide, finish, read, related, reviewers, run, update
from debate.service.app import Viewer
from debate.service.delete import delete_round
from debate.text.words import count_words

_POLL_SECONDS = 0.1


async def start(viewer: Viewer, request: Request, body: shapes.Start) -> Response:
    """Review a spec, and stream the events."""
    round_id = await in_thread(run.start, viewer, await in_thread(_round_request, viewer, body))
    return await event_stream(viewer, round_id, after=0)


def _round_request(viewer: Viewer, body: shapes.Start) -> RoundRequest:
    try:
        spec = checked(body.context)
    except TooLarge:
        raise
    except Refused:
        raise HTTPException(400, "Context is required") from None
    if body.after is not None:
        read.latest(viewer, body.after)
    try:
        agents = tuple(reviewers.named(viewer, body.agents)) if body.agents else ()
        documents = None if body.related is None else _kept(viewer, body.related)
    except Refused as refusal:
        if type(refusal) is Refused:
            raise HTTPException(400, str(refusal)) from None
        raise
    return RoundRequest(spec, agents=agents, after=body.after, background=body.background, related=documents)


def _kept(viewer: Viewer, documents: list[shapes.RelatedDocument]) -> tuple[str, ...]:
    """Refuse what the page would leave out with a note, since a program would not see the note."""
    if sum(count_words(one.text) for one in documents) > MOST_WORDS:
        raise TooLarge(f"The related documents may have {MOST_WORDS:,} words in all.")
    if len({one.name.casefold() for one in documents}) < len(documents):
        raise Refused("Each related document needs a name of its own.")
    return tuple(related.keep(viewer, one.name, one.text) for one in documents)


async def list_related(viewer: Viewer, request: Request, body: None) -> Response:
    """List the related documents that this token has sent."""
    return JSONResponse([one._asdict() for one in await in_thread(related.kept, viewer)])


async def delete_related(viewer: Viewer, request: Request, body: None) -> Response:
    """Delete a related document."""
    await in_thread(related.forget, viewer, request.path_params["document"])
    return Response(status_code=204)


async def list_rounds(viewer: Viewer, request: Request, body: None) -> Response:
    """List this token's rounds, newest first."""
    return await in_thread(lambda: JSONResponse([summary_json(summary) for summary in read.history(viewer)]))


async def fetch(viewer: Viewer, request: Request, body: None) -> Response:
    """Return a round as JSON, its observations as CSV, or its report as Markdown."""
    if (form := request.query_params.get("format", "json")) not in get_args(shapes.Format):
        raise HTTPException(400, "format must be json, csv or markdown")
    return await in_thread(lambda: _exported(read.open_round(viewer, request.path_params["id"]), form))


def _exported(round_: Round, form: str = "json") -> Response:
    if form == "csv":
        return Response(csv_bytes(results.table(round_)), media_type="text/csv")
    if form == "markdown":
        return Response(results.as_markdown(round_), media_type="text/markdown")
    return JSONResponse(round_json(round_))


async def follow(viewer: Viewer, request: Request, body: None) -> Response:
    """Stream the events again: all, or those after the Last-Event-ID header."""
    last = request.headers.get("last-event-id") or "0"
    if not (last.isascii() and last.isdigit() and len(last) < 10):
        raise HTTPException(400, "Last-Event-ID must be the id of an event")
    return await event_stream(viewer, request.path_params["id"], after=int(last))


async def stop(viewer: Viewer, request: Request, body: None) -> Response:
    """Stop the round, and all that runs beside it."""
    await in_thread(run.stop, viewer, request.path_params["id"])
    return await fetch(viewer, request, None)


async def delete(viewer: Viewer, request: Request, body: None) -> Response:
    """Stop and delete the round, and its spec if that has no other round."""
    await in_thread(delete_round, viewer, request.path_params["id"])
    return Response(status_code=204)


async def decide_point(viewer: Viewer, request: Request, body: shapes.Decide) -> Response:
    """Record a decision, and return the spec's last round."""
    round_id, (text, who) = request.path_params["id"], ("", body.note) if body.kind == "ask" else (body.note, "")
    await in_thread(decide.decide, viewer, round_id, body.observation, body.kind, text, who)
    return await in_thread(lambda: _exported(read.latest(viewer, round_id)))


async def revise(viewer: Viewer, request: Request, body: shapes.Nothing) -> Response:
    """Write the decisions into the spec, and return the round, whose `current_spec` has them."""
    if (last := await in_thread(read.latest, viewer, request.path_params["id"])).unwritten:
        await in_thread(update.update_spec, viewer, last.id)
    if (round_ := await _when_done(viewer, last.id)).unwritten:
        problems = [state.problem for name, state in round_.requests.items() if update.writes(name)]
        raise _unfinished("The spec was not updated.", problems[-1] if problems else "")
    return await in_thread(_exported, round_)


async def resume(viewer: Viewer, request: Request, body: shapes.Resume) -> Response:
    """Go on with a round that stopped, failed or is waiting, and return it when it has ended."""
    await in_thread(run.resume, viewer, request.path_params["id"], body.answer)
    return await in_thread(_exported, await _when_done(viewer, request.path_params["id"]))


async def finish_it(viewer: Viewer, request: Request, body: shapes.Nothing) -> Response:
    """Take every open recommendation, test-drive the spec and write its clean copy. Send it again to resume."""
    last = await in_thread(read.latest, viewer, request.path_params["id"])
    await in_thread(finish.start, viewer, last.id, "finish")
    if (ended := (round_ := await _when_done(viewer, last.id)).requests["finish"]).status != "complete":
        raise _unfinished(f"It did not finish ({ended.status}).", ended.problem)
    return await in_thread(_exported, round_)


async def ask_about(viewer: Viewer, request: Request, body: shapes.Ask) -> Response:
    """Answer a question, suggest changes, or make cards of feedback."""
    last = await in_thread(read.latest, viewer, request.path_params["id"])
    if not body.text.strip():
        raise HTTPException(400, "Text is required")
    key = await in_thread(ask.ask, viewer, last.id, body.text)
    round_ = await _when_done(viewer, last.id, key)
    if not (message := next(one for one in round_.conversation if one.key == key)).answer:
        raise _unfinished("It was not answered.", round_.requests[key].problem)
    if body.keep:
        await in_thread(ask.settle_suggestions, viewer, last.id, [one.id for one in message.suggestions], True)
        message = next(one for one in (await in_thread(read.latest, viewer, last.id)).conversation if one.key == key)
    return JSONResponse(message_json(message))


async def _when_done(viewer: Viewer, round_id: str, request: str | None = None) -> Round:
    """Wait, holding no thread, until that side request has ended, or else until nothing runs."""
    while True:
        now = await in_thread(read.state, viewer, round_id)
        if not now.under_way or (request and request not in now.under_way):
            return now.round
        await asyncio.sleep(_POLL_SECONDS)


def _unfinished(outcome: str, problem: str) -> Exception:
    """A cap that is met part of the way through is recorded only as its message, which names the cap's setting."""
    said = f"{outcome} {problem}".strip()
    return OverLimit(said) if "_CAP_USD" in problem else HTTPException(502, said)
