"""What a colleague sees: the questions that wait on that one person, the spec's name, and who asks."""

import streamlit as st

from debate.errors import NotFound
from debate.service import colleague
from debate.service.app import Viewer
from debate.service.colleague import LONGEST_ANSWER
from debate.text.words import as_shown
from debate.ui.desk import view
from debate.ui.desk.courier import Then, operation


@operation
def send_answer(viewer: Viewer, token: str, point_id: str, name: str, text: str, choice: str = "") -> Then:
    colleague.answer(viewer, token, point_id, "\n".join(filter(None, [choice, text.strip()])), name)
    return Then({"answering as": name})


def show_questions(viewer: Viewer, token: str) -> None:
    try:
        asked = colleague.questions(viewer, token)
    except NotFound as missing:
        st.info(str(missing))
        return
    page = view.render(
        "ui/round/answer.html",
        asked=asked,
        token=token,
        name=st.session_state.get("answering as") or asked.person,
        longest=LONGEST_ANSWER,
        as_shown=as_shown,
        send_answer=send_answer,
    )
    view.show("questions", page)
