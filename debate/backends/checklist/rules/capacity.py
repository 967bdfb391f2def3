"""Promises that the design, as described, cannot keep."""

import re
from collections.abc import Iterator
from itertools import islice

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import phrases
from debate.backends.checklist.finders import along_with, any_of, asked_for, gap
from debate.backends.checklist.quantities import MEASURES, NUMBER, Quantity, quantities
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import topic

_MOST_SOURCES = 20
_LIVE = phrases(
    r"(?:in )?real[- ]time|immediately|instantly|(?:a |the )?live(?= (?!in|on|at)\w)"
    r"|always (?:up[- ]to[- ]date|current)"
    rf"|(?:within|last|under) (?:{NUMBER}|a) (?:seconds?|minutes?)|up[- ]to[- ]the[- ](?:second|minute)"
)
_SCHEDULE = (
    r"nightly|overnight|daily|hourly|once a (?:day|night)"
    rf"|(?:every|each) (?:night|morning|hour|{NUMBER} (?:hours|minutes))"
)
_BATCH = phrases(
    r"(?:nightly|overnight|daily|hourly) (?:\w+ )?(?:batch|job|sync|import|export|feed|refresh|file)"
    rf"|(?:sync|refresh|updat|import|recalculat|comput|report|poll|load|run|rebuil|arriv|check|send|fetch"
    rf"|upload)\w* (?:[\w']+ ){{0,6}}"
    rf"(?:{_SCHEDULE})"
)
_PERFECT = (
    r"100 ?% (?:uptime|availab\w+|accura\w+|reliab\w+|secure|deliver\w+|of the time)|(?:zero|no) false \w+"
    r"|zero (?:latency|errors|bugs|downtime|delay|risk)|(?:complete|perfect|total) accuracy|without ever \w+"
    r"|(?:prevents?|stops?) \w+ from \w+ing (?:\w+ )?any(?: other)? \w+|ensures? (?:that )?(?:no|nobody) \w+"
    r"|(?:will|must|can|shall) never (?:be (?:down|wrong|late|lost)|fail|go down|lose|miss|cause|trigger|harm)"
    r"(?: \w+){0,2}"
    r"|never (?:fails|goes down|loses|misses)|always (?:be )?(?:available|correct|accurate|arrives?|succeeds?)"
    r"|guarantee[ds]? (?:that |to )?\w+(?: \w+){0,3}|impossible (?:to|for) \w+|(?:recall|unsend)\w* \w+ (?:email|SMS)"
    r"|(?:detect|catch|prevent|stop|eliminate|identif[yi]|recogni[sz]e|predict)e?s? (?:all|every|any) \w+(?: of \w+)?"
    r"|(?:no|without(?: any)?) (?:mistakes|loss of quality)|(?:perfectly|completely|fully) (?:accurate|correct|secure)"
    r"|(?:exact|correct|accurate) (?:\w+ ){0,3}(?:every time|in (?:all|every) cases?)|error-free"
    r"|(?:prevents?|blocks?|cannot take) screenshots|(?:cannot|never) be (?:copied|photographed|forwarded|bypassed)"
)
_AT_ONCE = (
    r"immediate\w*|instant\w*|real[- ]time|at once|straight away|(?:that|the|same) (?:moment|instant)"
    rf"|(?:within|under|in|than|every) (?:{NUMBER}|a) ?(?:ms|(?:milli)?seconds?|minutes?)"
)
_PROMISES = (
    gap(
        along_with(
            r"offline|disconnected|airplane mode|(?:switched|turned|powered) off|out of (?:range|coverage)"
            r"|(?:no|without(?: an?| any)?) (?:\w+ )?(?:signal|connection|connectivity|network|coverage)",
            r"even|including|whether|regardless",
        ),
        beside=_AT_ONCE,
        why="With no connection, a device cannot receive or send a change, so “{beside}” is impossible.",
        promise="“{beside}” with no connection",
    ),
    gap(
        r"(?:of|for|on|over) any \w+|regardless of (?:the |its |their )?\w+|however (?:large|long|many|big)"
        r"|no matter (?:how|the) \w+|whatever (?:the|its|their) \w+|anywhere in the world|worldwide"
        r"|all [\d.,]+ (?:million|billion) \w+|every (?:email|SMS|message|notification) is delivered",
        beside=_AT_ONCE,
        why="The time taken grows with size and distance and depends on the connection, so “{beside}” cannot hold for "
        "the largest or slowest case.",
        promise="“{beside}” in every case",
    ),
    gap(
        _PERFECT,
        why="It depends on things that the product cannot know or control, so no real system achieves it.",
        promise="“{thing}”",
    ),
)
_SECONDS = {"second": 1, "sec": 1, "minut": 60, "min": 60, "hour": 3600, "day": 86_400}
_CALLS = topic("requests calls messages emails lookups records rows texts")


