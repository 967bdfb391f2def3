"""What a table says of each point. It is stored beside the log, so that History's CSV reads no logs."""

from typing import NamedTuple

from debate.core.observations import Observation
from debate.core.round import Round


class Cells(NamedTuple):
    """It is stored as a list, so a change to its fields or their wording needs a migration."""

    id: str
    reviewer: str
    tag: str
    severity: str
    title: str
    text: str
    quotes: str
    way_forward: str
    status: str
    decision: str
    note: str
    who: str
    standing: str
    source: str
    assumed: str


def cells_of(round_: Round) -> list[Cells]:
    return [_cells(round_, point) for point in round_.observations]


def _cells(round_: Round, point: Observation) -> Cells:
    decision = point.decision
    note = decision.text if decision else point.closed_reason
    if decision and round_.edited(point) is not None:
        note = round_.outcome(point)
    return Cells(
        id=point.id,
        reviewer=point.agent_name,
        tag=point.tag,
        severity=point.severity,
        title=point.title,
        text=point.text,
        quotes="\n\n".join([*point.quotes, *(f"{cited.document}: {cited.quote}" for cited in point.cited)]),
        way_forward=point.way_forward,
        status=point.status,
        decision=decision.kind if decision else "",
        note=note,
        who=decision.who if decision else "",
        standing=point.standing,
        source=f"{point.source}: {point.rule}" if point.rule else point.source,
        assumed="yes" if point.assumed else "",
    )
