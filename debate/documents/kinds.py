"""Tells files apart by their first bytes. A new file type is one row here, and the function that it names."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pkgutil import resolve_name

from debate.documents.document import Document, check_length, some_of
from debate.documents.gallery import Gallery
from debate.documents.text import read_text
from debate.errors import Refused
from debate.text.words import counted

_USE = "Use a Word, PDF, HTML, Markdown or text file, or paste the text."
_OFFICE_97 = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei|avif)", re.S)
_PAGE = re.compile(r"(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype\s+html|html|head|body|meta)[\s>]", re.I | re.S)
_FRAGMENT = re.compile(r"<(?:h[1-6]|p|div|table|[uo]l|article|section|title|style)[\s>]", re.I)
_UNKNOWN_SIGN = re.compile("[\ue000-\uf8ff][^\n\ue000-\uf8ff]{0,30}")


@dataclass(frozen=True)
class Kind:
    recognises: Callable[[bytes], object]
    reader: str
    """Named, not imported, so that only the child process loads the libraries."""


def _is_html(data: bytes) -> bool:
    """Markdown may open with a tag too, so a bare fragment must also end with one and have no Markdown headings."""
    # Tags are ASCII, so in any encoding they show once a byte order mark and the zero bytes are gone.
    start = data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").decode("latin-1").lstrip()
    if _PAGE.match(start):
        return True
    return bool(_FRAGMENT.match(start)) and data.rstrip(b"\0 \t\r\n").endswith(b">") and "\n#" not in start


def _is_web_archive(data: bytes) -> bool:
    headers = re.split(rb"\r?\n\r?\n", data[:4096].lower())[0]
    return bool(re.match(rb"[\w-]+:", headers)) and b"mime-version:" in headers and b"multipart/related" in headers


KINDS = (
    Kind(lambda data: re.match(rb"\s*%PDF-", data[:1024]), "debate.documents.pdf:read_pdf"),
    Kind(lambda data: data.startswith((b"PK\x03\x04", b"PK\x05\x06")), "debate.documents.archive:read_zip"),
    Kind(_is_web_archive, "debate.documents.html:read_web_archive"),
    Kind(_is_html, "debate.documents.html:read_html"),
    Kind(lambda data: b"data:image/" in data, "debate.documents.text:read_text"),
)

_UNREADABLE: tuple[tuple[Callable[[bytes], object], str], ...] = (
    (
        lambda data: data.startswith(_OFFICE_97) and "EncryptedPackage".encode("utf-16-le") in data,
        "This file is locked with a password or a sensitivity label. Save an unlocked copy, or paste its text.",
    ),
    (
        lambda data: data.startswith(_OFFICE_97),
        "This file is in an old Office format, such as .doc. Open it in Word and save it as .docx, or paste its text.",
    ),
    (
        lambda data: data.startswith(b"{\\rtf"),
        "This file is in Rich Text Format. Open it and save it as .docx, or paste its text.",
    ),
    (_PICTURE.match, f"This file is a picture, so it has no text to read. {_USE}"),
)


def kind_of(data: bytes) -> Kind | None:
    """None stands for plain text, which needs no parser."""
    for recognises, message in _UNREADABLE:
        if recognises(data):
            raise Refused(message)
    return next((kind for kind in KINDS if kind.recognises(data)), None)


def read_here(data: bytes) -> Document:
    """Parse in this process, with no guard on time or memory."""
    gallery = Gallery()
    document = gallery.into(read_with(data, gallery))
    check_length(len(document.text))
    if document.kind == "text" or not (signs := _UNKNOWN_SIGN.findall(document.text)):
        return document
    note = f"{counted(len(signs), 'symbol')} from a special font could not be read: {some_of(signs)}."
    return replace(document, left_out=(*document.left_out, note))


def read_with(data: bytes, gallery: Gallery) -> Document:
    """The pictures stay in the gallery, which may go on to take those of other pages."""
    kind = kind_of(data)
    reader: Callable[[bytes, Gallery], Document] = resolve_name(kind.reader) if kind else read_text
    return reader(data, gallery)
