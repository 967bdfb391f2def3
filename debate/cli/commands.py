"""What each command does. Results go to standard output; progress and errors to standard error."""

import os
import sys
import tomllib
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from debate.cli.printing import print_history, print_message, print_round, tell, write
from debate.core import progress
from debate.core.round import Round
from debate.core.standing import standing
from debate.documents import LARGEST_FILE, read_document
from debate.errors import Refused
from debate.exports.clean_copy import assumptions, for_engineers, own_document
from debate.jobs.command import Terminal
from debate.jobs.request import Request
from debate.replies.returning import lost_in
from debate.service import ask, decide, finish, read, related, reviewers, run, update
from debate.service.app import LOCAL_OWNER, Viewer, app_for
from debate.service.attached import with_document
from debate.settings import Settings, without_strays

OK, FAIL_ON_MET, INCOMPLETE = 0, 1, 3


def carry_out(arguments: Namespace) -> int:
    command = _COMMANDS.get(arguments.command, _start)
    settings = Settings.read({**os.environ, **(_pages_secrets() if command is _check else {})})
    return command(Viewer(app_for(settings), LOCAL_OWNER), arguments)


def _pages_secrets() -> dict[str, Any]:
    """From where Streamlit looks, in its order: the home folder, the current one, and beside `app.py`."""
    secrets: dict[str, Any] = {}
    for folder in dict.fromkeys([Path.home(), Path.cwd(), Path(__file__).parents[2]]):
        if (path := folder / ".streamlit" / "secrets.toml").exists():
            tell(f"With the secrets in {path}")
            try:
                secrets |= tomllib.loads(_read(str(path)).decode())
            except ValueError:
                raise Refused(f"{path} is not valid TOML.") from None
    return without_strays(secrets)


def _start(viewer: Viewer, arguments: Namespace) -> int:
    request = arguments.request(arguments, Terminal(_read, _spec, partial(reviewers.named, viewer)))
    round_id = run.start(viewer, _with_related(viewer, request, arguments))
    reader = viewer.app.settings.destination if viewer.has_model else "the checklist (no AI)"
    tell(f"Round {round_id}, with {reader}")
    for point in lost_in(read.state(viewer, round_id).round):
        tell(f"This draft loses the fix for {point.id}, so it is open again: {point.title}")
    round_ = _watch(viewer, round_id)
    code, fail_on = _shown(round_, arguments), getattr(arguments, "fail_on", None)
    return FAIL_ON_MET if code == OK and fail_on and progress.fails(round_, fail_on) else code


def _decide(viewer: Viewer, arguments: Namespace) -> int:
    text, who = ("", arguments.note) if arguments.kind == "ask" else (arguments.note, "")
    point = decide.decide(viewer, arguments.round, arguments.observation, arguments.kind, text, who)
    if arguments.format == "text":
        write(f"{point.id} is {point.status}.\n")
    else:
        print_round(read.latest(viewer, arguments.round), arguments.format)
    return OK


def _revise(viewer: Viewer, arguments: Namespace) -> int:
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


def _finish(viewer: Viewer, arguments: Namespace) -> int:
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


def _ask(viewer: Viewer, arguments: Namespace) -> int:
    before = read.latest(viewer, arguments.round)
    key = ask.ask(viewer, before.id, read_document(_read("-")).text if arguments.text == "-" else arguments.text)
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


def _show(viewer: Viewer, arguments: Namespace) -> int:
    return _shown(read.open_round(viewer, arguments.round), arguments)


def _resume(viewer: Viewer, arguments: Namespace) -> int:
    round_ = read.open_round(viewer, arguments.round)
    if not round_.question or arguments.answer is not None:
        run.resume(viewer, round_.id, arguments.answer)
    return _shown(_watch(viewer, round_.id, round_), arguments)


def _history(viewer: Viewer, arguments: Namespace) -> int:
    print_history(viewer, arguments.format)
    return OK


def _check(viewer: Viewer, _: Namespace) -> int:
    from debate.service.check import check_up

    results = check_up(viewer)
    write("".join(f"{'ok' if result.worked else 'FAILED':<8}{result.name}: {result.detail}\n" for result in results))
    return OK if all(result.worked for result in results) else INCOMPLETE


_COMMANDS: dict[str, Callable[[Viewer, Namespace], int]] = {
    "decide": _decide,
    "revise": _revise,
    "finish": _finish,
    "ask": _ask,
    "show": _show,
    "resume": _resume,
    "history": _history,
    "check": _check,
}


def _read(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"{name} cannot be read: {error.strerror}.") from None


def _spec(name: str) -> Request:
    data = _read(name)
    document = read_document(data)
    for note in document.left_out:
        tell(note)
    return with_document(Request(document.text, files={} if document.kind == "text" else {"original": data}), document)


def _with_related(viewer: Viewer, request: Request, arguments: Namespace) -> Request:
    ids = []
    for name in getattr(arguments, "related", None) or ():
        document = read_document(_read(name))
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


def _shown(round_: Round, arguments: Namespace) -> int:
    print_round(round_, arguments.format)
    if round_.question:
        tell(f"To go on: spec-debate resume {round_.id} --answer TEXT")
    elif round_.unranked:
        tell(f"To have the points ranked: spec-debate resume {round_.id}")
    elif round_.resumable:
        tell(f"{round_.problem} The round is not complete. To go on: spec-debate resume {round_.id}".strip())
    return OK if round_.status in ("complete", "waiting") else INCOMPLETE
