"""Success metrics whose target was never filled in."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from debate.backends.checklist.document import Document, Sentence, part_named
from debate.backends.checklist.english import phrases, topic
from debate.backends.checklist.rule import Hit, Rule
from debate.text.numbers import SPELLED
from debate.text.words import shortened

_TARGET = re.compile(rf"(?<![A-Za-z\d])\d|\b(?:half|halve|double|zero|third|quarter|(?!one){SPELLED})\b", re.IGNORECASE)
_CHANGE = phrases(
    r"(?:increas|reduc|improv|boost|decreas|rais|driv|encourag|strengthen|promot|enhanc)(?:e|es|ing)?|grow|lower|cut"
    r"|make (?:\w+ ){1,3}(?!order|other|user|customer)\w+er"
    r"|fewer|more|higher|faster|\w{3,}ier|better|less|sooner|growth|feels?|happy|satisf\w+|love|trust\w*|delight\w*"
    r"|engag\w+|confiden\w+|loyal\w*|great|intuitive|seamless\w*|effortless\w*"
)
_HOLDS_STEADY = phrases(r"no (?:increase|rise|drop|decrease|change)|not (?:rise|fall|drop|increase)|^measured|^source")
_MOST_TARGETS = 100


def _has_target(document: Document, aim: Sentence) -> bool:
    """Tell whether a figure stands in the aim, in or under its list item, or in an aim on the same subject."""
    if _TARGET.search(aim.text):
        return True
    for other in islice(_targets(document), _MOST_TARGETS):
        shared = topic(aim.text) & topic(other.text)
        same_item = other.block == aim.block and (aim.kind != "prose" or bool(shared and other.index > aim.index))
        under = other.block == aim.block + 1 and other.indent > aim.indent
        if same_item or under or (len(shared) >= max(2, len(topic(aim.text)) / 3) and other.block != aim.block):
            return True
    return False


@lru_cache(maxsize=2)
def _targets(document: Document) -> list[Sentence]:
    return [sentence for sentence in document.within("goals", "metrics") if _TARGET.search(sentence.text)]


def _metrics_without_target(document: Document) -> Iterator[Hit]:
    metrics = [
        sentence
        for sentence in document.within("metrics")
        if not sentence.text.endswith(":") and len(sentence.text.split()) > 1 and not part_named(sentence.text)
    ]
    listed = [
        sentence
        for sentence in metrics
        if sentence.kind != "prose" or _CHANGE.search(sentence.text) or "uccess" in sentence.text
    ]
    for metric in listed or ([] if _targets(document) else metrics[:1]):
        if not _has_target(document, metric) and not _HOLDS_STEADY.search(metric.text):
            yield Hit(metric, thing=shortened(metric.text, 80).rstrip("."))


RULES = (
    Rule(
        id="metric-without-target",
        role="pm",
        tag="REQUIREMENT",
        severity="major",
        summary="A success metric with no target",
        title="No target for “{thing}”",
        message="This success metric has no baseline or target number to measure against, so any result can be called "
        "a success.",
        question="What is the figure today, what should it reach, and by when?",
        find=_metrics_without_target,
        fires_on="## Success metrics\n- Share of orders placed again",
        quiet_on="## Success metrics\n- Share of orders placed again: 30% within a quarter",
    ),
)
