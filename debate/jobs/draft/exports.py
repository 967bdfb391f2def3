"""A draft's sections as a document: Markdown for a spec, one HTML file for a landing page.

A model writes only words and choices from fixed lists. All markup is in `landing.html`, so a page can name no
address, script or form.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import get_args

from debate.core.round import Round
from debate.exports import result
from debate.jobs.draft.shapes import (
    Block,
    Column,
    Kind,
    PageSection,
    Section,
    SpecSection,
    Theme,
    Version,
    outcome_of,
)
from debate.text.numbers import numbers_in, value_of
from debate.text.templates import render
from debate.text.words import NUMBER, as_shown, without_markdown

ASSUMPTION = "*(Assumption)*"
_MOST_ASSUMED = 2
_BACKGROUNDS = {"plain": "a plain", "tinted": "a tinted", "accent": "the accent", "dark": "a dark"}
_BLOCKS = "|".join(kind.capitalize() for kind in get_args(Block.model_fields["kind"].annotation))
_OUTLINE = re.compile(
    rf"(?m)^(?:\((?:Look:|Bar on|Centred section on|Section on|Box,|Column,) .*\)$|(?:- )?(?:{_BLOCKS}): )"
)


def version_of(title: str, sections: Sequence[Section], theme: Theme | None, hers: str) -> Version:
    """A page has a `theme`. `hers` is all that the author has said."""
    given, marked = set(numbers_in(hers).values()), set[str]()
    parts = [
        _spec_section(section, given, marked) if isinstance(section, SpecSection) else _outline(section)
        for section in sections
    ]
    if theme is None:
        spec = "\n\n".join([f"# {_line(title)}", *parts]) + "\n"
        return Version(document=spec, words=spec)
    look = f"(Look: {'dark' if theme.dark else 'light'}, {theme.font} type, accent {theme.accent})"
    page = _page(title, [page_section for page_section in sections if isinstance(page_section, PageSection)], theme)
    return Version(document=page, words="\n\n".join([look, *parts]) + "\n")


def result_of(round_: Round) -> result.Result:
    """The latest version. A page's HTML is fenced, so that no viewer of the report runs it."""
    if not (versions := outcome_of(round_).versions):
        return []
    latest = versions[-1]
    document = latest.document if latest.document == latest.words else f"```html\n{latest.document}```"
    return [result.Section(f"Version {len(versions)}", markdown=document.rstrip())]


def as_read(words: str, kind: Kind) -> str:
    """Return a version's words, or a quote from them, without our marks and a page's notes on layout."""
    if kind == "page":
        words = _OUTLINE.sub("", words)
    lines = without_markdown(words.replace(f" {ASSUMPTION}", "")).splitlines()
    return "\n".join(line.removeprefix("- ") for line in lines if line.strip())


def _line(text: str) -> str:
    """One line that no Markdown viewer turns into an image or a tag."""
    return re.sub(r"(?<=!)\[|<(?=[A-Za-z/!?])", r"\\\g<0>", as_shown(text).replace("\\", "\\\\"))


def _spec_section(section: SpecSection, given: set[str], marked: set[str]) -> str:
    """A figure that she never gave is marked where it first stands. A writer that marks too much is not heeded."""
    heeded = sum(line.assumed for line in section.lines) <= _MOST_ASSUMED
    parts = [f"## {_line(section.heading)}"]
    for kind, run in groupby((line for line in section.lines if line.text.strip()), key=lambda line: line.kind):
        lines = []
        for number, line in enumerate(run, 1):
            lead = {"paragraph": "", "bullet": "- ", "step": f"{number}. ", "subheading": "### "}[kind]
            figures = _figures(line.text, given) - marked
            marked |= figures
            assumed = figures or (line.assumed and heeded and kind != "subheading")
            lines.append(f"{lead}{_line(line.text)}{f' {ASSUMPTION}' if assumed else ''}")
        parts.append(("\n" if kind in ("bullet", "step") else "\n\n").join(lines))
    return "\n\n".join(parts)


def _figures(text: str, given: set[str]) -> set[str]:
    """Those in digits, each with the word after it, which tells 5 days from 5 euros."""
    found = re.findall(rf"({NUMBER})\W*([^\W\d]*)", text.lower())
    return {f"{number} {unit.removesuffix('s')}" for number, unit in found if value_of(number) not in given}


def _outline(section: PageSection) -> str:
    shape = "Bar" if section.bar else "Centred section" if section.centred else "Section"
    lines = [f"({shape} on {_BACKGROUNDS[section.background]} background)"]
    for row in section.rows:
        for number, column in enumerate(row, 1):
            place = f"{number} of {len(row)} across, {column.width}" if len(row) > 1 else "full width"
            lines.append(f"({'Box' if column.boxed else 'Column'}, {place})")
            lines += [f"- {block.kind.capitalize()}: {_line(block.text)}" for block in column.blocks]
    return "\n".join(lines)


def _ink_on(color: str) -> str:
    """Black or white, whichever is easier to read on it."""
    red, green, blue = ((int(color[at : at + 2], 16) / 255) ** 2.2 for at in (1, 3, 5))
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#fff"


def _runs(column: Column) -> list[tuple[bool, list[Block]]]:
    """Its blocks in runs, each with whether they are controls, which stand side by side."""
    runs = groupby(column.blocks, key=lambda block: block.kind in ("field", "button", "link"))
    return [(controls, list(blocks)) for controls, blocks in runs]


def _page(title: str, sections: Sequence[PageSection], theme: Theme) -> str:
    page = render(
        "jobs/draft/landing.html",
        title=_line(title),
        sections=sections,
        theme=theme,
        ink=_ink_on(theme.accent),
        runs=_runs,
        as_shown=as_shown,
    )
    return str(page)
