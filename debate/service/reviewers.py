"""Who sits on a visitor's panel. Only her changes are stored, so what she left alone follows the host."""

from collections.abc import Sequence

from debate.core.agents import Agent, get_all_agents
from debate.core.value import Value
from debate.errors import NotFound, Refused, TooLarge
from debate.reviewers import define
from debate.service.app import Viewer
from debate.store import preferences

MOST_SEATED = 12
MOST_OWN = 50
LARGEST_FILE = 300_000
_PREFERENCE = "reviewers"


class _Changes(Value):
    on: tuple[str, ...] = ()
    """In speaking order."""
    off: tuple[str, ...] = ()
    agents: tuple[Agent, ...] = ()
    """Those that she added or edited."""


class Roster(Value):
    everyone: dict[str, Agent]
    seated: tuple[str, ...]
    """The ids of those who are switched on, in speaking order."""
    originals: dict[str, Agent]
    """The host's and the ready-made, as they were before she edited any."""

    @property
    def panel(self) -> list[Agent]:
        return [self.everyone[name] for name in self.seated]

    @property
    def bench(self) -> list[Agent]:
        return [agent for agent in self.everyone.values() if agent.id not in self.seated]

    def is_hers(self, agent: Agent) -> bool:
        """Added or edited by her."""
        return agent != self.originals.get(agent.id)

    def agent(self, agent_id: str) -> Agent:
        if agent_id not in self.everyone:
            raise NotFound("That reviewer is no longer on your list. It may have been removed in another tab.")
        return self.everyone[agent_id]


def roster(viewer: Viewer) -> Roster:
    stored = preferences.get(viewer.app.database, viewer.owner, _PREFERENCE)
    changes = _Changes.model_validate_json(stored) if stored else _Changes()
    defaults = _defaults(viewer)
    originals = defaults | {agent.id: agent for agent in define.ready_made() if agent.id not in defaults}
    # The host may have withdrawn a model since she chose it.
    hers = (
        agent if agent.model in ("", *models(viewer, agent.id)) else agent.but(model="") for agent in changes.agents
    )
    everyone = originals | {agent.id: agent for agent in hers}
    wanted = dict.fromkeys([*changes.on, *(name for name in defaults if name not in changes.off)])
    return Roster(everyone=everyone, seated=tuple(name for name in wanted if name in everyone), originals=originals)


def panel(viewer: Viewer) -> list[Agent]:
    """Those who are switched on, in speaking order."""
    return roster(viewer).panel


def named(viewer: Viewer, ids: Sequence[str]) -> list[Agent]:
    """Whether or not they are switched on."""
    known = roster(viewer).everyone
    if unknown := [name for name in ids if name not in known]:
        raise Refused(f"There is no reviewer called {unknown[0]}. Choose from: {', '.join(known)}.")
    return [known[name] for name in dict.fromkeys(ids)]


def models(viewer: Viewer, agent_id: str) -> list[str]:
    """What the host allows, and any model that the host gave to this one reviewer."""
    settings, original = viewer.app.settings, _defaults(viewer).get(agent_id)
    allowed = [settings.model, settings.fast_model, *settings.models, original.model if original else ""]
    return list(dict.fromkeys(filter(None, allowed)))


def switch(viewer: Viewer, agent_id: str, on: bool) -> None:
    """One who is switched on speaks last."""
    now = roster(viewer)
    if on != (now.agent(agent_id).id in now.seated):
        seated = (*now.seated, agent_id) if on else tuple(name for name in now.seated if name != agent_id)
        _store(viewer, now.but(seated=seated))


def move(viewer: Viewer, agent_id: str, places: int) -> None:
    """A negative number of places makes it speak earlier."""
    now = roster(viewer)
    if agent_id in now.seated:
        seated = [name for name in now.seated if name != agent_id]
        seated.insert(max(now.seated.index(agent_id) + places, 0), agent_id)
        _store(viewer, now.but(seated=tuple(seated)))


def add(viewer: Viewer, draft: Agent) -> Agent:
    """It gets an id from its name, and is switched on if the panel has room."""
    now = roster(viewer)
    agent = _checked(viewer, draft.but(id=define.free_id(draft.name, now.everyone.values())))
    define.check_distinct(agent, now.everyone.values())
    seated = (*now.seated, agent.id) if len(now.seated) < MOST_SEATED else now.seated
    _store(viewer, now.but(everyone=now.everyone | {agent.id: agent}, seated=seated))
    return agent


