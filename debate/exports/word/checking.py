"""Reads the finished file as an upload would be read, and says where it differs from the spec."""

import re
from collections.abc import Collection, Sequence

from debate.documents.archive import read_zip
from debate.documents.document import some_of
from debate.documents.gallery import TOKEN, Gallery
from debate.exports.word.blocks import MEANINGFUL, PICTURE, Block, Row, Unit, units_of
from debate.text.diff import shared
from debate.text.words import counted

_LABEL = re.compile(r"^\s*(?:[-•] |\d+[.)] )+")
_NOTE_MARK = re.compile(r"\[\d+\]")


def differences(file: bytes, spec: Sequence[Unit], told: Collection[str], hers: bool) -> list[str]:
    """With every change accepted. `told` has the texts of the changes that she knows were not made."""
    try:
        read = units_of(TOKEN.sub("", read_zip(file, Gallery()).text))
    except Exception:  # Each parser has its own ways to fail, and the file may still be sound.
        return ["The Word file could not be read back, so compare it with the spec yourself."]
    wanted, got = _comparable(spec), _comparable(read)
    pairs = dict(shared([key for key, _ in wanted], [key for key, _ in got]))
    found = set(pairs.values())
    lacking = [text for at, (_, text) in enumerate(wanted) if at not in pairs and text not in told]
    surplus = [text for at, (_, text) in enumerate(got) if at not in found and text not in told]
    # A new file has its numbers typed, so they cannot differ.
    renumbered = [got[b][1] for a, b in pairs.items() if hers and _number(wanted[a][1]) != _number(got[b][1])]
    return [
        f"With every change accepted, the Word file {fault.format(counted(len(texts), 'passage'))}: {some_of(texts)}."
        for texts, fault in (
            (lacking, "lacks {} of the spec"),
            (surplus, "has {} that the spec does not"),
            (renumbered, "numbers {} in its own way"),
        )
        if texts
    ]


def _comparable(units: Sequence[Unit]) -> list[tuple[str, str]]:
    """Footnotes come last in a Word file, wherever the spec has them."""
    ordered = sorted(units, key=lambda unit: bool(_NOTE_MARK.match(unit.text)))
    return [(key, unit.text) for unit in ordered if (key := _key(unit))]


def _key(unit: Unit) -> str:
    if isinstance(unit, Row):
        return "|".join(" ".join(filter(None, map(_key, cell))) for cell in unit.cells).rstrip("|")
    words, labelled = _LABEL.subn("", _with_looks(unit))
    kind, level = unit.style
    part = "#" * level if kind == "heading" else "-" * bool(labelled or kind == "bullet")
    return " ".join(_NOTE_MARK.sub("[]", f"{part} {words}").split())


def _with_looks(block: Block) -> str:
    """Each letter carries the looks that change what it means."""
    return "".join(
        re.sub(r"\S", rf"\g<0>{sorted(looks)}", span.text) if (looks := span.looks & MEANINGFUL) else span.text
        for span in block.spans
    ).replace(PICTURE, "")


def _number(text: str) -> str:
    return "".join(re.findall(r"^\d+(?=[.)] )", text))
