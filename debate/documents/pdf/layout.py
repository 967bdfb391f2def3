"""Turns the lines of a PDF back into headings, lists and paragraphs."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from debate.documents.gallery import TOKEN
from debate.documents.markdown import literal, markdown_table
from debate.documents.nesting import ListItem, nested
from debate.documents.symbols import TICKS
from debate.text.words import UNSPACED

_BULLET = re.compile(r"[•●○◦▪■□‣·\ue000-\uf8ff]\s*|[-–*o] (?=\S)")
_TICK = re.compile(rf"\[[x ]\]|[{''.join(TICKS)}]")
_NUMBER = re.compile(r"(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)]|\d+(?:\.\d+)+\.?) ")
_PAGE_NUMBER = re.compile(r"(?:page |p\. ?)?[-– ]*(?:#|[ivx]{1,5})[-– ]*(?:(?:of|/) ?#)?")
_CONTENTS_END = re.compile(r"[ .]\d{1,3}$")
_NO_SPACE = re.compile(f"(?![\uac00-\ud7af])[{UNSPACED}\u3000-\u303f\uff00-\uffef]")
_SENTENCE_END = tuple(".:!?。：！？")
_MARGIN_LINES = 3
NO_BREAK = "\ufdd8"
"""Ends a line that breaks within an address."""
STRUCK, RAISED, LOWERED = "\ufdd2\ufdd3", "\ufdd4\ufdd5", "\ufdd6\ufdd7"
"""The codes that open and close each look, until the text has been escaped."""
_LOOKS = str.maketrans(
    dict(zip(STRUCK + RAISED + LOWERED, ["~~", "~~", "<sup>", "</sup>", "<sub>", "</sub>"], strict=True))
)


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    """Ends in a soft hyphen where a hyphen ended the line."""
    marked: str
    """The same, with its looks."""
    left: float
    right: float
    y: float
    """In points, up from the foot of the page."""
    size: float
    bold: bool = False
    gapped: bool = False
    """It has a space as wide as that between columns."""
    rows: list[list[list["Line"]]] = field(default_factory=list)
    """The lines of each cell, if this stands for a whole table."""
    merged: bool = False
    open_top: bool = False
    """No line runs above the table, as when its first row began on the page before."""


def without_margins(pages: list[list[Line]]) -> tuple[list[list[Line]], bool]:
    """Drop what recurs at one height at the head or foot of pages, set apart from their text."""
    margins = [_margins(page) for page in pages]
    seen = Counter(key for number, lines in enumerate(margins) for key in {k for x in lines for k in _keys(x, number)})
    enough = max(2, min(len(pages) // 2, 5))
    kept = []
    for number, (page, lines) in enumerate(zip(pages, margins, strict=True)):
        running = {line for line in lines if any(seen[key] >= enough for key in _keys(line, number))}
        kept.append([line for line in page if line not in running])
    return (kept, kept != pages) if any(kept) else (pages, False)


def _margins(page: list[Line]) -> list[Line]:
    found = []
    for lines in (sorted(page, key=lambda line: line.y), sorted(page, key=lambda line: -line.y)):
        for count, (outer, inner) in enumerate(pairwise(lines[: _MARGIN_LINES + 1]), 1):
            if abs(outer.y - inner.y) > 1.8 * outer.size:
                found += lines[:count]
                break
    return [line for line in (found if len(page) > 1 else page) if not line.rows]


def _keys(line: Line, page: int) -> list[tuple[str, int]]:
    """A running line is the same on each page, but for a number that rises with the page's."""
    text, height = line.text.lower(), round(line.y / 4)
    if _PAGE_NUMBER.fullmatch(re.sub(r"\d+", "#", text)) and not text.isdigit():
        return [("page number", height)]
    numbers = [] if line.bold else list(re.finditer(r"\d{1,4}", text))[-3:]
    forms = (f"{text[: match.start()]}#{int(match[0]) - page}#{text[match.end() :]}" for match in numbers)
    return [(form, height) for form in (text, *forms)]


def as_markdown(pages: list[list[Line]]) -> str:
    lines = [other for page in pages for line in page for other in _within(line)]
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body = sizes.most_common(1)[0][0]
    steps = Counter(round((a.y - b.y) / a.size, 1) for a, b in pairwise(lines) if _runs_on(a, b) and a.y > b.y + 1)
    leading = steps.most_common(1)[0][0] if steps else 1.2
    paragraphs: list[list[Line]] = []
    for page in pages:
        for line in page:
            if paragraphs and _continues(paragraphs[-1][-1], line, page, leading):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
    larger = sorted((size for size in sizes if size > 1.12 * body), reverse=True)
    vocabulary = {word for line in lines for word in re.findall(r"[\w-]+", line.text.lower())}
    blocks = []
    items: list[tuple[float, int]] = []  # Where each open list item starts, and how far its sublist is set in.
    for paragraph in paragraphs:
        first = paragraph[0]
        block = _table(paragraph, vocabulary, leading) if first.rows else _marked(paragraph, vocabulary, larger)
        label = re.match(r"- |\d{1,3}[.)] ", block)
        items = [item for item in items if label and item[0] < first.left - first.size]
        indent = items[-1][1] if items else 0
        items += [(first.left, indent + label.end())] if label else []
        blocks.append(" " * indent + block)
    return re.sub(r"(?m)^( *- .*\n)\n(?= *- )", r"\1", "\n\n".join(blocks)) + "\n"


