"""Finds the figures in a sentence, which can pin down a loose word."""

import re
from itertools import islice
from typing import NamedTuple

from debate.backends.checklist.english import FILLER
from debate.text.numbers import SPELLED

_DIGITS = r"\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,6})?"
_TIMES = frozenset(re.findall(r"\S+", "ms millisecond s sec second min minute h hr hour day week month year"))
_UNITS = _TIMES | frozenset(
    re.findall(
        r"\S+",
        """kb kib mb mib gb gib tb g gram kg kilogram metre meter km kilometre kilometer % percent
        usd dollar € eur euro gbp""",
    )
)
_NOT_AN_ADJECTIVE = "|".join(word for word in sorted([*_UNITS, *FILLER, "people"]) if word.isalpha())
_QUANTITY = re.compile(
    rf"(?<![\w.,:/#-])(?:(?P<currency>[$€£]|(?:USD|EUR|GBP)\b) ?{_DIGITS}k?(?!\w)"
    rf"|(?P<number>{_DIGITS}|{SPELLED})(?:(?P<joint>[ -])|(?<=\d))(?:(?:business|working|calendar)[ -]"
    rf"|(?!(?:{_NOT_AN_ADJECTIVE})\b)[a-z]+(?<!s) (?=[a-z]+s\b)(?!(?:is|as|was|has|its|this)\b))?"
    r"(?P<unit>[%€]|[a-z]+))",
    re.IGNORECASE,
)
_A_LABEL = re.compile(r"\b(?:step|phase|section|version|figure|tier|level|option|story|table|week|day|no\.) $", re.I)
_MOST_IN_A_SENTENCE = 8


class Quantity(NamedTuple):
    text: str
    is_time: bool


def quantities(sentence: str) -> list[Quantity]:
    """Return the sentence's amounts, measures and counts. A label such as "step 2" is none of these."""
    return [
        Quantity(match[0], _is_one_of(match["unit"] or "", _TIMES))
        for match in islice(filter(_is_quantity, _QUANTITY.finditer(sentence)), _MOST_IN_A_SENTENCE)
        if not _A_LABEL.search(sentence[: match.start()][-10:])
    ]


def _is_one_of(unit: str, units: frozenset[str]) -> bool:
    return unit.lower() in units or unit.lower().removesuffix("s") in units


def _is_quantity(match: re.Match[str]) -> bool:
    if match["currency"] or _is_one_of(match["unit"], _UNITS):
        return True
    noun = match["unit"].lower()
    plural = noun.endswith("s") or noun in ("people", "children")
    counted = plural or match["number"].lower() in ("1", "one") or match["joint"] == "-"
    return bool(match["joint"]) and counted and noun not in FILLER and len(noun) > 2
