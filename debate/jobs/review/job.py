"""The review in turn."""

from debate.core.briefs import prompts_of
from debate.core.events import Setup
from debate.core.turns import Turn
from debate.engine.floor import Floor, Step
from debate.jobs.briefs import review_brief
from debate.jobs.job import Job

_prompt = prompts_of(__package__)


async def review(floor: Floor) -> None:
    """Each agent speaks once, having heard everyone before it."""
    heard: list[Turn] = []
    for agent in floor.round.agents:
        heard.append(
            await floor.speak(f"review/{agent.id}", review_brief(_prompt("review"), floor.round, agent, heard))
        )


def plan(setup: Setup) -> list[Step]:
    keys = [f"review/{agent.id}" for agent in setup.agents]
    return [
        Step(keys[at], review_brief(_prompt("review"), setup, agent), tuple(keys[:at]))
        for at, agent in enumerate(setup.agents)
    ]


JOB = Job(
    name="review",
    order=0,
    label="Review a spec",
    pitch="Find the holes in your spec before your engineers do.",
    run=review,
    plan=plan,
    needs_model=False,
    reviews=True,
)
