"""Drafting from an idea: what the lead, the workers, the critics and the judge say, and the bounds on it."""

from collections.abc import Sequence
from typing import Generic, Literal, TypeVar

from pydantic import Field

from debate.core.round import Round
from debate.core.value import Value

Kind = Literal["spec", "page"]
MOST_PARTS, MOST_WORKERS, ALTERNATIVES = 6, 9, 3
LEAD, FIX = "plan/lead", "fix"
"""The keys of the lead's first turn, and of the question that the round waits on."""
APPROVE, DECLINE = "approve", "decline"


class Theme(Value):
    accent: str = Field(pattern=r"^#[0-9a-fA-F]{6}$", description="A colour as #rrggbb")
    font: Literal["sans", "serif", "rounded", "mono"]
    dark: bool


class Part(Value):
    name: str = Field(min_length=1, description="One to three words")
    assignment: str
    angles: list[str] = Field(description="Three different approaches where alternatives would help, otherwise none")


class Plan(Value):
    title: str = Field(min_length=1)
    saw_images: bool
    images_show: str
    common_ground: list[str]
    parts: list[Part] = Field(min_length=1)


class PagePlan(Plan):
    theme: Theme


class Line(Value):
    kind: Literal["paragraph", "bullet", "step", "subheading"]
    text: str
    assumed: bool


class SpecSection(Value):
    heading: str = Field(min_length=1)
    lines: list[Line] = Field(min_length=1)


class Block(Value):
    kind: Literal[
        "brand", "label", "headline", "heading", "figure", "text", "small", "bullet", "quote",
        "button", "link", "field", "picture"
    ]  # fmt: skip
    text: str


class Column(Value):
    width: Literal["narrow", "normal", "wide"]
    boxed: bool
    blocks: list[Block] = Field(min_length=1)


class PageSection(Value):
    background: Literal["plain", "tinted", "accent", "dark"]
    centred: bool
    bar: bool = Field(description="A slim strip with its blocks side by side, such as a menu or a footer")
    rows: list[list[Column]] = Field(min_length=1, description="From top to bottom, each with one to four columns")


Section = SpecSection | PageSection
Written = TypeVar("Written", SpecSection, PageSection)


class Change(Value, Generic[Written]):
    part: int = Field(description="The number of the part to replace")
    sections: list[Written] = Field(description="What stands in its place: one, more to add some, none to remove it")


class Rework(Value, Generic[Written]):
    summary: str
    changes: list[Change[Written]]


class PageRework(Rework[PageSection]):
    theme: Theme | None = Field(description="Null unless the colour or the font has to change")


class Assembly(Rework[Written], Generic[Written]):
    chosen: list[int] = Field(description="For each part in order, the number of the alternative to use")


class Issue(Value):
    problem: str = Field(min_length=1)
    quote: str = Field(description="The exact words of version 1 where it shows, or empty")
    fix: str = Field(min_length=1)


class Critique(Value):
    issues: list[Issue]


class Ruling(Issue):
    why: str


REPLIES = (Plan, PagePlan, SpecSection, PageSection, Assembly[SpecSection], Assembly[PageSection], Critique, Ruling,
           Rework[SpecSection], PageRework)  # fmt: skip


class Version(Value):
    document: str
    """Markdown for a spec, HTML for a page."""
    words: str
    """What it says, as Markdown: for critics, quotes and the difference between versions."""


class Outcome(Value):
    """The details of the verdict."""

    versions: tuple[Version, ...] = ()
    chosen: tuple[str, ...] = ()
    """The keys of the workers' turns that went into version 1."""
    ruling: Ruling | None = None
    """Its quote is an exact substring of version 1, or empty."""
    fix: str = ""
    """What she approved or wrote in its place. Empty until then, and if she declined."""
    change: str = ""


def bounded(parts: Sequence[Part]) -> list[Part]:
    """Each part gets one angle, or three while there are workers to spare. Parts past the limit join the last."""
    kept, extra = list(parts[:MOST_PARTS]), parts[MOST_PARTS:]
    if extra:
        joined = "\n".join([kept[-1].assignment, *(f"Then {part.name}: {part.assignment}" for part in extra)])
        kept[-1] = kept[-1].but(assignment=joined)
    spare = MOST_WORKERS - len(kept)
    for at, part in enumerate(kept):
        angles = list(dict.fromkeys(filter(str.strip, part.angles)))[:ALTERNATIVES]
        kept[at] = part.but(angles=angles if 1 < len(angles) <= spare + 1 else [""])
        spare -= len(kept[at].angles) - 1
    return kept


def worker_keys(parts: Sequence[Part]) -> list[list[str]]:
    """For each part, the keys of its alternatives."""
    return [
        [f"drafting/part-{number}-{at + 1}" for at in range(len(part.angles))] for number, part in enumerate(parts, 1)
    ]


def reworked(sections: Sequence[Section], changes: Sequence[Change[Written]]) -> list[Section]:
    """Parts that no change names stay exactly as they were. Raises ValueError with what to put right."""
    replaced = {change.part: change.sections for change in changes}
    if len(replaced) < len(changes) or not set(replaced) <= set(range(1, len(sections) + 1)):
        raise ValueError(f"Each change must name a different part, from 1 to {len(sections)}.")
    result: list[Section] = []
    for number, section in enumerate(sections, 1):
        result += replaced.get(number, [section])
    if not result:
        raise ValueError("The changes leave nothing.")
    return result


def fix_from(answer: str, proposed: str) -> str:
    """The fix that her answer calls for, which is none if she declined."""
    word = answer.strip(" .!\n").casefold().removesuffix(" it")
    if word in (APPROVE, "approved", "accept", "yes", "ok"):
        return proposed
    return "" if word in (DECLINE, "declined", "reject", "no", "no thanks") else answer


def kind_of(round_: Round) -> Kind:
    return "page" if round_.inputs.get("kind") == "page" else "spec"


def outcome_of(round_: Round) -> Outcome:
    return Outcome.model_validate(round_.verdict.details if round_.verdict else {})


def plan_of(round_: Round) -> Plan | None:
    turn = round_.turn(LEAD)
    return turn.parsed(PagePlan if kind_of(round_) == "page" else Plan) if turn and turn.done else None
