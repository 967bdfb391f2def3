"""A job's verdict and result on the page."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from debate.core.events import Verdict
from debate.core.round import Round
from debate.exports.csv import csv_bytes
from debate.exports.report import verdict_parts
from debate.exports.result import Section, csv_rows
from debate.jobs import all_jobs
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.kit.text import file_name


def show_verdict(verdict: Verdict, above: Sequence[Section] = ()) -> None:
    """Blank a part, such as a decision that is the headline, to leave it out."""
    if (parts := verdict_parts(verdict)) or above:
        st.html(view.render("ui/kit/verdict.html", parts=parts, above=above))


def show_result(viewer: Viewer, round_: Round) -> None:
    """The verdict, then the sections that are in plain sight, then those that are folded away."""
    job = all_jobs()[round_.format]
    sections = [section for section in job.result(round_) if section.look]
    # A chair's verdict is at the top of the page. So is the decision of a job that does not review.
    if (verdict := job.verdict(round_)) and "ready" not in verdict.details:
        shown = verdict.but(decision=verdict.decision if job.reviews else "", open_decision="")
        show_verdict(shown, [section for section in sections if section.look == "verdict"])
    folds: dict[str, list[Section]] = {}
    for section in sections:
        if section.fold:
            folds.setdefault(section.fold, []).append(section)
        elif section.look != "verdict":
            st.html(sections_html([section]))
    for label, folded in folds.items():
        if csv_rows(folded):
            _show_with_csv(viewer, round_, label, folded)
        else:
            st.expander(label).html(sections_html(folded))


def sections_html(sections: Sequence[Section]) -> Markup:
    return view.render("ui/kit/sections.html", sections=sections)


def _show_with_csv(viewer: Viewer, round_: Round, label: str, sections: Sequence[Section]) -> None:
    name = sections[0].title.text.lower()
    download = view.download(f"{name.capitalize()} as CSV", name)
    html = view.fold(label, sections_html(sections) + view.actions(download), f"sd-{name}")
    if round_.observations and not viewer.share:
        html += view.note("This is advice. Only what you accept below changes your spec.")
    offers = {name: lambda: view.File(file_name(round_.title, f"-{name}.csv"), csv_bytes(csv_rows(sections)))}
    view.show(f"{name} {round_.id}", html, offers)
