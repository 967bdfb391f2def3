"""Mends a page's letters before they become lines: watermarks, wrapped addresses and mirrored brackets."""

import re
from collections.abc import Sequence
from itertools import pairwise
from unicodedata import bidirectional
from urllib.parse import unquote

from debate.documents.pdf.layout import NO_BREAK
from debate.documents.pdf.letters import Letter
from debate.documents.pdf.shapes import Shapes

_LARGE, _HUGE = 20, 36
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*$")
_ADDRESS_PART = re.compile(r"\S*(?:[/=&%_#]\w|[a-z]\d+[a-z])")
_SCHEME = re.compile(r"^(?:https?://|mailto:)?(?:www\.)?")
_OPENING, _CLOSING = "([{«", ")]}»"
_MIRROR = dict(zip(f"{_OPENING}<≤{_CLOSING}>≥", f"{_CLOSING}>≥{_OPENING}<≤", strict=True))
_STOPS = ".,:;!?،؛؟"


def without_watermark(letters: list[Letter], shapes: Shapes) -> tuple[list[Letter], str]:
    """Return the other letters, and the mark's words. Small dark slanted text, such as a chart's labels, stays."""
    kept, mark, after = [], "", ""
    for letter in letters:
        pen = letter.pen
        if pen.slanted:
            is_mark = pen.faint or pen.size >= _LARGE
        else:
            is_mark = pen.faint and pen.size >= _HUGE and not any(box.holds(*letter.middle) for box in shapes.fills)
        if is_mark:
            mark += letter.after.replace("\n", "" if after else " ") + letter.text
            after = "\n"
        else:
            kept.append(letter._replace(after=after) if after else letter)
            after = ""
    return kept, mark.strip()


def with_whole_addresses(letters: list[Letter], links: Sequence[str]) -> list[Letter]:
    """End a line in `NO_BREAK` where an address runs on. `links` are the addresses that the page links to."""
    letters, word = list(letters), ""
    starts = [at for at, letter in enumerate(letters) if letter.after or not at]
    targets = {_bare(link) for link in links}
    for start, end in pairwise([*starts, len(letters)]):
        rest = "".join(letter.text for letter in letters[start:end])
        if word and letters[start].after == "\n" and (whole := _address_start(word, rest, targets)):
            last = letters[start - 1]
            ending = last.text.replace("\xad", "-" if whole.endswith("-") else "")
            letters[start - 1], word = last._replace(text=ending + NO_BREAK), whole + rest
        else:
            word = rest
    return letters


def _address_start(word: str, rest: str, targets: set[str]) -> str:
    """Return the word as its address spells it, if `rest` continues that address. A typesetter may add a hyphen."""
    word, hyphenated = word.replace("\xad", "-"), word.endswith("\xad")
    for start in (word, word[:-1]) if hyphenated else (word,):
        joined = _bare(start + rest).rstrip(f"{_STOPS})]>\"”'’\xad")
        fits = any(target.startswith(joined) and ("/" in joined or target.rstrip("/") == joined) for target in targets)
        if (fits or joined in targets) and _bare(start) not in targets and not _ADDRESS.match(rest):
            return start
    if not _ADDRESS.search(word) or _ADDRESS.search(rest) or _bare(word).rstrip(f"{_STOPS})") in targets:
        return ""
    unfinished = word.endswith(("-", "_", "=", "&", "%", "#", "://"))
    return word if unfinished or (_ADDRESS_PART.match(rest) and word[-1] not in ",;)" and not rest.istitle()) else ""


def _bare(address: str) -> str:
    found = _ADDRESS.search(address)
    return _SCHEME.sub("", unquote(found[0] if found else address.lstrip("([<\"“'‘")))


def with_brackets_as_typed(letters: list[Letter]) -> list[Letter]:
    """PDFium mirrors brackets in right-to-left text, which is wrong where the file names the typed sign, as Word's do.

    The spaces around a bracket say whether it opens or closes. The other mirrored signs follow the page's brackets.
    """
    if not any(map(_is_right_to_left, letters)):
        return letters
    starts = [at for at, letter in enumerate(letters) if letter.after == "\n" or not at]
    lines = [letters[start:end] for start, end in pairwise([*starts, len(letters)])]
    letters = []
    verdicts: dict[int, bool | None] = {}
    for line in lines:
        if any(map(_is_right_to_left, line)):
            line = _with_latin_in_order(line) if line[0].left > line[-1].left else line
            for at in (at for at, letter in enumerate(line) if letter.text in _MIRROR):
                before = next((letter for letter in line[:at][::-1] if letter.text.isalpha()), None)
                if (verdict := _is_inside_out(line, at)) is not None or before is None or _is_right_to_left(before):
                    verdicts[len(letters) + at] = verdict
        letters += line
    votes = list(verdicts.values())
    usual = votes.count(True) > votes.count(False)
    wrong = {at for at, verdict in verdicts.items() if (usual if verdict is None else verdict)}
    return [letter._replace(text=_MIRROR[letter.text]) if at in wrong else letter for at, letter in enumerate(letters)]


def _with_latin_in_order(line: list[Letter]) -> list[Letter]:
    """In a right-to-left line, PDFium reverses the order of Latin words, and misplaces the signs after them."""
    line = list(line)
    kinds = "".join("R" if _is_right_to_left(letter) else "L" if letter.text.isalpha() else "." for letter in line)
    for run in re.finditer(r"(?<![^R])\.*L[^R]*", kinds):
        start, end = run.span()
        shown = sorted(line[start:end], key=lambda letter: letter.left)
        if any(_gap(one, other) > 1 for one, other in pairwise(shown)):
            continue  # The words are in separate cells or columns.
        words = [at for at, letter in enumerate(shown) if letter.text.isalnum() or letter.text == "%"]
        first, last = words[0], words[-1] + 1
        texts = [letter.text for letter in shown]
        if texts[first:last].count("(") > texts[first:last].count(")") and texts[last : last + 1] == ["("]:
            shown[last], last = shown[last]._replace(text=")"), last + 1  # It closes a bracket among the words.
        groups = [
            *([sign] for sign in shown[last:][::-1]),
            shown[first:last],
            *([sign] for sign in shown[:first][::-1]),
        ]
        ordered: list[Letter] = []
        for before, group in pairwise([[], *groups, line[end : end + 1]]):
            for at, letter in enumerate(group):
                gap = _gap(group[at - 1], letter) if at else _gap(group[-1], before[0]) if before else 0
                ordered.append(letter._replace(after=(" " if gap > 0.15 else "") if ordered else line[start].after))
        line[start : end + 1] = ordered
    return line


def _gap(left: Letter, right: Letter) -> float:
    """In ems."""
    return (right.left - left.right) / left.pen.size


def _is_right_to_left(letter: Letter) -> bool:
    return letter.text >= "\u0590" and bidirectional(letter.text[0]) in ("R", "AL")


def _is_inside_out(line: list[Letter], at: int) -> bool | None:
    """Return None where the spaces around the sign do not tell."""
    opens = bool(line[at].after)
    closes = all(letter.after or letter.text in _STOPS for letter in line[at + 1 : at + 2])
    if opens == closes or line[at].text not in _OPENING + _CLOSING:
        return None
    return line[at].text in (_CLOSING if opens else _OPENING)
