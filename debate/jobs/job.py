"""What a job is."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from debate.core.events import Decided, Setup, Verdict
from debate.core.round import Round
from debate.engine.floor import Floor, Step
from debate.exports.result import Result
from debate.jobs.request import Request
from debate.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Job:
    name: str
    """That of its folder. Rounds store it as their `format`."""
    order: int
    label: str
    pitch: str
    run: Callable[[Floor], Awaitable[None]]
    """Deterministic: resuming runs it again from the top."""
    plan: Callable[[Setup], Sequence[Step]]
    """The turns that it is sure to need, reserved before it starts."""
    further: Callable[[Setup], Sequence[Step]] = lambda _: ()
    """The turns that it may add if its agents argue on."""
    on_answer: Callable[[Round, str], Decided | None] = lambda *_: None
    """What her answer to the round's question decides."""
    shapes: tuple[type[BaseModel], ...] = ()
    """Every structured reply that it can ask for, so that `check` can try them."""
    prepare: Callable[[Request, Settings], Request] = lambda request, _: request
    """Refuses bad inputs, and puts the host's limits among them."""
    needs_model: bool = True
    reviews: bool = False
    """It raises observations on a spec, so it has a headline and can follow an earlier round."""
    blind: bool = False
    """Its agents review without hearing each other, so History can tell whether two do the same work."""
    verdict: Callable[[Round], Verdict | None] = lambda round_: round_.verdict
    """As it stands after her decisions."""
    result: Callable[[Round], Result] = lambda _: ()
    """What it concluded beyond the verdict and observations, for the page, reports, the terminal and CSV."""
    shared_marks: tuple[str, ...] = ()
    """The marks that a link shows. Others may hold what she has typed and not yet sent."""
