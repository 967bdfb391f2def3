"""From decisions, and what she types, to the current text."""

from debate.core.edits import HER_PART, Edit, apply_edits
from debate.core.events import EditChanged, Revised
from debate.core.round import Round
from debate.core.spec import checked
from debate.core.typed import edits_between, merged
from debate.editing import editor
from debate.editing.by_hand import own_wording
from debate.editing.place import Proposal
from debate.editing.recorded import recorded_edits
from debate.editing.splice import for_its_cell
from debate.engine.floor import Step
from debate.errors import NotFound, Refused
from debate.service import examples
from debate.service.access import changing, changing_only
from debate.service.app import Viewer
from debate.service.run import side_request
from debate.store import leases
from debate.store.log import Log
from debate.text.words import WORD, in_line_endings_of, storable

REVISE = "revise/"
"""What the keys of the editor's turns start with."""


def writes(request: str) -> bool:
    """Whether a side request of this name may change the spec's text. Only one such runs at a time."""
    return request.startswith(REVISE) or request in ("test drive", "hand-off", "finish")


def update_spec(viewer: Viewer, round_id: str, own_words_only: bool = False, again: str = "") -> None:
    """Write the decisions that have no edit yet: in the background with a model, or at once from her own words.

    `again` is the id of an edit that could not be applied, and is to be written afresh.
    """
    with changing(viewer, round_id) as opened:
        if not opened.round.accepted:
            raise Refused("Nothing is accepted yet. Accept or answer a point first.")
        if any(writes(lease.aside) for lease in leases.find(opened.connection, round_id=opened.round_id)):
            return
        if again and ((failed := _edit(opened.round, again)).problem or failed.placed_by_hand or failed.already):
            # Clear the fingerprints, so that the whole change is written again.
            _replace(
                opened,
                [
                    edit.but(basis="")
                    for edit in _change_of(opened.round, failed)
                    if edit.problem or not (edit.before or edit.after)
                ],
            )
        round_, key = opened.round, f"{REVISE}{opened.round.sequence}"
        if not (decided := round_.unwritten):
            return
        if round_.source.needs_paste and not own_words_only:
            return  # She brings the edits back herself.
        if own_words_only or not round_.source.calls_a_model:
            opened.append(written_by_code(round_, key))
            return
        steps = [Step(key, editor.editor_brief(round_, decided))]
        side_request(viewer, opened, key, steps, lambda floor: editor.revise(floor, key, decided))


def written_by_code(round_: Round, key: str) -> Revised:
    """From her own words, or in the demo from its recorded edits. Where a conflict is settled, only that rule is."""
    proposals: list[Proposal] = []
    for point in round_.unwritten:
        settling = round_.settled_by.get(point.id)
        if point.between and any(round_.observation(name).resolution == point.resolution for name in point.between):
            continue
        if not settling or settling.resolution == point.resolution:
            recorded = recorded_edits(point, examples.demo()[1]) if round_.source.is_recording else []
            proposals += recorded or filter(None, [own_wording(round_.spec, point, not round_.source.judges)])
    return editor.revised(round_, round_.unwritten, editor.Draft(edits=proposals), key)


def change_edit(
    viewer: Viewer,
    round_id: str,
    edit_id: str,
    rejected: bool | None = None,
    wording: str | None = None,
    base: str | None = None,
) -> None:
    """Give an edit her own wording, or switch it off or on together with all the others of its decision."""
    with changing_only(viewer, round_id) as opened:
        round_, edit = opened.round, _edit(opened.round, edit_id)
        if wording is not None and base is not None:  # Another tab may have reworded it since she began.
            wording = merged(*(in_line_endings_of("", text).strip() for text in (base, wording, edit.after)))
        after = edit.after if wording is None else _fitted(round_.spec, edit, wording)
        if not edit.observations:  # Her own typing is simply changed, or taken back.
            others = [
                other.but(after=edit.before if rejected else after) if other is edit else other
                for other in round_.applied_edits
            ]
            if (text := checked(apply_edits(round_.spec, others))) != round_.current_text:
                opened.append(Revised(revision=round_.rewritten(text)))
            return
        if after != edit.after:
            opened.append(EditChanged(edit=edit_id, rejected=edit.rejected, wording=after, typed_in=True))
        for part in _change_of(opened.round, edit) if rejected is not None else ():
            others = [other for other in round_.applied_edits if not _gives_way(other, part)]
            if part.rejected and not rejected and (clash := next(filter(part.overlaps, others), None)):
                raise Refused(f"That passage is now changed by {clash.name}. Take that back first, then keep this one.")
            if part.rejected != rejected:
                stored = next(other for other in opened.round.revision.edits if other.id == part.id)
                opened.append(EditChanged(edit=part.id, rejected=bool(rejected), wording=stored.after))


