"""The commands and their flags."""

from argparse import ArgumentParser
from importlib import import_module
from importlib.util import find_spec

from debate.jobs import job_names
from debate.jobs.command import Command
from debate.jobs.request import DEFAULT_JOB


def parser() -> ArgumentParser:
    root = ArgumentParser(
        prog="spec-debate",
        description="A panel of reviewers argues over a feature spec.",
        epilog="Exit 0: complete, or waiting for you. 1: --fail-on met. 2: refused before starting. 3: incomplete.",
    )
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, *, on_round: bool = False, prints: bool = True) -> ArgumentParser:
        subparser = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if on_round:
            subparser.add_argument("round", metavar="ROUND", help="the round's id")
        if prints:
            subparser.add_argument("--format", choices=["text", "json", "csv", "markdown"], default="text")
        return subparser

    command("app", "Serve the page and the API. Takes Streamlit's flags, such as --server.port", prints=False)

    for name in sorted(job_names(), key=lambda name: name != DEFAULT_JOB):
        if find_spec(module := f"debate.jobs.{name}.command"):
            declared: Command = import_module(module).COMMAND
            declared.add_arguments(subparser := command(name, declared.purpose))
            subparser.set_defaults(request=declared.request)

    decide = command("decide", "Record a decision on an observation", on_round=True)
    decide.add_argument("observation", metavar="OBSERVATION", help="its id, such as QA-1")
    decide.add_argument("kind", choices=["accept", "dismiss", "answer", "ask", "open"])
    decide.add_argument("--note", metavar="TEXT", default="", help="your wording, reason or answer, or who to ask")

    command("revise", "Print the spec with the accepted changes made", on_round=True, prints=False)

    finish = command("finish", "Take every recommendation, test-drive the spec, and print its clean copy", prints=False)
    finish.add_argument("source", metavar="FILE_OR_ROUND", help="a spec to review first, or the id of a round")
    finish.add_argument("--related", metavar="FILE", action="append", help="as for `review`")
    finish.add_argument("--format", choices=["markdown", "json"], default="markdown")

    ask = command(
        "ask", "Ask about a spec, say what to change in it, or give it feedback to sort", on_round=True, prints=False
    )
    ask.add_argument("text", metavar="TEXT", help="or - for standard input")
    ask.add_argument("--keep", action="store_true", help="make the changes that it suggests")
    ask.add_argument("--format", choices=["text", "json"], default="text")

    command("show", "Print a stored round", on_round=True)
    resume = command("resume", "Go on with a round that stopped, failed or is waiting", on_round=True)
    resume.add_argument("--answer", metavar="TEXT", help="the answer to its question")
    command("history", "List the rounds run from the terminal")
    command("check", "Try the key, model, streaming, structured output, images, caching and database", prints=False)
    return root
