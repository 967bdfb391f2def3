"""Every fact that a round's log can hold.

Stored logs must open for ever: give each new field a default, and record a changed meaning as a new type.
"""

from datetime import datetime
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, JsonValue, TypeAdapter

from debate.core.agents import Agent
from debate.core.conversation import Message
from debate.core.derived import CleanCopy, Drive, Story, Test
from debate.core.edits import Revision
from debate.core.observations import (
    Addition,
    Check,
    Clash,
    Closure,
    DecisionKind,
    Exchange,
    Finding,
    Group,
    Observation,
    Severity,
)
from debate.core.related import Related
from debate.core.sources import SOURCES, BackendName, Source
from debate.core.turns import Estimate, Seat, Usage
from debate.core.value import Value

RoundStatus = Literal["running", "waiting", "complete", "partial", "failed", "stopped", "interrupted"]


class Setup(Value):
    """What is frozen when a round starts, so that running its job again asks for the same turns."""

    id: str
    format: str
    title: str
    spec: str
    agents: tuple[Agent, ...]
    backend: BackendName
    own_key: bool = False
    """Paid for by the visitor's key. The key itself is never recorded."""
    inputs: dict[str, JsonValue] = Field(default_factory=dict)
    """The job's own questions, options and limits."""
    spec_id: str
    """That of the spec's first round, which may have been deleted since."""
    parent: str | None = None
    number: int = 1
    background: str = ""
    changes: str = ""
    """How the spec differs from the parent's."""
    carried: tuple[Observation, ...] = ()
    files: dict[str, str] = Field(default_factory=dict)
    """Which of the spec's files it goes with: each one's hash, by a name such as `original` or `picture 1`."""
    pictures: int = 0
    """How many its reviewers see. They are the first of its files `picture 1`, `picture 2` and so on."""
    all_pictures: int = 0
    related: tuple[Related, ...] = ()
    related_left_out: tuple[str, ...] = ()
    """The names of those that did not fit."""
    conversation: tuple[Message, ...] = ()
    drive: Drive = Drive()
    clean_copy: CleanCopy | None = None
    adopted: bool = False
    """Its text is the clean copy, which she has made her spec. Nobody reviews in it."""

    @property
    def source(self) -> Source:
        return SOURCES[self.backend]


class Verdict(Value):
    decision: str
    trade_offs: tuple[str, ...] = ()
    blockers: tuple[str, ...] = ()
    open_decision: str = ""
    next_action: str = ""
    converged: bool = False
    details: dict[str, JsonValue] = Field(default_factory=dict)
    """In a shape of the job's own."""


class Amendment(Value):
    """A change that the panel makes to an observation. A person's decision is never changed by one."""

    observation: str
    finding: Finding | None = None
    closed: Closure | None = None
    closed_reason: str = ""
    same_as: str = ""


class Placing(Value):
    """Where the chair puts a point. On one that she has decided, it changes only the order."""

    observation: str
    group: Group
    severity: Severity
    topic: str = ""
    by_default: bool = False
    role: str = ""
    """Who would know."""
    recommended: str = ""
    """The rule that wins, where that is not the one that its own agent recommends."""
    clashes: tuple[Clash, ...] = ()


class Question(Value):
    key: str
    text: str
    choices: tuple[str, ...] = ()


class RoundStarted(Value):
    type: Literal["round-started"] = "round-started"
    setup: Setup


class RoundResumed(Value):
    type: Literal["round-resumed"] = "round-resumed"


class RoundEnded(Value):
    type: Literal["round-ended"] = "round-ended"
    status: RoundStatus
    problem: str = ""


class Planned(Value):
    type: Literal["planned"] = "planned"
    seats: tuple[Seat, ...]


class TurnStarted(Value):
    type: Literal["turn-started"] = "turn-started"
    seat: Seat
    aside: bool = False
    request: str = ""
    """The side request that it belongs to, where that has more turns than this one."""
    notes: int = 0
    estimate: Estimate = Estimate()


class TextAdded(Value):
    """For live views and replay only: the end of the turn holds the whole text."""

    type: Literal["text"] = "text"
    key: str
    text: str


class PointsRaised(Value):
    """Points that are whole while their turn goes on. The end of the turn lists them again."""

    type: Literal["points-raised"] = "points-raised"
    key: str
    points: tuple[Observation, ...]
    additions: tuple[Addition, ...] = ()


class TurnEnded(Value):
    type: Literal["turn-ended"] = "turn-ended"
    key: str
    status: Literal["done", "failed", "stopped"]
    text: str = ""
    remarks: str = ""
    problem: str = ""
    observations: tuple[Observation, ...] = ()
    additions: tuple[Addition, ...] = ()
    checks: tuple[Check, ...] = ()
    data: JsonValue = None
    model: str = ""
    usage: Usage = Usage()
    cost_usd: float = 0
    stop_reason: str = ""


