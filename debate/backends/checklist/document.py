"""A spec as the rules read it: sentences that know where they stand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from debate.backends.checklist.blocks import Block, Kind, blocks
from debate.backends.checklist.english import is_english, plain, stems

Part = Literal["body", "background", "goals", "metrics", "criteria", "examples", "excluded", "questions", "glossary"]

# A name must be the whole heading, or "Report a problem" and "Creating a goal" would be taken for front matter.
_NAMES: dict[Part, str] = {
    "excluded": r"(?:non[- ]?goals?|out[- ]of[- ]scope|not in (?:scope|this|v\d)|won't (?:do|have)|rejected \w+)\b.*"
    r"|.*\bnot (?:doing|included|building)|future(?: (?:work|considerations?|ideas|plans|\w+ments|possibilities))?"
    r"|later|alternatives?(?: considered)?|follow[- ]ups?",
    "questions": r"(?:open|unresolved|outstanding) (?:questions?|issues?|points?|items?)|unknowns",
    "criteria": r"acceptance(?: \w+)?|definition of done|done when|test (?:plan|cases?)|AC ?\d*",
    "metrics": r"(?:success |usage )?(?:metrics?|measures?)(?: of success)?|success(?: criteria)?|KPIs?|OKRs?"
    r"|measurement|what (?:success|good) looks like|.*\bmetrics|.*\bmeasur\w+ success"
    r"|how we(?:'ll| will)? (?:know|measure)\b.*",
    "goals": r"goals?|objectives?|aims?|outcomes?",
    "examples": r"examples?(?: \w+)?|walk-?through",
    "glossary": r"glossary|definitions|terminology|terms",
    "background": r"background|problem(?: \w+)?|context|motivation|evidence|research|insights|introduction|why\b.*"
    r"|(?:.* )?today|current (?:state|situation|behaviou?r|process)|(?:table of )?contents|references|abstract"
    r"|change ?log|(?:revision|document) history|prior art|inspiration|competitors?|footnotes",
    "body": r".*\b(?:stories|requirements?|solution|proposal|design|scope|flows?|scenarios)",
}
_PATTERNS = {
    part: re.compile(rf"(?:(?:the|our|key|main|business|product|user|project|worked) )?(?:{names})", re.IGNORECASE)
    for part, names in _NAMES.items()
}
_ABOUT_SUCCESS = re.compile(
    r"\b(?:(?:is|be|this|it) an? success|(?:is|be|been) successful (?:if|when)|success (?:is|means|will be|looks like)"
    r"|we(?:'ll| will) (?:know (?:it|this)|measure|judge))\b",
    re.IGNORECASE,
)
_LABEL = re.compile(r"([\w' -]{2,30})(?::|\.$)")
_END = re.compile(r"(?<![.!?])[.!?]+[\"'”’)*]{0,3}(?=\s+[^\sa-z])|[。！？]|<(?:br|hr|/?li)\s?/?>")
_ABBREVIATION = re.compile(r"(?:\b(?:e\.g|i\.e|vs|approx|incl|max|fig|no|mr|mrs|ms|dr|st)|(?:^|>)\s*\d\d?)$", re.I)
_CELL = re.compile(r"(?:\\\||[^|\t])+")
_NUMBERING = re.compile(r"\s*(?:\d\d?(?:\.\d\d?){0,3}\.\s+|\d\d?(?:\.\d\d?){1,3}\s+(?=[A-Z][a-z ]))?")
# No sentence is longer than this, which keeps every pattern's cost bounded.
_PIECE = re.compile(r"\S{1,300}(?:\s{1,80}\S{1,300}){0,99}")
_QUOTED = re.compile(r'"[^"]*"|https?://\S+')
_CODE = re.compile(r"`[^`]*`|~~[^~]*~~")
_REASON = re.compile(r",? so (?:that|I|they|we)\b| in order to | because ")
_FRAMING = re.compile(
    r"(?i)(?:^[\d. ]*|and |& )(?:(?:executive )?summary|overview|roll-?out|launch|release)(?: plan)?$"
)
_WORDLIKE = re.compile(r"\w|\?\?\?")


@dataclass(frozen=True, eq=False, slots=True)
class Sentence:
    source: str
    """These are the spec's own characters."""
    text: str
    index: int
    block: int
    kind: Kind
    part: Part
    heading: str
    indent: int
    """This tells how deep a heading or a list item lies."""
    cells: tuple[str, ...] = ()
    said: str = field(init=False)
    """These are the author's own words, less quotations, code and web addresses."""
    demand: str = field(init=False)
    """This is what the sentence asks for, less the reason that it gives."""

    def __post_init__(self) -> None:
        text = plain(_CODE.sub("…", self.source)) if _CODE.search(self.source) else self.text
        object.__setattr__(self, "said", _QUOTED.sub("…", text))
        object.__setattr__(self, "demand", _REASON.split(self.said, maxsplit=1)[0])


