"""The commands that only read or mark stored rounds."""

from argparse import Namespace

from debate.cli.printing import OK, print_history, print_outcome, print_round, write
from debate.service import decide, read
from debate.service.app import Viewer


def decide_point(viewer: Viewer, arguments: Namespace) -> int:
    text, who = ("", arguments.note) if arguments.kind == "ask" else (arguments.note, "")
    point = decide.decide(viewer, arguments.round, arguments.observation, arguments.kind, text, who)
    if arguments.format == "text":
        write(f"{point.id} is {point.status}.\n")
    else:
        print_round(read.latest(viewer, arguments.round), arguments.format)
    return OK


def show(viewer: Viewer, arguments: Namespace) -> int:
    return print_outcome(read.open_round(viewer, arguments.round), arguments.format)


def history(viewer: Viewer, arguments: Namespace) -> int:
    print_history(viewer, arguments.format)
    return OK
