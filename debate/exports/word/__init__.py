"""The spec as a Word file, with accepted edits as tracked changes and open points as comments."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from zipfile import BadZipFile

import docx
from docx.document import Document
from docx.opc.exceptions import OpcError
from lxml.etree import LxmlError

from debate.core.edits import Edit, apply_edits
from debate.core.observations import Observation
from debate.core.spec import title_of
from debate.exports.word.blocks import Block, blocks_of, units_of, xml_safe
from debate.exports.word.drawing import new_document
from debate.exports.word.matching import paired
from debate.exports.word.passages import Passage, passages_of
from debate.exports.word.placed import Places
from debate.exports.word.redline import Leftover, Redline
from debate.exports.word.tracking import Tracker
from debate.text.quotes import locate
from debate.text.words import counted, shortened, without_markdown

__all__ = ["WordFile", "tracked_word_file"]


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
    *,
    first_draft: str | None = None,
) -> WordFile:
    """Mark up her own .docx, or a new file if there is none.

    In a later round, pass the first round's spec as `first_draft`, so that the changes since then are tracked too.
    """
    notes = []
    document = _opened(original) if original else None
    old = units_of(first_draft if document and first_draft else spec)
    if document is None:
        if original:
            notes.append("Your file could not be marked up, so this is a new one. Saving yours as .docx may help.")
        document = new_document(old, xml_safe(title_of(spec)))
        if not old:
            document.add_paragraph(xml_safe(spec))
    blocks = blocks_of(old)
    places, tracker = Places(blocks, list(passages_of(document.element.body))), Tracker(document)
    if missing := sum(places.get(block) is None for block in blocks):
        notes.append(
            f"The reviewed text has {counted(missing, 'paragraph')} not found in the body of your file, "
            "such as footnotes or text that you added here. The file is unchanged there."
        )

    anchors = _Anchors(spec, blocks, places)
    for point in open_points:
        passage, span, found = anchors.of(point)
        tracker.comment(passage, span, _comment(point, quoting=not found), point.agent_name)
        if point.quotes and not found:
            notes.append(f"The passage of {point.id} is not in your file, so its comment is on the nearest paragraph.")

    redline = Redline(document, places, tracker)
    redline.write(old, units_of(apply_edits(spec, edits)))
    for leftover in redline.leftovers:
        passage = places.near(leftover.near)
        tracker.comment(passage, (0, len(passage.text)), f"Make this change by hand. {_instruction(leftover, 20_000)}")
        notes.append(f"This change could not be placed safely, so it is a comment. {_instruction(leftover, 80)}")
    tracker.finish()
    document.save(saved := io.BytesIO())
    return WordFile(saved.getvalue(), tuple(notes))


def _opened(original: bytes) -> Document | None:
    try:
        document = docx.Document(io.BytesIO(original))
        return document if any(passages_of(document.element.body)) else None
    except (BadZipFile, OpcError, LxmlError, KeyError, ValueError, AttributeError):
        return None  # Templates, files with macros and Strict Open XML can be read, but not written.


class _Anchors:
    """Finds a point's passage by its place in the spec, since the same words may stand in several."""

    def __init__(self, spec: str, in_file: list[Block], places: Places) -> None:
        self._spec, self._places = spec, places
        self._blocks = blocks_of(units_of(spec))
        pairs = paired([block.text for block in self._blocks], [block.text for block in in_file], 0.4)
        self._origins = {self._blocks[one]: in_file[other] for one, other in pairs.items()}

    def of(self, point: Observation) -> tuple[Passage, tuple[int, int], bool]:
        """The passage, the stretch of it, and whether that is what the point quotes."""
        nearest = None
        for quote in point.quotes:
            if not (span := locate(self._spec, quote)):
                continue
            line = len(re.findall(r"\r\n?|\n", self._spec[: span[0]]))
            origins = [(block, self._origins[block]) for block in self._blocks if block in self._origins]
            earlier = [origin for block, origin in origins if block.lines.start <= line]
            nearest = nearest or (earlier[-1] if earlier else None)
            here = [found for block, origin in origins if line in block.lines and (found := self._places.get(origin))]
            # A quote may run on past its paragraph or cell.
            for words in (quote, *re.split(r"[\r\n|]|<br>", quote)):
                for passage in here:
                    if stretch := locate(passage.text, without_markdown(words)):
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
    return without_markdown("\n".join(filter(None, lines)))


def _instruction(leftover: Leftover, length: int) -> str:
    before, after = shortened(leftover.before, length), shortened(leftover.after, length)
    if before and after:
        return f"Replace “{before}” with “{after}”"
    return f"Add “{after}”" if after else f"Remove “{before}”"
