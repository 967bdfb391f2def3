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
    r"|measurement|.*\bmeasur\w+ success|how we(?:'ll| will)? (?:know|measure)\b.*",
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


def part_named(heading: str) -> Part | None:
    """A heading that names two, such as "Goals and non-goals", counts as the first."""
    names = re.split(r" (?:and|or|&) | ?[/:(,] ?", heading[:100].strip("0123456789.):? "))
    return next((part for name in names for part, pattern in _PATTERNS.items() if pattern.fullmatch(name)), None)
