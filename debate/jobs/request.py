"""What starts a round. The terminal imports this before it knows its command, so it stays light."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from pydantic import JsonValue

from debate.core.agents import Agent

if TYPE_CHECKING:
    from debate.documents import Comment

DEFAULT_JOB = "review"
"""What the page opens on, and the API and Python run. A host cannot switch it off."""


def new_round_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Request:
    spec: str
    job: str = DEFAULT_JOB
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
    """Kept with the round. `original` is the file that the spec was read from, and `picture 1` its first."""
    all_pictures: int = 0
    """With those that could not be read."""
    comments: "tuple[Comment, ...]" = ()
    related: tuple[str, ...] | None = None
    """The ids of her related documents. None keeps those of the earlier round."""
    checklist: bool = False
    """Keep the spec from any model."""
    stand_in: Literal["chatbot", "demo"] | None = None
    """What answers in a model's place."""
    id: str = field(default_factory=new_round_id)
    """Sending one request twice starts one round."""
