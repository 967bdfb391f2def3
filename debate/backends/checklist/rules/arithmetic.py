"""Sums, counts and ranges that do not work out."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import prod

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import phrases
from debate.backends.checklist.quantities import DIGITS, NUMBER, number, quantities
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import topic

_TERM = rf"[$€£]?{DIGITS}%?(?: (?!x )[A-Za-z]+){{0,2}}"
_SUM = re.compile(
    rf"(?<![\w.,)$€£])(?<![-+×x*/−÷] )({_TERM}(?: [-+×x*−] {_TERM}){{1,8}}) = ([$€£]?({DIGITS}))(?![\d%]| [-+×x*/] )"
)
_MONEY = re.compile(rf"[$€£]({DIGITS})")
_EACH = re.compile(
    rf"\b(?P<working>(?P<count>{NUMBER}) (?P<unit>[a-z]+)s at [$€£](?P<price>{DIGITS}) (?:each|(?:per|an?) (?P=unit)))"
    rf"\b[^$€£]{{1,40}}(?P<stated>[$€£](?P<total>{DIGITS}))"
)
_ADJUSTED = phrases(r"up to|cap\w*|m(?:ax|in)imum|least|over|plus|including|less|free")
_PERCENT = re.compile(rf"(?<![\d.])({DIGITS}) ?%")
_ANNOUNCED = re.compile(
    rf"(?<![\w.-])(?<! to )(?<!of )(?<!least )({NUMBER}) ((?:(?!of )[a-z-]+ ){{0,2}}[a-z]+s)\b(?: [a-z]+){{0,3}}:",
    re.IGNORECASE,
)
_RANGE = re.compile(rf"(?<![\w:.-])[$€£]?({DIGITS})%? ?(?:-|–|to) ?[$€£]?({DIGITS})(?![\d:-])")
_BELOW = re.compile(r"\b(?:under|below|(?:less|fewer) than) $", re.IGNORECASE)
_ABOVE = re.compile(r"\b(?:over|above|(?:more|greater) than) $", re.IGNORECASE)
_SHARES = phrases(r"split|shares?|divided|allocat\w+|weight\w*|breakdown")


def _shown(value: float) -> str:
    return f"{value:,.2f}".removesuffix(".00")


def _worked(expression: str) -> float | None:
    if "%" in expression and re.search(r" [-+−] ", expression):
        return None
    total = 0.0
    for sign, term in re.findall(r"([-+−]) ((?:(?! [-+−] ).)+)", f"+ {expression}"):
        factors = [number(value) / (100 if percent else 1) for value, percent in re.findall(rf"({DIGITS})(%?)", term)]
        total += prod(factors) * (1 if sign == "+" else -1)
    return total


def _lists(document: Document) -> Iterator[list[Sentence]]:
    for (kind, *_), run in groupby(document.sentences, lambda each: (each.kind, each.heading, each.lead)):
        if kind in ("item", "row"):
            yield list(run)


def _table_total(rows: list[Sentence]) -> Iterator[Hit]:
    *parts, last = rows
    if len(parts) < 2 or not re.match(r"total\b", last.text, re.IGNORECASE):
        return
    figures = [re.findall(DIGITS, row.text)[-1:] for row in rows]
    if all(figures) and not re.search(r"(?i)subtotal|discount|[-−(][$€£]?\d", " ".join(row.text for row in parts)):
        *values, stated = (number(each[0]) for each in figures)
        if abs(sum(values) - stated) > 0.011:
            yield Hit(
                last, thing=_shown(stated), working=" + ".join(map(_shown, values[:12])), right=_shown(sum(values))
            )


def _percentage(sentence: Sentence) -> Iterator[Hit]:
    """One rate and two prices, where the second price should follow from the first."""
    rates, prices = _PERCENT.findall(sentence.text), list(_MONEY.finditer(sentence.text))
    if len(rates) != 1 or len(prices) != 2 or _ADJUSTED.search(sentence.text):
        return
    if not re.search(
        r"\b(?:pays?|costs?|is|becomes?|saves?|comes to|gets?|of|=) (?:\w+ ){0,2}$",
        sentence.text[: prices[1].start()][-40:],
    ):
        return
    base, result = (number(price[1]) for price in prices)
    rate = number(rates[0]) / 100
    fits = any(
        abs(a * share - b) < 0.51 for share in (rate, 1 - rate, 1 + rate) for a, b in ((base, result), (result, base))
    )
    if (
        not fits
        and len(re.findall(DIGITS, sentence.text)) == 3
        and re.search(r"% (?:off|of|discount|tax|fee|tip)", sentence.text)
    ):
        share = min((rate, 1 - rate, 1 + rate), key=lambda share: abs(base * share - result))
        yield Hit(
            sentence, thing=prices[1][0], working=f"{rates[0]}% applied to {prices[0][0]}", right=_shown(base * share)
        )


def _unit_price(sentence: Sentence) -> Iterator[Hit]:
    found = _EACH.search(sentence.text)
    if found and len(re.findall(DIGITS, sentence.text)) <= 3 and not _ADJUSTED.search(sentence.text):
        right = number(found["count"]) * number(found["price"])
        if abs(right - number(found["total"])) > 0.01:
            yield Hit(sentence, thing=found["stated"], working=found["working"], right=_shown(right))


def _wrong_sums(document: Document) -> Iterator[Hit]:
    for sentence in document.sentences:
        for found in _SUM.finditer(sentence.text) if "=" in sentence.text else ():
            right, places = _worked(found[1]), len(found[3].partition(".")[2])
            converted = re.search(r"min|hour|day|sec|[KMG]B|cent", found[1])
            if right is not None and not converted and abs(right - number(found[3])) >= 10**-places:
                yield Hit(sentence, thing=found[2], working=found[1], right=_shown(right))
        yield from _percentage(sentence)
        yield from _unit_price(sentence)
    for rows in _lists(document):
        yield from _table_total(rows)


def _wrong_shares(document: Document) -> Iterator[Hit]:
    groups = [*([each] for each in document.statements if "%" in each.text), *_lists(document)]
    for group in groups:
        rates = [_PERCENT.findall(each.text) for each in group]
        shares = [number(rate) for each in rates for rate in each]
        one_each = len(group) == 1 or all(len(each) == 1 for each in rates)
        named = _SHARES.search(group[0].lead if len(group) > 1 else group[0].text)
        if named and one_each and 2 <= len(shares) <= 10 and 100 not in shares and 1 < abs(sum(shares) - 100) <= 20:
            working = " + ".join(f"{_shown(share)}%" for share in shares)
            yield Hit(group[0], group[-1], thing=f"{_shown(sum(shares))}%", working=working)


def _items_after(document: Document, sentence: Sentence, rest: str) -> int:
    if inline := re.findall(r"\(\d\)", rest):
        return len(inline)
    if rest.strip():
        simple = re.fullmatch(r"(?: [\w -]{1,25},){1,12}(?: [\w -]{1,25})? (?:and|or) [\w -]{1,25}\.?", rest)
        return len(re.split(r",? (?:and|or) |, ", rest)) if simple and len(re.findall(" (?:and|or) ", rest)) == 1 else 0
    items = []
    for each in document.everything[sentence.index + 1 : sentence.index + 100]:
        if each.kind != "item":
            # An indented paragraph may interrupt a list that then goes on.
            return 0 if each.indent else len({item.block for item in items if item.indent == items[0].indent})
        if each.indent <= sentence.indent and sentence.kind == "item":
            break
        items.append(each)
    return len({item.block for item in items if item.indent == items[0].indent})


def _wrong_counts(document: Document) -> Iterator[Hit]:
    for sentence in document.everything:
        found = _ANNOUNCED.search(sentence.text) if ":" in sentence.text else None
        if found and not re.search(r"(?:second|minute|hour|day|week|month|year|time)s$", found[2]):
            count = _items_after(document, sentence, sentence.text[found.end() :])
            if (
                count > 1
                and number(found[1]) > 1
                and 0 < abs(count - number(found[1])) <= 2
                and not re.search("up to|most|max|only|limit|than", sentence.text)
            ):
                yield Hit(sentence, thing=f"{found[1]} {found[2]}", count=str(count))


def _boundaries(document: Document) -> Iterator[Hit]:
    for rows in _lists(document):
        ranges = [(row, found) for row in rows if (found := _RANGE.search(row.text))]
        for (row, low), (following, high) in pairwise(ranges):
            alike = row.text[: low.start()].count(" ") == following.text[: high.start()].count(" ")
            timeline = re.search(r"(?i)\b(?:weeks?|sprints?|phase|[ap]m)\b", row.text)
            if alike and not timeline and number(low[1]) < number(low[2]) < number(high[2]):
                step = number(high[1]) - number(low[2])
                if step <= 0 and number(high[1]) > number(low[1]):
                    yield Hit(following, row, thing=high[1], trouble=f"falls in both “{low[0]}” and “{high[0]}”")
                elif step > 1:
                    missing = _shown(number(low[2]) + 1)
                    yield Hit(following, row, thing=missing, trouble=f"falls between “{low[0]}” and “{high[0]}”")
    below = {(each.dimension, each.value): each for each in quantities(document) if _BELOW.search(each.before[-20:])}
    settled = phrases(
        r"exactly|or (?:more|less|over|under|above|below|fewer)|at least|inclusive|up to|and (?:over|above)"
    )
    for high_side in quantities(document):
        low_side = below.get((high_side.dimension, high_side.value))
        if (
            low_side
            and _ABOVE.search(high_side.before[-20:])
            and topic(low_side.sentence.text) & topic(high_side.sentence.text)
        ):
            if not settled.search(document.near(low_side.sentence) + document.near(high_side.sentence)):
                trouble = f"is neither under nor over {high_side.text}"
                yield Hit(high_side.sentence, low_side.sentence, thing=high_side.text, trouble=trouble)


RULES = (
    Rule(
        id="wrong-sum",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="A worked sum, a percentage or a table's total is wrong",
        title="The sum comes to {right}, not {thing}",
        message="{working} gives {right}, but the spec says {thing}. Either the arithmetic in the example is wrong, "
        "or there is a rule that it does not state.",
        question="Is {thing} a slip, or does something else go into it?",
        find=_wrong_sums,
        fires_on="The invoice shows 3 seats × $12 + $5 = $46.",
        quiet_on="The invoice shows 3 seats × $12 + $5 = $41.",
        most=2,
    ),
    Rule(
        id="wrong-shares",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="The shares of a split do not add up to 100%",
        title="The shares add up to {thing}",
        message="{working} makes a total of {thing}, not 100%, so the split cannot be built as written.",
        question="Which share should change?",
        find=_wrong_shares,
        fires_on="Each tip is split 70% to the courier, 25% to the kitchen and 10% to the host.",
        quiet_on="Each tip is split 70% to the courier, 20% to the kitchen and 10% to the host.",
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