def _within(line: Line) -> list[Line]:
    return [other for row in line.rows for cell in row for other in cell] or [line]


def _table(parts: list[Line], vocabulary: set[str], leading: float) -> str:
    """Its parts are on successive pages, each of which may repeat the head."""

    def text(cell: list[Line]) -> str:
        paragraphs = [[line] for line in cell[:1]]
        for above, line in pairwise(cell):
            if _BULLET.match(line.text) or above.y - line.y > (leading + 0.5) * above.size:
                paragraphs.append([])
            paragraphs[-1].append(line)
        lines: list[str] = []
        path: list[ListItem] = []
        for paragraph in paragraphs:
            first = paragraph[0]
            path = nested(path, ListItem("", 0, first.left)) if _BULLET.match(first.text) else []
            lines.append("  " * len(path[1:]) + _written(_joined(paragraph, vocabulary)))
        return "\n".join(lines)

    rows: list[list[str]] = []
    for part in parts:
        more = [[text(cell) for cell in row] for row in part.rows]
        repeats_head = bool(rows) and more[0] == rows[0]
        more = more[repeats_head:]
        if rows and more and (_is_rest(more[0]) or (part.open_top and not repeats_head and not all(more[0]))):
            rows[-1] = [f"{start} {rest}".strip() for start, rest in zip(rows[-1], more.pop(0), strict=True)]
        rows += more
    return markdown_table(rows)


def _is_rest(row: list[str]) -> bool:
    """Of a row that began on the page before."""
    return not row[0] and any(cell[:1].islower() for cell in row)


def _runs_on(above: Line, line: Line) -> bool:
    return not above.text.endswith(_SENTENCE_END) and (line.text[0].islower() or bool(_NO_SPACE.match(line.text)))


def _continues(above: Line, line: Line, page: list[Line], leading: float) -> bool:
    if above.rows or line.rows:
        return bool(above.rows and line.rows) and line is page[0] and len(above.rows[0]) == len(line.rows[0])
    if TOKEN.match(above.text) or TOKEN.match(line.text) or line.marked.startswith(RAISED[0]):
        return False
    if above.text.endswith(("\xad", NO_BREAK)) or _BULLET.fullmatch(above.text):
        return True
    if (
        _BULLET.match(line.text)
        or _TICK.match(line.text)
        or (above.gapped and line.gapped)
        or abs(above.size - line.size) > 1
        or (above.bold > line.bold and not _runs_on(above, line))
    ):
        return False
    if line.bold > above.bold and not _runs_on(above, line):
        return False
    if _NUMBER.match(line.text) and (above.text.endswith((*_SENTENCE_END, ";")) or _NUMBER.match(above.text)):
        return False
    if _CONTENTS_END.search(above.text) and _CONTENTS_END.search(line.text) and not line.text[0].islower():
        return False
    step = (above.y - line.y) / above.size
    if step > leading + 0.25:
        return False
    if line.text[0].islower() and _runs_on(above, line):
        return True
    # The writer broke the line if the next word would have fitted on it.
    edge = max([above.right, *(other.right for other in page if abs(other.left - above.left) < 6 * above.size)])
    word = 1 if _NO_SPACE.match(line.text) else len(line.text.split()[0])
    full = above.right + (word + 3) * (line.right - line.left) / len(line.text) > edge
    return full and len(above.text) > 12 and (step > 0 or not above.text.endswith(_SENTENCE_END))


def _joined(paragraph: list[Line], vocabulary: set[str]) -> str:
    text = paragraph[0].marked
    for line in paragraph[1:]:
        if text.endswith("\xad"):
            # The hyphen goes only if the document spells the word without it elsewhere.
            word = re.split(r"\W", text[-40:-1])[-1] + re.split(r"\W", line.text)[0]
            text = text[:-1] + ("" if word.lower() in vocabulary else "-")
        elif NO_BREAK not in text[-2:] and not (_NO_SPACE.match(text[-1]) and _NO_SPACE.match(line.text)):
            text += " "
        text += line.marked
    return text.replace(NO_BREAK, "").replace("\xad", "-").replace(f"{STRUCK[1]} {STRUCK[0]}", " ")


def _marked(paragraph: list[Line], vocabulary: set[str], larger: list[float]) -> str:
    text, first = _joined(paragraph, vocabulary), paragraph[0]
    if bullet := _BULLET.match(text):
        return f"- {_written(text[bullet.end() :])}"
    if len(text) < 120 and (first.size in larger or (first.bold and not text.endswith((".", "。")))):
        level = larger.index(first.size) if first.size in larger else len(larger)
        return f"{'#' * min(level + 1, 4)} {_written(text)}"
    return _written(text)


def _written(text: str) -> str:
    return literal(text).translate(_LOOKS)
