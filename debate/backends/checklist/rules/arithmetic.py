"""Sums that do not work out, and lists that are miscounted."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from math import prod

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import phrases, stems
from debate.backends.checklist.quantities import DIGITS, NUMBER, in_sentence, measure_at, number, shown
from debate.backends.checklist.rule import Hit, Rule, any_of

_TERM = rf"[$€£]?{DIGITS}%?(?: (?!x )[A-Za-z]+){{0,2}}"
_SUM = re.compile(
    rf"(?<![\w.,)$€£])(?<![-+×x*/−÷] )({_TERM}(?: [-+×x*−] {_TERM}){{1,8}}) = ([$€£]?({DIGITS}))(?![\d%]| [-+×x*/] )"
)
_FROM, _TO = (re.compile(rf"\b{word} (?:about |under )?[$€£]?({DIGITS})(%| \w+)?") for word in ("from", "to"))
_FACTOR = re.compile(rf"(?i)\b(?:(halve|in half|by half)|(double)|by ({DIGITS})%|({DIGITS})% (?:\w+ion|increase|drop))")
_FIGURE = re.compile(rf"(?i)(?<![\w.,:/-])[$€£]?({NUMBER})(?: ?(%)|(?![\w:/]))")
_SIGNS = {
    "−": phrases(r"less|minus|spends?|uses?"),
    "+": phrases(r"and|plus|adds?|^[\w ]*,(?= (?:an? )?$)"),
    "×": phrases(r"at|of|times|x|each|per|for"),
}
# A result may be given in another unit than its parts.
_SCALES = (1, 60, 1 / 60, 100, 0.01, 1000, 0.001, 7, 12, 24, 1 / 24)
_RESULT = re.compile(
    r"(?:\b(?:total\w*(?: (?:is|of))?|comes? to|adds? up to|mak(?:es|ing)|takes?|needs?|uses?|giv(?:es|ing)"
    r"|leav(?:es|ing)"
    r"|pays?|costs?|saves?|gets?|earns?|receives?|charged|billed|refunded|becomes?|so(?: \w+){0,4}"
    r"|balance (?:is|of))|=):? $"
)
_IN_ALL = re.compile(r"(?: \w+)? (?:in (?:total|all)|altogether|overall)\b")
_ADJUSTED = phrases(r"up to|cap\w*|m(?:ax|in)imum|least|over|under|than|including|free|within|round\w*|about|limit")
_PERCENT = re.compile(rf"(?<![\d.])({DIGITS}) ?%")
_PART = re.compile(rf"(?i)\bof (?:the |our )?({DIGITS}) [a-z ]{{1,40}}, ({DIGITS})(?: [a-z]+)? \(({DIGITS})%\)")
_SHARES = phrases(r"split|shares?|divided|allocat\w+|weight\w*|breakdown")
_ANNOUNCED = re.compile(
    rf"(?<![\w.-])(?<! to )(?<!of )(?<!least )({NUMBER}) ((?:(?!of )[a-z-]+ ){{0,2}}[a-z]+s)\b(?: [a-z]+){{0,3}}:",
    re.IGNORECASE,
)
_NOT_A_COUNT = phrases(r"up to|most|max\w*|only|limit\w*|than|(?:second|minute|hour|day|week|month|year|time)s")


def _worked(expression: str) -> float | None:
    if "%" in expression and re.search(r" [-+−] ", expression):
        return None
    total = 0.0
    for sign, term in re.findall(r"([-+−]) ((?:(?! [-+−] ).)+)", f"+ {expression}"):
        factors = [number(value) / (100 if percent else 1) for value, percent in re.findall(rf"({DIGITS})(%?)", term)]
        total += prod(factors) * (1 if sign == "+" else -1)
    return total


def _table_total(rows: list[Sentence]) -> Iterator[Hit]:
    *parts, last = rows
    if len(parts) < 2 or not re.match(r"total\b", last.text, re.IGNORECASE):
        return
    figures = [re.findall(DIGITS, row.text)[-1:] for row in rows]
    if all(figures) and not re.search(r"(?i)subtotal|discount|[-−(][$€£]?\d", " ".join(row.text for row in parts)):
        *values, stated = (number(figure[0]) for figure in figures)
        if abs(sum(values) - stated) > 0.011:
            yield Hit(last, thing=shown(stated), working=" + ".join(map(shown, values[:12])), right=shown(sum(values)))


def _change(document: Document, sentence: Sentence) -> Iterator[Hit]:
    """A change given twice: as a factor, and as its two ends. The start may stand in an earlier passage."""
    factor = _FACTOR.search(sentence.text)
    end = _TO.search(sentence.text) if factor else None
    if not factor or not end:
        return
    start = _FROM.search(sentence.text)
    counted = (quantity for line in document.sentences[:10] if line is not sentence for quantity in in_sentence(line))
    starts = (
        [number(start[1])]
        if start
        else [quantity.value for quantity in counted if quantity.dimension in stems(sentence.text)]
    )
    figures = [quantity.text for quantity in in_sentence(sentence)]
    if len(starts) == 1 and not (start and start[2] != end[2] and end[1] + (end[2] or "") in figures):
        first, last, rate = starts[0], number(end[1]), number(factor[3] or factor[4] or "0") / 100
        right = first * (0.5 if factor[1] else 2 if factor[2] else 1 + rate if last > first else 1 - rate)
        in_points = end[2] == "%" and abs(abs(last - first) - rate * 100) < 0.01
        if abs(right - last) > 0.07 * right + 0.5 and not in_points:
            yield Hit(sentence, thing=end[1], working=f"“{factor[0]}” from {shown(first)}", right=shown(right))


def _results(values: list[float]) -> set[float]:
    """All that adding, subtracting, multiplying, dividing or leaving out these figures can give, in their order."""
    if len(values) == 1:
        return {values[0]}
    results: set[float] = set()
    for at in range(1, len(values)):
        for a, b in product(_results(values[:at]), _results(values[at:])):
            results |= {a, b, a + b, abs(a - b), a * b, a / (b or 1), b / (a or 1)}
    return results


def _adds_like_to_like(figures: list[re.Match[str]], signs: list[str]) -> bool:
    """Whether each term of a sum holds a figure in the measure of its result, which is the last figure."""
    *measures, result = (measure_at(match.string, match.start()) for match in figures)
    terms: list[set[str]] = []
    for sign, measure in zip(["+", *signs], measures, strict=True):
        if sign != "×":
            terms.append(set())
        terms[-1].add(measure)
    return all(result in term for term in terms)


def _prose_sum(sentence: Sentence) -> Iterator[Hit]:
    """A sum told in words, whose last figure no use of the others gives."""
    figures = list(_FIGURE.finditer(sentence.text))
    if not 3 <= len(figures) <= 5 or "=" in sentence.text or _ADJUSTED.search(sentence.text):
        return
    *links, last = (sentence.text[one.end() : other.start()] for one, other in pairwise(figures))
    *values, stated = (number(match[1]) for match in figures)
    if not _RESULT.search(last) and not _IN_ALL.match(sentence.text, figures[-1].end()):
        return
    rates = [match for match in figures if match[2]]
    if not rates:
        signs = [next((sign for sign, words in _SIGNS.items() if words.search(link)), "?") for link in links]
        working = " ".join(f"{sign} {shown(value)}" for sign, value in zip(["+", *signs], values, strict=True))[2:]
        right, possible = None if "?" in signs else _worked(working), _results(values)
    elif len(values) == 2 and len(rates) == 1 and not figures[-1][2]:
        signs = ["×"]
        rate, base = values if figures[0][2] else values[::-1]
        shares = (rate / 100, 1 - rate / 100, 1 + rate / 100)
        right = min((base * share for share in shares), key=lambda value: abs(value - stated))
        working, possible = f"{shown(rate)}% applied to {shown(base)}", {base / (share or 1) for share in shares}
    else:
        return
    near = (abs(value * scale - stated) <= 0.011 * stated for value in (right or 0, *possible) for scale in _SCALES)
    if right and not any(near) and _adds_like_to_like(figures, signs):
        yield Hit(sentence, thing=figures[-1][0], working=working, right=shown(right))


def _wrong_sums(document: Document) -> Iterator[Hit]:
    for sentence in document.sentences:
        for found in _SUM.finditer(sentence.text) if "=" in sentence.text else ():
            right, places = _worked(found[1]), len(found[3].partition(".")[2])
            converted = re.search(r"min|hour|day|sec|[KMG]B|cent", found[1])
            if right is not None and not converted and abs(right - number(found[3])) >= 10**-places:
                yield Hit(sentence, thing=found[2], working=found[1], right=shown(right))
        for found in _PART.finditer(sentence.text):
            whole, part, percent = map(number, found.groups())
            if whole and abs(part / whole * 100 - percent) > 1:
                working = f"{found[2]} out of {found[1]}"
                yield Hit(sentence, thing=f"{found[3]}%", working=working, right=f"{shown(part / whole * 100)}%")
        yield from _change(document, sentence)
        yield from _prose_sum(sentence)
    for rows in document.lists():
        yield from _table_total(rows)


def _wrong_shares(document: Document) -> Iterator[Hit]:
    groups = [*([sentence] for sentence in document.statements if "%" in sentence.text), *document.lists()]
    for group in groups:
        rates = [_PERCENT.findall(sentence.text) for sentence in group]
        shares = [number(rate) for other in rates for rate in other]
        one_each = len(group) == 1 or all(len(rate) == 1 for rate in rates)
        named = _SHARES.search(group[0].lead if len(group) > 1 else group[0].text)
        if named and one_each and 2 <= len(shares) <= 10 and 100 not in shares and 1 < abs(sum(shares) - 100) <= 20:
            working = " + ".join(f"{shown(share)}%" for share in shares)
            yield Hit(group[0], group[-1], thing="100%", working=working, right=f"{shown(sum(shares))}%")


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


RULES = (
    Rule(
        id="wrong-sum",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="A worked sum, a percentage, a split or a table's total is wrong",
        title="The sum comes to {right}, not {thing}",
        message="{working} gives {right}, not {thing}. Either the arithmetic here is wrong, "
        "or there is a rule that it does not state.",
        question="Is {thing} a slip, or does something else go into it?",
        find=any_of(_wrong_sums, _wrong_shares),
        fires_on="The invoice shows 3 seats × $12 + $5 = $46.",
        quiet_on="The invoice shows 3 seats × $12 + $5 = $41.",
        most=2,
    ),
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
)
