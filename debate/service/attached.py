"""What comes with a spec: its pictures, and the points that people raise on it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from debate.core.briefs import picture_file
from debate.core.events import Setup
from debate.core.observations import AUTHOR, Observation
from debate.core.round import Round
from debate.documents import Comment, Document
from debate.jobs.request import Request
from debate.store.specs import hash_of
from debate.text.quotes import find_quote
from debate.text.words import shortened, storable

_OUR_COMMENT = re.compile(r"\S+-\d+ \((?:blocker|major|minor)\): .*|Make this change by hand\..*", re.S)
"""As the Word file that she takes away has them. Replies follow a blank line."""


def with_document(request: Request, document: Document | None, attached: Sequence[bytes] = ()) -> Request:
    """`attached` are pictures of her own, which are numbered after the document's."""
    pictures = [*(picture.data for picture in document.pictures), *attached] if document else attached
    files = {picture_file(number): data for number, data in enumerate(pictures, 1)}
    left_out, comments = (document.pictures_left_out, document.comments) if document else (0, ())
    return replace(request, files={**request.files, **files}, all_pictures=len(files) + left_out, comments=comments)


def with_files(setup: Setup, request: Request, parent: Round | None) -> Setup:
    """A draft that comes with no file of its own keeps the pictures, and her Word file stays until another comes."""
    own, kept = {name: hash_of(data) for name, data in request.files.items()}, parent.files if parent else {}
    if parent and not own:
        return setup.but(files=kept, all_pictures=parent.all_pictures)
    if "original" in kept and not is_word_file(request.files.get("original", b"")):
        own["original"] = kept["original"]
    return setup.but(files=own, all_pictures=request.all_pictures)


def is_word_file(data: bytes) -> bool:
    return data.startswith(b"PK") and b"word/document" in data


def pictures_in(files: Iterable[str]) -> list[str]:
    return [name for name in files if name.startswith("picture ")]


def persons_point(round_: Round, prefix: str, name: str, text: str, passage: str) -> Observation:
    taken = {point.id for point in round_.observations}
    quote = find_quote(round_.current_text, passage[:2000])
    return Observation(
        id=next(f"{prefix}-{number}" for number in count(1) if f"{prefix}-{number}" not in taken),
        tag="NOTE",
        title=shortened(text.partition("\n\n")[0], 110),
        text=text,
        quotes=(quote,) if quote else (),
        agent_id=AUTHOR,
        agent_name=name,
        role=AUTHOR,
        color="#64748b",
        source="Added by a person",
        turn=AUTHOR,
        raised_in=round_.number,
    )


def points_of(round_: Round, comments: Iterable[Comment]) -> Iterator[Observation]:
    """Leaving out those that an earlier draft brought, and our own that nobody has answered."""
    for comment in comments:
        name, text = shortened(storable(comment.author), 80) or "A colleague", storable(comment.text)[:4000]
        known = any((point.agent_name, point.text) == (name, text) for point in round_.carried)
        if text.strip() and not known and not (_OUR_COMMENT.fullmatch(text) and "\n\n" not in text):
            yield (point := persons_point(round_, "COMMENT", name, text, comment.passage).but(severity="minor"))
            round_ = round_.but(observations=(*round_.observations, point))
