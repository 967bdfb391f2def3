"""What goes into a turn, and what comes out. None of it is stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel

from debate.core.agents import Agent
from debate.core.observations import Addition, Check, Finding, Observation
from debate.core.related import Related
from debate.core.turns import (
    Turn,
    TurnKind,
    Usage,
)

BACKGROUND = "background from the author"
"""The name of that material. A brief that has it, even empty, is given her notes for every spec too."""


def prompts_of(package: str) -> Callable[[str], str]:
    """Reads the package's `prompts/<name>.md` by name."""
    return cache(lambda name: files(package).joinpath("prompts", f"{name}.md").read_text("utf-8").strip())


def picture_file(number: int) -> str:
    """Its name among a round's files. It is a JPEG."""
    return f"picture {number}"


@dataclass(frozen=True)
class Image:
    media_type: Literal["image/png", "image/jpeg", "image/gif", "image/webp"]
    data: bytes


@dataclass(frozen=True)
class Brief:
    """All that an agent is given for one turn. Only `instructions` and the agent's prompt instruct."""

    instructions: str
    agent: Agent
    spec: str
    heard: tuple[Turn, ...] = ()
    material: dict[str, str] = field(default_factory=dict)
    """Further texts by name. Empty ones are left out."""
    earlier: tuple[Observation, ...] = ()
    """What earlier rounds of this spec raised."""
    to_check: tuple[str, ...] = ()
    """Those of `earlier` that this agent is to call fixed or still open."""
    related: tuple[Related, ...] = ()
    """The floor fills in their text."""
    images: tuple[Image, ...] = ()
    pictures: int = 0
    """How many of the spec's own it sees. The floor puts them in `images`."""
    shape: type[BaseModel] | None = None
    """Asks for JSON in place of observations."""
    prose: bool = False
    """Asks for free text in place of observations."""
    fast: bool = False
    closing: bool = False
    """The round is complete without this turn, so its cost is not reserved in advance."""
    cached: bool = False
    """Another turn has the same prefix. Writing to the cache costs extra, so a lone turn does not."""
    max_tokens: int = 16_000
    """Hidden thinking counts against this too."""
    notes: tuple[str, ...] = ()
    """The author's steering, which the floor fills in."""
    key: str = ""
    pasted: str = ""
    """The turn's key, and any reply that she has brought from her own chatbot. The floor fills these in too."""

    @property
    def kind(self) -> TurnKind:
        return "data" if self.shape else "prose" if self.prose else "observations"

    def remembering(self, memory: str) -> "Brief":
        if BACKGROUND not in self.material:
            return self
        background = "\n\n".join(filter(None, [self.material[BACKGROUND], memory]))
        return replace(self, material={**self.material, BACKGROUND: background})


def sharing_cache(briefs: Mapping[str, Brief]) -> dict[str, Brief]:
    """Cache what the first of these turns has in common with others. Those start at once, and read only the first."""
    prefixes = [
        (brief.agent.model, brief.fast, brief.kind, brief.shape, brief.related, brief.spec, brief.pictures)
        for brief in briefs.values()
    ]
    return {
        key: replace(brief, cached=True) if prefix == prefixes[0] and prefix in prefixes[1:] else brief
        for (key, brief), prefix in zip(briefs.items(), prefixes, strict=True)
    }


@dataclass(frozen=True)
class Reading:
    """A reply, taken apart."""

    findings: tuple[Finding, ...] = ()
    checks: tuple[Check, ...] = ()
    remarks: str = ""
    found_nothing: bool = False
    additions: tuple[Addition, ...] = ()

    @property
    def readable(self) -> bool:
        return bool(self.findings or self.additions or self.checks or self.found_nothing)


@dataclass(frozen=True)
class Reply:
    """What a back end returns, whether or not the turn went well."""

    text: str = ""
    model: str = ""
    usage: Usage = field(default_factory=Usage)
    cost_usd: float = 0
    stop_reason: str = ""
    problem: str = ""
    """Why it is incomplete, in the author's words."""
    lasting: bool = False
    """The problem would meet every later turn too."""
    reading: Reading | None = None
    """Given by a back end whose text needs no parsing."""
