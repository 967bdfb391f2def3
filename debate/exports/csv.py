"""Observations as a table that spreadsheets open safely."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, tzinfo
from io import StringIO

from debate.core.observations import Observation
from debate.core.round import Round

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
    "note": "Her wording, answer or reason, or why the point was closed",
    "who": "Who was asked",
    "standing": "`new`, `still open`, `fixed` or `settled`",
    "source": "The model that raised it, `Checklist (no AI)` and the rule, or another source in words",
    "round_status": "Anything but `complete` means that points may be missing",
    "round_number": "The round's place among those of its spec, from 1",
    "assumed": "`yes` if Finish it for me took the decision, and she has yet to confirm it",
}
_FORMULA = re.compile(r"[\t\r\n]|[\s\ufeff\u200b]*[=+\-@＝＋－＠]")


def _row(round_: Round, point: Observation, zone: tzinfo) -> dict[str, str]:
    decision = point.decision
    note = decision.text if decision else point.closed_reason
    if decision and round_.edited(point) is not None:
        note = round_.outcome(point)
    return {
        "round": round_.id,
        "time": round_.created.astimezone(zone).isoformat(sep=" ", timespec="seconds"),
        "spec": round_.title,
        "id": point.id,
        "reviewer": point.agent_name,
        "tag": point.tag,
        "severity": point.severity,
        "title": point.title,
        "text": point.text,
        "quotes": "\n\n".join([*point.quotes, *(f"{cited.document}: {cited.quote}" for cited in point.cited)]),
        "way_forward": point.way_forward,
        "status": point.status,
        "decision": decision.kind if decision else "",
        "note": note,
        "who": decision.who if decision else "",
        "standing": point.standing,
        "source": f"{point.source}: {point.rule}" if point.rule else point.source,
        "round_status": round_.status,
        "round_number": str(round_.number),
        "assumed": "yes" if point.assumed else "",
    }


def observation_rows(rounds: Iterable[Round], zone: tzinfo = UTC) -> Iterator[list[str]]:
    yield list(COLUMNS)
    for round_ in rounds:
        for point in round_.observations:
            row = _row(round_, point, zone)
            yield [row[name] for name in COLUMNS]


def with_headings(records: Sequence[Mapping[str, object]]) -> Rows:
    """Records with the same keys in the same order, as rows under those keys."""
    return [list(records[0]), *(list(record.values()) for record in records)] if records else []


def csv_bytes(rows: Rows, separator: str = ",") -> bytes:
    """UTF-8 with a BOM, which Excel needs. An apostrophe goes before any text that could run as a formula."""
    text = StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
