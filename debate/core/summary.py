"""What lists and charts need of a round. It is stored beside the log, so that History reads no logs."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from debate.core.events import RoundStatus
from debate.core.observations import Observation, Severity, Status
from debate.core.progress import current, outstanding
from debate.core.round import Round
from debate.core.situations import situations
from debate.core.sources import SOURCES, BackendName, Source
from debate.core.standing import standing
from debate.core.value import Value


class Sitting(Value):
    """Who said what in one blind round."""

    names: dict[str, str]
    """By id, of those who finished a blind review. A missing reviewer neither agrees nor differs."""
    points: tuple[tuple[str, ...], ...] = ()
    """For each distinct point, who raised it."""
    sides: tuple[dict[str, str], ...] = ()
    rebuttals: int = 0


class Point(NamedTuple):
    """An observation without its text. It is stored as a list, so a new field goes last and needs a default."""

    id: str
    reviewer: str
    tag: str
    severity: Severity
    title: str
    status: Status
    raised_in: int
    decision: str
    """The last that a person made, which stays when the point is fixed or the panel reopens it."""
    who: str
    outstanding: bool = False
    decided_at: float = 0
    answered_by: str = ""
    """A colleague whose answer she has yet to use."""
    unsent: bool = False
    topic: str = ""
    decided: str = ""
    """The rule that she accepted, her answer, or her reason for dismissing it."""
    answers: tuple[tuple[str, str], ...] = ()
    """The name and text of each colleague's answer that she has not discarded."""


class Summary(Value):
    id: str
    created: datetime
    title: str
    format: str
    status: RoundStatus
    backend: BackendName
    spec_id: str
    parent: str | None
    number: int
    reviewers: tuple[str, ...]
    observations: int
    accepted: int
    dismissed: int
    cost_usd: float
    changed: datetime
    home: str | None = None
    """The spec from whose card it was opened. Like her name for the spec, it is filled in from the spec's row."""
    unwritten: int = 0
    points: tuple[Point, ...] = ()
    blockers: int = 0
    """Those that the round put before her, whatever she then decided."""
    open_blockers: int = 0
    obstacle: str = ""
    """The first thing between the spec and being ready."""
    situations: tuple[int, int, int] = (0, 0, 0)
    """How many the spec answered at its first test drive, how many it answers now, and how many there are."""
    question: str = ""
    sitting: Sitting | None = None

    @property
    def source(self) -> Source:
        return SOURCES[self.backend]


def summarise(round_: Round) -> Summary:
    shown, left = current(round_), {point.id: point for point in outstanding(round_)}
    statuses, tested = [point.status for point in shown], situations(round_)
    return Summary(
        id=round_.id,
        created=round_.created,
        title=round_.title,
        format=round_.format,
        status=round_.status,
        backend=round_.backend,
        spec_id=round_.spec_id,
        parent=round_.parent,
        number=round_.number,
        reviewers=tuple(agent.name for agent in round_.agents),
        observations=len(statuses),
        accepted=statuses.count("accepted"),
        dismissed=statuses.count("dismissed"),
        cost_usd=round_.cost_usd,
        changed=round_.changed,
        unwritten=len(round_.unwritten),
        points=tuple(_point(point, point.id in left) for point in round_.observations),
        blockers=sum(point.severity == "blocker" and point.status != "fixed" for point in shown),
        open_blockers=sum(point.severity == "blocker" for point in left.values()),
        obstacle=next(iter(standing(round_).obstacles), ""),
        situations=(round_.drive.answered_at_first, sum(one.state == "answered" for one in tested), len(tested)),
        question=round_.question.text if round_.question else "",
        sitting=sitting_of(round_),
    )


def _point(point: Observation, left: bool) -> Point:
    hers = [decision for decision in point.decisions if not decision.by_panel]
    summary = Point(
        *(point.id, point.agent_name, point.tag, point.severity, point.title, point.status, point.raised_in),
        decision="open",
        who="",
        outstanding=left,
        answered_by=point.answered_by,
        topic=point.topic,
        answers=tuple((said.name, said.text) for said in point.suggestions if not said.discarded),
    )
    if not hers:
        return summary
    last = hers[-1]
    decided = last.text or (point.proposal if last.kind == "accept" else "")
    return summary._replace(
        decision=last.kind, who=last.who, decided_at=last.at.timestamp(), unsent=last.unsent, decided=decided
    )


def sitting_of(round_: Round) -> Sitting | None:
    """None unless its verdict records the sides that a blind opening took."""
    if not round_.source.judges or not round_.verdict or "sides" not in round_.verdict.details:
        return None
    blind = {
        turn.key: turn.agent
        for turn in round_.turns
        if turn.kind == "observations" and turn.done and set(turn.heard) <= {turn.key}  # A retry hears itself.
    }
    by_id = {point.id: point for point in round_.observations}
    raisers: dict[str, set[str]] = defaultdict(set)
    for point in round_.observations:
        if point.turn in blind:
            raisers[_original(point, by_id)].add(point.agent_id)
    return Sitting.model_validate(
        {
            "names": {agent.id: agent.name for agent in blind.values()},
            "points": [sorted(ids) for ids in raisers.values()],
            "sides": round_.verdict.details.get("sides", ()),
            "rebuttals": round_.verdict.details.get("rebuttals", 0),
        }
    )


def _original(point: Observation, by_id: dict[str, Observation]) -> str:
    """A duplicate may have been merged into one that was merged in its turn."""
    seen = {point.id}
    while point.closed and point.same_as in by_id and point.same_as not in seen:
        point = by_id[point.same_as]
        seen.add(point.id)
    return point.id
