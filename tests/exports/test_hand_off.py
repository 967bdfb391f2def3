import csv
import io

import pytest

from debate.core import derived
from debate.core.edits import Edit
from debate.core.round import Round
from debate.exports.changes import change_list, formatted_page
from debate.exports.tickets import TRACKERS, tickets_csv
from tests.support.files import edit

SPEC = """# Cards

Cards expire soon
and cannot be refunded.

## Caps

| Plan | Cap |
| --- | --- |
| Free | None |

## Steps

- Pick
- Pay
"""


def insertion(at, text):
    return Edit(id="new", start=at, end=at, after=text)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_changes_are_listed_by_section_as_whole_paragraphs(line_end):
    spec = SPEC.replace("\n", line_end)
    edits = [
        insertion(len(spec), "- Send"),
        edit(spec, "None", "10", "QA-3"),
        edit(spec, "soon", "in a year", "QA-1"),
        edit(spec, "cannot", "can", "QA-2"),
        insertion(spec.index("## Steps"), "Caps reset monthly.\n\n"),
    ]
    paragraph, row, added, last = change_list(spec, edits)
    assert (paragraph.section, paragraph.observations) == ("Cards", ("QA-1", "QA-2"))
    assert paragraph.after == f"Cards expire in a year{line_end}and can be refunded."
    assert (row.section, row.before) == ("Caps", "| Free | None |")
    assert "<td>10</td>" in row.html
    assert "Plan" not in row.html
    assert (added.section, added.before, added.after) == ("Caps", "", "Caps reset monthly.")
    assert (last.section, last.before, last.after, last.follows) == ("Steps", "", "- Send", "- Pay")


def test_the_formatted_copy_has_her_structure_and_runs_nothing():
    page = formatted_page(SPEC.replace("# Cards", "# Cards </title><script>") + "![x](https://example.com/x.png)")
    assert all(tag in page for tag in ("<h2>Caps</h2>", "<li>Pick</li>", "<td>Free</td>"))
    assert not any(tag in page for tag in ("<script", "<img"))


def with_stories(*stories, tests=()):
    drive = derived.Drive(stories=stories, tests=tests)
    return Round.model_construct(title="Cards", spec=SPEC, backend="claude", drive=drive)


@pytest.mark.parametrize(
    ("tracker", "title", "labels", "outcome"),
    [
        ("Jira", "Summary", "Labels", "a < \\[b\\]"),
        ("Linear", "Title", "Labels", "a \\< \\[b\\]"),
        ("Azure DevOps", "Title", "Tags", "a &lt; [b]"),
    ],
)
def test_tickets_speak_each_trackers_language(tracker, title, labels, outcome):
    round_ = with_stories(
        derived.Story(id="S1", title="Buy a card", size="M", why_size="One form", depends_on=("Billing",)),
        derived.Story(id="S2", title="=1+1\n" + "long " * 99),
        tests=(derived.Test(id="T1.1", story="S1", given="a card", when="it is bought", then="a < [b]"),),
    )
    first, second = csv.DictReader(io.StringIO(tickets_csv(tracker, round_).decode(), newline=""))
    assert (first[title], first[labels]) == ("S1: Buy a card", "size-M")
    for words in (outcome, "T1.1 Given a card", "Size M: One form. Depends on: Billing.", "“Cards”"):
        assert words in first["Description"]
    assert second[title].startswith("S2: =1+1 long")
    assert len(second[title]) <= 255
    assert "T1.1" not in second["Description"]


@pytest.mark.parametrize("tracker", TRACKERS)
@pytest.mark.parametrize("start", "@-+=")
def test_a_ticket_needs_no_guard_against_formulas(tracker, start):
    round_ = with_stories(derived.Story(id="S1", title=f"{start}mentions", text=f"{start}44 numbers"))
    _, cells = csv.reader(io.StringIO(tickets_csv(tracker, round_).decode(), newline=""))
    assert f"S1: {start}mentions" in cells
    assert all(cell[0].isalnum() for cell in cells)


def test_jira_shows_her_marks_as_they_are():
    said = "A well-known a*b*2 is -5- or _x_ (x) at C:\\d | 10^6^??\nh1. Not a heading"
    round_ = with_stories(derived.Story(id="S1", title="Buy a card", text=said))
    (row,) = csv.DictReader(io.StringIO(tickets_csv("Jira", round_).decode(), newline=""))
    assert row["Description"].endswith(
        "A well-known a\\*b\\*2 is \\-5\\- or \\_x\\_ \\(x) at C:&#92;d \\| 10\\^6\\^\\?\\?\nh1&#46; Not a heading"
        "\n\nAcceptance tests:"
    )
