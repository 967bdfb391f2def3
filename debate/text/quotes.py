"""Finds what a reviewer quoted in the spec's own characters."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice

from debate.text.words import WORD, folded, plain_typography

Span = tuple[int, int]

# Link targets, tags and block marks are skipped. Signs that change a meaning count as words.
_TOKEN = re.compile(
    rf"(?P<skip>\]\([^()\s]*\)|</?(?:br|b|i|em|strong|u|p|li|ul|sup|sub|code)\s*/?>|&nbsp;|^[ \t]*[>+][ \t])"
    rf"|{WORD.pattern}|[%$€£¥<>≤≥=≠±+]",
    re.MULTILINE,
)
_ELLIPSIS = re.compile(r"\.\.\.|…")
_LONGEST_GAP = 300
_MOST_PLACES = 50


@lru_cache(maxsize=8)
def _index(spec: str) -> tuple[str, "array[int]", "array[int]", "array[int]"]:
    """The spec's words as one searchable string, and where each word lies in that string and in the spec."""
    tokens, starts, ends = [], array("i"), array("i")
    for match in _TOKEN.finditer(spec):
        if not match["skip"]:
            tokens.append(folded(match[0]))
            starts.append(match.start())
            ends.append(match.end())
    offsets = array("i", accumulate((len(token) + 1 for token in tokens), initial=0))
    return f" {' '.join(tokens)} ", offsets, starts, ends


def _places(spec: str, quote: str) -> Iterator[Span]:
    matches = [match for match in _TOKEN.finditer(quote) if not match["skip"]]
    if not matches:
        return
    haystack, offsets, starts, ends = _index(spec)
    needle = f" {' '.join(folded(match[0]) for match in matches)} "
    lead, tail = quote[: matches[0].start()], quote[matches[-1].end() :]
    at = haystack.find(needle)
    while at >= 0:
        first = bisect_left(offsets, at)
        yield _widened(spec, starts[first], ends[first + len(matches) - 1], lead, tail)
        at = haystack.find(needle, at + 1)


def _widened(spec: str, start: int, end: int, lead: str, tail: str) -> Span:
    """Take in the punctuation that was quoted too, and the other half of any mark that the words cut through."""
    for mark in ("**", "`"):
        if spec.count(mark, start, end) % 2:
            if spec.endswith(mark, 0, start):
                start -= len(mark)
            elif spec.startswith(mark, end):
                end += len(mark)
    for character in reversed(lead):
        start -= spec.endswith(character, 0, start)
    for character in tail:
        end += spec.startswith(character, end)
    return start, end


def places(spec: str, quote: str) -> list[Span]:
    """Where the quote stands, as whole words and numbers. Letter-for-letter matches shut out looser ones."""
    quote = quote.strip()
    found = list(islice(_places(spec, quote), _MOST_PLACES))
    return [span for span in found if plain_typography(spec[span[0] : span[1]]) == plain_typography(quote)] or found


def locate(spec: str, quote: str) -> Span | None:
    """The first place of a quote, which may leave words out with an ellipsis."""
    if found := places(spec, quote):
        return found[0]
    parts = [part for part in _ELLIPSIS.split(quote) if WORD.search(part)]
    if not 2 <= len(parts) <= 4:
        return None
    first, *rest = (places(spec, part) for part in parts)
    for start, end in first:
        for spans in rest:
            following = next((span for span in spans if 0 <= span[0] - end <= _LONGEST_GAP), None)
            if following is None:
                break
            end = following[1]
        else:
            return start, end
    return None


def find_quote(spec: str, quote: str) -> str | None:
    span = locate(spec, quote)
    return spec[span[0] : span[1]] if span else None
