"""Choosing between options: what advocates and the judge say, and how their scores become a result."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from debate.core.events import Verdict
from debate.core.round import Origin, Round
from debate.core.value import Value

CRITERIA = ("feasibility", "risk", "speed", "quality")
EQUAL_WEIGHTS: Mapping[str, int] = dict.fromkeys(CRITERIA, 1)
HEAVIEST = 5
DECISION = "final decision"
"""The name of her mark on the round."""


class Choice(Value):
    """A round's inputs."""

    question: str = ""
    options: tuple[str, ...] = ()
    rebuttals: int = Field(3, ge=0)
    """The most that she wants. The host's limit lowers it."""
    why: str = ""
    origin: Origin | None = None


class Argument(Value):
    claim: str
    quote: str = Field("", description="The exact words of the spec that support the claim, or empty")


class Case(Value):
    position: str
    arguments: list[Argument] = Field(min_length=1)
    weakness: str


class Rebuttal(Value):
    stance: Literal["holds", "revises", "concedes"]
    position: str
    arguments: list[Argument]


class Score(Value):
    reason: str = Field(min_length=1)
    score: int = Field(ge=1, le=10)


class Scores(Value):
    option: int = Field(description="Its number in the list of options")
    feasibility: Score
    risk: Score = Field(description="10 is safest")
    speed: Score
    quality: Score
    strongest_objection: str = Field(min_length=1)

    def of(self, criterion: str) -> Score:
        score: Score = getattr(self, criterion)
        return score

    def total(self, weights: Mapping[str, int]) -> float:
        """The weighted mean, so that it too runs from 1 to 10."""
        return sum(self.of(name).score * weights[name] for name in CRITERIA) / sum(weights.values())


class Scoring(Value):
    scores: list[Scores]
    what_to_check: str


class Row(Value):
    option: str
    passes: tuple[Scores, Scores]
    """With the options in her order, and in the opposite one."""

    def mean(self, criterion: str) -> float:
        return sum(scores.of(criterion).score for scores in self.passes) / 2

    def total(self, weights: Mapping[str, int]) -> float:
        return sum(scores.total(weights) for scores in self.passes) / 2


class Table(Value):
    """The details of the verdict."""

    rows: tuple[Row, ...]
    what_to_check: str = ""
    weights: dict[str, int] = Field(default_factory=lambda: dict(EQUAL_WEIGHTS))

    def leaders(self, scoring: int) -> list[Row]:
        best = max(row.passes[scoring].total(self.weights) for row in self.rows)
        return [row for row in self.rows if row.passes[scoring].total(self.weights) == best]

    @property
    def best(self) -> list[Row]:
        """One option wins only by leading alone in both orders. Otherwise all that led in either are tied."""
        return [row for row in self.rows if row in self.leaders(0) + self.leaders(1)]

    @property
    def flipped(self) -> bool:
        return self.leaders(0) != self.leaders(1)

    @property
    def ranked(self) -> list[Row]:
        best = self.best
        return sorted(self.rows, key=lambda row: (row not in best, -row.total(self.weights)))

    def standing(self, row: Row) -> str:
        return "" if row not in self.best else "Winner" if len(self.best) == 1 else "Tied"


class FinalDecision(Value):
    """Hers, whatever the verdict says."""

    choice: str
    reason: str = ""


def check_scoring(count: int, scoring: Scoring) -> None:
    if sorted(scores.option for scores in scoring.scores) != list(range(1, count + 1)):
        raise ValueError(f"Score each of the options 1 to {count} exactly once.")


def tabulate(options: Sequence[str], forward: Scoring, backward: Scoring) -> Table:
    """Each scoring numbers the options in the order in which it read them."""
    first, second = (sorted(scoring.scores, key=lambda scores: scores.option) for scoring in (forward, backward))
    rows = (
        Row(option=option, passes=(one, other.but(option=one.option)))
        for option, one, other in zip(options, first, reversed(second), strict=True)
    )
    return Table(rows=tuple(rows), what_to_check=forward.what_to_check)


def verdict_of(table: Table) -> Verdict:
    best = table.best
    names = [f"“{row.option}”" for row in best]
    weighted = " with your weights" if len(set(table.weights.values())) > 1 else ""
    if len(best) == 1:
        decision, undecided = f"Best option{weighted}: {best[0].option}", ""
    else:
        decision = f"A tie{weighted} between {', '.join(names[:-1])} and {names[-1]}"
        undecided = (
            "The winner changed when the judge read the options in the opposite order, so this is not settled."
            if table.flipped
            else "They scored the same in both orders, so the scores do not settle this."
        )
    return Verdict(
        decision=decision,
        trade_offs=tuple(
            f"Strongest objection to {name}: {row.passes[0].strongest_objection}"
            for name, row in zip(names, best, strict=True)
        ),
        open_decision=undecided,
        next_action=table.what_to_check,
        details=table.model_dump(mode="json"),
    )


def choice_of(round_: Round) -> Choice:
    return Choice.model_validate(round_.inputs)


def table_of(round_: Round) -> Table | None:
    return Table.model_validate(round_.verdict.details) if round_.verdict else None


def final_decision(round_: Round) -> FinalDecision | None:
    return FinalDecision.model_validate(mark) if (mark := round_.marks.get(DECISION)) else None