def edit(viewer: Viewer, edited: Agent) -> None:
    now, agent = roster(viewer), _checked(viewer, edited)
    define.check_distinct(
        agent, [other for other in now.everyone.values() if other.id != agent.id], now.agent(agent.id)
    )
    _store(viewer, now.but(everyone=now.everyone | {agent.id: agent}))


def discard(viewer: Viewer, agent_id: str) -> None:
    """Remove one that she added, or put one that she edited back as it was."""
    now = roster(viewer)
    everyone = now.originals | {name: agent for name, agent in now.everyone.items() if name != agent_id}
    _store(viewer, now.but(everyone=everyone, seated=tuple(name for name in now.seated if name in everyone)))


def reset(viewer: Viewer) -> None:
    """Back to the host's panel. Those that she added are kept, switched off."""
    now = roster(viewer)
    _store(viewer, now.but(everyone=now.everyone | now.originals, seated=tuple(_defaults(viewer))))


def read_panel(viewer: Viewer, data: bytes) -> list[Agent]:
    """Who a file would seat. Nothing is changed."""
    if len(data) > LARGEST_FILE:
        raise TooLarge(f"This file is larger than {LARGEST_FILE // 1000} kB, which is too large to be a panel.")
    now = roster(viewer)
    known, agents = now.everyone, define.read_panel(data, now.everyone)
    if len(agents) > MOST_SEATED:
        raise Refused(f"The file names {len(agents)} reviewers, and a panel seats {MOST_SEATED}. Remove some.")
    for agent in agents:
        _check_model(viewer, agent)
        if twin := next((name for name in known if name != agent.id and name.lower() == agent.id.lower()), None):
            raise Refused(f"The id “{agent.id}” differs from “{twin}” only in its capitals. Use that, or another id.")
    return define.among(agents, known, now.originals)


def import_panel(viewer: Viewer, data: bytes) -> None:
    """The file's reviewers become her panel. All others are kept, switched off."""
    now, agents = roster(viewer), {agent.id: agent for agent in read_panel(viewer, data)}
    _store(viewer, now.but(everyone=now.everyone | agents, seated=tuple(agents)))


def take_over(viewer: Viewer, other: Viewer) -> None:
    """Add the other history's own reviewers, switched off. With no panel of her own, she gets the other's whole."""
    if not preferences.get(viewer.app.database, viewer.owner, _PREFERENCE):
        return
    now, theirs = roster(viewer), roster(other)
    everyone = dict(now.everyone)
    for agent in filter(theirs.is_hers, theirs.everyone.values()):
        known = everyone.values()
        if not any(agent.but(id=twin.id, name=twin.name, color=twin.color) == twin for twin in known):
            added = define.set_apart(agent, known).but(id=define.free_id(agent.name, known))
            everyone[added.id] = added
    if everyone != now.everyone:
        _store(viewer, now.but(everyone=everyone))


def _defaults(viewer: Viewer) -> dict[str, Agent]:
    return {agent.id: agent for agent in (*get_all_agents(), *viewer.app.hosts_agents)}


def _checked(viewer: Viewer, unchecked: Agent) -> Agent:
    agent = define.checked(dict(unchecked))
    if not (agent.prompt.strip() or agent.description):
        raise Refused("The prompt is empty. Say what this reviewer should look for.")
    _check_model(viewer, agent)
    return agent


def _check_model(viewer: Viewer, agent: Agent) -> None:
    if agent.model and agent.model not in (allowed := models(viewer, agent.id)):
        raise Refused(f"{agent.name} cannot use the model “{agent.model}” here. Choose from: {', '.join(allowed)}.")


def _store(viewer: Viewer, new: Roster) -> None:
    defaults, hers = _defaults(viewer), tuple(filter(new.is_hers, new.everyone.values()))
    if not new.seated:
        raise Refused("A panel needs at least one reviewer. Switch another on first.")
    if len(new.seated) > max(MOST_SEATED, len(defaults)):
        raise Refused(f"A panel seats {MOST_SEATED} reviewers. Switch one off first.")
    if len(hers) > MOST_OWN:
        raise Refused(f"You can keep {MOST_OWN} reviewers of your own. Remove one first.")
    changes = _Changes(on=new.seated, off=tuple(name for name in defaults if name not in new.seated), agents=hers)
    preferences.put(viewer.app.database, viewer.owner, _PREFERENCE, changes.model_dump_json())
