"""The top of a round's screen: where it stands, and what is wrong or wanted."""

from dataclasses import replace

import streamlit as st

from debate.core.round import Round
from debate.exports.report import cautions, source_of
from debate.jobs import all_jobs, results
from debate.jobs.request import Request, new_round_id
from debate.service import delete, read, run
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.jobs import all_screens
from debate.ui.kit import look
from debate.ui.kit.text import dollars, html, plain, visitor_zone
from debate.ui.kit.widgets import action, go_to_round, refusals
from debate.ui.shell.own_key import ask_for_key

_ENDINGS = {
    "stopped": "This round was stopped before it finished.",
    "interrupted": "This round was interrupted, most likely by a restart of the server.",
}
_CHECKLIST_LIMIT = (
    '<p class="sd-limit">The checklist applies fixed rules, and <b>misses most of what an AI model finds</b>. '
    "A short list does not mean a sound spec.</p>"
)


def spending(round_: Round) -> str:
    """As the server reported it."""
    usage = round_.usage
    if not usage.total and not round_.cost_usd:
        return ""
    estimated = " (partly estimated)" if any(turn.status == "stopped" for turn in round_.turns) else ""
    return f"{counted(usage.total, 'token')}, {usage.cache_read:,} from cache · {dollars(round_.cost_usd)}{estimated}"


def show_headline(round_: Round, facts: str | None = None) -> None:
    """`facts` replaces the line that gives the time, the source and the cost."""
    if facts is None:
        when = f"{round_.created.astimezone(visitor_zone()):%d %b %Y, %H:%M}".lstrip("0")
        number = f"Round {round_.number}" if results.reviews(round_) else all_jobs()[round_.format].label
        facts = " · ".join(filter(None, [number, when, source_of(round_), spending(round_)]))
    headline = results.headline(round_)
    st.html(
        f'<h1 class="sd-title">{html(round_.title)}</h1>'
        f'<h2 class="sd-headline {"sd-long" * (len(headline) > 60)}" aria-live="polite">{html(headline)}</h2>'
        f'<p class="sd-note">{html(facts)}</p>{_CHECKLIST_LIMIT if round_.by_checklist else ""}'
    )


def show_notices(viewer: Viewer, round_: Round) -> None:
    told = [*filter(None, [_ENDINGS.get(round_.status)]), *cautions(round_)]
    if round_.status in ("partial", "stopped", "interrupted"):
        told.append("All that was said, and your decisions, are saved.")
    if told:
        show = st.error if round_.status == "failed" else st.warning
        show("  \n".join(map(plain, told)), icon=":material/warning:")
    if viewer.share:
        if round_.question:
            look.note(f"The round waits for its author: {round_.question.text}")
        return
    ask_for_key(viewer, round_)
    if round_.question:
        (all_screens()[round_.format].question or show_question)(viewer, round_)
    elif round_.resumable:
        _show_resume(viewer, round_)
    if round_.parent:
        _show_origin(viewer, round_)
    later = next((summary for summary in read.history(viewer, round_.chain) if summary.number > round_.number), None)
    if later and st.button(f"This spec has a later round. Open round {later.number}", icon=":material/arrow_forward:"):
        go_to_round(later.id)


def _show_resume(viewer: Viewer, round_: Round) -> None:
    failed = [turn.agent.name for turn in round_.failed_turns]
    label = "Resume" if round_.status in _ENDINGS else f"Retry {failed[0]}" if len(failed) == 1 else "Retry"
    st.button(plain(label), type="primary", key="resume", on_click=action(run.resume, viewer, round_.id))


def show_question(viewer: Viewer, round_: Round) -> None:
    if not (question := round_.question):
        return
    key = f"question-{round_.id}-{question.key}"
    with st.container(border=True):
        st.html(f'<div class="sd-card"><p class="sd-note">Your decision</p><h3>{html(question.text)}</h3></div>')
        chosen = None
        if question.choices:
            chosen = st.radio("Choose one", question.choices, None, plain, key=f"{key}-choice", width="stretch")
        typed = st.text_area("Or in your own words" if question.choices else "Your answer", key=key, height="content")
        if st.button("Go on", type="primary"):
            with refusals():
                run.resume(viewer, round_.id, "\n".join(filter(None, [chosen, typed.strip()])))
                st.rerun()


def _show_origin(viewer: Viewer, round_: Round) -> None:
    """She did not ask for a pasted spec to be linked to an earlier one, so she can take that back."""
    decided = any(
        made.round_number == round_.number and not made.by_panel
        for point in round_.observations
        for made in point.decisions
    )
    request: Request | None = st.session_state.get("recognised")
    if request is None or request.id != round_.id or decided:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        look.note("This looks like a spec that you reviewed before, so your earlier decisions carry over.")
        if st.button("Start fresh instead", type="tertiary"):
            with refusals():
                run.stop(viewer, round_.id)
                fresh = run.start(viewer, replace(request, id=new_round_id()))
                delete.delete_round(viewer, round_.id)
                go_to_round(fresh)
