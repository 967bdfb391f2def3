"""Starting a round from the page, and saying first where the text goes and what it may cost."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from debate.errors import Refused
from debate.jobs.request import Request, new_round_id
from debate.service import run
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.jobs import all_screens
from debate.ui.kit import look
from debate.ui.kit.text import dollars
from debate.ui.kit.widgets import go_to_round, refusals


def start_button(
    viewer: Viewer,
    label: str,
    request: Request,
    name: str,
    last_look: Callable[[Request], Request] | None = None,
    place: DeltaGenerator | None = None,
) -> None:
    """The id is chosen before the click, so a double click starts one round. A refusal shows here, not in `place`."""
    round_id = st.session_state.setdefault(f"starts-{name}", new_round_id())
    pressed = f"pressed-{name}"
    (place or st).button(
        label, type="primary", key=f"start-{name}", on_click=st.session_state.update, args=({pressed: True},)
    )
    if st.session_state.get(pressed):
        with refusals():
            try:
                request = replace(request, id=round_id)
                run.start(viewer, last_look(request) if last_look else request)
            finally:
                st.session_state[pressed] = False
            st.session_state.setdefault("started", {})[round_id] = name
            go_to_round(round_id)


def arrived(round_id: str) -> None:
    """Once its round is on screen, a start button may begin another."""
    if name := st.session_state.get("started", {}).pop(round_id, None):
        st.session_state.pop(f"starts-{name}", None)


def show_destination(viewer: Viewer, request: Request) -> None:
    settings = viewer.app.settings
    kept = f"for {counted(settings.retention_days, 'day')}" if settings.retention_days else "until you delete it"
    if not viewer.has_model and (job := run.jobs(viewer).get(request.job)) and job.needs_model:
        look.note("This job needs an AI model, and none is set up. You can add your own key under Privacy.")
        return
    if request.checklist or not viewer.has_model:
        look.note(f"Checklist (no AI): your text stays on this server, and is kept {kept}.")
        return
    payer = " on your own key" if viewer.api_key else ""
    sentence = f"Your text goes to {settings.destination}{payer}, and is kept on this server {kept}."
    with suppress(Refused):  # Starting gives the reason.
        forecast = run.forecast(viewer, request)
        if forecast.most_usd:
            more = ", more if they need to argue further" * all_screens()[request.job].may_argue_on(viewer, request)
            sentence += f" Estimated cost: {dollars(forecast.likely_usd)}{more}."
    look.note(sentence)
