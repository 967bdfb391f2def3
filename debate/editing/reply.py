"""Her reply on a card, and its reviewer's answer."""

from typing import Literal

from pydantic import BaseModel

from debate.core.agents import Agent
from debate.core.briefs import BACKGROUND, Brief, prompts_of
from debate.core.events import Amended, Amendment, Exchanged
from debate.core.observations import Exchange, Observation
from debate.core.round import Round
from debate.engine.floor import Floor
from debate.replies.grammar import as_reply
from debate.replies.parse import read_reply
from debate.text.words import without_markdown

_prompt = prompts_of(__package__)
REPLY = "reply/"
"""What the keys of these turns start with."""


class Stance(BaseModel):
    answer: str
    observation: str = ""
    stance: Literal["holds", "changes", "withdraws"]


def reply_brief(round_: Round, point: Observation, message: str) -> Brief:
    fallback = Agent(id=point.agent_id, name=point.agent_name, role=point.role)
    agent = next((agent for agent in round_.agents if agent.id == point.agent_id), fallback)
    earlier = [f"Author: {exchange.message}\nYou: {exchange.answer}" for exchange in point.exchanges if exchange.answer]
    material = {
        BACKGROUND: round_.background,
        "your observation": f"{point.id} {as_reply(point)}",
        "your exchange so far": "\n".join(earlier),
        "reply from the author": message,
    }
    return Brief(
        _prompt("reply"),
        agent,
        round_.current_text,
        material=material,
        related=round_.related,
        shape=Stance,
        max_tokens=6000,
    )


async def answer_reply(floor: Floor, key: str, point: Observation, message: str) -> None:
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
        finding = read_reply(
            said.observation, brief.spec, brief.agent.tags, documents=await floor.documents()
        ).findings[0]
        if others := [option for option in point.options if option.by]:  # It can change only its own word.
            finding = finding.but(fix="", options=(*finding.rules, *(rule.but(recommended=False) for rule in others)))
        amendments = [Amendment(observation=point.id, finding=finding)]
    exchange = Exchange(turn=key, message=message, answer=answer, stance=said.stance)
    await floor.record(
        Exchanged(observation=point.id, exchange=exchange), *(Amended(amendment=change) for change in amendments)
    )
