"""Turns proposed changes into edits with a place in the spec, or a reason for having none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from debate.core.edits import HER_PART, Edit, apply_edits, basis_of, untangled
from debate.core.observations import Observation
from debate.core.typed import Landed, edits_between, landed
from debate.editing import slips, splice
from debate.text.diff import word_diff
from debate.text.numbers import numbers_in, unsourced
from debate.text.quotes import Span, find_quote, places
from debate.text.words import WORD, in_line_endings_of

Action = Literal["replace", "continue", "add_below", "already"]
HELD = "Another part of this change could not be applied."


class Proposal(BaseModel):
    observations: list[str] = Field(description="The ids of the decisions that this edit carries out")
    passage: str = Field(description="Copied exactly from the spec, where it occurs only once")
    text: str
    action: Action


class Pinned(Proposal):
    """A proposal whose place in the round's own text code has found already."""

    span: Span


class Unplaced(Proposal):
    """Her words, which code alone cannot fit into the spec."""

    reason: str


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
    # Insertions at one place are applied in the order of the list. A sentence goes on before a new line begins.
    order = {place.edit.id: (place.start, place.end, False) for place in taken}
    new: list[Edit] = []
    on_current: list[int] = []
    last, used = (len(current) + 1, 0), set(slips.labels_in(current))

    def add(points: list[Observation], edit: Edit, where: Span = last) -> None:
        names = tuple(point.id for point in points)
        new.append(edit.but(id=f"{prefix}-{len(new) + 1}", observations=names, basis=basis_of(points)))
        order[new[-1].id] = (*where, edit.after.startswith(("\n", "\r")))

    for proposal in proposals:
        names = dict.fromkeys(name.strip().casefold() for name in proposal.observations)
        if not (points := [by_id[name] for name in names if name in by_id]):
            continue
        if isinstance(proposal, Pinned):
            edit = placed(spec, proposal)
            edit = _least(edit) if isinstance(proposal, Reworded) and not edit.problem else edit
            add(points, edit.but(unsourced=unsourced(proposal.text, known)))
            continue
        edit = placed(current, proposal)
        if edit.problem or edit.already:
            add(points, edit)
        else:
            stated = re.sub(r"\b[A-Z]+-?\d+\b|(?i:\bsteps? \d+)", "", proposal.text)  # An id or a step is no claim.
            edit = slips.with_unused_ids(edit, used).but(unsourced=unsourced(stated, known))
            add(points, edit, (edit.start, edit.end))
            on_current.append(len(new) - 1)
    on_current.sort(key=lambda at: order[new[at].id])
    in_spec = _in_spec([new[at] for at in on_current], taken, list(_typed_spans(kept, taken)), spec, current)
    for at, edit in zip(on_current, in_spec, strict=True):
        new[at] = edit
    written = {name for edit in new for name in edit.observations}
    for point in decided:
        if point.id not in written:
            add([point], Edit(id="", problem="No wording was written for it."))
    return _whole_or_not_at_all(
        sorted(untangled([*kept, *new]), key=lambda edit: order.get(edit.id, (*last, True))), new
    )


def _whole_or_not_at_all(edits: list[Edit], new: Sequence[Edit]) -> list[Edit]:
    """Half of a decision would leave the spec saying two things."""
    names = {edit.id for edit in new}
    failed = {name for edit in edits if edit.problem and edit.id in names for name in edit.observations}
    held = {edit.id for edit in edits if edit.id in names and not edit.problem and failed.issuperset(edit.observations)}
    held_back = [edit.but(problem=HELD) if edit.id in held else edit for edit in edits]
    # Were it only blocked, it would come back by itself, without the rest.
    halves = {name for edit in edits if edit.id in held for name in edit.observations}
    return untangled([edit if halves.isdisjoint(edit.observations) else edit.but(blocked=False) for edit in held_back])


def _least(edit: Edit) -> Edit:
    """From the first word that it changes to the last."""
    if not (changes := edits_between(edit.before, edit.after)):
        return edit
    start, end = changes[0].start, changes[-1].end
    after = edit.after[start : len(edit.after) - len(edit.before) + end]
    return edit.but(start=edit.start + start, end=edit.start + end, before=edit.before[start:end], after=after)