def _gives_way(other: Edit, edit: Edit) -> bool:
    """Whether `edit` can be switched on over `other` without losing anything that she has typed there since."""
    if other.id not in edit.covers:
        return other.id == edit.id + HER_PART
    changes = edits_between(other.after, edit.after) if other.is_hers else []
    return not any(WORD.search(change.before) for change in changes)


def _fitted(spec: str, edit: Edit, wording: str) -> str:
    """The spacing that sets the edit into its place is not hers to retype."""
    proposed = edit.reworded(None).after
    lead, _, tail = proposed.partition(proposed.strip()) if proposed.strip() else ("", "", "")
    if not proposed.strip() and wording.strip():
        lead, _, tail = edit.before.partition(edit.before.strip()) if edit.before.strip() else (" ", "", "")
    wording = storable(wording).strip()
    if "\n" not in lead:  # After a line break it is a row or a paragraph of its own.
        wording = for_its_cell(spec, edit.start, edit.end, wording)
    return lead + in_line_endings_of(spec, wording) + tail


def _change_of(round_: Round, edit: Edit) -> list[Edit]:
    """One decision is one change: all its edits, and those of any decision that shares one with it."""
    edits = {other.id: other for name in edit.observations for other in round_.edits_by_point.get(name, ())}
    names = set(edit.observations)
    while wider := {name for other in edits.values() for name in other.observations} - names:
        names |= wider
        edits |= {other.id: other for name in wider for other in round_.edits_by_point.get(name, ())}
    return list(edits.values())


def type_in(viewer: Viewer, round_id: str, base: str, text: str) -> None:
    """Make what she changed from `base` to `text`, whatever has changed since, even if that is a new round."""
    with changing(viewer, round_id) as opened:
        round_ = opened.round
        base, text = (in_line_endings_of(round_.spec, storable(version)) for version in (base, text))
        if (text := checked(merged(base, text, round_.current_text))) != round_.current_text:
            opened.append(Revised(revision=round_.rewritten(text)))


def placed_by_hand(viewer: Viewer, round_id: str, edit_id: str) -> None:
    """She has typed in an edit that could not be applied, so its decision counts as written."""
    with changing_only(viewer, round_id) as opened:
        if (edit := _edit(opened.round, edit_id)).problem:
            if not any(other.is_hers for other in opened.round.applied_edits):
                raise Refused("You have typed nothing into the spec yet. If it needs no change, dismiss the point.")
            parts = [part for part in _change_of(opened.round, edit) if part.problem]
            _replace(
                opened,
                [
                    Edit(**part.model_dump(include={"id", "observations", "basis"}), placed_by_hand=True)
                    for part in parts
                ],
            )


def _edit(round_: Round, edit_id: str) -> Edit:
    if edit := next((edit for edit in round_.edits if edit.id == edit_id), None):
        return edit
    raise NotFound("That change is no longer on the list, because its decision has changed.")


def _replace(opened: Log, new: list[Edit]) -> None:
    revision, by_id = opened.round.revision, {edit.id: edit for edit in new}
    opened.append(Revised(revision=revision.but(edits=tuple(by_id.get(edit.id, edit) for edit in revision.edits))))
