"""Pictures and text boxes."""

import re
from collections.abc import Callable

from debate.documents.gallery import Gallery, Size
from debate.documents.pictures import WHOLE, Crop
from debate.documents.word.parts import Element, W, attribute, become_text, text_of
from debate.documents.word.styles import Styles

_UNITS_IN_A_PIXEL = 9525


def take_drawings(body: Element, packed: Callable[[str], bytes | None], styles: Styles, gallery: Gallery) -> None:
    """A picture leaves its mark, and a text box follows the paragraph that holds it."""
    for drawing in reversed(list(body.iter(f"{W}drawing", f"{W}pict", f"{W}object"))):
        if (paragraph := next(drawing.iterancestors(f"{W}p"), None)) is None:
            continue
        boxed = [block for box in drawing.iter(f"{W}txbxContent") for block in box]
        caption, size, marks = _caption(drawing, paragraph, styles), _size(drawing), []
        for block in reversed(boxed):
            paragraph.addnext(block)
        for picture in drawing.iter("{*}blip", "{*}imagedata"):
            data = packed(attribute(picture, "embed") or attribute(picture, "id"))
            marks.append(
                gallery.embedded(data, caption, size, _crop(picture)) if data else gallery.linked("", caption, size)
            )
        become_text(drawing, " ".join(marks) if marks or boxed else gallery.unreadable("", size))


def _caption(drawing: Element, paragraph: Element, styles: Styles) -> str:
    below = paragraph.getnext()
    if below is not None and styles.name(below) == "caption" and text_of(below).strip():
        return text_of(below)
    nodes = drawing.iter("{*}docPr", "{*}shape", "{*}imagedata")
    return next((text for node in nodes for name in ("descr", "alt", "title") if (text := attribute(node, name))), "")


def _size(drawing: Element) -> Size | None:
    if (extent := drawing.find("*/{*}extent")) is not None:
        width, height = (float(extent.get(side) or 0) / _UNITS_IN_A_PIXEL for side in ("cx", "cy"))
        return width, height
    style = next((shape.get("style", "") for shape in drawing if shape.get("style")), "")
    points = re.findall(r"(?<![\w-])(?:width|height):(\d*\.?\d+)(?:pt|;)", style)
    return (float(points[0]) * 4 / 3, float(points[1]) * 4 / 3) if len(points) == 2 else None


def _crop(picture: Element) -> Crop:
    """The file holds the whole picture, but what she cropped away is not for the reviewers."""
    for cut in picture.itersiblings("{*}srcRect"):
        texts = (cut.get(side, "0") for side in "ltrb")
        left, top, right, bottom = (max(float(text.rstrip("%")) / (100 if "%" in text else 1e5), 0) for text in texts)
        return left, top, right, bottom
    return WHOLE
