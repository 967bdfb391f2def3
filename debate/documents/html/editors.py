"""Editors say with styles, classes and form controls what Markdown needs said with tags and words."""

import re

from lxml import etree

from debate.documents.document import omitted, omitted_hidden
from debate.documents.gallery import Gallery
from debate.documents.symbols import Element, equation, from_symbol_font

BLOCKS = ("p", "div", "table", "tr", "td", "th", "ul", "ol", "li", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_OTHER_BLOCKS = (
    *("summary", "details", "header", "footer", "aside", "figure", "figcaption", "main", "nav", "address", "center"),
    *("form", "fieldset", "legend"),
)
_SAME_AS = {"strong": "b", "em": "i", "del": "s", "strike": "s", **dict.fromkeys(_OTHER_BLOCKS, "div")}
_LOOKS = {
    "s": re.compile(r"text-decoration[\w-]*:[^;]*line-through|text-line-through:\s*double"),
    "b": re.compile(r"(?<![\w-])font-weight:\s*(?:bold|[6-9]00)"),
    "sup": re.compile(r"vertical-align:\s*super"),
    "sub": re.compile(r"vertical-align:\s*sub"),
}
_HIDDEN = re.compile(
    r"(?<![\w-])(?:display:\s*none|visibility:\s*(?:hidden|collapse)|mso-hide:\s*all|opacity:\s*0\s*(?:[;!]|$))"
)
_CHIP = re.compile(r"selected-value|lozenge|(?<![a-z])(?:tag|chip|badge|pill|label|user|mention)(?![a-z])")
_SPACED = re.compile(r"display:\s*(?:inline-block|(?:inline-)?(?:flex|grid))")
# What Google Docs and Word write for a comment: its mark in the text, and its words at the end.
_COMMENTS = (
    "//div[p/a[starts-with(@href, '#cmnt_ref')]] | //div[@style[contains(., 'mso-element')]]//*[@class='msocomtxt']"
)
_COMMENT_MARKS = "//a[starts-with(@href, '#cmnt') or starts-with(@href, '#_msocom')]"
_DRAWN_EQUATIONS = "//*[@class='katex-html'] | //*[@class='mwe-math-element']//img | //mjx-container/svg"


def as_shown(page: Element, gallery: Gallery) -> list[str]:
    """Rewrite the page in plain tags, as a browser shows it. Returns what was left out."""
    comments = _all(page, _COMMENTS)
    for node in [*comments, *_all(page, _COMMENT_MARKS), *_all(page, _DRAWN_EQUATIONS)]:
        _replace(node, "")
    for node in list(page.iter("math")):
        holder = next(node.iterancestors())
        _replace(holder if "math" in holder.get("class", "") and len(holder) == 1 else node, equation(node).strip())
    hidden: list[str] = []
    _restore_values(page, gallery, hidden)
    for node in (embedded := list(page.iter("iframe", "video", "audio", "object", "embed"))):
        _replace(node, "")
    _restore_looks(page, frozenset())
    etree.strip_tags(page, "span", "font", "u")
    for node in list(page.iter(*_LOOKS, "i"))[::-1]:
        _join_with_next(node)
    etree.strip_tags(page, "span")
    return [*omitted(len(comments), "comment"), *omitted_hidden(hidden), *omitted(len(embedded), "embedded item")]


def _restore_values(node: Element, gallery: Gallery, hidden: list[str]) -> None:
    """Put words in the place of pictures, ticks and form controls, and take out what is hidden."""
    style, classes = node.get("style", "").lower(), node.get("class", "").split()
    if node.tag == "input" and node.get("type", "").lower() in ("checkbox", "radio"):
        _replace(node, _tick(node.get("checked") is not None))  # Often hidden, behind a prettier likeness.
    elif _is_hidden(node, style, classes):
        hidden.append(" ".join(map(str, node.itertext())))
        _replace(node, "")
    elif node.tag == "input":
        _replace(node, "" if node.get("type") in ("hidden", "password") else node.get("value", ""))
    elif node.tag == "select":
        chosen = _all(node, ".//option[@selected]") or _all(node, "self::*[not(@multiple)]//option")[:1]
        _replace(node, ", ".join(_text(option).strip() for option in chosen))
    elif node.tag == "time" and not _text(node):
        _replace(node, node.get("datetime", ""))
    elif node.tag in ("img", "svg", "canvas"):
        _replace(node, _picture(node, style, classes, gallery))
    else:
        if (ticked := _ticked(node, classes)) is not None:
            for box in _all(node, "img"):
                _replace(box, "")
            first = next(node.iter("p"), node) if not (node.text or "").strip() else node
            if len(node) or _text(node).strip():
                first.text = _tick(ticked) + (first.text or "")
            else:
                _replace(node, _tick(ticked))
        if font := re.search(r"font-family:([^;,]*)", style) or re.match(r"([^,]+)", node.get("face", "")):
            node.text = from_symbol_font(node.text or "", font[1])
        for child in list(node):
            following = child.getnext()
            if following is not None and not child.tail and _are_apart(child, following, style):
                child.tail = ", " if _CHIP.search(child.get("class", "")) else " "
            _restore_values(child, gallery, hidden)


def _is_hidden(node: Element, style: str, classes: list[str]) -> bool:
    """A section that is folded away, as Confluence's Expand is, still belongs to the page."""
    if node.tag in ("html", "body") or "expand-content" in classes or node.get("hidden") == "until-found":
        return False
    no_size = re.search(r"font-size:\s*0(?:p[xt])?\s*(?:;|$)", style) and not len(node)
    return node.get("hidden") is not None or bool(_HIDDEN.search(style) or no_size)


def _ticked(node: Element, classes: list[str]) -> bool | None:
    """As Notion, Google Docs and Confluence write a tick box. None for anything else."""
    if "checkbox-on" in classes or "checkbox-off" in classes:
        return "checkbox-on" in classes
    if node.get("aria-checked"):
        return node.get("aria-checked") == "true"
    if node.tag == "li" and (node.get("data-inline-task-id") or _all(node, "parent::*[@class='inline-task-list']")):
        return "checked" in classes
    return None


def _tick(ticked: bool) -> str:
    return "[x] " if ticked else "[ ] "


def _are_apart(one: Element, other: Element, outer_style: str) -> bool:
    """Only a style sheet keeps tags and labels from running together."""
    if one.tag in BLOCKS or not (_text(one).strip() and _text(other).strip()):
        return False
    chips = all(_CHIP.search(node.get("class", "")) or node.tag in ("button", "label") for node in (one, other))
    boxes = all(_SPACED.search(node.get("style", "")) for node in (one, other))
    return chips or boxes or bool(re.search(r"display:\s*(?:inline-)?(?:flex|grid)", outer_style))


def _picture(node: Element, style: str, classes: list[str], gallery: Gallery) -> str:
    caption = node.get("alt") or node.get("aria-label") or node.get("title") or ""
    if "emoticon" in classes or "emoji" in classes:
        return caption
    if written := _all(node, "ancestor::figure[1]/figcaption"):
        caption = _text(written[0]).strip() or caption
    stated = dict(re.findall(r"(?<![\w-])(width|height):\s*([\d]+)[.\d]*px", style))
    sides = [stated.get(side) or node.get(side, "") for side in ("width", "height")]
    size = (int(sides[0]), int(sides[1])) if all(re.fullmatch("[0-9]{1,6}", side) for side in sides) else None
    size = (16, 16) if "icon" in classes else size
    if node.tag == "img":
        return gallery.linked(node.get("src", ""), caption, size)
    return gallery.unreadable(caption, size or ((16, 16) if len(list(node.iter())) < 4 else None))


def _restore_looks(node: Element, outer: frozenset[str]) -> None:
    """Markdown's marks cannot span paragraphs, so each piece of text gets tags of its own."""
    style, name = node.get("style", "").lower(), _SAME_AS.get(str(node.tag), str(node.tag))
    looks = {*outer, *(look for look, pattern in _LOOKS.items() if pattern.search(style))}
    if name in (*_LOOKS, "i"):
        looks, name = looks | {name}, "span"
    if name == "span" and re.search(r"display:\s*block", style):
        name = "div"
    # Google Docs wraps all that is copied in a <b> that is not bold.
    if re.search(r"(?<![\w-])font-weight:\s*(?:normal|[1-5]00)", style):
        looks.discard("b")
    if re.fullmatch(r"h\d", name) or "heading" in outer:
        looks = (looks | {"heading"}) - {"b"}
    # A task that is done is drawn struck out, and still holds.
    if "to-do-children-checked" in node.get("class", "") or node.get("aria-checked") == "true" or "done" in outer:
        looks = (looks | {"done"}) - {"s"}
    if name == "a" and re.fullmatch(r"\[\d+\]", _text(node)):
        looks.discard("sup")
    node.tag = name if ":" not in name else "span"
    tags: list[str] = [look for look in ("b", "i", "s", "sup", "sub") if look in looks]
    for child in list(node):
        if child.tag in ("code", "kbd") and "s" in looks:
            child.addprevious(struck := etree.Element("s"))
            tail, child.tail = child.tail, None
            struck.append(child)
            struck.tail, child = tail, struck
        else:
            _restore_looks(child, frozenset(looks))
        if tags and (tail := child.tail) and (tail.strip() or name not in BLOCKS):
            child.tail = None
            child.addnext(_tagged(tail, tags))
    if tags and (text := node.text) and (text.strip() or name not in BLOCKS):
        node.text = None
        node.insert(0, _tagged(text, tags))


def _tagged(text: str, tags: list[str]) -> Element:
    inner = outer = etree.Element(tags[0])
    for tag in tags[1:]:
        inner = etree.SubElement(inner, tag)
    inner.text = text
    return outer


def _join_with_next(node: Element) -> None:
    """Two marked stretches that touch would give ~~a~~~~b~~, which is no longer Markdown."""
    following = node.getnext()
    if following is not None and following.tag == node.tag and not node.tail:
        last, first = list(node)[-1:], list(following)[:1]
        if last and first and not last[0].tail and not following.text:
            node.extend(following)
            _join_with_next(last[0])
        node.tail, following.tail, following.tag = following.tail, None, "span"
        node.append(following)


def _replace(node: Element, text: str) -> None:
    """A hidden cell keeps its place, so that the others stay under their heads."""
    name, tail = node.tag, node.tail
    node.clear()
    node.tag, node.text, node.tail = "td" if name in ("td", "th") else "span", text, tail


def _all(node: Element, path: str) -> list[Element]:
    return node.xpath(path)  # type: ignore[return-value]


def _text(node: Element) -> str:
    return "".join(map(str, node.itertext()))
