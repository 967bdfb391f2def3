"""Turns a reply into safe Markdown as it arrives. What has been shown is never taken back."""

import colorsys
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from typing import Literal, NamedTuple

from pydantic_core import from_json

from debate.core.related import Citation
from debate.core.round import Round
from debate.core.turns import Seat
from debate.editing.asking import ASK
from debate.replies import grammar
from debate.text.quotes import find_quote
from debate.text.words import UNSPACED, WORD, as_shown
from debate.ui.kit.text import plain

_LABELS = {"repeats": "Same point as", "fix": "Fix:", "option": "Option:", "ask": "Ask:"}
_LABELS |= {"recommended": "Recommended:", "effect": "Effect:", "size": "Size:", "severity": "Severity:"}
_SIGNALS = {
    grammar.NOTHING_FOUND: ":gray-badge[Found nothing] ",
    grammar.FIXED: ":green-badge[Says fixed] ",
    grammar.STILL_OPEN: ":orange-badge[Still open] ",
    grammar.AMENDS: ":violet-badge[Adds to] ",
    grammar.DISAGREES: ":violet-badge[Disagrees with] ",
}
_HUES = {15: "red", 45: "orange", 70: "yellow", 170: "green", 250: "blue", 335: "violet", 360: "red"}
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()\s]*\)")
_LITTER = re.compile(r"(?<![\d*])\*\*+|\*\*+(?![\d*])|`+|~~+|(?<![\w*])[*_]+(?=[^\s*_])|(?<=[^\s*_])[*_]+(?![\w*])")
_WRITERS_MARKS = re.compile(r"\[R\] |\s*\{[A-Z{][^}]*(?:\}+|$)")
_BLOCK_MARKS = re.compile(r"(?:(?:#{1,6}|>|(?P<bullet>[-*+•]))\s+)*")
_UP_TO_A_BREAK = re.compile(rf".*[\s{UNSPACED}]", re.DOTALL)
_PARTIAL: tuple[Literal["trailing-strings"], Literal["on"]] = ("trailing-strings", "on")
# Quotes that nothing has checked yet, and choices of layout.
_UNSHOWN = re.compile(
    "quote|passage|evidence|^(?:kind|width|background|theme|action|whose|severity|first_line|last_line)$"
)
_LONGEST_LABEL = 4
_LONGEST_FIELD, _LONGEST_TAG, _LONGEST_SEVERITY = 45, 110, 22


def badge_color(color: str) -> str:
    """The nearest of the colours that Markdown badges come in."""
    digits = color[1:] if len(color) == 7 else "".join(digit * 2 for digit in color[1:])
    hue = colorsys.rgb_to_hls(*(int(digits[at : at + 2], 16) / 255 for at in (0, 2, 4)))[0] * 360
    return next(name for limit, name in _HUES.items() if hue <= limit)


class Quotable(NamedTuple):
    """What a lane can check a quote against."""

    spec: str
    cited: tuple[Citation, ...] = ()
    """The passages of other documents that points quote."""
    has_documents: bool = False
    """A lane cannot read them, so it cannot call any quote invented. The card says so if one is."""


def quotable(round_: Round) -> Quotable:
    cited = tuple(dict.fromkeys(cited for point in round_.observations for cited in point.cited))
    return Quotable(round_.spec, cited, bool(round_.related or round_.background or cited))


class Stream:
    def __init__(self, seat: Seat, sources: Quotable) -> None:
        self._seat, self._sources = seat, sources
        self._raw = self._shown = ""

    def feed(self, text: str, last: bool = False) -> str:
        """The Markdown to add for this much more text."""
        if not (text or last):
            return ""
        self._raw += text
        if self._seat.key.startswith(ASK):
            return self._beyond_shown(_answer(self._raw))
        if self._seat.kind == "data":
            return self._beyond_shown(_sentences(self._raw))
        *whole, self._raw = self._raw.split("\n")
        added = []
        for line in whole:
            added.append(self._beyond_shown(self._line(line, whole=True)) + ("\n\n" if self._shown else ""))
            self._shown = ""
        return "".join(added) + self._beyond_shown(self._line(self._raw, whole=last))

    def _beyond_shown(self, markdown: str) -> str:
        if not markdown.startswith(self._shown):
            return ""
        added, self._shown = markdown[len(self._shown) :], markdown
        return added

    def _line(self, raw: str, whole: bool) -> str:
        raw = _WRITERS_MARKS.sub("", raw) if self._seat.kind == "prose" else raw
        raw = (raw if whole else _whole_words(raw)).rstrip()
        line = grammar.read_line(raw, self._seat.agent.tags)
        prose = self._seat.kind == "prose"
        if prose and line.name != "quote":
            line = grammar.Line("text", "", raw)
        if not whole and not _settled(line, _LONGEST_FIELD if prose else _LONGEST_TAG):
            return ""
        if line.kind == "text":
            return _text(raw, whole)
        value = _words(line.value, whole)
        if line.name == grammar.FIXED and (quoted := re.search(r'["“].*', line.value)):  # Checked like any quote.
            found = find_quote(self._sources.spec, grammar.unquoted(quoted[0])) if whole else None
            value = _words(line.value[: quoted.start()], True) + (f" “{plain(as_shown(found))}”" if found else "")
        if line.kind == "tag":
            return self._heading(line, value)
        if line.name == "quote":  # Held back until it is whole, and shown only if it is found.
            return self._quote(grammar.unquoted(line.value))
        return f"**{_LABELS[line.name]}** {value}" if line.name in _LABELS else value

    def _quote(self, words: str) -> str:
        if quote := find_quote(self._sources.spec, words):
            return f"> “{plain(as_shown(quote))}”"
        for cited in self._sources.cited:
            if quote := find_quote(cited.quote, words):
                return f"> {plain(cited.document)}\\: “{plain(as_shown(quote))}”"
        return "" if self._sources.has_documents else "*Left out: a quote that is not in the spec.*"

    def _heading(self, line: grammar.Line, value: str) -> str:
        if line.name in _SIGNALS:
            return _SIGNALS[line.name] + value
        agent = self._seat.agent
        badge = f":{badge_color(agent.color) if line.name in agent.tags else 'gray'}-badge[{plain(line.name)}]"
        return f"### {badge} {line.severity.capitalize()}\\: {value}" if line.severity else f"{badge} {value}"


