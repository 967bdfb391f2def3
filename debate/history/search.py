"""A visitor's specs taken together, and finding some of them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, tzinfo
from functools import cached_property

from debate.core.summary import Point, Summary
from debate.history.specs import Row, Spec


@dataclass(frozen=True)
class Filters:
    """Whatever is left empty lets everything through."""

    words: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Each word that she searched for, in folded case, with the ids of the rounds whose text has it."""
    first_day: date | None = None
    last_day: date | None = None
    jobs: Collection[str] = ()
    reviewers: Collection[str] = ()
    states: Collection[str] = ()
    zone: tzinfo = UTC

    def keeps_round(self, round_: Summary) -> bool:
        day = round_.created.astimezone(self.zone).date()
        seated = not self.reviewers or any(name in self.reviewers for name in round_.reviewers)
        dated = (self.first_day or day) <= day <= (self.last_day or day)
        return seated and dated and (not self.jobs or round_.format in self.jobs)

    def keeps_reviewer(self, point: Point) -> bool:
        return not self.reviewers or point.reviewer in self.reviewers

    def keeps_spec(self, spec: Spec) -> bool:
        if self.states and not any(state in self.states for state, _ in spec.states()):
            return False
        named = self.finds(*spec.names, *(debate.title for debate in spec.debates))
        return named or bool(self.in_text(spec)) or any(self.finds_point(row) for row in spec.points)

    def in_text(self, spec: Spec) -> Summary | None:
        """The latest round whose text and name have all her words between them."""
        for round_ in spec.rounds:
            if all(round_.id in ids or word in round_.title.casefold() for word, ids in self.words.items()):
                return round_
        return None

    def finds_point(self, row: Row) -> bool:
        point = row.point
        answers = (" ".join(answer) for answer in point.answers)
        return self.finds(
            row.round.title, point.title, point.tag, point.topic.replace("_", " "), point.who, point.decided, *answers
        )

    def finds(self, *texts: str) -> bool:
        return all(map(" ".join(texts).casefold().__contains__, self.words))


@dataclass(frozen=True)
class History:
    specs: Sequence[Spec]
    rounds: Sequence[Summary]
    """Newest first, with the debates opened from cards."""
    reviews: Collection[str]
    """The formats that review a spec."""
    versions: Mapping[str, object]
    """Each round's last change when these were read."""
    filters: Filters = Filters()

    def narrowed(self, filters: Filters) -> "History":
        """Words and states choose specs; dates, jobs and reviewers choose among their rounds. A spec stays whole."""
        specs, kept = [], set()
        for spec in filter(filters.keeps_spec, self.specs):
            if ids := [round_.id for round_ in (*spec.rounds, *spec.debates) if filters.keeps_round(round_)]:
                specs.append(spec)
                kept.update(ids)
        rounds = [round_ for round_ in self.rounds if round_.id in kept]
        return replace(self, specs=specs, rounds=rounds, filters=filters)

    def rows(self) -> Iterator[Row]:
        """Every point in every one of these rounds that holds it."""
        for round_ in self.rounds:
            yield from (Row(round_, point) for point in round_.points if self.filters.keeps_reviewer(point))

    def points_of(self, spec: Spec) -> list[Row]:
        """Those that match, and that one of these rounds raised or was the last to hold."""
        filters = self.filters
        numbers = {round_.number for round_ in spec.rounds if filters.keeps_round(round_)}
        rows = (row for row in spec.points if row.point.raised_in in numbers or row.round.number in numbers)
        return [row for row in rows if filters.keeps_reviewer(row.point) and filters.finds_point(row)]

    @cached_property
    def points(self) -> list[Row]:
        """Each once, as it now stands, whichever rounds the filters keep."""
        return [row for spec in self.specs for row in self.points_of(spec)]
