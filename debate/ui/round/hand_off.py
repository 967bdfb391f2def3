"""What she takes away from a round."""

import streamlit as st

from debate.core.round import Round
from debate.exports import report
from debate.exports.csv import csv_bytes, observations_frame
from debate.jobs import results
from debate.service.app import Viewer
from debate.ui.kit import look
from debate.ui.kit.text import file_name, plain, visitor_zone
from debate.ui.round.documents import show_document_exports


def show_csv_button(round_: Round, label: str = "Download CSV", separator: str = ",") -> None:
    zone = visitor_zone()
    st.download_button(
        label,
        lambda: csv_bytes(observations_frame([round_], zone), separator),
        file_name(round_.title, f"-round-{round_.number}.csv"),
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )


def show_hand_off(viewer: Viewer, round_: Round) -> None:
    with st.container(key="narrow"):
        if messages := report.messages_to_owners(round_):
            st.subheader("Waiting on others", anchor=False)
            look.note("Send each of them this message. When the answer comes, paste it on its card under Decide.")
            with st.container(key="messages"):
                for who, message in messages.items():
                    st.markdown(f"**{plain(who)}**")
                    st.code(message, language=None, wrap_lines=True)
        st.subheader("For your team", anchor=False)
        documents = {
            "Report": results.as_markdown(round_),
            "Decision log": report.decision_log(round_, visitor_zone()),
        }
        with st.container(horizontal=True):
            for label, text in documents.items():
                name = file_name(f"{round_.title[:35]} {label}", ".md")
                st.download_button(label, text, name, "text/markdown", on_click="ignore", icon=":material/download:")
            if round_.observations:
                show_csv_button(round_, "CSV with semicolons", ";")
        if round_.observations:
            show_document_exports(viewer, round_)
