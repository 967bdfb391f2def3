"""From decisions, and what she types, to the current text."""

from debate.core.edits import Edit
from debate.core.events import EditChanged, Revised
from debate.core.observations import Observation
from debate.core.round import Round
from debate.core.spec import checked
from debate.core.typed import merged
from debate.editing import editor
from debate.editing.by_hand import own_wording
from debate.editing.place import Proposal
from debate.editing.splice import for_its_cell
from debate.engine.floor import Floor, Step
from debate.errors import NotFound, Refused
from debate.service import examples
from debate.service.access import changing, changing_only
from debate.service.app import Viewer
from debate.service.run import open_floor
from debate.store import leases
from debate.store.log import Log
from debate.text.words import in_line_endings_of, storable

REVISE = "revise/"
"""What the keys of the editor's turns start with."""


def update_spec(viewer: Viewer, round_id: str, own_words_only: bool = False, again: str = "") -> None:
    """Write the decisions that have no edit yet: in the background with a model, or at once from her own words.

    `again` is the id of an edit that could not be applied, and is to be written afresh.
    """
    with changing(viewer, round_id) as opened:
        if not opened.round.accepted:
            raise Refused("Nothing is accepted yet. Accept or answer a point first.")
        if any(lease.aside.startswith(REVISE) for lease in leases.find(opened.connection, round_id=opened.round_id)):
            return
        failed = _edit(opened.round, again) if again else None
        if failed and (failed.problem or failed.placed_by_hand):
            _replace(opened, failed.but(basis=""))  # On a basis that no decision has, it leaves its own unwritten.
        round_, key = opened.round, f"{REVISE}{opened.round.sequence}"
        if not (decided := round_.unwritten):
            return
        if round_.source.needs_paste and not own_words_only:
            return  # She brings the edits back herself.
        if own_words_only or not round_.source.calls_a_model:
            draft = editor.Draft(edits=[edit for point in decided for edit in _without_a_model(round_, point)])
            opened.append(Revised(revision=editor.revision(round_, decided, draft, key)))
            return
        fault = f"{failed.problem} It was: {failed.after}" if failed and failed.problem else ""
        floor = open_floor(viewer, opened, [Step(key, editor.editor_brief(round_, decided))], aside=key)

    async def revise(floor: Floor) -> None:
        await editor.revise(floor, key, decided, fault)

    viewer.app.runner.start(floor, revise)


def _without_a_model(round_: Round, point: Observation) -> list[Proposal]:
    recorded = examples.demo()[1].get((point.id, point.resolution), ()) if round_.source.is_recording else ()
    edits = [Proposal.model_validate({"observations": [point.id], **edit}) for edit in recorded]
    return edits or [*filter(None, [own_wording(round_.spec, point, not round_.source.judges)])]


def change_edit(
    viewer: Viewer, round_id: str, edit_id: str, rejected: bool | None = None, wording: str | None = None
) -> None:
    """Switch an edit off or on, or give it her own wording. What is not given stays as it is."""
    with changing_only(viewer, round_id) as opened:
        edit = _edit(opened.round, edit_id)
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
            raise Refused(f"That passage is now changed by {clash.name}. Take that back first, then keep this one.")
        if (after, rejected) != (edit.after, edit.rejected):
            opened.append(EditChanged(edit=edit_id, rejected=rejected, wording=after))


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
            if not any(other.proposed is not None or not other.observations for other in opened.round.applied_edits):
                raise Refused("You have typed nothing into the spec yet. If it needs no change, dismiss the point.")
            _replace(opened, Edit(id=edit.id, observations=edit.observations, basis=edit.basis, placed_by_hand=True))


def _edit(round_: Round, edit_id: str) -> Edit:
    if edit := next((edit for edit in round_.edits if edit.id == edit_id), None):
        return edit
    raise NotFound("That change is no longer on the list, because its decision has changed.")


def _replace(opened: Log, new: Edit) -> None:
    revision = opened.round.revision
    edits = tuple(new if edit.id == new.id else edit for edit in revision.edits)
    opened.append(Revised(revision=revision.but(edits=edits)))
