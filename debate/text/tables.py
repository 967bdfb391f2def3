"""Rows of cells as a Markdown table."""

from collections.abc import Callable, Iterable


def escape_pipes(cell: str) -> str:
    return cell.replace("|", "\\|")


def pipe_table(rows: Iterable[Iterable[object]], escape: Callable[[str], str] = escape_pipes) -> str:
    """The first row heads the table. Short rows are padded, since Markdown drops any cell beyond the heading's last."""
    cells = [[escape(str(cell)) for cell in row] for row in rows]
    width = max(map(len, cells))
    cells.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in cells)
