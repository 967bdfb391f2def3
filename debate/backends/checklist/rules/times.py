"""Clocks and calendars."""

import re
from collections.abc import Iterator

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import phrases
from debate.backends.checklist.finders import asked_for, gap
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import topic

_CLOCK = phrases(
    r"(?:at|by|before|after|until|from|between|of|is|\w+,) (?P<thing>\d\d?(?::\d\d)? ?[ap]\.?m|\d\d?:\d\d|midnight"
    r"|noon)"
    r"|(?:the )?end of (?:the |each |that )?(?:business )?day"
)
_ZONE = re.compile(
    r"\b(?:UTC|GMT|[ECMP][SD]?T|CES?T|BST|IST|JST|AE[SD]T|(?:Europe|America|Asia)/\w+|[A-Z]\w+(?<!The) [Tt]ime)\b"
    r"|(?i:time[- ]?zones?|local(?:ly)? (?:time|midnight)|\blocal\b[.,)]|'s (?:own )?(?:time|clock))"
)
_FOR_ALL = phrases(
    r"all (?:\w+ ){0,2}(?:times|dates|deadlines)|(?:times|dates|deadlines) (?:\w+ ){0,3}(?:are|use|follow)"
)
_MOST_ZONES = 100


def _zoneless(document: Document) -> Iterator[Hit]:
    zoned = [each for each in document.everything if _ZONE.search(each.text)][:_MOST_ZONES]
    if any(_FOR_ALL.search(each.text) for each in zoned):
        return
    for sentence, time in asked_for(document, _CLOCK):
        if not any(each.block == sentence.block or len(topic(each.text) & topic(sentence.text)) > 1 for each in zoned):
            yield Hit(sentence, thing=time)


RULES = (
    Rule(
        id="time-zone",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="A time of day, with no time zone for it",
        title="“{thing}” in which time zone?",
        message="The spec says “{thing}” and names no time zone. The user's local time, the company's and the "
        "server's (often UTC) can be hours apart, and shift with daylight saving.",
        question="Whose clock does “{thing}” follow?",
        find=_zoneless,
        fires_on="Voting closes at midnight.",
        quiet_on="Voting closes at midnight. All times are in the club's time zone.",
    ),
    Rule(
        id="short-month",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="Something recurs on a day that not every month has",
        title="“{thing}” does not exist in every month",
        message="A date on the 29th, 30th or 31st is missing from shorter months such as February, and the spec does "
        "not say what happens then.",
        question="In a month without that day, does it happen on the last day, on the next, or not at all?",
        find=gap(
            r"(?:same (?:day|date)|(?:29|30)th|31st) (?:of )?(?:each|every|the) month|monthly anniversary",
            unless=r"last day|shorter months?|February|28(?:th)?|month[- ]end|end of the month",
        ),
        fires_on="Rent is collected on the same day each month.",
        quiet_on="Rent is collected on the same day each month, or on the last day of a shorter month.",
        whole_spec=True,
    ),
    Rule(
        id="working-days",
        role="qa",
        tag="EDGE_CASE",
        severity="minor",
        summary="A deadline in business days or hours, with no calendar",
        title="Whose calendar counts “{thing}”?",
        message="Weekends, public holidays and opening hours differ by place, and the spec does not define which "
        "apply.",
        question="Which days and hours count as working time, and where?",
        find=gap(
            r"(?:\w+ )?(?:business|working) (?:days?|hours)",
            unless=r"holidays?|Mon(?:day)? ?(?:to|through|-|–) ?(?:Fri|Sat)(?:day|urday)?|weekdays?|weekends?",
        ),
        fires_on="Claims are answered within 3 business days.",
        quiet_on="Claims are answered within 3 business days (Monday to Friday, less Irish public holidays).",
        whole_spec=True,
    ),
)
