"""What every reader returns, and the limits that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from debate.core.spec import LONGEST_SPEC
from debate.errors import TooLarge
from debate.text.words import counted, shortened

MEGABYTE = 1024 * 1024
LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 100 * MEGABYTE
MOST_PACKED_FILES = 2_000
DEEPEST_ZIP = 2
DEEPEST_NESTING = 200
MOST_ELEMENTS = 500_000
MOST_TAGS = 150_000
MOST_COMMENTS = 200
MOST_PAGES = 500
MOST_PICTURES = 20
LARGEST_PICTURES = 10 * MEGABYTE
MOST_SECONDS = 30
MOST_MEMORY = 768 * MEGABYTE
DAMAGED = "This file is damaged and could not be read. Open it and save a fresh copy, or paste its text."
TOO_COMPLEX = "This file is too large or complex to read. Save the part to review as a new file, or paste its text."


@dataclass(frozen=True)
class Picture:
    number: int
    """From 1, in reading order."""
    caption: str
    """Its caption or alternative text. May be empty."""
    media_type: str
    data: bytes = field(repr=False)

    @property
    def mark(self) -> str:
        """What stands in the text at its place."""
        return f"[Picture {self.number}: {self.caption}]" if self.caption else f"[Picture {self.number}]"


@dataclass(frozen=True)
class Comment:
    """A colleague's comment that nobody has resolved."""

    author: str
    text: str
    """Each reply follows as a paragraph that starts with its author's name."""
    passage: str = ""
    """An exact part of the document's text, or empty."""


@dataclass(frozen=True)
class Document:
    text: str
    """Markdown."""
    kind: str
    left_out: tuple[str, ...] = ()
    """Whole sentences, for the author."""
    pictures: tuple[Picture, ...] = ()
    comments: tuple[Comment, ...] = ()
    pictures_left_out: int = 0
    """Not counting icons and logos."""


def check_length(characters: int) -> None:
    if characters > LONGEST_SPEC:
        raise TooLarge(f"This file has more than {LONGEST_SPEC:,} characters. Review it one part at a time.")


def check_elements(markup: bytes, most: int) -> None:
    """Counting takes a moment, where parsing would run until time or memory ran out."""
    if markup.count(b"<") - markup.count(b"</") > most:
        raise TooLarge(TOO_COMPLEX)


def omitted(number: int, noun: str, advice: str = "") -> list[str]:
    """One sentence about what was left out, or none when nothing was."""
    sentence = f"{counted(number, noun)} {'was' if number == 1 else 'were'} left out. {advice}"
    return [sentence.strip()] if number else []


def omitted_hidden(passages: Sequence[str]) -> list[str]:
    passages = [passage for passage in passages if passage.strip()]
    return omitted(len(passages), "hidden passage", f"Type in any that the reviewers need: {some_of(passages)}.")


def merged_cells(cells: Sequence[str]) -> list[str]:
    cells = [cell for cell in cells if cell.strip()]
    return [f"A cell that spans rows stands in the first of them only: {some_of(cells)}."] if cells else []


def some_of(passages: Sequence[str]) -> str:
    """Enough to find them by."""
    more = f" and {len(passages) - 3:,} more" if len(passages) > 3 else ""
    return ", ".join(f"“{shortened(passage, 50)}”" for passage in passages[:3]) + more
