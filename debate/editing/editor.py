"""Writing her decisions into the spec. Each is written once: an edit that she has seen is never replaced."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel

from debate.core.agents import Agent
from debate.core.briefs import BACKGROUND, Brief, prompts_of
from debate.core.edits import Conflict, Revision, untangled
from debate.core.events import Revised
from debate.core.observations import Observation
from debate.core.round import Round
from debate.editing import removal
from debate.editing.place import Proposal, place
from debate.engine.floor import Floor
from debate.errors import OverLimit
from debate.replies.grammar import as_reply

_prompt = prompts_of(__package__)
EDITOR = Agent(id="editor", name="Editor", role="editor", prompt="You are the panel's editor.")


class Contradiction(BaseModel):
    reason: str
    observations: list[str]


class Draft(BaseModel):
    edits: list[Proposal]
    conflicts: list[Contradiction] = []


def revision(round_: Round, decided: Sequence[Observation], draft: Draft, key: str) -> Revision:
    """`decided` is as it was when she asked, so an edit for a decision changed since is known to be out of date."""
    conflicts = (Conflict(observations=tuple(found.observations), reason=found.reason) for found in draft.conflicts)
    in_spec = [point for point in decided if point.quotes or not removal.defers(point)]
    edits = place(round_.spec, removal.with_removals(round_, in_spec, draft.edits), in_spec, round_.edits, key)
    return Revision(
        edits=tuple(untangled([*edits, *removal.listed_for_later(round_, decided)])),
        conflicts=tuple(dict.fromkeys([*round_.conflicts, *conflicts])),
    )


def editor_brief(round_: Round, decided: Sequence[Observation], fault: str = "") -> Brief:
    due = {point.id for point in decided}
    written = [point for point in round_.accepted if point.id not in due and round_.edited(point) != ""]
    dismissed = [point for point in round_.observations if point.status == "dismissed"]
    material = {
        BACKGROUND: round_.background,
        "decisions": "\n\n".join(map(_decision, decided)),
        "earlier decisions": "\n".join(f"{point.id} {round_.outcome(point)}" for point in written),
        "dismissed points": "\n".join(f"{point.id} {point.title}" for point in dismissed),
        "wording that she has settled": "\n\n".join(
            edit.after.strip() for edit in round_.applied_edits if edit.after.strip()
        ),
        "why the last edit for this could not be applied": fault,
    }
    room = min(12_000 + 600 * len(decided), 48_000)
    return Brief(_prompt("edit"), EDITOR, round_.current_text, material=material, shape=Draft, max_tokens=room)


def _decision(point: Observation) -> str:
    problem = as_reply(point.but(fix="", options=()))
    listed = "\nOnly take it out: code lists it for later." * removal.defers(point)
    decided = point.resolution or "deal with this; she gave no wording."
    return f"{point.id} {problem}\nThe author decided: {decided}{listed}"


def covered(decided: Sequence[Observation], draft: Draft) -> list[Observation]:
    named = {name.strip().upper() for proposal in draft.edits for name in proposal.observations}
    return [point for point in decided if point.id in named]


async def revise(floor: Floor, key: str, decided: Sequence[Observation], fault: str) -> None:
    """Decisions that the editor passes over are asked for once more, by themselves."""
    turn = await floor.speak(key, editor_brief(floor.round, decided, fault))
    if not turn.done:
        if plain := [point for point in decided if removal.passage_of(floor.round, point)]:
            await floor.record_from(lambda now: Revised(revision=revision(now, plain, Draft(edits=[]), key)))
        return
    draft = turn.parsed(Draft)
    done = covered(decided, draft)
    await floor.record_from(lambda round_: Revised(revision=revision(round_, done, draft, key)))
    if rest := [point for point in decided if point not in done]:
        again = f"{key}@rest"
        with suppress(OverLimit):
            if (turn := await floor.speak(again, editor_brief(floor.round, rest))).done:
                await floor.record_from(
                    lambda round_: Revised(revision=revision(round_, rest, turn.parsed(Draft), again))
                )
