"""Edits to a spec. Code applies them, so that every byte outside them stays as it was."""

import hashlib
import re
from bisect import bisect, insort
from collections.abc import Callable, Sequence

from debate.core.observations import Observation
from debate.core.spec import blanks_in
from debate.core.value import Value

DEFER = "Take this requirement out of the release, and list it for later."
REMOVE = "Remove this requirement from the spec."
"""Decisions that code can carry out. Stored rounds hold these very words."""
LATER = "Later (not in this release)"
"""The heading of what is deferred."""
HER_PART = "/hers"
_SENTENCE = re.compile(r"\s*\S.*?(?:(?<=[^\d\s][.!?。])(?=\s)|(?=\r?\n)|$)")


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
    already: str = ""
    """The passage that says it already, so that nothing had to change."""
    heading: str = ""
    """Of a list that several edits make. It leads the first of them that applies."""
    typed_in: bool = False
    """She has reworded it, and her words stay in the spec even if it goes."""
    covers: tuple[str, ...] = ()
    """Earlier edits whose words it takes in and changes. They show again if it goes, and it goes if they do."""
    covered: bool = False
    renumbers: bool = False
    """It adds or removes a numbered step."""
    unfinished: str = ""
    """The key of the turn that is still writing the edits for its decision."""

    @property
    def applies(self) -> bool:
        return not (self.problem or self.rejected or self.covered)

    @property
    def takes_effect(self) -> bool:
        """False also where she has put the old words back."""
        changes = self.placed_by_hand or bool(self.already) or self.after.strip() != self.before.strip()
        return changes and not (self.problem or self.rejected)

    @property
    def is_hers(self) -> bool:
        return not self.observations or self.proposed is not None

    @property
    def has_blank(self) -> bool:
        return not self.covered and bool(blanks_in(self.after))

    @property
    def name(self) -> str:
        return f"the edit for {', '.join(self.observations)}" if self.observations else "an edit of your own"

    def overlaps(self, other: "Edit") -> bool:
        return self.start < other.end and other.start < self.end

    def reworded(self, wording: str | None, typed_in: bool = False) -> "Edit":
        proposed = self.after if self.proposed is None else self.proposed
        if wording is None or wording == proposed:
            return self.but(after=proposed, proposed=None, typed_in=False)
        return self.but(after=wording, proposed=proposed, typed_in=typed_in or self.typed_in)

    def her_part(self) -> "Edit":
        """What stays when it goes: of an addition the sentences that she touched, and of a replacement all."""
        editors = {piece.strip() for piece in _SENTENCE.findall(self.proposed or "")}
        hers = "".join(piece for piece in _SENTENCE.findall(self.after) if piece.strip() not in editors)
        after = self.after if self.before or self.covers else hers and hers + self.after[len(self.after.rstrip()) :]
        place = self.model_dump(include={"start", "end", "before", "covers"})
        return Edit(id=f"{self.id}{HER_PART}", basis=basis_of([]), after=after, **place)


class Revision(Value):
    edits: tuple[Edit, ...] = ()

    def changed(self, edit_id: str, rejected: bool, wording: str | None, typed_in: bool) -> "Revision":
        changed = {edit.id: edit.reworded(wording, typed_in) for edit in self.edits if edit.id == edit_id}
        edits = [changed[edit.id].but(rejected=rejected) if edit.id in changed else edit for edit in self.edits]
        return self.but(edits=tuple(untangled(edits)))


def in_force(edits: Sequence[Edit], stands: Callable[[Edit], bool]) -> list[Edit]:
    """Return the edits that stand, and her own words from those that have gone or are switched off."""
    gone = {edit.id for edit in edits if edit.rejected or not stands(edit)}
    kept = []
    for edit in edits:
        lapsed = not stands(edit) or (bool(edit.observations) and not gone.isdisjoint(edit.covers))
        kept += [] if lapsed else [edit]
        if edit.typed_in and (lapsed or edit.rejected) and (hers := edit.her_part()).takes_effect:
            kept.append(hers)
    return untangled(kept)


def untangled(edits: Sequence[Edit]) -> list[Edit]:
    """The same edits, of which no two that apply overlap. What she typed goes first, and what was blocked last."""
    hidden = {name for edit in edits if not (edit.problem or edit.rejected) for name in edit.covers}
    hidden |= {name + HER_PART for name in hidden}
    result = edits = [
        edit if edit.covered == (edit.id in hidden) else edit.but(covered=not edit.covered) for edit in edits
    ]
    applied: list[Edit] = []
    for at, edit in sorted(enumerate(edits), key=lambda pair: (pair[1].blocked, bool(pair[1].observations))):
        if edit.blocked:
            result[at] = edit = edit.but(problem="", blocked=False)
        if not edit.applies:
            continue
        after = bisect(applied, edit.start, key=lambda other: other.end)
        if clash := next(filter(edit.overlaps, applied[after : after + 1]), None):
            problem = f"It changes the same passage as {clash.name}."
            result[at] = edit.but(problem=problem, blocked=True)
        else:
            insort(applied, edit, key=lambda other: (other.start, other.end))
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
