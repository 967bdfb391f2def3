"""A panel's meeting so far, and the rules that its moderator must keep."""

from collections import Counter

from debate.core.events import Setup
from debate.core.observations import SEVERITIES, Observation, Severity
from debate.core.turns import Turn
from debate.core.value import Value
from debate.jobs.panel.disputes import Dispute, disputes_of, worth_a_rebuttal
from debate.jobs.panel.shapes import Choice, FirstSummary, LaterSummary, Rebuttal, Ruling, Summary
from debate.text.quotes import find_quote


class Terms(Value):
    """Her question and the host's limits, frozen when the round starts."""

    question: str = ""
    rebuttals: int = 1
    minor_conflicts: int = 2
    left_out: tuple[str, ...] = ()
    """The names of reviewers for whom there was no seat."""


class Meeting(Value):
    spec: str
    terms: Terms
    turns: tuple[Turn, ...]
    earlier: tuple[Observation, ...] = ()
    """What earlier rounds raised, once the opening has checked what is fixed."""
    summary: Summary | None = None
    """The moderator's latest."""
    disputes: tuple[Dispute, ...] = ()
    rebuttals: int = 0
    asked: Choice | None = None
    answer: str = ""

    @property
    def points(self) -> dict[str, Observation]:
        """As they were raised. Her later decisions are left out, so that a resumed round asks for the same turns."""
        return {point.id: point for turn in self.turns for point in turn.observations if not point.closed}

    @property
    def missing(self) -> list[str]:
        return list(dict.fromkeys(turn.agent.name for turn in self.turns if not turn.done))

    @property
    def open_disputes(self) -> list[Dispute]:
        return [dispute for dispute in self.disputes if not dispute.settled]

    @property
    def rebuttal_due(self) -> bool:
        """Nothing more is paid for while somebody is missing, since their retry would have it all done again."""
        allowed = self.rebuttals < self.terms.rebuttals and not self.missing
        return allowed and worth_a_rebuttal(self.open_disputes, self.terms.minor_conflicts)

    @property
    def choice(self) -> Choice | None:
        """What only she can settle. She is asked once at most."""
        return self.summary.ask_author if self.summary and not self.asked else None

    def moderated(self, turn: Turn) -> "Meeting":
        meeting = self.but(turns=(*self.turns, turn))
        if not turn.done:
            return meeting
        if self.summary is None:
            first = turn.parsed(FirstSummary)
            return meeting.but(summary=first, disputes=disputes_of(first.conflicts, self.points))
        later = turn.parsed(LaterSummary)
        disputes = (self._judged(dispute, dispute.number in later.settled) for dispute in self.disputes)
        return meeting.but(summary=later, disputes=tuple(disputes))

    def rebutted(self, turns: list[Turn]) -> "Meeting":
        stances = [(turn.agent_id, stance) for turn in turns if turn.done for stance in turn.parsed(Rebuttal).stances]
        disputes = (
            dispute.after(
                self.rebuttals + 1, {who: stance for who, stance in stances if stance.conflict == dispute.number}
            )
            for dispute in self.disputes
        )
        return self.but(turns=(*self.turns, *turns), disputes=tuple(disputes), rebuttals=self.rebuttals + 1)

    def answered(self, answer: str) -> "Meeting":
        return self.but(asked=self.choice, answer=answer)

    def _judged(self, dispute: Dispute, called_settled: bool) -> Dispute:
        answered = self.group(self.summary, self.asked.point) if self.summary and self.asked else []
        by_her = called_settled and any(point.id in dispute.points for point in answered)
        return dispute.but(settled=True) if dispute.settled or by_her else dispute.judged(called_settled)

    def group(self, summary: Summary, point: str) -> list[Observation]:
        """A point, if this round raised it, then the duplicates that a summary merges into it."""
        merged = [
            ruling.point for ruling in summary.rulings if ruling.outcome == "duplicate" and ruling.same_as == point
        ]
        points = self.points
        return [points[name] for name in (point, *merged) if name in points]

    def severity(self, summary: Summary, point: str) -> Severity:
        return min((observation.severity for observation in self.group(summary, point)), key=SEVERITIES.index)

    def check(self, summary: Summary) -> None:
        """Raises ValueError with all that the moderator must put right."""
        if faults := self._unaccounted(summary):
            raise ValueError(" ".join(faults))
        faults = [f"{ruling.point}: {fault}" for ruling in summary.rulings if (fault := self._fault(summary, ruling))]
        if not summary.decision.strip():
            faults.append("Give a decision.")
        hers = [ruling.point for ruling in summary.rulings if ruling.outcome in ("for_author", "unresolved")]
        choice = None if self.asked else summary.ask_author
        if choice and not (choice.point in hers and all(map(str.strip, [choice.question, *choice.choices]))):
            faults.append("ask_author needs a question, no empty choice, and a point that is ruled for_author.")
        if faults:
            raise ValueError(" ".join(faults))
        if isinstance(summary, FirstSummary):
            disputes_of(summary.conflicts, self.points)

    def _unaccounted(self, summary: Summary) -> list[str]:
        ruled, points = Counter(ruling.point for ruling in summary.rulings), self.points
        wrong = {
            "have no ruling": [name for name in points if name not in ruled],
            "have more than one ruling": [name for name, count in ruled.items() if count > 1],
            "are not points to rule on": [name for name in ruled if name not in points],
        }
        return [f"These {fault}: {', '.join(names)}." for fault, names in wrong.items() if names]

    def _fault(self, summary: Summary, ruling: Ruling) -> str:
        if ruling.outcome == "duplicate":
            originals = [other.point for other in summary.rulings if other.outcome != "duplicate"]
            originals += [point.id for point in self.earlier if point.unresolved or point.status == "dismissed"]
            return "" if ruling.same_as in originals else "same_as must name a point that stays on the list."
        if not ruling.reason.strip():
            return "give a reason."
        if ruling.outcome != "postponed":
            return ""
        put_off = ruling.postponement
        if not (put_off and put_off.owner.strip() and put_off.risk.strip()):
            return "a postponement must say who has it and what could go wrong."
        if self.severity(summary, ruling.point) != "minor" and not find_quote(self.spec, put_off.scope_quote):
            return "a blocker or major point cannot be postponed unless a passage of the spec puts it out of scope."
        return ""


def terms_of(setup: Setup) -> Terms:
    return Terms.model_validate(setup.inputs)
