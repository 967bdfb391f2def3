"""Words that stand where a number or a decision should be."""

import re
from collections import defaultdict
from collections.abc import Iterator

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import phrases
from debate.backends.checklist.finders import Finder, asked_for
from debate.backends.checklist.quantities import NUMBER, in_sentence, quantities
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import topic

_SPAN = r"(?:seconds|minutes|hours|days|weeks|months)"
_FIGURE = phrases(rf"{NUMBER} ?%?|hourly|daily|nightly|weekly")


def _unquantified(pattern: str, *dimensions: str) -> Finder:
    """Loose wording is excused by a figure that follows it, or by one anywhere in a passage on the same subject."""
    loose = phrases(pattern)

    def find(document: Document) -> Iterator[Hit]:
        figures = defaultdict(list)
        for figure in quantities(document):
            if not dimensions or figure.dimension in dimensions:
                for word in topic(f"{figure.sentence.text} {figure.text}"):
                    figures[word].append(figure.sentence)
        for sentence, words in asked_for(document, loose):
            subject = topic(sentence.text)
            following = [
                each for each in document.everything[sentence.index + 1 :][:1] if each.heading == sentence.heading
            ]
            close = [
                sentence,
                *(each for each in following if each.block == sentence.block or topic(each.text) & subject),
            ]
            if any(not dimensions or figure.dimension in dimensions for each in close for figure in in_sentence(each)):
                continue
            others = {other for word in subject for other in figures[word][:30]}
            if not any(len(subject & topic(other.text)) >= max(2, len(subject) / 2) for other in others):
                yield Hit(sentence, thing=words)

    return find


