"""Turns proposed changes into edits with a place in the spec, or a reason for having none."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from debate.core.edits import Edit, basis_of, untangled
from debate.core.observations import Observation
from debate.editing import splice
from debate.text.numbers import numbers_in, unsourced
from debate.text.quotes import Span, places

Action = Literal["replace", "continue", "add_below"]


class Proposal(BaseModel):
    observations: list[str] = Field(description="The ids of the decisions that this edit carries out")
    action: Action
    passage: str = Field(description="Copied exactly from the spec, where it occurs only once")
    text: str


class Pinned(Proposal):
    """A proposal whose place code has found already."""

    span: Span


def place(
    spec: str, proposals: Sequence[Proposal], decided: Sequence[Observation], kept: Sequence[Edit], prefix: str
) -> list[Edit]:
    """`kept`, then an edit for each proposal that carries out a decision, then one for each decision left out."""
    by_id = {point.id.casefold(): point for point in decided}
    known = set(numbers_in("\n".join([spec, *(f"Decided: {point.resolution}" for point in decided)])).values())
    edits = list(kept)

    def add(points: list[Observation], edit: Edit) -> None:
        names = tuple(point.id for point in points)
        edits.append(edit.but(id=f"{prefix}-{len(edits) + 1}", observations=names, basis=basis_of(points)))

    for proposal in proposals:
        names = dict.fromkeys(name.strip().casefold() for name in proposal.observations)
        if points := [by_id[name] for name in names if name in by_id]:
            add(points, _placed(spec, proposal).but(unsourced=unsourced(proposal.text, known)))
    for point in decided:
        if not any(point.id in edit.observations for edit in edits):
            add([point], Edit(id="", problem="No wording was written for it. Give your own on its card."))
    return untangled(edits)


def _placed(spec: str, proposal: Proposal) -> Edit:
    text = proposal.text.replace("\r\n", "\n").strip("\n")
    try:
        start, end = _span(spec, proposal)
        if proposal.action == "replace":
            start, end, text = splice.replacing(spec, start, end, text)
        elif proposal.action == "continue":
            start, end, text = splice.continuing(spec, end, text)
        else:
            start, end, text = splice.below(spec, end, text)
    except splice.Unfit as reason:
        return Edit(id="", before=proposal.passage, after=text, problem=str(reason))
    return Edit(id="", start=start, end=end, before=spec[start:end], after=splice.in_line_endings_of(spec, text))


def _span(spec: str, proposal: Proposal) -> Span:
    if isinstance(proposal, Pinned):
        return proposal.span
    if proposal.action == "add_below" and not proposal.passage.strip():
        return len(spec.rstrip()), len(spec.rstrip())
    found = places(spec, proposal.passage)
    if len(found) != 1:
        raise splice.Unfit(f"Its passage {'occurs more than once' if found else 'is not'} in the spec.")
    return found[0]
