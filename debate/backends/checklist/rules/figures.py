"""One quantity with two values."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import (
    FILLER,
    GENERIC,
    ROLE,
    key_words,
    phrases,
    quoted,
    sense,
    stem,
    stems,
    topic,
)
from debate.backends.checklist.quantities import MEASURES, MOST_QUANTITIES, Quantity, quantities
from debate.backends.checklist.rule import Hit, Rule, any_of

_REACH = 60
_LIFETIME = phrases(r"expir\w+|valid|lasts?|lapses?|times? out|stops? working|(?:works?|good|active|held|open) for")
_RETENTION = phrases(r"kept|keeps?|retain\w*|retention|stored|(?<=\w )deleted|purged?|erased|restor\w+|recover\w*")
_WINDOWS = {"allowance", "lifetime", "deadline", "retention", ""}
_NO_NAME = phrases(rf"(?:{ROLE})s?|first|second|last|number")
_ANY_FILE = phrases(r"files?|uploads?|attachments?")
_COUNTED_FROM = re.compile(r" (?:from|of|after) (?:the )?([a-z]+)(?=[.,\"]| to )")
_COMPARED = re.compile(r"\b(?:than|over|under|above|below|between|from|\d+ (?:to|and|or)) $", re.IGNORECASE)
_EXAMPLE = phrases(r"example|e\.g|for instance|suppose|imagine|scenario")
_VARIANT = phrases(
    r"(?:free|paid) (?:plan|tier|user|account|customer|member)s?"
    r"|pro|premium|basic|standard|plus|business(?! days?)|enterprise|gold|silver|bronze"
    r"|further|another|additional|extra|default|annual|monthly|weekly|daily|domestic|international|express"
    r"|mobile|desktop|web|ios|android|p\d\d|median|average|soft|hard|total|combined|(?:phase|tier|stage|level) \d|v\d"
    r"|admins?|guests?|extend\w*|previously|used to|instead"
)
_ORDINALS = stems("first second third final last")


@lru_cache(maxsize=MOST_QUANTITIES)
def _purpose(figure: Quantity) -> str:
    """What a length of time is for, as far as its wording tells."""
    if figure.dimension != "time":
        return ""
    if re.search(r"\bevery $", figure.before, re.IGNORECASE):
        return "interval"
    if re.match(r"'? (?:before|ahead|in advance|prior|notice)", figure.after):
        return "notice"
    if figure.after.startswith(" ago") or figure.before.endswith("older than "):
        return "age"
    if _LIFETIME.search(figure.before):
        return "lifetime"
    if _RETENTION.search(_clause(figure)):
        return "retention"
    if re.search(r"\bha(?:s|ve) $", figure.before) and figure.after.startswith(" to "):
        return "allowance"
    return "deadline" if re.search(r"\b(?:within|under) $", figure.before, re.IGNORECASE) else ""


def _illustrates(figure: Quantity) -> bool:
    return figure.sentence.part == "criteria" or _is_example(figure.sentence)


def _clause(figure: Quantity) -> str:
    return f"{figure.before} {figure.after}"


def _topic(figure: Quantity) -> frozenset[str]:
    return topic(_clause(figure))


@lru_cache(maxsize=MOST_QUANTITIES)
def _subject(figure: Quantity) -> frozenset[str]:
    """The few words that lead up to the figure, less those that only say it runs out."""
    before = _RETENTION.sub("", _LIFETIME.sub("", figure.before))
    referred_to = key_words(figure.sentence.text)[:1] if re.search(r"\b(?:it|they)\b", before) else []
    return topic(" ".join([*referred_to, *key_words(before)[-3:], figure.describes]))


def _act(figure: Quantity) -> frozenset[str]:
    """What is to be done in the time: the "reply" of "3 days to reply" and of "reply within 3 days"."""
    if _purpose(figure) == "allowance":
        return topic(" ".join(key_words(figure.after)[:1]))
    return topic(" ".join(key_words(figure.before)[-3:]))


def _pairs(document: Document) -> Iterator[tuple[Quantity, Quantity]]:
    """Unequal figures in one unit, in passages neither of which also gives the other's figure."""
    beside = defaultdict(list)
    for figure in quantities(document):
        beside[figure.sentence].append(figure)
    earlier: defaultdict[str, deque[Quantity]] = defaultdict(lambda: deque(maxlen=_REACH))
    for figure in quantities(document):
        for other in earlier[figure.dimension]:
            if not any(map(figure.equals, beside[other.sentence])) and not any(
                map(other.equals, beside[figure.sentence])
            ):
                yield other, figure
        earlier[figure.dimension].append(figure)


