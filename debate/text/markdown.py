"""The one Markdown parser, and its HTML, which fetches nothing and runs nothing."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

# Marks travel through the parser as private-use characters, and become tags afterwards.
_PRIVATE = re.compile("[\U000f0000-\U000fffff]")
_FIRST = 0xF0000
_WORDS_OF_LINE = re.compile(r"^[\W_]*?(?:\d+[.)]\s+)?(?=[^\W_])(.*[^\W_])")
_TAG_OR_TEXT = re.compile(r"<[^>]*>|[^<]+")
_BEFORE_STOP = re.compile(r'(<ins data-look="proposed-after-stop"[^>]*>[^<]*</ins>)([.,:;!?)]+)')
_LABEL = re.compile(r"!?\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+\]")


class Mark(NamedTuple):
    start: int
    end: int
    name: str
    color: str
    edit: str = ""
    """The id of the edit that it shows, if it is not a quoted passage."""
    removed: str = ""
    """Shown struck through, before the words that it marks."""
    look: str = "added"
    """Or `gone` or `undone`, which mark no words of their own: what is struck then follows the word that they span.

    A suggestion marks the words that would go as `leaving`. The `removed` of a `proposed` mark is what would come,
    and that of `proposed-after-stop` goes after the punctuation that follows the word.
    """


@cache
def parser() -> MarkdownIt:
    def image(_: Any, tokens: Any, index: int, *__: Any) -> str:
        description = tokens[index].content
        # As a plain string, or adding it would escape all that the parser has written so far.
        return str(Markup("<em>[{}]</em>").format(f"Image: {description}" if description else "Image"))

    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 100}).enable(
        ["table", "strikethrough"]
    )
    markdown.inline.ruler.before("link", "stray bracket", _stray_bracket)
    markdown.add_render_rule("image", image)
    markdown.add_render_rule("link_open", lambda *_: "<u>")
    markdown.add_render_rule("link_close", lambda *_: "</u>")
    return markdown


def _stray_bracket(state: StateInline, silent: bool) -> bool:
    """The library looks a hundred brackets deep from each one that is never closed."""
    if not state.src.startswith(("[", "!["), state.pos) or _LABEL.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True


def line_starts(text: str) -> list[int]:
    """Where each line that a token's `map` can name begins."""
    return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text)), len(text)]


def block_tokens(text: str) -> list[Token]:
    """Quicker than a whole parse: what is inside each paragraph stays unparsed."""
    tokens: list[Token] = []
    parser().block.parse(re.sub(r"\r\n?", "\n", text), parser(), {}, tokens)
    return tokens


@lru_cache(maxsize=8)
def code_blocks(text: str) -> list[tuple[int, int]]:
    """Return where each fenced block lies, with its fences."""
    starts = line_starts(text)
    spans = [
        (starts[token.map[0]], starts[token.map[1]])
        for token in block_tokens(text)
        if token.type == "fence" and token.map
    ]
    return [(start, start + len(text[start:end].rstrip())) for start, end in spans]


def in_code(text: str, at: int) -> bool:
    return any(start <= at <= end for start, end in code_blocks(text))


def to_html(markdown: str, marks: Sequence[Mark] = (), insertions: Sequence[tuple[int, str]] = ()) -> Markup:
    """A marked passage is a `<mark>` whose `data-points` lists the names of the marks that cover it.

    Each insertion is a position and the words to put there, which move no mark.
    """
    text = _PRIVATE.sub("\ufffd", markdown)
    signs = []
    for index, mark in enumerate(marks):
        for start, end in _word_spans(text, mark):
            # Set one character in from each end, a sign cannot change how the Markdown around it is read.
            signs += [(start + 1, chr(_FIRST + 2 * index)), (max(end - 1, start + 1), chr(_FIRST + 2 * index + 1))]
    parts, at = [], 0
    for position, sign in sorted([*sorted(signs), *insertions], key=lambda pair: pair[0]):
        parts += [text[at:position], sign]
        at = position
    html: str = parser().render("".join([*parts, text[at:]]))
    return Markup(_with_marks(re.sub(r"&lt;(br|/?sup|/?sub) ?/?&gt;", r"<\1>", html), marks))


def _word_spans(text: str, mark: Mark) -> list[tuple[int, int]]:
    """From the first word to the last of each line that the mark covers."""
    spans, at = [], mark.start
    for line in text[mark.start : mark.end].split("\n"):
        if match := _WORDS_OF_LINE.match(line):
            spans.append((at + match.start(1), at + match.end(1)))
        at += len(line) + 1
    return spans


def _with_marks(html: str, marks: Sequence[Mark]) -> str:
    if not marks:
        return html
    html = _stepped_out(html)
    inside: dict[int, Mark] = {}
    struck: set[int] = set()
    parts = []
    for piece in _TAG_OR_TEXT.findall(html):
        if piece.startswith("<"):
            if piece.startswith(("</p", "</li", "</tr", "</h", "<br")):
                inside.clear()  # The parser may have dropped a closing sign, with a link's address.
            parts.append(_PRIVATE.sub("", piece))
            continue
        for run in re.split(f"({_PRIVATE.pattern})", piece):
            if _PRIVATE.fullmatch(run):
                index, closes = divmod(ord(run) - _FIRST, 2)
                if index >= len(marks):
                    continue
                if index not in struck and marks[index].removed and closes == (marks[index].look != "added"):
                    struck.add(index)
                    parts.append(_struck(marks[index]))
                if closes:
                    inside.pop(index, None)
                elif marks[index].look in ("added", "leaving"):
                    inside[index] = marks[index]
            else:
                parts.append(_marked(run, list(inside.values())) if inside and run.strip("\n") else run)
    return _BEFORE_STOP.sub(r"\2\1", "".join(parts))


def _stepped_out(html: str) -> str:
    """Move opening signs back over the character before them, and closing signs on over the one after."""

    def around(signs: str, character: str) -> str:
        opening, closing = ("".join(sign for sign in signs if (ord(sign) - _FIRST) % 2 == side) for side in (0, 1))
        return opening + character + closing

    # In two passes, since both signs of a three-letter word touch its middle letter.
    html = re.sub(f"([^>;\U000f0000-\U000fffff])({_PRIVATE.pattern}+)", lambda at: around(at[2], at[1]), html)
    return re.sub(rf"({_PRIVATE.pattern}+)(\w?)", lambda at: around(at[1], at[2]), html)


def _struck(mark: Mark) -> Markup:
    tag = Markup('<del data-look="{}" data-edit="{}" data-points="{}">{}</del>')
    if mark.look.startswith("proposed"):
        tag = Markup('<ins data-look="{}" data-edit="{}" data-points="{}">{}</ins>')
    apart = f"{mark.removed} " if mark.look == "added" else f" {mark.removed}"  # Or 3 struck for 6 is read as 36.
    return tag.format(mark.look, mark.edit, mark.name, apart)


def _marked(html: str, marks: list[Mark]) -> Markup:
    marked = Markup(html)
    if quoted := [mark for mark in marks if not mark.edit]:
        tag = Markup('<mark data-points="{0}" title="{0}" style="--who:{1}">{2}</mark>')
        marked = tag.format(" ".join(mark.name for mark in quoted), quoted[0].color, marked)
    if added := next((mark for mark in marks if mark.edit and mark.look == "added"), None):
        marked = Markup('<ins data-edit="{}" data-points="{}">{}</ins>').format(added.edit, added.name, marked)
    if leaving := next((mark for mark in marks if mark.look == "leaving"), None):
        marked = Markup('<s data-look="leaving" data-edit="{}">{}</s>').format(leaving.edit, marked)
    return marked
