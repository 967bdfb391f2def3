"""However a chatbot lays its reply out, and however she copies it, she gets the same points."""

import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from debate.backends.chatbot.paste import sections
from debate.core import progress
from debate.core.agents import get_all_agents
from debate.jobs.request import Request
from debate.replies.parse import read_reply
from debate.service import chatbot, read, run
from tests.support import samples

AGENTS = get_all_agents()
SPEC = samples.SPEC + "\nThe door says Why: locked. Ask: the desk.\n"
POINTS = [
    *samples.PM_REPLY.strip().split("\n\n"),
    *samples.QA_REPLY.strip().split("\n\n"),
    '[CONCERN] minor: The door is rude\nQuote: "The door says Why: locked. Ask: the desk."\nFix: Say sorry.',
    "[CONCERN] minor: Nobody restocks\nRecommended: Restock daily\nEffect: An hour\nOption: Never\nEffect: Free",
]
HEADINGS = [
    "=== {name} ===",
    "=== {name} ({short}) ===",
    "## {name}'s Review",
    "**{name}**",
    "### 1. {name} — feedback",
]


def reply(points, heading, with_ids):
    parts = ["=== Start abc123 ==="]
    for agent, own in zip(AGENTS, points, strict=True):
        numbered = [f"{agent.id.upper()}-{at} {point}" if with_ids else point for at, point in enumerate(own, 1)]
        gap = "\n" if heading.startswith("=") else "\n\n"
        parts.append(gap[1:] + heading.format(name=agent.name, short=agent.id.upper()) + gap + "\n\n".join(numbered))
    return "\n".join([*parts, "=== End ==="])


def selected(markdown, between_blocks):
    """As a browser copies what it has rendered, where a line break inside a paragraph is a space."""
    page = BeautifulSoup(MarkdownIt().render(markdown), "lxml")
    return between_blocks.join(" ".join(block.get_text().split()) for block in page.body.find_all(recursive=False))


def findings(text):
    parts = sections([text], AGENTS)
    return {agent.id: read_reply(parts[agent.id], SPEC, agent.tags).findings for agent in AGENTS}


@settings(max_examples=60)
@given(
    st.lists(st.lists(st.sampled_from(POINTS), min_size=1, max_size=3, unique=True), min_size=3, max_size=3),
    st.sampled_from(HEADINGS),
    st.booleans(),
)
def test_a_rendered_reply_gives_the_same_points_however_it_is_copied(points, heading, with_ids):
    wanted = {
        agent.id: read_reply("\n\n".join(own), SPEC, agent.tags).findings
        for agent, own in zip(AGENTS, points, strict=True)
    }
    markdown = reply(points, heading, with_ids)
    copies = [markdown, markdown.replace("\n", "\r\n"), selected(markdown, "\n\n"), selected(markdown, "\n")]
    copies += [selected(markdown, " ")] if heading.startswith("=") else []
    for copy in copies:
        assert findings(copy) == wanted, copy


@pytest.mark.parametrize("mark", ["[cite_start]", "\\[cite\\_start\\]"])
def test_citation_marks_hide_nothing(mark):
    plain = reply([POINTS[:2], POINTS[2:3], POINTS[3:4]], HEADINGS[0], with_ids=True)
    cited = re.sub(r"(?m)^(Why|Fix|Quote)(.*)$", lambda line: f"{mark}{line[0]} [cite: 3, 4]", plain)
    assert findings(cited) == findings(plain)


def pasted(viewer, text, **request):
    round_id = run.start(viewer, Request(request.pop("spec", SPEC), stand_in="chatbot", **request))
    chatbot.take_review(viewer, round_id, text)
    return read.finished(viewer, round_id)


def test_points_under_a_heading_that_we_cannot_read_go_by_their_ids_and_the_rest_is_remarked(offline):
    text = f"Legal may object.\n\n## First look\nPM-1 {POINTS[0]}\n\n## Testing\nQA-1 {POINTS[2]}\n\n"
    round_ = pasted(offline, f"{text}=== Engineer ===\n[NOTHING_FOUND]\n=== End ===\nAlso ask Finance.")
    assert [point.id for point in round_.observations] == ["PM-1", "QA-1"]
    remarks = " ".join(progress.remarks(round_))
    assert "Legal may object." in remarks and "Also ask Finance." in remarks


def test_a_check_with_its_id_in_front_counts(offline):
    rest = "=== QA Engineer ===\n[NOTHING_FOUND]\n=== Engineer ===\n[NOTHING_FOUND]\n=== End ==="
    first = pasted(offline, f"=== Product Manager ===\nPM-1 {POINTS[0]}\n\nPM-2 {POINTS[1]}\n{rest}")
    checks = (
        'PM-1 [FIXED] Both say 5, as FR-2 does.\nQuote: "The reader has 5 days"\n\nPM-2 [STILL_OPEN] No measure yet.'
    )
    second = pasted(
        offline, f"=== Product Manager ===\n{checks}\n{rest}", spec=SPEC.replace("3 days", "5 days"), after=first.id
    )
    assert [(point.status, point.check.fixed) for point in second.observations] == [("fixed", True), ("open", False)]
