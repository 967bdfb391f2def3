"""Finds a command's function. Only its module is imported, since imports are most of a command's time."""

import os
from argparse import Namespace
from collections.abc import Callable
from pkgutil import resolve_name

from debate.service.app import LOCAL_OWNER, Viewer, app_for
from debate.settings import Settings

_COMMANDS = {
    "decide": "stored:decide_point",
    "show": "stored:show",
    "history": "stored:history",
    "revise": "running:revise",
    "finish": "running:finish_spec",
    "ask": "running:ask_about",
    "resume": "running:resume",
    "check": "check:check",
}
_ANY_JOB = "running:start"


def carry_out(arguments: Namespace) -> int:
    command: Callable[[Viewer, Namespace], int] = resolve_name(
        f"debate.cli.{_COMMANDS.get(arguments.command, _ANY_JOB)}"
    )
    secrets = resolve_name("debate.cli.check:pages_secrets")() if arguments.command == "check" else {}
    return command(Viewer(app_for(Settings.read({**os.environ, **secrets})), LOCAL_OWNER), arguments)
