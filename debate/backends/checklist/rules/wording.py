"""Words that stand where a number should be, unless their context pins them down."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import phrases, topic
from debate.backends.checklist.quantities import quantities
from debate.backends.checklist.rule import Finder, Hit, Rule

_MOST_USES = 200
_MOST_PLACES = 40
_MOST_FIGURES = 2000
_DEFINITIONS = (
    r"^\W*(?:an? |the )?TERM[\w -]{0,20}(?:[:|(–—]| - | (?:is|are) (?:an?|the|one|those|any\w*) )",
    r"^TERM\w* \w+ (?:is|are) (?!\w+ed\b|paid|sent|shown|given|kept|held|left|not|never)",
    r"TERM[\w\" -]{0,20}(?: means?| refers? to| (?:is|are) (?:defined|one|those|any\w*)| \(|:"
    r"|, (?:i\.e|that is|meaning))",
    r"(?:is|as|becomes?|considered|deemed|called|be) (?:an? )?\"?TERM\w*\"? (?:\w+ )?(?:if|when|after|once)\b",
    r"(?:\bcounts? as|called|\d.*(?:considered|deemed|becomes?|marked(?: as)?|flagged as)) (?:an? )?\"?TERM",
    r"\b(?:marks?|flags?|sets?|chooses?|lists?|defines?) (?:[\w']+ ){1,5}(?:as|are) [\w, ]{0,30}TERM",
    r"\b(?:to be|are) TERM\w*(?:, | if | when )",
    r"TERM\w* (?:\w+ )?(?:who (?:ha|are|is)|with (?:\w+ ){0,3}[$€£]?\d)",
    r"\(TERM",
)
_POINTS_BACK = re.compile(r"(?i)\b(?:these|they|this|that|it|which) (?:is|are) (?:identified|defined|determined)")
_SPAN = r"(?:seconds|minutes|hours|days|weeks|months)"
_SETS_A_FIGURE = phrases(r"limit|threshold|means?|that|this|defined|default")
_NEGATION = phrases(r"no(?!-)|not|never|cannot|\w+n't|nobody|none|neither|nor|without|nothing")


def _asked_for(document: Document, pattern: re.Pattern[str]) -> Iterator[tuple[Sentence, str]]:
    """Yield each requirement that holds the pattern and does not deny it, with the match or its `thing` group."""
    for sentence in document.requirements:
        text = "" if sentence in document.framing else sentence.demand
        if (found := pattern.search(text)) and not _NEGATION.search(" ".join(text[: found.start()].split()[-4:])):
            yield sentence, found.groupdict().get("thing") or found[0]


def _explained(document: Document, term: str) -> bool:
    """Tell whether any passage defines the term, labels an entry with it, or ties it to a condition or a figure."""
    definition = re.compile("|".join(_DEFINITIONS).replace("TERM", re.escape(term)), re.IGNORECASE)
    uses = [sentence for sentence in document.everything if term.lower() in sentence.text.lower()][:_MOST_USES]
    if any(_POINTS_BACK.search(document.with_next(sentence).lower().partition(term.lower())[2]) for sentence in uses):
        return True
    return any(
        sentence.kind == "heading" or sentence.part == "glossary" or definition.search(sentence.text)
        for sentence in uses
    )


def _has_figure(sentence: Sentence, of_time: bool, after: str = "") -> bool:
    rest = sentence.text.partition(after)[2] if after else sentence.text
    return any(figure.text in rest and (figure.is_time or not of_time) for figure in quantities(sentence.text))


@lru_cache(maxsize=4)
def _with_figures(document: Document, of_time: bool) -> list[Sentence]:
    return list(islice((sentence for sentence in document.statements if _has_figure(sentence, of_time)), _MOST_FIGURES))


def _pins_down(other: Sentence, sentence: Sentence, words: str) -> bool:
    """Tell whether the figure in `other` is on the same subject as the sentence's loose words."""
    subject, name = topic(sentence.text), topic(words)
    shared = subject & topic(other.text)
    follows = other.index == sentence.index + 1 and other.heading == sentence.heading
    if follows and (_SETS_A_FIGURE.search(other.text) or shared & name or len(shared) >= 2):
        return True
    return (bool(name) and name <= shared and len(shared) >= 2) or len(shared) >= max(3, len(subject) / 2)


def _unquantified(pattern: str, *, of_time: bool = False) -> Finder:
    """Make a finder of loose words that no figure pins down. With `of_time`, only a length of time can."""
    loose = phrases(pattern)

    def find(document: Document) -> Iterator[Hit]:
        for sentence, words in islice(_asked_for(document, loose), _MOST_PLACES):
            if _has_figure(sentence, of_time, after="" if of_time else words) or _explained(document, words):
                continue
            others = (other for other in _with_figures(document, of_time) if other is not sentence)
            if not any(_pins_down(other, sentence, words) for other in others):
                yield Hit(sentence, thing=words)

    return find


