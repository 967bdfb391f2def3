"""Whether anyone can tell that the feature is done, and that it worked."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import phrases
from debate.backends.checklist.parts import Part, part_named
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import topic
from debate.core.text import shortened

_TARGET = re.compile(
    r"(?<![A-Za-z\d])\d|\b(?:half|halve|double|zero|third|quarter|two|three|five|ten)\b", re.IGNORECASE
)
_CHANGE = phrases(
    r"(?:increas|reduc|improv|boost|decreas|rais|driv)(?:e|es|ing)?|grow|lower|cut|fewer|more|higher|faster|happier"
    r"|better|less|sooner|growth|feels?|happy|satisf\w+|love|trust|delight\w*|engag\w+"
)
_HOLDS_STEADY = phrases(r"no (?:increase|rise|drop|decrease|change)|not (?:rise|fall|drop|increase)|^measured|^source")
_RELATIVE = phrases(
    r"by (?:at least )?\d+ ?%|halve|double|\d+ ?% (?:more|fewer|less|faster|higher|lower|increase|reduction)"
)
_BASELINE = phrases(r"baseline|from|today|current\w*|now|compared|versus|vs|control|than|against")
_MEASURING = phrases(r"metrics?|measur\w+|KPIs?|success|targets?|goals?")
_MOST_TARGETS = 100
_SUBJECTIVE = phrases(r"easily|easy|intuitive|seamless(?:ly)?|delight\w*|effortless(?:ly)?|great|best-in-class")
_JUDGED = phrases(r"survey|satisf\w+|CSAT|NPS|usability|rating|complet\w+|time to|seconds|minutes|tickets")
_STORY = re.compile(r"\bAs (?:an?|the) .{2,100}?\bI (?:want|need|can|would like)\b(?: to)?(?: be able to)? (.+)")
_BENEFIT = phrases(r"so|because|in order|to (?:avoid|save|keep|make sure)")
_CRITERIA = phrases(r"acceptance|given\b.{1,200}\bthen|done when|definition of done|test (?:plan|cases?)")


def _short(sentence: Sentence) -> str:
    return shortened(sentence.text, 60).rstrip(".")


def _aims(document: Document, part: Part) -> list[Sentence]:
    return [
        each
        for each in document.within(part)
        if not each.text.endswith(":") and len(each.text.split()) > 1 and not part_named(each.text)
    ]


def _has_target(document: Document, aim: Sentence) -> bool:
    """Whether a figure stands in it, in the rest of its list item or under it, or in another aim on the same "
    "subject."""
    for other in islice(_targets(document), _MOST_TARGETS):
        shared = topic(aim.text) & topic(other.text)
        same_item = other.block == aim.block and (
            aim.kind != "prose" or other is aim or bool(shared and other.index > aim.index)
        )
        under = other.block == aim.block + 1 and other.indent > aim.indent
        if same_item or under or (len(shared) >= 2 and other.block != aim.block):
            return True
    return False


@lru_cache(maxsize=2)
def _targets(document: Document) -> list[Sentence]:
    return [each for each in document.within("goals", "metrics") if _TARGET.search(each.text)]


def _unmeasured_goals(document: Document) -> Iterator[Hit]:
    goals, metrics = _aims(document, "goals"), _aims(document, "metrics")
    measured = topic(" ".join(each.text for each in metrics))
    changes = [each for each in goals if _CHANGE.search(each.demand) and not topic(each.text) & measured]
    for goal in changes or ([] if metrics or _targets(document) else goals[:1]):
        if not _has_target(document, goal):
            yield Hit(goal, thing=_short(goal))


def _metrics_without_target(document: Document) -> Iterator[Hit]:
    metrics = _aims(document, "metrics")
    listed = [each for each in metrics if each.kind != "prose" or _CHANGE.search(each.text) or "uccess" in each.text]
    for metric in listed or ([] if _targets(document) else metrics[:1]):
        if not _has_target(document, metric) and not _HOLDS_STEADY.search(metric.text):
            yield Hit(metric, thing=_short(metric))


def _no_baseline(document: Document) -> Iterator[Hit]:
    known = [each for each in document.within("background", "goals", "metrics") if _TARGET.search(each.text)]
    for aim in _targets(document)[:_MOST_TARGETS]:
        if _RELATIVE.search(aim.text) and not _BASELINE.search(f"{aim.lead} {document.near(aim, 0, 1)}"):
            others = (each for each in known[:_MOST_TARGETS] if each is not aim)
            if not any(topic(each.text) & topic(aim.text) for each in others):
                yield Hit(aim, thing=_short(aim))