class Document:
    def __init__(self, spec: str) -> None:
        self.everything = tuple(_sentences(spec))
        self.sentences = tuple(sentence for sentence in self.everything if sentence.kind not in ("heading", "columns"))
        self.english = is_english("\n".join(sentence.text for sentence in self.everything))
        self.statements = tuple(filter(_binds, self.within("body", "criteria", "examples", "glossary")))
        self.requirements = tuple(sentence for sentence in self.statements if sentence.part in ("body", "criteria"))
        # A summary or a rollout plan sets no rules, unless it is much of the spec.
        framing = {
            sentence
            for sentence in self.statements
            if _FRAMING.search(sentence.heading) and " must " not in sentence.text
        }
        self.framing = framing if len(framing) * 2 < len(self.statements) else set()

    @cached_property
    def stems(self) -> dict[str, frozenset[str]]:
        """Map each passage's text to its stems."""
        return {sentence.text: stems(sentence.text) for sentence in self.everything}

    def within(self, *parts: Part) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.part in parts and sentence.kind != "quotation"]

    def with_next(self, sentence: Sentence) -> str:
        """Return the sentence's text, and that of the next one if it is under the same heading."""
        both = self.everything[sentence.index : sentence.index + 2]
        return "\n".join(other.text for other in both if other.heading == sentence.heading)


@lru_cache(maxsize=2)
def read(spec: str) -> Document:
    """Return the spec as a document. It is cached, because each reviewer of a round reads the same text."""
    return Document(spec)


def _part_opened(sentence: str) -> Part | None:
    """Return the part that a sentence starts in its paragraph, with a label such as "Goal:" or by what it says."""
    if _ABOUT_SUCCESS.search(sentence):
        return "metrics"
    label = _LABEL.match(sentence)
    return part_named(label[1]) if label else None


def part_named(heading: str) -> Part | None:
    """Return the part that a heading names. Of two, as in "Goals and non-goals", the first counts."""
    names = re.split(r" (?:and|or|&) | ?[/:(,] ?", heading[:100].strip("0123456789.):? "))
    return next((part for name in names for part, pattern in _PATTERNS.items() if pattern.fullmatch(name)), None)


def _binds(sentence: Sentence) -> bool:
    return not sentence.text.endswith("?") and not re.match(
        r"(?:Today|Currently|At present|Right now)\b", sentence.text
    )


def _split(text: str) -> Iterator[str]:
    start = 0
    for end in [*_END.finditer(text), None]:
        if end and end[0] == "." and _ABBREVIATION.search(text[max(end.start() - 12, start) : end.start()]):
            continue
        stop = len(text) if end is None else end.start() if end[0][0] == "<" else end.end()
        numbering = _NUMBERING.match(text, start, stop)
        yield from _PIECE.findall(text, numbering.end() if numbering else start, stop)
        start = end.end() if end else stop


def _passages(block: Block, source: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A row of short cells reads as one statement. Longer cells hold sentences of their own."""
    if block.kind not in ("row", "columns"):
        whole = block.kind == "heading"
        yield from ((piece, ()) for piece in (_PIECE.findall(source) if whole else _split(source)))
        return
    cells = _CELL.findall(source.strip())
    if len(cells) <= 12 and all(len(cell.split()) <= 7 and len(cell) < 200 for cell in cells):
        yield source.strip().strip("|").strip(), tuple(map(plain, cells))
    else:
        yield from ((piece, ()) for cell in cells for piece in _split(cell))


def _sentences(spec: str) -> Iterator[Sentence]:
    trail: list[tuple[int, str, Part]] = [(0, "", "body")]
    index, lead = 0, ""
    for number, block in enumerate(blocks(spec)):
        source = spec[block.start : block.end]
        if block.kind == "heading":
            name = plain(source[:300])
            trail = [section for section in trail if section[0] < block.level]
            outer = trail[-1][2]
            trail.append((block.level, name, outer if outer == "excluded" else part_named(name) or outer))
        _, heading, part = trail[-1]
        listed = block.kind in ("item", "row")
        if listed and lead.endswith(":") and len(lead.split()) <= 4:
            part = part_named(lead) or part
        text = ""
        for piece, cells in _passages(block, source):
            if _WORDLIKE.search(piece) and (text := plain(piece)):
                if block.kind != "heading" and part != "excluded":
                    part = _part_opened(text) or part
                yield Sentence(piece, text, index, number, block.kind, part, heading, block.level, cells)
                index += 1
        if not listed:
            lead = text if text.endswith(":") else ""
