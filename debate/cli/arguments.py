"""The commands and their flags."""

from argparse import ArgumentParser

from debate.core.observations import SEVERITIES


def parser() -> ArgumentParser:
    root = ArgumentParser(
        prog="spec-debate",
        description="A panel of reviewers argues over a feature spec.",
        epilog="Exit 0: complete, or waiting for you. 1: --fail-on met. 2: refused before starting. 3: incomplete.",
    )
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, *, on_round: bool = False, prints: bool = True) -> ArgumentParser:
        each = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if on_round:
            each.add_argument("round", metavar="ROUND", help="the round's id")
        if prints:
            each.add_argument("--format", choices=["text", "json", "csv", "markdown"], default="text")
        return each

    command("app", "Serve the page and the API. Takes Streamlit's flags, such as --server.port", prints=False)

    review = command("review", "Review a spec")
    review.add_argument("file", metavar="FILE", help="Markdown, text, Word, PDF or HTML; - for standard input")
    review.add_argument("--mode", choices=["sequential", "panel"], default="sequential")
    review.add_argument("--agents", metavar="IDS", help="who speaks, in order, such as pm,qa")
    review.add_argument("--after", metavar="ROUND", help="the earlier round of this spec")
    review.add_argument("--background", metavar="TEXT", help="glossary, team or constraints; later rounds keep it")
    review.add_argument("--question", metavar="TEXT", help="a question of your own for the panel")
    review.add_argument(
        "--fail-on", choices=SEVERITIES, help="exit 1 if a point this serious is not fixed or dismissed"
    )

    decide = command("decide", "Record a decision on an observation", on_round=True)
    decide.add_argument("observation", metavar="OBSERVATION", help="its id, such as QA-1")
    decide.add_argument("kind", choices=["accept", "dismiss", "answer", "ask", "open"])
    decide.add_argument("--note", metavar="TEXT", default="", help="your wording, reason or answer, or who to ask")

    command("revise", "Print the spec with the accepted changes made", on_round=True, prints=False)

    options = command("options", "Choose between options")
    options.add_argument("question", metavar="QUESTION")
    options.add_argument("--option", metavar="TEXT", action="append", default=[], help="give two to four")
    options.add_argument("--background", metavar="TEXT", default="", help="what the advocates may cite")

    prune = command("prune", "Cut a spec's scope")
    prune.add_argument("file", metavar="FILE", help="as for review")

    draft = command("draft", "Draft a spec or a landing page from an idea")
    draft.add_argument("idea", metavar="IDEA")
    draft.add_argument("--kind", choices=["spec", "page"], default="spec")
    draft.add_argument("--image", metavar="FILE", help="a reference image")

    command("show", "Print a stored round", on_round=True)
    resume = command("resume", "Go on with a round that stopped, failed or is waiting", on_round=True)
    resume.add_argument("--answer", metavar="TEXT", help="the answer to its question")
    command("history", "List the rounds run from the terminal")
    command("check", "Try the key, model, streaming, structured output, caching and database", prints=False)
    return root
