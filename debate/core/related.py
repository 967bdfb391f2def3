"""Other documents that a spec must agree with."""

from collections.abc import Iterable, Mapping

from debate.core.value import Value
from debate.text.quotes import find_quote

MOST_WORDS = 30_000
"""Of all that go with one spec."""


class Related(Value):
    """A round names its documents, and only a turn's brief has their text, so deleting one leaves no copy."""

    id: str
    name: str
    tokens: int
    text: str = ""


class Citation(Value):
    document: str
    quote: str


def cite(documents: Mapping[str, str], quote: str) -> Citation | None:
    """`documents` are texts by name."""
    found = (
        Citation(document=name, quote=passage)
        for name, text in documents.items()
        if (passage := find_quote(text, quote))
    )
    return next(found, None)


def by_name(documents: Iterable[Related], background: str = "") -> dict[str, str]:
    return {**{document.name: document.text for document in documents}, "Background": background}
