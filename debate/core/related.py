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


def found_in(
    spec: str, documents: Mapping[str, str], quotes: Iterable[str]
) -> tuple[tuple[str, ...], tuple[Citation, ...], int]:
    """Return those that are in the spec, those that are in another document, and how many are in neither."""
    in_spec = {quote: find_quote(spec, quote) for quote in quotes}
    elsewhere = [cite(documents, quote) for quote, found in in_spec.items() if not found]
    return (
        tuple(dict.fromkeys(filter(None, in_spec.values()))),
        tuple(dict.fromkeys(filter(None, elsewhere))),
        elsewhere.count(None),
    )


def by_name(documents: Iterable[Related], background: str = "") -> dict[str, str]:
    return {**{document.name: document.text for document in documents}, "Background": background}
