"""`spec-debate options`"""

from argparse import ArgumentParser, Namespace

from debate.jobs.command import Command, Terminal
from debate.jobs.request import Request


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("question", metavar="QUESTION")
    parser.add_argument("--option", metavar="TEXT", action="append", default=[], help="give two to four")
    parser.add_argument("--background", metavar="TEXT", default="", help="what the advocates may cite")


def request(arguments: Namespace, terminal: Terminal) -> Request:
    return Request(
        arguments.background, "options", inputs={"question": arguments.question, "options": arguments.option}
    )


COMMAND = Command("Choose between options", add_arguments, request)
