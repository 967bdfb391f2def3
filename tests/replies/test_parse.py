from pathlib import Path
from typing import Literal

import pytest
from pydantic import BaseModel

from debate.core.agents import get_agent
from debate.replies.parse import read_data, read_reply
from debate.text.words import as_shown
from tests.support.samples import PM_REPLY, QA_REPLY, SPEC

TAGS = get_agent("qa").tags


def read(text, **options):
    return read_reply(text, SPEC, TAGS, **options)


def test_every_field_of_an_observation_is_read():
    window, goal = read(PM_REPLY).findings
    assert (window.tag, window.severity, window.title) == (
        "REQUIREMENT",
        "blocker",
        "The pickup window has two lengths",
    )
    assert window.quotes[1] == "Staff empty uncollected lockers after **5 days**."
    assert [(option.text, option.consequence, option.recommended) for option in window.options] == [
        ("Readers have 5 days to collect a book.", "Matches the staff routine.", True),
        ("Staff empty lockers after 3 days.", "Frees lockers sooner.", False),
    ]
    assert goal.fix == "Report the share of reservations collected from lockers."
    asked = read(QA_REPLY).findings[0]
    assert asked.who_knows == "Front desk"
    assert read("[COMPLEXITY] minor: Big\nWhy: Parts.\nSize: XL").findings[0].size == "XL"


@pytest.mark.parametrize(
    "line",
    [
        "[EDGE_CASE]: Doors can jam.",
        "[EDGE_CASE] Doors can jam.",
        "**[EDGE_CASE]**: Doors can jam.",
        "**[EDGE_CASE]:** Doors can **jam**.",
        "1. [EDGE_CASE]: Doors can `jam`.",
        "2) **[EDGE CASE]** - Doors can jam.",
        "- [edge_case]: Doors can jam.",
        "### [EDGE_CASE] (major) Doors can jam.",
        "**EDGE_CASE:** Doors can jam.",
        "QA-1 [EDGE_CASE] major: Doors can jam.",
        "[EDGE_CASE]\n\nDoors can jam.",
    ],
)
def test_a_bare_tagged_line_is_read_through_decoration_and_chatter(line):
    reading = read(f"Sure! Here is my review:\r\n\r\n{line}\r\n\r\nI hope this helps.")
    assert [(finding.tag, finding.title, finding.text) for finding in reading.findings] == [
        ("EDGE_CASE", "Doors can jam.", "Doors can jam.")
    ]


def test_a_title_that_starts_with_a_severity_word_keeps_it():
    assert read("[CONCERN] Low batteries lock the door.").findings[0].title == "Low batteries lock the door."


@pytest.mark.parametrize(
    "head",
    [
        "[BLOCKER] Doors jam",
        "[Blocker] [EDGE_CASE] Doors jam",
        "[EDGE_CASE] **Blocker** Doors jam",
        "**[EDGE_CASE] blocker: Doors jam**",
        "[EDGE_CASE] Doors jam (blocker)",
        "[EDGE_CASE] Doors jam — **critical**",
        "[EDGE_CASE] Doors jam\nSeverity: blocker (books are lost)",
    ],
)
def test_a_blocker_is_one_wherever_it_says_so(head):
    (finding,) = read(f"{head}\nWhy: Ice.").findings
    assert (finding.severity, finding.title) == ("blocker", "Doors jam")


@pytest.mark.parametrize(
    ("said", "named"),
    [("pm-1", "PM-1"), ("Same as PM-1.", "PM-1"), ("none (PM-1 is about exports)", ""), ("unlike PM-1", "")],
)
def test_only_a_point_that_is_named_as_repeated_is_repeated(said, named):
    assert read(f"[CONCERN] major: T\nRepeats: {said}").findings[0].same_as == named


@pytest.mark.parametrize(
    "text",
    ["2**10 or 2**20", "Show ****1234", "***-**-1234", "> 500 ms", "> $5", "src/**/*.py, lib/**/*.js", "Skip docs/**"],
)
def test_signs_that_only_look_like_markdown_are_kept(text):
    assert as_shown(text) == read(f"[CONCERN] major: T\nFix: {text}").findings[0].fix == text


def test_paired_marks_are_dropped_but_not_inside_code():
    assert as_shown("> A ***b*** **c *d***\n**`e`**/**f** `*g*` 这是**重点**。") == "A b c d e/f *g* 这是重点。"


def test_an_invented_quote_is_counted_and_not_kept():
    finding = read('[CONCERN] major: T\nWhy: W\nQuote: "The reader has 4 days"\nQuote: "at any hour"').findings[0]
    assert (finding.quotes, finding.quotes_not_found) == (("at any hour",), 1)


@pytest.mark.parametrize(
    "text", ["", "Looks fine to me!", "1. Readers collect books.\n- [x] done", "[TAG] x", "[CONCERN]"]
)
def test_a_reply_with_no_observation_is_not_a_clean_bill(text):
    assert not read(text).readable


def test_finding_nothing_must_be_said():
    reading = read("[NOTHING_FOUND] Checked limits and failures.")
    assert reading.readable
    assert reading.findings == ()


def test_a_cut_reply_keeps_only_its_finished_observations():
    assert [finding.tag for finding in read(QA_REPLY[:-20], whole=False).findings] == ["ERROR_STATE"]


class Choice(BaseModel):
    pick: Literal["keep", "cut"]


@pytest.mark.parametrize("text", ['{"pick": "Cut"}', 'Here {you} go:\n```json\n{"pick": "cut"}\n```\nDone.'])
def test_json_is_found_in_chatter_and_in_any_case(text):
    assert read_data(text, Choice).pick == "cut"


@pytest.mark.parametrize("text", ["I would cut it.", '{"all": [\n{"pick": "cut"}', '{"pick": "maybe"}'])
def test_unusable_json_is_refused(text):
    with pytest.raises(ValueError, match=r"JSON|pick"):
        read_data(text, Choice)


@pytest.mark.parametrize(("agent", "count"), [("pm", 7), ("qa", 4), ("engineer", 4)])
def test_replies_that_a_model_wrote_to_the_real_prompts_are_read_whole(agent, count):
    folder = Path(__file__).parent / "written"
    spec, reply = ((folder / name).read_text("utf-8") for name in ("spec.md", f"{agent}.txt"))
    reading = read_reply(reply, spec, get_agent(agent).tags)
    assert (len(reading.findings), reading.remarks) == (count, "")
    assert all(finding.quotes and not finding.quotes_not_found and finding.way_forward for finding in reading.findings)
