"""The HTTP API, on the page's own port. Outside clients read these shapes: add to them, and never change one."""

import json
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Match, Route

from debate.api import handlers, shapes
from debate.api.openapi import description
from debate.api.stream import in_thread
from debate.core.spec import LONGEST_SPEC
from debate.engine.runner import log_fault
from debate.errors import NotFound, OverLimit, Refused, TooLarge, Unavailable
from debate.exports.json import AnswerJson, RoundJson, SummaryJson
from debate.service import identity
from debate.service.app import Viewer, app_for
from debate.settings import Settings
from debate.text.words import storable

LARGEST_BODY = 12 * LONGEST_SPEC + 1000  # JSON may spell one character in twelve.
_MOST_DISCARDED = 200 * 2**20
_STATUS: dict[type[Refused], int] = {NotFound: 404, TooLarge: 413, OverLimit: 429, Unavailable: 503}
_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
_ROUNDS, _ROUND, _EVENTS = "/api/ai/debate", "/api/ai/debate/{id}", "text/event-stream"


class Endpoint(NamedTuple):
    method: str
    path: str
    handler: Callable[[Viewer, Request, Any], Awaitable[Response]]
    takes: type[BaseModel] | None
    gives: type[BaseModel] | str
    """A model, or a media type, or nothing."""
    lists: bool = False
    """It gives a list of that model."""
    refused: int = 409
    """The status of a refusal that has none of its own."""


ENDPOINTS = [
    Endpoint("POST", _ROUNDS, handlers.start, shapes.Start, _EVENTS, refused=503),  # Only a setting is left to blame.
    Endpoint("GET", _ROUNDS, handlers.list_rounds, None, SummaryJson, lists=True),
    Endpoint("GET", _ROUND, handlers.fetch, None, RoundJson),
    Endpoint("GET", f"{_ROUND}/events", handlers.follow, None, _EVENTS),
    Endpoint("POST", f"{_ROUND}/decisions", handlers.decide_point, shapes.Decide, RoundJson, refused=400),
    Endpoint("POST", f"{_ROUND}/revise", handlers.revise, shapes.Nothing, RoundJson),
    Endpoint("POST", f"{_ROUND}/resume", handlers.resume, shapes.Resume, RoundJson),
    Endpoint("POST", f"{_ROUND}/finish", handlers.finish_it, shapes.Nothing, RoundJson),
    Endpoint("POST", f"{_ROUND}/ask", handlers.ask_about, shapes.Ask, AnswerJson),
    Endpoint("POST", f"{_ROUND}/stop", handlers.stop, None, RoundJson),
    Endpoint("DELETE", _ROUND, handlers.delete, None, ""),
    Endpoint("GET", "/api/ai/related", handlers.list_related, None, shapes.KeptDocument, lists=True),
    Endpoint("DELETE", "/api/ai/related/{document}", handlers.delete_related, None, ""),
]


def routes(settings: Callable[[], Settings]) -> list[Route]:
    known = [Route(one.path, _guarded(one, settings), methods=[one.method]) for one in ENDPOINTS]
    known.append(Route("/api/openapi.json", lambda _: JSONResponse(description(ENDPOINTS))))

    async def unknown(request: Request) -> Response:
        """Streamlit would answer with the page."""
        near = [route for route in known if route.matches(request.scope)[0] == Match.PARTIAL]
        if allowed := sorted(method for route in near for method in route.methods or ()):
            return JSONResponse({"error": "Method not allowed"}, 405, {"Allow": ", ".join(allowed)})
        return JSONResponse({"error": "Not found"}, 404)

    return [*known, Route("/api/{rest:path}", unknown, methods=_METHODS)]


def _guarded(endpoint: Endpoint, settings: Callable[[], Settings]) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        refused = 503
        try:
            owner = identity.token_owner(settings(), _tokens(request))
            if not owner:
                raise HTTPException(401, "A valid API token is required", {"WWW-Authenticate": "Bearer"})
            viewer, refused = Viewer(await in_thread(app_for, settings()), owner), endpoint.refused
            body = await in_thread(_parsed, endpoint.takes, await _body(request)) if endpoint.takes else None
            response = await endpoint.handler(viewer, request, body)
        except HTTPException as error:
            response = JSONResponse({"error": error.detail}, error.status_code, error.headers)
        except Refused as refusal:
            response = JSONResponse({"error": str(refusal)}, _STATUS.get(type(refusal), refused))
        except Exception as error:
            log_fault(error)
            response = JSONResponse({"error": "Spec Debate ran into a fault of its own"}, 500)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return answer


def _tokens(request: Request) -> list[str]:
    """Either may be right: a proxy can put its own value in `Authorization`."""
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    return [bearer.strip() if scheme.lower() == "bearer" else "", request.headers.get("x-api-key", "")]


async def _body(request: Request) -> bytes:
    """A body that is too large is still read to its end, or its sender would get a reset in place of the 413."""
    body, size = bytearray(), 0
    try:
        async for chunk in request.stream():
            size += len(chunk)
            body += chunk if size <= LARGEST_BODY else b""
            if size > _MOST_DISCARDED:
                break
    except ClientDisconnect:
        raise HTTPException(400, "The body was cut off") from None
    if size > LARGEST_BODY:
        raise TooLarge(f"The request is too large. A spec may have {LONGEST_SPEC:,} characters.")
    return bytes(body)


def _parsed(shape: type[BaseModel], body: bytes) -> BaseModel:
    try:
        sent = json.loads(body or (b"" if shape is shapes.Start else b"{}"))
        text = storable(json.dumps(sent, ensure_ascii=False))
    except (ValueError, RecursionError):
        raise HTTPException(400, "The body is not valid JSON") from None
    if shape is shapes.Start and not (isinstance(sent, dict) and isinstance(sent.get("context"), str)):
        raise HTTPException(400, "Context is required")
    try:
        return shape.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        name = ".".join(map(str, first["loc"])) or "The body"
        told = f"Unknown field: {name}" if first["type"] == "extra_forbidden" else f"{name}: {first['msg']}"
        raise HTTPException(400, told) from None
