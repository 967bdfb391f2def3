"""The text of a Word file, line by line, with a way back from each letter to its run."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property

from docx.oxml import OxmlElement

from debate.documents.word.parts import Element, W
from debate.documents.word.runs import shown_text
from debate.documents.word.styles import Styles
from debate.exports.word.blocks import PICTURE

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_CHARACTERS = {f"{W}tab": "\t", f"{W}noBreakHyphen": "\u2011", f"{W}softHyphen": "\xad"}
_NOTES = (f"{W}footnoteReference", f"{W}endnoteReference")
PICTURES = (f"{W}drawing", f"{W}pict", f"{W}object")


class Unplaced(Exception):
    """The change cannot be made without risk to the file, which has not been touched."""


def element(name: str, /, *children: Element, **attributes: str) -> Element:
    made: Element = OxmlElement(f"w:{name}", {W + key: value for key, value in attributes.items()})
    made.extend(children)
    return made


def text_element(text: str) -> Element:
    made = element("t")
    made.text = text
    made.set(_SPACE, "preserve")
    return made


def above(node: Element, *names: str) -> Element | None:
    return next(node.iterancestors(*(W + name for name in names)), None)


def parent(node: Element) -> Element:
    return next(node.iterancestors())


@dataclass(frozen=True)
class Piece:
    node: Element
    text: str
    computed: bool = False
    """In a field, such as a cross-reference, whose text Word may write again."""
    looks: frozenset[str] = frozenset()

    def run(self) -> Element:
        """Its run, split if need be to hold nothing else."""
        run = parent(self.node)
        for put, others in (
            (run.addprevious, list(self.node.itersiblings(preceding=True))[::-1]),
            (run.addnext, list(self.node.itersiblings())),
        ):
            if content := [node for node in others if node.tag != f"{W}rPr"]:
                put(element("r", *map(deepcopy, run.findall(f"{W}rPr")), *content))
        return run


@dataclass(eq=False)
class Passage:
    """A paragraph, or its part between line breaks. Offsets count the text as it was found, whatever is changed."""

    paragraph: Element
    pieces: list[Piece] = field(default_factory=list)
    break_before: Piece | None = None
    break_after: Piece | None = None

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def continues(self) -> bool:
        """More text follows in the same paragraph."""
        later = (
            self.break_after.node.xpath("following-sibling::* | ../following-sibling::*") if self.break_after else []
        )
        return any(text.text for node in later for text in node.iter(f"{W}t"))  # type: ignore[union-attr]

    def between(self, start: int, end: int) -> list[Piece]:
        first = self._cut(start)
        return self.pieces[first : self._cut(end)]

    def around(self, offset: int) -> tuple[Piece | None, Piece | None]:
        at = self._cut(offset)
        return self.pieces[at - 1] if at else None, self.pieces[at] if at < len(self.pieces) else None

    def _cut(self, offset: int) -> int:
        """Make a piece start at the offset, and say which."""
        for index, piece in enumerate(self.pieces):
            if offset == 0:
                return index
            if offset < len(piece.text):
                if (stored := piece.node.text) is None:  # A footnote's mark is one thing.
                    return index + 1
                parts = (slice(offset), slice(offset, None))
                halves = [replace(piece, node=text_element(stored[part]), text=piece.text[part]) for part in parts]
                for half in halves:
                    half.node.tag = piece.node.tag
                    piece.node.addprevious(half.node)
                parent(piece.node).remove(piece.node)
                self.pieces[index : index + 1] = halves
                return index + 1
            offset -= len(piece.text)
        return len(self.pieces)


def passages_of(body: Element, styles: Styles) -> Iterator[Passage]:
    """What shows, in reading order, with colleagues' changes as if accepted. A text box follows its paragraph."""
    open_fields = notes = 0
    drop_cap: list[Piece] = []
    for paragraph in body.iter(f"{W}p"):
        if next(paragraph.iterancestors(_FALLBACK, f"{W}del", f"{W}moveFrom"), None) is not None:
            continue
        lines, pictures, drop_cap = [Passage(paragraph, drop_cap)], [], []
        for node in paragraph.iter(
            f"{W}t", f"{W}sym", f"{W}br", f"{W}cr", f"{W}fldChar", *_CHARACTERS, *_NOTES, *PICTURES
        ):
            if parent(node).tag != f"{W}r" or above(node, "p", "del", "moveFrom", "rt") is not paragraph:
                continue
            looks = styles.looks(parent(node))
            if node.tag == f"{W}fldChar":
                open_fields = max(open_fields + {"begin": 1, "end": -1}.get(node.get(f"{W}fldCharType", ""), 0), 0)
            elif node.tag in (f"{W}br", f"{W}cr"):
                lines[-1].break_after = Piece(node, "\n")
                lines.append(Passage(paragraph, break_before=lines[-1].break_after))
            elif "hidden" in looks:
                continue
            elif node.tag in PICTURES:
                pictures.append(Piece(node, PICTURE))
            elif node.tag in _NOTES:
                notes += 1
                lines[-1].pieces.append(Piece(node, f"[{notes}]", looks=looks | {"raised"}))
            elif text := _CHARACTERS.get(node.tag) or shown_text(node, styles):
                computed = open_fields > 0 or above(node, "fldSimple", "ruby") is not None
                lines[-1].pieces.append(Piece(node, text, computed, looks))
        if styles.is_drop_cap(paragraph):
            drop_cap = lines[0].pieces
        elif written := [line for line in lines if line.text.strip()]:
            yield from written
        elif pictures:
            yield Passage(paragraph, pictures[:1])
