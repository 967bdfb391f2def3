"""Her rounds, grouped by spec. Rows are real text and buttons, which a keyboard and a phone can use."""

from collections.abc import Sequence
from itertools import groupby

import pandas as pd
import streamlit as st

from debate.core.progress import STATUS_WORDS
from debate.core.summary import Summary
from debate.core.turns import CHECKLIST
from debate.history.search import History
from debate.service import delete
from debate.service.app import Viewer
from debate.service.history import job_labels
from debate.text.words import counted
from debate.ui.history.parts import about, open_button, paged, when
from debate.ui.kit import look
from debate.ui.kit.text import html, visitor_zone
from debate.ui.kit.widgets import go_to_round, refusals

_PAGE = 10


def show_rounds(viewer: Viewer, found: History) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        look.note(f"{counted(len(found.rounds), 'round')} of {counted(len(found.specs), 'spec')}")
        as_table = st.toggle("One sortable table", key="rounds-table", persist_state="session")
    if as_table:
        _show_table(found.rounds)
        return
    rounds, place = paged([summary for spec in found.specs.values() for summary in spec], _PAGE, "rounds")
    for chain, group in groupby(rounds, key=lambda summary: summary.chain):
        with place.container(key=f"spec-{chain}", border=True, gap="xsmall"):
            st.html(f'<h3 class="sd-spec-title" dir="auto">{html(found.specs[chain][0].title)}</h3>')
            for round_ in group:
                _show_row(viewer, round_, found)


def _show_row(viewer: Viewer, round_: Summary, found: History) -> None:
    job = job_labels().get(round_.format, round_.format)
    facts = [job, *([CHECKLIST] if round_.by_checklist else [])]
    status = look.chip(STATUS_WORDS[round_.status], kind="sd-outline" if round_.status == "complete" else "sd-major")
    counts = ""
    if round_.format in found.reviews or round_.observations:
        counts = f"{counted(round_.observations, 'observation')}"
        counts += f"<small>{round_.accepted} accepted · {round_.dismissed} dismissed</small>"
    with st.container(key=f"row-{round_.id}", horizontal=True, vertical_alignment="center"):
        st.html(
            f'<div class="sd-row"><div><b>Round {round_.number}</b><small>{when(round_.created)}</small></div>'
            f"<div>{html(' · '.join(facts))}<small>{html(', '.join(round_.reviewers))}</small></div>"
            f"<div>{status}</div><div>{counts}</div></div>"
        )
        open_button(round_, round_.id)
        label = about("Delete", f"round {round_.number} of {round_.title}")
        if st.button(label, key=f"terse-delete-{round_.id}", type="tertiary"):
            _confirm(viewer, round_, sum(summary.chain == round_.chain for summary in found.everything))


@st.dialog("Delete for good?")
def _confirm(viewer: Viewer, round_: Summary, rounds: int) -> None:
    told = "Its text, observations and decisions will be erased. This cannot be undone."
    if rounds > 1:
        told += (
            " Later rounds of this spec keep what they quote from this one, and the points that they carry over."
            " To erase the spec, with any debates opened from its cards, delete all its rounds."
        )
    else:
        told += " Any debates opened from its cards go too."
    st.html(f'<div class="sd-card"><h3>{html(round_.title)}, round {round_.number}</h3><p>{told}</p></div>')
    with st.container(horizontal=True):
        keep = st.button("Keep it")
        one = st.button("Delete this round", type="primary")
        every = rounds > 1 and st.button(f"Delete all {rounds} rounds")
    with refusals():
        if one or every:
            (delete.delete_chain if every or rounds == 1 else delete.delete_round)(viewer, round_.id)
        if keep or one or every:
            st.rerun()


def rounds_frame(rounds: Sequence[Summary]) -> pd.DataFrame:
    zone, labels = visitor_zone(), job_labels()
    return pd.DataFrame(
        {
            # Without its zone, so that the browser shows it as it is.
            "When": summary.created.astimezone(zone).replace(tzinfo=None),
            "Spec": summary.title,
            "Round": summary.number,
            "Job": labels.get(summary.format, summary.format),
            "Reviewers": ", ".join(summary.reviewers),
            "Status": STATUS_WORDS[summary.status],
            "Observations": summary.observations,
            "Accepted": summary.accepted,
            "Dismissed": summary.dismissed,
            "Cost": summary.cost_usd,
        }
        for summary in rounds
    )


def _show_table(rounds: Sequence[Summary]) -> None:
    columns = {
        "When": st.column_config.DatetimeColumn(format="D MMM YYYY, HH:mm"),
        "Cost": st.column_config.NumberColumn(format="dollar"),
    }
    look.note("Click a heading to sort, or tick a row to open it.")
    chosen = st.dataframe(
        rounds_frame(rounds), hide_index=True, column_config=columns, on_select="rerun", selection_mode="single-row"
    )
    for index in chosen["selection"]["rows"]:
        go_to_round(rounds[index].id)
