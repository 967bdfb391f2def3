"""Zip files: Word's own, and exports such as Notion's, with a file for each page."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from zipfile import ZipFile

from debate.documents.document import (
    DEEPEST_ZIP,
    LARGEST_UNPACKED,
    MEGABYTE,
    MOST_PACKED_FILES,
    Document,
    omitted,
)
from debate.documents.kinds import read_here
from debate.documents.tables import markdown_table
from debate.documents.text import read_text
from debate.errors import Refused, TooLarge
from debate.text.words import counted, shortened

_PAGES = {".md", ".markdown", ".txt", ".html", ".htm", ".docx", ".doc", ".pdf", ".csv"}
_OTHER_PROGRAMS = {
    "xl/workbook.xml": "This file is an Excel workbook. Copy the cells and paste them instead.",
    "ppt/presentation.xml": "This file is a PowerPoint presentation. Save it as a PDF, or paste its text.",
    "content.xml": "This file is in OpenDocument format. Save it as .docx, or paste its text.",
    "Index/Document.iwa": "This file is from Pages, Numbers or Keynote. Export it to Word or PDF, or paste its text.",
}
_ONE_PAGE = "Export only the page to review, or paste its text."


def read_zip(data: bytes) -> Document:
    archive = _opened(data)
    names = archive.namelist()
    if "[Content_Types].xml" in names and any(name.startswith("word/") for name in names):
        from debate.documents.word import read_word

        return read_word(archive)
    for name, message in _OTHER_PROGRAMS.items():
        if name in names:
            raise Refused(message)
    return _read_export(archive)


def _opened(data: bytes) -> ZipFile:
    """The stated sizes can be trusted, since `zipfile` never unpacks more than they say."""
    archive = ZipFile(io.BytesIO(data))
    entries = archive.infolist()
    _check_size(len(entries), sum(entry.file_size for entry in entries))
    if any(entry.flag_bits & 1 for entry in entries):
        raise Refused("This zip file is locked with a password. Unpack it, and choose the document inside.")
    return archive


def _check_size(files: int, size: int) -> None:
    if files > MOST_PACKED_FILES:
        raise TooLarge(f"This file holds more than {MOST_PACKED_FILES:,} others. {_ONE_PAGE}")
    if size > LARGEST_UNPACKED:
        raise TooLarge(f"This file unpacks to more than {LARGEST_UNPACKED // MEGABYTE} MB. {_ONE_PAGE}")


def _unpacked(archive: ZipFile, depth: int = 1) -> Iterator[tuple[PurePosixPath, bytes]]:
    for entry in archive.infolist():
        path = PurePosixPath(entry.filename)
        if entry.is_dir() or "__MACOSX" in path.parts or path.name.startswith("."):
            continue
        if path.suffix.lower() != ".zip":
            yield path, archive.read(entry)
        elif depth < DEEPEST_ZIP:
            yield from _unpacked(_opened(archive.read(entry)), depth + 1)
        else:
            raise TooLarge(f"This file has zip files packed more than {DEEPEST_ZIP} deep. {_ONE_PAGE}")


def _read_export(archive: ZipFile) -> Document:
    files, size = [], 0
    for path, data in _unpacked(archive):
        files.append((path, data))
        size += len(data)
        _check_size(len(files), size)
    paths = {path for path, _ in files}
    pages, notes, others = [], [], 0
    for path, data in sorted(files, key=lambda file: (len(file[0].parts), file[0])):
        if path.suffix == ".csv" and path.with_stem(f"{path.stem}_all") in paths:
            continue  # Notion writes each database twice: as filtered, and whole.
        if path.suffix.lower() not in _PAGES:
            others += 1
            continue
        try:
            page = _read_page(path, data)
        except TooLarge:
            raise
        except Refused as refusal:
            notes.append(f"“{_title(path)}” was left out. {refusal}")
        else:
            pages.append(page.text.strip())
            notes += page.left_out
    if not pages:
        raise Refused(" ".join(["This zip file holds no document that can be read.", *notes[:1], _ONE_PAGE]))
    if len(pages) > 1:
        notes.insert(0, f"{counted(len(pages), 'page')} were joined, the top one first. Delete any that do not belong.")
    return Document("\n\n".join(pages) + "\n", "zip", (*dict.fromkeys(notes), *omitted(others, "attached file")))


def _read_page(path: PurePosixPath, data: bytes) -> Document:
    if data.startswith(b"PK\x03\x04") and "[Content_Types].xml" not in _opened(data).namelist():
        raise Refused("It is another zip file.")
    if path.suffix.lower() != ".csv":
        return read_here(data)
    table = read_text(data)
    rows = list(csv.reader(io.StringIO(table.text, newline="")))
    return Document(f"## {_title(path)}\n\n{markdown_table(rows)}", "text", table.left_out)


def _title(path: PurePosixPath) -> str:
    return shortened(re.sub(r" [0-9a-f]{32}(?:_all)?$", "", path.stem), 60)
