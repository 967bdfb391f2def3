"""`spec-debate draft`"""

from argparse import ArgumentParser, Namespace

from debate.jobs.command import Command, Terminal
from debate.jobs.request import Request


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("idea", metavar="IDEA")
    parser.add_argument("--kind", choices=["spec", "page"], default="spec")
    parser.add_argument("--image", metavar="FILE", help="a reference image")


def request(arguments: Namespace, terminal: Terminal) -> Request:
    files = {"reference": terminal.file(arguments.image)} if arguments.image else {}
    return Request(arguments.idea, "draft", inputs={"kind": arguments.kind}, files=files)


COMMAND = Command("Draft a spec or a landing page from an idea", add_arguments, request)