class Concluded(Value):
    """What a job's code made of its turns. Each key is recorded once, however often the job runs."""

    type: Literal["concluded"] = "concluded"
    key: str
    raised: tuple[Observation, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    additions: tuple[Addition, ...] = ()
    ranking: tuple[Placing, ...] = ()
    """The most important first."""
    verdict: Verdict | None = None


class PointsAdded(Value):
    """Points that people raised: her own, or the comments in her file."""

    type: Literal["points-added"] = "points-added"
    points: tuple[Observation, ...]


class Amended(Value):
    """A reviewer has changed or withdrawn its point after her reply."""

    type: Literal["amended"] = "amended"
    amendment: Amendment


class Reweighed(Value):
    """The verdict that follows from her own weights."""

    type: Literal["reweighed"] = "reweighed"
    verdict: Verdict


class Revised(Value):
    """The spec's edits, after the editor or she has changed them."""

    type: Literal["revised"] = "revised"
    revision: Revision
    conflicts: tuple[Observation, ...] = ()
    """Cards for the decisions that could not both be written."""


class Driven(Value):
    """More of the test drive. A story or a test takes the place of any with its id."""

    type: Literal["driven"] = "driven"
    text: str | None = None
    stock: str = ""
    stories: tuple[Story, ...] = ()
    tests: tuple[Test, ...] = ()
    points: tuple[Observation, ...] = ()
    amendments: tuple[Amendment, ...] = ()


class Messaged(Value):
    """Recorded when she writes in the box, again with the answer, and whenever she deals with its suggestions."""

    type: Literal["messaged"] = "messaged"
    message: Message


class Copied(Value):
    type: Literal["copied"] = "copied"
    clean_copy: CleanCopy


class Confirmed(Value):
    """She agrees with what was assumed for her."""

    type: Literal["confirmed"] = "confirmed"
    observation: str


class RequestChanged(Value):
    """A side request has started or ended."""

    type: Literal["request-changed"] = "request-changed"
    name: str
    status: RoundStatus
    problem: str = ""


class PasteWanted(Value):
    """A side request waits for her to carry this prompt to her own chatbot."""

    type: Literal["paste-wanted"] = "paste-wanted"
    request: str
    key: str
    prompt: str


class Pasted(Value):
    type: Literal["pasted"] = "pasted"
    key: str
    text: str


class Asked(Value):
    type: Literal["asked"] = "asked"
    question: Question


class Answered(Value):
    type: Literal["answered"] = "answered"
    key: str
    text: str


class Decided(Value):
    type: Literal["decided"] = "decided"
    observation: str
    kind: DecisionKind
    text: str = ""
    who: str = ""
    rewords: bool = False
    rival: str = ""
    unsent: bool = False
    also_sent_to: tuple[str, ...] = ()
    by_finish: bool = False
    assumed: bool = False


class Invited(Value):
    """She has copied this person's link, which is when she asks."""

    type: Literal["invited"] = "invited"
    who: str


class Exchanged(Value):
    """Recorded when she sends a reply on a card, and again with the reviewer's answer."""

    type: Literal["exchanged"] = "exchanged"
    observation: str
    exchange: Exchange


class EditChanged(Value):
    type: Literal["edit-changed"] = "edit-changed"
    edit: str
    rejected: bool
    wording: str | None
    """None keeps what was proposed."""
    typed_in: bool = False


class Noted(Value):
    """A steering note for the turns to come."""

    type: Literal["noted"] = "noted"
    text: str


class Marked(Value):
    """A choice of hers about the round as a whole, such as a tick on a list."""

    type: Literal["marked"] = "marked"
    name: str
    value: JsonValue


class Suggested(Value):
    """A colleague's answer, which changes nothing until she uses it."""

    type: Literal["suggested"] = "suggested"
    observation: str
    text: str
    name: str
    asked: str
    """Whose link it came through."""


class Discarded(Value):
    """She has taken a colleague's answer off its card."""

    type: Literal["discarded"] = "discarded"
    observation: str
    text: str
    name: str


class Renamed(Value):
    type: Literal["renamed"] = "renamed"
    title: str


class Delayed(Value):
    """Why nothing is being said. It holds until a turn starts or ends."""

    type: Literal["delayed"] = "delayed"
    reason: str
    key: str = ""
    """Empty for the round as a whole."""


class Received(Value):
    """The page's id for what came just before, so that sending it again changes nothing."""

    type: Literal["received"] = "received"
    id: str


Event = (
    RoundStarted
    | RoundResumed
    | RoundEnded
    | Planned
    | TurnStarted
    | TextAdded
    | PointsRaised
    | TurnEnded
    | Concluded
    | PointsAdded
    | Amended
    | Reweighed
    | Revised
    | Driven
    | Messaged
    | Copied
    | Confirmed
    | RequestChanged
    | PasteWanted
    | Pasted
    | Asked
    | Answered
    | Decided
    | Invited
    | Exchanged
    | EditChanged
    | Noted
    | Marked
    | Suggested
    | Discarded
    | Renamed
    | Delayed
    | Received
)


class Entry(NamedTuple):
    """An event in its place in the log."""

    sequence: int
    at: datetime
    event: Event


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Annotated[Event, Field(discriminator="type")])


def read_event(body: str) -> Event:
    return _events().validate_json(body)
