"""The answers that History gives to her questions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta, tzinfo
from typing import NamedTuple

from debate.core.progress import STATUS_WORDS
from debate.core.summary import Point, Summary
from debate.history.search import History, Row
from debate.text.words import counted

_MOST_DAYS = 45


class Wait(NamedTuple):
    round: Summary
    what: str


class Gap(NamedTuple):
    tag: str
    specs: int
    observations: int


class Tally(NamedTuple):
    reviewer: str
    accepted: int
    dismissed: int
    undecided: int


def waiting_on_her(history: History) -> list[Wait]:
    """Questions from a panel first, then rounds with open blockers, then the rest, each newest first."""
    left: dict[str, list[Point]] = defaultdict(list)
    for round_, point in history.observations:
        if point.outstanding:
            left[round_.id].append(point)
    waits = []
    for round_ in history.rounds:
        points = [point for point in left[round_.id] if point.status == "open"]
        blockers = sum(point.severity == "blocker" for point in points)
        told = []
        if round_.status == "waiting":
            told.append(f"Your answer: {round_.question}")
        elif round_.status not in ("running", "complete") and history.specs[round_.chain][0] is round_:
            told.append(f"{STATUS_WORDS[round_.status]}, and can be resumed")
        if points:
            among = f" ({counted(blockers, 'blocker')})" if blockers else ""
            told.append(f"{counted(len(points), 'observation')} to decide{among}")
        if round_.unwritten and history.specs[round_.chain][0] is round_:
            told.append(f"{counted(round_.unwritten, 'decision')} to write into the spec")
        elif unfixed := sum(point.status == "accepted" for point in left[round_.id]):
            told.append(f"{unfixed} accepted earlier and not yet fixed")
        if told:
            waits.append(((round_.status != "waiting", not blockers), Wait(round_, " · ".join(told))))
    return [wait for _, wait in sorted(waits, key=lambda pair: pair[0])]


def waiting_on_others(history: History) -> list[Row]:
    return sorted(
        (row for row in history.observations if row.point.status == "waiting"),
        key=lambda row: row.point.severity != "blocker",
    )


def gaps(rows: Sequence[Row]) -> list[Gap]:
    """By how many specs had them. What she dismissed was no gap."""
    chains: dict[str, list[str]] = defaultdict(list)
    for round_, point in rows:
        if point.status != "dismissed":
            chains[point.tag].append(round_.chain)
    found = (Gap(tag, len(set(specs)), len(specs)) for tag, specs in chains.items())
    return sorted(found, key=lambda gap: (-gap.specs, -gap.observations, gap.tag))


def tallies(rows: Sequence[Row]) -> list[Tally]:
    """With the reviewer she accepts most often, of what she has decided, first."""
    decisions: dict[str, Counter[str]] = defaultdict(Counter)
    for _, point in rows:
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
