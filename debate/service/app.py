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
from debate.settings import Settings, in_community_cloud_folder
from debate.store.database import Database
from debate.text.decoding import decoded

LOCAL_OWNER = "local"
"""Owns the rounds that are run from the terminal or from Python."""
KEY_WITHHELD = (
    "The host's AI is switched off, because anyone could use this link. To switch it on, the host sets "
    "DEBATE_ACCESS_CODE, sign-in, or DEBATE_OPEN_TO_ANYONE=true."
)
DEMO_ONLY = (
    "Only the demo runs here, because this server would lose your work at any restart. To take real specs, the host "
    "sets DEBATE_DATABASE_URL to a PostgreSQL database, or DEBATE_THROWAWAY=true."
)


class App:
    def __init__(self, settings: Settings) -> None:
        self.configure(settings)
        self.database = Database(settings.database)
        self.runner = Runner(self.database, settings.rounds_per_process)
        self._retention = Retention(self.database, self.runner, lambda: self.settings.retention_days)

    def configure(self, settings: Settings) -> None:
        """Take up new settings: all of them, or none. Only `rounds_per_process` needs a restart."""
        _check_jobs_off(settings)
        self.hosts_agents, self.checklist = _hosts_agents(settings), Checklist(settings.rules_off)
        self.settings = settings

    def close(self) -> None:
        self._retention.close()
        self.runner.close()
        self.database.close()


_apps: dict[str, App] = {}
_starting = threading.Lock()


def app_for(settings: Settings) -> App:
    """Return the process's one app for this database, with these settings. The page and the API share it."""
    with _starting:
        if not (app := _apps.get(settings.database)):
            app = _apps[settings.database] = App(settings)
        elif app.settings != settings:
            app.configure(settings)
        return app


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
    stranger: bool = False
    """She came from another machine, and passed neither an access code nor sign-in."""
    on_community_cloud: bool = field(default_factory=in_community_cloud_folder)

    @property
    def host_key_withheld(self) -> bool:
        return self.app.settings.has_model and self.stranger and not self.app.settings.open_to_anyone

    @property
    def has_model(self) -> bool:
        return bool(self.api_key) or (self.app.settings.has_model and not self.host_key_withheld)

    @property
    def demo_only(self) -> bool:
        """Community Cloud erases SQLite at any restart, and with it her work and the month's spending."""
        return self.on_community_cloud and self.app.database.is_sqlite and not self.app.settings.throwaway


def backend_for(viewer: Viewer, setup: Setup) -> Backend:
    """A round keeps its back end. Her key pays whenever she has given it, and the host's never pays in its place."""
    if setup.backend == "checklist":
        return viewer.app.checklist
    if setup.backend == "chatbot":
        return Chatbot(setup)
    if setup.backend == "demo":
        return Demo(setup, *examples.demo(), examples.demo_finishing())
    if setup.own_key and not viewer.api_key:
        raise Refused("This round runs on your own key, which is never stored. Enter it again to go on.")
    if viewer.host_key_withheld and not viewer.api_key:
        raise Refused(KEY_WITHHELD)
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
