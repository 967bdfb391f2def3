"""Judges whether two passages speak of the same thing."""

import re
from functools import lru_cache

from debate.backends.checklist.document import Sentence
from debate.backends.checklist.english import FILLER, phrases, stem, stems

GENERIC = stems(
    """user customer person people system app product feature service use make allow able set given take time
    total new full raw maximum max minimum limit cap exceed example automatically one two three way go page screen"""
)
ROLE = (
    r"admin(?:istrator)?|owner|manager|member|guest|viewer|editor|moderator|reviewer|approver|supervisor|agent|operator"
    r"|auditor|coordinator|lead|officer|analyst|specialist|employee|staff|teacher|student|parent|patient|doctor|nurse"
    r"|driver|rider|courier|buyer|seller|vendor|merchant|host|organi[sz]er|author|recipient|sender|customer|user"
    r"|visitor|subscriber|publisher|tenant|landlord|contributor|anyone|everyone|anybody"
)
NEGATION = phrases(r"no(?!-)|not|never|cannot|\w+n't|nobody|none|neither|nor|without|nothing")
EXAMPLE = phrases(r"example|e\.g|for instance|suppose|imagine|scenario")
_VARIANT = phrases(
    r"(?:free|paid) (?:plan|tier|user|account|customer|member)s?"
    r"|pro|premium|basic|standard|plus|business(?! days?)|enterprise|gold|silver|bronze"
    r"|further|another|additional|extra|default|annual|monthly|weekly|daily|domestic|international|express"
    r"|mobile|desktop|web|ios|android|p\d\d|median|average|soft|hard|total|combined|(?:phase|tier|stage|level) \d|v\d"
    r"|admins?|guests?|extend\w*|previously|used to|instead"
)
_ORDINALS = stems("first second third final last")
_SYNONYMS = {
    stem(word): stem(group.split()[0])
    for group in (
        "edit change modify amend alter update revise editable replace overwrite rewrite correct recalculate adjust",
        "delete remove erase purge",
        "see view show display visible reveal read retrieve",
        "store keep retain save",
        "share send forward disclose",
        "charge bill debit",
        "restore recover undo",
        "photo image picture",
        "file attachment",
        "attempt try",
        "price cost fee",
        "booking reservation reserve",
        "refund refundable",
        "reminder remind",
        "lock lockout",
        "fail unsuccessful wrong incorrect",
    )
    for word in group.split()
}


def sense(word: str) -> str:
    """One stem for words that a spec uses in the same sense."""
    return _SYNONYMS.get(stem(word), stem(word))


@lru_cache(maxsize=20_000)
def topic(text: str) -> frozenset[str]:
    return frozenset(_SYNONYMS.get(each, each) for each in stems(text) if each not in GENERIC and len(each) > 1)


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


def different_cases(one: str, other: str, nouns: frozenset[str]) -> bool:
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


def side_by_side(one: Sentence, other: Sentence) -> bool:
    """Neighbours, and rows of one table, differ on purpose: the author had both in view."""
    same_table = one.kind == other.kind == "row" and bool(one.cells) and one.lead == other.lead
    return one.heading == other.heading and (same_table or abs(one.index - other.index) <= 1)


@lru_cache(maxsize=2000)
def is_example(sentence: Sentence) -> bool:
    return sentence.part == "examples" or bool(EXAMPLE.search(f"{sentence.lead} {sentence.text}"))
