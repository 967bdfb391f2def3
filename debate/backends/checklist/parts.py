"""Tells from a heading what kind of text lies under it."""

import re
from typing import Literal

Part = Literal["body", "background", "goals", "metrics", "criteria", "examples", "excluded", "questions", "glossary"]

# A name must be the whole heading, or "Report a problem" and "Creating a goal" would be taken for front matter.
_NAMES: dict[Part, str] = {
    "excluded": r"(?:non[- ]?goals?|out[- ]of[- ]scope|not in (?:scope|this|v\d)|won't (?:do|have)|rejected \w+)\b.*"
    r"|.*\bnot (?:doing|included|building)|future(?: (?:work|considerations?|ideas|plans|\w+ments|possibilities))?"
    r"|later|alternatives?(?: considered)?|follow[- ]ups?",
    "questions": r"(?:open|unresolved|outstanding) (?:questions?|issues?|points?|items?)|unknowns",
    "criteria": r"acceptance(?: \w+)?|definition of done|done when|test (?:plan|cases?)|AC ?\d*",
    "metrics": r"(?:success |usage )?(?:metrics?|measures?)(?: of success)?|success(?: criteria)?|KPIs?|OKRs?"
    r"|measurement|what (?:success|good) looks like|.*\bmetrics|.*\bmeasur\w+ success"
    r"|how we(?:'ll| will)? (?:know|measure)\b.*",
    "goals": r"goals?|objectives?|aims?|outcomes?",
    "examples": r"examples?(?: \w+)?|walk-?through",
    "glossary": r"glossary|definitions|terminology|terms",
    "background": r"background|problem(?: \w+)?|context|motivation|evidence|research|insights|introduction|why\b.*"
    r"|(?:.* )?today|current (?:state|situation|behaviou?r|process)|(?:table of )?contents|references|abstract"
    r"|change ?log|(?:revision|document) history|prior art|inspiration|competitors?|footnotes",
    "body": r".*\b(?:stories|requirements?|solution|proposal|design|scope|flows?|scenarios)",
}
_PATTERNS = {
    part: re.compile(rf"(?:(?:the|our|key|main|business|product|user|project|worked) )?(?:{names})", re.IGNORECASE)
    for part, names in _NAMES.items()
}


_ABOUT_SUCCESS = re.compile(
    r"\b(?:(?:is|be|this|it) an? success|(?:is|be|been) successful (?:if|when)|success (?:is|means|will be|looks like)"
    r"|we(?:'ll| will) (?:know (?:it|this)|measure|judge))\b",
    re.IGNORECASE,
)
_LABEL = re.compile(r"([\w' -]{2,30})(?::|\.$)")


def part_opened(sentence: str) -> Part | None:
    """The part that a sentence starts inside its paragraph, with a label such as "Goal:" or by what it says."""
    if _ABOUT_SUCCESS.search(sentence):
        return "metrics"
    label = _LABEL.match(sentence)
    return part_named(label[1]) if label else None


def part_named(heading: str) -> Part | None:
    """A heading that names two, such as "Goals and non-goals", counts as the first."""
    names = re.split(r" (?:and|or|&) | ?[/:(,] ?", heading[:100].strip("0123456789.):? "))
    return next((part for name in names for part, pattern in _PATTERNS.items() if pattern.fullmatch(name)), None)
