"""Writing to the terminal. Results go to standard output; progress and errors to standard error."""

import json
import os
import re
import sys
from typing import TextIO

from debate.core.conversation import Message
from debate.core.round import Round
from debate.exports.csv import cell_rows, csv_bytes, csv_pieces
from debate.exports.json import message_json, round_json, summary_json
from debate.exports.report import escaped
from debate.history.specs import Row
from debate.jobs import results
from debate.service import read
from debate.service.app import Viewer
from debate.service.history import in_full
from debate.text.tables import pipe_table

OK, FAIL_ON_MET, INCOMPLETE = 0, 1, 3
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # In a spec or a reply, these could drive the terminal.


def tell(message: str) -> None:
    _send(sys.stderr, _CONTROL.sub("", message) + "\n")


def write(text: str, exactly: bool = False) -> None:
    _send(sys.stdout, text if exactly and not sys.stdout.isatty() else _CONTROL.sub("", text))


def _send(stream: TextIO, text: str) -> None:
    try:
        stream.buffer.write(text.encode(errors="replace"))
        stream.buffer.flush()
    except BrokenPipeError:  # The reader, such as `head`, has seen enough. The exit code still has to be true.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _write_json(value: object) -> None:
    write(json.dumps(value, ensure_ascii=False, indent=2) + "\n", exactly=True)


def print_round(round_: Round, form: str) -> None:
    if form == "json":
        _write_json(round_json(round_))
    elif form == "csv":
        write(csv_bytes(results.table(round_)).decode(), exactly=True)
    else:
        write(results.as_markdown(round_) if form == "markdown" else results.as_text(round_))


def print_outcome(round_: Round, form: str) -> int:
    """Print the round and how to go on with it, and return the exit code."""
    print_round(round_, form)
    if round_.question:
        tell(f"To go on: spec-debate resume {round_.id} --answer TEXT")
    elif round_.unranked:
        tell(f"To have the points ranked: spec-debate resume {round_.id}")
    elif round_.resumable:
        tell(f"{round_.problem} The round is not complete. To go on: spec-debate resume {round_.id}".strip())
    return OK if round_.status in ("complete", "waiting") else INCOMPLETE


def print_message(round_: Round, message: Message, form: str) -> None:
    if form == "json":
        _write_json(message_json(message))
        return
    lines = [message.answer, *(f"“{quote}”" for quote in message.quotes)]
    lines += [f"{cited.document}: “{cited.quote}”" for cited in message.cited]
    lines += [f"{point.id} ({point.agent_name}) {point.title}" for point in map(round_.observation, message.points)]
    lines += [f"At “{one.passage}”, {one.action.replace('_', ' ')}: {one.text}" for one in message.suggestions]
    write("\n".join([*lines, *([f"\nA reply to send:\n{message.reply}"] if message.reply else [])]) + "\n")


def print_history(viewer: Viewer, form: str) -> None:
    summaries = read.history(viewer)
    if form == "json":
        _write_json(list(map(summary_json, summaries)))
    elif form == "csv":
        points = (Row(summary, point) for summary in summaries for point in summary.points)
        for piece in csv_pieces(cell_rows(in_full(viewer, points))):
            write(piece.decode(), exactly=True)
    elif not summaries:
        tell("No rounds yet. Start one with: spec-debate review FILE")
    else:
        rows = [["Round", "When", "Status", "Points", "Accepted", "Dismissed", "Spec"]]
        for summary in summaries:
            counts = map(str, (summary.observations, summary.accepted, summary.dismissed))
            rows.append(
                [summary.id, f"{summary.created.astimezone():%Y-%m-%d %H:%M}", summary.status, *counts, summary.title]
            )
        if form == "markdown":
            write(pipe_table(rows, escaped) + "\n")
        else:
            write("".join("{:<14}{:<18}{:<13}{:<8}{:<10}{:<11}{}\n".format(*row) for row in rows))
