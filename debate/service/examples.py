"""What ships with the package to try: short specs, and rounds that a model wrote in advance."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from debate.backends.demo_finish import Edits, Finishing
from debate.core.events import Entry, Event, TextAdded, TurnEnded, TurnStarted, read_event
from debate.core.fold import fold
from debate.core.round import Round
from debate.core.spec import title_of
from debate.errors import NotFound
from debate.finishing.tests import TESTER
from debate.jobs import job_names
from debate.jobs.request import DEFAULT_JOB, Request

SOURCE = "Example written by a model in advance"
_CHARACTERS_A_SECOND = 450
_PIECE = 40
_THINKING_SECONDS, _SHORTEST_SECONDS = 0.6, 4


def specs() -> dict[str, str]:
    """By title."""
    texts = sorted(
        traversable.read_text("utf-8") for traversable in files("debate").joinpath("examples", "specs").iterdir()
    )
    return {title_of(text): text for text in texts}


def recorded() -> set[str]:
    """The jobs that have a finished example."""
    return {name for name in job_names() if _file_of(name).is_file()}


def _file_of(job: str) -> Traversable:
    return files("debate.jobs").joinpath(job, "example.jsonl")


@cache
def log_of(job: str) -> Sequence[Entry]:
    """An example is in no database. Its file holds the day it was made, then its events without streamed text."""
    if job not in recorded():
        raise NotFound("There is no such example.")
    head, *lines = _file_of(job).read_text("utf-8").rstrip("\n").split("\n")
    day = datetime.fromisoformat(json.loads(head)["recorded"]).replace(tzinfo=UTC)
    timed = sorted(_paced([read_event(line) for line in lines]), key=lambda pair: pair[0])
    return tuple(Entry(at, day + timedelta(seconds=second), event) for at, (second, event) in enumerate(timed, 1))


@cache
def title(job: str) -> str:
    return str(json.loads(_file_of(job).read_text("utf-8").split("\n")[1])["setup"]["title"])


@cache
def demo() -> tuple[Round, Edits]:
    """The review's example, and what an editor wrote for each of its rules."""
    recording = fold(log_of(DEFAULT_JOB))
    edits = json.loads(_read("demo-edits.json"))
    of_tests = {
        (TESTER.id, rule): [{"action": "add_below", "passage": test.below, "text": f"- {rule}"}]
        for test in demo_finishing().tests
        for rule in test.rules
    }
    return recording, of_tests | {
        (point.id, rule.text): edits[point.id][at]
        for point in recording.observations
        for at, rule in enumerate(point.rules)
    }


@cache
def demo_finishing() -> Finishing:
    return Finishing(**json.loads(_read("demo-tests.json")), copy_lines=tuple(_read("demo-copy.txt").splitlines()))


def _read(name: str) -> str:
    return files("debate").joinpath("examples", name).read_text("utf-8")


def demo_request() -> Request:
    recording, _ = demo()
    return Request(recording.spec, agents=recording.agents, title=f"Recorded demo: {recording.title}", stand_in="demo")


def _paced(events: Sequence[Event]) -> Iterator[tuple[float, Event]]:
    """The same events in the same order, with each reply spread evenly over its turn."""
    now = 0.0
    began: dict[str, float] = {}
    for event in events:
        if isinstance(event, TurnStarted):
            began[event.seat.key] = now + _THINKING_SECONDS
        elif isinstance(event, TurnEnded):
            start, text = began[event.key], event.text
            now = max(now, start + max(len(text) / _CHARACTERS_A_SECOND, _SHORTEST_SECONDS))
            for at in range(0, len(text), _PIECE):
                yield start + (now - start) * at / len(text), TextAdded(key=event.key, text=text[at : at + _PIECE])
        yield now, event
