"""What each command does. Results go to standard output; progress and errors to standard error."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from debate.cli.printing import print_history, print_round, tell, write
from debate.core import progress
from debate.core.events import TurnEnded, TurnStarted
from debate.core.round import Round
from debate.documents import LARGEST_FILE, read_document
from debate.errors import Refused
from debate.service import decide as deciding
from debate.service import update as revising
from debate.service import read, reviewers
from debate.service import run as running
from debate.service.app import LOCAL_OWNER, Viewer, app_for
from debate.service.run import Request
from debate.settings import Settings

OK, FAIL_ON_MET, INCOMPLETE = 0, 1, 3


def run(arguments: Namespace) -> int:
    return COMMANDS[arguments.command](Viewer(app_for(Settings.read(os.environ)), LOCAL_OWNER), arguments)


def review(viewer: Viewer, arguments: Namespace) -> int:
    if arguments.question and arguments.mode != "panel":
        raise Refused("--question is for --mode panel.")
    ids = [name.strip() for name in (arguments.agents or "").split(",") if name.strip()]
    spec, files = _spec(arguments.file)
    request = Request(
        spec,
        format="panel" if arguments.mode == "panel" else "review",
        agents=tuple(reviewers.named(viewer, ids)),
        inputs={"question": arguments.question} if arguments.question else {},
        after=arguments.after,
        background=arguments.background,
        files=files,
    )
    round_ = _play(viewer, request)
    code = _shown(round_, arguments)
    return FAIL_ON_MET if code == OK and arguments.fail_on and progress.fails(round_, arguments.fail_on) else code


def options(viewer: Viewer, arguments: Namespace) -> int:
    inputs = {"question": arguments.question, "options": arguments.option}
    return _shown(_play(viewer, Request(arguments.background, "options", inputs=inputs)), arguments)


def prune(viewer: Viewer, arguments: Namespace) -> int:
    spec, files = _spec(arguments.file)
    return _shown(_play(viewer, Request(spec, "prune", files=files)), arguments)


def draft(viewer: Viewer, arguments: Namespace) -> int:
    files = {"reference": _read(arguments.image)} if arguments.image else {}
    request = Request(arguments.idea, "draft", inputs={"kind": arguments.kind}, files=files)
    return _shown(_play(viewer, request), arguments)


def decide(viewer: Viewer, arguments: Namespace) -> int:
    text, who = ("", arguments.note) if arguments.kind == "ask" else (arguments.note, "")
    observation = deciding.decide(viewer, arguments.round, arguments.observation, arguments.kind, text, who)
    if arguments.format == "text":
        write(f"{observation.id} is {observation.status}.\n")
    else:
        print_round(read.open_round(viewer, arguments.round), arguments.format)
    return OK


def revise(viewer: Viewer, arguments: Namespace) -> int:
    round_ = read.open_round(viewer, arguments.round)
    if round_.unwritten:
        revising.update_spec(viewer, round_.id)
        round_ = _watch(viewer, round_.id, round_.sequence)
    if round_.unwritten:
        tell("The spec was not updated. Your decisions are saved; run this again to retry.")
        return INCOMPLETE
    if not round_.accepted:
        tell("Nothing is accepted, so the spec is unchanged.")
    for edit in round_.edits:
        names = ", ".join(edit.observations)
        if edit.problem:
            tell(f"Not applied ({names}): {edit.problem}")
        elif edit.unsourced:
            tell(f"Check {', '.join(edit.unsourced)} ({names}): it is in neither the spec nor a decision.")
    for conflict in round_.conflicts:
        tell(f"Conflict ({', '.join(conflict.observations)}): {conflict.reason}")
    write(round_.revised_spec, exactly=True)
    return OK


def show(viewer: Viewer, arguments: Namespace) -> int:
    return _shown(read.open_round(viewer, arguments.round), arguments)


def resume(viewer: Viewer, arguments: Namespace) -> int:
    round_ = read.open_round(viewer, arguments.round)
    if not round_.question or arguments.answer is not None:
        running.resume(viewer, round_.id, arguments.answer)
    return _shown(_watch(viewer, round_.id, round_.sequence), arguments)


def history(viewer: Viewer, arguments: Namespace) -> int:
    print_history(viewer, arguments.format)
    return OK


def check(viewer: Viewer, _: Namespace) -> int:
    from debate.service.check import check_up

    results = check_up(viewer)
    write("".join(f"{'ok' if each.worked else 'FAILED':<8}{each.name}: {each.detail}\n" for each in results))
    return OK if all(each.worked for each in results) else INCOMPLETE


COMMANDS: dict[str, Callable[[Viewer, Namespace], int]] = {
    each.__name__: each for each in (review, options, prune, draft, decide, revise, show, resume, history, check)
}


def _read(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"{name} cannot be read: {error.strerror}.") from None


def _spec(name: str) -> tuple[str, dict[str, bytes]]:
    data = _read(name)
    document = read_document(data)
    for note in document.left_out:
        tell(note)
    return document.text, {} if document.kind == "text" else {"original": data}


def _play(viewer: Viewer, request: Request) -> Round:
    round_id = running.start(viewer, request)
    reader = viewer.app.settings.destination if viewer.has_model else "the checklist (no AI)"
    tell(f"Round {round_id}, with {reader}")
    return _watch(viewer, round_id, 0)


def _watch(viewer: Viewer, round_id: str, sequence: int) -> Round:
    names = {}
    try:
        for _, _, event in read.follow(viewer, round_id, sequence):
            if isinstance(event, TurnStarted):
                names[event.seat.key] = event.seat.agent.name
                tell(f"{event.seat.agent.name} is reading…")
            elif isinstance(event, TurnEnded) and event.problem:
                tell(f"{names.get(event.key, 'A reviewer')} could not finish: {event.problem}")
    except KeyboardInterrupt:
        running.stop(viewer, round_id)
    return read.open_round(viewer, round_id)


def _shown(round_: Round, arguments: Namespace) -> int:
    print_round(round_, arguments.format)
    if round_.question:
        tell(f"To go on: spec-debate resume {round_.id} --answer TEXT")
    elif round_.resumable:
        tell(f"{round_.problem} The round is not complete. To go on: spec-debate resume {round_.id}".strip())
    return OK if round_.status in ("complete", "waiting") else INCOMPLETE
