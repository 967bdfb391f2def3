"""Finds loose wording, and excuses it where the context pins it down."""

import re
from collections.abc import Iterator
from itertools import islice

from debate.backends.checklist.definitions import explained
from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import phrases
from debate.backends.checklist.finders import MOST_PLACES, Finder, asked_for
from debate.backends.checklist.quantities import in_sentence, quantities
from debate.backends.checklist.rule import Hit
from debate.backends.checklist.topics import topic

_LIMIT = phrases(
    r"(?:exceed\w*|above|over|below|under|reach\w*|passes|hits?|within|during|after|outside|beyond|up to) "
    r"(?:an?|the|their|its) "
    r"(?:\w+'s )?(?P<thing>(?:[\w-]+ ){0,2}(?:threshold|ceiling|cap|quota|cut-?off|allowance)"
    r"|(?!certain|short|long|set|same)(?:[\w-]+ ){1,2}(?:limit|period)"
    r"|(?:\w+(?:tion|al)|return|refund|booking|edit) window)"
)
_JUDGEMENT = phrases(
    r"(?:nearby|similar|(?<!the )relevant|suitable|comparable|popular|noteworthy|meaningful|significant|excessive"
    r"|unreasonable|adequate|sufficient|serious|important|substantial|equivalent|notable"
    r"|most (?:\w+(?:ble|ing|ant|ate))|recent(?= (?!days|weeks|months)"
    r"(?:\w+s|activity|history)\b))(?<!most recent)"
    r" (?!to\b|when|that|and|or\b|in\b|for\b|the\b|number|amount|time\b|period)[a-z]{3,}"
    r"|the best (?!practice|way|effort)[a-z]{3,}"
    r"|(?:is|are) (?:similar|overloaded|busy|close enough|underused|idle)"
)
_PICKS = phrases(r"(?:offer|suggest|recommend|show|list|display|see|find|search|match|assign|pick|rank|notif|alert)\w*")
_SETS_A_FIGURE = phrases(r"limit|threshold|means?|that|this|defined|default")
_A_SETTING = phrases(r"sets?|chooses?|configur\w+|settings?")


def _has_figure(sentence: Sentence, dimensions: tuple[str, ...], after: str = "") -> bool:
    rest = sentence.text.partition(after)[2] if after else sentence.text
    return any(
        quantity.text in rest and (not dimensions or quantity.dimension in dimensions)
        for quantity in in_sentence(sentence)
    )


def unquantified(pattern: str, *dimensions: str) -> Finder:
    """Loose wording is excused by a figure that follows it, or by one in another passage on the same subject."""
    loose = phrases(pattern)

    def find(document: Document) -> Iterator[Hit]:
        figures = {
            quantity.sentence for quantity in quantities(document) if not dimensions or quantity.dimension in dimensions
        }
        for sentence, words in islice(asked_for(document, loose), MOST_PLACES):
            subject, name = topic(sentence.text), topic(words)
            if _has_figure(sentence, dimensions, "" if dimensions else words) or explained(document, words):
                continue
            for other in figures - {sentence}:
                shared = subject & topic(other.text)
                follows = other.index == sentence.index + 1 and other.heading == sentence.heading
                if follows and (_SETS_A_FIGURE.search(other.text) or shared & name or len(shared) >= 2):
                    break
                if (name and name <= shared and len(shared) >= 2) or len(shared) >= max(3, len(subject) / 2):
                    break
            else:
                yield Hit(sentence, thing=words)

    return find


def unset_limits(document: Document) -> Iterator[Hit]:
    for sentence, words in islice(asked_for(document, _LIMIT), MOST_PLACES):
        uses = [sentence for sentence in document.sentences if words.split()[-1].lower() in sentence.text.lower()][
            :MOST_PLACES
        ]
        uses = [sentence for sentence in uses if topic(words) <= topic(sentence.text)]
        if not any(_has_figure(sentence, ()) or _A_SETTING.search(sentence.text) for sentence in uses):
            yield Hit(sentence, thing=words)


def judgements(document: Document) -> Iterator[Hit]:
    for sentence, words in islice(asked_for(document, _JUDGEMENT), MOST_PLACES):
        word = next(each for each in words.split() if each.lower() not in ("is", "are", "the", "most"))
        spelled_out = re.match(r"[^,;]{0,30}[:(\d]|, (?:meaning|that is|which)", sentence.text.partition(words)[2])
        # Where the product picks nothing, "nearby" only means within reach.
        in_reach = word.lower() == "nearby" and not _PICKS.search(sentence.demand)
        if not (spelled_out or in_reach or sentence.text.startswith("As a") or explained(document, word)):
            yield Hit(sentence, thing=words)


def unexplained(pattern: str) -> Finder:
    """Loose wording is excused where the passage goes on to spell it out."""
    loose = phrases(pattern)

    def find(document: Document) -> Iterator[Hit]:
        for sentence, words in asked_for(document, loose, examples=True):
            rest = sentence.text.partition(words)[2]
            spelled_out = re.match(r"[^.;]{0,40}?(?:[:(\"]|\bby \w+ing\b|that is|meaning)", rest)
            if not spelled_out and not _has_figure(sentence, (), words) and not sentence.text.startswith("As a"):
                yield Hit(sentence, thing=words)

    return find
