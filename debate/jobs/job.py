"""What a format is, and what starts one."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from debate.core.events import Setup
from debate.core.round import Round
from debate.engine.floor import Floor, Step
from debate.jobs.request import Request
from debate.settings import Settings

if TYPE_CHECKING:
    import pandas as pd






@dataclass(frozen=True)
class Format:
    name: str
    label: str
    run: Callable[[Floor], Awaitable[None]]
    """Deterministic: resuming runs it again from the top."""
    plan: Callable[[Setup], Sequence[Step]]
    """The turns that it is sure to need, reserved before it starts."""
    prepare: Callable[[Request, Settings], Request] = lambda request, _: request
    """Refuses bad inputs, and puts the host's limits among them."""
    describe: Callable[[Round], str] = lambda _: ""
    """What it concluded beyond the verdict and observations, as Markdown for reports and the terminal."""
    needs_model: bool = True
    reviews: bool = False
    """It raises observations on a spec, so it has a headline and can follow an earlier round."""
    version: int = 1
    table: Callable[[Round], "pd.DataFrame"] | None = None
    """Its verdict as a table, where that says more than its observations."""
