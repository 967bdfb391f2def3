"""`spec-debate review`"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from debate.core.observations import SEVERITIES
from debate.errors import Refused
from debate.jobs.command import SPEC_FILE, Command, Terminal
from debate.jobs.request import Request


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=SPEC_FILE)
    parser.add_argument("--mode", choices=["sequential", "panel"], default="sequential")
    parser.add_argument("--agents", metavar="IDS", help="who speaks, in order, such as pm,qa")
    parser.add_argument("--after", metavar="ROUND", help="the earlier round of this spec")
    parser.add_argument("--background", metavar="TEXT", help="glossary, team or constraints; later rounds keep it")
    parser.add_argument(
        "--related", metavar="FILE", action="append", help="a document that the spec must agree with; repeatable"
    )
    parser.add_argument("--question", metavar="TEXT", help="a question of your own for the panel")
    parser.add_argument(
        "--fail-on", choices=SEVERITIES, help="exit 1 if a point this serious is not fixed or dismissed"
    )


def request(arguments: Namespace, terminal: Terminal) -> Request:
    if arguments.question and arguments.mode != "panel":
        raise Refused("--question is for --mode panel.")
    ids = [name.strip() for name in (arguments.agents or "").split(",") if name.strip()]
    return replace(
        terminal.spec(arguments.file),
        job="panel" if arguments.mode == "panel" else "review",
        agents=tuple(terminal.agents(ids)),
        inputs={"question": arguments.question} if arguments.question else {},
        after=arguments.after,
        background=arguments.background,
    )


COMMAND = Command("Review a spec", add_arguments, request)
