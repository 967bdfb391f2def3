"""Single turns that the author asks for beside a round: updating the spec, and replying on a card."""

from typing import Literal

from pydantic import BaseModel

from debate.core.agents import Agent
from debate.core.briefs import Brief, prompts_of
from debate.core.edits import Conflict, Edit, Revision
from debate.core.events import Amendment, Concluded, Exchanged
from debate.core.observations import Exchange, Observation
from debate.core.round import Round
from debate.editing.by_hand import own_wording
from debate.editing.place import Proposal, place
from debate.engine.floor import Floor
from debate.replies.grammar import as_reply
from debate.replies.parse import read_reply
from debate.text.words import without_markdown

_prompt = prompts_of(__package__)
EDITOR = Agent(id="editor", name="Editor", role="editor", prompt="You are the panel's editor.")


class Clash(BaseModel):
    observations: list[str]
    reason: str


class Draft(BaseModel):
    edits: list[Proposal]
    conflicts: list[Clash] = []


class Stance(BaseModel):
    stance: Literal["holds", "changes", "withdraws"]
    answer: str
    observation: str = ""


def kept_edits(round_: Round) -> list[Edit]:
    """The edits that she has reworded or rejected, and those bound to them, are not written again."""
    kept = [edit for edit in round_.edits if edit.touched]
    while True:
        names = {name for edit in kept for name in edit.observations}
        bound = [edit for edit in round_.edits if names & set(edit.observations)]
        if len(bound) == len(kept):
            return bound
        kept = bound


def to_write(round_: Round) -> list[Observation]:
    kept = {name for edit in kept_edits(round_) for name in edit.observations}
    return [point for point in round_.to_carry_out if point.id not in kept]


def revision_by_hand(round_: Round, prefix: str) -> Revision:
    decided = to_write(round_)
    asked_to_reword = round_.by_checklist  # Only there does a card offer the passage itself to edit.
    proposals = [proposal for point in decided if (proposal := own_wording(round_.spec, point, asked_to_reword))]
    return Revision(edits=tuple(place(round_.spec, proposals, decided, kept_edits(round_), prefix)))


def revise_brief(round_: Round) -> Brief:
    decisions = "\n\n".join(map(_decision, to_write(round_)))
    dismissed = [point for point in round_.observations if point.status == "dismissed"]
    settled = "\n\n".join(edit.before for edit in kept_edits(round_) if edit.before and edit.applies)
    material = {
        "background from the author": round_.background,
        "decisions": decisions,
        "dismissed points": "\n".join(f"{point.id} {point.title}" for point in dismissed),
        "passages that other edits have taken": settled,
    }
    return Brief(_prompt("edit"), EDITOR, round_.spec, material=material, shape=Draft)


def _decision(point: Observation) -> str:
    problem = as_reply(point.but(fix="", options=(), builds_on=()))
    return f"{point.id} {problem}\nThe author decided: {point.resolution or 'to fix it; no answer yet.'}"


async def revise(floor: Floor, key: str, asked: Round) -> None:
    """`asked` is the round when she asked, so an edit for a decision changed since is known to be out of date."""
    turn = await floor.speak(key, revise_brief(asked))
    if turn.done:
        draft, decided = turn.parsed(Draft), to_write(asked)
        edits = place(asked.spec, draft.edits, decided, kept_edits(floor.round), key)
        conflicts = (Conflict(observations=tuple(clash.observations), reason=clash.reason) for clash in draft.conflicts)
        revision = Revision(edits=tuple(edits), conflicts=tuple(conflicts))
        await floor.conclude(Concluded(key=key, revision=revision))


def reply_brief(round_: Round, point: Observation, message: str) -> Brief:
    fallback = Agent(id=point.agent_id, name=point.agent_name, role=point.role)
    agent = next((agent for agent in round_.agents if agent.id == point.agent_id), fallback)
    earlier = [f"Author: {exchange.message}\nYou: {exchange.answer}" for exchange in point.exchanges if exchange.answer]
    material = {
        "background from the author": round_.background,
        "your observation": f"{point.id} {as_reply(point)}",
        "your exchange so far": "\n".join(earlier),
        "reply from the author": message,
    }
    return Brief(_prompt("reply"), agent, round_.spec, material=material, shape=Stance, max_tokens=6000)


async def reply(floor: Floor, key: str, point: Observation, message: str) -> None:
    brief = reply_brief(floor.round, point, message)

    def check(stance: Stance) -> None:
        if stance.stance == "changes" and not read_reply(stance.observation, brief.spec, brief.agent.tags).findings:
            raise ValueError('With "changes", "observation" must hold the whole observation, starting with its [TAG].')

    turn = await floor.speak(key, brief, check)
    if not turn.done:
        return
    said = turn.parsed(Stance)
    answer = without_markdown(said.answer)
    amendments = []
    if said.stance == "withdraws":
        amendments = [Amendment(observation=point.id, closed="withdrawn", closed_reason=answer)]
    elif said.stance == "changes":
        finding = read_reply(said.observation, brief.spec, brief.agent.tags).findings[0]
        amendments = [Amendment(observation=point.id, finding=finding.but(builds_on=point.builds_on))]
    exchange = Exchange(turn=key, message=message, answer=answer, stance=said.stance)
    await floor.record(
        Exchanged(observation=point.id, exchange=exchange), Concluded(key=key, amendments=tuple(amendments))
    )
