"""Whether anyone can tell that the feature is done, and that it worked."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from debate.backends.checklist.document import Document, Part, Sentence, part_named
from debate.backends.checklist.english import phrases, topic
from debate.backends.checklist.quantities import NUMBER
from debate.backends.checklist.rule import Hit, Rule
from debate.text.words import shortened

_TARGET = re.compile(rf"(?<![A-Za-z\d])\d|\b(?:half|halve|double|zero|third|quarter|(?!one){NUMBER})\b", re.IGNORECASE)
_CHANGE = phrases(
    r"(?:increas|reduc|improv|boost|decreas|rais|driv|encourag|strengthen|promot|enhanc)(?:e|es|ing)?|grow|lower|cut"
    r"|make (?:\w+ ){1,3}(?!order|other|user|customer)\w+er"
    r"|fewer|more|higher|faster|\w{3,}ier|better|less|sooner|growth|feels?|happy|satisf\w+|love|trust\w*|delight\w*"
    r"|engag\w+|confiden\w+|loyal\w*|great|intuitive|seamless\w*|effortless\w*"
)
_HOPE = phrases(
    r"we (?:also |\w+ly )?(?:want|hope|aim|expect|intend|would like)|(?:goal|aim|objective|ambition|hope|target) is"
    r"|(?:this|it|feature) (?:should|will) (?:also )?(?:make|help|improve|increase|reduce)"
)
_DONE_OR_NOT = phrases(
    r"^(?:remove|retire|replace|decommission|switch off|shut down|close|launch|ship|release|migrate|pass|obtain)"
    r" (?:the|our|an?|all)"
)
_HOLDS_STEADY = phrases(r"no (?:increase|rise|drop|decrease|change)|not (?:rise|fall|drop|increase)|^measured|^source")
_MOST_TARGETS = 100
_STORY = re.compile(r"\bAs (?:an?|the) .{2,100}?\bI (?:want|need|can|would like)\b(?: to)?(?: be able to)? (.+)")
_CRITERIA = phrases(r"acceptance|given\b.{1,200}\bthen|done when|definition of done|test (?:plan|cases?)")


def _short(sentence: Sentence) -> str:
    return shortened(sentence.text, 80).rstrip(".")


def _is_hope(sentence: Sentence) -> bool:
    """A goal outside any list of goals. A long sentence with such words is explaining something."""
    return len(sentence.text.split()) <= 25 and bool(_HOPE.search(sentence.said))


def _aims(document: Document, part: Part) -> list[Sentence]:
    return [
        sentence
        for sentence in document.within(part)
        if not sentence.text.endswith(":") and len(sentence.text.split()) > 1 and not part_named(sentence.text)
    ]


def _has_target(document: Document, aim: Sentence) -> bool:
    """Whether a figure stands in it, in the rest of its list item or under it, or in an aim on the same subject."""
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


def _unmeasured_goals(document: Document) -> Iterator[Hit]:
    goals, metrics = _aims(document, "goals"), _aims(document, "metrics")
    if metrics and not _targets(document):
        return  # The metrics are asked for their targets, which is the same request.
    goals = [sentence for sentence in goals if not re.match(r"(?:\w+ ){1,2}can ", sentence.text)]
    goals += [sentence for sentence in document.within("background", "body") if _is_hope(sentence)][:_MOST_TARGETS]
    measured = topic(" ".join(sentence.text for sentence in metrics))
    # Among goals with figures, one without stands out whatever its words.
    figures = any(sentence.part == "goals" for sentence in _targets(document))
    numbered = {sentence.block for sentence in goals if _TARGET.search(sentence.text)}
    for goal in sorted(goals, key=lambda aim: (aim.part != "goals", not _CHANGE.search(aim.demand))):
        stands_out = goal.part == "goals" and (figures or (goal is goals[0] and not metrics))
        stands_out = stands_out or (goal.block in numbered and _is_hope(goal))
        stands_out = stands_out and not _DONE_OR_NOT.search(goal.text)
        covered = len(topic(goal.text) & measured) >= len(topic(goal.text)) / 2 or _has_target(document, goal)
        if (stands_out or _CHANGE.search(goal.demand)) and not covered:
            yield Hit(goal, thing=_short(goal))


def _metrics_without_target(document: Document) -> Iterator[Hit]:
    metrics = _aims(document, "metrics")
    listed = [
        sentence
        for sentence in metrics
        if sentence.kind != "prose" or _CHANGE.search(sentence.text) or "uccess" in sentence.text
    ]
    for metric in listed or ([] if _targets(document) else metrics[:1]):
        if not _has_target(document, metric) and not _HOLDS_STEADY.search(metric.text):
            yield Hit(metric, thing=_short(metric))


def _bare_stories(document: Document) -> list[tuple[Sentence, str]]:
    """A spec whose other passages outweigh its stories gives their criteria and reasons in other words."""
    stories = [(sentence, story[1]) for sentence in document.requirements if (story := _STORY.search(sentence.said))]
    return stories if len(stories) * 2 >= len(document.requirements) and not document.mentions(_CRITERIA) else []


def _no_criteria(document: Document) -> Iterator[Hit]:
    if stories := _bare_stories(document):
        yield Hit(stories[0][0], thing=shortened(re.split(",| so ", stories[0][1])[0], 50).rstrip("."))


RULES = (
    Rule(
        id="goal-without-measure",
        role="pm",
        tag="REQUIREMENT",
        severity="major",
        summary="A goal that nothing measures",
        title="Nothing measures the goal “{thing}”",
        message="This goal has no success metric, baseline or target, so after launch nobody can measure whether it "
        "was met.",
        question="Which number should move, from what to what, and by when?",
        find=_unmeasured_goals,
        fires_on="## Goals\n- Reduce missed appointments",
        quiet_on="## Goals\n- Reduce missed appointments from 12% to 8% by June",
    ),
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
    Rule(
        id="no-acceptance-criteria",
        role="pm",
        tag="REQUIREMENT",
        severity="minor",
        summary="User stories with no acceptance criteria or supporting rules",
        title="The stories have no acceptance criteria",
        message="Stories such as “{thing}” say what someone wants, but not how to tell that it is done. Engineers "
        "and testers will each fill that in their own way.",
        question="For this story, what must be true before you would accept it?",
        find=_no_criteria,
        fires_on="As a cook, I want to save a recipe, so that I can find it again.",
        quiet_on="As a cook, I want to save a recipe, so that I can find it again.\n\n"
        "Acceptance criteria:\n- A saved recipe is listed under Saved.",
        whole_spec=True,
    ),
)
