"""Rows of cells as a Markdown table."""

from collections.abc import Sequence


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row heads the table. Every row is as wide as the widest, since Markdown drops any surplus cell."""
    cells = [[_on_one_line(cell) for cell in row] for row in rows]
    cells = [row for row in cells if any(row)]
    if not cells:
        return ""
    width = max(map(len, cells))
    cells.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in cells)


def _on_one_line(cell: str) -> str:
    return "<br>".join(filter(None, map(str.strip, cell.splitlines()))).replace("|", "\\|")
