"""What a panel's chair and rebutters must reply with."""

from typing import Literal

from pydantic import BaseModel, Field

from debate.jobs.ranking import Ranking

Move = Literal["holds", "revises", "concedes", "abstains"]


class Side(BaseModel):
    position: str = Field(description="Worded as a rule that could go into the spec")
    points: list[str] = Field(description="The ids of the observations that take this side")


class Disagreement(BaseModel):
    topic: str
    sides: list[Side]


class Choice(BaseModel):
    point: str = Field(description="The id of the point that her answer settles")
    question: str
    choices: list[str] = Field(description="Each worded as a rule that could go into the spec")


class Summary(Ranking):
    """The chair's ranking, and what only a panel needs."""

    answer: str = Field("", description="To the question from the author, if she asked one")
    disagreements: list[Disagreement] = Field([])
    settled: list[int] = Field([], description="The numbers of the disagreements that are over")
    ask_author: Choice | None = None


class Stance(BaseModel):
    conflict: int = Field(description="The number of the disagreement")
    stance: Move
    side: str = Field("", description="The letter of the side that you now back, if any")
    reason: str
    revised: str = Field("", description="If you revise, your new position")


class Rebuttal(BaseModel):
    stances: list[Stance]
