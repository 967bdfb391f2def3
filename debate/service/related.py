"""Her related documents: keeping them, and choosing those that go with a spec."""

import secrets
from collections.abc import Sequence

from debate.core.related import MOST_WORDS, Related
from debate.core.spec import LONGEST_SPEC, checked_note
from debate.errors import NotFound, Refused
from debate.service import read
from debate.service.access import check
from debate.service.app import DEMO_ONLY, Viewer
from debate.store import documents
from debate.store.documents import Listed
from debate.text.words import count_words, estimate_tokens, shortened, storable

_MOST_KEPT = 100


def keep(viewer: Viewer, name: str, text: str, from_spec: str = "") -> str:
    """Return its id. It takes the place of any that she has under this name."""
    name, text = shortened(storable(name), 80), checked_note(text, LONGEST_SPEC)
    if viewer.demo_only:
        raise Refused(DEMO_ONLY)
    if not (name and text):
        raise Refused(f"“{name}” has no text." if name else "A related document needs a name.")
    if name == "Background":  # Quotes from the Background box go by that name.
        name = "Background (document)"
    with viewer.app.database.writing() as connection:
        hers = documents.of_owner(connection, viewer.owner)
        replaced = next((one.id for one in hers if one.name.casefold() == name.casefold()), "")
        if not replaced and len(hers) >= _MOST_KEPT:
            raise Refused(f"You have {_MOST_KEPT} related documents already. Delete some first.")
        listed = Listed(replaced or secrets.token_hex(6), name, count_words(text))
        documents.put(connection, viewer.owner, listed, text, from_spec)
    return listed.id


def keep_spec(viewer: Viewer, round_id: str) -> str:
    """Keep an earlier spec of hers, as it now stands."""
    check(viewer, round_id)
    last = read.latest(viewer, round_id)
    return keep(viewer, f"Spec: {last.title}", last.current_text, last.spec_id)


def kept(viewer: Viewer) -> list[Listed]:
    with viewer.app.database.reading() as connection:
        return documents.of_owner(connection, viewer.owner)


def text_of(viewer: Viewer, document_id: str) -> str:
    with viewer.app.database.reading() as connection:
        found = documents.texts(connection, viewer.owner, [storable(document_id)])
    if not found:
        raise NotFound("That document has been deleted.")
    return found[document_id]


def forget(viewer: Viewer, document_id: str) -> None:
    with viewer.app.database.writing() as connection:
        documents.remove(connection, owner=viewer.owner, id=storable(document_id))
    viewer.app.database.scrub()


def chosen(viewer: Viewer, ids: Sequence[str]) -> tuple[tuple[Related, ...], tuple[str, ...]]:
    """Return those that fit, each whole, and the names of the others."""
    with viewer.app.database.reading() as connection:
        texts = documents.texts(connection, viewer.owner, ids)
        listed = {one.id: one for one in documents.of_owner(connection, viewer.owner)} if texts else {}
    fitting, left_out, room = [], [], MOST_WORDS
    for one in (listed[name] for name in dict.fromkeys(ids) if name in texts):
        if one.words <= room:
            room -= one.words
            fitting.append(Related(id=one.id, name=one.name, tokens=estimate_tokens(texts[one.id])))
        else:
            left_out.append(one.name)
    return tuple(fitting), tuple(left_out)
