"""What the API takes and gives. Requests are read, and the OpenAPI description is made, from these models."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from debate.core.observations import DecisionKind
from debate.core.value import Value


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class RelatedDocument(Body):
    name: str
    text: str


class Start(Body):
    context: str = Field(description="The spec")
    after: str | None = Field(None, description="An earlier round of this spec")
    background: str | None = Field(None, description="Glossary, team or constraints. Later rounds keep it")
    agents: list[str] | None = Field(None, min_length=1, description="Who speaks, in order, such as pm and qa")
    related: list[RelatedDocument] | None = Field(None, description="Documents that the spec must agree with")


class Decide(Body):
    observation: str
    kind: DecisionKind
    note: str = Field("", description="Your wording, reason or answer, or who to ask")


class Resume(Body):
    answer: str | None = Field(None, description="To the round's question, if it has one")


class Ask(Body):
    text: str = Field(description="A question, an instruction, or other people's feedback")
    keep: bool = Field(False, description="Make the changes that it suggests")


class Nothing(Body):
    pass


class KeptDocument(Value):
    id: str
    name: str
    words: int


class Error(Value):
    error: str


Format = Literal["json", "csv", "markdown"]
Json = dict[str, Any]
