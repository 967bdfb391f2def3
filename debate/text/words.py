"""Words in any script: cleaning, counting and comparing them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable

# Scripts written without spaces, where each character counts as a word: Thai, kana, Han and Hangul.
UNSPACED = "\u0e00-\u0e7f\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0002fa1f"
_MARKS = "\u0300-\u036f\u0900-\u0963\u3099\u309a\u00ad"
_LETTER = rf"[^\W\d_{UNSPACED}]"
NUMBER = r"(?:(?<![\w\-–—])[-−])?(?:(?<![\w.])\.)?\d+(?:[.,:]\d+)*"
WORD = re.compile(
    rf"{NUMBER}|[{UNSPACED}][\u3099\u309a]?|[\u1100-\u1112][\u1161-\u11ff]+"
    rf"|{_LETTER}(?:{_LETTER}|[{_MARKS}]|['’](?={_LETTER}))*"
)
_UNSPACED = re.compile(f"[{UNSPACED}]")
# A star beside punctuation, as in "logs/*" or "*, and", is a wildcard. In a Windows path, a backslash escapes nothing.
_PAIRED = re.compile(
    r"(?P<path>(?:\b[A-Za-z]:|%\w+%|(?<![\w.])\.\.?|(?<![\w\\])\\\\[\w.-]+)"
    r"(?!\\\*\\\*)(?:\\(?:\*(?!\*)|[^\s\\*`])*)+)"
    r"|\\(?P<escaped>[*#>`~_])|(?<!`)(?P<ticks>`+)(?P<code>[^`]+)(?P=ticks)"
    r"|(?<![A-Za-z0-9*\\])\*\*(?![\s/]|\*\*)(?P<bold>(?:(?!\*\*)[\s\S])+\*?)(?<![\s/])\*\*(?!\*)"
    r"|(?<![\w*\\])(?P<mark>[*_])(?=[^\W_])(?P<italic>[^*_\n]*[^\s*_\\/])(?P=mark)(?![\w*])"
)
# Before a number, ">" may well mean "more than".
_BLOCK_MARK = re.compile(r"(?m)^[ \t]*(?:#{1,6}[ \t]+|>[ \t]+(?![ \t=]|[-+−~.$€£¥]?\d))")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """Replace the few characters that UTF-8 or PostgreSQL cannot hold."""
    return _UNSTORABLE.sub("\ufffd", text)


def folded(word: str) -> str:
    """One form for spellings that differ only in case, encoding or typography."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word).casefold().replace("’", "'").replace("−", "-").replace("\u00ad", "")


def words(text: str) -> list[str]:
    return [folded(word) for word in WORD.findall(text)]


def likeness(one: Collection[Hashable], other: Collection[Hashable]) -> float:
    """The share of their items that they have in common, from 0 to 1."""
    return 2 * (Counter(one) & Counter(other)).total() / max(len(one) + len(other), 1)


def count_words(text: str) -> int:
    return len(WORD.findall(text))


def estimate_tokens(text: str) -> int:
    """Spending is reserved by it. Claude's newer models take about 2.5 characters a token."""
    unspaced = 0 if text.isascii() else len(_UNSPACED.findall(text))
    return round(unspaced * 1.5 + (len(text.encode(errors="replace")) - 3 * unspaced) / 2.5)


def without_markdown(text: str) -> str:
    """The words of a passage or a reply, less the marks that would show as litter."""
    text = re.sub(r"!?\[([^\[\]\n]*)\]\([^()\s]*\)", r"\1", text)
    return re.sub(r"<br\s*/?>", " ", _PAIRED.sub(_unmarked, _BLOCK_MARK.sub("", text)))


def _unmarked(pair: re.Match[str]) -> str:
    if kept := pair["path"] or pair["code"] or pair["escaped"]:
        return kept
    inner = pair["bold"] or pair["italic"]
    return _PAIRED.sub(_unmarked, inner) if WORD.search(inner) else pair[0]


def as_shown(passage: str) -> str:
    """A passage on one line, without its Markdown."""
    return " ".join(without_markdown(passage).split())


def shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    if len(text) <= length:
        return text
    cut = text[: length - 1]
    return (cut.rpartition(" ")[0] if " " in cut[length // 2 :] else cut).rstrip(" ,;:") + "…"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def in_line_endings_of(spec: str, text: str) -> str:
    return re.sub(r"\r?\n", "\r\n" if "\r\n" in spec else "\n", text)


_TYPOGRAPHY = str.maketrans("‘’“”„\xa0\u202f\u2009‑–—", '\'\'"""   ---')


def plain_typography(text: str) -> str:
    """With straight quotes, and ordinary spaces and hyphens. Each character keeps its place."""
    return text.translate(_TYPOGRAPHY)
