"""What a format is, and what starts one."""

import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pydantic import JsonValue

from debate.core.agents import Agent
from debate.core.events import Setup
from debate.core.round import Round
from debate.engine.floor import Floor
from debate.engine.plans import Step
from debate.settings import Settings

if TYPE_CHECKING:
    import pandas as pd


def new_round_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Request:
    spec: str
    format: str = "review"
    agents: tuple[Agent, ...] = ()
    """Empty for the visitor's own panel."""
    inputs: dict[str, JsonValue] = field(default_factory=dict)
    title: str = ""
    """Empty to take it from the spec."""
    after: str | None = None
    """The earlier round of this spec."""
    background: str | None = None
    """None keeps that of the earlier round."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Kept with the round. `original` is the file that the spec was read from."""
    checklist: bool = False
    """Keep the spec from any model."""
    id: str = field(default_factory=new_round_id)
    """Sending one request twice starts one round."""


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
