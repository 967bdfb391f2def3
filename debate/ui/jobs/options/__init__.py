"""Choosing between options: the first screen, and the way in from a card."""

import streamlit as st
from markupsafe import Markup

from debate.core.observations import Observation
from debate.core.round import Round
from debate.jobs import results
from debate.jobs.options.scores import final_decision
from debate.jobs.request import Request
from debate.service import choices, read
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.desk.courier import Then, operation
from debate.ui.jobs import Screens
from debate.ui.jobs.options.result import show_result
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
    debate = choices.debates_on(viewer, round_id).get(point_id)
    return Then(round_id=debate or choices.debate_card(viewer, round_id, point_id, new_id(viewer)))


def on_cards(viewer: Viewer, round_: Round) -> dict[str, Markup]:
    debates = choices.debates_on(viewer, round_.id) if results.reviews(round_) else {}
    return {point.id: _on_card(viewer, round_, point, debates.get(point.id)) for point in round_.observations}


def _on_card(viewer: Viewer, round_: Round, point: Observation, debate_id: str | None) -> Markup:
    here = {"round_id": round_.id, "point_id": point.id}
    if debate_id:
        debate = read.state(viewer, debate_id).round
        decision = final_decision(debate)
        stands = decision and point.status == "accepted" and point.resolution == decision.choice
        return view.render(
            "ui/jobs/options/debated.html",
            headline=results.headline(debate),
            choice=point.resolution if stands else "",
            button=view.button("Open the debate", debate_point, "sd-quiet", **here),
        )
    if point.status in ("open", "waiting") and choices.can_debate(viewer, round_, point):
        tip = "One AI advocate argues for each option, and a judge scores them. The result comes back to this card."
        return view.with_tip(view.button("Debate this", debate_point, "sd-quiet", **here), tip)
    return Markup()


SCREENS = Screens(
    compose=compose,
    boxes=tuple(f"options-{name}" for name in ("question", 1, 2, 3, 4, "background")),
    result=show_result,
    on_cards=on_cards,
)
