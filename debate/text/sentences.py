"""Where a spec's sentences lie."""

import re
from functools import lru_cache

from debate.text.quotes import Span
from debate.text.words import WORD

SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?][\"'”’)*_]*(?=\s|$)|[。！？][”」）]*")
MARKER = re.compile(r"[ \t>]*(?:(?:[-*+•]|\d+[.)]) +(?:\[[ xX]\] )?)?")
"""What leads a line of a list or a quotation."""
# Each line of a list or form stands alone, while a wrapped sentence goes on in lower case.
_LINE = re.compile(rf"(?m)^{MARKER.pattern}([^\r\n]+(?:\r?\n[ \t>]*[a-z][^\r\n]*)*)")


@lru_cache(maxsize=2)
def sentences(spec: str) -> list[Span]:
    """A table's row counts as one, and a heading as none."""
    spans = []
    for line in _LINE.finditer(spec):
        start, stop = line.span(1)
        ends = [] if line[1].startswith("|") else [match.end() for match in SENTENCE_END.finditer(spec, start, stop)]
        for end in () if re.match("#+ ", line[1]) else (*ends, stop):
            if WORD.search(piece := spec[start:end]):
                spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
            start = end
    return spans


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def whole(spec: str, span: Span) -> Span | None:
    """From the first sentence that it touches to the last."""
    touched = [sentence for sentence in sentences(spec) if overlap(sentence, span)]
    return (touched[0][0], touched[-1][1]) if touched else None
