"""Turns a reply into safe Markdown as it arrives. What has been shown is never taken back."""

import colorsys
import json
import re

from debate.core import lines
from debate.core.briefs import Seat
from debate.core.quotes import find_quote
from debate.core.text import WORD, without_markdown
from debate.ui.text import plain

_LABELS = {"builds on": "Builds on", "repeats": "Same point as", "fix": "Fix:", "option": "Option:", "ask": "Ask:"}
_LABELS |= {"recommended": "Recommended:", "size": "Size:", "severity": "Severity:"}
_SIGNALS = {
    lines.NOTHING_FOUND: ":gray-badge[Found nothing] ",
    lines.FIXED: ":green-badge[Says fixed] ",
    lines.STILL_OPEN: ":orange-badge[Still open] ",
    lines.MORE: "**More** ",
}
_HUES = {15: "red", 45: "orange", 70: "yellow", 170: "green", 250: "blue", 335: "violet", 360: "red"}
_LITTER = re.compile(r"\*\*+|`+|(?<!\S)\*(?=\w)|(?<=[\w.,])\*(?!\w)|^\s*#+\s")
_JSON_STRING = re.compile(r'"((?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*)("\s*:)?"?')
_UNDECIDED_LENGTH = 40


def badge_color(color: str) -> str:
    """The nearest of the colours that Markdown badges come in."""
    digits = color[1:] if len(color) == 7 else "".join(digit * 2 for digit in color[1:])
    hue = colorsys.rgb_to_hls(*(int(digits[at : at + 2], 16) / 255 for at in (0, 2, 4)))[0] * 360
    return next(name for limit, name in _HUES.items() if hue <= limit)


class Stream:
    def __init__(self, seat: Seat, spec: str) -> None:
        self._seat, self._spec = seat, spec
        self._raw = self._shown = ""

    def feed(self, text: str, last: bool = False) -> str:
        """The Markdown to add for this much more text."""
        self._raw += text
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
        raw = raw.rstrip() if whole else raw.rstrip("*`# \t\r")
        line = lines.read_line(raw, self._seat.agent.tags)
        if self._seat.kind == "prose" and line.name != "quote":
            line = lines.Line("text", "", raw)
        if not whole and not _settled(line):
            return ""
        value = plain(_LITTER.sub("", line.value).strip())
        if line.kind == "tag":
            return self._heading(line, value)
        if line.name == "quote":  # Held back until it is whole, and shown only if the spec bears it out.
            quote = find_quote(self._spec, lines.unquoted(line.value))
            words = " ".join(without_markdown(quote or "").split())
            return f"> “{plain(words)}”" if quote else "*Left out: a quote that is not in the spec.*"
        if line.name in _LABELS:
            return f"**{_LABELS[line.name]}** {value}"
        return value if WORD.search(line.value) else ""

    def _heading(self, line: lines.Line, value: str) -> str:
        if line.name in _SIGNALS:
            return _SIGNALS[line.name] + value
        agent = self._seat.agent
        badge = f":{badge_color(agent.color) if line.name in agent.tags else 'gray'}-badge[{plain(line.name)}]"
        return f"### {badge} {line.severity.capitalize()}\\: {value}" if line.severity else f"{badge} {value}"


def _settled(line: lines.Line) -> bool:
    """Whether enough of an unfinished line has come to know what kind it is."""
    if line.kind == "text":
        return len(line.value) >= _UNDECIDED_LENGTH
    if line.kind == "tag" and not line.severity:
        return len(line.value) > len("(critical): ")
    return line.name != "quote" and bool(WORD.search(line.value))


def _sentences(text: str) -> str:
    """The prose inside JSON, finished or not. Keys, short values and unchecked quotes are left out."""
    paragraphs, key = [], ""
    for match in _JSON_STRING.finditer(text):
        if match[2]:
            key = match[1]
        elif len(WORD.findall(match[1])) > 4 and not re.search("quote|passage|evidence", key):
            try:
                value = json.loads(f'"{match[1]}"', strict=False).encode(errors="ignore").decode()
            except ValueError:
                continue
            paragraphs.append(plain(" ".join(_LITTER.sub("", value.rstrip("*` ")).split())))
    return "\n\n".join(paragraphs)
