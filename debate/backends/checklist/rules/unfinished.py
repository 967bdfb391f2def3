"""Decisions that the author has put off, and parts that were never written."""

import re
from collections.abc import Iterator
from itertools import pairwise

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import phrases
from debate.backends.checklist.rule import Hit, Rule
from debate.core.spec import BLANK
from debate.text.words import shortened

_STAND_IN = re.compile(
    r"\b(?:XX+|[XN])(?=%| (?:second|minute|hour|day|week|month)s\b)|\[(?i:insert|placeholder)[^\]]*\]"
)
_COMPUTED = phrases(r"to be (?:determined|confirmed) (?:automatically|from|before)")
_UNDECIDED = phrases(
    r"(?:(?:we|is|are|has)(?: have)?(?: not|n't)|^not) (?:yet )?(?:been )?(?:decided|agreed|settled)"
    r"|undecided|we(?:'re| are) (?:not |un)sure"
    r"|(?:needs?|yet|still|ha(?:s|ve)) to (?:be )?(?:decided?|determined?|figured? out|agreed?(?! to))"
    r"|(?:must|should|to) be (?:checked|clarified|investigated) (?:whether|if)|(?:is|are|still) under discussion"
    r"|(?:decided?|defined?|figured? (?:\w+ )?out|worked? out) later|will (?:either (?!be )|probably )\w+"
    r"|(?:would|will) be some \w+ (?:value|default|number)|we(?:'ll| will)? (?:may|might|probably) (?:need|want) to"
)
_ANSWERED = phrases(r"answer\w*|resolved|decided|decision|A:|yes|no|owner|due|none|does not block|non-blocking")


def _placeholders(document: Document) -> Iterator[Hit]:
    for sentence in document.sentences:
        blank = BLANK.search(sentence.said) or (document.english and _STAND_IN.search(sentence.said))
        if blank and sentence.part != "excluded" and not _COMPUTED.search(sentence.said):
            yield Hit(sentence, thing=shortened(sentence.text, 60).rstrip("."), blank=blank[0])


def _undecided(document: Document) -> Iterator[Hit]:
    for sentence in document.requirements:
        if (found := _UNDECIDED.search(sentence.demand)) and not BLANK.search(sentence.said):
            yield Hit(sentence, thing=shortened(sentence.demand[found.start() :], 60).rstrip(".)"))


def _open_questions(document: Document) -> Iterator[Hit]:
    for sentence in document.within("questions"):
        following = document.everything[sentence.index + 1 : sentence.index + 2]
        replied = any(
            other.kind != "heading" and (other.block == sentence.block or other.indent > sentence.indent)
            for other in following
        )
        if sentence.text.endswith("?") and not replied and not _ANSWERED.search(sentence.heading):
            yield Hit(sentence, thing=shortened(sentence.text, 70))


def _empty_sections(document: Document) -> Iterator[Hit]:
    for heading, following in pairwise(document.everything):
        marked = heading.kind == following.kind == "heading" and 1 < following.indent <= heading.indent <= 6
        if (
            marked
            and following.block == heading.block + 1
            and heading.part not in ("excluded", "background", "questions")
        ):
            yield Hit(heading, thing=heading.text)


RULES = (
    Rule(
        id="placeholder",
        role="pm",
        tag="QUESTION",
        severity="major",
        summary="TBD, TODO and other blanks left in the text",
        title="Still to be filled in: “{thing}”",
        message="The placeholder “{blank}” stands where a decision should be. While it is undecided, whoever builds "
        "this part has to wait or guess.",
        question="What goes in place of “{blank}”?",
        find=_placeholders,
        fires_on="The late fee is TBD.",
        quiet_on='A fixture with no date shows "TBD".',
        any_language=True,
    ),
    Rule(
        id="undecided",
        role="pm",
        tag="QUESTION",
        severity="major",
        summary="A requirement that leaves its own choice open",
        title="Not decided yet: “{thing}”",
        message="This reads as a requirement, but it leaves the choice open. Nobody can estimate or test it until "
        "someone decides.",
        question="What is the decision, or who will make it and by when?",
        find=_undecided,
        fires_on="We still need to decide whether drafts count towards the quota.",
        quiet_on="Drafts do not count towards the quota.",
    ),
    Rule(
        id="open-question",
        role="pm",
        tag="QUESTION",
        severity="minor",
        summary="An open question with no answer or owner",
        title="No answer or owner: “{thing}”",
        message="The spec lists this as an open question, and names nobody to settle it before work starts.",
        question="What is the answer, or who will find it and by when?",
        find=_open_questions,
        fires_on="## Open questions\n- Do guests need a licence?",
        quiet_on="## Open questions\n- Do guests need a licence? Legal will answer before launch.",
    ),
    Rule(
        id="empty-section",
        role="pm",
        tag="SUGGESTION",
        severity="minor",
        summary="A heading with nothing under it",
        title="The section “{thing}” is empty",
        message="A reader cannot tell whether there is nothing to say under “{thing}” or it was forgotten.",
        question="What belongs under “{thing}”?",
        find=_empty_sections,
        fires_on="## Rollout\n## Pricing\nIt is free.",
        quiet_on="## Rollout\n### Beta\nStaff get it first.",
        any_language=True,
    ),
)
