"""Choosing between options: the first screen, and the way in from a card."""

import streamlit as st

from debate.core.observations import Observation
from debate.core.round import Round
from debate.jobs import results
from debate.jobs.options.scores import final_decision
from debate.jobs.request import Request
from debate.service import read
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.desk.courier import Then, operation
from debate.ui.jobs import Screens
from debate.ui.jobs.options import actions
from debate.ui.jobs.options.result import show_result
from debate.ui.kit.text import html
from debate.ui.round.operations import new_id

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


@operation
def debate_point(viewer: Viewer, round_id: str, point_id: str) -> Then:
    """Once a card has a debate, this opens it."""
    round_ = read.state(viewer, round_id).round
    debate = actions.debate_of(viewer, round_, round_.observation(point_id))
    return Then(round_id=debate.id if debate else actions.debate_card(viewer, round_id, point_id, new_id(viewer)))


def on_card(viewer: Viewer, round_: Round, point: Observation) -> str:
    here = {"round_id": round_.id, "point_id": point.id}
    if debate := actions.debate_of(viewer, round_, point):
        decision = final_decision(debate)
        stands = decision and point.status == "accepted" and point.resolution == decision.choice
        hers = f" <b>You chose:</b> {html(point.resolution)}" if stands else ""
        opening = view.button("Open the debate", debate_point, "sd-quiet", **here)
        return f'<p class="sd-said"><b>Debated.</b> {html(results.headline(debate))}{hers} {opening}</p>'
    if point.status in ("open", "waiting") and actions.can_debate(viewer, round_, point):
        told = "One AI advocate argues for each option, and a judge scores them. The result comes back to this card."
        return f'<span title="{told}">{view.button("Debate this", debate_point, "sd-quiet", **here)}</span>'
    return ""


SCREENS = Screens(
    compose=compose,
    boxes=tuple(f"options-{name}" for name in ("question", 1, 2, 3, 4, "background")),
    result=show_result,
    on_card=on_card,
)
