"""Text and Markdown, which change only where a picture is taken out of them."""

import re

from debate.documents.document import Document
from debate.documents.gallery import Gallery
from debate.text.decoding import decoded

_PICTURE = re.compile(
    r"(?P<code>^ {0,3}```(?s:.*?)(?:^ {0,3}```|\Z)|`[^`\n]+`)"
    r"|!\[(?P<caption>[^\[\]\n]*)\]"
    r"(?:\((?:<(?P<bracketed>[^<>\n]+)>|(?P<address>(?:[^()\n\"]|\([^()\n]*\))++))(?:\s*\"[^\"\n]*\")?\)"
    r"|\[(?P<name>[^\[\]\n]+)\])"
    r"|<img\s[^<>]*>",
    re.MULTILINE,
)
_DEFINITION = re.compile(r"(?m)^\[([^\[\]\n]+)\]: *<?([^\s>]+)>?[ \t\r]*$\n?")


def read_text(data: bytes, gallery: Gallery) -> Document:
    text, notes = decoded(data)
    addresses = dict(_DEFINITION.findall(text))

    def taken(picture: re.Match[str]) -> str:
        tag = dict(re.findall(r"\b(src|alt)=[\"']([^\"']*)", picture[0]))
        address = picture["bracketed"] or picture["address"] or addresses.get(picture["name"]) or tag.get("src")
        if picture["code"] or not address:
            return picture[0]
        token = gallery.linked(address.strip(), picture["caption"] or tag.get("alt", ""))
        return token if token.startswith("\ufdd0") or address.startswith("data:") else picture[0]

    text = _DEFINITION.sub(lambda line: "" if line[2].startswith("data:image/") else line[0], _PICTURE.sub(taken, text))
    return Document(text, "text", notes)
