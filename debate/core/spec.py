"""The text under discussion."""

import re

from debate.errors import Refused, TooLarge
from debate.text.words import shortened, storable, without_markdown, words

LONGEST_SPEC = 500_000
BLANK = re.compile(r"\b(?:TBD|TBC|TBA|TODO|FIXME)\b|(?i:\bto be (?:decided|determined|confirmed)\b)|\?\?\?|_{4,}")
LABELLED_BLANK = re.compile(r"\[TBD[^\]\n]*\]")
"""As the editor writes one."""


def checked(spec: str) -> str:
    """The spec as it will be stored, or a refusal."""
    if len(spec) > LONGEST_SPEC:
        raise TooLarge(
            f"This spec has {len(spec):,} characters, and the limit is {LONGEST_SPEC:,}. Review it one part at a time."
        )
    if not spec.strip().strip("\ufeff\u200b\x00").strip():
        raise Refused("The spec is empty. Add its text first.")
    return storable(spec.removeprefix("\ufeff"))


def checked_note(text: str, longest: int = 20_000) -> str:
    """Anything else that she types."""
    if len(text) > longest:
        raise TooLarge(f"That text has {len(text):,} characters, and the limit is {longest:,}. Shorten it.")
    return storable(text).strip()


def title_of(spec: str) -> str:
    """The first heading near the top, or else the first line with words in it."""
    lines = [line for line in spec[:4000].splitlines() if words(line)]
    headings = [line for line in lines[:12] if re.match(r"#{1,3} ", line)]
    return shortened(without_markdown((headings or lines or ["Untitled spec"])[0]), 80) or "Untitled spec"


def overlap(one: str, other: str) -> float:
    """The share of the longer text's three-word runs that the other has too: near 1 for two drafts of one spec."""
    first, second = ({*zip(said, said[1:], said[2:], strict=False)} for said in (words(one), words(other)))
    return len(first & second) / max(len(first), len(second), 1)
