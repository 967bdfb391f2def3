"""How each format looks on the page. Each is a module here that defines `JOB`."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from debate.core.observations import Observation
from debate.core.round import Round
from debate.service.app import Viewer
from debate.service.run import Request

Screen = Callable[[Viewer, Round], None]


@dataclass(frozen=True)
class Job:
    name: str
    """That of its format."""
    order: int
    label: str
    pitch: str
    compose: Callable[[Viewer], Request]
    """Draws its part of the first screen."""
    button: str = "Start debate"
    may_argue_on: Callable[[Viewer, Request], bool] = lambda *_: False
    """Whether it may hold a rebuttal that its estimate leaves out."""
    result: Screen | None = None
    """Draws its conclusion, above any cards. It must change nothing when `viewer.share` is set."""
    question: Screen | None = None
    """Draws the round's question, where a plain box for the answer would not do."""
    on_card: Callable[[Viewer, Round, Observation], None] | None = None
    """Adds a way into this job to the cards of any round."""


@cache
def all_jobs() -> dict[str, Job]:
    modules = (import_module(each.name) for each in pkgutil.iter_modules(__path__, f"{__name__}."))
    jobs = sorted((module.JOB for module in modules if hasattr(module, "JOB")), key=lambda job: job.order)
    return {job.name: job for job in jobs}
