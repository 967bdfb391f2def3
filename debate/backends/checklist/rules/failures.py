"""Steps that can go wrong, where the spec describes only success."""

from collections.abc import Iterator

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import phrases
from debate.backends.checklist.rule import Hit, Rule

_CHARGE = phrases(r"(?:is|are) charged|charges? the")
_FAILURE = phrases(r"fail\w*|declin\w+|errors?|retr(?:y|ies|ied)")


def _payments(document: Document) -> Iterator[Hit]:
    for sentence in document.requirements:
        if _CHARGE.search(sentence.said):
            if not document.mentions(_FAILURE):
                yield Hit(sentence, thing="payment")
            return


RULES = (
    Rule(
        id="payment-failure",
        role="qa",
        tag="ERROR_STATE",
        severity="major",
        summary="Money is taken, and nothing covers a failed payment",
        title="Nothing says what happens when the payment fails",
        message="Cards expire and get declined, but the spec describes only a payment that succeeds.",
        question="If the payment fails, what does the person see, is it tried again, and what do they keep meanwhile?",
        find=_payments,
        fires_on="The saved card is charged at renewal.",
        quiet_on="The saved card is charged at renewal. If it is declined, the plan is paused.",
        whole_spec=True,
    ),
)
