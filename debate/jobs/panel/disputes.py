"""Disagreements between reviewers: who stands where, and when one is over."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from debate.core.agents import Agent
from debate.core.observations import Observation, Severity, worst
from debate.core.value import Value
from debate.jobs.panel.shapes import Disagreement, Move, Rebuttal, Stance


class Said(Value):
    """One reviewer's stance on one conflict, in one rebuttal."""

    rebuttal: int
    agent_id: str
    stance: Move
    side: str
    reason: str
    revised: str = ""


class Dispute(Value):
    number: int
    topic: str
    severity: Severity
    """That of its worst point, so that a chair cannot talk it down."""
    points: tuple[str, ...]
    positions: dict[str, str]
    """By letter."""
    opened: dict[str, str]
    """The letter of the side that each party took in the blind opening."""
    said: tuple[Said, ...] = ()
    settled: bool = False

    @property
    def sides(self) -> dict[str, str]:
        """Where each reviewer stands now. One who said nothing has not moved; one who revised may back no side."""
        return self.opened | {said.agent_id: said.side for said in self.said if said.stance != "abstains"}

    @property
    def changed_minds(self) -> list[Said]:
        return [said for said in self.said if said.stance in ("revises", "concedes")]

    def after(self, rebuttal: int, stances: Mapping[str, Stance]) -> "Dispute":
        said = (
            Said(
                rebuttal=rebuttal,
                agent_id=agent_id,
                stance=stance.stance,
                side=self._side_of(agent_id, stance),
                reason=stance.reason,
                revised=stance.revised,
            )
            for agent_id, stance in stances.items()
        )
        return self.but(said=(*self.said, *said))

    def judged(self, called_settled: bool) -> "Dispute":
        """It is over when all back one side. A chair's word counts only for positions that were revised."""
        sides = set(self.sides.values())
        return self.but(settled=len(sides - {""}) <= 1 and ("" not in sides or called_settled))

    def _side_of(self, agent_id: str, stance: Stance) -> str:
        side = _letter(stance) if _letter(stance) in self.positions else ""
        return self.sides.get(agent_id, side) if stance.stance == "holds" else side


def _letter(stance: Stance) -> str:
    return stance.side.strip().upper()


def disputes_of(conflicts: Sequence[Disagreement], points: Mapping[str, Observation]) -> tuple[Dispute, ...]:
    """Who took a side is read from the points themselves. Raises ValueError for a conflict that nobody is having."""
    disputes = []
    for number, conflict in enumerate(conflicts, 1):
        sides = dict(zip(ascii_uppercase, conflict.sides, strict=False))
        names = tuple(dict.fromkeys(name for side in conflict.sides for name in side.points))
        if unknown := [name for name in names if name not in points]:
            raise ValueError(f"Disagreement {number} names {', '.join(unknown)}, which is not a point of this round.")
        opened = {points[name].agent_id: letter for letter, side in sides.items() for name in side.points}
        if len(sides) < 2 or set(opened.values()) != set(sides):
            raise ValueError(
                f"Disagreement {number} needs two or more sides, each taken by a different reviewer's point. "
                "A point that nobody opposed is no disagreement."
            )
        if not all(side.position.strip() for side in conflict.sides):
            raise ValueError(f"Disagreement {number}: give each side's position.")
        disputes.append(
            Dispute(
                number=number,
                topic=conflict.topic,
                severity=worst(*(points[name].severity for name in names)),
                points=names,
                positions={letter: side.position for letter, side in sides.items()},
                opened=opened,
            )
        )
    return tuple(disputes)


def worth_a_rebuttal(disputes: Sequence[Dispute], minor_conflicts: int) -> bool:
    return any(dispute.severity != "minor" for dispute in disputes) or len(disputes) >= minor_conflicts


def check_rebuttal(disputes: Sequence[Dispute], agent_id: str, rebuttal: Rebuttal) -> None:
    due = {dispute.number: dispute for dispute in disputes}
    if sorted(stance.conflict for stance in rebuttal.stances) != sorted(due):
        raise ValueError(f"Give exactly one stance on each of these disagreements: {', '.join(map(str, due))}.")
    for stance in rebuttal.stances:
        dispute, about = due[stance.conflict], f"Disagreement {stance.conflict}:"
        own = dispute.sides.get(agent_id)
        if not stance.reason.strip():
            raise ValueError(f"{about} give your reason.")
        if stance.stance == "abstains" and own is not None:
            raise ValueError(f"{about} you took a side, so hold, revise or concede.")
        if stance.stance == "concedes" and own is None:
            raise ValueError(f"{about} you took no side, so hold the side that you back, or abstain.")
        if stance.stance == "revises" and not stance.revised.strip():
            raise ValueError(f'{about} put your new position under "revised".')
        needs_side = stance.stance == "concedes" or (stance.stance == "holds" and own is None)
        if needs_side and _letter(stance) not in set(dispute.positions) - {own}:
            raise ValueError(f'{about} put the letter of the side that you now back under "side".')


def account_of(dispute: Dispute, agents: Sequence[Agent]) -> list[str]:
    """Its sides as they opened, then all that was said, a line each."""
    names, lines = {agent.id: agent.name for agent in agents}, []
    for letter, position in dispute.positions.items():
        parties = ", ".join(names[agent_id] for agent_id, side in dispute.opened.items() if side == letter)
        lines.append(f"Side {letter} ({parties}): {position}")
    for said in dispute.said:
        holds = "holds" if said.agent_id in dispute.opened else "backs"
        move = {"holds": holds, "concedes": "concedes to", "revises": "revises, backing"}.get(said.stance)
        stance = f"{move} side {said.side}" if move and said.side else said.stance
        revised = f" Now: {said.revised}" if said.stance == "revises" else ""
        lines.append(f"{names[said.agent_id]} {stance}: {said.reason}{revised}")
    return lines
