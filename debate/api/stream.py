"""A round's log as server-sent events. A client that waits holds no thread and no connection to the database."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from starlette.responses import Response, StreamingResponse

from debate.core import events as ev
from debate.core.round import Round
from debate.engine.runner import log_fault
from debate.errors import Refused, Unavailable
from debate.exports.json import observation_json, round_json
from debate.exports.report import cautions
from debate.service import read
from debate.service.app import Viewer

Result = TypeVar("Result")
Message = dict[str, Any]

_RANKED = ("verdict", "observations")
KEEP_ALIVE_SECONDS = 15
OUTAGE_SECONDS = 30
_QUICKEST_POLL, _SLOWEST_POLL = 0.05, 0.25
# Its own, so that a slow database cannot use up the threads that serve the page.
_threads = ThreadPoolExecutor(8, "debate-api")


async def in_thread(call: Callable[..., Result], *arguments: object) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_threads, call, *arguments)


async def event_stream(viewer: Viewer, round_id: str, after: int) -> Response:
    round_ = await in_thread(read.open_round, viewer, round_id)
    follower = _Follower(viewer, round_, after)
    so_far = await in_thread(follower.news) if round_.status != "running" else ""
    if follower.ended and not so_far:
        return Response(status_code=204)  # The standard's way to say that there is no more to come.
    headers = {"X-Round-Id": round_id, "Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    return StreamingResponse(_events(follower, so_far), headers=headers, media_type="text/event-stream")


class _Follower:
    """An entry of the log makes one event at most, so that a client can go on from any id and miss nothing."""

    def __init__(self, viewer: Viewer, round_: Round, after: int) -> None:
        self.round_id, self.ended = round_.id, False
        self._viewer, self._sequence, self._backend = viewer, after, round_.backend
        self._speakers = {turn.key: turn.agent.id for turn in round_.turns}

    def news(self) -> str:
        running = "" in read.state(self._viewer, self.round_id).under_way
        entries = read.entries_since(self._viewer, self.round_id, self._sequence)
        stops = [entry for entry in entries if isinstance(entry.event, ev.RoundEnded | ev.RoundResumed)]
        resumed = {entry.sequence for entry in stops[:-1]}  # A client would take these endings for the last.
        messages = [(entry.sequence, self._message(entry.event)) for entry in entries if entry.sequence not in resumed]
        if entries:
            self._sequence = entries[-1].sequence
        self.ended = isinstance(stops[-1].event, ev.RoundEnded) if stops else not running
        return "".join(f"id: {sequence}\n{_data(message)}" for sequence, message in messages if message)

    def _message(self, event: ev.Event) -> Message | None:
        match event:
            case ev.TurnStarted(seat=seat, aside=False) if not seat.closing:
                agent = seat.agent
                self._speakers[seat.key] = agent.id
                who = {"agentId": agent.id, "agentName": agent.name, "agentRole": agent.role, "color": agent.color}
                return {"type": "agent-start", **who, "roundId": self.round_id, "backend": self._backend}
            case ev.TextAdded() if event.key in self._speakers:
                return {"type": "text-delta", "agentId": self._speakers[event.key], "text": event.text}
            case ev.TurnEnded() if event.key in self._speakers:
                points = [observation_json(point) for point in event.observations]
                outcome = {
                    "status": event.status,
                    "problem": event.problem,
                    "observations": points,
                    "remarks": event.remarks,
                }
                return {"type": "agent-done", "agentId": self._speakers[event.key], **outcome}
            case ev.Concluded(verdict=ev.Verdict()):
                ranked = round_json(read.open_round(self._viewer, self.round_id))
                return {"type": "verdict", "roundId": self.round_id, **{name: ranked[name] for name in _RANKED}}
            case ev.RoundEnded(status="complete"):
                return {"type": "debate-done", "roundId": self.round_id, "status": "complete"}
            case ev.RoundEnded():
                reasons = cautions(read.open_round(self._viewer, self.round_id))
                said = " ".join([f"The round did not finish ({event.status}).", *reasons])
                return _error(self.round_id, event.status, said)
        return None


async def _events(follower: _Follower, so_far: str) -> AsyncIterator[str]:
    yield so_far
    pause, sent = _QUICKEST_POLL, time.monotonic()
    reached = sent
    while not follower.ended:
        try:
            news, reached = await in_thread(follower.news), time.monotonic()
        except Exception as error:
            if not isinstance(error, Unavailable) or time.monotonic() - reached > OUTAGE_SECONDS:
                yield _data(_error(follower.round_id, "unknown", _reason(error)))
                return
            news = ""
            await asyncio.sleep(1)
        if news or time.monotonic() - sent > KEEP_ALIVE_SECONDS:
            yield news or ": waiting\n\n"
            sent = time.monotonic()
        pause = _QUICKEST_POLL if news else min(pause * 1.3, _SLOWEST_POLL)
        await asyncio.sleep(0 if follower.ended else pause)


def _reason(error: Exception) -> str:
    if isinstance(error, Refused):
        return str(error)
    log_fault(error)
    return "Spec Debate ran into a fault of its own."


def _error(round_id: str, status: str, reason: str) -> Message:
    return {"type": "error", "roundId": round_id, "status": status, "error": reason}


def _data(message: Message) -> str:
    return f"data: {json.dumps(message)}\n\n"