def _same_quantity(one: Quantity, other: Quantity) -> bool:
    purposes = {_purpose(one), _purpose(other)}
    shared = _topic(one) & _topic(other)
    if not shared and not (one.bound and other.bound):
        return False
    bounds = {one.bound, other.bound}
    if purposes in ({"age", "lifetime"}, {"age", "retention"}):
        return bool(_subject(one) & _subject(other))
    if purposes <= _WINDOWS and "allowance" in purposes and _act(one) & _act(other):
        return True
    if purposes == {"lifetime", "allowance"}:
        lasting, allowed = (one, other) if _purpose(one) == "lifetime" else (other, one)
        return bool(_subject(lasting)) and _subject(lasting) <= _topic(allowed)
    if len(purposes - {""}) > 1 or bounds == {"most", "least"} or (one.per and other.per and one.per != other.per):
        return False
    compared = {"".join(_COMPARED.findall(quantity.before[-20:])) for quantity in (one, other) if not quantity.bound}
    if len(compared) > 1 and purposes != {"notice"}:
        return False
    if any(limit.bound and not case.bound and _illustrates(case) for limit, case in ((one, other), (other, one))):
        return False
    if one.dimension == "%" and bounds in ({"most"}, {"least"}):
        return len(shared) >= 2 and not any(map(_illustrates, (one, other)))
    if one.dimension != "time" and bounds in ({"most"}, {"least"}):
        counted = one.dimension not in MEASURES and one.dimension not in GENERIC
        any_file = one.dimension == "size" and any(_ANY_FILE.search(quantity.before) for quantity in (one, other))
        return bool(shared) or ((counted or any_file) and one.per == other.per)
    if any(_illustrates(quantity) and not (quantity.describes or _purpose(quantity)) for quantity in (one, other)):
        return False
    if any(_illustrates(quantity) and " still " in quantity.sentence.text for quantity in (one, other)):
        return False
    common_subject = _subject(one) & _subject(other)
    if common_subject and purposes in ({"lifetime"}, {"retention"}, {"interval"}):
        return True
    for named, rest in ((one, other), (other, one)):
        if (name := topic(named.describes)) and name <= _subject(rest) and purposes <= {"", "lifetime", "retention"}:
            return one.dimension == "time" or not any(map(_illustrates, (one, other)))
    same_section = one.sentence.heading == other.sentence.heading
    if one.dimension not in MEASURES and (same_section or min(one.value, other.value) < 3):
        return False
    alike = len(shared) / max(min(len(_topic(one)), len(_topic(other))), 1)
    comparable = len(purposes) == 1 and (len(bounds) == 1 or one.dimension == "time")
    close = alike >= 0.6 or (purposes == {"notice"} and alike >= 0.5)
    return comparable and bool(common_subject) and len(shared) >= 2 and close


def _named(figure: Quantity) -> str:
    """Alone, "14-day" reads better as "14 days"."""
    return figure.text.replace("-", " ") + "s" * ("-" in figure.text and not re.match("1-|one-", figure.text))


