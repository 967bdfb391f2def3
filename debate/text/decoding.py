"""The one place where a file's bytes become text."""

from debate.errors import Refused
from debate.text.words import counted

_SAVE_AGAIN = "If the text looks wrong, save the file as UTF-8 and try again."


def decoded(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a warning wherever it rests on a guess or lost something."""
    import chardet

    # With the code pages of DOS and old Macs among the choices, a short Windows file is often taken for one of them.
    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
    encoding = chardet.detect(data, encoding_era=eras, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise Refused("This file is not a document, or it is damaged. Save a fresh copy, or paste its text.")
    text, notes = data.decode(encoding, "replace"), []
    if not encoding.lower().startswith("utf") and not text.isascii():
        notes.append(f"This file is not in Unicode, and was read as {encoding}. {_SAVE_AGAIN}")
    elif encoding.lower().endswith(("le", "be")):
        notes.append(f"This file does not name its encoding, and was read as {encoding}. {_SAVE_AGAIN}")
    if lost := text.count("\ufffd"):
        notes.append(f"{counted(lost, 'character')} could not be read: look for \ufffd. {_SAVE_AGAIN}")
    return text, tuple(notes)
