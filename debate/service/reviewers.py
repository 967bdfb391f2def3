"""Who sits on a visitor's panel."""

from collections.abc import Sequence

from debate.core.agents import Agent, get_all_agents
from debate.core.errors import Refused
from debate.service.wiring import Viewer


def panel(viewer: Viewer) -> list[Agent]:
    """Those who are switched on, in speaking order."""
    return list({agent.id: agent for agent in (*get_all_agents(), *viewer.app.hosts_agents)}.values())


def named(viewer: Viewer, ids: Sequence[str]) -> list[Agent]:
    known = {agent.id: agent for agent in panel(viewer)}
    if unknown := [name for name in ids if name not in known]:
        raise Refused(f"There is no reviewer called {unknown[0]}. Choose from: {', '.join(known)}.")
    return [known[name] for name in dict.fromkeys(ids)]
