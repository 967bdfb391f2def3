"""What she takes away, after whatever still stands in the way."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from debate.core import progress
from debate.core.round import Round
from debate.core.standing import standing
from debate.errors import Refused
from debate.exports.changes import Change, formatted, formatted_page
from debate.exports.clean_copy import assumptions, for_engineers, own_document
from debate.exports.elsewhere import changes_elsewhere
from debate.exports.hand_off import decisions_page, for_a_coding_agent
from debate.exports.tickets import TRACKERS, tickets_csv
from debate.jobs import results
from debate.service import decide, finish, hand_off, read
from debate.service.app import Viewer
from debate.service.read import State
from debate.text.words import as_shown, shortened
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.kit.text import file_name
from debate.ui.round import operations
from debate.ui.round.changes import change_html, changes_between, text_offers
from debate.ui.round.clean_copy import traced
from debate.ui.round.head import csv_file
from debate.ui.round.links import invitation
from debate.ui.round.steps import is_pending, step_button


@operation
def confirm_assumptions(viewer: Viewer, round_id: str, point_ids: list[str]) -> None:
    finish.confirm(viewer, round_id, point_ids)


@operation
def change_assumption(viewer: Viewer, round_id: str, point_id: str, text: str, choice: str = "") -> None:
    """Everything that is handed off then follows."""
    if not (rule := text.strip() or choice):
        raise Refused("Pick another rule, or write your own.")
    decide.decide(viewer, round_id, point_id, "accept", rule)
    finish.start(replace(viewer, receipt=""), round_id, "hand-off")


def show_hand_off(viewer: Viewer, now: State) -> None:
    round_, rounds = now.round, read.spec_rounds(viewer, now.round.id)
    since = next((other for other in rounds[1:] if other.id == st.session_state.get("since")), None)
    changes = changes_between(since.spec if since else read.first_draft(viewer, round_.id), own_document(round_))
    reviews, running = results.reviews(round_), not now.under_way.isdisjoint(finish.NAMES)
    label = "Bring it up to date" if round_.clean_copy else "Write the clean copy"
    due = not running and not is_pending(round_) and (not round_.copy_is_current or round_.unwritten)
    values = {
        "round": round_,
        "has_text": (reviews or bool(round_.observations)) and (bool(round_.clean_copy) or not running),
        "reviews": reviews,
        "running": running,
        "operations": operations,
    }
    frame = view.render(
        "ui/round/hand_off.html",
        obstacles=standing(round_).obstacles if reviews else (),
        assumed=assumptions(round_),
        elsewhere=changes_elsewhere(round_),
        as_shown=as_shown,
        confirm=confirm_assumptions,
        change=change_assumption,
        waiting=progress.waited_on(round_),
        write=step_button(viewer, round_, "hand-off", label, "sd-primary") if due else "",
        trackers=TRACKERS,
        rounds=rounds,
        since=since,
        changes=[_listed(change) for change in changes],
        document=traced(round_),
        **values,
    )

    def tracked() -> view.File:
        file = hand_off.word_file(viewer, round_.id, since.id if since else "")
        return view.File(file_name(round_.title, "-reviewed.docx"), file.data, "\n".join(file.notes))

    offers: view.Offers = {
        **text_offers(round_),
        **engineers_offers(round_),
        "word": tracked,
        "page": lambda: view.File(file_name(round_.title, ".html"), formatted_page(own_document(round_))),
        "change": partial(_new_text, changes),
        "link": partial(invitation, viewer, round_),
        "report": lambda: _paper(round_, "report", results.as_markdown(round_)),
        "decisions": lambda: _paper(round_, "decisions", decisions_page(round_)),
        "csv": lambda: csv_file(round_, ";"),
    }
    view.show(f"hand-off {round_.id}", frame, offers)


def engineers_offers(round_: Round) -> view.Offers:
    """The files that hold nothing of the debate, so a link may offer them too."""

    def word() -> view.File:
        from debate.exports.word import tracked_word_file

        return view.File(file_name(round_.title, ".docx"), tracked_word_file(for_engineers(round_), (), (), None).data)

    def tickets(tracker: str) -> view.File:
        if tracker not in TRACKERS or not round_.drive.stories:
            raise Refused("Tickets are made from the stories of a test drive.")
        return view.File(file_name(f"{round_.title[:35]} {tracker}", ".csv"), tickets_csv(tracker, round_))

    return {
        "for engineers": lambda: view.Clip(for_engineers(round_), formatted(for_engineers(round_))),
        "clean word": word,
        "tickets": tickets,
        "agent": lambda: _paper(round_, "for a coding agent", for_a_coding_agent(round_)),
    }


def _paper(round_: Round, label: str, text: str) -> view.File:
    return view.File(file_name(f"{round_.title[:30]} {label}", ".md"), text)


def _listed(change: Change) -> str:
    if not change.before:
        instruction = f"Add after “{shortened(change.follows, 70)}”" if change.follows else "Add at the top"
    else:
        instruction = "Replace this passage" if change.after else "Delete this passage"
    copy = view.actions(view.copy("Copy new text", "change", text=change.after)) if change.after else ""
    return change_html(change, instruction, copy)


def _new_text(changes: Sequence[Change], text: str) -> view.Clip:
    for change in changes:
        if change.after == text:
            return view.Clip(change.after, change.html)
    raise Refused("That passage has changed since. Copy it again.")
