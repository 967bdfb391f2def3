"""Observations as a table that spreadsheets open safely."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, tzinfo
from io import StringIO
from itertools import islice

from debate.core.cells import Cells, cells_of
from debate.core.round import Round
from debate.core.summary import Summary

Rows = Iterable[Sequence[object]]
"""The first row holds the headings."""

COLUMNS = {
    "round": "The round's id",
    "time": "When the round started, with its offset from UTC",
    "spec": "The spec's title",
    "id": "The observation's id, the same in every round of its spec",
    "reviewer": "Who raised it",
    "tag": "Its kind",
    "severity": "`blocker`, `major` or `minor`",
    "title": "The problem in a line",
    "text": "Why it matters",
    "quotes": "Passages of the spec, then any of related documents after their names, with blank lines between",
    "way_forward": "The fix, the options or the question",
    "status": "`open`, `accepted`, `dismissed`, `waiting`, `fixed` or `closed`",
    "decision": "`accept`, `dismiss`, `answer` or `ask`",
    "note": "Your wording, answer or reason, or why the point was closed",
    "who": "Who was asked",
    "standing": "`new`, `still open`, `fixed` or `settled`",
    "source": "The model that raised it, `Checklist (no AI)` and the rule, or another source in words",
    "round_status": "Anything but `complete` means that points may be missing",
    "round_number": "The round's place among those of its spec, from 1",
    "assumed": "`yes` if Finish it for me took the decision, and you have yet to confirm it",
}
_FORMULA = re.compile(r"[\t\r\n]|[\s\ufeff\u200b]*[=+\-@＝＋－＠]")
_ROWS_AT_ONCE = 100


def observation_rows(rounds: Iterable[Round], zone: tzinfo = UTC) -> Iterator[list[str]]:
    return cell_rows(((round_, cells_of(round_)) for round_ in rounds), zone)


def cell_rows(rounds: Iterable[tuple[Round | Summary, Iterable[Cells]]], zone: tzinfo = UTC) -> Iterator[list[str]]:
    yield list(COLUMNS)
    for round_, points in rounds:
        time = round_.created.astimezone(zone).isoformat(sep=" ", timespec="seconds")
        before, after = (round_.id, time, round_.title), (round_.status, str(round_.number))
        for *cells, assumed in points:
            yield [*before, *cells, *after, assumed]


def with_headings(records: Sequence[Mapping[str, object]]) -> Rows:
    """Records with the same keys in the same order, as rows under those keys."""
    return [list(records[0]), *(list(record.values()) for record in records)] if records else []


def csv_bytes(rows: Rows, separator: str = ",") -> bytes:
    return b"".join(csv_pieces(rows, separator))


def csv_pieces(rows: Rows, separator: str = ",") -> Iterator[bytes]:
    """UTF-8 with a BOM, which Excel needs. An apostrophe goes before any text that could run as a formula."""
    safe = ([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows)
    yield codecs.BOM_UTF8
    while batch := list(islice(safe, _ROWS_AT_ONCE)):
        text = StringIO()
        csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(batch)
        yield text.getvalue().encode()
