"""The HTTP API, on the page's own port. Outside clients read these shapes: add to them, and never change one."""

import json
from collections.abc import Awaitable, Callable

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Match, Route

from debate.api.stream import event_stream, in_thread
from debate.core.spec import LONGEST_SPEC, checked
from debate.engine.runner import log_fault
from debate.errors import NotFound, OverLimit, Refused, TooLarge
from debate.exports.json import round_json
from debate.jobs.request import Request as RoundRequest
from debate.service import identity, read, run
from debate.service.app import Viewer, app_for
from debate.service.delete import delete_round
from debate.settings import Settings

Handler = Callable[[Viewer, Request], Awaitable[Response]]

LARGEST_BODY = 12 * LONGEST_SPEC + 1000  # JSON may spell one character in twelve.
_STATUS: dict[type[Refused], int] = {NotFound: 404, TooLarge: 413, OverLimit: 429}
_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]


async def start(viewer: Viewer, request: Request) -> Response:
    round_id = await in_thread(run.start, viewer, RoundRequest(await _context(request)))
    return await event_stream(viewer, round_id, after=0)


async def fetch(viewer: Viewer, request: Request) -> Response:
    round_id = request.path_params["id"]
    return await in_thread(lambda: JSONResponse(round_json(read.open_round(viewer, round_id))))


async def follow(viewer: Viewer, request: Request) -> Response:
    last = request.headers.get("last-event-id") or "0"
    if not (last.isascii() and last.isdigit() and len(last) < 10):
        raise HTTPException(400, "Last-Event-ID must be the id of an event")
    return await event_stream(viewer, request.path_params["id"], after=int(last))


async def stop(viewer: Viewer, request: Request) -> Response:
    await in_thread(run.stop, viewer, request.path_params["id"])
    return await fetch(viewer, request)


async def delete(viewer: Viewer, request: Request) -> Response:
    await in_thread(delete_round, viewer, request.path_params["id"])
    return Response(status_code=204)


ENDPOINTS: list[tuple[str, str, Handler]] = [
    ("POST", "/api/ai/debate", start),
    ("GET", "/api/ai/debate/{id}", fetch),
    ("GET", "/api/ai/debate/{id}/events", follow),
    ("POST", "/api/ai/debate/{id}/stop", stop),
    ("DELETE", "/api/ai/debate/{id}", delete),
]


def routes(settings: Callable[[], Settings]) -> list[Route]:
    known = [Route(path, _guarded(handler, settings), methods=[method]) for method, path, handler in ENDPOINTS]

    async def unknown(request: Request) -> Response:
        """Streamlit would answer with the page."""
        near = [route for route in known if route.matches(request.scope)[0] == Match.PARTIAL]
        if allowed := sorted(method for route in near for method in route.methods or ()):
            return JSONResponse({"error": "Method not allowed"}, 405, {"Allow": ", ".join(allowed)})
        return JSONResponse({"error": "Not found"}, 404)

    return [*known, Route("/api/{rest:path}", unknown, methods=_METHODS)]


def _guarded(handler: Handler, settings: Callable[[], Settings]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            owner = identity.token_owner(settings(), _tokens(request))
            if not owner:
                raise HTTPException(401, "A valid API token is required", {"WWW-Authenticate": "Bearer"})
            response = await handler(Viewer(await in_thread(app_for, settings()), owner), request)
        except HTTPException as error:
            response = JSONResponse({"error": error.detail}, error.status_code, error.headers)
        except Refused as refusal:  # Any other is the server's: its database, or a setting.
            response = JSONResponse({"error": str(refusal)}, _STATUS.get(type(refusal), 503))
        except Exception as error:
            log_fault(error)
            response = JSONResponse({"error": "Spec Debate ran into a fault of its own"}, 500)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return endpoint


def _tokens(request: Request) -> list[str]:
    """Either may be right: a proxy can put its own value in `Authorization`."""
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    return [bearer.strip() if scheme.lower() == "bearer" else "", request.headers.get("x-api-key", "")]


async def _context(request: Request) -> str:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                raise TooLarge(f"The request is too large. A spec may have {LONGEST_SPEC:,} characters.")
        sent = await in_thread(json.loads, body)
    except (ValueError, RecursionError, ClientDisconnect):
        raise HTTPException(400, "The body is not valid JSON") from None
    context = sent.get("context") if isinstance(sent, dict) else None
    try:
        return checked(context if isinstance(context, str) else "")
    except TooLarge:
        raise
    except Refused:
        raise HTTPException(400, "Context is required") from None
