"""Text and Markdown, which are decoded and never otherwise changed."""

from debate.documents.document import Document, check_length
from debate.text.decoding import decoded


def read_text(data: bytes) -> Document:
    text, notes = decoded(data)
    check_length(len(text))
    return Document(text, "text", notes)
