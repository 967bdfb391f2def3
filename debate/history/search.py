"""A visitor's rounds taken together: finding some, and counting each observation once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, tzinfo
from functools import cached_property
from typing import NamedTuple

from debate.core.summary import Point, Summary


class Row(NamedTuple):
    """An observation, and a round that holds it."""

    round: Summary
    point: Point


@dataclass(frozen=True)
class Filters:
    """Whatever is left empty lets everything through."""

    search: str = ""
    first_day: date | None = None
    last_day: date | None = None
    jobs: Collection[str] = ()
    reviewers: Collection[str] = ()
    statuses: Collection[str] = ()
    zone: tzinfo = UTC

    def keeps_round(self, round_: Summary) -> bool:
        day = round_.created.astimezone(self.zone).date()
        if not (self.first_day or day) <= day <= (self.last_day or day):
            return False
        if (self.jobs and round_.format not in self.jobs) or (self.statuses and round_.status not in self.statuses):
            return False
        seated = not self.reviewers or any(name in self.reviewers for name in round_.reviewers)
        return (seated and self._finds(round_.title)) or any(self.keeps_point(round_, point) for point in round_.points)

    def keeps_point(self, round_: Summary, point: Point) -> bool:
        if self.reviewers and point.reviewer not in self.reviewers:
            return False
        return self._finds(round_.title, point.title, point.tag, point.who)

    def _finds(self, *texts: str) -> bool:
        if not self._terms:
            return True
        text = " ".join(texts).casefold()
        return all(term in text for term in self._terms)

    @cached_property
    def _terms(self) -> list[str]:
        return self.search.casefold().split()


@dataclass(frozen=True)
class History:
    everything: Sequence[Summary]
    """Newest first."""
    reviews: Collection[str]
    """The formats that review a spec."""
    versions: Mapping[str, int]
    """Each round's last change when these were read."""
    filters: Filters = Filters()

    @cached_property
    def rounds(self) -> list[Summary]:
        return [summary for summary in self.everything if self.filters.keeps_round(summary)]

    @cached_property
    def specs(self) -> dict[str, list[Summary]]:
        """The rounds by chain, with the spec last worked on first."""
        specs: dict[str, list[Summary]] = {}
        for summary in self.rounds:
            specs.setdefault(summary.chain, []).append(summary)
        return specs

    def rows(self) -> Iterator[Row]:
        """Every observation in every one of these rounds that holds it."""
        for round_ in self.rounds:
            yield from (Row(round_, point) for point in round_.points if self.filters.keeps_point(round_, point))

    @cached_property
    def observations(self) -> list[Row]:
        """Each once, as the last of these rounds has it. Repeats and withdrawn points are left out."""
        kept, latest = {summary.id for summary in self.rounds}, {}
        for round_ in self.everything:
            if round_.id in kept:
                line = self._lines[round_.id]
                for point in round_.points:
                    key = (line.get(point.raised_in, round_.chain), point.raised_in, point.id)
                    if key not in latest and (round_.format in self.reviews or point.raised_in == round_.number):
                        latest[key] = Row(round_, point)
        return [row for row in latest.values() if row.point.status != "closed" and self.filters.keeps_point(*row)]

    @cached_property
    def _lines(self) -> dict[str, dict[int, str]]:
        """Each round's ancestors by number. Two rounds after one parent can give the same id to different points."""
        lines: dict[str, dict[int, str]] = {}
        last: dict[str, dict[int, str]] = {}
        for summary in reversed(self.everything):
            earlier = lines.get(summary.parent or "") or last.get(
                summary.chain, {}
            )  # Its parent may have been deleted.
            lines[summary.id] = last[summary.chain] = {
                **earlier,
                summary.number - 1: summary.parent or "",
                summary.number: summary.id,
            }
        return lines
