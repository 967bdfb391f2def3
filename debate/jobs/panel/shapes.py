"""What a panel's moderator and rebutters must reply with."""

from typing import Literal

from pydantic import BaseModel, Field

Outcome = Literal["accepted", "rejected", "unresolved", "lacking_evidence", "for_author", "postponed", "duplicate"]
Move = Literal["holds", "revises", "concedes", "abstains"]


class Postponement(BaseModel):
    owner: str = Field(description="The role that takes it up")
    risk: str = Field(description="What could go wrong meanwhile")
    scope_quote: str = Field("", description="The passage of the spec that puts it out of scope")


class Ruling(BaseModel):
    point: str = Field(description="An observation's id")
    outcome: Outcome
    reason: str
    same_as: str = Field("", description="For a duplicate, the id of the point that stays")
    evidence: str = Field("", description="For a point without a quote, a passage of the spec that bears it out")
    fix: str = Field("", description="New wording for the spec, only where the point's own way forward must change")
    postponement: Postponement | None = None


class Side(BaseModel):
    position: str = Field(description="Worded as a rule that could go into the spec")
    points: list[str] = Field(description="The ids of the observations that take this side")


class Conflict(BaseModel):
    topic: str
    sides: list[Side]


class Choice(BaseModel):
    point: str = Field(description="The id of the point that her answer settles")
    question: str
    choices: list[str] = Field(description="Each worded as a rule that could go into the spec")


class Summary(BaseModel):
    rulings: list[Ruling] = Field(description="One for each point, the most important first")
    decision: str
    answer: str = Field("", description="To the question from the author, if she asked one")
    trade_offs: list[str] = []
    ask_author: Choice | None = None
    next_action: str = ""
    converged: bool = Field(description="True only if no blocker stands and no serious conflict is open")


class FirstSummary(Summary):
    conflicts: list[Conflict]


class LaterSummary(Summary):
    settled: list[int] = Field(description="The numbers of the conflicts that are over")


class Stance(BaseModel):
    conflict: int
    stance: Move
    side: str = Field("", description="The letter of the side that you now back, if any")
    reason: str
    revised: str = Field("", description="If you revise, your new position")


class Rebuttal(BaseModel):
    stances: list[Stance]