def _unexplained(pattern: str) -> Finder:
    """Loose wording is excused where the passage goes on to spell it out."""
    loose = phrases(pattern)

    def find(document: Document) -> Iterator[Hit]:
        for sentence, words in asked_for(document, loose):
            rest = sentence.text.partition(words)[2]
            if not re.search(r"[:(\d\"]|\bby \w+ing\b|that is|meaning", rest) and not sentence.text.startswith("As a"):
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
            r"too (?:many|few) \w+(?: attempts)?|too (?:large|big|long|old|often|far|high|low|great|late|close|short)"
            r"|(?:after|for) (?:several|multiple|repeated|a few|many|a number of) (?:\w+ )?"
            r"(?:attempts|failures|tries|retries"
            r"|reports|violations|times|no-shows|cancellations|reminders)"
            r"|(?:an?|some) (?:certain|set|reasonable|small|limited|sufficient|minimum|maximum) "
            r"(?:number(?: of \w+)?|amount|size|limit"
            r"|threshold|fee|percentage|value|distance|level)|a (?:percentage|portion|fraction) of(?: \w+){1,2}"
            r"|(?:exceeds?|above|over|below|reach(?:es)?|passes) (?:a|the) (?:\w+ )?threshold"
            r"|(?:very |unusually )?(?:large|big|oversized|excessive|small(?= bal| amo| ord)) "
            r"(?:files?|orders?|amounts?|uploads?|exports?|imports?"
            r"|transactions?|payments?|refunds?|attachments?|transfers?|purchases?|groups?|requests?|balances?"
            r"|discounts?|claims?)"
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
            r"|regularly|promptly|in a timely \w+|as soon as possible|shortly(?: before| after)?|in good time"
            r"|well in advance|as long as (?:needed|necessary)|eventually|in due course"
            r"|(?:after|for) (?:prolonged|extended) \w+|soon after"
            r"|(?:close to|near) (?:the|its) (?:deadline|due date|start|expiry)|about to expire",
            "time",
        ),
        fires_on="Unpaid orders are cancelled after a while.",
        quiet_on="Unpaid orders are cancelled after a while. That wait is 30 minutes.",
    ),
    Rule(
        id="speed-without-number",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A promise of speed or freshness with no figure",
        title="“{thing}” has no figure to build to",
        message="“{thing}” is vague: it sets no measurable target, such as a response time in seconds. Different "
        "readings mean different designs, and no test can pass or fail it.",
        question="How many seconds is acceptable, for what share of requests, and under what load?",
        find=_unquantified(
            r"(?:be|is|are|feels?|stays?|remains?) (?:very |reasonably )?(?P<thing>fast|quick|snappy|performant"
            r"|instant)"
            r"|(?:load|respond|return|open|appear|render|complete|run|update|sync|finish)\w* (?:\w+ )?"
            r"(?:quickly|fast|instantly)"
            r"|(?:in |near[- ])real[- ]time|(?:quickly|fast) enough"
            r"|(?:low|minimal|acceptable|good|high) (?:latency|performance|delay)"
            r"|(?:no|without) noticeable (?:delay|lag)|performs? well|feels? responsive",
            "time",
        ),
        fires_on="Search must be fast.",
        quiet_on="Search must be fast: under 300 ms for 95% of queries.",
    ),
    Rule(
        id="scale-without-number",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A promise of capacity or availability with no figure",
        title="“{thing}” does not say how much",
        message="“{thing}” is vague: with no number for the load or limit, engineers cannot size the system or test "
        "it.",
        question="What is the most it must cope with, at launch and a year on?",
        find=_unquantified(
            r"(?:be|is) (?:highly )?scalable|(?:must|should|will) scale|highly available|high availability"
            r"|(?:handle|support|cope with)s? (?:an? )?(?:large|high|heavy|peak)(?: numbers? of| volumes? of)? \w+"
            r"|(?:unlimited|any number of) (?!times)\w+|of any (?:size|length)"
        ),
        fires_on="The service must handle high traffic.",
        quiet_on="The service must handle high traffic: 400 requests a second.",
    ),
    Rule(
        id="untestable",
        role="pm",
        tag="REQUIREMENT",
        severity="major",
        summary="A requirement that is a matter of taste, such as “must be intuitive”",
        title="Nobody can test “{thing}”",
        message="“{thing}” is subjective and not measurable, so two people can disagree for ever about whether this "
        "requirement is met.",
        question="What would someone see or measure that shows it is met?",
        find=_unexplained(
            r"(?:(?:must|should|shall|will|needs? to|has to) (?:be|feel|look)|is|are|feels?|looks?) (?:\w+ and |very )?"
            r"(?P<thing>intuitive|user[- ]friendly|easy to \w+|seamless|delightful|modern|robust|polished"
            r"|professional|effortless|frictionless)"
            r"|(?:must|should|shall) (?:be|feel|look) (?:easy|simple|secure|reliable|clean|smooth|relevant|accurate)"
            r"|works? (?:well|great|correctly|properly|smoothly|seamlessly|as expected)"
            r"|users (?:are (?:happy|satisfied)|love|like it)|(?:good|great) (?:user )?experience"
        ),
        fires_on="The editor must be intuitive.",
        quiet_on="The editor must be intuitive: 8 of 10 new users publish a page without help.",
    ),
    Rule(
        id="left-to-judgement",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="Behaviour left to the builder, such as “handled gracefully” or “where possible”",
        title="“{thing}” leaves the behaviour open",
        message="“{thing}” is vague about what actually happens, or when. Almost any result would pass, so there is "
        "nothing to test.",
        question="What exactly should happen, and in which cases?",
        find=_unexplained(
            r"handle[ds]? (?:\w+ ){0,3}(?:gracefully|appropriately|properly|accordingly|sensibly)|gracefully handles?"
            r"|(?:fails?|degrades?) gracefully|(?:as|where|when|if) appropriate"
            r"|(?:where|wherever) (?:possible|feasible)"
            r"|(?:appropriate|suitable) (?:action|error|message|measures|steps|handling)s?|the usual \w+"
            r"|(?:in line with|subject to) technical feasibility|industry[- ]standard \w+"
            r"|follows? (?:\w+ )?best practices?"
            r"|all (?:relevant|applicable|major|common) \w+"
        ),
        fires_on="Sync conflicts are handled gracefully.",
        quiet_on="Sync conflicts are handled gracefully: the newer edit wins and the older is kept in History.",
    ),
    Rule(
        id="open-list",
        role="engineer",
        tag="CONSTRAINT",
        severity="minor",
        summary="A list of things to build that ends in “etc.”",
        title="The list “{thing}” has no end",
        message="The list trails off, so its scope is open-ended: the work cannot be estimated or called complete.",
        question="What is the full list for this release?",
        find=_unexplained(
            r"(?:supports?|accepts?|includes?|exports?|imports?|filter\w*|integrates?|formats?)\b[^.]{0,80}?"
            r"(?P<thing>[\w-]+, [\w -]{1,25},? (?:etc|and so on|and more))"
        ),
        fires_on="The importer supports CSV, Excel, etc.",
        quiet_on="The importer supports CSV and Excel.",
    ),
)
