"""A draft's versions, what changed between them, and the alternatives that were written."""

from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import streamlit as st
from markupsafe import Markup

from debate.core.round import Round
from debate.core.turns import Turn
from debate.errors import NotFound
from debate.jobs.draft import pictures, shapes
from debate.jobs.draft.exports import ASSUMPTION, as_read, version_of
from debate.jobs.draft.shapes import Outcome, PageSection, Plan, SpecSection, Version
from debate.jobs.request import Request
from debate.service import decide, read, run
from debate.service.app import Viewer
from debate.text.diff import stretches
from debate.text.markdown import to_html
from debate.text.words import counted
from debate.ui.desk import view
from debate.ui.desk.courier import Then, operation
from debate.ui.jobs.draft.parts import show_page
from debate.ui.kit import look
from debate.ui.kit.text import file_name, plain
from debate.ui.round.changes import diff_html
from debate.ui.round.operations import new_id
from debate.ui.shell.own_key import offer_key_to_start
from debate.ui.start.button import start, start_button

_WIDTHS = {"Wide": "100%", "Phone": "390px"}


def show_result(viewer: Viewer, round_: Round) -> None:
    outcome, plan = shapes.outcome_of(round_), shapes.plan_of(round_)
    _show_what_was_seen(viewer, round_, plan)
    if not plan or not outcome.versions:
        look.note("Version 1 appears here once its parts are written and put together.")
        return
    with st.container():
        if len(outcome.versions) > 1:
            _show_difference(outcome, shapes.kind_of(round_))
        elif outcome.ruling and shapes.FIX in round_.answers and round_.status == "complete":
            look.note(f"Not fixed, by choice: {outcome.ruling.problem}")
    _show_version(viewer, round_, plan, outcome.versions)
    parts = shapes.bounded(plan.parts)
    for part, keys in zip(parts, shapes.worker_keys(parts), strict=True):
        if len(keys) > 1:
            label = f"The {len(keys)} alternatives for “{plain(part.name)}”"
            box = st.expander(label, key=f"alternatives-{round_.id}-{keys[0]}", on_change="rerun")
            if box.open:
                with box:
                    _show_alternatives(round_, plan, outcome, [turn for key in keys if (turn := round_.turn(key))])


def _show_what_was_seen(viewer: Viewer, round_: Round, plan: Plan | None) -> None:
    lead = round_.turn(shapes.LEAD)
    if not lead or not (round_.inputs.get("sketch") or round_.inputs.get("reference")):
        return
    seen = Markup()
    if plan and not plan.saw_images:
        st.warning("The AI could not see your sketch or picture, so this draft comes from your words alone.")
    elif plan and plan.images_show:
        seen = view.note(f"What the AI saw: {plan.images_show}")
    elif lead.status == "failed" and not viewer.share:
        request = Request(round_.spec, "draft", inputs={"kind": shapes.kind_of(round_)})
        if start_button("Draft from my words alone", f"words-{round_.id}"):
            start(viewer, request, f"words-{round_.id}")
        offer_key_to_start(viewer)
    # A link shows none of her files.
    shown = (_picture(name, data) for name, data in ({} if viewer.share else read.files(viewer, round_.id)).items())
    view.show(f"pictures {round_.id}", Markup('<div class="sd-given">{}</div>').format(Markup().join(shown) + seen))


def _picture(name: str, data: bytes) -> Markup:
    source = f"data:{pictures.as_image(name, data).media_type};base64,{b64encode(data).decode()}"
    return Markup('<img alt="Your {}" src="{}">').format(pictures.NAMES[name], source)


def _show_difference(outcome: Outcome, kind: shapes.Kind) -> None:
    """Only the lines that differ."""
    before, after = (as_read(version.words, kind).splitlines() for version in outcome.versions)
    changes = [
        diff_html("\n".join(old).strip(), "\n".join(new).strip()) for old, new in stretches(before, after) if old != new
    ]
    with st.expander("What changed in version 2", expanded=True):
        st.html(view.render("ui/jobs/draft/changes.html", fix=outcome.fix, changes=changes))


