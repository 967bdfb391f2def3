"""Reads the figures in a spec: how much, of what, and whether it is a limit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Literal

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import FILLER, key_words, stem, stems, topic
from debate.text.numbers import SPELLED, value_of

Bound = Literal["most", "least", ""]

DIGITS = r"\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,6})?"
NUMBER = rf"(?:{DIGITS}|{SPELLED})"
_DAY = 86_400
_UNITS = {
    name: (dimension, scale)
    for dimension, scale, names in (
        ("time", 0.001, "ms millisecond"), ("time", 1, "s sec second"), ("time", 60, "min minute"),
        ("time", 3600, "h hr hour"), ("time", _DAY, "day"), ("time", 7 * _DAY, "week"),
        ("time", 30 * _DAY, "month"), ("time", 365 * _DAY, "year"),
        ("size", 1, "kb kib"), ("size", 1e3, "mb mib"), ("size", 1e6, "gb gib"), ("size", 1e9, "tb"),
        ("weight", 1, "g gram"), ("weight", 1e3, "kg kilogram"), ("distance", 1, "metre meter"),
        ("distance", 1e3, "km kilometre kilometer"), ("%", 1, "% percent"),
        ("$", 1, "$ usd dollar"), ("€", 1, "€ eur euro"), ("£", 1, "£ gbp"),
    )
    for name in names.split()
}  # fmt: skip
MEASURES = frozenset(dimension for dimension, _ in _UNITS.values())
_NOT_AN_ADJECTIVE = "|".join(word for word in sorted([*_UNITS, *FILLER, "people"]) if word.isalpha())
_QUANTITY = re.compile(
    rf"(?<![\w.,:/#-])(?:(?P<sign>[$€£]|(?:USD|EUR|GBP)\b) ?(?P<amount>{DIGITS})(?P<thousand>k)?(?!\w)"
    rf"|(?P<number>{NUMBER})(?:(?P<joint>[ -])|(?<=\d))(?:(?:business|working|calendar)[ -]"
    rf"|(?!(?:{_NOT_AN_ADJECTIVE})\b)[a-z]+(?<!s) (?=[a-z]+s\b)(?!(?:is|as|was|has|its|this)\b))?"
    r"(?P<unit>[%€]|[a-z]+))",
    re.IGNORECASE,
)
_A_LABEL = re.compile(r"\b(?:step|phase|section|version|figure|tier|level|option|story|table|week|day|no\.) $", re.I)
_BOUNDS: dict[Bound, re.Pattern[str]] = {
    "most": re.compile(
        r"\b(?:up to|at most|max(?:imum)?\b[^,;\d]{0,30}|limit(?:ed|s)?\b[^,;\d]{0,30}|cap(?:ped|s)?\b[^,;\d]{0,25}"
        r"|(?:no|not|never|cannot|can't)\b[^,;\d]{0,40}(?:(?:more|larger|longer|bigger) than|exceeds?)|only|accepts"
        r"|allows|can (?:have|hold|add|create|invite|save)|between \d+ and):? ?$",
        re.IGNORECASE,
    ),
    "least": re.compile(r"\b(?:at least|minimum\b[^,;\d]{0,30}|no (?:less|fewer) than):? ?$", re.IGNORECASE),
}
_OVER = re.compile(r"\b(?:over|above|(?:more|larger|longer|bigger) than|exceed(?:s|ing)?) $", re.IGNORECASE)
_REFUSED = re.compile(r"\b(?:reject|refus|block|not (?:allowed|accepted))")
_TRIES = stems("attempts tries retries")
_ALLOWED = re.compile(r"\b(?:after|gets?|has|have|allowed) $", re.IGNORECASE)
_PER = re.compile(r"(?: \w+){0,2}?(?: per |/| (?:an?|each|every) (?=hour|day|week|month|year))([a-z]+)", re.I)
_CLAUSE_END = re.compile(r"[;,(] | (?:and|but|or|while) ")
MOST_QUANTITIES = 2000
_MOST_IN_A_SENTENCE = 8


@dataclass(frozen=True, eq=False)
class Quantity:
    sentence: Sentence
    text: str
    value: float
    dimension: str
    """One of `MEASURES`, or the stem of the thing counted."""
    bound: Bound
    per: str
    before: str
    after: str
    """With `before`, the rest of its clause."""
    describes: str
    """The "trial" of "a 14-day trial"."""

    def equals(self, other: "Quantity") -> bool:
        # Months and years have no exact length in days, nor gigabytes in megabytes.
        slack = 0.035 if self.dimension in ("time", "size") and self.text[-3:] != other.text[-3:] else 0
        return self.dimension == other.dimension and abs(self.value - other.value) <= slack * self.value


def number(text: str) -> float:
    return float(value_of(text))


def shown(value: float) -> str:
    return f"{value:,.2f}".removesuffix(".00")


def _measure(match: re.Match[str]) -> tuple[str, float] | None:
    if match["sign"]:
        return _UNITS[match["sign"].lower()][0], number(match["amount"]) * (1000 if match["thousand"] else 1)
    unit, value = match["unit"].lower(), number(match["number"])
    if known := _UNITS.get(unit) or _UNITS.get(unit.removesuffix("s")):
        return known[0], value * known[1]
    countable = unit.endswith("s") or unit in ("people", "children") or value == 1 or match["joint"] == "-"
    return (stem(unit), value) if match["joint"] and countable and unit not in FILLER and len(unit) > 2 else None


def measure_at(text: str, start: int) -> str:
    """Which of `MEASURES` the figure that starts there is in, or "" for a count."""
    measure = _measure(match) if (match := _QUANTITY.match(text, start)) else None
    return measure[0] if measure and measure[0] in MEASURES else ""


def _bound(before: str, after: str) -> Bound:
    if re.match(r" (?:\w+ )?(?:limit|cap|maximum|max|at most|or (?:less|fewer))\b", after):
        return "most"
    if re.match(r" (?:\w+ )?(?:minimum|or (?:more|higher|above))\b", after):
        return "least"
    if _OVER.search(before[-20:]) and _REFUSED.search(f"{before[-60:]} {after[:40]}"):
        return "most"
    return next((bound for bound, pattern in _BOUNDS.items() if pattern.search(before[-60:])), "")


def _column(row: Sentence, figure: str) -> str:
    heads = zip(row.lead.split("|"), row.cells, strict=False)
    return next((head.strip() for head, cell in heads if figure in cell and head.strip().lower() != "value"), "")


def in_sentence(sentence: Sentence) -> Iterator[Quantity]:
    text = sentence.text.replace(" | ", ": ")
    matches = [(match, measure) for match in _QUANTITY.finditer(text) if (measure := _measure(match))]
    for match, (dimension, value) in matches[:_MOST_IN_A_SENTENCE]:
        before, after = text[: match.start()], text[match.end() :]
        if _A_LABEL.search(before[-10:]):
            continue
        if len(matches) > 1:
            before, after = _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(after)[0]
        if len(matches) > 1 and not topic(before + after):
            before = f"{' '.join(key_words(text)[:3])} {before}"
        if sentence.cells:
            before = f"{_column(sentence, match[0])} {before}"
        per = _PER.match(after)
        attributive = match["joint"] == "-" or (dimension in "%$€£" and re.search(r"(?i)\b(?:an?|the) $", before))
        noun = re.match(r" ([A-Za-z]+(?: [a-z]+)?)", after) if attributive else None
        yield Quantity(
            sentence,
            match[0],
            value,
            dimension,
            "most" if dimension in _TRIES and _ALLOWED.search(before) else _bound(before, after),
            stem(per[1]) if per else "",
            before,
            after,
            noun[1] if noun else "",
        )


@lru_cache(maxsize=2)
def quantities(document: Document) -> tuple[Quantity, ...]:
    """The figures in the passages that say what is to be built."""
    found = (quantity for sentence in document.statements for quantity in in_sentence(sentence))
    return tuple(islice(found, MOST_QUANTITIES))
