"""Runs of text as Word shows them, whether a look is set on the run or comes from a style."""

from lxml import etree

from debate.documents.symbols import equation, from_symbol_font
from debate.documents.word.parts import MATH, Element, W, become_text, text_of, text_run, value
from debate.documents.word.styles import Styles

_TAGS = {
    "bold": ("b", "1"),
    "italic": ("i", "1"),
    "strike": ("strike", "1"),
    "raised": ("vertAlign", "superscript"),
    "lowered": ("vertAlign", "subscript"),
}
_SHOWN = [W + name for name in ("t", "sym", "drawing", "pict", "object", "footnoteReference", "endnoteReference")]


def shown_text(node: Element, styles: Styles) -> str:
    """Of a `w:t` or a `w:sym`."""
    if node.tag == f"{W}sym":
        return from_symbol_font(chr(int(node.get(f"{W}char") or "20", 16)), node.get(f"{W}font", ""))
    return from_symbol_font(node.text or "", styles.font(next(node.iterancestors())))


def plain_runs(body: Element, styles: Styles) -> list[str]:
    """Leave each run only the looks that carry a meaning. Returns the hidden passages, which are taken out."""
    hidden: list[str] = []
    last_hidden_in = None
    for run in list(body.iter(f"{W}r")):
        looks = styles.looks(run)
        if "hidden" in looks:
            paragraph = next(run.iterancestors(f"{W}p"), None)
            hidden.append((hidden.pop() if hidden and paragraph is last_hidden_in else "") + text_of(run))
            last_hidden_in = paragraph
            etree.strip_elements(run, *_SHOWN)
        elif run.find(f"{W}t") is not None:
            last_hidden_in = None
        for node in list(run.iterchildren(f"{W}t", f"{W}sym")):
            become_text(node, shown_text(node, styles))
        for choices in run.iterfind(f"{W}fldChar/{W}ffData/{W}ddList"):
            chosen = int(value(choices, "result") or value(choices, "default") or 0)
            for entry in choices.findall(f"{W}listEntry")[chosen : chosen + 1]:
                etree.SubElement(run, f"{W}t").text = entry.get(f"{W}val")
        run[:] = [etree.Element(f"{W}rPr"), *(child for child in run if child.tag != f"{W}rPr")]
        for tag, setting in (_TAGS[look] for look in looks if look in _TAGS):
            etree.SubElement(run[0], W + tag, {f"{W}val": setting})
    for formula in list(body.iter(f"{MATH}oMath")):
        formula[:] = [text_run(equation(formula))]
        if (following := formula.getnext()) is not None and following.tag == formula.tag:
            etree.SubElement(formula[0], f"{W}br")
    etree.strip_tags(body, f"{MATH}oMath", f"{MATH}oMathPara")
    for stop in body.iter(f"{W}cr", f"{W}br"):
        stop.tag = f"{W}br"
        stop.attrib.clear()  # Mammoth joins the words on either side of a page break.
    for stop in body.iter(f"{W}ptab"):
        stop.tag = f"{W}tab"
    return hidden
