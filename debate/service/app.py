"""The one place that wires the parts together."""

import threading
from dataclasses import dataclass, field

from debate.backends import Backend
from debate.backends.chatbot import Chatbot
from debate.backends.checklist.backend import Checklist
from debate.backends.claude import Claude
from debate.backends.demo import Demo
from debate.core.agents import Agent, agents_from_toml
from debate.core.events import Setup
from debate.engine.retention import Retention
from debate.engine.runner import Runner
from debate.errors import Refused
from debate.jobs import job_names
from debate.jobs.request import DEFAULT_JOB
from debate.service import examples
from debate.settings import Settings
from debate.store.database import Database
from debate.text.decoding import decoded

LOCAL_OWNER = "local"
"""Owns the rounds that are run from the terminal or from Python."""


class App:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        _check_jobs_off(settings)
        self.hosts_agents = _hosts_agents(settings)
        self.checklist = Checklist(settings.rules_off)
        self.database = Database(settings.database)
        self.runner = Runner(self.database, settings.rounds_per_process)
        self._retention = Retention(self.database, self.runner, settings.retention_days)

    def close(self) -> None:
        self._retention.close()
        self.runner.close()
        self.database.close()


_apps: dict[Settings, App] = {}
_starting = threading.Lock()


def app_for(settings: Settings) -> App:
    """The page and the API share one."""
    with _starting:
        if settings not in _apps:
            _apps[settings] = App(settings)
        return _apps[settings]


@dataclass(frozen=True)
class Viewer:
    app: App
    owner: str
    api_key: str = field(default="", repr=False)
    """Her own, held in memory for her visit."""
    share: str = field(default="", repr=False)
    """The token of a read-only link that she followed."""
    receipt: str = ""
    """The page's id for what she asks. A round that has it already is not changed again."""

    @property
    def has_model(self) -> bool:
        return bool(self.api_key) or self.app.settings.has_model


def backend_for(viewer: Viewer, setup: Setup) -> Backend:
    """A round keeps its back end. Her key pays whenever she has given it, and the host's never pays in its place."""
    if setup.by_checklist:
        return viewer.app.checklist
    if setup.backend == "chatbot":
        return Chatbot(setup)
    if setup.backend == "demo":
        return Demo(setup, *examples.demo())
    if setup.own_key and not viewer.api_key:
        raise Refused("This round runs on your own key, which is never stored. Enter it again to go on.")
    if not viewer.has_model:
        raise Refused("This round needs an AI model, and none is set up now. Set ANTHROPIC_API_KEY to go on.")
    return Claude(viewer.app.settings, viewer.api_key)


def _check_jobs_off(settings: Settings) -> None:
    optional = [name for name in job_names() if name != DEFAULT_JOB]
    if not set(settings.jobs_off) <= set(optional):
        raise Refused(f"The setting DEBATE_JOBS_OFF is not valid: choose from {', '.join(optional)}.")


def _hosts_agents(settings: Settings) -> list[Agent]:
    if not settings.agents_file:
        return []
    try:
        text, _ = decoded(settings.agents_file.expanduser().read_bytes())
        return agents_from_toml(text)
    except (OSError, Refused) as error:
        raise Refused(f"The file named by DEBATE_AGENTS_FILE cannot be used. {error}") from None