def _fast_enough(promise: str, schedule: str) -> bool:
    minutes = [re.search(r"(\d+) minute", each) for each in (promise, schedule)]
    return bool(minutes[0] and minutes[1] and int(minutes[0][1]) >= int(minutes[1][1]))


def _stale_source(document: Document) -> Iterator[Hit]:
    batches = list(islice(asked_for(document, _BATCH), _MOST_SOURCES))
    for sentence, promise in asked_for(document, _LIVE) if batches else ():
        for source, batch in batches:
            shared = topic(sentence.text) & topic(source.text) - topic(f"{promise} update minute")
            # What the schedule itself moves is a surer link than any other word that the two passages share.
            moved = topic(source.text.partition(batch)[0]) | topic(batch)
            linked = len(shared) >= 2 or (shared & moved and "mmediately" not in promise)
            if source is not sentence and linked and not _fast_enough(promise, batch):
                yield Hit(sentence, source, thing=promise, batch=batch)
                break


def _is_rate_limit(figure: Quantity) -> bool:
    return figure.per in _SECONDS and figure.dimension in _CALLS and figure.bound == "most" and figure.value > 0


def _too_slow(document: Document) -> Iterator[Hit]:
    figures = quantities(document)
    windows = {
        quantity.sentence: quantity
        for quantity in figures
        if quantity.dimension == "time" and not quantity.before.endswith("every ")
    }
    volumes = [
        quantity
        for quantity in figures
        if quantity.dimension not in MEASURES and quantity.value >= 500 and not quantity.per
    ]
    for rate in islice(filter(_is_rate_limit, figures), _MOST_SOURCES):
        for volume in volumes:
            window, needed = windows.get(volume.sentence), volume.value / rate.value * _SECONDS[rate.per]
            related = topic(document.near(rate.sentence, 1, 0)) & topic(volume.sentence.text)
            if window and related and needed > window.value and "batch" not in document.near(rate.sentence):
                took = f"{needed / 3600:,.0f} hours" if needed > 7200 else f"{needed / 60:.0f} minutes"
                limit = f"{rate.text} {re.split('[,.;]', rate.after)[0].strip()}"
                yield Hit(volume.sentence, rate.sentence, thing=volume.text, rate=limit, took=took, window=window.text)


RULES = (
    Rule(
        id="too-slow",
        role="engineer",
        tag="CONSTRAINT",
        severity="blocker",
        summary="A volume cannot get through a stated rate limit in the time allowed",
        title="{thing} would take about {took}",
        message="At the rate limit of {rate}, one at a time, {thing} take about {took}. The spec allows “{window}”, "
        "so this "
        "cannot be met as written.",
        question="Can the limit be raised or the work batched, or should the deadline move?",
        find=_too_slow,
        fires_on="The mailer allows 100 emails per minute.\n\nThe mailer reaches all 90,000 members within one hour.",
        quiet_on="The mailer allows 100 emails per minute.\n\nThe mailer reaches all 900 members within one hour.",
    ),
    Rule(
        id="live-from-batch",
        role="engineer",
        tag="CONSTRAINT",
        severity="blocker",
        summary="Something is promised at once, but its source is refreshed on a schedule",
        title="“{thing}” conflicts with “{batch}”",
        message="One passage promises “{thing}”, but another says “{batch}”. Data that arrives on a schedule is stale "
        "in between, so the design contradicts the promise.",
        question="How out of date may it be, or does the source have to become live?",
        find=_stale_source,
        fires_on="Shoppers see stock levels in real time. Stock comes from a nightly import.",
        quiet_on="Shoppers see stock levels in real time. Reviews come from a nightly import.",
    ),
    Rule(
        id="impossible-promise",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A promise that no system can keep, such as “100% uptime”",
        title="Nobody can guarantee {promise}",
        message="This promise is not feasible. {why}",
        question="What level is good enough, and what happens when it is missed?",
        find=any_of(*_PROMISES),
        fires_on="The gate scanner must have 100% uptime.",
        quiet_on="The gate scanner must have 99.9% uptime.",
        most=2,
    ),
)
