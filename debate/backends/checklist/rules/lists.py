"""Lists that are miscounted, and ranges that do not meet."""

import re
from collections.abc import Iterator
from itertools import pairwise

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import phrases
from debate.backends.checklist.quantities import DIGITS, NUMBER, number, quantities, shown
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import topic

_ANNOUNCED = re.compile(
    rf"(?<![\w.-])(?<! to )(?<!of )(?<!least )({NUMBER}) ((?:(?!of )[a-z-]+ ){{0,2}}[a-z]+s)\b(?: [a-z]+){{0,3}}:",
    re.IGNORECASE,
)
_RANGE = re.compile(rf"(?<![\w:.-])[$€£]?({DIGITS})%? ?(?:-|–|to) ?[$€£]?({DIGITS})(?![\d:-])")
_BELOW = re.compile(r"\b(?:under|below|(?:less|fewer) than) $", re.IGNORECASE)
_ABOVE = re.compile(r"\b(?:over|above|(?:more|greater) than) $", re.IGNORECASE)
_NOT_A_COUNT = phrases(r"up to|most|max\w*|only|limit\w*|than|(?:second|minute|hour|day|week|month|year|time)s")
_SETTLED = phrases(r"exactly|(?:or|and) (?:more|less|over|under|above|below|fewer)|at least|inclusive|up to")


def _items_after(document: Document, sentence: Sentence, rest: str) -> int:
    """How many things follow a colon, or 0 if that cannot be told."""
    if numbered := re.findall(r"\(\d\)", rest):
        return len(numbered)
    if rest.strip():
        simple = re.fullmatch(r"(?: [\w -]{1,25},){1,12}(?: [\w -]{1,25})? (?:and|or) [\w -]{1,25}\.?", rest[:400])
        one_joint = len(re.findall(" (?:and|or) ", rest)) == 1
        return len(re.split(r",? (?:and|or) |, ", rest)) if simple and one_joint else 0
    items: list[Sentence] = []
    for other in document.everything[sentence.index + 1 : sentence.index + 100]:
        # An indented paragraph may interrupt a list that then goes on.
        if other.kind == "prose" and other.indent:
            return 0
        if other.kind != "item" or (sentence.kind == "item" and other.indent <= sentence.indent):
            break
        items.append(other)
    return len({item.block for item in items if item.indent == items[0].indent})


def _wrong_counts(document: Document) -> Iterator[Hit]:
    for sentence in document.everything:
        found = _ANNOUNCED.search(sentence.text) if ":" in sentence.text else None
        if found and not _NOT_A_COUNT.search(sentence.text[: found.end()]):
            count, announced = _items_after(document, sentence, sentence.text[found.end() :]), number(found[1])
            if min(count, announced) > 1 and 0 < abs(count - announced) <= 2:
                yield Hit(sentence, thing=f"{found[1]} {found[2]}", count=str(count))


def _ranges_apart(rows: list[Sentence]) -> Iterator[Hit]:
    ranges = [(row, found) for row in rows if (found := _RANGE.search(row.text))]
    for (row, low), (following, high) in pairwise(ranges):
        alike = row.text[: low.start()].count(" ") == following.text[: high.start()].count(" ")
        loose = re.search(r"(?i)\b(?:weeks?|sprints?|phase|[ap]m|about|roughly)\b", row.text)
        if not alike or loose or not number(low[1]) < number(low[2]) < number(high[2]):
            continue
        if number(low[1]) < number(high[1]) <= number(low[2]):
            yield Hit(following, row, thing=high[1], trouble=f"falls in both “{low[0]}” and “{high[0]}”")
        elif number(high[1]) > number(low[2]) + 1:
            missing = shown(number(low[2]) + 1)
            yield Hit(following, row, thing=missing, trouble=f"falls between “{low[0]}” and “{high[0]}”")


def _boundaries(document: Document) -> Iterator[Hit]:
    for rows in document.lists():
        yield from _ranges_apart(rows)
    figures = quantities(document)
    below = {
        (quantity.dimension, quantity.value): quantity.sentence
        for quantity in figures
        if _BELOW.search(quantity.before[-20:])
    }
    for figure in (quantity for quantity in figures if _ABOVE.search(quantity.before[-20:])):
        over, under = figure.sentence, below.get((figure.dimension, figure.value))
        if under and topic(under.text) & topic(over.text):
            around = f"{document.near(under)} {document.near(over)}"
            if not _SETTLED.search(around):
                yield Hit(over, under, thing=figure.text, trouble="is neither under nor over the line")


RULES = (
    Rule(
        id="wrong-count",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="A list has more or fewer items than its introduction says",
        title="It says “{thing}” but lists {count}",
        message="The text announces {thing}, and {count} follow. A reader cannot tell whether the list or the count "
        "is out of date.",
        question="Is the list wrong, or the count?",
        find=_wrong_counts,
        fires_on="A ticket has four states:\n- New\n- Open\n- Closed",
        quiet_on="A ticket has three states:\n- New\n- Open\n  - Waiting\n- Closed",
    ),
    Rule(
        id="boundary",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="Ranges overlap or leave a gap",
        title="No single rule covers exactly {thing}",
        message="A value of exactly {thing} {trouble}, so what happens at that boundary is left to the engineer.",
        question="Which rule applies at exactly {thing}?",
        find=_boundaries,
        fires_on="Orders under $50 pay for delivery. Orders over $50 ship free.",
        quiet_on="Orders under $50 pay for delivery. Orders of $50 or more ship free.",
    ),
)
