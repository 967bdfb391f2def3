"""Splits Markdown or pasted plain text into headings, paragraphs, list items and table rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Kind = Literal["heading", "prose", "item", "row", "columns", "quotation", "code"]
UNMARKED = 7
"""The level of a heading that has no # marks."""

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|$)")
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_HEADING = re.compile(r"\s{0,3}(#{1,6})\s+")
_ITEM = re.compile(
    r"(\s*)(?:[-*+•◦▪–]|\d{1,3}[.)]|\d\d?(?:\.\d\d?){1,3}\.?(?=\s+[A-Z][a-z\s])|[a-z]\))\s+(?:\[[ xX]\]\s+)?"
)
_QUOTATION = re.compile(r"\s*>[>\s]*")
_DIVIDER = re.compile(r"[\s|:=*_+-]+")
_BOLD = re.compile(r"(?:\d{1,2}[.)]\s)?\*\*[^*]{1,80}\*\*:?")
_TITLE = re.compile(
    r"(?!.{0,60}\s(?:must|should|shall|can|is|are|TBD)\b[^:]*$)(?:\d[\d.]{0,8}\s+)?[A-Z][^\s.!?"
    r"|:,;]*(?:\s[^\s.!?|:,;]+){0,4}:?"
)
_UNFINISHED = re.compile(r"(?:,|\b(?:the|an?|of|to|and|or|in|for|with|by|is|are))$")


@dataclass
class Block:
    kind: Kind
    start: int
    end: int
    level: int = 0
    """A heading's depth, or the indent of anything else."""


def _visible_lines(spec: str) -> Iterator[tuple[int, str]]:
    """Each line and its place. A block of code comes out as its opening fence, and a comment as nothing."""
    closer = ""
    for match in _LINE.finditer(spec):
        line = match[1].rstrip()
        if closer:
            closer, line = "" if closer in line else closer, ""
        elif fence := _FENCE.match(line):
            closer = line = fence[1]
        elif line.lstrip().startswith("<!--"):
            closer, line = "" if "-->" in line else "-->", ""
        yield match.start(), line


def _runs_on(before: str, line: str) -> bool:
    """Tells a wrapped line from the next statement of a text that has one to a line."""
    if before.endswith((".", "!", "?")):
        return True
    wrapped = len(before.split()) >= 10 and not re.match(r"As an?\s|[\w*\s-]{1,30}:", line)
    return line[0].islower() or wrapped or bool(_UNFINISHED.search(before[-8:]))


def blocks(spec: str) -> list[Block]:
    found: list[Block] = []
    before = ""
    for start, line in _visible_lines(spec):
        text, end = line.strip(), start + len(line)
        last = found[-1] if before and found else None
        if not text:
            pass
        elif _FENCE.fullmatch(text):
            found.append(Block("code", start, start))
            text = ""
        elif _DIVIDER.fullmatch(text):
            if last and last.kind == "row":
                last.kind = "columns"
            elif last and last.kind == "prose" and len(before) < 80:
                last.kind, last.level = "heading", 1 if "=" in text else 2
        elif mark := _HEADING.match(line):
            found.append(Block("heading", start + mark.end(), end, len(mark[1])))
        elif _BOLD.fullmatch(text) or (not before and _TITLE.fullmatch(text)):
            found.append(Block("heading", end - len(text), end, UNMARKED))
        elif mark := _ITEM.match(line):
            found.append(Block("item", start + mark.end(), end, len(mark[1])))
        elif text[0] == "|" or re.search(r"\s\|\s|\S\t", text):
            found.append(Block("row", start, end))
        elif mark := _QUOTATION.match(line):
            found.append(Block("quotation", start + mark.end(), end))
        elif _TITLE.fullmatch(text) and before.endswith((".", "!", "?")):
            found.append(Block("heading", end - len(text), end, UNMARKED))
        elif last and last.kind in ("prose", "item") and _runs_on(before, text):
            last.end = end
        else:
            found.append(Block("prose", start, end, len(line) - len(text)))
        before = text
    return found
