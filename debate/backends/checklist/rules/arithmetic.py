"""Sums that do not work out."""

import re
from collections.abc import Iterator
from math import prod

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import phrases
from debate.backends.checklist.quantities import DIGITS, NUMBER, number, shown
from debate.backends.checklist.rule import Hit, Rule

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
_SHARES = phrases(r"split|shares?|divided|allocat\w+|weight\w*|breakdown")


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
        *values, stated = (number(each[0]) for each in figures)
        if abs(sum(values) - stated) > 0.011:
            yield Hit(last, thing=shown(stated), working=" + ".join(map(shown, values[:12])), right=shown(sum(values)))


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
            sentence, thing=prices[1][0], working=f"{rates[0]}% applied to {prices[0][0]}", right=shown(base * share)
        )


def _unit_price(sentence: Sentence) -> Iterator[Hit]:
    found = _EACH.search(sentence.text)
    if found and len(re.findall(DIGITS, sentence.text)) <= 3 and not _ADJUSTED.search(sentence.text):
        right = number(found["count"]) * number(found["price"])
        if abs(right - number(found["total"])) > 0.01:
            yield Hit(sentence, thing=found["stated"], working=found["working"], right=shown(right))


def _wrong_sums(document: Document) -> Iterator[Hit]:
    for sentence in document.sentences:
        for found in _SUM.finditer(sentence.text) if "=" in sentence.text else ():
            right, places = _worked(found[1]), len(found[3].partition(".")[2])
            converted = re.search(r"min|hour|day|sec|[KMG]B|cent", found[1])
            if right is not None and not converted and abs(right - number(found[3])) >= 10**-places:
                yield Hit(sentence, thing=found[2], working=found[1], right=shown(right))
        yield from _percentage(sentence)
        yield from _unit_price(sentence)
    for rows in document.lists():
        yield from _table_total(rows)


def _wrong_shares(document: Document) -> Iterator[Hit]:
    groups = [*([each] for each in document.statements if "%" in each.text), *document.lists()]
    for group in groups:
        rates = [_PERCENT.findall(each.text) for each in group]
        shares = [number(rate) for each in rates for rate in each]
        one_each = len(group) == 1 or all(len(each) == 1 for each in rates)
        named = _SHARES.search(group[0].lead if len(group) > 1 else group[0].text)
        if named and one_each and 2 <= len(shares) <= 10 and 100 not in shares and 1 < abs(sum(shares) - 100) <= 20:
            working = " + ".join(f"{shown(share)}%" for share in shares)
            yield Hit(group[0], group[-1], thing=f"{shown(sum(shares))}%", working=working)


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
)
