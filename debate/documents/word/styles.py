"""What Word works out when it draws the text: a run's looks, a heading's level and an automatic number."""

import re
from collections import defaultdict

from debate.documents.nesting import ListItem
from debate.documents.symbols import TICKS, from_symbol_font
from debate.documents.word.parts import Element, W, value

_ROMAN = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4,
    "i": 1,
}  # fmt: skip


_SWITCHES = {"b": "bold", "i": "italic", "strike": "strike", "dstrike": "strike", "vanish": "hidden"}
_LEAST_RISE = 4
"""In half points. Less only lines text up with a picture or an equation."""


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in part.iter(f"{W}style")}
        self._inherited: dict[str | None, dict[str, Element]] = {}

    def name(self, paragraph: Element) -> str:
        return (value(self._styles.get(value(paragraph, "pPr/pStyle") or ""), "name") or "").lower()

    def setting(self, paragraph: Element, path: str, attribute: str = "val") -> str | None:
        """The paragraph's own, or else that of the nearest style that it descends from."""
        found, parent = value(paragraph, f"pPr/{path}", attribute), value(paragraph, "pPr/pStyle")
        seen = set()
        while found is None and parent and parent not in seen:
            seen.add(parent)
            style = self._styles.get(parent)
            found, parent = value(style, f"pPr/{path}", attribute), value(style, "basedOn")
        return found

    def looks(self, run: Element) -> frozenset[str]:
        """Among bold, italic, strike, hidden, raised and lowered. A paragraph's style gives no emphasis."""
        settings = self._run_settings(run)
        said = {name: setting.get(f"{W}val", "1") for name, setting in settings.items()}
        looks = {look for name, look in _SWITCHES.items() if said.get(name, "0") not in ("0", "false", "off")}
        rise = int(said["position"]) if re.fullmatch(r"-?\d+", said.get("position", "")) else 0
        rise = rise if len(run.findtext(f"{W}t") or "") in range(1, 5) else 0
        if said.get("vertAlign") == "superscript" or rise >= _LEAST_RISE:
            looks.add("raised")
        elif said.get("vertAlign") == "subscript" or rise <= -_LEAST_RISE:
            looks.add("lowered")
        return frozenset(looks)

    def font(self, run: Element) -> str:
        fonts = self._run_settings(run).get("rFonts")
        return "" if fonts is None else fonts.get(f"{W}ascii") or fonts.get(f"{W}hAnsi", "")

    def _run_settings(self, run: Element) -> dict[str, Element]:
        outer = self._of_style(value(next(run.iterancestors(f"{W}p"), None), "pPr/pStyle"))
        outer = {name: setting for name, setting in outer.items() if name not in ("b", "i")}
        return outer | self._of_style(value(run, "rPr/rStyle")) | _own_settings(run)

    def _of_style(self, id_: str | None) -> dict[str, Element]:
        if id_ not in self._inherited:
            self._inherited[id_] = {}  # A style may descend from itself.
            if id_ and (style := self._styles.get(id_)) is not None:
                self._inherited[id_] = self._of_style(value(style, "basedOn")) | _own_settings(style)
        return self._inherited[id_]

    def is_drop_cap(self, paragraph: Element) -> bool:
        """Word keeps a large first letter in a paragraph of its own."""
        return value(paragraph, "pPr/framePr", "dropCap") in ("drop", "margin")

    def outline_level(self, paragraph: Element) -> int:
        """From 1, with 0 for body text."""
        if named := re.fullmatch(r"title|heading ?([1-9])?", self.name(paragraph)):
            return int(named[1] or 1)
        return (int(self.setting(paragraph, "outlineLvl") or 9) + 1) % 10


def _own_settings(holder: Element) -> dict[str, Element]:
    return {str(setting.tag).removeprefix(W): setting for setting in holder.iterfind(f"{W}rPr/*")}


class Numbering:
    def __init__(self, part: Element, styles: Styles) -> None:
        self._styles = styles
        self._schemes = {element.get(f"{W}abstractNumId"): element for element in part.iter(f"{W}abstractNum")}
        self._lists = {element.get(f"{W}numId"): element for element in part.iter(f"{W}num")}
        self._counts: defaultdict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[Element, int]] = set()

    def next(self, paragraph: Element) -> tuple[ListItem | None, str]:
        """The paragraph's place in a list, if it is in one, and its label. Call it in reading order."""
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
        numbered = value(level, "numFmt") != "bullet"
        item = ListItem(list_.get(f"{W}numId", ""), depth, self._indent(paragraph, level), numbered)
        if not numbered:
            bullet = from_symbol_font(value(level, "lvlText") or "", value(level, "rPr/rFonts", "ascii") or "")
            return item, bullet if bullet in TICKS else ""

        def number(mark: re.Match[str]) -> str:
            at = int(mark[1]) - 1
            return spelled(counts.get(at, 1), value(self._level(list_, at), "numFmt") or "")

        return item, re.sub(r"%([1-9])", number, value(level, "lvlText") or "").strip()

    def _indent(self, paragraph: Element, level: Element | None) -> float | None:
        """Where the label stands, in points. A style's indent beats the list's only if the style names the list."""

        def twips(*names: str) -> int | None:
            own = [value(paragraph, "pPr/ind", name) for name in names]
            listed = [value(level, "pPr/ind", name) for name in names]
            styled = [self._styles.setting(paragraph, "ind", name) for name in names]
            said = own + (listed + styled if value(paragraph, "pPr/numPr/numId") else styled + listed)
            return next((int(text) for text in said if text and re.fullmatch(r"-?[0-9]{1,9}", text)), None)

        left = twips("left", "start")
        return None if left is None else (left - (twips("hanging") or 0)) / 20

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


def spelled(number: int, form: str) -> str:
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
