"""The buttons that lead from one step to the next, and what is shown while their work is not done."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st
from markupsafe import Markup

from debate.core.events import RequestChanged
from debate.core.round import Round
from debate.errors import Refused
from debate.jobs import results
from debate.service import finish
from debate.service.app import Viewer
from debate.service.finish import Name
from debate.service.read import State
from debate.ui.desk import view
from debate.ui.desk.courier import Then, operation
from debate.ui.kit.text import dollars
from debate.ui.round import chatbot, operations
from debate.ui.round.operations import DECIDE, HAND_OFF, TEST_DRIVE, tab_key
from debate.ui.start.button import destination

_CALLED = {"test drive": "The test drive", "hand-off": "The clean copy", "finish": "Finish it for me"}
_TASKS = {
    "drive/plan": "turn the spec into stories",
    "drive/again": "check the tests against the changed spec",
    "drive/": "write the tests",
    "copy/check": "check the clean copy",
    "copy/": "write the clean copy",
}
"""By how a turn's key begins."""
_FINISH = (
    "Takes every open recommendation, test-drives the spec and writes the clean copy. "
    "What was yours to decide is marked Assumed, for you to confirm."
)


@operation
def start_step(viewer: Viewer, round_id: str, name: Name) -> Then:
    finish.start(viewer, round_id, name)
    return Then({tab_key(round_id): TEST_DRIVE if name == "test drive" else HAND_OFF})


@operation
def paste_reply(viewer: Viewer, round_id: str, key: str, text: str) -> None:
    finish.take_paste(viewer, round_id, key, text)
    finish.go_on(replace(viewer, receipt=""), round_id)


def step_button(viewer: Viewer, round_: Round, name: Name, label: str, look: str = "") -> Markup:
    """With what it is likely to cost."""
    if finish.obstacle(round_):
        return Markup()
    cost = _cost(viewer, round_, name)
    priced = Markup("{} <small>about {}</small>").format(label, dollars(cost)) if cost else label
    return view.button(priced, start_step, look, round_id=round_.id, name=name)


def _cost(viewer: Viewer, round_: Round, name: Name) -> float:
    """Worked out again only when the text or the step has changed, since every click draws the button."""
    basis = (
        round_.id,
        hash(round_.current_text),
        hash(round_.drive.text),
        round_.copy_is_current,
        bool(round_.unwritten),
    )
    known: tuple[object, float] | None = st.session_state.get(f"cost of {name}")
    if not known or known[0] != basis:
        known = (basis, 0)
        with suppress(Refused):  # Starting gives the reason.
            known = (basis, finish.forecast(viewer, round_, name))
        st.session_state[f"cost of {name}"] = known
    return known[1]


def bar_buttons(viewer: Viewer, round_: Round, testing: bool) -> Markup:
    """Each keeps its place, and the one that leads on is the primary one."""
    can_go_on, still_open = not finish.obstacle(round_), [one for one in round_.observations if one.status == "open"]
    look = "sd-primary" if round_.unwritten and not can_go_on else ""
    buttons = [view.button("Update spec", operations.update_spec, look, round_id=round_.id)]
    if round_.status == "running" or is_pending(round_):
        return buttons[0]
    look = "" if any(point.whose != "others" for point in still_open) else "sd-primary"
    if round_.drive.whole and (testing or round_.drive.text == round_.current_text):
        buttons.append(step_button(viewer, round_, "hand-off", "Hand off", look))
    else:
        buttons.append(step_button(viewer, round_, "test drive", "Test drive", "" if testing else look))
    finished = round_.drive.whole and round_.copy_is_current and not any(point.proposal for point in still_open)
    if can_go_on and not finished:
        buttons.append(view.with_tip(step_button(viewer, round_, "finish", "Finish it for me"), _FINISH))
    label = "New round" if results.reviews(round_) else "Review the smaller spec"
    look = "sd-quiet" if can_go_on else "sd-primary" if round_.applied_edits and not round_.unwritten else ""
    goes = destination(viewer, operations.next_request(round_, round_.backend), priced=False)
    again = view.with_tip(
        view.button(label, operations.new_round, look, round_id=round_.id), f"The reviewers check what is fixed. {goes}"
    )
    return Markup().join([*buttons, again])


def last_step(round_: Round) -> RequestChanged | None:
    return next((state for state in reversed(round_.requests.values()) if state.name in finish.NAMES), None)


def tab_reached(round_: Round) -> str:
    """Return the tab on which a reloaded page opens."""
    if not (step := last_step(round_)):
        return DECIDE
    return TEST_DRIVE if step.name == "test drive" else HAND_OFF


def is_pending(round_: Round) -> bool:
    """Whether a step is running, or waits for her chatbot."""
    step = last_step(round_)
    return step is not None and step.status in ("running", "waiting")


def _task_of(key: str) -> str:
    return next((task for start, task in _TASKS.items() if key.startswith(start)), "take the next step")


def unfinished(now: State) -> Markup:
    """The way on, if the last of these requests has stopped short or waits for her chatbot."""
    round_ = now.round
    state = last_step(round_)
    if not state or state.status in ("running", "complete") or not now.is_last:
        return Markup()
    cancel = view.button("Stop here", operations.stop_round, "sd-quiet", round_id=round_.id)
    if state.status == "waiting" and (wanted := round_.paste_wanted):
        return chatbot.request_form(round_, _task_of(wanted.key), paste_reply, wanted.key, cancel)
    if state.status == "waiting" and round_.unwritten:
        return chatbot.edit_form(round_)
    reason = state.problem or ("It was interrupted." if state.status == "interrupted" else "")
    told = view.caution(f"{_CALLED[state.name]} is not finished. {reason} All that was done is saved.")
    return told + view.actions(view.button("Resume", start_step, "sd-primary", round_id=round_.id, name=state.name))
