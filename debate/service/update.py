"""From decisions to a better spec."""

from debate.core.events import Concluded, EditChanged
from debate.editing import editor
from debate.editing.splice import for_its_cell, in_line_endings_of
from debate.engine.floor import Step
from debate.errors import NotFound, Refused
from debate.service.access import changing
from debate.service.app import Viewer
from debate.service.run import open_floor
from debate.store import leases
from debate.text.words import storable

REVISE = "revise/"
"""What the keys of these asides start with."""


def update_spec(viewer: Viewer, round_id: str, own_words_only: bool = False) -> None:
    """Write edits for the accepted points: in the background with a model, or at once from her own words."""
    with changing(viewer, round_id) as opened:
        round_ = opened.round
        if not round_.accepted:
            raise Refused("Nothing is accepted yet. Accept or answer a point first.")
        writing = any(lease.aside.startswith(REVISE) for lease in leases.find(opened.connection, round_id=round_id))
        if writing or not (round_.unwritten or any(edit.problem for edit in round_.edits)):
            return
        key = f"{REVISE}{round_.sequence}"
        if own_words_only or round_.by_checklist or not editor.to_write(round_):
            opened.append(Concluded(key=key, revision=editor.revision_by_hand(round_, key)))
            return
        floor = open_floor(viewer, opened, [Step(key, editor.revise_brief(round_))], aside=key)
    viewer.app.runner.start(floor, lambda floor: editor.revise(floor, key, round_))


def change_edit(
    viewer: Viewer, round_id: str, edit_id: str, rejected: bool | None = None, wording: str | None = None
) -> None:
    """Reject or restore an edit, or give it her own wording. What is not given stays as it is."""
    with changing(viewer, round_id) as opened:
        edit = next((edit for edit in opened.round.revision.edits if edit.id == edit_id), None)
        if edit is None:
            raise NotFound("The spec was updated again, so that change is no longer on the list.")
        after = edit.after
        if wording is not None:  # The spacing that sets the edit into its place is not hers to retype.
            proposed = edit.after if edit.proposed is None else edit.proposed
            lead, _, tail = proposed.partition(proposed.strip()) if proposed.strip() else ("", "", "")
            spec, wording = opened.round.spec, storable(wording).strip()
            if "\n" not in lead:  # After a line break it is a row or a paragraph of its own.
                wording = for_its_cell(spec, edit.start, edit.end, wording)
            after = lead + in_line_endings_of(spec, wording) + tail
        rejected = edit.rejected if rejected is None else rejected
        if edit.rejected and not rejected and (clash := next(filter(edit.overlaps, opened.round.applied_edits), None)):
            names = ", ".join(clash.observations)
            raise Refused(f"The change for {names} now has that passage. Switch it off first, then keep this one.")
        if (after, rejected) != (edit.after, edit.rejected):
            opened.append(EditChanged(edit=edit_id, rejected=rejected, wording=after))
