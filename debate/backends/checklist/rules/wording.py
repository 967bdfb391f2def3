"""Words that stand where a number or a decision should be."""

import re
from collections.abc import Iterator

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import phrases
from debate.backends.checklist.rule import Hit, Rule

_SPEED = phrases(r"(?:be|is|are|feels?|loads?|responds?) (?:fast|quick|quickly|snappy|performant)")


def _speeds(document: Document) -> Iterator[Hit]:
    for sentence in document.requirements:
        if (found := _SPEED.search(sentence.said)) and not re.search(r"\d", document.near(sentence)):
            yield Hit(sentence, thing=found[0].split()[-1])


RULES = (
    Rule(
        id="speed-without-number",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A promise of speed or capacity with no figure",
        title="“{thing}” has no figure to build to",
        message="“{thing}” could mean very different designs and costs, and no test can pass or fail it.",
        question="What figure counts as “{thing}”, and under what load?",
        find=_speeds,
        fires_on="Search must be fast.",
        quiet_on="Search must be fast: under 300 ms for 95% of queries.",
    ),
)
