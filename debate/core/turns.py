"""A turn as the log stores it."""

from datetime import datetime
from typing import Literal, TypeVar

from pydantic import BaseModel, JsonValue

from debate.core.agents import Agent
from debate.core.observations import Addition, Observation
from debate.core.value import Value
from debate.text.words import estimate_tokens

Shape = TypeVar("Shape", bound=BaseModel)
TurnKind = Literal["observations", "data", "prose"]
TurnStatus = Literal["speaking", "done", "failed", "stopped"]
_LEAST_THINKING_TOKENS, _TOKENS_A_SECOND = 1000, 80


class Usage(Value):
    """Tokens as the server reported them. `input` counts only those that were neither cached nor read from cache."""

    input: int = 0
    output: int = 0
    cache_write: int = 0
    cache_read: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: getattr(self, name) + getattr(other, name) for name in Usage.model_fields})

    @property
    def total(self) -> int:
        return self.input + self.output + self.cache_write + self.cache_read


class Estimate(Value):
    """What a turn may cost, worked out before it starts."""

    input_usd: float = 0
    usd_per_output_token: float = 0
    max_tokens: int = 0

    @property
    def most_usd(self) -> float:
        return self.input_usd + self.max_tokens * self.usd_per_output_token

    def cut_short_usd(self, text: str, seconds: float) -> float:
        """A stream that was cut reports no final count, and thinking is hidden, so its time is charged as output."""
        tokens = max(estimate_tokens(text) + _LEAST_THINKING_TOKENS, seconds * _TOKENS_A_SECOND)
        return self.input_usd + min(tokens, self.max_tokens) * self.usd_per_output_token


class Seat(Value):
    """A turn's place in its round."""

    key: str
    """Such as `review/qa`. A suffix after `@` tells apart turns that fill one planned seat from different inputs."""
    agent: Agent
    kind: TurnKind = "observations"
    heard: tuple[str, ...] = ()
    """The keys of the turns that it reads."""
    closing: bool = False
    """It sums up a round that is complete without it, and its cost is reserved only when it starts."""

    @property
    def phase(self) -> str:
        return seat_of(self.key).partition("/")[0]


def seat_of(key: str) -> str:
    return key.partition("@")[0]


class Turn(Seat):
    status: TurnStatus = "speaking"
    aside: bool = False
    """Asked for by the author beside the round, such as a reply on a card. It has no say in the round's status."""
    request: str = ""
    """The name of that side request."""
    notes: int = 0
    """How many of the author's steering notes it received."""
    estimate: Estimate = Estimate()
    started: datetime
    sequence: int
    """The place in the log where its latest attempt began."""
    text: str = ""
    remarks: str = ""
    """What it said outside any observation."""
    problem: str = ""
    observations: tuple[Observation, ...] = ()
    raised_early: tuple[Observation, ...] = ()
    """Those that the attempt which is speaking has raised so far."""
    additions: tuple[Addition, ...] = ()
    data: JsonValue = None
    stop_reason: str = ""
    said_before: str = ""
    """The text of its earlier attempts that were cut off, from which it went on."""
    model: str = ""

    @property
    def agent_id(self) -> str:
        return self.agent.id

    @property
    def done(self) -> bool:
        return self.status == "done"

    @property
    def cut_off(self) -> bool:
        return self.stop_reason == "max_tokens"

    def parsed(self, shape: type[Shape]) -> Shape:
        return shape.model_validate(self.data)
