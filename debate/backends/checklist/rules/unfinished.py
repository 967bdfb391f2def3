"""Decisions that the author has put off."""

from collections.abc import Iterator

from debate.backends.checklist.document import Document
from debate.backends.checklist.rule import Hit, Rule
from debate.core.spec import BLANK
from debate.core.text import shortened


def _placeholders(document: Document) -> Iterator[Hit]:
    for sentence in document.sentences:
        if sentence.part != "excluded" and (blank := BLANK.search(sentence.said)):
            yield Hit(sentence, thing=shortened(sentence.text, 50), blank=blank[0])


RULES = (
    Rule(
        id="placeholder",
        role="pm",
        tag="QUESTION",
        severity="major",
        summary="TBD, TODO and other blanks left in the text",
        title="Still to be filled in: “{thing}”",
        message="“{blank}” stands where a decision should be. Whoever builds this part will have to wait or guess.",
        question="What goes in place of “{blank}”?",
        find=_placeholders,
        fires_on="The late fee is TBD.",
        quiet_on='A fixture with no date shows "TBD".',
        any_language=True,
    ),
)
