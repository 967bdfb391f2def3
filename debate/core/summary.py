"""What lists and charts need of a round. It is stored beside the log, so that History reads no logs."""

from datetime import datetime

from debate.core.events import RoundStatus
from debate.core.rounds import Round
from debate.core.standings import current
from debate.core.value import Value


class Summary(Value):
    id: str
    created: datetime
    title: str
    format: str
    status: RoundStatus
    backend: str
    chain: str
    parent: str | None
    number: int
    reviewers: tuple[str, ...]
    observations: int
    accepted: int
    dismissed: int
    cost_usd: float


def summarise(round_: Round) -> Summary:
    statuses = [each.status for each in current(round_)]
    return Summary(
        id=round_.id,
        created=round_.created,
        title=round_.title,
        format=round_.format,
        status=round_.status,
        backend=round_.backend,
        chain=round_.chain,
        parent=round_.parent,
        number=round_.number,
        reviewers=tuple(agent.name for agent in round_.agents),
        observations=len(statuses),
        accepted=statuses.count("accepted"),
        dismissed=statuses.count("dismissed"),
        cost_usd=round_.cost_usd,
    )
