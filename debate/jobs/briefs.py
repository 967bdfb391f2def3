"""What several jobs give their agents."""

from collections.abc import Sequence

from debate.core.agents import Agent
from debate.core.briefs import BACKGROUND, Brief
from debate.core.events import Setup
from debate.core.observations import AUTHOR
from debate.core.round import Round
from debate.core.turns import Turn
from debate.replies.grammar import as_reply
from debate.text.words import estimate_tokens


def room_for(spec: str) -> int:
    """A longer spec has more to find. Hidden thinking takes about half of this."""
    return min(10_000 + 2 * estimate_tokens(spec), 32_000)


def review_brief(instructions: str, setup: Setup, agent: Agent, heard: Sequence[Turn] = ()) -> Brief:
    """Each agent checks its own earlier points, and the first also those of any agent that has left the panel."""
    present = {other.id for other in setup.agents}
    to_check = tuple(
        point.id
        for point in setup.carried
        if point.unresolved
        and not point.advice
        and agent.id == (point.agent_id if point.agent_id in present else setup.agents[0].id)
    )
    changes = (setup.changes or "Nothing.") if setup.parent else ""
    others = "\n".join(f"{other.name}: {other.description}" for other in setup.agents if other.id != agent.id)
    material = {
        BACKGROUND: setup.background,
        "changes since the last round": changes,
        "the other reviewers": others,
        "raised already by the author or her colleagues": _from_people(setup),
    }
    return Brief(
        instructions,
        agent,
        setup.spec,
        tuple(heard),
        material,
        earlier=setup.carried,
        to_check=to_check,
        related=setup.related,
        pictures=setup.pictures,
        max_tokens=room_for(setup.spec),
    )


def _from_people(setup: Setup) -> str:
    points = (point for point in setup.observations if point.turn == AUTHOR) if isinstance(setup, Round) else ()
    return "\n\n".join(f"{point.id} {as_reply(point)}\nFrom: {point.agent_name}" for point in points)
