"""The changes section by section, for a document that would lose its comments if all of it were pasted over."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from markupsafe import Markup

from debate.core.edits import Edit, apply_edits
from debate.core.spec import title_of
from debate.text.markdown import block_tokens, line_starts, to_html
from debate.text.templates import render
from debate.text.words import without_markdown


@dataclass(frozen=True)
class Change:
    section: str
    """The heading above it, or nothing before the first."""
    before: str
    """Whole paragraphs, list items or rows. Empty for an addition."""
    after: str
    follows: str
    """The line above, by which to find the place of an addition."""
    observations: tuple[str, ...]
    table_head: str = ""
    """The first two lines of the table that it is in, without which rows are not a table."""

    @property
    def html(self) -> str:
        if not self.table_head:
            return formatted(self.after)
        return re.sub(r"(?s)<thead>.*?</thead>", "", formatted(f"{self.table_head}\n{self.after}"), count=1)


def change_list(spec: str, edits: Sequence[Edit]) -> list[Change]:
    """In the spec's order. Edits that share a paragraph make one change."""
    starts = line_starts(spec)
    tokens = block_tokens(spec)
    headings = [(starts[a.map[0]], b.content) for a, b in pairwise(tokens) if a.type == "heading_open" and a.map]
    paragraphs = [
        (starts[token.map[0]], starts[token.map[1]]) for token in tokens if token.type == "inline" and token.map
    ]
    tables = [token.map for token in tokens if token.type == "table_open" and token.map]

    def whole(position: int) -> tuple[int, int]:
        line = min(bisect(starts, position), len(starts) - 1)
        return next((span for span in paragraphs if span[0] <= position < span[1]), (starts[line - 1], starts[line]))

    groups: list[tuple[int, int, list[Edit]]] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        start, end = whole(edit.start)[0], whole(max(edit.start, edit.end - 1))[1]
        if groups and (start < groups[-1][1] or start == groups[-1][0]):
            start, _, earlier = groups.pop()
            groups.append((start, end, [*earlier, edit]))
        else:
            groups.append((start, end, [edit]))

    changes = []
    for start, end, group in groups:
        shifted = [edit.but(start=edit.start - start, end=edit.end - start) for edit in group]
        kept, before, after = _differing(spec[start:end], apply_edits(spec[start:end], shifted))
        if before == after:
            continue
        above = (spec[:start] + kept).rstrip().rpartition("\n")[2]
        at = start if before else len((spec[:start] + kept).rstrip()) - 1
        section = next((text for position, text in reversed(headings) if position <= at), "")
        inside = (spec[starts[a] : starts[a + 2]] for a, b in tables if starts[a + 2] <= start <= starts[b])
        head = next(inside, "").strip() if after.startswith("|") and "---" not in after else ""
        names = tuple(dict.fromkeys(name for edit in group for name in edit.observations))
        changes.append(Change(without_markdown(section), before, after, without_markdown(above), names, head))
    return changes


def _differing(before: str, after: str) -> tuple[str, str, str]:
    """Lines added beside a paragraph leave it alone, so she need not paste over it. Returns what is kept above too."""
    old, new = before.strip(), after.strip()
    if old and new.startswith(old) and new[len(old) :].startswith(("\r", "\n")):
        return before, "", new[len(old) :].strip()
    if old and new.endswith(old) and new[: -len(old)].rstrip(" \t").endswith(("\r", "\n")):
        return "", "", new[: -len(old)].strip()
    return "", old, new


def formatted(markdown: str) -> Markup:
    """For the clipboard, which takes no style sheet with it."""
    ruled = Markup('<table border="1" cellpadding="6" style="border-collapse:collapse">')
    return to_html(markdown).replace(Markup("<table>"), ruled)


def formatted_page(spec: str) -> Markup:
    return render("exports/page.html", title=title_of(spec), body=formatted(spec))