def _show_version(viewer: Viewer, round_: Round, plan: Plan, versions: Sequence[Version]) -> None:
    page, number = shapes.kind_of(round_) == "page", len(versions)
    with st.container(horizontal=True, vertical_alignment="center"):
        number = st.segmented_control(
            "Version",
            range(1, number + 1),
            default=number,
            required=True,
            format_func=lambda version: f"Version {version}",
            key=f"version-{round_.id}-{number}",
            label_visibility="collapsed",
        )
        document = versions[number - 1].document
        if page:
            width = st.segmented_control(
                "Width", list(_WIDTHS), default="Wide", required=True, key="page-width", label_visibility="collapsed"
            )
        st.space("stretch")
        label, ending = ("page", "html") if page else ("spec", "md")
        file = view.File(file_name(plan.title, f"-v{number}.{ending}"), document)
        review = Markup() if page or viewer.share else _review_button(viewer, round_, number)
        buttons = view.actions(review, view.download(f"Download {label}", "draft"))
        view.show(f"draft {round_.id}", buttons, {"draft": lambda: file}, width="content")
    if page:
        show_page(document, f"Preview of version {number}", f"preview-{round_.id}", width=_WIDTHS[width])
        look.note("Before you publish it, check every claim, add the pictures and give the buttons somewhere to go.")
        return
    advice = "All that goes beyond the idea is the AI’s proposal."
    if count := document.count(ASSUMPTION):
        advice += f" Check the {counted(count, 'marked line')} first: each guesses a figure or makes a choice."
    look.note(advice)
    st.html(Markup('<div class="sd-spec sd-drafted" dir="auto">{}</div>').format(to_html(document)))


def _review_of(viewer: Viewer, round_: Round, version: int) -> str:
    """The latest round of its review, unless she has deleted that."""
    with suppress(NotFound):
        return read.state(viewer, str(round_.marks.get(f"review of version {version}", ""))).spec_rounds[-1]
    return ""


def _review_button(viewer: Viewer, round_: Round, version: int) -> Markup:
    label = "Open its review" if _review_of(viewer, round_, version) else "Review this spec"
    return view.button(label, review_draft, "sd-primary", round_id=round_.id, version=version)


@operation
def review_draft(viewer: Viewer, round_id: str, version: int) -> Then:
    """Each version is reviewed once, however often she comes back to it."""
    round_ = read.state(viewer, round_id).round
    if review_id := _review_of(viewer, round_, version):
        return Then(round_id=review_id)
    review_id = run.start(viewer, Request(shapes.outcome_of(round_).versions[version - 1].document, id=new_id(viewer)))
    decide.mark(replace(viewer, receipt=""), round_id, f"review of version {version}", review_id)
    return Then(round_id=review_id)


def _show_alternatives(round_: Round, plan: Plan, outcome: Outcome, turns: Sequence[Turn]) -> None:
    theme = getattr(plan, "theme", None)
    places = [st.container() for _ in turns] if theme else st.columns(len(turns))
    for place, turn in zip(places, turns, strict=True):
        section = turn.parsed(PageSection) if theme else turn.parsed(SpecSection)
        document = version_of(plan.title, [section], theme, "\n".join([round_.spec, *round_.notes])).document
        with place, look.tinted("alternative", turn.key, turn.agent.color):
            chips = look.chip(turn.agent.name, turn.agent.color, "sd-who")
            if turn.key in outcome.chosen:
                chips += look.chip("Chosen for version 1", "#22c55e")
            st.html(Markup('<div class="sd-chips">{}</div>').format(chips))
            look.note(turn.agent.description)
            if theme:
                show_page(document, turn.agent.name, f"preview-{round_.id}-{turn.agent_id}", height="460px")
            else:
                body = to_html(document.partition("\n")[2])
                st.html(Markup('<div class="sd-prose sd-alternative" dir="auto">{}</div>').format(body))