RULES = (
    Rule(
        id="threshold-without-number",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="A threshold or amount with no number, such as “too many attempts”",
        title="“{thing}” has no number",
        message="The behaviour turns on “{thing}”, but the spec gives no threshold or amount. It is too vague to "
        "test, and the engineer will pick the limit.",
        question="What exact figure does “{thing}” stand for?",
        find=_unquantified(
            r"too (?:many|few) \w+(?: attempts)?|(?!(?:is|are|has|have|not|be|or|and|with|fast|good"
            r"|quickly) )[a-z]+(?<!s) enough|an? (?:substantial|significant|large|high) \w+(?<!number)"
            r"|too (?:large|big|long|old|often|far|high|great|late|close|short)"
            # A balance is too low when it is less than the price.
            r"|(?<!balance is )(?<!credit is )(?<!funds are )too low"
            r"|(?:after|for) (?:several|multiple|repeated|a few|many|a number of) (?:\w+ )?"
            r"(?:attempts|failures|tries|retries|times)"
            rf"|after (?:several|multiple|a few|many|a number of) (?!(?:\w+ )?{_SPAN})(?:[\w-]+ )??[\w-]{{3,}}s"
            r"|(?:an?|some) (?:certain|set|reasonable|small|limited|sufficient|minimum|maximum) "
            r"(?:number(?: of \w+)?|amount|size|limit"
            r"|threshold|fee|percentage|value|distance|level)|a (?:percentage|portion|fraction) of(?: \w+){1,2}"
            r"|(?:very |unusually )?(?:large|big|excessive) "
            r"(?!screens|windows|numbers|volumes|fonts|as\b|is\b)[a-z]{3,}s"
            r"|(?:is|are|runs?|gets?) low|(?:is|are) rate[- ]limited|a few times"
            r"|(?:(?<=after )|(?<=with ))repeated (?:\w+ )?\w+s|(?<=who )repeatedly \w+"
        ),
        fires_on="The account is locked after too many failed attempts.",
        quiet_on="The account is locked after too many failed attempts. The limit is 5 attempts in an hour.",
    ),
    Rule(
        id="deadline-without-number",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="A deadline, delay or interval with no length, such as “after a while”",
        title="How long is “{thing}”?",
        message="The timing rests on “{thing}”, with no number. It is too vague to test: nobody can say when it is "
        "early or late.",
        question="What exact length of time does “{thing}” stand for?",
        find=_unquantified(
            rf"(?<!may take )(?:a few|several|some|a couple of|a number of|recent) {_SPAN}"
            r"|(?:after|for) (?:a while|some time)"
            r"|an? (?:short|long|certain|set|reasonable|limited|brief|extended|suitable) (?:amount of )?(?:period|time"
            r"|while|delay|window|timeframe)|a period of (?:time|inactivity)|periodically|(?:at )?regular intervals"
            r"|regularly|occasional(?:ly)?|frequently|from time to time|promptly"
            r"|in a timely \w+|as soon as possible|shortly(?: before| after)?|in good time"
            r"|in time (?:for|to)"
            r"|(?:well )?(?:(?<!\w\ws )in advance|ahead of time)|soon(?<!as soon)|as long as (?:needed|necessary)"
            r"|eventually|in due course"
            r"|(?:after|for) (?:prolonged|extended) \w+|soon after"
            r"|(?:close to|near) (?:the|its) (?:deadline|due date|start|expiry)|about to expire",
            of_time=True,
        ),
        fires_on="Unpaid orders are cancelled after a while.",
        quiet_on="Unpaid orders are cancelled after a while. That wait is 30 minutes.",
    ),
    Rule(
        id="speed-without-number",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A promise of speed, capacity or availability with no figure",
        title="“{thing}” has no figure to build to",
        message="“{thing}” is vague: it sets no measurable target, such as a response time or a load. Different "
        "readings mean different designs, and no test can pass or fail it.",
        question="How many seconds is acceptable, for what share of requests, and under what load?",
        find=_unquantified(
            r"(?:be|is|are|feels?|stays?|remains?) (?:very |reasonably )?(?P<thing>fast|quick|snappy|performant"
            r"|instant)"
            r"|(?:load|respond|return|open|appear|render|complete|run|update|sync|finish|show|arrive)\w* "
            r"(?:[\w']+ ){0,3}"
            r"(?:quickly|fast|instantly)"
            r"|(?:in |near[- ])real[- ]time|(?:quickly|fast) enough"
            r"|(?:low|minimal|acceptable|good|high) (?:latency|performance|delay)"
            r"|(?:no|without) noticeable (?:delay|lag)|performs? well|(?:feels?|be|stays?|remains?) responsive(?! to)"
            r"|(?:be|is) (?:highly )?scalable|(?:must|should|will) scale|highly available|high availability"
            r"|(?:handle|support|cope with)s? (?:an? )?(?:large|high|heavy|peak)(?: numbers? of| volumes? of)? \w+",
            of_time=True,
        ),
        fires_on="Search must be fast.",
        quiet_on="Search must be fast: under 300 ms for 95% of queries.",
    ),
)
