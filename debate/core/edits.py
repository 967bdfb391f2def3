"""Edits to a spec. Code applies them, so that every byte outside them stays as it was."""

import hashlib
from collections.abc import Sequence

from debate.core.observations import Observation
from debate.core.spec import BLANK
from debate.core.value import Value

DEFER = "Take this requirement out of the release, and list it for later."
REMOVE = "Remove this requirement from the spec."
"""Decisions that code can carry out. Stored rounds hold these very words."""
LATER = "Later (not in this release)"
"""The heading of what is deferred."""


class Edit(Value):
    """Puts `after` in the place of `spec[start:end]`, which is `before`. An insertion has `start == end`.

    One that carries out no decision is what she typed herself.
    """

    id: str
    observations: tuple[str, ...] = ()
    basis: str = ""
    start: int = 0
    end: int = 0
    before: str = ""
    after: str = ""
    proposed: str | None = None
    """What `after` was, once she has reworded it."""
    unsourced: tuple[str, ...] = ()
    """Numbers that are in neither the spec nor a decision."""
    problem: str = ""
    """Why it cannot be applied."""
    blocked: bool = False
    """Its only problem is another edit, so it applies once that one is gone."""
    rejected: bool = False
    placed_by_hand: bool = False
    """It could not be applied, and she typed it in herself."""
    heading: str = ""
    """Of a list that several edits make. It leads the first of them that applies."""

    @property
    def applies(self) -> bool:
        return not self.problem and not self.rejected

    @property
    def takes_effect(self) -> bool:
        """False also where she has put the old words back."""
        return self.applies and (self.placed_by_hand or self.after.strip() != self.before.strip())

    @property
    def has_blank(self) -> bool:
        return bool(BLANK.search(self.after))

    @property
    def name(self) -> str:
        return f"the edit for {', '.join(self.observations)}" if self.observations else "an edit of your own"

    def overlaps(self, other: "Edit") -> bool:
        return self.start < other.end and other.start < self.end

    def reworded(self, wording: str | None) -> "Edit":
        proposed = self.after if self.proposed is None else self.proposed
        if wording is None or wording == proposed:
            return self.but(after=proposed, proposed=None)
        return self.but(after=wording, proposed=proposed)


class Conflict(Value):
    observations: tuple[str, ...]
    reason: str


class Revision(Value):
    edits: tuple[Edit, ...] = ()
    conflicts: tuple[Conflict, ...] = ()

    def changed(self, edit_id: str, rejected: bool, wording: str | None) -> "Revision":
        edits = (edit.reworded(wording).but(rejected=rejected) if edit.id == edit_id else edit for edit in self.edits)
        return self.but(edits=tuple(untangled(list(edits))))


def untangled(edits: Sequence[Edit]) -> list[Edit]:
    """The same edits, of which no two that apply overlap. What she typed goes first, and what was blocked last."""
    result = list(edits)
    applied: list[Edit] = []
    for at, edit in sorted(enumerate(edits), key=lambda pair: (pair[1].blocked, bool(pair[1].observations))):
        if edit.blocked:
            result[at] = edit = edit.but(problem="", blocked=False)
        if not edit.applies:
            continue
        if clash := next(filter(edit.overlaps, applied), None):
            problem = f"It changes the same passage as {clash.name}."
            result[at] = edit.but(problem=problem, blocked=True)
        else:
            applied.append(edit)
    first = next((edit for edit in result if edit.heading and edit.applies), None)
    return [_headed(edit, edit is first) if edit.heading else edit for edit in result]


def _headed(edit: Edit, first: bool) -> Edit:
    item = edit.after.removeprefix(edit.heading)
    retitled = item == edit.after and (edit.proposed or "").startswith(edit.heading)
    return edit.but(after=edit.heading + item if first and not retitled else item)


def basis_of(points: Sequence[Observation]) -> str:
    """A fingerprint of decisions, by which an edit is known to be out of date."""
    return hashlib.sha256(repr([(point.id, point.resolution) for point in points]).encode()).hexdigest()[:12]


def apply_edits(spec: str, edits: Sequence[Edit]) -> str:
    """The edits must not overlap. Insertions at one place keep their order."""
    parts, at = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [spec[at : edit.start], edit.after]
        at = edit.end
    return "".join([*parts, spec[at:]])
