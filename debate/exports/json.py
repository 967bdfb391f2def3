"""A round as JSON. Outside scripts read these names: add to them sparingly, and never change one."""

from datetime import datetime
from typing import Any

from debate.core.conversation import Message, Suggested
from debate.core.derived import Size
from debate.core.events import RoundStatus, Verdict
from debate.core.observations import (
    Addition,
    Clash,
    Closure,
    DecisionKind,
    Group,
    Observation,
    Option,
    Severity,
    Standing,
    Status,
    Whose,
)
from debate.core.related import Citation
from debate.core.round import Round
from debate.core.situations import Situation, State, by_story
from debate.core.sources import BackendName
from debate.core.standing import standing
from debate.core.summary import Summary
from debate.core.turns import TurnStatus, Usage
from debate.core.value import Value
from debate.exports.clean_copy import for_engineers, own_document


class DecisionJson(Value):
    kind: DecisionKind
    text: str
    who: str
    at: datetime


class ObservationJson(Value):
    id: str
    agent_id: str
    tag: str
    severity: Severity
    title: str
    text: str
    quotes: tuple[str, ...]
    cited: tuple[Citation, ...]
    quotes_not_found: int
    builds_on: tuple[str, ...]
    same_as: str
    fix: str
    options: tuple[Option, ...]
    question: str
    who_knows: str
    size: str
    rule: str
    source: str
    standing: Standing
    closed: Closure | None
    closed_reason: str
    group: Group | None
    whose: Whose | None
    topic: str | None
    place: int
    additions: tuple[Addition, ...]
    clashes: tuple[Clash, ...]
    between: tuple[str, ...]
    raised_as: Severity
    status: Status
    assumed: bool
    decision: DecisionJson | None


class TurnJson(Value):
    key: str
    agent_id: str
    status: TurnStatus
    text: str
    problem: str
    model: str
    remarks: str


class QuestionJson(Value):
    text: str
    choices: tuple[str, ...]


class SituationJson(Value):
    id: str
    given: str
    when: str
    then: str
    quotes: tuple[str, ...]
    cited: tuple[Citation, ...]
    state: State
    observation: str | None


class StoryJson(Value):
    id: str
    title: str
    text: str
    size: Size | None
    depends_on: tuple[str, ...]
    tests: list[SituationJson]


class CopyJson(Value):
    text: str
    current: bool
    doubts: tuple[str, ...]


class NotAppliedJson(Value):
    observations: tuple[str, ...]
    problem: str


class AnswerJson(Value):
    text: str
    answer: str
    quotes: tuple[str, ...]
    cited: tuple[Citation, ...]
    observations: tuple[str, ...]
    suggestions: tuple[Suggested, ...]
    reply: str


class RoundJson(Value):
    id: str
    status: RoundStatus
    problem: str
    format: str
    backend: BackendName
    title: str
    created: datetime
    number: int
    parent: str | None
    spec: str
    verdict: Verdict | None
    usage: Usage
    cost_usd: float
    unranked: bool
    question: QuestionJson | None
    turns: list[TurnJson]
    observations: list[ObservationJson]
    current_spec: str
    not_applied: list[NotAppliedJson]
    ready: bool
    obstacles: tuple[str, ...]
    stories: list[StoryJson]
    clean_copy: CopyJson | None
    conversation: list[AnswerJson]


class SummaryJson(Value):
    id: str
    created: datetime
    title: str
    format: str
    status: RoundStatus
    number: int
    observations: int
    accepted: int
    dismissed: int
    cost_usd: float


def _picked(shape: type[Value], source: object, **given: object) -> dict[str, Any]:
    """Return the shape's fields as JSON: those that are given, and the rest from the attributes of `source`."""
    fields = {name: given[name] if name in given else getattr(source, name) for name in shape.model_fields}
    return shape.model_validate(fields, from_attributes=True).model_dump(mode="json")


def observation_json(point: Observation) -> dict[str, Any]:
    return _picked(
        ObservationJson,
        point,
        raised_as=point.raised_as or point.severity,
        whose=point.whose if point.group else None,
        topic=point.topic or None,
    )


def round_json(round_: Round) -> dict[str, Any]:
    stands, copy = standing(round_), round_.clean_copy
    return _picked(
        RoundJson,
        round_,
        cost_usd=round(round_.cost_usd, 6),
        observations=[observation_json(point) for point in round_.observations],
        current_spec=own_document(round_),
        not_applied=[edit for edit in round_.edits if edit.problem],
        ready=stands.ready,
        obstacles=stands.obstacles,
        stories=[_picked(StoryJson, story, tests=list(map(_test_json, tests))) for story, tests in by_story(round_)],
        clean_copy=copy and CopyJson(text=for_engineers(round_), current=round_.copy_is_current, doubts=copy.doubts),
        conversation=list(map(message_json, round_.conversation)),
    )


def _test_json(one: Situation) -> dict[str, Any]:
    return _picked(SituationJson, one.test, then=one.then, state=one.state, observation=one.test.point or None)


def summary_json(summary: Summary) -> dict[str, Any]:
    return _picked(SummaryJson, summary)


def message_json(message: Message) -> dict[str, Any]:
    return _picked(AnswerJson, message, observations=message.points)