def whole_reply(seat: Seat, sources: Quotable, text: str) -> str:
    return _remembered(Seat(key=seat.key, agent=seat.agent, kind=seat.kind), sources, text)


@lru_cache(maxsize=256)
def _remembered(seat: Seat, sources: Quotable, text: str) -> str:
    """Each click draws the finished lanes again."""
    return Stream(seat, sources).feed(text, last=True)


def _whole_words(text: str) -> str:
    """What follows a word can change how it is shown, so an unfinished one waits."""
    match = _UP_TO_A_BREAK.match(text)
    return match[0] if match else ""


def _words(text: str, whole: bool) -> str:
    if not whole and "[" in text:  # It may turn out to be a link.
        text = _whole_words(text.partition("[")[0])
    return plain(" ".join(_LITTER.sub("", _LINK.sub(r"\1", text)).split()))


def _text(raw: str, whole: bool) -> str:
    raw = raw.lstrip()
    marks = _BLOCK_MARKS.match(raw)
    if not marks or not WORD.search(raw) or raw.startswith("```"):
        return ""
    words = _words(raw[marks.end() :], whole)
    if raw.startswith("#") and marks.end():
        return f"### {words}"
    return f"• {words}" if marks["bullet"] else words


def _settled(line: grammar.Line, longest_marker: int) -> bool:
    """Whether enough of an unfinished line has come to know what kind it is."""
    if line.name == "quote" or not WORD.search(line.value):
        return False
    if line.kind == "text":
        return len(line.value) > longest_marker
    return line.kind == "field" or bool(line.severity) or len(line.value) > _LONGEST_SEVERITY


def _answer(text: str) -> str:
    """Return the answer to her message so far. Its quotes, suggestions and cards wait until they are checked."""
    try:
        begun, closed = (from_json(text[text.index("{") :], allow_partial=partial) for partial in _PARTIAL)
    except ValueError:
        return ""
    words, whole = str(begun.get("answer", "")), "answer" in closed
    return _words(words if whole else _whole_words(words), whole)


def _sentences(text: str) -> str:
    """The prose inside JSON, finished or not. Short values, such as a point's id, label the sentence after them."""
    try:
        body = text[text.index("{") :]
        begun, closed = (from_json(body, allow_partial=partial) for partial in _PARTIAL)
    except ValueError:
        return ""
    values, finished = list(_values(begun)), len(list(_values(closed)))
    shown, labels, owner = "", list[str](), None
    for at, (parent, name, key, value) in enumerate(values):
        whole = at < finished and (isinstance(value, str) or at < len(values) - 1 or body.rstrip("`\n ").endswith("}"))
        words = str(value) if whole else _whole_words(str(value))
        if parent is not owner:
            labels, owner = [_named(name)] if name else [], parent
        if key == "score" and shown:
            shown += f" {_bold([f'Score {words}'])}" * whole
        elif key != "text" and len(WORD.findall(words)) <= _LONGEST_LABEL:
            labels += [f"{_named(key)} {words}" if len(words) < 3 else _named(words)] if key and words else []
        elif sentence := _sentence(words, whole):
            label = _bold(labels) + ("\n\n" if sentence.startswith("#") else " — " * bool(_bold(labels)))
            shown += "\n\n" * bool(shown) + label.lstrip() + sentence
            labels = []
    return shown


def _values(parent: object, name: str = "") -> Iterator[tuple[object, str, str, str | float]]:
    """Each text and number to show, after the object or list that holds it, that object's name, and its own key."""
    items = parent.items() if isinstance(parent, dict) else zip(repeat(""), parent if isinstance(parent, list) else ())
    for key, value in items:
        if _UNSHOWN.search(key):
            continue
        if isinstance(value, dict | list):
            yield from _values(value, key if isinstance(value, dict) else "")
        elif isinstance(value, str | int | float) and not isinstance(value, bool):
            yield parent, name, key, value


def _named(word: str) -> str:
    return (word[0].upper() + word[1:]).replace("_", " ")


def _bold(labels: list[str]) -> str:
    words = _words(" · ".join(labels), whole=True)
    return f"**{words}**" if WORD.search(words) else ""


def _sentence(value: str, whole: bool) -> str:
    *finished, rest = value.split("\n")
    shown = [_text(line, whole=True) for line in finished]
    if whole or len(rest) > _LONGEST_FIELD:
        shown.append(_text(rest, whole))
    return "\n\n".join(filter(None, shown))
