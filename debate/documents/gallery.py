"""A file's pictures: which are kept, their marks in the text, and the count of the rest."""

import posixpath
import re
from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from urllib.parse import unquote

from debate.documents.document import LARGEST_PICTURES, MEGABYTE, MOST_PICTURES, Document, Picture, omitted
from debate.documents.pictures import FORMATS, WHOLE, Crop, cleaned
from debate.errors import Refused, TooLarge
from debate.text.words import shortened

TOKEN = re.compile("\ufdd0([0-9]{1,6})\ufdd1")
"""Holds a picture's place until all are known. Unicode sets these two codes aside for a program's own use."""
Size = tuple[float, float]

# In pixels, as drawn.
_ICON, _RULE, _LOGO = 64, 12, 200
_DECORATION = "Icons and repeated logos are not sent to the reviewers."
_LINKED = "The file only links to such a picture, and links are never followed."
_UNREADABLE = "Charts, drawings and formats such as WMF and SVG cannot be sent. Use a screenshot instead."
_HUGE = "A picture may have 20 MB and 50 megapixels."
_TOO_MANY = f"Only the first {MOST_PICTURES} are kept, up to {LARGEST_PICTURES // MEGABYTE} MB in all."


@dataclass(frozen=True)
class _Placed:
    identity: Hashable
    size: Size
    caption: str
    load: Callable[[], bytes]


class Gallery:
    """Each method that takes a picture returns the text that stands in its place."""

    def __init__(self) -> None:
        self.files: Mapping[str, bytes] = {}
        """What is packed with the page that is being read, by path."""
        self.folder = ""
        self.used: set[str] = set()
        self._placed: list[_Placed] = []
        self._times: Counter[Hashable] = Counter()
        self._left_out: Counter[str] = Counter()

    def linked(self, address: str, caption: str, size: Size | None = None) -> str:
        """Nothing is fetched: the picture is in the address itself, or packed with the page."""
        if address.startswith("data:"):
            with suppress(ValueError):
                return self.embedded(b64decode(unquote(address.partition(",")[2]) + "=="), caption, size)
            return self.unreadable()
        path = posixpath.normpath(posixpath.join(self.folder, unquote(address.partition("?")[0])))
        for name in (address, path):
            if name in self.files:
                self.used.add(name)
                return self.embedded(self.files[name], caption, size)
        return self._icon(caption) if size and _is_icon(size) else self._without(_LINKED)

    def embedded(self, data: bytes, caption: str, size: Size | None = None, crop: Crop = WHOLE) -> str:
        from PIL import Image

        try:
            pixels = Image.open(BytesIO(data), formats=FORMATS).size
        except Image.DecompressionBombError:
            return self._without(_HUGE)
        except (OSError, ValueError, SyntaxError):
            return self.unreadable(caption, size)
        return self.drawn((data, crop), size or pixels, caption, lambda: cleaned(data, crop=crop))

    def drawn(self, identity: Hashable, size: Size, caption: str, load: Callable[[], bytes]) -> str:
        """`load` gives the cleaned picture, and is called only if there is room for it."""
        if _is_icon(size):
            return self._icon(caption)
        self._placed.append(_Placed(identity, size, _plain(caption), load))
        self._times[identity] += 1
        return f"\ufdd0{len(self._placed) - 1}\ufdd1"

    def unreadable(self, caption: str = "", size: Size | None = None) -> str:
        return self._icon(caption) if size and _is_icon(size) else self._without(_UNREADABLE)

    def drop_if_logo(self, token: str) -> bool:
        """Call it once every picture has been placed."""
        placed = self._placed[int(token[1:-1])]
        logo = self._times[placed.identity] > (1 if min(placed.size) < _LOGO else 2)
        self._left_out[_DECORATION] += logo
        return logo

    def into(self, document: Document) -> Document:
        """The document with its pictures, numbered in the order of its text."""
        kept: dict[Hashable, Picture] = {}
        marks = {token[0]: self._mark(token, kept) for token in TOKEN.finditer(document.text)}

        def marked(text: str) -> str:
            text = re.sub(f"(?m)^{TOKEN.pattern}\n(?:\n|\\Z)", lambda line: marks[line[0].strip()] and line[0], text)
            return TOKEN.sub(lambda token: marks[token[0]], text)

        text = marked(document.text)
        text = text.rstrip("\n") + "\n" if marks else text
        passages = (marked(comment.passage).strip() for comment in document.comments)
        comments = tuple(
            replace(comment, passage=passage if passage in text else "")
            for comment, passage in zip(document.comments, passages, strict=True)
        )
        notes = [note for reason, number in self._left_out.items() for note in omitted(number, "picture", reason)]
        lost = self._left_out.total() - self._left_out[_DECORATION]
        return Document(text, document.kind, (*notes, *document.left_out), tuple(kept.values()), comments, lost)

    def _mark(self, token: re.Match[str], kept: dict[Hashable, Picture]) -> str:
        if int(token[1]) >= len(self._placed) or self.drop_if_logo(token[0]):
            return ""
        placed = self._placed[int(token[1])]
        if placed.identity not in kept:
            if len(kept) == MOST_PICTURES or self._left_out[_TOO_MANY]:
                return self._without(_TOO_MANY)
            try:
                data = placed.load()
            except Refused as refusal:
                return self._without(_HUGE if isinstance(refusal, TooLarge) else _UNREADABLE)
            if len(data) + sum(len(picture.data) for picture in kept.values()) > LARGEST_PICTURES:
                return self._without(_TOO_MANY)
            kept[placed.identity] = Picture(len(kept) + 1, placed.caption, "image/jpeg", data)
        return kept[placed.identity].mark

    def _icon(self, caption: str) -> str:
        """An icon may be all that a cell says, such as a tick."""
        self._without(_DECORATION)
        return "" if re.search(r"\.\w{3,4}$|^image$", caption) else _plain(caption)

    def _without(self, reason: str) -> str:
        self._left_out[reason] += 1
        return ""


def _is_icon(size: Size) -> bool:
    return max(size) <= _ICON or min(size) <= _RULE


def _plain(caption: str) -> str:
    return shortened(re.sub(r"[\[\]|*`<>\\~\ufdd0\ufdd1]", " ", caption), 120)
