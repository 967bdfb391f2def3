"""A spec's headings, paragraphs, list items and table rows: as Markdown has them, or as pasted plain text suggests."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from debate.text.markdown import block_tokens, line_starts

Kind = Literal["heading", "prose", "item", "row", "columns", "quotation", "code"]
UNMARKED = 7
"""This is the level of a heading that has no # marks."""

_COMMENT = re.compile(r"(?ms)^ *<!--.*?-->")
_ITEM = re.compile(
    r"\s*(?:[-*+•◦▪–]|\d{1,3}[.)]|\d\d?(?:\.\d\d?){1,3}\.?(?=\s+[A-Z][a-z\s])|[a-z]\))\s+(?:\[[ xX]\]\s+)?"
)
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
    """This is a heading's depth, or the indent of anything else."""


def blocks(spec: str) -> Iterator[Block]:
    text = _blanked(spec)
    tokens, starts, quoted = block_tokens(text), line_starts(text), 0
    for at, token in enumerate(tokens):
        quoted += token.nesting * (token.tag == "blockquote")
        if not token.map or token.type not in ("fence", "heading_open", "tr_open", "paragraph_open", "code_block"):
            continue
        lines = [(start, text[start:end].rstrip()) for start, end in pairwise(starts[token.map[0] : token.map[1] + 1])]
        start, line = lines[0]
        if token.type == "fence":
            yield Block("code", start, start)
        elif quoted:
            yield from (Block("quotation", *_behind_marks(*line)) for line in lines)
        elif token.type == "tr_open":
            yield Block("columns" if tokens[at - 1].tag == "thead" else "row", start, start + len(line))
        # In pasted text, a rule under a paragraph makes no heading, and an indent makes no code.
        elif token.type == "heading_open" and (len(lines) == 1 or (len(lines) == 2 and len(line) < 80)):
            title = tokens[at + 1].content
            start += line.rfind(title)
            yield Block("heading", start, start + len(title), int(token.tag[1]))
        else:
            yield from _plain_text(lines, before=text[starts[max(token.map[0] - 1, 0)] : start].strip())


def _blanked(spec: str) -> str:
    """Put plain spaces in place of comments and unusual spaces, so that every position stays as it is."""
    text = re.sub(r"[^\S\r\n\t]", " ", spec)
    closed, mark, rest = text.rpartition("-->")
    return _COMMENT.sub(lambda comment: re.sub(r"[^\r\n]", " ", comment[0]), closed + mark) + rest


def _behind_marks(start: int, line: str) -> tuple[int, int]:
    return start + len(line) - len(line.lstrip("> \t")), start + len(line)


def _plain_text(lines: list[tuple[int, str]], before: str) -> list[Block]:
    """What is one paragraph to Markdown may hold titles, bullets, rows, and a statement to each line."""
    found: list[Block] = []
    for start, line in lines:
        text, end = line.strip(), start + len(line)
        indent = len(line) - len(text)
        if not text:
            pass
        elif _BOLD.fullmatch(text) or (not before and _TITLE.fullmatch(text)):
            found.append(Block("heading", start + indent, end, UNMARKED))
        elif mark := _ITEM.match(line):
            found.append(Block("item", start + mark.end(), end, indent))
        elif text[0] == "|" or re.search(r"\s\|\s|\S\t", text):
            found.append(Block("row", start, end))
        elif _TITLE.fullmatch(text) and before.endswith((".", "!", "?")):
            found.append(Block("heading", start + indent, end, UNMARKED))
        elif before and found and found[-1].kind in ("prose", "item") and _runs_on(before, text):
            found[-1].end = end
        else:
            found.append(Block("prose", start, end, indent))
        before = text
    return found


def _runs_on(before: str, line: str) -> bool:
    """Tell a wrapped line from the next statement of a text that has one to a line."""
    if before.endswith((".", "!", "?")):
        return True
    wrapped = len(before.split()) >= 10 and not re.match(r"As an?\s|[\w*\s-]{1,30}:", line)
    return line[0].islower() or wrapped or bool(_UNFINISHED.search(before[-8:]))
