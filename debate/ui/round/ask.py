"""Ask about this spec: the box, and the conversation under it."""

from debate.core.conversation import Message
from debate.core.round import Round
from debate.errors import Refused
from debate.service import ask
from debate.service.app import Viewer
from debate.service.read import State
from debate.text.words import as_shown
from debate.ui.desk import view
from debate.ui.desk.courier import Then, operation

PASSAGE = "passage of a document"
"""In session state: the round, the document and the quote that the pane shows in place of the spec."""


@operation
def ask_about_spec(viewer: Viewer, round_id: str, text: str) -> None:
    ask.ask(viewer, round_id, text)


@operation
def settle_suggestions(viewer: Viewer, round_id: str, ids: list[str], keep: bool) -> None:
    ask.settle_suggestions(viewer, round_id, ids, keep)


@operation
def use_answer(viewer: Viewer, round_id: str, point_id: str, text: str, name: str) -> None:
    ask.use_answer(viewer, round_id, point_id, text, name)


@operation
def show_passage(viewer: Viewer, round_id: str, document: str = "", quote: str = "") -> Then:
    return Then({PASSAGE: (round_id, document, quote) if document else None})


def show_ask(now: State) -> None:
    """It is drawn while the round runs too, unseen, so that it keeps its place."""
    round_ = now.round
    said = [message for message in round_.conversation if message.answer or not message.about]
    parts = {
        "box": view.render(
            "ui/round/ask.html", round=round_, ask=ask_about_spec, needs=ask.NEEDS_A_MODEL, longest=ask.LONGEST
        ),
        "talk": view.render(
            "ui/round/conversation.html",
            round=round_,
            messages=[(message, _trouble(now, message)) for message in reversed(said)],
            as_shown=as_shown,
            ask=ask_about_spec,
            settle=settle_suggestions,
            show_passage=show_passage,
        ),
    }
    key = f"ask {round_.id}"
    data = {"order": list(parts), "parts": view.changed_parts(key, parts)}
    view.show_data(key, "parts", data, {"reply": lambda key: _reply(round_, key)})


def _trouble(now: State, message: Message) -> str:
    if message.answer or message.key in now.under_way:
        return ""
    state = now.round.requests.get(message.key)
    return state.problem if state and state.problem else "It was stopped before it answered."


def _reply(round_: Round, key: str) -> view.Clip:
    for message in round_.conversation:
        if message.key == key:
            return view.Clip(message.reply)
    raise Refused("That reply is no longer here.")
