"""The spec as a Word file, with accepted edits as tracked changes and open points as comments."""

import io
import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from zipfile import BadZipFile

import docx
from docx.document import Document
from docx.opc.exceptions import OpcError
from lxml.etree import LxmlError

from debate.core.edits import Edit, apply_edits
from debate.core.observations import Observation
from debate.core.sources import STAND_INS
from debate.core.spec import title_of
from debate.documents.word.styles import Styles
from debate.exports.word.blocks import PICTURE, Block, Unit, blocks_of, units_of, xml_safe
from debate.exports.word.checking import differences
from debate.exports.word.drawing import new_document
from debate.exports.word.matching import paired
from debate.exports.word.passages import Passage, passages_of
from debate.exports.word.placed import Places
from debate.exports.word.redline import Leftover, Redline
from debate.exports.word.tracking import Tracker
from debate.text.markdown import line_starts
from debate.text.quotes import locate
from debate.text.words import as_shown, shortened, without_markdown

__all__ = ["WordFile", "tracked_word_file"]

_PICTURE_MARK = re.compile(r"\[Picture \d+(?:: [^\[\]\n]*)?\]")


@dataclass(frozen=True)
class WordFile:
    data: bytes
    notes: tuple[str, ...] = ()
    """What is not where she would expect it, in sentences for her."""


def tracked_word_file(
    spec: str,
    edits: Sequence[Edit],
    open_points: Sequence[Observation],
    original: bytes | None,
) -> WordFile:
    """Mark up her own .docx, or a new file if there is none."""
    notes = []
    document = _opened(original) if original else None
    hers = document is not None

    @cache
    def units(text: str) -> list[Unit]:
        return units_of(_PICTURE_MARK.sub(PICTURE, text) if hers else text)

    old, new = units(spec), units(apply_edits(spec, edits))
    if document is None:
        if original:
            notes.append("Your file could not be marked up, so this is a new one. Saving yours as .docx may help.")
        document = new_document(old, xml_safe(title_of(spec)))
        if not old:
            document.add_paragraph(xml_safe(spec))
    blocks, styles = blocks_of(old), Styles(document.styles.element)
    places, tracker = Places(blocks, list(passages_of(document.element.body, styles))), Tracker(document, styles)

    anchors = _Anchors(spec, blocks_of(units(spec)), blocks, places)
    for point in _not_yet_comments(open_points, document):
        passage, span, found = anchors.of(point)
        tracker.comment(passage, span, _comment(point, quoting=not found), point.agent_name)
        if point.quotes and not found:
            notes.append(f"The passage of {point.id} is not in your file, so its comment is on the nearest paragraph.")

    redline = Redline(document, places, tracker)
    redline.write(old, new)
    for leftover in redline.leftovers:
        passage = places.near(leftover.near)
        tracker.comment(passage, (0, len(passage.text)), f"Make this change by hand. {_instruction(leftover, 20_000)}")
        notes.append(f"This change could not be placed safely, so it is a comment. {_instruction(leftover, 80)}")
    tracker.finish()
    document.save(saved := io.BytesIO())
    if old and (hers or new is not old):
        told = {text for leftover in redline.leftovers for text in (leftover.before, leftover.after)}
        notes += differences(saved.getvalue(), new, told, hers)
    return WordFile(saved.getvalue(), tuple(notes))


def _not_yet_comments(points: Sequence[Observation], document: Document) -> list[Observation]:
    """A point that came from a colleague's comment is in her file already."""
    said = [(comment.author, as_shown(comment.text)) for comment in document.comments] if points else []
    return [
        point
        for point in points
        if not any(
            author == point.agent_name and text and text in as_shown(f"{point.title} {point.text}")
            for author, text in said
        )
    ]


def _opened(original: bytes) -> Document | None:
    try:
        document = docx.Document(io.BytesIO(original))
        return document if any(passages_of(document.element.body, Styles(document.styles.element))) else None
    except (BadZipFile, OpcError, LxmlError, KeyError, ValueError, AttributeError):
        return None  # Templates, files with macros and Strict Open XML can be read, but not written.


class _Anchors:
    """Finds a point's passage by its place in the spec, since the same words may stand in several."""

    def __init__(self, spec: str, in_spec: list[Block], in_file: list[Block], places: Places) -> None:
        self._spec, self._places, self._line_starts = spec, places, line_starts(spec)
        pairs = sorted(paired([block.text for block in in_spec], [block.text for block in in_file], 0.4).items())
        self._origins = [(in_spec[one].lines, in_file[other]) for one, other in pairs]

    def of(self, point: Observation) -> tuple[Passage, tuple[int, int], bool]:
        """The passage, the stretch of it, and whether that is what the point quotes."""
        nearest = None
        for quote in point.quotes:
            if not (span := locate(self._spec, quote)):
                continue
            line = bisect(self._line_starts, span[0]) - 1
            end = bisect(self._origins, line, key=lambda origin: origin[0].start)
            start = bisect(self._origins, line, key=lambda origin: origin[0].stop)
            nearest = nearest or (self._origins[end - 1][1] if end else None)
            here = [found for _, origin in self._origins[start:end] if (found := self._places.get(origin))]
            # A quote may run on past its paragraph or cell.
            for words in (quote, *re.split(r"[\r\n|]|<br>", quote)):
                for passage in here:
                    if passage.text == PICTURE:
                        return passage, (0, 1), True
                    if stretch := locate(passage.text, without_markdown(re.sub("</?su[bp]>", "", words))):
                        return passage, stretch, True
        passage = self._places.near(nearest)
        return passage, (0, len(passage.text)), False


def _comment(point: Observation, quoting: bool) -> str:
    lines = [f"{point.id} ({point.severity}): {point.title}"]
    if quoting:
        lines += [f"About: “{quote}”" for quote in point.quotes[:1]] or ["About the spec as a whole."]
    lines += [point.text, point.way_forward]
    if point.decision and point.decision.kind == "ask":
        lines.append(f"Waiting on {point.decision.who or 'an answer'}. {point.decision.text}")
    lines.append(point.source * (point.source in STAND_INS))
    return without_markdown("\n".join(filter(None, lines)))


def _instruction(leftover: Leftover, length: int) -> str:
    before, after = shortened(leftover.before, length), shortened(leftover.after, length)
    if before and after:
        return f"Replace “{before}” with “{after}”"
    return f"Add “{after}”" if after else f"Remove “{before}”"
