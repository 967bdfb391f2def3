"""Every round in one sortable table."""

from datetime import tzinfo

import streamlit as st

from debate.core.progress import STATUS_WORDS
from debate.exports.csv import with_headings
from debate.history.search import History
from debate.service.history import job_labels
from debate.ui.history.parts import csv_button
from debate.ui.kit import look
from debate.ui.kit.text import visitor_zone
from debate.ui.kit.widgets import go_to_round


def round_records(found: History, zone: tzinfo) -> list[dict[str, object]]:
    """A debate that was opened from a card has its spec's name, and no number."""
    labels = job_labels()
    homes = {debate.id: spec.last.title for spec in found.specs for debate in spec.debates}
    return [
        {
            # Without its zone, so that the browser and a spreadsheet show it as it is.
            "When": round_.created.astimezone(zone).replace(tzinfo=None, microsecond=0),
            "Spec": homes.get(round_.id, round_.title),
            "Round": None if round_.id in homes else round_.number,
            "Job": labels.get(round_.format, round_.format),
            "Status": STATUS_WORDS[round_.status],
            "Points": round_.observations,
            "Accepted": round_.accepted,
            "Dismissed": round_.dismissed,
            "Cost": 0.0 if round_.source.is_recording else round(round_.cost_usd, 4),
            "Source": round_.source.label,
            "Reviewers": ", ".join(round_.reviewers),
        }
        for round_ in found.rounds
    ]


def show_rounds(found: History) -> None:
    records = round_records(found, visitor_zone())
    with st.container(horizontal=True, vertical_alignment="center"):
        look.note("Click a heading to sort, or tick a row to open it.")
        csv_button("Download this table", "spec-debate-rounds.csv", "These rows as CSV", lambda: with_headings(records))
    columns = {
        "When": st.column_config.DatetimeColumn(format="D MMM YYYY, HH:mm"),
        "Spec": st.column_config.TextColumn(width="medium"),
        "Source": st.column_config.TextColumn(width=150),
        "Cost": st.column_config.NumberColumn(format="dollar"),
    }
    chosen = st.dataframe(
        records, hide_index=True, column_config=columns, placeholder="", on_select="rerun", selection_mode="single-row"
    )
    for index in chosen["selection"]["rows"]:
        go_to_round(found.rounds[index].id)
