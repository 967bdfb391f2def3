"""What Word works out when it draws a paragraph: its heading level and its automatic number."""

import re
from collections import defaultdict

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Element = etree._Element

_ROMAN = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4,
    "i": 1,
}  # fmt: skip


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    found = None if element is None else element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else found.get(W + attribute)


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in part.iter(f"{W}style")}

    def name(self, paragraph: Element) -> str:
        return (value(self._styles.get(value(paragraph, "pPr/pStyle") or ""), "name") or "").lower()

    def setting(self, paragraph: Element, path: str) -> str | None:
        """The paragraph's own, or else that of the nearest style that it descends from."""
        found, parent = value(paragraph, f"pPr/{path}"), value(paragraph, "pPr/pStyle")
        seen = set()
        while found is None and parent and parent not in seen:
            seen.add(parent)
            style = self._styles.get(parent)
            found, parent = value(style, f"pPr/{path}"), value(style, "basedOn")
        return found

    def outline_level(self, paragraph: Element) -> int:
        """From 1, with 0 for body text."""
        if named := re.fullmatch(r"title|heading ?([1-9])?", self.name(paragraph)):
            return int(named[1] or 1)
        return (int(self.setting(paragraph, "outlineLvl") or 9) + 1) % 10


class Numbering:
    def __init__(self, part: Element, styles: Styles) -> None:
        self._styles = styles
        self._schemes = {element.get(f"{W}abstractNumId"): element for element in part.iter(f"{W}abstractNum")}
        self._lists = {element.get(f"{W}numId"): element for element in part.iter(f"{W}num")}
        self._counts: defaultdict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[Element, int]] = set()

    def next(self, paragraph: Element) -> tuple[int | None, str]:
        """The paragraph's depth in a list, if it is in one, and its label. Call it in reading order."""
        list_ = self._lists.get(self._styles.setting(paragraph, "numPr/numId") or "")
        if list_ is None:
            return None, ""
        depth = min(max(int(self._styles.setting(paragraph, "numPr/ilvl") or 0), 0), 8)
        counts = self._counts[value(list_, "abstractNumId")]
        restart = value(_at(list_, "lvlOverride", depth), "startOverride")
        if restart and (list_, depth) not in self._begun:
            counts[depth] = int(restart) - 1
        self._begun.add((list_, depth))
        for outer in range(depth):
            counts.setdefault(outer, self._start(list_, outer))
        counts[depth] = counts.get(depth, self._start(list_, depth) - 1) + 1
        for inner in range(depth + 1, 9):
            counts.pop(inner, None)
        level = self._level(list_, depth)
        if value(level, "numFmt") == "bullet":
            return depth, ""

        def spelled(mark: re.Match[str]) -> str:
            at = int(mark[1]) - 1
            return _spelled(counts.get(at, 1), value(self._level(list_, at), "numFmt") or "")

        return depth, re.sub(r"%([1-9])", spelled, value(level, "lvlText") or "").strip()

    def _start(self, list_: Element, depth: int) -> int:
        return int(value(self._level(list_, depth), "start") or 1)

    def _level(self, list_: Element, depth: int) -> Element | None:
        own = _at(_at(list_, "lvlOverride", depth), "lvl", depth)
        scheme = self._schemes.get(value(list_, "abstractNumId"))
        if link := value(scheme, "numStyleLink"):
            scheme = next((element for element in self._schemes.values() if value(element, "styleLink") == link), None)
        return _at(scheme, "lvl", depth) if own is None else own


def _at(element: Element | None, name: str, depth: int) -> Element | None:
    return None if element is None else element.find(f"{W}{name}[@{W}ilvl='{depth}']")


def _spelled(number: int, form: str) -> str:
    if form.endswith("Letter") and 0 < number < 500:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif form.endswith("Roman") and 0 < number < 4000:
        text = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
    else:
        text = "" if form == "none" else str(number).zfill(2 if form == "decimalZero" else 1)
    return text.upper() if form.startswith("upper") else text
