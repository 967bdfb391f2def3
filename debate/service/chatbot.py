"""Prompts for her to carry to her own chatbot, and the replies that she brings back."""

from dataclasses import replace

from debate.backends.chatbot import paste, prompt
from debate.core.edits import basis_of
from debate.core.events import Answered, Marked
from debate.core.round import Round
from debate.core.spec import LONGEST_SPEC, checked_note
from debate.editing import editor
from debate.errors import Refused
from debate.jobs import all_jobs
from debate.replies.parse import read_data
from debate.service import memory, run
from debate.service.access import changing_only
from debate.service.app import Viewer
from debate.service.update import REVISE
from debate.store.documents import with_texts

_COPIED = "decisions in the prompt"
"""The name of a mark."""


def review_prompt(viewer: Viewer, round_: Round) -> str:
    notes = memory.recall(viewer).text
    with viewer.app.database.writing() as connection:
        related = with_texts(connection, viewer.owner, round_.related)
    steps = all_jobs()[round_.format].plan(round_.but(related=related))
    return prompt.for_all(round_, [step.brief.remembering(notes) for step in steps])


def take_review(viewer: Viewer, round_id: str, text: str) -> None:
    """The whole reply, or the rest of one that was cut off."""
    with changing_only(viewer, round_id) as opened:
        round_, text = _hers(opened.round), checked_note(text, LONGEST_SPEC)
        if not round_.resumable:
            raise Refused("This round has its reply already.")
        if text not in (earlier := list(round_.answers.values())):
            quotable = [
                round_.spec,
                round_.background,
                *(one.text for one in with_texts(opened.connection, viewer.owner, round_.related)),
            ]
            paste.check(text, earlier, round_.agents, "\n".join(quotable), prompt.code_of(round_))
            opened.append(Answered(key=f"paste {len(earlier) + 1}", text=text))
    run.resume(replace(viewer, receipt=""), round_id)


def edit_prompt(viewer: Viewer, round_id: str) -> str:
    """Notes what it asks for, since she may change her mind before the reply comes."""
    with changing_only(viewer, round_id) as opened:
        if not (decided := _hers(opened.round).unwritten):
            raise Refused("All your decisions are in the spec already.")
        opened.append(Marked(name=_COPIED, value={point.id: basis_of([point]) for point in decided}))
        return prompt.for_one(editor.editor_brief(opened.round, decided).remembering(memory.recall(viewer).text))


def take_edits(viewer: Viewer, round_id: str, text: str) -> None:
    """Decisions that the reply passes over stay to be written."""
    with changing_only(viewer, round_id) as opened:
        round_, text = _hers(opened.round), paste.cleaned(checked_note(text, LONGEST_SPEC))
        paste.refuse_the_prompt(text)
        try:
            draft = read_data(paste.straightened(text), editor.Draft)
        except ValueError:
            raise Refused(
                "This is not a whole list of edits. If the chatbot was cut off, ask it to go on, "
                "and paste the rest straight after this."
            ) from None
        copied = marked if isinstance(marked := round_.marks.get(_COPIED), dict) else {}
        stale = {point.id for point in round_.observations if copied.get(point.id) != basis_of([point])}
        draft.edits = [edit for edit in draft.edits if stale.isdisjoint(map(str.upper, edit.observations))]
        if not (covered := editor.covered(round_, round_.unwritten, draft)):
            raise Refused("These edits are for other decisions than yours now are. Copy the prompt again.")
        key = f"{REVISE}{round_.sequence}"
        opened.append(editor.revised(round_, covered, draft, key))


def _hers(round_: Round) -> Round:
    if not round_.source.needs_paste:
        raise Refused("This round does not take replies from a chatbot.")
    return round_
