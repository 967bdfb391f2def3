"""Ask about this spec: the box, and the conversation under it."""

import streamlit as st

from debate.core.conversation import Message
from debate.core.round import Round
from debate.errors import Refused
from debate.service import ask
from debate.service.app import Viewer
from debate.service.read import State
from debate.text.words import as_shown
from debate.ui.desk import view
from debate.ui.desk.courier import Then, operation
from debate.ui.round.lanes import Words, show_stream
from debate.ui.round.passage import PASSAGE, show_passage


@operation
def ask_about_spec(viewer: Viewer, round_id: str, text: str) -> Then:
    ask.ask(viewer, round_id, text)
    return Then({PASSAGE: None})  # Any suggestions will be in the spec.


@operation
def settle_suggestions(viewer: Viewer, round_id: str, ids: list[str], keep: bool) -> None:
    ask.settle_suggestions(viewer, round_id, ids, keep)


@operation
def use_answer(viewer: Viewer, round_id: str, point_id: str, text: str, name: str) -> None:
    ask.use_answer(viewer, round_id, point_id, text, name)


def show_ask(now: State, words: Words) -> None:
    """The box is drawn while the round runs too, unseen, so that it keeps its place."""
    round_ = now.round
    hers = [message for message in round_.conversation if message.answer or not message.about]
    answering = [message for message in hers if not message.answer and message.key in now.under_way]
    box = view.render(
        "ui/round/ask.html", round=round_, ask=ask_about_spec, needs=ask.NEEDS_A_MODEL, answering=answering
    )
    view.show(f"ask {round_.id}", box)
    with st.container(key="answering"):
        for turn in round_.speaking:
            if any(turn.key == message.key for message in answering):
                show_stream(round_, turn, words)
    talk = view.render(
        "ui/round/conversation.html",
        round=round_,
        messages=[(message, _trouble(now, message)) for message in reversed(hers) if message not in answering],
        as_shown=as_shown,
        ask=ask_about_spec,
        settle=settle_suggestions,
        show_passage=show_passage,
    )
    key = f"conversation {round_.id}"
    data = {"order": ["talk"], "parts": view.changed_parts(key, {"talk": talk})}
    view.show_data(key, "parts", data, {"reply": lambda key: _reply(round_, key)})


def _trouble(now: State, message: Message) -> str:
    if message.answer:
        return ""
    state = now.round.requests.get(message.key)
    return state.problem if state and state.problem else "It was stopped before it answered."


def _reply(round_: Round, key: str) -> view.Clip:
    for message in round_.conversation:
        if message.key == key:
            return view.Clip(message.reply)
    raise Refused("That reply is no longer here.")
