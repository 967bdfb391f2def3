"""The commands that read files, or start a round or a side request and wait for it."""

import sys
from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from debate.cli.printing import FAIL_ON_MET, INCOMPLETE, OK, print_message, print_outcome, print_round, tell, write
from debate.core import progress
from debate.core.round import Round
from debate.core.standing import standing
from debate.documents import LARGEST_FILE, read_document
from debate.errors import Refused
from debate.exports.clean_copy import assumptions, for_engineers, own_document
from debate.jobs.command import Terminal
from debate.jobs.request import Request
from debate.replies.returning import lost_in
from debate.service import ask, finish, read, related, reviewers, run, update
from debate.service.app import Viewer
from debate.service.attached import with_document


def start(viewer: Viewer, arguments: Namespace) -> int:
    request = arguments.request(arguments, Terminal(read_file, _spec, partial(reviewers.named, viewer)))
    round_id = run.start(viewer, _with_related(viewer, request, arguments))
    reader = viewer.app.settings.destination if viewer.has_model else "the checklist (no AI)"
    tell(f"Round {round_id}, with {reader}")
    for point in lost_in(read.state(viewer, round_id).round):
        tell(f"This draft loses the fix for {point.id}, so it is open again: {point.title}")
    round_ = _watch(viewer, round_id)
    code, fail_on = print_outcome(round_, arguments.format), getattr(arguments, "fail_on", None)
    return FAIL_ON_MET if code == OK and fail_on and progress.fails(round_, fail_on) else code


def revise(viewer: Viewer, arguments: Namespace) -> int:
    round_ = read.latest(viewer, arguments.round)
    if round_.unwritten:
        update.update_spec(viewer, round_.id)
        round_ = _watch(viewer, round_.id, round_)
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
        tell(f"Conflict ({', '.join(conflict.between)}): {conflict.title} Decide {conflict.id} to settle it.")
    write(own_document(round_), exactly=True)
    return OK


def finish_spec(viewer: Viewer, arguments: Namespace) -> int:
    round_id = arguments.source
    if round_id == "-" or Path(round_id).exists() or not round_id.isalnum():
        request = _spec(round_id)
        if not viewer.has_model:
            raise Refused("This needs an AI model. Set ANTHROPIC_API_KEY first.")
        round_id = run.start(viewer, _with_related(viewer, request, arguments))
        tell(f"Round {round_id}, with {viewer.app.settings.destination}")
    elif (last := read.latest(viewer, round_id)).status != "complete" and not last.question:
        run.resume(viewer, round_id := last.id)
    round_ = _watch(viewer, read.latest(viewer, round_id).id)
    if round_.status == "complete":
        tell(f"Finishing it will cost about ${finish.forecast(viewer, round_, 'finish'):.2f}.")
        finish.start(viewer, round_.id, "finish")
        round_ = _watch(viewer, round_.id, round_)
    ended = round_.requests.get("finish")
    if not (ended and ended.status == "complete"):
        tell(f"{ended.problem if ended else round_.problem} To go on: spec-debate finish {round_.id}".strip())
        return INCOMPLETE
    for doubt in round_.clean_copy.doubts if round_.clean_copy else ():
        tell(f"Check: {doubt}")
    for point in assumptions(round_):
        tell(f"Assumed ({point.id}): {round_.outcome(point)}")
    tell(f"{standing(round_).headline}.")
    if arguments.format == "json":
        print_round(round_, "json")
    else:
        write(for_engineers(round_), exactly=True)
    return OK


def ask_about(viewer: Viewer, arguments: Namespace) -> int:
    before = read.latest(viewer, arguments.round)
    key = ask.ask(viewer, before.id, read_document(read_file("-")).text if arguments.text == "-" else arguments.text)
    round_ = _watch(viewer, before.id, before)
    message = next(message for message in round_.conversation if message.key == key)
    if not message.answer:
        tell(round_.requests[key].problem or "It was stopped before it answered.")
        return INCOMPLETE
    if arguments.keep and message.suggestions:
        ask.settle_suggestions(viewer, round_.id, [one.id for one in message.suggestions], keep=True)
        message = next(one for one in read.latest(viewer, round_.id).conversation if one.key == key)
    elif message.suggestions:
        tell("Nothing is changed. Ask with --keep to have the suggestions made.")
    print_message(round_, message, arguments.format)
    return OK


def resume(viewer: Viewer, arguments: Namespace) -> int:
    round_ = read.open_round(viewer, arguments.round)
    if not round_.question or arguments.answer is not None:
        run.resume(viewer, round_.id, arguments.answer)
    return print_outcome(_watch(viewer, round_.id, round_), arguments.format)


def read_file(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"{name} cannot be read: {error.strerror}.") from None


def _spec(name: str) -> Request:
    data = read_file(name)
    document = read_document(data)
    for note in document.left_out:
        tell(note)
    return with_document(Request(document.text, files={} if document.kind == "text" else {"original": data}), document)


def _with_related(viewer: Viewer, request: Request, arguments: Namespace) -> Request:
    ids = []
    for name in getattr(arguments, "related", None) or ():
        document = read_document(read_file(name))
        for note in document.left_out:
            tell(f"{name}: {note}")
        ids.append(related.keep(viewer, Path(name).name, document.text))
    if ids and not viewer.has_model:
        tell("The checklist does not read related documents.")
    return replace(request, related=tuple(ids)) if ids else request


def _watch(viewer: Viewer, round_id: str, before: Round | None = None) -> Round:
    told = {(turn.key, turn.sequence, turn.status) for turn in (*before.debate, *before.asides)} if before else set()
    waits: set[str] = set()

    def show(round_: Round) -> None:
        nonlocal waits
        for turn in (*round_.debate, *round_.asides):
            if (news := (turn.key, turn.sequence, turn.status)) not in told:
                told.add(news)
                if turn.status == "speaking":
                    tell(f"{turn.agent.name} is reading…")
                elif turn.problem:
                    tell(f"{turn.agent.name} could not finish: {turn.problem}")
        for why in set(round_.delays.values()) - waits - {""}:
            tell(why)
        waits = set(round_.delays.values())

    try:
        return read.finished(viewer, round_id, show)
    except KeyboardInterrupt:
        run.stop(viewer, round_id)
        return read.open_round(viewer, round_id)