def _two_values(document: Document) -> Iterator[Hit]:
    seen = set()
    for one, other in _pairs(document):
        values = (one.dimension, frozenset((one.value, other.value)))
        if values in seen or not _same_quantity(one, other):
            continue
        shared = _topic(one) & _topic(other)
        first, second = (
            f"{quantity.sentence.heading}. {quantity.before}{quantity.text}{quantity.after}"
            for quantity in (one, other)
        )
        if _side_by_side(one.sentence, other.sentence) or _different_cases(first, second, shared | {one.dimension}):
            continue
        seen.add(values)
        names = [word for word in key_words(_clause(one)) if sense(word) in shared and not _NO_NAME.match(word)]
        name = quoted(names[0]) if names else "one limit"
        yield Hit(other.sentence, one.sentence, thing=name, first=_named(one), second=_named(other))


def _two_starts(document: Document) -> Iterator[Hit]:
    """One period for one act, counted from two different events."""
    periods = [(quantity, start) for quantity in quantities(document) if (start := _COUNTED_FROM.match(quantity.after))]
    for (one, first), (other, second) in combinations(periods[:_REACH], 2):
        acts = _topic(one) - topic(first[1]), _topic(other) - topic(second[1])
        same = one.dimension == "time" and one.equals(other) and len(acts[0] & acts[1]) >= max(2, min(map(len, acts)))
        if same and sense(first[1]) != sense(second[1]):
            ends = {"first": one.text + first[0], "second": other.text + second[0]}
            yield Hit(other.sentence, one.sentence, thing="one period", **ends)


@lru_cache(maxsize=20_000)
def _kinds(text: str) -> frozenset[tuple[str, str]]:
    """Each word with the one that narrows it, as in "reset link" or "link for guests"."""
    text = text.lower()
    pairs = re.findall(r"\b(?=([a-z-]+) ([a-z]+))", text)
    pairs += [(kind, word) for word, kind in re.findall(r"\b([a-z]+) (?:for|on|of) (?:an? |the )?([a-z]+)", text)]
    return frozenset(
        (sense(word), sense(kind)) for kind, word in pairs if kind not in FILLER and stem(kind) not in GENERIC
    )


@lru_cache(maxsize=20_000)
def _variants(text: str) -> frozenset[str]:
    return frozenset(map(stem, _VARIANT.findall(text)))


def _different_cases(one: str, other: str, nouns: frozenset[str]) -> bool:
    """True where the passages narrow their common subject in different ways, such as two plans or kinds of link."""
    if _variants(one) != _variants(other):
        return True
    for noun in nouns:
        first, second = ({kind for word, kind in _kinds(text) if word == noun} for text in (one, other))
        if first & _ORDINALS != second & _ORDINALS:
            return True
        if first and second and not (first & topic(other) or second & topic(one)):
            return True
    return False


def _side_by_side(one: Sentence, other: Sentence) -> bool:
    """Neighbours, and rows of one table, differ on purpose: the author had both in view."""
    same_table = one.kind == other.kind == "row" and bool(one.cells) and one.lead == other.lead
    return one.heading == other.heading and (same_table or abs(one.index - other.index) <= 1)


@lru_cache(maxsize=2000)
def _is_example(sentence: Sentence) -> bool:
    return sentence.part == "examples" or bool(_EXAMPLE.search(f"{sentence.lead} {sentence.text}"))


RULES = (
    Rule(
        id="two-values",
        role="qa",
        tag="CONCERN",
        severity="blocker",
        summary="The same quantity has different values in two passages",
        title="Two figures for {thing}: {first} and {second}",
        message="Both passages seem to set the same figure, and they contradict each other. "
        "One person will build {first} and another will test for {second}.",
        question="Which is right, {first} or {second}? If both are, when does each apply?",
        find=any_of(_two_values, _two_starts),
        fires_on="# Invites\nAn invite link expires after 7 days.\n# Email\nThe link is valid for 48 hours.",
        quiet_on="# Invites\nAn invite link expires after 7 days.\n# Email\nThe reset link is valid for 48 hours.",
        most=3,
    ),
)
