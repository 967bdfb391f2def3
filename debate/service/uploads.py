"""The files on the first screen, before they belong to a spec."""

from debate.core.value import Value
from debate.documents import Document
from debate.service.app import Viewer
from debate.store import uploads
from debate.text.words import storable


class Upload(Value):
    name: str
    document: Document
    original: bytes | None
    replaced: str
    """The text that was in the box before."""


class NamedPicture(Value):
    name: str
    data: bytes


class Chosen(Value):
    upload: Upload | None = None
    pictures: tuple[NamedPicture, ...] = ()
    reference: NamedPicture | None = None
    """A picture for a draft to follow."""


def keep(viewer: Viewer, tab: str, chosen: Chosen) -> None:
    if chosen == Chosen():
        uploads.forget(viewer.app.database, viewer.owner, storable(tab))
    else:
        uploads.put(viewer.app.database, viewer.owner, storable(tab), chosen.model_dump_json().encode())


def recall(viewer: Viewer, tab: str) -> Chosen:
    data = uploads.get(viewer.app.database, viewer.owner, storable(tab))
    return Chosen.model_validate_json(data) if data else Chosen()
