"""The review in turn."""

from collections.abc import Sequence

from debate.core.agents import Agent
from debate.core.briefs import Brief
from debate.core.turns import Turn
from debate.core.events import Setup
from debate.engine.floor import Floor
from debate.engine.floor import Step
from debate.jobs.job import Format


async def review(floor: Floor) -> None:
    """Each agent speaks once, having heard everyone before it."""
    heard: list[Turn] = []
    for agent in floor.round.agents:
        heard.append(await floor.speak(f"review/{agent.id}", review_brief(floor.round, agent, heard)))


def review_brief(setup: Setup, agent: Agent, heard: Sequence[Turn] = ()) -> Brief:
    """Each agent checks its own earlier points, and the first also those of any agent that has left the panel."""
    present = {each.id for each in setup.agents}
    to_check = tuple(
        each.id
        for each in setup.carried
        if each.unresolved and agent.id == (each.agent_id if each.agent_id in present else setup.agents[0].id)
    )
    changes = (setup.changes or "Nothing.") if setup.parent else ""
    material = {"background from the author": setup.background, "changes since the last round": changes}
    return Brief("review", agent, setup.spec, tuple(heard), material, earlier=setup.carried, to_check=to_check)


def plan(setup: Setup) -> list[Step]:
    keys = [f"review/{agent.id}" for agent in setup.agents]
    return [Step(keys[at], review_brief(setup, agent), tuple(keys[:at])) for at, agent in enumerate(setup.agents)]


FORMAT = Format("review", "Review", review, plan, needs_model=False, reviews=True)
