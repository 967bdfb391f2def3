"""Text and Markdown, which are decoded and never otherwise changed."""

import codecs
import re

from debate.core.spec import LONGEST_SPEC
from debate.documents.document import Document
from debate.errors import Refused, TooLarge
from debate.text.words import counted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LEGACY = {
    "gb18030": "Simplified Chinese",
    "cp932": "Japanese",
    "euc_jp": "Japanese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_SAMPLE = 20_000
_SAVE_AGAIN = "If the text looks wrong, save the file as UTF-8 and try again."


def read_text(data: bytes) -> Document:
    # No encoding takes more than four bytes for a character.
    text, notes = decoded(data[: 4 * LONGEST_SPEC + 8])
    if len(_CONTROL.findall(text)) > 1 + len(text) // 50:
        raise Refused(
            "This file is not a document, or it is damaged. "
            "Use a Word, PDF, HTML, Markdown or text file, or paste the text."
        )
    if len(text) > LONGEST_SPEC:
        raise TooLarge(f"This file has more than {LONGEST_SPEC:,} characters. Review it one part at a time.")
    return Document(text, "text", notes)


def opening(data: bytes) -> str:
    """Enough of the start to tell what a file is."""
    start = data[:4096]
    return start.decode(_unicode_form(start) or "latin-1", "replace").lstrip()


def decoded(data: bytes, declared: str = "") -> tuple[str, tuple[str, ...]]:
    """The text, and a warning wherever it rests on a guess or lost something."""
    notes = []
    encoding = _unicode_form(data) or ("utf-8" if _mostly_utf8(data) else _known(declared) or _guessed(data[:_SAMPLE]))
    if encoding in _LEGACY and not declared:
        notes.append(f"This file does not name its encoding, and was read as {_LEGACY[encoding]}. {_SAVE_AGAIN}")
    try:
        return data.decode(encoding), tuple(notes)
    except UnicodeDecodeError:
        text = data.decode(encoding, "replace")
        lost = counted(text.count("\ufffd"), "character")
        return text, (*notes, f"{lost} could not be read: look for \ufffd. {_SAVE_AGAIN}")


def _unicode_form(data: bytes) -> str | None:
    if marked := next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None):
        return marked
    # Without a mark, UTF-16 shows in the zero halves of its spaces, digits and line ends.
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(2 * min(even, odd), len(sample) // 100, 1):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _mostly_utf8(data: bytes) -> bool:
    """One stray byte must not garble every accent in the file."""
    text = data.decode("utf-8", "surrogateescape")
    stray = len(re.findall("[\udc80-\udcff]", text))
    return 3 * stray <= len(text) - len(text.encode("ascii", "ignore")) - stray


def _known(declared: str) -> str | None:
    try:
        name = codecs.lookup(declared).name
        "".encode(name)
    except (LookupError, ValueError):
        return None
    # Files that name these are written in their supersets, as browsers assume. The bytes have ruled Unicode out.
    wider = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932"}
    return None if name.startswith("utf") else wider.get(name, name)


def _guessed(sample: bytes) -> str:
    """Western accents stand alone among ASCII letters, while other scripts come in runs."""
    runs = re.findall(rb"[\x80-\xff](?:[@-~]?[\x80-\xff])*", sample.replace(b"\xa0", b" "))
    if 2 * sum(len(run) for run in runs if len(run) > 3) <= sum(map(len, runs)):
        return "cp1252"
    from charset_normalizer import from_bytes

    whole_lines = sample.rpartition(b"\n")[0] if len(sample) == _SAMPLE else sample
    best = from_bytes(whole_lines or sample, cp_isolation=[*_LEGACY, "cp1252"]).best()
    return best.encoding if best else "cp1252"
