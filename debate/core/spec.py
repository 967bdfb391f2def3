"""The text under discussion."""

import re
from functools import lru_cache
from itertools import pairwise

from debate.errors import Refused, TooLarge
from debate.text.markdown import block_tokens
from debate.text.words import shortened, storable, without_markdown, words

LONGEST_SPEC = 500_000
BLANK = re.compile(r"\b(?:TBD|TBC|TBA|TODO|FIXME)\b|(?i:\bto be (?:decided|determined|confirmed)\b)|\?\?\?|_{4,}")
LABELLED_BLANK = re.compile(r"\[TBD[^\]\n]*\]")
"""As the editor writes one."""
_FRONT_MATTER = re.compile(
    r"\s*(?:---|\+\+\+)[ \t]*\n(?=(?:#.*\n|\n)*+title *[:=]|\n*+(?:#.*\n)*+[\w\"'-][\w \"'.-]*[:=])"
    r"((?:.*\n)+?)(?:---|\.\.\.|\+\+\+)[ \t]*(?:\n|\Z)"
)
_TITLE = re.compile(r"(?im)^[\"']?title[\"']?[ \t]*[:=][ \t]*(?:[>|][+-]?)?(.*(?:\n[ \t]+\S.*)*)")
_QUOTED = re.compile(r"""\"((?:\\.|[^"\\])*)"|'((?:''|[^'])*)'""")


@lru_cache(maxsize=1024)
def blanks_in(text: str) -> int:
    return len(BLANK.findall(text))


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
    """The front matter's title, or else the first heading near the top, or else the first line with words in it."""
    text, title = re.sub(r"\r\n?", "\n", spec[:20_000].removeprefix("\ufeff")), ""
    if front := _FRONT_MATTER.match(text):
        text, title = text[front.end() :], _stated_title(front[1])
    return shortened(without_markdown(title or _first_words(text[:4000])), 80) or "Untitled spec"


def _stated_title(front_matter: str) -> str:
    """Read the title of YAML or TOML, without its quotation marks or a comment after it."""
    title = " ".join(found[1].split()) if (found := _TITLE.search(front_matter)) else ""
    if quoted := _QUOTED.match(title):
        return (quoted[1] or "").replace('\\"', '"') + (quoted[2] or "").replace("''", "'")
    return re.sub(r"(?:^| )#(?: .*)?$", "", title)


def _first_words(text: str) -> str:
    """Code and comments are passed over, unless the whole spec is in a code block."""
    tokens = block_tokens(re.sub(r"(?ms)^ {0,3}<!--.*?-->", "", text))
    lines = [
        (opening.tag in ("h1", "h2", "h3") and opening.markup != "-", line)
        for opening, token in pairwise(tokens)
        if token.type == "inline"
        for line in token.content.splitlines()
        if words(line)
    ] or [(line.lstrip().startswith("# "), line.strip()) for token in tokens for line in token.content.splitlines()]
    headings = [line for is_heading, line in lines[:12] if is_heading]
    return next(filter(words, [*headings, *(line for _, line in lines)]), "")


def overlap(one: str, other: str) -> float:
    """The share of the longer text's three-word runs that the other has too: near 1 for two drafts of one spec."""
    first, second = ({*zip(said, said[1:], said[2:], strict=False)} for said in (words(one), words(other)))
    return len(first & second) / max(len(first), len(second), 1)
