"""The text of a Word file, line by line, with a way back from each letter to its run."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace

from docx.oxml import OxmlElement
from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Element = etree._Element

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_CHARACTERS = {f"{W}tab": "\t", f"{W}noBreakHyphen": "\u2011", f"{W}softHyphen": "\xad"}


def element(name: str, *children: Element, **attributes: str) -> Element:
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

    @property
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
                halves = [
                    replace(piece, node=text_element(t), text=t) for t in (piece.text[:offset], piece.text[offset:])
                ]
                for half in halves:
                    half.node.tag = piece.node.tag
                    piece.node.addprevious(half.node)
                parent(piece.node).remove(piece.node)
                self.pieces[index : index + 1] = halves
                return index + 1
            offset -= len(piece.text)
        return len(self.pieces)


def passages_of(body: Element) -> Iterator[Passage]:
    """In reading order, with a text box after the paragraph that holds it, and colleagues' changes as if accepted."""
    open_fields = 0
    for paragraph in body.iter(f"{W}p"):
        if next(paragraph.iterancestors(_FALLBACK, f"{W}del", f"{W}moveFrom"), None) is not None:
            continue
        lines = [Passage(paragraph)]
        for node in paragraph.iter(f"{W}t", f"{W}br", f"{W}cr", f"{W}fldChar", *_CHARACTERS):
            if parent(node).tag != f"{W}r" or above(node, "p", "del", "moveFrom", "rt") is not paragraph:
                continue
            if node.tag == f"{W}fldChar":
                open_fields = max(open_fields + {"begin": 1, "end": -1}.get(node.get(f"{W}fldCharType", ""), 0), 0)
            elif node.tag in (f"{W}br", f"{W}cr"):
                lines[-1].break_after = Piece(node, "\n")
                lines.append(Passage(paragraph, break_before=lines[-1].break_after))
            elif text := _CHARACTERS.get(node.tag, node.text):
                computed = open_fields > 0 or above(node, "fldSimple", "ruby") is not None
                lines[-1].pieces.append(Piece(node, text, computed))
        yield from (line for line in lines if line.text.strip())
