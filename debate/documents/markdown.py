"""Plain words and rows of cells, written as Markdown."""

import re
from collections.abc import Sequence

from debate.text.tables import pipe_table

_MARK = re.compile(
    r"\\(?=[!-/:-@\[-`{-~])|`|~(?=~)|(?<=~)~|\](?=\()|<(?=/?(?:br|su[bp])\b)|&(?=#?\w+;)"
    r"|(?<![^\W_])_(?=[^\W_][^_]{0,200}+(?:_[^\W_][^_]{0,200}+){0,9}_(?![^\W_]))"
)
INNER_CELL, INNER_LINE = "¦", "¶"
"""Markdown has no table within a cell, so each of its rows is a line. These part its cells, and the lines of those."""
_STAR = re.compile(r"(?<! )\*|\*(?! )")
_OPENING = re.compile(r"^(\s*(?:\d{1,9}[.)] )?)(?=#{1,6}(?:\s|$)|>|[+*]\s|[-=_]{2,}\s*$|\[[^\]]+\]:\s*\S+\s*$)")


def literal(text: str, *, opens_line: bool = True, whole: bool = True) -> str:
    """Escape only what Markdown would act on. In a `whole` paragraph, one star has no other to pair with."""
    text = _MARK.sub(r"\\\g<0>", text)
    if not whole or text.count("*") > 1:
        text = _STAR.sub(r"\\*", text)
    return _OPENING.sub(r"\1\\", text) if opens_line else text


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row that is not empty heads the table."""
    cells = [[_on_one_line(cell) for cell in row] for row in rows]
    cells = [row for row in cells if any(row)]
    return pipe_table(cells) if cells else ""


def inner_table(rows: Sequence[Sequence[str]]) -> str:
    """A table within a cell. The cells of one that lies deeper still are parted by one more bar."""
    deeper = ([re.sub(f"{INNER_CELL}+", rf"\g<0>{INNER_CELL}", cell) for cell in row] for row in rows)
    cells = [[_on_one_line(cell, f" {INNER_LINE} ") for cell in row] for row in deeper]
    return "\n".join(f" {INNER_CELL} ".join(row).strip() for row in cells if any(row))


def _on_one_line(cell: str, between: str = "<br>") -> str:
    """No heading or quotation can start in a cell, so their marks need no escape there.

    An indent becomes no-break spaces, which still show when the table is drawn.
    """
    lines = []
    for line in filter(str.strip, cell.strip().splitlines()):
        indent = len(line) - len(line.lstrip())
        lines.append(("\xa0" * indent if indent > 1 else "") + re.sub(r"^\\(?=[#>+=-])", "", line.strip()))
    return between.join(lines)