def _typed_spans(kept: Sequence[Edit], taken: Sequence[Landed]) -> Iterator[Span]:
    """Where the current text has her own words, also inside an edit that has taken them in."""
    typed = [edit for edit in kept if edit.is_hers and not edit.rejected]
    for edit, start, end in taken:
        if edit.is_hers:
            yield start, end
            continue
        for hers in typed:
            if hers.id in edit.covers or hers.id.removesuffix(HER_PART) in edit.covers:
                at = start
                for kind, text in word_diff(hers.after, edit.after):
                    if kind == "same" and WORD.search(text):
                        yield at, at + len(text)
                    at += 0 if kind == "removed" else len(text)


def _in_spec(
    edits: Sequence[Edit], taken: Sequence[Landed], typed: Sequence[Span], spec: str, current: str
) -> Iterator[Edit]:
    """Turn edits of the current text, in its order, into edits of the round's own.

    One that changes the words of earlier edits covers them. If two change the same one, the second covers the first.
    """

    def met(start: int, end: int) -> list[Landed]:
        return [place for place in taken if start < place.end and place.start < end]

    run: list[Edit] = []
    start = end = 0
    for edit in edits:
        edit = _least(edit) if met(edit.start, edit.end) else edit
        removals = [
            change for change in edits_between(edit.before, edit.after, edit.start) if WORD.search(change.before)
        ]
        if any(change.start < span[1] and span[0] < change.end for change in removals for span in typed):
            yield edit.but(problem="It would change words that you typed yourself.")
            continue
        if run and (clash := next(filter(edit.overlaps, run), None)):
            yield edit.but(problem=f"It changes the same passage as {clash.name}.")
            continue
        own = met(edit.start, edit.end)
        first = min([edit.start, *(place.start for place in own)])
        if not (own and first < end):
            run, start = [], first
        run.append(edit)
        end = max([edit.end, *(place.end for place in own)])
        inside, shift = met(start, end), _growth(place for place in taken if place.end <= start)
        span = (start - shift, end - shift - _growth(inside))
        below = [*(place.edit for place in inside), *run[:-1]]
        yield edit.but(
            start=span[0],
            end=span[1],
            before=spec[slice(*span)],
            after=apply_edits(
                current[start:end], [one.but(start=one.start - start, end=one.end - start) for one in run]
            ),
            covers=tuple(dict.fromkeys(name for other in below for name in (other.id, *other.covers))),
            renumbers=any(other.renumbers for other in (edit, *below)),
        )


def _growth(places: Iterable[Landed]) -> int:
    return sum(len(place.edit.after) - len(place.edit.before) for place in places)


def placed(spec: str, proposal: Proposal) -> Edit:
    text = proposal.text.replace("\r\n", "\n").strip("\n")
    try:
        if proposal.action == "already":
            if not (passage := find_quote(spec, proposal.passage)):
                raise splice.Unfit("The editor took the spec to say this already, but it does not.")
            return Edit(id="", already=passage)
        start, end = _span(spec, proposal)
        hers = isinstance(proposal, Pinned)
        text = text if hers else slips.without_echo(spec, (start, end), text, proposal.action == "replace")
        if proposal.action == "replace":
            start, end, text = splice.replacing(spec, start, end, text)
        elif proposal.action == "continue":
            start, end, text = splice.continuing(spec, end, text)
        else:
            start, end, text = splice.below(spec, end, text)
        edit = Edit(id="", start=start, end=end, before=spec[start:end], after=in_line_endings_of(spec, text))
        return edit if hers else slips.checked(edit.but(after=slips.with_her_typography(edit.before, edit.after)))
    except splice.Unfit as reason:
        return Edit(id="", before=proposal.passage, after=proposal.text.strip(), problem=str(reason))


def _span(spec: str, proposal: Proposal) -> Span:
    if isinstance(proposal, Unplaced):
        raise splice.Unfit(proposal.reason)
    if isinstance(proposal, Pinned):
        return proposal.span
    if proposal.action == "add_below" and not proposal.passage.strip():
        return len(spec.rstrip()), len(spec.rstrip())
    found = places(spec, proposal.passage)
    if len(found) != 1:
        raise splice.Unfit(f"Its passage {'occurs more than once' if found else 'is not'} in the spec.")
    return found[0]
