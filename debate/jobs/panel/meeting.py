"""A panel's meeting so far, and the rules that its chair must keep."""

from collections.abc import Sequence

from debate.core.events import Setup
from debate.core.observations import Observation
from debate.core.turns import Turn
from debate.core.value import Value
from debate.jobs.panel.disputes import Dispute, disputes_of, worth_a_rebuttal
from debate.jobs.panel.shapes import Choice, Rebuttal, Summary
from debate.jobs.ranking import Merge, check_ranking


class Terms(Value):
    """Her question and the host's limits, frozen when the round starts."""

    question: str = ""
    rebuttals: int = 1
    minor_conflicts: int = 2
    left_out: tuple[str, ...] = ()
    """The names of reviewers for whom there was no seat."""


class Meeting(Value):
    terms: Terms
    turns: tuple[Turn, ...] = ()
    summary: Summary | None = None
    """The chair's latest."""
    merges: tuple[Merge, ...] = ()
    """Of all its summaries."""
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

    def summed_up(self, turn: Turn) -> "Meeting":
        meeting = self.but(turns=(*self.turns, turn))
        if not turn.done:
            return meeting
        summary = turn.parsed(Summary)
        meeting = meeting.but(merges=(*self.merges, *summary.merges))
        if self.summary is None:
            return meeting.but(summary=summary, disputes=disputes_of(summary.disagreements, self.points))
        disputes = tuple(self._judged(dispute, dispute.number in summary.settled) for dispute in self.disputes)
        answer = summary.answer.strip() or self.summary.answer
        return meeting.but(summary=summary.model_copy(update={"answer": answer}), disputes=disputes)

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
        cards = {*dispute.points, *(merge.into for merge in self.merges if merge.id in dispute.points)}
        by_her = called_settled and self.asked and self.asked.point in cards
        return dispute.but(settled=True) if dispute.settled or by_her else dispute.judged(called_settled)

    def check(self, ranked: Sequence[Observation], summary: Summary) -> None:
        """Raises ValueError with what the chair must put right."""
        if self.summary is None:
            disputes_of(summary.disagreements, self.points)
            if self.terms.question and not summary.answer.strip():
                raise ValueError('Give the whole reply again, and answer the question from the author under "answer".')
        if choice := None if self.asked else summary.ask_author:
            staying = {point.id for point in ranked} - {merge.id for merge in summary.merges}
            staying -= {item.id for item in summary.set_aside}
            if choice.point not in staying or not all(map(str.strip, [choice.question, *choice.choices])):
                raise ValueError('"ask_author" needs a question, no empty choice, and a point that stays.')
        check_ranking(ranked, summary)


def terms_of(setup: Setup) -> Terms:
    return Terms.model_validate(setup.inputs)
