"""The lines that a reviewer's reply is made of. The parser and the live view read them alike."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from debate.core.agents import as_tag
from debate.core.observations import Addition, Finding, Option, Severity

NOTHING_FOUND, FIXED, STILL_OPEN = "NOTHING_FOUND", "FIXED", "STILL_OPEN"
SIGNALS = (NOTHING_FOUND, FIXED, STILL_OPEN)
AMENDS, DISAGREES = "AMENDS", "DISAGREES"
"""Signals too, unless an agent has one as a tag of its own."""
OBSERVATION_ID = re.compile(r"\b[A-Za-z0-9][A-Za-z0-9_-]{0,40}-\d{1,6}(?![0-9A-Za-z])", re.ASCII)
SEVERITY_WORDS: dict[str, Severity] = {
    "blocker": "blocker",
    "critical": "blocker",
    "major": "major",
    "high": "major",
    "medium": "major",
    "minor": "minor",
    "low": "minor",
}

_LEAD = r"[\s>#*_`•+-]{0,12}(?:\d{1,2}[.)][\s*_`]{0,6})?"
_TAG = re.compile(
    rf"{_LEAD}(?:(?P<id>[A-Z][A-Z_]{{0,20}}-\d{{1,4}})[\s*:.]{{1,4}})?"
    r"(?:[\[【](?P<bracketed>[A-Za-z][A-Za-z0-9_ -]{1,39})[\]】](?!\((?:http|#|/))"
    r"|(?P<bare>[A-Z][A-Z_ ]{2,29})[*`]{0,2}[:：])"
)
_SEVERITY = re.compile(
    rf"[\s*_`:：|—–-]{{0,8}}[(\[]?(?P<word>{'|'.join(SEVERITY_WORDS)})"
    r"(?:[*_`]{0,2}(?:[)\]]|\s?[:：|—–]|\s-\s|\s*$)"
    r"|[*_`]{1,2}\s(?-i:(?![a-z]))|(?<=blocker)[*_`]{1,2}\s)",  # Not the start of "**Low** batteries lock the door".
    re.I,
)
_FIELD = re.compile(
    rf"{_LEAD}(?P<name>why|quote|repeats|fix|option|recommended|effect|changes|ask|size|severity|title)"
    r"(?: it matters| option| [A-C1-3]| from [^:：]{1,80})?[*_]{0,2}\s?[:：]",
    re.I,
)
_SEPARATOR = re.compile(r"(?:[*_`]+(?=[\s:：]|$)|[\s:：|—–]|-(?=\s))*")
_NOT_TAGS = {"TAG", "TBD", "TODO"}
_ALSO_NOTHING = {"NONE", "NOTHING", "NO_FINDINGS", "NO_ISSUES"}


class Line(NamedTuple):
    kind: Literal["tag", "field", "text"]
    name: str
    value: str
    severity: Severity | None = None


def read_line(line: str, known_tags: Collection[str]) -> Line:
    if (match := _TAG.match(line)) and (tag := _tag_of(match, known_tags)):
        severity = None if tag in SIGNALS else _SEVERITY.match(line, match.end())
        value = _after(line, (severity or match).end())
        if (
            tag in (FIXED, STILL_OPEN, AMENDS, DISAGREES)
            and match["id"]
            and not OBSERVATION_ID.match(value.lstrip("*_`"))
        ):
            value = f"{match['id']}: {value}"  # The id in front is then the point that it is about.
        stated = SEVERITY_WORDS.get((severity["word"] if severity else tag).lower())
        if tag.lower() in SEVERITY_WORDS and (after := _TAG.match(value)) and _tag_of(after, known_tags) in known_tags:
            return Line("tag", _tag_of(after, known_tags), _after(value, after.end()), stated)
        return Line("tag", tag, value, stated)
    if match := _FIELD.match(line):
        return Line("field", match["name"].lower(), _after(line, match.end()))
    return Line("text", "", line)


def _tag_of(match: re.Match[str], known_tags: Collection[str]) -> str:
    written = match["bracketed"] or match["bare"]
    tag = as_tag(written)
    if (
        tag in known_tags
        or tag in (*SIGNALS, AMENDS, DISAGREES)
        or (match["bracketed"] and tag.lower() in SEVERITY_WORDS)
    ):
        return tag
    if not match["bracketed"] or not written.isupper() or tag in _NOT_TAGS or OBSERVATION_ID.fullmatch(written):
        return ""
    return NOTHING_FOUND if tag in _ALSO_NOTHING else tag


def _after(line: str, at: int) -> str:
    separator = _SEPARATOR.match(line, at)
    return line[separator.end() if separator else at :]


def unquoted(value: str) -> str:
    return re.sub(r'^["“„«「『‘\'](.*)["”“»」』’\']\.?$', r"\1", value.strip(), flags=re.DOTALL).strip()


def as_reply(finding: Finding) -> str:
    """A finding in the form in which reviewers write one."""
    lines = [
        f"[{finding.tag}] {finding.severity}: {finding.title}",
        finding.text not in ("", finding.title) and f"Why: {finding.text}",
        *(f'Quote: "{" ".join(quote.split())}"' for quote in finding.quotes),
        *(f'Quote from {cited.document}: "{" ".join(cited.quote.split())}"' for cited in finding.cited),
        finding.size and f"Size: {finding.size}",
        finding.but(options=tuple(map(_with_effect_line, finding.options))).way_forward,
    ]
    return "\n".join(line for line in lines if line)


def _with_effect_line(option: Option) -> Option:
    return (
        option.but(text=f"{option.text}\nEffect: {option.consequence}", consequence="")
        if option.consequence
        else option
    )


def as_amendment(addition: Addition) -> str:
    head = f"[{DISAGREES if addition.disagrees else AMENDS}] {addition.observation}: {addition.text}"
    return "\n".join([head, *(f"Option: {option.text}" for option in addition.options)])
