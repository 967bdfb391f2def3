"""What the browser can ask of a round."""

import hashlib
from dataclasses import replace
from typing import Literal

from pydantic import JsonValue

from debate.core.observations import DecisionKind, Severity
from debate.core.round import Round
from debate.core.sources import BackendName
from debate.core.spec import checked_note
from debate.errors import Refused
from debate.jobs import all_jobs
from debate.jobs.request import DEFAULT_JOB, Request
from debate.service import decide, finish, memory, read, run, share, update
from debate.service.app import Viewer
from debate.ui.desk.courier import Then, operation
from debate.ui.start.button import for_those_who_can

DECIDE, TEST_DRIVE, HAND_OFF, RESULT = "Decide", "Test drive", "Hand off", "Result"
ADDING_KEY = "adding a key"
NEXT_BACKGROUND = "next background"
"""The name of a mark."""


def tab_key(round_id: str) -> str:
    return f"tab-{round_id}"


def new_id(viewer: Viewer) -> str:
    """For a round that an operation starts, so that sending it twice starts one."""
    return hashlib.sha256(f"{viewer.owner} {viewer.receipt}".encode()).hexdigest()[:12]


@operation
def decide_point(
    viewer: Viewer,
    round_id: str,
    point_id: str,
    kind: DecisionKind,
    text: str = "",
    who: str = "",
    rewords: bool = False,
    seen: str | None = None,
) -> Then | None:
    kind = "open" if kind == "answer" and not text.strip() else kind
    point = decide.decide(viewer, round_id, point_id, kind, text, who, rewords, seen)
    if any(earlier.kind == "dismiss" for earlier in point.decisions[:-1]):
        memory.remember(viewer, round_id, point_id)
        return Then({"remembered": None})
    return None


@operation
def remember_dismissal(viewer: Viewer, round_id: str, point_id: str, wanted: bool) -> Then:
    memory.remember(viewer, round_id, point_id, wanted)
    return Then({"remembered": None})


@operation
def discard_answer(viewer: Viewer, round_id: str, point_id: str, text: str, name: str) -> None:
    decide.discard_answer(viewer, round_id, point_id, text, name)


@operation
def reply_on_card(viewer: Viewer, round_id: str, point_id: str, text: str) -> None:
    decide.reply(viewer, round_id, point_id, text)


@operation
def add_own_point(viewer: Viewer, round_id: str, passage: str, text: str, severity: Severity) -> None:
    decide.add_point(viewer, round_id, text, passage, severity)


@operation
def rename_spec(viewer: Viewer, round_id: str, title: str) -> None:
    decide.rename(viewer, round_id, title)


@operation
def set_mark(viewer: Viewer, round_id: str, name: str, value: JsonValue) -> None:
    decide.mark(viewer, round_id, name, checked_note(value) if isinstance(value, str) else value)


@operation
def send_note(viewer: Viewer, round_id: str, text: str) -> None:
    run.steer(viewer, round_id, text)


@operation
def stop_round(viewer: Viewer, round_id: str) -> None:
    run.stop(viewer, round_id)


@operation
def resume_round(viewer: Viewer, round_id: str) -> None:
    run.resume(viewer, round_id)


@operation
def answer_round(viewer: Viewer, round_id: str, choice: str = "", text: str = "") -> None:
    run.resume(viewer, round_id, f"{choice}\n{text.strip()}".strip())


@operation
def update_spec(viewer: Viewer, round_id: str, own_words_only: bool = False, again: str = "") -> Then:
    update.update_spec(viewer, round_id, own_words_only, again)
    finish.go_on(replace(viewer, receipt=""), round_id)
    reviews = all_jobs()[read.state(viewer, round_id).round.format].reviews
    return Then({tab_key(round_id): DECIDE if reviews else RESULT})


@operation
def keep_edit(viewer: Viewer, round_id: str, edit_id: str, keep: bool) -> None:
    update.change_edit(viewer, round_id, edit_id, rejected=not keep)


@operation
def reword_edit(viewer: Viewer, round_id: str, edit_id: str, text: str, base: str | None = None) -> None:
    update.change_edit(viewer, round_id, edit_id, wording=text, base=base)


@operation
def type_in(viewer: Viewer, round_id: str, base: str, text: str) -> None:
    update.type_in(viewer, round_id, base, text)


@operation
def placed_by_hand(viewer: Viewer, round_id: str, edit_id: str) -> None:
    update.placed_by_hand(viewer, round_id, edit_id)


def next_request(round_: Round, backend: BackendName) -> Request:
    """A review of the current text."""
    background = round_.marks.get(NEXT_BACKGROUND)
    return Request(
        round_.current_text,
        job=round_.format if all_jobs()[round_.format].reviews and backend != "chatbot" else DEFAULT_JOB,
        agents=round_.agents if backend == "demo" else (),
        inputs={name: value for name, value in round_.inputs.items() if name == "question"},
        after=round_.id,
        background=background if isinstance(background, str) else None,
        checklist=backend == "checklist",
        stand_in=backend if backend == "chatbot" or backend == "demo" else None,
    )


@operation
def new_round(viewer: Viewer, round_id: str, backend: Literal["claude", "chatbot"] | None = None) -> Then:
    """Unless she names another, it keeps the back end: a spec that she kept to the checklist stays there."""
    now = read.state(viewer, round_id)
    if not now.is_last:
        return Then(round_id=now.spec_rounds[-1])
    if any(update.writes(key) for key in now.under_way):
        raise Refused("Your decisions are still being written into the spec. Start the round when they are in.")
    if now.round.unwritten and not all_jobs()[now.round.format].reviews:  # The spec is not smaller yet.
        raise Refused("Some of your decisions are not in the spec yet. Choose Update spec first, or undo them.")
    request, _ = for_those_who_can(viewer, next_request(now.round, backend or now.round.backend))
    return Then(round_id=run.start(viewer, replace(request, id=new_id(viewer))))


@operation
def adopt_copy(viewer: Viewer, round_id: str) -> Then:
    return Then(round_id=finish.adopt(viewer, round_id, new_id(viewer)))


@operation
def unadopt_copy(viewer: Viewer, round_id: str) -> Then:
    return Then(round_id=finish.unadopt(viewer, round_id, new_id(viewer)))


@operation
def show_key_box(viewer: Viewer) -> Then:
    return Then({ADDING_KEY: True})


@operation
def create_link(viewer: Viewer, round_id: str) -> None:
    share.publish(viewer, round_id)


@operation
def share_debate(viewer: Viewer, round_id: str, wanted: bool) -> None:
    share.show_debate(viewer, round_id, wanted)


@operation
def revoke_link(viewer: Viewer, round_id: str, link_id: str) -> None:
    share.revoke_link(viewer, round_id, link_id)


@operation
def open_round(viewer: Viewer, round_id: str, point_id: str = "") -> Then:
    return Then(round_id=round_id, point_id=point_id)


@operation
def open_point(viewer: Viewer, round_id: str, point_id: str) -> Then:
    return Then({tab_key(round_id): DECIDE}, round_id, point_id)


@operation
def look_since(viewer: Viewer, round_id: str) -> Then:
    return Then({"since": round_id})
