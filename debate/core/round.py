"""A round as its log tells it."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from pydantic import Field, JsonValue

from debate.core.edits import Edit, Revision, apply_edits, basis_of, in_force
from debate.core.events import PasteWanted, Question, RequestChanged, RoundStatus, Setup, Verdict
from debate.core.numbering import NUMBER, renumbered
from debate.core.observations import Observation
from debate.core.turns import Seat, Turn, Usage, seat_of
from debate.core.typed import rewritten
from debate.core.value import Value
from debate.errors import NotFound

UNRANKED = "unranked"
"""The key of what is concluded when the chair cannot even start."""


class Origin(Value):
    """The card that a round was opened from."""

    round: str
    observation: str


class Round(Setup):
    created: datetime
    changed: datetime
    sequence: int = 0
    """Of the latest event, leaving out streamed text."""
    status: RoundStatus = "running"
    problem: str = ""
    plan: tuple[Seat, ...] = ()
    turns: tuple[Turn, ...] = ()
    """Those without which it is not complete."""
    closing: tuple[Turn, ...] = ()
    """The chair's."""
    asides: tuple[Turn, ...] = ()
    """Those that the author asked for beside it."""
    observations: tuple[Observation, ...] = ()
    verdict: Verdict | None = None
    concluded: tuple[str, ...] = ()
    question: Question | None = None
    """What it is waiting for."""
    answers: dict[str, str] = Field(default_factory=dict)
    revision: Revision = Revision()
    notes: tuple[str, ...] = ()
    marks: dict[str, JsonValue] = Field(default_factory=dict)
    delays: dict[str, str] = Field(default_factory=dict)
    """Why a turn, by its key, or the round, by none, is waiting."""
    requests: dict[str, RequestChanged] = Field(default_factory=dict)
    """How each side request stands, with the one that changed last at the end."""
    paste_wanted: PasteWanted | None = None
    pasted: dict[str, str] = Field(default_factory=dict)
    """By the key of the turn that has yet to use it."""
    receipts: frozenset[str] = frozenset()
    usage: Usage = Usage()
    cost_usd: float = 0

    def but(self, **changes: Any) -> Self:
        """The copy works out its cached properties afresh."""
        copy = super().but(**changes)
        for name in vars(copy).keys() - type(self).model_fields.keys():
            del vars(copy)[name]
        return copy

    def turn(self, key: str) -> Turn | None:
        return next((turn for turn in (*self.debate, *self.asides) if turn.key == key), None)

    def observation(self, point_id: str) -> Observation:
        if point := self._by_id.get(point_id.casefold()):
            return point
        raise NotFound(f"This round has no observation {point_id}.")

    @cached_property
    def _by_id(self) -> dict[str, Observation]:
        return {point.id.casefold(): point for point in reversed(self.observations)}

    @property
    def origin(self) -> Origin | None:
        return Origin.model_validate(origin) if (origin := self.inputs.get("origin")) else None

    @property
    def debate(self) -> tuple[Turn, ...]:
        return (*self.turns, *self.closing)

    @property
    def unranked(self) -> bool:
        """It is complete, but the chair that was to rank its points could not."""
        failed = not self.closing[-1].done if self.closing else UNRANKED in self.concluded
        return self.status == "complete" and failed

    @property
    def speaking(self) -> list[Turn]:
        return [turn for turn in (*self.debate, *self.asides) if turn.status == "speaking"]

    @property
    def failed_turns(self) -> list[Turn]:
        """Leaving out those whose seat a later turn has filled."""
        latest = {seat_of(turn.key): turn for turn in sorted(self.turns, key=lambda turn: turn.sequence)}
        return [turn for turn in self.turns if turn.status == "failed" and latest[seat_of(turn.key)] is turn]

    @property
    def unspoken(self) -> list[Seat]:
        """Planned seats that no turn has filled."""
        filled = {seat_of(turn.key) for turn in self.debate}
        return [seat for seat in self.plan if seat.key not in filled]

    @property
    def resumable(self) -> bool:
        return self.status not in ("running", "complete") or self.unranked

    @cached_property
    def merged(self) -> list[Observation]:
        return [point for point in self.observations if point.closed == "merged"]

    @cached_property
    def accepted(self) -> list[Observation]:
        return [point for point in self.observations if point.status == "accepted"]

    @property
    def to_carry_out(self) -> list[Observation]:
        """Accepted, leaving out decisions whose edits an earlier round made, or she switched off there."""
        return [
            point
            for point in self.accepted
            if point.decisions[-1].round_number == self.number or not (point.written or point.edited is not None)
        ]

    @cached_property
    def edits(self) -> list[Edit]:
        """The revision's edits whose decisions still stand as they did when it was written, and what she has typed."""
        accepted = {point.id: point for point in self.accepted}

        def stands(edit: Edit) -> bool:
            if edit.unfinished and not ((turn := self.turn(edit.unfinished)) and turn.status in ("speaking", "done")):
                return False
            points = [accepted[name] for name in edit.observations if name in accepted]
            return len(points) == len(edit.observations) and edit.basis == basis_of(points)

        return renumbered(self.spec, in_force(self.revision.edits, stands))

    @cached_property
    def edits_by_point(self) -> dict[str, list[Edit]]:
        found: dict[str, list[Edit]] = {}
        for edit in self.edits:
            for name in () if edit.id.startswith(NUMBER) else edit.observations:
                found.setdefault(name, []).append(edit)
        return found

    @property
    def applied_edits(self) -> list[Edit]:
        return [edit for edit in self.edits if edit.applies]

    def revised(self, edits: Sequence[Edit]) -> Revision:
        """Return `edits`, which were made from its own, as they are stored. Her part of one is then an edit apart."""
        stored = (edit for edit in edits if not edit.id.startswith(NUMBER))
        return Revision(
            edits=tuple(edit.reworded(None) if edit.typed_in and edit.rejected else edit for edit in stored)
        )

    @property
    def conflicts(self) -> list[Observation]:
        """Those that she has yet to settle."""
        return [point for point in self.observations if point.between and point.status in ("open", "waiting")]

    @cached_property
    def unwritten(self) -> list[Observation]:
        """Accepted since the spec was last updated, or left short by an edit that it shared with another decision."""
        standing = {edit.id: edit.observations for edit in self.edits if not edit.unfinished}
        short = {name for edit in self.revision.edits if edit.id not in standing for name in edit.observations}
        written = {name for names in standing.values() for name in names} - short
        held = {name for conflict in self.conflicts for name in conflict.between}
        return [point for point in self.to_carry_out if point.id not in written and point.id not in held]

    @cached_property
    def current_text(self) -> str:
        """The spec as it now stands. Every screen, download, link and next round takes it from here."""
        return apply_edits(self.spec, self.applied_edits)

    def rewritten(self, text: str) -> Revision:
        """The revision whose current text is this one."""
        shown, standing = self.applied_edits, {edit.id for edit in self.edits}
        idle = [edit for edit in self.edits if not edit.applies]
        idle += [
            edit.reworded(None) if edit.typed_in else edit for edit in self.revision.edits if edit.id not in standing
        ]
        numbers = [
            edit.but(observations=(), basis=basis_of([])) if edit.id.startswith(NUMBER) else edit for edit in shown
        ]
        edits = [*rewritten(self.spec, numbers, text), *idle]
        if self.but(revision=self.revised(edits)).current_text != text:  # She numbers the steps herself.
            edits = [edit.but(id=edit.id.replace(NUMBER, "typed-"), renumbers=False) for edit in edits]
        return self.revised(edits)

    def edited(self, point: Observation) -> str | None:
        """As `Observation.edited`, taking in this round's edits."""
        edits = [edit for edit in self.edits_by_point.get(point.id, ()) if not edit.problem]
        if not edits:
            return point.edited
        if not any(edit.rejected or edit.proposed is not None for edit in edits):
            return None
        return " … ".join(
            edit.after.strip() or f"(“{edit.before.strip()}” is removed)" for edit in edits if edit.takes_effect
        )

    def left_behind(self, point: Observation) -> list[str]:
        """Her rewordings of edits that went out of the spec when their decision changed."""
        standing = {edit.id for edit in self.edits_by_point.get(point.id, ())}
        reworded = (edit for edit in self.revision.edits if edit.proposed is not None and not edit.typed_in)
        gone = (edit for edit in reworded if point.id in edit.observations and edit.id not in standing)
        return [edit.after.strip() for edit in gone if edit.takes_effect]

    @cached_property
    def settled_by(self) -> dict[str, Observation]:
        """For each side of a conflict that she has settled with a rule, that conflict."""
        settled = (point for point in self.observations if point.status in ("accepted", "fixed"))
        return {name: point for point in settled for name in point.between}

    @cached_property
    def decisions_in_force(self) -> dict[str, str]:
        """The rule that each of her decisions has put, or will put, into the spec."""
        held = {name for conflict in self.conflicts for name in conflict.between}
        return {
            point.id: self.outcome(point)
            for point in self.observations
            if point.status in ("accepted", "fixed") and point.decision and point.decision.kind in ("accept", "answer")
            if point.resolution and point.id not in held and self.edited(point) != ""
        }

    @property
    def copy_is_current(self) -> bool:
        copy = self.clean_copy
        return bool(
            copy and copy.checked and (copy.source, copy.decisions) == (self.current_text, self.decisions_in_force)
        )

    def outcome(self, point: Observation) -> str:
        """What she decided on an accepted point, in the words that the spec now has."""
        edited = self.edited(point)
        if edited is None and (settling := self.settled_by.get(point.id)):
            return settling.resolution or point.resolution
        return point.resolution if edited is None else edited or f"Undone, so the spec is unchanged: {point.title}"
