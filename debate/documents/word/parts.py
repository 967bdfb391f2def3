"""The XML files inside a Word file."""

import posixpath
from collections.abc import Callable
from zipfile import ZipFile

from lxml import etree

from debate.documents.document import DAMAGED, MOST_ELEMENTS, check_elements
from debate.errors import Refused, TooLarge

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
Element = etree._Element

_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/math": MATH[1:-1].encode(),
}


def part(archive: ZipFile, name: str) -> Element:
    if name not in archive.namelist():
        return etree.Element("missing")
    check_elements(data := archive.read(name), MOST_ELEMENTS)
    if b"<!DOCTYPE" in data[:4096]:  # Word writes no document type, and its entities would be lost.
        raise Refused(DAMAGED)
    for strict, usual in _STRICT.items():
        data = data.replace(strict, usual)
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True))
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise TooLarge("This file is nested more than 256 levels deep. Paste its text instead.") from None
        raise


def relations(archive: ZipFile, name: str) -> Callable[[str], bytes | None]:
    """Reads the file that a part refers to by an id, if it is packed with it."""
    listed = part(archive, name.replace("word/", "word/_rels/") + ".rels")
    paths = {link.get("Id"): posixpath.normpath(posixpath.join("/word", link.get("Target", "")))[1:] for link in listed}
    return lambda id_: archive.read(paths[id_]) if paths.get(id_) in archive.NameToInfo else None


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else found.get(W + attribute)


def attribute(element: Element, name: str) -> str:
    """In whichever namespace: Word's versions differ in that."""
    return next((str(text) for key, text in element.items() if str(key).rpartition("}")[2] == name), "")


def text_of(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter(f"{W}t"))


def text_run(text: str) -> Element:
    run = etree.Element(f"{W}r")
    etree.SubElement(run, f"{W}t").text = text
    return run


def become_text(element: Element, text: str) -> None:
    element.clear()
    element.tag, element.text = f"{W}t", text
