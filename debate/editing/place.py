"""Turns proposed changes into edits with a place in the spec, or a reason for having none."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from debate.core.edits import Edit, apply_edits, basis_of, untangled
from debate.core.observations import Observation
from debate.core.typed import Landed, edits_between, landed
from debate.editing import splice
from debate.text.numbers import numbers_in, unsourced
from debate.text.quotes import Span, places
from debate.text.words import in_line_endings_of

Action = Literal["replace", "continue", "add_below"]


class Proposal(BaseModel):
    observations: list[str] = Field(description="The ids of the decisions that this edit carries out")
    passage: str = Field(description="Copied exactly from the spec, where it occurs only once")
    text: str
    action: Action


class Pinned(Proposal):
    """A proposal whose place in the round's own text code has found already."""

    span: Span


class Reworded(Pinned):
    """Her own version of a sentence. Only the words that differ are replaced, so another card can reword the rest."""


def place(
    spec: str, proposals: Sequence[Proposal], decided: Sequence[Observation], kept: Sequence[Edit], prefix: str
) -> list[Edit]:
    """`kept`, with an edit for each proposal that carries out a decision, and one for each decision left out."""
    by_id = {point.id.casefold(): point for point in decided}
    applied = [edit for edit in kept if edit.applies]
    current, taken = apply_edits(spec, applied), list(landed(applied))
    known = set(numbers_in("\n".join([spec, current, *(f"Decided: {point.resolution}" for point in decided)])).values())
    order = {place.edit.id: (place.start, place.end) for place in taken}
    new: list[Edit] = []
    last = (len(current) + 1, 0)

    def add(points: list[Observation], edit: Edit, where: Span = last) -> None:
        names = tuple(point.id for point in points)
        new.append(edit.but(id=f"{prefix}-{len(new) + 1}", observations=names, basis=basis_of(points)))
        order[new[-1].id] = where

    for proposal in proposals:
        names = dict.fromkeys(name.strip().casefold() for name in proposal.observations)
        if points := [by_id[name] for name in names if name in by_id]:
            flagged = {"unsourced": unsourced(proposal.text, known)}
            if isinstance(proposal, Reworded) and not (edit := _placed(spec, proposal)).problem:
                add(points, _least(edit).but(**flagged))
            elif isinstance(proposal, Pinned) or (edit := _placed(current, proposal)).problem:
                add(points, _placed(spec, proposal).but(**flagged))
            else:
                add(points, _in_spec(edit, taken).but(**flagged), (edit.start, edit.end))
    for point in decided:
        if not any(point.id in edit.observations for edit in new):
            add([point], Edit(id="", problem="No wording was written for it."))
    # Insertions at one place are applied in the order of the list, which must be their order in the current text.
    return sorted(untangled([*kept, *new]), key=lambda edit: order.get(edit.id, last))


def _least(edit: Edit) -> Edit:
    """From the first word that it changes to the last."""
    if not (changes := edits_between(edit.before, edit.after)):
        return edit
    start, end = changes[0].start, changes[-1].end
    after = edit.after[start : len(edit.after) - len(edit.before) + end]
    return edit.but(start=edit.start + start, end=edit.start + end, before=edit.before[start:end], after=after)


def _in_spec(edit: Edit, taken: Sequence[Landed]) -> Edit:
    """An edit of the current text, as one of the round's own. The words that it leaves alone may be another edit's."""

    def clashes(tried: Edit) -> list[Edit]:
        return [place.edit for place in taken if tried.start < place.end and place.start < tried.end]

    if clashes(edit) and not clashes(least := _least(edit)):
        edit = least
    if others := clashes(edit):
        return Edit(id="", before=edit.before, after=edit.after, problem=f"It changes the words of {others[0].name}.")
    shift = sum(len(place.edit.after) - len(place.edit.before) for place in taken if place.end <= edit.start)
    return edit.but(start=edit.start - shift, end=edit.end - shift)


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
    return Edit(id="", start=start, end=end, before=spec[start:end], after=in_line_endings_of(spec, text))


def _span(spec: str, proposal: Proposal) -> Span:
    if isinstance(proposal, Pinned):
        return proposal.span
    if proposal.action == "add_below" and not proposal.passage.strip():
        return len(spec.rstrip()), len(spec.rstrip())
    found = places(spec, proposal.passage)
    if len(found) != 1:
        raise splice.Unfit(f"Its passage {'occurs more than once' if found else 'is not'} in the spec.")
    return found[0]
