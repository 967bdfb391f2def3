"""The answers that History gives to her questions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta, tzinfo
from typing import NamedTuple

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
    tag: str
    specs: int
    points: int


class Tally(NamedTuple):
    reviewer: str
    accepted: int
    dismissed: int
    undecided: int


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
    """By how many specs had them. What she dismissed was no gap."""
    spec_ids: dict[str, list[str]] = defaultdict(list)
    for round_, point, _ in rows:
        if point.status != "dismissed":
            spec_ids[point.tag].append(round_.spec_id)
    found = (Gap(tag, len(set(specs)), len(specs)) for tag, specs in spec_ids.items())
    return sorted(found, key=lambda gap: (-gap.specs, -gap.points, gap.tag))


def tallies(rows: Sequence[Row]) -> list[Tally]:
    """With the reviewer she accepts most often, of what she has decided, first."""
    decisions: dict[str, Counter[str]] = defaultdict(Counter)
    for _, point, _ in rows:
        decisions[point.reviewer][point.decision] += 1
    found = (
        Tally(name, made["accept"] + made["answer"], made["dismiss"], made["open"] + made["ask"])
        for name, made in decisions.items()
    )
    return sorted(found, key=lambda tally: (-tally.accepted / max(tally.accepted + tally.dismissed, 1), tally.reviewer))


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
