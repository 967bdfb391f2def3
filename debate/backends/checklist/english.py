"""The little that the rules know of English: plain spelling, stems and filler words."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from debate.text.words import as_shown

_TYPOGRAPHY = str.maketrans("‘’“”„‑", '\'\'"""-', "\u00ad\u200b\ufeff")
_NOT_PROSE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|</?(?:a|b|i|p|em|strong|img|sup|sub|kbd)\b[^<>]*>")
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
FILLER = frozenset(
    re.findall(
        r"\S+",
        """a about after all also always an and any are as at be because been before being between both but by can
        can't cannot could did do does doesn't don't during e each eg either else etc even ever every for from g get
        gets had has have he her here his how i ie if in into is isn't it it's its just least less may me might more
        most much must my need needs neither never no nor not of on once one only or other our out over own per s same
        shall she should so some still such than that the their them then there these they this those through to too
        under until up upon us via want was we were what when where whether which while who whose will with within
        without won't would yet you your""",
    )
)
# None of these is a common word of a neighbouring language.
_TELLTALE = frozenset(
    re.findall(r"\w+", "the and of to with that for be can is are it should must when from by this not they their")
)
_IRREGULAR = {
    "kept": "keep", "sent": "send", "paid": "pay", "held": "hold", "shown": "show", "seen": "see", "made": "make",
    "given": "give", "taken": "take", "chosen": "choose", "hidden": "hide", "bought": "buy", "sold": "sell",
    "people": "person", "children": "child", "used": "use", "using": "use", "uses": "use", "written": "write",
    "retries": "retry", "spent": "spend",
}  # fmt: skip


def phrases(pattern: str) -> re.Pattern[str]:
    """Compile a pattern that matches whole words, in any case."""
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE | re.ASCII)


def plain(text: str) -> str:
    """Return one spelling for a passage, whatever its line ends, quote marks, accents and Markdown."""
    text = " ".join(unicodedata.normalize("NFC", html.unescape(text)).translate(_TYPOGRAPHY).split())
    return as_shown(_NOT_PROSE.sub("", text))


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    word = word.lower().removesuffix("'s")
    word = _IRREGULAR.get(word) or _IRREGULAR.get(word.removesuffix("s"), word)
    for ending, kept in (("ies", "y"), ("ied", "y"), ("ss", "ss"), ("us", "us"), ("s", "")):
        if word.endswith(ending) and len(word) > len(ending) + 1:
            word = word.removesuffix(ending) + kept
            break
    word = re.sub(r"(?<=\w{3})(?:ing|(?<!e)ed)$", "", word)
    return re.sub(r"(?<=\w\w)(\w)\1$", r"\1", re.sub(r"(?<=\w{3})e$", "", word))


def stems(text: str) -> frozenset[str]:
    return frozenset(_stem(word) for word in _WORD.findall(text.lower()) if word not in FILLER)


def is_english(text: str) -> bool:
    words = Counter(word for line in text.splitlines() for word in _WORD.findall(line.lower()))
    if sum(count for word, count in words.items() if word.isascii()) < 0.8 * words.total():
        return False
    return sum(words[word] for word in _TELLTALE) >= 0.03 * (words.total() - 12)


def quoted(text: str) -> str:
    return f"“{text.strip(' .,;:')}”"


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


_GENERIC = stems(
    """user customer person people system app product feature service use make allow able set given take time
    total new full raw maximum max minimum limit cap exceed example automatically one two three way go page screen"""
)


@lru_cache(maxsize=20_000)
def topic(text: str) -> frozenset[str]:
    """Return the stems that tell what a passage is about."""
    return frozenset(word for word in stems(text) if word not in _GENERIC and len(word) > 1)
