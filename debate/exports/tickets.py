"""Stories as CSV files that trackers import."""

import re
from collections.abc import Callable, Sequence
from html import escape

from debate.core.derived import Story
from debate.core.round import Round
from debate.core.situations import Situation, by_story
from debate.exports.clean_copy import ASSUMED
from debate.exports.csv import csv_bytes, with_headings
from debate.exports.hand_off import size_of
from debate.text.words import shortened

_LONGEST_TITLE = 250
_LONGEST_DESCRIPTION = 30_000
# Within a word, a hyphen, a plus or an underscore starts nothing.
_WIKI_MARK = re.compile(
    r"[!{}\[\]*^~|#]|\?(?=\?)|(?<=\?)\?|(?<![^\W_])[-+_]|[-+_](?![^\W_])|\((?=(?:[ynix/?]|on|off)\))|[:;](?=[()PD])"
)
_WIKI_BLOCK = re.compile(r"(?m)^(\s*(?:h[1-6]|bq))\.")
_MARKDOWN_MARK = re.compile(r"[\\\[\]<*`~]|(?<![^\W_])_|_(?![^\W_])|^[#>+-]", re.MULTILINE)


def _jira(story: Story, title: str, description: str) -> dict[str, str]:
    # Jira reads wiki markup, in which two backslashes break the line.
    plain = _WIKI_BLOCK.sub(
        r"\1&#46;", "&#92;".join(_WIKI_MARK.sub(r"\\\g<0>", part) for part in description.split("\\"))
    )
    return {"Summary": title, "Issue Type": "Story", "Description": plain, "Labels": _label(story)}


def _linear(story: Story, title: str, description: str) -> dict[str, str]:
    plain = _MARKDOWN_MARK.sub(r"\\\g<0>", description)
    return {"Title": title, "Description": plain, "Status": "Backlog", "Labels": _label(story)}


def _azure_devops(story: Story, title: str, description: str) -> dict[str, str]:
    html = escape(description, quote=False).replace("\n", "<br>")
    # Task is the one type that all of its processes have.
    return {"Work Item Type": "Task", "Title": title, "Description": html, "Tags": _label(story)}


def _label(story: Story) -> str:
    return f"size-{story.size}" if story.size else "spec-debate"


TRACKERS: dict[str, Callable[[Story, str, str], dict[str, str]]] = {
    "Jira": _jira,
    "Linear": _linear,
    "Azure DevOps": _azure_devops,
}


def tickets_csv(tracker: str, round_: Round) -> bytes:
    # Our own words open each cell: one that opened with @, - or + would need the guard against formulas.
    rows = [
        TRACKERS[tracker](
            story, shortened(f"{story.id}: {story.title}", _LONGEST_TITLE), _description(round_, story, tests)
        )
        for story, tests in by_story(round_)
    ]
    # An importer that keeps the byte order mark no longer knows the first column.
    return csv_bytes(with_headings(rows)).removeprefix("\ufeff".encode())


def _description(round_: Round, story: Story, tests: Sequence[Situation]) -> str:
    source = f"From the spec “{round_.title}”." + ("" if round_.source.calls_a_model else f" {round_.source.label}.")
    listed = [f"{one.test.id} {one.sentence}{ASSUMED if one.assumed else ''}" for one in tests]
    text = "\n\n".join(filter(None, [source, story.text, size_of(story), "Acceptance tests:", *listed]))
    more = "\n\nThe rest is in the file for a coding agent."
    return text if len(text) <= _LONGEST_DESCRIPTION else text[: _LONGEST_DESCRIPTION - len(more)] + more
