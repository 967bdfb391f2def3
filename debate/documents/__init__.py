"""Files in: whatever a spec was saved as, read as Markdown."""

from dataclasses import replace

from debate.core.spec import checked
from debate.documents.document import LARGEST_FILE, MEGABYTE, Comment, Document, Picture
from debate.documents.kinds import kind_of, read_here
from debate.documents.sandbox import read_in_child
from debate.errors import Refused, TooLarge

__all__ = ["LARGEST_FILE", "Comment", "Document", "Picture", "read_document"]


def read_document(data: bytes) -> Document:
    """Go by the content, since names mislead. Raises `Refused` with the cause and the way out."""
    if len(data) > LARGEST_FILE:
        raise TooLarge(
            f"This file is larger than the limit of {LARGEST_FILE // MEGABYTE} MB. "
            "Save a copy with smaller pictures (Word calls it Compress Pictures), or paste its text."
        )
    document = read_in_child(data) if kind_of(data) else read_here(data)
    if not document.text.strip().strip("\ufeff\u200b").strip():
        raise Refused(
            " ".join(["This file is empty: it has no text.", *document.left_out, "Choose another, or paste the text."])
        )
    return replace(document, text=checked(document.text))
