"""Ask about this spec."""

from contextlib import suppress

from debate.core.conversation import Message
from debate.core.edits import Edit, apply_edits
from debate.core.events import Decided, Messaged, Revised
from debate.core.observations import Observation
from debate.core.round import Round
from debate.core.spec import checked, checked_note
from debate.editing import asking
from debate.engine.floor import Step
from debate.errors import Refused
from debate.service.access import changing
from debate.service.app import Viewer
from debate.service.run import side_request
from debate.store.log import Log
from debate.text.sentences import sentences

NEEDS_A_MODEL = "Asking needs a live AI model, and this round has none. Add a key, then review the spec with AI."
LONGEST = 40_000


def ask(viewer: Viewer, round_id: str, text: str) -> str:
    """The answer is written in the background. Returns the key of her message."""
    with changing(viewer, round_id) as opened:
        if not opened.round.source.calls_a_model:
            raise Refused(NEEDS_A_MODEL)
        if not (text := checked_note(text, LONGEST)):
            raise Refused("Write your question first.")
        # The same words again, with no answer yet, are a second try: a reply that did arrive is not paid for twice.
        unanswered = (
            message for message in opened.round.conversation[-1:] if (message.text, message.answer) == (text, "")
        )
        message = next(unanswered, Message(key=_next_key(opened.round), text=text))
        _send(viewer, opened, message)
    return message.key


def use_answer(viewer: Viewer, round_id: str, point_id: str, text: str, name: str) -> None:
    """Take a colleague's answer as her decision. What else it asks for becomes cards, where a model can tell."""
    if len(sentences(text)) > 1:
        with suppress(Refused), changing(viewer, round_id) as opened:  # A cap or a missing key must not cost her it.
            point = _answered_with(opened.round, point_id, text, name)
            if opened.round.source.calls_a_model:
                _send(viewer, opened, Message(key=_next_key(opened.round), text=text, about=point.id, speaker=name))
                return
    with changing(viewer, round_id) as opened:
        point = _answered_with(opened.round, point_id, text, name)
        opened.append(Decided(observation=point.id, kind="answer", text=text, who=name))


def _answered_with(round_: Round, point_id: str, text: str, name: str) -> Observation:
    point = round_.observation(point_id)
    if not any((said.text, said.name) == (text, name) for said in point.new_suggestions):
        raise Refused("That answer is no longer on this card.")
    return point


def _next_key(round_: Round) -> str:
    return f"{asking.ASK}{len(round_.conversation) + 1}"


def _send(viewer: Viewer, opened: Log, message: Message) -> None:
    side_request(
        viewer,
        opened,
        message.key,
        [Step(message.key, asking.ask_brief(opened.round, message))],
        lambda floor: asking.answer(floor, message),
    )
    opened.append(Messaged(message=message))


def settle_suggestions(viewer: Viewer, round_id: str, ids: list[str], keep: bool) -> None:
    """What she keeps goes into the text as if she had typed it."""
    with changing(viewer, round_id) as opened:
        round_, text = opened.round, opened.round.current_text
        due = [one for message in round_.conversation for one in message.suggestions if one.id in ids and not one.fate]
        edits: list[Edit] = []
        for edit in (asking.edit_for(text, one) for one in due if keep):
            if not edit.problem and not any(map(edit.overlaps, edits)):
                edits.append(edit)
        if keep and due and not edits:
            raise Refused("The text has changed there since this was suggested. Ask again.")
        if edits:
            opened.append(Revised(revision=round_.rewritten(checked(apply_edits(text, edits)))))
        done = {edit.id for edit in edits} if keep else {one.id for one in due}
        for message in round_.conversation:
            fates = (
                one.but(fate="kept" if keep else "discarded") if one.id in done else one for one in message.suggestions
            )
            if (changed := message.but(suggestions=tuple(fates))) != message:
                opened.append(Messaged(message=changed))
