"""Zip files: Word's own, and exports such as Notion's, with a file for each page."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote
from zipfile import ZipFile

from debate.documents.document import (
    DEEPEST_ZIP,
    LARGEST_UNPACKED,
    MEGABYTE,
    MOST_PACKED_FILES,
    Document,
    check_length,
    omitted,
    some_of,
)
from debate.documents.gallery import Gallery
from debate.documents.kinds import read_with
from debate.documents.markdown import literal, markdown_table
from debate.errors import Refused, TooLarge
from debate.text.decoding import decoded
from debate.text.words import counted, shortened

_PAGES = {".md", ".markdown", ".txt", ".html", ".htm", ".docx", ".doc", ".pdf", ".csv"}
_PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".svg"}
_ID = re.compile(r" [0-9a-f]{32}(?:_all)?$")
_OTHER_PROGRAMS = {
    "xl/workbook.xml": "This file is an Excel workbook. Copy the cells and paste them instead.",
    "ppt/presentation.xml": "This file is a PowerPoint presentation. Save it as a PDF, or paste its text.",
    "content.xml": "This file is in OpenDocument format. Save it as .docx, or paste its text.",
    "Index/Document.iwa": "This file is from Pages, Numbers or Keynote. Export it to Word or PDF, or paste its text.",
}
_ONE_PAGE = "Export only the page to review, or paste its text."


def read_zip(data: bytes, gallery: Gallery) -> Document:
    archive = _opened(data)
    names = archive.namelist()
    if "[Content_Types].xml" in names and any(name.startswith("word/") for name in names):
        from debate.documents.word.reader import read_word

        return read_word(archive, gallery)
    for name, message in _OTHER_PROGRAMS.items():
        if name in names:
            raise Refused(message)
    return _read_export(archive, gallery)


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


def _read_export(archive: ZipFile, gallery: Gallery) -> Document:
    files, size = {}, 0
    for path, data in _unpacked(archive):
        files[path] = data
        size += len(data)
        _check_size(len(files), size)
    packed = {str(path): data for path, data in files.items()}
    pages: list[Document] = []
    titles: dict[str, list[str]] = {}
    for path in _in_reading_order(files):
        gallery.files, gallery.folder = packed, str(path.parent)
        try:
            pages.append(_read_page(path, files[path], gallery))
        except TooLarge:
            raise
        except Refused as refusal:
            titles.setdefault(f"This page was left out. {refusal}", []).append(_title(path))
            continue
        check_length(sum(len(page.text) for page in pages))
        for note in pages[-1].left_out:
            titles.setdefault(note, []).append(_title(path))
    notes = [f"In {'each of ' * (len(names) > 1)}{some_of(names)}: {note}" for note, names in titles.items()]
    if not pages:
        raise Refused(" ".join(["This zip file holds no document that can be read.", *notes[:1], _ONE_PAGE]))
    if len(pages) > 1:
        notes.insert(0, f"{counted(len(pages), 'page')} were joined, the top one first. Delete any that do not belong.")
    others = [path for path in sorted(files) if path.suffix.lower() not in _PAGES and str(path) not in gallery.used]
    loose = [gallery.embedded(files[path], path.name) for path in others if path.suffix.lower() in _PICTURES]
    text = "\n\n".join(filter(None, [*(page.text.strip() for page in pages), *loose])) + "\n"
    notes += omitted(len(others) - len(loose), "attached file")
    return Document(text, "zip", tuple(notes), comments=tuple(comment for page in pages for comment in page.comments))


def _in_reading_order(files: Mapping[PurePosixPath, bytes]) -> list[PurePosixPath]:
    """A page's subpages are in a folder of its name. Confluence has no folders, but lists its pages in an index."""
    pages = [path for path in files if path.suffix.lower() in _PAGES]
    # Notion writes each database twice: as filtered, and whole.
    pages = [path for path in pages if path.suffix != ".csv" or path.with_stem(f"{path.stem}_all") not in files]
    index = b"".join(data for path, data in files.items() if path.name == "index.html").decode(errors="replace")
    listed = {unquote(name): at for at, name in enumerate(dict.fromkeys(re.findall(r'href="([^"#]+)', index)))}
    owners = {path.parent / name: path for path in pages for name in (_ID.sub("", path.stem), path.stem)}
    owners |= {path.parent / path.stem.removesuffix("_all"): path for path in pages}

    def rank(path: PurePosixPath, is_folder: bool) -> tuple[bool, bool, int, list[str], str]:
        name = _ID.sub("", path.name if is_folder else path.stem).casefold()
        natural = [piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", name)]
        return is_folder, name not in ("index", "readme"), listed.get(path.name, len(listed)), natural, path.name

    return sorted(
        pages,
        key=lambda path: [
            *(rank(owners.get(folder, folder), folder not in owners) for folder in reversed(path.parents[:-1])),
            rank(path, False),
        ],
    )


def _read_page(path: PurePosixPath, data: bytes, gallery: Gallery) -> Document:
    if data.startswith(b"PK\x03\x04") and "[Content_Types].xml" not in _opened(data).namelist():
        raise Refused("It is another zip file.")
    if path.suffix.lower() != ".csv":
        return read_with(data, gallery)
    text, notes = decoded(data)
    check_length(len(text))
    separator = max(",;\t", key=text.partition("\n")[0].count)
    rows = [[*map(literal, row)] for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator)]
    return Document(f"## {_title(path)}\n\n{markdown_table(rows)}", "text", notes)


def _title(path: PurePosixPath) -> str:
    return shortened(_ID.sub("", path.stem), 60)
