"""Starting a round from the page, and saying first where the text goes and what it may cost."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from debate.errors import Refused
from debate.jobs import all_jobs
from debate.jobs.request import Request, new_round_id
from debate.service import memory, planning, reviewers, run
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.kit.text import dollars
from debate.ui.kit.widgets import go_to_round, refusals
from debate.ui.shell.own_key import noting_the_cap
from debate.ui.start.chosen import forget_chosen

FIRST_SCREEN = "first"


def start_button(label: str, name: str, **options: Any) -> bool:
    """True from the click until `start` has dealt with it, even if that run is cut short."""
    pressed = f"pressed-{name}"
    remember = partial(st.session_state.update, {pressed: True})  # A callback runs before anything can cut it short.
    st.button(label, key=f"start-{name}", on_click=remember, **{"type": "primary", **options})
    return bool(st.session_state.get(pressed))


def start(viewer: Viewer, request: Request, name: str) -> None:
    """The id stays the same until the round is on screen, so a double click starts one round."""
    round_id = st.session_state.setdefault(f"starts-{name}", new_round_id())
    with refusals(), noting_the_cap():
        try:
            run.start(viewer, replace(for_those_who_can(viewer, request)[0], id=round_id))
        finally:
            st.session_state[f"pressed-{name}"] = False
        st.session_state.setdefault("started", {})[round_id] = name
        go_to_round(round_id)


def arrived(round_id: str) -> None:
    """Once its round is on screen, a start button may begin another, and the first screen is empty again."""
    if name := st.session_state.get("started", {}).pop(round_id, None):
        st.session_state.pop(f"starts-{name}", None)
        if name == FIRST_SCREEN:
            st.session_state["empty the boxes"] = True
            forget_chosen()


def for_those_who_can(viewer: Viewer, request: Request) -> tuple[Request, str]:
    """Without the reviewers for whom the checklist has no rules, and a sentence that says so."""
    if request.stand_in or (viewer.has_model and not request.checklist) or not all_jobs()[request.job].reviews:
        return request, ""
    panel = reviewers.panel(viewer)
    able = tuple(agent for agent in panel if viewer.app.checklist.has_rules_for(agent))
    names = ", ".join(agent.name for agent in panel if agent not in able)
    return replace(request, agents=able), names and f"Left out, since only an AI model can speak for them: {names}."


def destination(viewer: Viewer, request: Request, priced: bool = True) -> str:
    settings = viewer.app.settings
    kept = f"for {counted(settings.retention_days, 'day')}" if settings.retention_days else "until you delete it"
    if request.stand_in:
        sent = "You carry the prompt to your chatbot." if request.stand_in == "chatbot" else "The demo calls no AI."
        return f"{sent} Your text is kept on this server {kept}."
    if not viewer.has_model and (job := planning.jobs(viewer).get(request.job)) and job.needs_model:
        return "This job needs an AI model, and none is set up. You can add your own key under Privacy."
    if request.checklist or not viewer.has_model:
        _, left_out = for_those_who_can(viewer, request)
        return f"Checklist (no AI): your text stays on this server, and is kept {kept}. {left_out}"
    payer = " on your own key" if viewer.api_key else ""
    sentence = f"Your text goes to {settings.destination}{payer}, and is kept on this server {kept}."
    if not priced:
        return sentence
    if told := memory.recall(viewer).in_brief:
        sentence += f" {told} too: see them under Reviewers."
    with suppress(Refused):  # Starting gives the reason.
        forecast = planning.forecast(viewer, request)
        if forecast.most_usd:
            argued = dollars(forecast.likely_usd + forecast.further_usd)
            more = f", or {argued} if they need to argue further" * bool(forecast.further_usd)
            sentence += f" Estimated cost: {dollars(forecast.likely_usd)}{more}."
    return sentence
