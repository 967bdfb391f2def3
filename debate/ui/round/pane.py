"""The spec beside the board: its current text, with each change marked in place."""

from functools import lru_cache

from markupsafe import Markup

from debate.core.edits import HER_PART, Edit
from debate.core.numbering import NUMBER
from debate.core.observations import Observation
from debate.core.round import Round
from debate.core.typed import landed
from debate.editing.place import HELD
from debate.service import read
from debate.service.app import Viewer
from debate.service.read import State
from debate.service.update import REVISE
from debate.ui.desk import view
from debate.ui.round import chatbot, operations
from debate.ui.round.ask import settle_suggestions
from debate.ui.round.changes import change_html, changes_between, diff_html, text_offers
from debate.ui.round.marks import marked_text, pending_suggestions


def show_pane(viewer: Viewer, now: State, whole_spec: bool) -> None:
    round_, read_only = now.round, bool(viewer.share) or not now.is_last
    shown = [place.edit for place in landed([edit for edit in round_.edits if edit.applies or edit.rejected])]
    shown = [edit for edit in shown if (edit.before or edit.after) and not edit.id.startswith(NUMBER)]
    shown = [edit for edit in shown if not (edit.rejected and edit.typed_in)]
    first_draft = read.first_draft(viewer, round_.id) if whole_spec and round_.number > 1 else round_.spec
    suggested = [] if read_only else pending_suggestions(round_)
    frame = view.render(
        "ui/round/pane.html",
        round=round_,
        read_only=read_only,
        count=len({edit.observations or edit.id for edit in shown if edit.applies}),
        suggested=len(suggested),
        earlier=[change_html(change) for change in changes_between(first_draft, round_.spec)],
        notices="" if read_only else _notices(now),
        operations=operations,
    )
    parts = {
        "frame": frame,
        "text": marked_text(round_, suggested),
        "order": [edit.id for edit in (*suggested, *shown)],
    }
    parts |= {f"edit {edit.id}": _suggestion(round_, edit) for edit in suggested}
    parts |= {f"edit {edit.id}": _panel(round_, edit, read_only) for edit in shown}
    offers = {**text_offers(round_), **({} if read_only else chatbot.offers(viewer, round_))}
    key = f"pane {round_.id}"
    view.show_data(key, "pane", {"parts": view.changed_parts(key, parts)}, offers)


def _suggestion(round_: Round, edit: Edit) -> Markup:
    return view.render("ui/round/suggestion.html", round=round_, edit=edit, settle=settle_suggestions)


def _panel(round_: Round, edit: Edit, read_only: bool) -> Markup:
    """What she sees on clicking a change."""
    covered = (
        [name for other in round_.edits if other.id in edit.covers for name in other.observations]
        if edit.covers
        else []
    )
    undone = (
        next((other for other in round_.edits if other.id + HER_PART == edit.id), None)
        if edit.id.endswith(HER_PART)
        else None
    )
    points = tuple(round_.observation(name) for name in dict.fromkeys([*edit.observations, *covered]))
    return _drawn_panel(round_.id, edit, undone, points, read_only)


@lru_cache(maxsize=2048)
def _drawn_panel(
    round_id: str, edit: Edit, undone: Edit | None, points: tuple[Observation, ...], read_only: bool
) -> Markup:
    return view.render(
        "ui/round/change.html",
        edit=edit,
        undone=undone,
        points=points,
        unsourced=[number for number in edit.unsourced if number in edit.after],
        round_id=round_id,
        read_only=read_only,
        operations=operations,
    )


def _notices(now: State) -> Markup:
    """All that is not in the text yet, and the ways to put it in."""
    round_, writing = (
        now.round,
        any(turn.key.startswith(REVISE) for turn in now.round.speaking)
        or any(key.startswith(REVISE) for key in now.under_way),
    )
    waits = any(state.status == "waiting" for state in round_.requests.values())  # Its form is at the top.
    attempt = next((turn for turn in reversed(round_.asides) if turn.key.startswith(REVISE)), None)
    failed = {edit.observations: edit for edit in round_.edits if edit.problem and edit.problem != HELD}
    return view.render(
        "ui/round/notices.html",
        round=round_,
        writing=writing,
        paste=chatbot.edit_form(round_) if round_.unwritten and round_.source.needs_paste and not waits else "",
        failure=(attempt.problem or "it was stopped.") if attempt and round_.unwritten and not attempt.done else "",
        failed=[] if writing else [(edit, _wording(round_, edit)) for edit in failed.values()],
        unchanged=list(
            {edit.observations: edit for edit in round_.applied_edits if edit.placed_by_hand or edit.already}.values()
        ),
        operations=operations,
    )


def _wording(round_: Round, edit: Edit) -> str:
    return diff_html(edit.before, edit.after) or round_.observation(edit.observations[0]).resolution
