"""`spec-debate prune`"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from debate.jobs.command import SPEC_FILE, Command, Terminal
from debate.jobs.request import Request


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=SPEC_FILE)


def request(arguments: Namespace, terminal: Terminal) -> Request:
    return replace(terminal.spec(arguments.file), job="prune")


COMMAND = Command("Cut a spec's scope", add_arguments, request)
