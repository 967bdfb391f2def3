"""What several jobs give their agents."""

from collections.abc import Sequence

from debate.core.agents import Agent
from debate.core.briefs import Brief
from debate.core.events import Setup
from debate.core.turns import Turn

MODERATOR = Agent(
    id="moderator",
    name="Moderator",
    role="moderator",
    color="#8b5cf6",
    description="Weighs what the reviewers said, and sorts it into one list",
    prompt="You are the panel's moderator. You have no stake of your own, and you raise no points.",
)


def review_brief(instructions: str, setup: Setup, agent: Agent, heard: Sequence[Turn] = ()) -> Brief:
    """Each agent checks its own earlier points, and the first also those of any agent that has left the panel."""
    present = {other.id for other in setup.agents}
    to_check = tuple(
        point.id
        for point in setup.carried
        if point.unresolved and agent.id == (point.agent_id if point.agent_id in present else setup.agents[0].id)
    )
    changes = (setup.changes or "Nothing.") if setup.parent else ""
    material = {"background from the author": setup.background, "changes since the last round": changes}
    return Brief(instructions, agent, setup.spec, tuple(heard), material, earlier=setup.carried, to_check=to_check)
