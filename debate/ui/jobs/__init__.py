"""How each job looks on the page. Each has a module of its name here, which defines `SCREENS`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from markupsafe import Markup

from debate.core.round import Round
from debate.jobs import job_names
from debate.jobs.request import Request
from debate.service.app import Viewer

Screen = Callable[[Viewer, Round], None]


@dataclass(frozen=True)
class Screens:
    compose: Callable[[Viewer], Request]
    """Draws its part of the first screen."""
    takes_spec: bool = False
    """It composes with the shared spec box."""
    boxes: tuple[str, ...] = ()
    """The keys of its own boxes, which are emptied once a round has their text."""
    button: str = "Start debate"
    result: Screen | None = None
    """Draws its conclusion, above any cards. It must change nothing when `viewer.share` is set."""
    question: Callable[[Round], Markup] | None = None
    """The HTML of the round's question, where a plain box for the answer would not do."""
    on_cards: Callable[[Viewer, Round], dict[str, Markup]] | None = None
    """The HTML of a way into this job, by the id of each card of any round."""


@cache
def all_screens() -> dict[str, Screens]:
    return {name: import_module(f"{__name__}.{name}").SCREENS for name in job_names()}
