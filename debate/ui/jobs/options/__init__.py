"""Choosing between options: the first screen, and the way in from a card."""

import streamlit as st

from debate.core.observations import Observation
from debate.core.round import Round
from debate.jobs import results
from debate.jobs.options.scores import final_decision
from debate.jobs.request import Request, new_round_id
from debate.service.app import Viewer
from debate.ui.jobs import Screens
from debate.ui.jobs.options import actions
from debate.ui.jobs.options.result import show_result
from debate.ui.kit.text import html
from debate.ui.kit.widgets import go_to_round, refusals

_HINTS = ("Text a reminder the day before", "Take a deposit at booking", "Optional", "Optional")


def compose(viewer: Viewer) -> Request:
    question = st.text_input(
        "Your question",
        key="options-question",
        placeholder="How should we cut missed appointments?",
        persist_state="session",
    )
    boxes = [*st.columns(2), *st.columns(2)]
    listed = [
        box.text_input(f"Option {number}", key=f"options-{number}", placeholder=hint, persist_state="session")
        for number, (box, hint) in enumerate(zip(boxes, _HINTS, strict=True), 1)
    ]
    background = st.text_area(
        "Background (optional)",
        key="options-background",
        placeholder="Facts, figures, constraints or a whole spec. It is all that the advocates may quote.",
        height=120,
        persist_state="session",
    )
    most = viewer.app.settings.rebuttals
    rebut = most and st.toggle(
        "Let the advocates answer each other", True, key="options-rebut", persist_state="session"
    )
    return Request(
        background, "options", inputs={"question": question, "options": [*listed], "rebuttals": most * rebut}
    )


def on_card(viewer: Viewer, round_: Round, point: Observation) -> None:
    name = f"{round_.id}-{point.id}"
    if debate := actions.debate_of(viewer, round_, point):
        if st.button("Open the debate", key=f"debated-{name}", type="tertiary"):
            go_to_round(debate.id)
        decision = final_decision(debate)
        hers = f"<br><b>You chose:</b> {html(decision.choice)}" if decision else ""
        st.html(f'<p class="sd-said sd-debated"><b>Debated.</b> {html(results.headline(debate))}{hers}</p>')
    elif point.status in ("open", "waiting") and actions.can_debate(viewer, round_, point):
        # The id is chosen before the click, so a double click starts one round.
        new_id = st.session_state.setdefault(f"debates-{name}", new_round_id())
        told = "One AI advocate argues for each option, and a judge scores them. The result comes back to this card."
        if st.button("Debate this", key=f"debate-{name}", type="tertiary", help=told):
            with refusals():
                go_to_round(actions.debate_card(viewer, round_.id, point.id, new_id))


SCREENS = Screens(
    compose=compose,
    may_argue_on=lambda _, request: request.inputs["rebuttals"] not in (0, 1),
    result=show_result,
    on_card=on_card,
)