def _no_measure_at_all(document: Document) -> Iterator[Hit]:
    problems = [each for each in document.within("background") if re.search(r"(?i)problem|\bwhy\b", each.heading)]
    if problems and not document.within("goals", "metrics") and not document.mentions(_MEASURING):
        hope = next((each for each in problems if _CHANGE.search(each.text)), problems[0])
        yield Hit(hope, thing=_short(hope))


def _subjective_goals(document: Document) -> Iterator[Hit]:
    judged = any(_JUDGED.search(each.text) for each in document.within("metrics"))
    for goal in document.within("goals") if document.within("metrics") and not judged else ():
        if (word := _SUBJECTIVE.search(goal.said)) and not _TARGET.search(goal.text):
            yield Hit(goal, thing=word[0])


def _stories(document: Document) -> list[tuple[Sentence, str]]:
    return [(each, story[1]) for each in document.requirements if (story := _STORY.search(each.said))]


def _no_criteria(document: Document) -> Iterator[Hit]:
    stories = _stories(document)
    # A spec whose other passages outweigh its stories gives their criteria in other words.
    if stories and len(stories) * 2 >= len(document.requirements) and not document.mentions(_CRITERIA):
        yield Hit(stories[0][0], thing=shortened(re.split(",| so ", stories[0][1])[0], 50).rstrip("."))


def _no_benefit(document: Document) -> Iterator[Hit]:
    # Where stories come with criteria, the team knows what to build and a missing reason costs little.
    for sentence, wish in [] if document.mentions(_CRITERIA) else _stories(document):
        if not _BENEFIT.search(wish) and not re.search(r"\n[Ss]o\b", document.near(sentence, 0, 1)):
            yield Hit(sentence, thing=shortened(wish, 50).rstrip("."))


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
        id="no-success-measure",
        role="pm",
        tag="REQUIREMENT",
        severity="major",
        summary="The spec states a problem, and has no goal or measure of success",
        title="Nothing says how you will know that the problem is solved",
        message="The spec sets out a problem and a solution, but has no goal, success metric or target. After launch, "
        "nobody can measure whether it worked.",
        question="Which number shows this problem today, and what should it be after launch?",
        find=_no_measure_at_all,
        fires_on="## Problem\nPeople lose their receipts.\n## Solution\nWe email each receipt.",
        quiet_on="## Problem\nPeople lose their receipts.\n## Goal\nCut requests for copies from 90 a week to 20.",
        whole_spec=True,
    ),
    Rule(
        id="no-baseline",
        role="pm",
        tag="SUGGESTION",
        severity="minor",
        summary="A target is a change, such as “by 20%”, from a starting point that is not given",
        title="No starting point for “{thing}”",
        message="This success metric is a change from a baseline that the spec does not give. Unless it is measured "
        "before launch, the result cannot be checked.",
        question="What is the figure today, and over what period is it measured?",
        find=_no_baseline,
        fires_on="## Goals\n- Cut missed appointments by 20%",
        quiet_on="## Goals\n- Cut missed appointments by 20%, from 150 a month",
    ),
    Rule(
        id="no-acceptance-criteria",
        role="pm",
        tag="REQUIREMENT",
        severity="major",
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
    Rule(
        id="subjective-goal",
        role="pm",
        tag="SUGGESTION",
        severity="minor",
        summary="A goal about ease or quality that none of the metrics measures",
        title="The goals say “{thing}”, and no metric measures that",
        message="“{thing}” is subjective, and none of the metrics looks at effort or satisfaction. The numbers could "
        "rise while this goal is missed.",
        question="What would show it: a number of steps, a completion rate, a rating?",
        find=_subjective_goals,
        fires_on="## Goals\n- Guests can easily rebook\n## Metrics\n- 500 rebookings a month",
        quiet_on="## Goals\n- Guests can easily rebook\n## Metrics\n- 90% complete a rebooking once started",
    ),
    Rule(
        id="story-without-benefit",
        role="pm",
        tag="SUGGESTION",
        severity="minor",
        summary="A user story that does not say why",
        title="No reason is given for “{thing}”",
        message="The story has no “so that”. Without its benefit, the team cannot weigh it or offer a simpler way.",
        question="What does this let the person achieve?",
        find=_no_benefit,
        fires_on="As a cook, I want to save a recipe.",
        quiet_on="As a cook, I want to save a recipe, so that I can find it again.",
    ),
)
