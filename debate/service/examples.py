"""What ships with the package to try: short specs, and rounds that a model wrote in advance."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from debate.core.events import Entry, Event, TextAdded, TurnEnded, TurnStarted, read_event
from debate.core.spec import title_of
from debate.errors import NotFound
from debate.jobs import job_names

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
