"""The numbers that a text states, in digits or in English words."""

import re

from debate.text.words import NUMBER

_UNITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = dict(zip(f"{_UNITS} {_TEENS} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
SPELLED = rf"\b(?:(?:{_TENS.replace(' ', '|')})[ -](?:{_UNITS.replace(' ', '|')})|{'|'.join(_VALUES)})\b"
_SCALE = rf"\b(?:{'|'.join(_SCALES)})\b"
_TAIL = rf"(?: {SPELLED}| and {SPELLED}(?! hundred))?"
_STATED = re.compile(
    rf"(?:{_SCALE}{_TAIL}|\d{{1,3}}(?:\.\d+)?(?= {_SCALE})|{SPELLED})(?:[ -]{_SCALE}{_TAIL}){{0,6}}|{NUMBER}",
    re.IGNORECASE,
)
AMOUNT = re.compile(rf"[$€£]?{NUMBER}(?:%| (?:second|minute|hour|day|week|month|year)s?\b)?")
_NUMBERING = re.compile(r"(?m)^[ \t#]*\d+(?:\.\d+)*[.)] ")


def numbers_in(text: str) -> dict[str, str]:
    """Each number as it is written, and its value in digits. A list's numbering is no claim."""
    return {number: value_of(number) for number in _STATED.findall(_NUMBERING.sub("", text))}


def unsourced(text: str, known: set[str]) -> tuple[str, ...]:
    """The numbers whose values are not known. "One" is mostly a pronoun."""
    return tuple(number for number, value in numbers_in(text).items() if value not in known and number.lower() != "one")


def value_of(number: str) -> str:
    """In digits, with no separators."""
    if not number[-1].isalpha():
        return re.sub(r",(?=\d{3})", "", number)
    total = group = 0.0
    for word in re.split("[ -]", number.lower()):
        if word not in _SCALES:
            group += float(word) if word[0].isdigit() else _VALUES.get(word, 0)
        elif _SCALES[word] < 1000:
            group = (group or 1) * _SCALES[word]
        else:
            total, group = total + (group or 1) * _SCALES[word], 0
    return f"{total + group:.0f}"
