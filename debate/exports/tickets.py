"""Observations as CSV files that trackers import."""

import re
from collections.abc import Callable, Iterable
from html import escape

from debate.core.observations import Observation
from debate.core.sources import STAND_INS
from debate.exports.csv import csv_bytes, with_headings
from debate.text.words import shortened, without_markdown

_LONGEST_TITLE = 250
_LONGEST_DESCRIPTION = 30_000
_LABEL = "spec-debate"
# Within a word, a hyphen, a plus or an underscore starts nothing.
_WIKI_MARK = re.compile(
    r"[!{}\[\]*^~|#]|\?(?=\?)|(?<=\?)\?|(?<![^\W_])[-+_]|[-+_](?![^\W_])|\((?=(?:[ynix/?]|on|off)\))|[:;](?=[()PD])"
)
_WIKI_BLOCK = re.compile(r"(?m)^(\s*(?:h[1-6]|bq))\.")
_MARKDOWN_MARK = re.compile(r"[\\\[\]<*`~]|(?<![^\W_])_|_(?![^\W_])|^[#>+-]", re.MULTILINE)


def _jira(point: Observation, title: str, description: str) -> dict[str, str]:
    priority = {"blocker": "Highest", "major": "High", "minor": "Low"}[point.severity]
    # Jira reads wiki markup, in which two backslashes break the line.
    plain = _WIKI_BLOCK.sub(
        r"\1&#46;", "&#92;".join(_WIKI_MARK.sub(r"\\\g<0>", part) for part in description.split("\\"))
    )
    return {"Summary": title, "Issue Type": "Task", "Description": plain, "Priority": priority, "Labels": _LABEL}


def _linear(point: Observation, title: str, description: str) -> dict[str, str]:
    priority = {"blocker": "Urgent", "major": "High", "minor": "Low"}[point.severity]
    plain = _MARKDOWN_MARK.sub(r"\\\g<0>", description)
    return {"Title": title, "Description": plain, "Priority": priority, "Status": "Backlog", "Labels": _LABEL}


def _azure_devops(point: Observation, title: str, description: str) -> dict[str, str]:
    priority = {"blocker": "1", "major": "2", "minor": "3"}[point.severity]
    html = escape(description, quote=False).replace("\n", "<br>")
    # Task is the one type that all of its processes have.
    return {"Work Item Type": "Task", "Title": title, "Description": html, "Priority": priority, "Tags": _LABEL}


TRACKERS: dict[str, Callable[[Observation, str, str], dict[str, str]]] = {
    "Jira": _jira,
    "Linear": _linear,
    "Azure DevOps": _azure_devops,
}


def tickets_csv(tracker: str, points: Iterable[Observation], spec_title: str) -> bytes:
    # Our own words open each cell: one that opened with @, - or + would need the guard against formulas.
    rows = [
        TRACKERS[tracker](
            point, shortened(f"{point.id}: {point.title}", _LONGEST_TITLE), _description(point, spec_title)
        )
        for point in points
    ]
    # An importer that keeps the byte order mark no longer knows the first column.
    return csv_bytes(with_headings(rows)).removeprefix("\ufeff".encode())


def _description(point: Observation, spec_title: str) -> str:
    parts = [point.text, *(f"The spec says: “{without_markdown(quote)}”" for quote in point.quotes)]
    if point.status == "accepted" and point.resolution:
        parts.append(f"Decided: {point.resolution}")
    else:
        parts.append(point.way_forward)
    if point.decision and point.decision.kind == "ask":
        parts.append(f"Waiting on {point.decision.who or 'an answer'}. {point.decision.text}".strip())
    source = f"From the review of “{spec_title}”: {point.id}, {point.severity}, raised by {point.agent_name}."
    if point.source in STAND_INS:
        source += f" {point.source}."
    return "\n\n".join(filter(None, [source, *parts]))[:_LONGEST_DESCRIPTION]
