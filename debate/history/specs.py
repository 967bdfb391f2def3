"""A spec as History lists it: its rounds, the debates opened from its cards, and where it stands."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import cached_property
from typing import NamedTuple

from debate.core.progress import STATUS_WORDS
from debate.core.summary import Point, Summary
from debate.text.words import counted

STATES = {
    "answered": "A colleague answered",
    "hers": "Needs you",
    "running": "Running",
    "waiting": "Waiting on others",
    "done": "Nothing left to do",
}
_NAMED = 2


class Row(NamedTuple):
    """A point, and a round that holds it."""

    round: Summary
    point: Point
    left_behind: bool = False
    """The spec's last round lacks it, so nobody can decide or answer it."""

    @property
    def waits(self) -> bool:
        return self.point.status == "waiting" and not (self.point.answered_by or self.left_behind)

    @property
    def stands(self) -> str:
        point = self.point
        if self.left_behind and point.status in ("open", "waiting"):
            return f"Left in round {self.round.number}"
        if point.status == "waiting":
            return f"Waiting on {point.who}" if self.waits else f"{point.answered_by} answered"
        return "To decide" if point.status == "open" else point.status.capitalize()


class Person(NamedTuple):
    name: str
    rows: list[Row]
    """What waits on that person, oldest first."""


@dataclass(frozen=True)
class Spec:
    rounds: Sequence[Summary]
    """Newest first."""
    debates: Sequence[Summary]
    reviewed: bool
    """Its last round is of a job that reviews."""

    @property
    def last(self) -> Summary:
        """The only round that she can decide on."""
        return self.rounds[0]

    @property
    def names(self) -> list[str]:
        """Today's first. Format 1 could take two specs for rounds of one, and neither may vanish."""
        return list(dict.fromkeys(round_.title for round_ in self.rounds))

    @property
    def changed(self) -> datetime:
        return max(round_.changed for round_ in (*self.rounds, *self.debates))

    @property
    def answered(self) -> list[Point]:
        return [point for point in self.last.points if point.answered_by]

    @property
    def waiting(self) -> list[Row]:
        return [row for point in self.last.points if point.status == "waiting" and (row := Row(self.last, point)).waits]

    @property
    def judged(self) -> bool:
        """Only a whole review by a model can tell that a spec has no blocker."""
        return self.reviewed and self.last.status == "complete" and self.last.source.judges

    @cached_property
    def points(self) -> list[Row]:
        """Each once, as it now stands. Repeats and withdrawn points are left out."""
        latest: dict[tuple[str, int, str], Row] = {}
        for round_ in self.rounds:
            line = self._lines[round_.id]
            for point in round_.points:
                if (key := (line.get(point.raised_in, round_.spec_id), point.raised_in, point.id)) not in latest:
                    latest[key] = Row(round_, point, round_ is not self.last)
        return [row for row in latest.values() if row.point.status != "closed"]

    @property
    def line(self) -> list[Summary]:
        """The rounds that led to the last, oldest first."""
        ancestors = {name for number, name in self._lines[self.last.id].items() if number <= self.last.number}
        return [round_ for round_ in reversed(self.rounds) if round_.id in ancestors]

    @cached_property
    def _lines(self) -> dict[str, dict[int, str]]:
        """Each round's ancestors by number. Two rounds after one parent can give the same id to different points."""
        lines: dict[str, dict[int, str]] = {}
        line: dict[int, str] = {}
        for round_ in reversed(self.rounds):
            earlier = lines.get(round_.parent or "", line)  # Its parent may have been deleted.
            line = lines[round_.id] = earlier | {round_.number - 1: round_.parent or "", round_.number: round_.id}
        return lines

    def states(self, zone: tzinfo = UTC) -> list[tuple[str, str]]:
        """Each as a key of `STATES` and her words for it, the most pressing first."""
        last, states = self.last, []
        statuses = [point.status for point in last.points if point.outstanding]
        if answered := self.answered:
            names = _listed(list(dict.fromkeys(point.answered_by for point in answered)))
            states.append(("answered", f"{names} answered" + f" {len(answered)} questions" * (len(answered) > 1)))
        if last.status == "running":
            states.append(("running", "Running"))
        elif last.status == "waiting":
            states.append(("hers", "Paste your chatbot’s reply" if last.source.needs_paste else "A question for you"))
        elif last.status != "complete":
            states.append(("hers", f"{STATUS_WORDS[last.status]}, and can be resumed"))
        if "open" in statuses:
            states.append(("hers", f"{statuses.count('open')} to decide"))
        if last.unwritten:
            states.append(("hers", f"{counted(last.unwritten, 'decision')} to write in"))
        elif "accepted" in statuses:
            states.append(("hers", f"{statuses.count('accepted')} accepted, but not yet fixed"))
        if people := by_person(self.waiting):
            names, since = _listed([person.name for person in people]), day(asked(people[0].rows[0]), zone)
            unsent = all(row.point.unsent for row in self.waiting)
            states.append(
                ("hers", f"{names} not asked yet") if unsent else ("waiting", f"Waiting on {names} since {since}")
            )
        if not states and self.judged and last.obstacle:
            states.append(("hers", last.obstacle))
        return states or [("done", "Ready" if self.judged else "Nothing to decide" if self.reviewed else "Finished")]


def specs_of(rounds: Sequence[Summary], reviews: Collection[str]) -> list[Spec]:
    """Those with a colleague's answer first, then by last change."""
    own: dict[str, list[Summary]] = defaultdict(list)
    debates: dict[str, list[Summary]] = defaultdict(list)
    for round_ in rounds:
        (debates[round_.home] if round_.home else own[round_.spec_id]).append(round_)
    specs = (Spec(listed, debates[name], listed[0].format in reviews) for name, listed in own.items())
    return sorted(specs, key=lambda spec: (bool(spec.answered), spec.changed), reverse=True)


def by_person(rows: Iterable[Row]) -> list[Person]:
    """However the name's capitals were typed, with the longest wait first."""
    people: dict[str, Person] = {}
    for row in sorted(rows, key=lambda row: row.point.decided_at):
        people.setdefault(row.point.who.casefold(), Person(row.point.who, [])).rows.append(row)
    return list(people.values())


def asked(row: Row) -> datetime:
    return datetime.fromtimestamp(row.point.decided_at, UTC)


def day(moment: datetime, zone: tzinfo) -> str:
    then, today = moment.astimezone(zone).date(), datetime.now(zone).date()
    dated = f"{then.day} {then:%b}" + f" {then.year}" * (then.year != today.year)
    return {0: "today", 1: "yesterday"}.get((today - then).days, dated)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(names) if len(names) <= _NAMED else f"{names[0]} and {len(names) - 1} others"
