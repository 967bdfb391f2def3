"""Equations and symbol fonts as text."""

import re

from lxml import etree
from mammoth.docx.dingbats import dingbats

Element = etree._Element

TICKS = frozenset("✓✔🗸✗✘🗴🗶☐☑☒🗹🗷")
"""Bullets that say something."""
_SYMBOL_FONT = re.compile(r"(?<!ui )\bsymbol(?:mt)?\b|webdings|wingdings(?: ?[23])?", re.IGNORECASE)
# By the element's name in MathML, and in Word's own markup. Each pattern takes the element's parts in order.
_FORMS = {
    "mfrac": "{}/{}", "f": "{}/{}", "msup": "{}^{}", "sSup": "{}^{}", "msub": "{}_{}", "sSub": "{}_{}",
    "msubsup": "{}_{}^{}", "sSubSup": "{}_{}^{}", "munderover": "{}_{}^{}", "munder": "{}_{}", "limLow": "{}_{}",
    "mover": "{}^{}", "limUpp": "{}^{}", "mroot": "{}^(1/{})", "rad": "{1}^(1/{0})", "sPre": "_{}^{} {}",
}  # fmt: skip
_BETWEEN = {"mtable": "; ", "m": "; ", "eqArr": "; ", "mtr": ", ", "mr": ", ", "func": " "}
_UNSEEN = ("annotation", "annotation-xml", "mphantom", "del")


def from_symbol_font(text: str, font: str) -> str:
    """Such a font draws a sign in place of a letter, or of that letter's twin at U+F000."""
    if not (found := _SYMBOL_FONT.search(font)):
        return text
    name = re.sub(r" ?(\d)", r" \1", found[0].title().removesuffix("mt"))
    return "".join(chr(dingbats.get((name, ord(sign) & ~0xF000), ord(sign))) if _drawn(sign) else sign for sign in text)


def _drawn(sign: str) -> bool:
    return " " < sign <= "\xff" or "\uf020" <= sign <= "\uf0ff"


def equation(node: Element) -> str:
    """On one line, such as (a+b)/2."""
    name = _name(node)
    children = [child for child in node if not _name(child).endswith("Pr") and _name(child) not in _UNSEEN]
    parts = [equation(child) for child in children]
    if not children:
        return re.sub("[\u2061-\u2064]", "", node.text or "")
    if name == "msqrt" or (name == "rad" and not parts[0]):
        return f"√{_grouped(''.join(parts))}"
    if name in ("d", "mfenced"):
        inside = _setting(node, "sepChr", ",").join(parts)
        return (
            _setting(node, "begChr", node.get("open", "(")) + inside + _setting(node, "endChr", node.get("close", ")"))
        )
    if name == "nary" and len(parts) == 3:
        limits = "".join(sign + _grouped(part) for sign, part in zip("_^", parts, strict=False) if part)
        return f"{_setting(node, 'chr', '∫')}{limits} {parts[2]}"
    if name in ("acc", "bar"):
        return _grouped("".join(parts)) + _setting(node, "chr", "\u0302" if name == "acc" else "\u0305")
    if name in _FORMS and len(parts) == _FORMS[name].count("{"):
        text = _FORMS[name].format(*map(_grouped, parts))
        # Without brackets, 1½ would read as 11/2, and x²y as x to the power of 2y.
        beside = [node.getnext(), node.getprevious()]
        edges = ["".join(map(str, other.itertext())) if other is not None else "" for other in beside]
        touches = edges[0][:1].isalnum() or (name in ("f", "mfrac") and edges[1][-1:].isalnum())
        return f"({text})" if touches and _name(next(node.iterancestors())) not in _FORMS else text
    return _BETWEEN.get(name, "").join(parts)


def _name(node: Element) -> str:
    return str(node.tag).rpartition("}")[2]


def _setting(node: Element, name: str, usual: str) -> str:
    found = node.find(f"{{*}}{_name(node)}Pr/{{*}}{name}")
    return usual if found is None else "".join(map(str, found.values()))


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|[^\W\d]+|.|\([^()]*\)", text) else f"({text})"
