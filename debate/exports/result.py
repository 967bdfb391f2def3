"""What a job concluded, as sections and tables. Reports and CSV are drawn here, and the page in `ui/kit/result.py`."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from debate.exports.report import escaped
from debate.text.tables import pipe_table


class Cell(NamedTuple):
    """Text with what sets it off on the page. A report adds only the badge, and a CSV nothing."""

    text: str
    lead: str = ""
    """In bold, before the text."""
    badge: str = ""
    note: str = ""
    color: str = ""
    """Makes the text a chip."""
    quiet: bool = False


class Table(NamedTuple):
    """The page and a report each map their headings to keys of the rows. A CSV's headings are the keys."""

    rows: Sequence[Mapping[str, str | int | Cell]]
    on_page: Mapping[str, str]
    in_report: Mapping[str, str] = {}
    in_csv: Sequence[str] = ()

    def cells(self, keys: Collection[str]) -> list[list[Cell]]:
        values = ([row[key] for key in keys] for row in self.rows)
        return [[value if isinstance(value, Cell) else Cell(str(value)) for value in row] for row in values]


class Section(NamedTuple):
    """All but `markdown` is plain text."""

    heading: str
    table: Table | None = None
    bullets: Sequence[str] = ()
    replies: Sequence[str] = ()
    """More bullets, which answer the first. The page sets them in."""
    markdown: str = ""
    paragraphs: Sequence[str] = ()
    look: Literal["verdict", "answer", "note", "dispute", "table", "figures"] | None = None
    """How the page shows it. None leaves it to the job's own screen."""
    title: Cell = Cell("")
    """What the page has in place of the heading."""
    fold: str = ""
    """The label under which the page folds it away, together with others that have the same."""


Result = Sequence[Section]


def as_markdown(result: Result) -> str:
    parts = []
    for section in result:
        parts.append(f"## {escaped(section.heading)}")
        if (table := section.table) and table.in_report:
            rows = (map(_with_badge, row) for row in table.cells(table.in_report.values()))
            parts.append(pipe_table([table.in_report, *rows], escaped))
        parts.append("\n".join(f"- {escaped(bullet)}" for bullet in (*section.bullets, *section.replies)))
        parts += [section.markdown, *map(escaped, section.paragraphs)]
    return "\n\n".join(filter(None, parts))


def _with_badge(cell: Cell) -> str:
    return f"{cell.text} ({cell.badge.lower()})" if cell.badge else cell.text


def csv_rows(result: Result) -> list[Sequence[str]]:
    """Its first table that has CSV columns, or no rows."""
    for section in result:
        if (table := section.table) and table.in_csv:
            return [table.in_csv, *([cell.text for cell in row] for row in table.cells(table.in_csv))]
    return []
