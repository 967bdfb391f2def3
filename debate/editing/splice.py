"""Sets new text into a spec so that its tables, lists, code, links and emphasis stay whole."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from textwrap import dedent, indent
from typing import NamedTuple

from debate.text.markdown import block_tokens, line_starts
from debate.text.quotes import Span
from debate.text.sentences import MARKER
from debate.text.words import UNSPACED

PIPE = re.compile(r"(?<!\\)\|")
CODE = ("fence", "code_block")
_ITEM = re.compile(r"[ \t]*(?:[-*+]|\d+[.)]) ")
_MARGIN = re.compile(r"[ \t>]*")
_TABLE_RULE = re.compile(r"(?m)^[ |:]*-[-|: ]*$")
_FRONT_MATTER = re.compile(r"---\r?\n((?:.*\n)+?)---")
_SETTING = re.compile(r"\s*(?:[\w-]+:|- )")
_PROSE = re.compile(r"(?s)\s*(?:[-*|#] |\d+\. |(?![^\n]*(?:--|->|=>|[{};]$))[^\W_].*\w[)\"”`]*[.!?。]\s*\Z)")
_MARKED = [
    re.compile(pattern)
    for pattern in (
        r"(!?\[)([^\[\]]+)\]\((?:[^()\n]|\([^()\n]*\))*\)",
        r"(`)([^`]+)`",
        r"(~~)([^~]+)~~",
        r"(\*\*)(?=\S)((?:[^*]|\*(?!\*))+)\*\*",
        r"(?<![\w*\\])(\*)(?=\S)([^*]+)(?<=\S)\*(?![\w*])",
        r"(?<![\w\\])(__?)(?=\S)([^_]+)(?<=\S)\1(?!\w)",
    )
]


class Unfit(Exception):
    """Says why the text cannot go there."""


class Block(NamedTuple):
    """Whole lines, less the last line break."""

    kind: str
    start: int
    end: int


class Fitted(NamedTuple):
    start: int
    end: int
    text: str


@lru_cache(maxsize=2)
def _blocks(spec: str) -> list[Block]:
    starts = line_starts(spec)
    blocks = []
    for token in block_tokens(spec):
        if token.map and token.type != "inline":
            start, end = (starts[line] for line in token.map)
            last_word = start + len(spec[start:end].rstrip())
            blocks.append(Block(token.type.removesuffix("_open"), start, _line_end(spec, last_word)))
    return blocks


def blocks_at(spec: str, at: int) -> dict[str, Block]:
    """The innermost block of each kind that holds `at`, with the outermost kind first."""
    blocks = _blocks(spec)
    begun = blocks[: bisect_right(blocks, at, key=lambda block: block.start)]
    return {block.kind: block for block in begun if at <= block.end}


def _line_end(spec: str, at: int) -> int:
    found = re.compile(r"[\r\n]").search(spec, at)
    return found.start() if found else len(spec)


def for_its_cell(spec: str, start: int, end: int, text: str) -> str:
    """Within one cell of a table, a pipe or a line break would end the cell."""
    row = blocks_at(spec, start).get("tr")
    if not row or end > row.end or PIPE.search(spec, start, end):
        return text
    return PIPE.sub(r"\\|", " ".join(filter(None, map(str.strip, text.split("\n")))) if "\n" in text else text)


def replacing(spec: str, start: int, end: int, text: str) -> Fitted:
    for mark, outer, inner in (*_marked_at(spec, start), *_marked_at(spec, end)):
        opens, closes = start <= outer[0] < end, start < outer[1] <= end
        emptied = not text and start <= inner[0] and inner[1] <= end
        if not emptied and (opens == closes or _unpaired(mark, text)):
            continue
        if (opens and end < inner[1]) or (closes and start > inner[0]):
            raise Unfit("Its passage holds only part of a link or of some formatted words.")
        start, end = min(start, outer[0]), max(end, outer[1])
    text = for_its_cell(spec, start, end, text)
    blocks = blocks_at(spec, start)
    if (row := blocks.get("tr")) and end <= row.end:
        result = spec[row.start : start] + text + spec[end : row.end]
        if "tbody" in blocks and not result.strip(" |"):  # An empty line would end the table.
            return Fitted(row.start - (2 if spec.endswith("\r\n", 0, row.start) else 1), row.end, "")
        if any(_cells(line) != _cells(spec[row.start : row.end]) for line in result.split("\n")):
            raise Unfit("It would change the number of cells in a table row.")
    return Fitted(start, end, text) if text or row else _removing(spec, start, end)


def _removing(spec: str, start: int, end: int) -> Fitted:
    """It leaves no empty bullet, spare blank line or double space."""
    first, last = spec.rfind("\n", 0, start) + 1, _line_end(spec, end)
    if not MARKER.fullmatch(spec, first, start) or spec[end:last].strip(" \t.;,。"):
        spaced = not spec[max(start - 1, 0) : start].strip() and spec.startswith(" ", end)
        return Fitted(start, end + spaced, "")
    breaks = 2 if re.match(r"\s*\Z|\r?\n[ \t]*\r?\n", spec[last:]) else 1
    lead = re.compile(rf"(?:\r?\n){{1,{breaks}}}\Z").search(spec, max(first - 4, 0), first)
    return Fitted(lead.start() if lead else first, last, "")


def continuing(spec: str, at: int, text: str) -> Fitted:
    if row := blocks_at(spec, at).get("tr"):
        at = row.start + len(re.sub(r"(?<!\\)\|$", "", spec[row.start : at].rstrip()).rstrip())
    for _, outer, inner in _marked_at(spec, at):
        at = outer[1] if inner[1] <= at < outer[1] else at
    space = "" if re.match(rf"\s*(?:[{UNSPACED}，。；]|[.,;:](?!\w))", text) else " "
    return Fitted(at, at, space + for_its_cell(spec, at, at, text.strip()))


def below(spec: str, at: int, text: str) -> Fitted:
    """A row follows the row at `at`, and an item the item with all that is under it. Prose follows the whole block."""
    blocks = blocks_at(spec, at)
    if _belongs_inside(spec, at, text):
        line = spec[spec.rfind("\n", 0, at) + 1 : _line_end(spec, at)]
        return Fitted(_line_end(spec, at), _line_end(spec, at), "\n" + _aligned(text, line))
    if (table := blocks.get("table")) and all(map(PIPE.search, text.split("\n"))) and not _TABLE_RULE.search(text):
        header, rule, *_ = spec[table.start : table.end].split("\n")
        if any(_cells(line) > _cells(header) for line in text.split("\n")):
            raise Unfit("Its row has more cells than the table.")
        end = _line_end(spec, max(at, table.start + len(header) + len(rule)))
        return Fitted(end, end, "\n" + _aligned(text, rule))
    if "paragraph" in blocks and text.startswith("|") and spec.startswith("|", spec.rfind("\n", 0, at) + 1):
        return Fitted(_line_end(spec, at), _line_end(spec, at), f"\n{text}")  # Rows pasted without their header.
    if (item := blocks.get("list_item")) and _ITEM.match(text):
        return Fitted(item.end, item.end, "\n" + _aligned(text, spec[item.start : item.end]))
    end = max((block.end for block in blocks.values()), default=_line_end(spec, at))
    crowded = re.compile(r"\r?\n[ \t]*\S").match(spec, end)
    return Fitted(end, end, f"\n\n{text}" + ("\n" if crowded else ""))


def _belongs_inside(spec: str, at: int, text: str) -> bool:
    """A setting goes into the front matter, and anything but prose into the code or diagram, that holds `at`."""
    if (front := _FRONT_MATTER.match(spec)) and at < front.end(1):
        return bool(_SETTING.match(text))
    fence = blocks_at(spec, at).get("fence")
    return bool(fence and _line_end(spec, at) < fence.end and "```" not in text and not _PROSE.match(text))


def _aligned(text: str, neighbour: str) -> str:
    """Indented at least as far as its neighbour."""
    own, margin = (_MARGIN.findall(line)[0] for line in (text, neighbour))
    return text if len(own) >= len(margin) else indent(dedent(text), margin)


def _cells(row: str) -> int:
    return len(PIPE.findall(row.strip().lstrip("> ")[1:-1])) + 1


def _marked_at(spec: str, at: int) -> Iterator[tuple[str, Span, Span]]:
    """Each link or formatted run around `at`: its opening mark, its span, and the span of its words."""
    blocks = blocks_at(spec, at)
    if block := blocks.get("tr") or blocks.get("paragraph") or blocks.get("heading"):
        for pattern in _MARKED:
            for match in pattern.finditer(spec, block.start, block.end):
                if match.start() < at < match.end():
                    yield match[1], match.span(), match.span(2)


def _unpaired(mark: str, text: str) -> bool:
    """Whether the text brings back the half of the mark that it takes away."""
    return text.count("[") != text.count("]") if "[" in mark else text.count(mark) % 2 == 1
