"""Reviewers as data, and the registry that holds the default panel."""

import re
import tomllib
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from pydantic import Field, ValidationError, field_validator

from debate.core.value import Value
from debate.errors import Refused


class Agent(Value):
    """A stake in the spec. `prompt` may hold `{prior_context}`; any other braces in it are plain text."""

    id: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$")
    name: str = Field(min_length=1, max_length=80)
    role: str = Field(min_length=1, max_length=40)
    color: str = Field(default="#64748b", pattern=r"^#(?:[0-9a-fA-F]{3}){1,2}$")
    description: str = ""
    tags: tuple[str, ...] = ()
    prompt: str = ""
    model: str = ""
    """Empty for the host's own choice."""

    @field_validator("tags")
    @classmethod
    def _as_tags(cls, tags: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(as_tag, tags))))


def as_tag(text: str) -> str:
    return re.sub(r"[\W_]+", "_", text.upper()).strip("_")


def _validated(table: dict[str, Any]) -> Agent:
    try:
        return Agent.model_validate(table, extra="forbid")
    except ValidationError as error:
        first = error.errors()[0]
        raise Refused(f"{'.'.join(map(str, first['loc']))}: {first['msg']}.") from None


def _way_out(text: str, error: str) -> str:
    """Text that is copied from a chat or a document brings characters with it that are hard to notice."""
    number = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1 if number else -1]
    if re.search(r"(?m)^\W*```", line) or re.search(r"(?m)^```toml", text):
        return "The file has a code fence. Delete the lines that start with ```, and any text outside them."
    if re.search("[\xa0\u202f]", line):
        return "That line has a no-break space, which looks like an ordinary one. Type its spaces again."
    if re.search(r"[=\[,]\s*[“”„‘’]", line):
        return 'That line has curly quotation marks. Use straight ones: ".'
    return "Export a panel to see the form."


def agents_from_toml(text: str, make: Callable[[dict[str, Any]], Agent] = _validated) -> list[Agent]:
    """Read `[[agents]]` tables. `make` may hold each to stricter rules than a host's file has to keep."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    try:
        tables = tomllib.loads(text).get("agents")
    except (ValueError, RecursionError) as error:
        raise Refused(f"This is not valid TOML: {error}. {_way_out(text, str(error))}") from None
    if not tables or not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise Refused("The file names no reviewers. Each starts with a line that says [[agents]].")
    agents = []
    for number, table in enumerate(tables, 1):
        try:
            agents.append(make(table))
        except Refused as refusal:
            raise Refused(f"Reviewer {number} in the file: {refusal}") from None
    return agents


_registry = {
    agent.id: agent for agent in agents_from_toml(files("debate.core").joinpath("agents.toml").read_text("utf-8"))
}


def get_agent(agent_id: str) -> Agent | None:
    return _registry.get(agent_id)


def get_all_agents() -> list[Agent]:
    """The default panel, in speaking order."""
    return list(_registry.values())


def register_agent(agent: Agent) -> None:
    """Add a reviewer at the end of the default panel, or replace the one with the same id in its place."""
    _registry[agent.id] = agent
