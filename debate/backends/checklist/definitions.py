"""Whether a spec explains a term that it uses."""

import re

from debate.backends.checklist.document import Document

_MOST_USES = 200
_DEFINITIONS = (
    r"^\W*(?:an? |the )?TERM[\w -]{0,20}(?:[:|(–—]| - | (?:is|are) (?:an?|the|one|those|any\w*) )",
    r"^TERM\w* \w+ (?:is|are) (?!\w+ed\b|paid|sent|shown|given|kept|held|left|not|never)",
    r"TERM[\w\" -]{0,20}(?: means?| refers? to| (?:is|are) (?:defined|one|those|any\w*)| \(|:"
    r"|, (?:i\.e|that is|meaning))",
    r"(?:is|as|becomes?|considered|deemed|called|be) (?:an? )?\"?TERM\w*\"? (?:\w+ )?(?:if|when|after|once)\b",
    r"(?:\bcounts? as|called|\d.*(?:considered|deemed|becomes?|marked(?: as)?|flagged as)) (?:an? )?\"?TERM",
    r"\b(?:marks?|flags?|sets?|chooses?|lists?|defines?) (?:[\w']+ ){1,5}(?:as|are) [\w, ]{0,30}TERM",
    r"\b(?:to be|are) TERM\w*(?:, | if | when )",
    r"TERM\w* (?:\w+ )?(?:who (?:ha|are|is)|with (?:\w+ ){0,3}[$€£]?\d)",
    r"\(TERM",
)
_POINTS_BACK = re.compile(r"(?i)\b(?:these|they|this|that|it|which) (?:is|are) (?:identified|defined|determined)")


def explained(document: Document, term: str) -> bool:
    """Whether any passage defines the term, labels an entry with it, or ties it to a condition or a figure."""
    definition = re.compile("|".join(_DEFINITIONS).replace("TERM", re.escape(term)), re.IGNORECASE)
    uses = [sentence for sentence in document.everything if term.lower() in sentence.text.lower()][:_MOST_USES]
    if any(_POINTS_BACK.search(document.near(sentence, 0, 1).lower().partition(term.lower())[2]) for sentence in uses):
        return True
    return any(
        sentence.kind == "heading" or sentence.part == "glossary" or definition.search(sentence.text)
        for sentence in uses
    )
