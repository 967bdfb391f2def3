"""Clocks and calendars."""

import re
from collections.abc import Iterator

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import phrases
from debate.backends.checklist.finders import any_of, asked_for, gap
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import is_example, topic

_HOUR = r"\d\d?(?::\d\d)? ?[ap]\.?m|\d\d?:\d\d|midnight|noon"
_CLOCK = phrases(
    rf"(?:at|by|before|after|until|from|between|of|is|as|to|\w+,) (?P<thing>{_HOUR})"
    r"|(?:the )?(?:end|start|close) of (?:the |each |that )?(?:business |calendar )?(?:day|business)"
    r"|resets? (?:daily|(?:each|every) (?:day|night|morning|week))|(?:per|each|same) calendar day"
)
_DAY = phrases(
    r"(?:opening|closing|due|expiry|send|delivery) (?:time|date)|(?:each|every) (?:morning|evening|night)"
    r"|(?:on|each|every) (?:Mon|Fri|Sun)day|(?:first|last) (?:day )?of (?:the|each|every) month|quiet hours"
)
_MANY_PLACES = phrases(
    r"countries|continents|regions|markets|worldwide|international\w*|abroad|overseas|global(?=ly)\w+"
)
_ZONE = re.compile(
    r"\b(?:UTC|GMT|[ECMP][SD]?T|CES?T|BST|IST|JST|AE[SD]T|(?:Europe|America|Asia)/\w+|[A-Z]\w+(?<!The) [Tt]ime)\b"
    r"|(?i:(?:\d|[ap]\.?m\.?|midnight|noon) (?!a |the |each |every |any )\w+ time\b)"
    r"|(?i:time[- ]?zones?|local(?:ly)? (?:time|midnight)|\blocal\b[.,)]|'s (?:own )?(?:time|clock))"
)
_FOR_ALL = phrases(
    r"all (?:\w+ ){0,2}(?:times|dates|deadlines)|(?:times|dates|deadlines) (?:\w+ ){0,3}(?:are|use|follow)"
)
_DEVICE = "(?:device|phone|browser|computer|laptop|client|server)"
_MOST_ZONES = 100


def _shares_zone(sentence: Sentence, zoned: Sentence) -> bool:
    same_table = sentence.kind == zoned.kind == "row" and (sentence.heading, sentence.lead) == (
        zoned.heading,
        zoned.lead,
    )
    return same_table or zoned.block == sentence.block or len(topic(zoned.text) & topic(sentence.text)) > 1


def _zoneless(document: Document) -> Iterator[Hit]:
    zoned = [sentence for sentence in document.everything if _ZONE.search(sentence.text)][:_MOST_ZONES]
    if any(_FOR_ALL.search(sentence.text) for sentence in zoned):
        return
    for sentence, time in asked_for(document, _CLOCK):
        if is_example(sentence) or sentence.part == "criteria" or len(re.findall(_HOUR, sentence.text)) > 2:
            continue  # These times show how long things take, which is the same on any clock.
        if not any(_shares_zone(sentence, other) for other in zoned):
            yield Hit(sentence, thing=time)
    if not zoned and document.mentions(_MANY_PLACES):
        yield from (Hit(sentence, thing=time) for sentence, time in asked_for(document, _DAY))


RULES = (
    Rule(
        id="time-zone",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="A time of day, with no time zone for it",
        title="“{thing}” in which time zone?",
        message="The spec says “{thing}” and names no time zone for it. The user's local time, the company's and "
        "the server's (often UTC) can be hours apart, and shift with daylight saving.",
        question="Whose clock does “{thing}” follow?",
        find=_zoneless,
        fires_on="Voting closes at midnight.",
        quiet_on="Voting closes at midnight. All times are in the club's time zone.",
    ),
    Rule(
        id="whose-calendar",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="A clock, a calendar or a date format that differs from place to place",
        title="“{thing}” is not the same everywhere",
        message="The spec relies on “{thing}”. {why}",
        question="Which clock, calendar or format applies, and what about people elsewhere?",
        find=any_of(
            gap(
                rf"{_DEVICE}(?:'s)? (?:own |local |system )?(?:clock|time(?: zone)?|date)(?! out)"
                rf"|(?:clock|time|zone|date) (?:\w+ ){{0,2}}(?:on|of|from|by) (?:the|their|each) (?:\w+'s )?{_DEVICE}",
                excuse=r"travel\w*|tamper\w*|differ\w*|display\w*|shown",
                why="That clock can be wrong, be changed to cheat, or be set to another time zone, and things then "
                "happen at the wrong hour.",
            ),
            gap(
                r"(?:business|working) (?:days?|hours)|(?-i:[A-Z]\w+) (?:bank|public|federal) holidays",
                unless=r"(?:local|their|own|each \w+'s) (?:\w+ )?(?:holidays|calendar)|Monday (?:to|through) \w+day",
                excuse=r"teams?|staff|agents?|support|managers?|reviewers?|we",
                why="Weekends, public holidays and opening hours differ by country, and nothing says which apply to "
                "people in each place.",
            ),
            gap(
                r"(?:DD|MM)[/.-](?:DD|MM)(?:[/.-]YY(?:YY)?)?|(?:0?\d|1[0-2])/(?:0?\d|1[0-2])/(?:\d\d){1,2}",
                unless=r"locales?|locali[sz]\w+",
                why="Countries put day and month in different orders, so some people will read the wrong date.",
            ),
            gap(
                r"(?:recurring|repeating) (?:meeting|event|booking|schedule|shift|reminder|appointment)s?"
                r"|(?:UTC|GMT) ?[-+] ?\d+|fixed (?:UTC )?offset",
                unless=r"daylight|DST|summer time|clocks? (?:change|go)\w*",
                why="Daylight saving moves local time by an hour twice a year, and nothing says what happens then.",
            ),
        ),
        fires_on="Claims are answered within 3 business days.",
        quiet_on="Claims are answered within 3 business days (Monday to Friday, less Irish public holidays).",
        most=2,
        whole_spec=True,
    ),
)
