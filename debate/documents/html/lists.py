"""Lists with the nesting and the labels that a browser or an editor would draw."""

import re

from lxml import etree

from debate.documents.nesting import ListItem, nested
from debate.documents.symbols import Element
from debate.documents.word.styles import spelled

_FORMS = {
    "a": "lowerLetter", "lower-alpha": "lowerLetter", "lower-latin": "lowerLetter", "i": "lowerRoman",
    "A": "upperLetter", "upper-alpha": "upperLetter", "upper-latin": "upperLetter", "I": "upperRoman",
    "lower-roman": "lowerRoman", "upper-roman": "upperRoman", "decimal-leading-zero": "decimalZero",
}  # fmt: skip
_POINTS = {"pt": 1, "px": 0.75, "in": 72, "cm": 28.35, "mm": 2.835}
_LEVEL = re.compile(r"mso-list:\s*(l\d+) level(\d)|lst-(kix_\w+)-(\d)")
_GOOGLES_LABEL = re.compile(r"\.lst-(kix_\w+-\d)\s*>\s*li:before\s*\{\s*content:([^}]*counter[^}]*)\}")
_LABEL_PART = re.compile(r"\"([^\"\\]*)\"|counter\(lst-ctn-([\w-]+),\s*([\w-]+)\)")


def restore_lists(page: Element, sheets: str) -> None:
    _write_labels(page, dict(_GOOGLES_LABEL.findall(sheets)))
    # Word writes a list as paragraphs, and Google Docs as a list for each level. Both name the level.
    lists: list[tuple[int, Element]] = []
    path: list[ListItem] = []
    for node in list(page.iter("p", "ul")):
        if not (level := _LEVEL.search(node.get("style", "") + node.get("class", ""))):
            continue
        if lists and node.getprevious() is not lists[0][1]:
            lists, path = [], []
        path = nested(path, ListItem(level[1] or level[3], int(level[2] or level[4]), _indent(node)))
        depth = len(path)
        while len(lists) > 1 and lists[-1][0] > depth:
            lists.pop()
        if not lists or lists[-1][0] < depth:
            inner = etree.Element("ul")
            lists[-1][1].append(inner) if lists else node.addprevious(inner)
            lists.append((depth, inner))
        lists[-1] = depth, lists[-1][1]
        if node.tag == "p":
            _take_words_label(node)
            node.tag = "li"
            lists[-1][1].append(node)
        else:
            lists[-1][1].extend(node)
            next(node.iterancestors()).remove(node)
    for inner in list(page.iter("ul")):
        if (item := inner.getprevious()) is not None and item.tag == "li":
            item.append(inner)


def _indent(node: Element) -> float | None:
    """Where the label of a paragraph, or of a list's first item, stands."""
    style = next(node.iter("li"), node).get("style", "")
    lengths = re.findall(r"(margin-left|text-indent):\s*(-?\d*\.?\d+)(pt|px|in|cm|mm)", style)
    points = {name: float(number) * _POINTS[unit] for name, number, unit in lengths}
    if "MsoListParagraph" in node.get("class", ""):
        points.setdefault("margin-left", 36)
    return sum(points.values()) if "margin-left" in points else None


def _take_words_label(item: Element) -> None:
    for marker in item.iter("span"):
        if re.search(r"mso-list:\s*Ignore", marker.get("style", "")):
            label, tail = "".join(map(str, marker.itertext())).strip(), marker.tail
            marker.clear()
            marker.tail = tail
            item.text = f"{label} " if len(label) > 1 or label.isdigit() else ""
            return


def _write_labels(page: Element, patterns: dict[str, str]) -> None:
    """The text refers to an item by its label, so that is written out, and the list becomes a plain one."""
    counts: dict[str, int] = {}
    for list_ in list(page.iter("ol")):
        items, step = list_.findall("li"), 1 if list_.get("reversed") is None else -1
        number = _number(list_.get("start"), 1 if step > 0 else len(items)) - step
        name = "".join(re.findall(r"lst-(kix_\w+-\d)", list_.get("class", "")))
        for item in items:
            number = counts[name] = _number(item.get("value"), number + step)
            styled = re.findall(r"list-style(?:-type)?:\s*([\w-]+)", f"{list_.get('style')};{item.get('style')}")
            form = styled[-1] if styled else item.get("type") or list_.get("type", "")
            label = "".join(
                words or (counter and spelled(counts.get(counter, 1), _FORMS.get(shape, "")))
                for words, counter, shape in _LABEL_PART.findall(patterns.get(name, ""))
            )
            holder = item[0] if len(item) and item[0].tag in ("p", "div") and not (item.text or "").strip() else item
            holder.text = f"{label.strip() or spelled(number, _FORMS.get(form, '')) + '.'} {holder.text or ''}"
        list_.tag = "ul"


def _number(text: str | None, usual: int) -> int:
    return int(text) if text and re.fullmatch(r"-?[0-9]{1,9}", text) else usual
