"""The review in turn."""

from collections.abc import Sequence
from dataclasses import replace

from debate.core.agents import Agent
from debate.core.briefs import Brief, prompts_of
from debate.core.events import Setup
from debate.core.turns import Turn
from debate.engine.floor import Floor, Step
from debate.jobs import chair
from debate.jobs.briefs import review_brief
from debate.jobs.job import Job
from debate.jobs.ranking import Ranking
from debate.jobs.request import Request
from debate.settings import Settings

_prompt = prompts_of(__package__)


async def review(floor: Floor) -> None:
    """Each agent speaks once, having heard everyone before it. Then the chair ranks what they raised."""
    heard: list[Turn] = []
    for agent in floor.round.agents:
        heard.append(await floor.speak(f"review/{agent.id}", _brief(floor.round, agent, heard)))
    if floor.round.inputs.get("chair"):
        await chair.rank(floor, heard)


def _brief(setup: Setup, agent: Agent, heard: Sequence[Turn] = ()) -> Brief:
    cached = sum(other.model == agent.model for other in setup.agents) > 1
    return replace(review_brief(_prompt("review"), setup, agent, heard), cached=cached)


def plan(setup: Setup) -> list[Step]:
    keys = tuple(f"review/{agent.id}" for agent in setup.agents)
    steps = [Step(keys[at], _brief(setup, agent), keys[:at]) for at, agent in enumerate(setup.agents)]
    return [*steps, chair.step(setup, keys)] if setup.inputs.get("chair") else steps


def prepare(request: Request, settings: Settings) -> Request:
    return replace(request, inputs={"chair": bool(request.stand_in) or (settings.chair and not request.checklist)})


JOB = Job(
    name="review",
    order=0,
    label="Review a spec",
    pitch="Find the holes in your spec before your engineers do.",
    run=review,
    plan=plan,
    shapes=(Ranking,),
    prepare=prepare,
    needs_model=False,
    reviews=True,
)
