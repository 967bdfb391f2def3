"""What a colleague sees: the questions that wait on that one person, and nothing else of the spec."""

import streamlit as st
from markupsafe import Markup

from debate.errors import NotFound
from debate.service import colleague
from debate.service.app import Viewer
from debate.service.colleague import LONGEST_ANSWER, Question
from debate.text.templates import with_breaks as html
from debate.text.words import as_shown, counted
from debate.ui.desk import view
from debate.ui.desk.courier import Then, operation


@operation
def send_answer(viewer: Viewer, token: str, point_id: str, name: str, text: str, choice: str = "") -> Then:
    colleague.answer(viewer, token, point_id, "\n".join(filter(None, [choice, text.strip()])), name)
    return Then({"answering as": name})


def show_questions(viewer: Viewer, token: str) -> None:
    try:
        person, questions = colleague.questions(viewer, token)
    except NotFound as missing:
        st.info(str(missing))
        return
    name = st.session_state.get("answering as") or person
    lead = (
        f"{counted(len(questions), 'question')} for {person}" if questions else "Nothing is waiting for you. Thank you!"
    )
    told = '<p class="sd-note">Your answer goes to the author of the spec, who decides what to do with it.</p>'
    cards = "".join(_card(token, name, question) for question in questions)
    heading = f'<h1 class="sd-headline">{html(lead)}</h1>'
    view.show("questions", Markup(f'<div class="sd-narrow">{heading}{told * bool(cards)}{cards}</div>'))


def _card(token: str, name: str, question: Question) -> str:
    said = [f'<h2 dir="auto">{html(question.question)}</h2>', view.note(question.why, "")]
    said += [f"<blockquote>“{html(as_shown(passage))}”</blockquote>" for passage in question.passages]
    said += [view.note(f"Sent: {sent.text}", "sd-delivered") for sent in question.sent]
    inner = Markup().join(
        view.tick(option.text, False, view.attrs(name="choice"), "radio", option.text) for option in question.options
    )
    inner += view.box("Answer", "", view.attrs(name="text", maxlength=LONGEST_ANSWER))
    inner += view.line("Your name", name, view.attrs(name="name", maxlength=80)) + view.actions(view.submit("Send"))
    form = view.form(inner, send_answer, token=token, point_id=question.id)
    return f'<div class="sd-panel sd-card sd-question" data-id="{html(question.id)}">{"".join(said)}{form}</div>'
