"""The answers that History gives to her questions."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta, tzinfo
from typing import NamedTuple

from debate.core.observations import SEVERITIES
from debate.core.summary import Summary
from debate.history.search import History
from debate.history.specs import Row

_MOST_DAYS = 45


class Counted(NamedTuple):
    """What trends are made of: her own work, without the demo's rounds or the points that they raised."""

    specs: int
    rounds: list[Summary]
    points: list[Row]
    reviews: list[list[Summary]]
    """For each spec that has any, the complete reviews that led to its last round, oldest first."""


class Gap(NamedTuple):
    topic: str
    specs: int
    points: int
    example: Row
    """The most serious, and of those the newest."""


def without_demo(found: History) -> Counted:
    rounds = [round_ for spec in found.specs for round_ in spec.rounds]
    demos = {(round_.spec_id, round_.number) for round_ in rounds if round_.source.is_recording}
    whole = {
        round_.id
        for round_ in found.rounds
        if not round_.source.is_recording and round_.format in found.reviews and round_.status == "complete"
    }
    return Counted(
        len({round_.spec_id for round_ in rounds if not round_.source.is_recording}),
        [round_ for round_ in found.rounds if not round_.source.is_recording],
        [row for row in found.points if (row.round.spec_id, row.point.raised_in) not in demos],
        [line for spec in found.specs if (line := [round_ for round_ in spec.line if round_.id in whole])],
    )


def gaps(rows: Sequence[Row]) -> list[Gap]:
    """Return the topics that her specs missed, by how many did. What she dismissed was no gap."""
    by_topic: dict[str, list[Row]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: (SEVERITIES.index(row.point.severity), -row.round.created.timestamp())):
        if row.point.topic and row.point.status != "dismissed":
            by_topic[row.point.topic].append(row)
    found = (
        Gap(topic, len({row.round.spec_id for row in missed}), len(missed), missed[0])
        for topic, missed in by_topic.items()
    )
    return sorted(found, key=lambda gap: (-gap.specs, -gap.points, gap.topic))


def tested(rounds: Sequence[Summary]) -> list[Summary]:
    """Return each spec's latest round that has tests. Give the newest round first."""
    latest: dict[str, Summary] = {}
    for round_ in rounds:
        if round_.situations[-1] and not round_.home:
            latest.setdefault(round_.spec_id, round_)
    return list(latest.values())


def costs(rounds: Sequence[Summary], zone: tzinfo) -> dict[str, float]:
    """Dollars by the day on which a round started, or by month over a long span. Quiet ones are there as 0."""
    days: dict[date, float] = defaultdict(float)
    for summary in rounds:
        days[summary.created.astimezone(zone).date()] += summary.cost_usd
    span = (max(days) - min(days)).days + 1 if days else 0
    form = "%d %b" if span <= _MOST_DAYS else "%b %Y"
    totals: dict[str, float] = defaultdict(float)
    first = min(days, default=date.min)
    for day in (first + timedelta(offset) for offset in range(span)):
        totals[day.strftime(form).lstrip("0")] += days.get(day, 0)
    return dict(totals)
