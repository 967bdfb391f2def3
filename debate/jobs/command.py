"""How a job declares its subcommand, as `COMMAND` in its `command.py`. That file must be quick to import."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import NamedTuple

from debate.core.agents import Agent
from debate.jobs.request import Request

SPEC_FILE = "Markdown, text, Word, PDF or HTML; - for standard input"


class Terminal(NamedTuple):
    """Turns arguments into what they name."""

    file: Callable[[str], bytes]
    spec: Callable[[str], Request]
    agents: Callable[[list[str]], list[Agent]]


class Command(NamedTuple):
    purpose: str
    add_arguments: Callable[[ArgumentParser], object]
    request: Callable[[Namespace, Terminal], Request]
