"""Her panel in speaking order, and the reviewers that she could add to it."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from debate.core.agents import Agent
from debate.errors import Refused
from debate.reviewers.define import set_apart
from debate.service import planning, reviewers
from debate.service.app import Viewer
from debate.service.reviewers import Roster
from debate.ui.desk import view
from debate.ui.kit import look
from debate.ui.kit.text import plain
from debate.ui.kit.widgets import act_button
from debate.ui.reviewers.editor import confirm_discard, show_copy, show_edit


def show_panel(viewer: Viewer, roster: Roster) -> None:
    st.subheader("Your panel", anchor=False)
    if not viewer.has_model and (idle := [agent.name for agent in roster.panel if _needs_model(viewer, agent)]):
        st.warning(
            plain(f"No AI model is set up, and the checklist has no rules for {', '.join(idle)}. ")
            + "Your rounds will be incomplete until you switch them off or add an API key.",
            icon=":material/warning:",
        )
    for agent in roster.panel:
        _show_card(viewer, roster, agent)
    if len(roster.seated) > (seats := viewer.app.settings.panel_size) and any(
        job.blind for job in planning.jobs(viewer).values()
    ):
        look.note(f"A review hears them all. An independent panel seats only the first {seats}.")


def show_bench(viewer: Viewer, roster: Roster) -> None:
    if roster.bench:
        st.subheader("More reviewers", anchor=False)
        look.note("Each catches a kind of failure that the others miss, and makes a round a little longer.")
    for agent in roster.bench:
        _show_card(viewer, roster, agent)


def _needs_model(viewer: Viewer, agent: Agent) -> bool:
    return not viewer.app.checklist.has_rules_for(agent)


def _show_card(viewer: Viewer, roster: Roster, agent: Agent) -> None:
    on = agent.id in roster.seated
    card, below = (
        look.tinted("reviewer", agent.id, agent.color, horizontal=True, vertical_alignment="center"),
        st.empty(),
    )
    with card:
        st.html(_described(viewer, roster, agent))
        with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
            # The key holds the stored value, so that what a stale tab still shows cannot pass for a click.
            key = f"terse-seat-{agent.id}-{on}"
            st.toggle(about("On panel", agent.name), on, key=key, on_change=_switch, args=(viewer, agent.id, key))
            if refusal := st.session_state.pop(f"refused {key}", ""):
                below.error(plain(refusal), icon=":material/error:")
            if on:
                _show_arrows(viewer, roster, agent)
            if st.button(about("Edit", agent.name), key=f"terse-edit-{agent.id}"):
                show_edit(viewer, agent)
            if st.button(about("Copy", agent.name), key=f"terse-copy-{agent.id}"):
                show_copy(viewer, set_apart(agent.but(id=""), roster.everyone.values()))
            verb = "Reset" if agent.id in roster.originals else "Remove"
            if roster.is_hers(agent) and st.button(about(verb, agent.name), key=f"terse-discard-{agent.id}"):
                confirm_discard(viewer, agent, verb)


def _switch(viewer: Viewer, agent_id: str, key: str) -> None:
    """A refused switch goes back, so that it shows what is stored."""
    wanted = st.session_state[key]
    try:
        reviewers.switch(viewer, agent_id, wanted)
    except Refused as refusal:
        st.session_state.update({key: not wanted, f"refused {key}": str(refusal)})


def _show_arrows(viewer: Viewer, roster: Roster, agent: Agent) -> None:
    for places, arrow, way, end in ((-1, "↑", "earlier", 0), (1, "↓", "later", -1)):
        act_button(
            about(arrow, f"Let {agent.name} speak {way}"),
            partial(reviewers.move, viewer, agent.id, places),
            key=f"terse-{way}-{agent.id}",
            disabled=roster.seated[end] == agent.id,
        )


def _described(viewer: Viewer, roster: Roster, agent: Agent) -> Markup:
    place = f"{roster.seated.index(agent.id) + 1}. " if agent.id in roster.seated else ""
    facts = [agent.model] if agent.model else []
    if roster.is_hers(agent):
        facts.append("Edited" if agent.id in roster.originals else "Yours")
    if _needs_model(viewer, agent):
        facts.append("Needs an AI model")
    return view.render("ui/reviewers/card.html", agent=agent, place=place, facts=facts)


def about(verb: str, subject: str) -> str:
    """A button's label. The style sheet shows the subject to screen readers alone."""
    return f"{verb} *{plain(subject.strip())}*"
