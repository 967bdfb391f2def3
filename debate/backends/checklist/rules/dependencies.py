"""What the feature leans on, and what cannot be built as promised."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import FILLER, phrases, stem
from debate.backends.checklist.finders import asked_for, gap, speaks_of
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.rules.failures import FAILURE
from debate.backends.checklist.topics import topic

_VENDORS = (
    "Stripe|PayPal|Adyen|Braintree|Plaid|Twilio|SendGrid|Mailchimp|Mailgun|Salesforce|HubSpot|Zendesk|Workday|NetSuite"
    "|QuickBooks|Xero|DocuSign|Okta|Auth0|Shopify|OpenAI|Google (?:Maps|Calendar)|Slack|Jira"
)
_CALL = phrases(
    r"(?:calls?|calling|quer(?:y|ies)|via|through|from|(?:sen[dt]s?|push(?:es|ed)?|post(?:s|ed)?|submit(?:s|ted)?"
    r"|sync(?:s|ed)?|pass(?:es|ed)?|export(?:s|ed)?|verified|checked|validated)(?: [\w']+){0,5} (?:to|with)|against"
    r"|using|by) (?:the |an? |our |their )?"
    rf"(?P<thing>(?-i:{_VENDORS})|(?:[\w'-]+ ){{1,2}}(?:API|gateway|provider|processor|service|server)"
    r"|(?:external|third-party|partner|payroll|billing|accounting|HR) (?:\w+ )?system|CRM|ERP)"
)
_CALL_BY_NAME = re.compile(
    r"\b(?:[Ww]e call|calls|(?:synced|syncs|pushed|pushes)(?: [a-z]+){0,3} (?:to|with)) (?:the (?:\w+'s )?)?"
    r"(?P<thing>[A-Z]\w+)"
)
_FAILURE = phrases(FAILURE)
_UNNAMED = phrases(
    r"(?:an?|some) (?P<thing>(?:third[- ]party|external|outside) (?:[\w-]+ ){0,2}?"
    r"(?:service|provider|vendor|API|system|tool|partner|library)|(?:another|other) team)"
)
_NOT_READY = phrases(
    r"(?:upcoming|planned|forthcoming) (?:[\w-]+ ){0,2}(?:API|service|platform|system)"
    r"|(?:API|service|platform|system|endpoint),? \(?(?:which |that )?(?:is )?(?:still |currently )?"
    r"(?:being (?:built|developed)|in development|under development|does not exist yet"
    r"|not yet (?:built|available|live))"
)
_LIVE = phrases(r"(?:in )?real[- ]time|immediately|instantly|always (?:up[- ]to[- ]date|current)|within \w+ seconds")
_BATCH = phrases(
    r"(?:nightly|overnight|daily|hourly) (?:\w+ )?(?:batch|job|sync|import|export|feed|refresh)"
    r"|(?:sync|refresh|updat|import|recalculat|comput)\w* "
    r"(?:nightly|overnight|daily|hourly|once a day|every (?:night|hour|\d+ (?:hours|minutes)))"
)
_PERFECT = phrases(
    r"100 ?% (?:uptime|availab\w+|accura\w+|reliab\w+|secure|deliver\w+)|never (?:fails?|goes down|go down|be down)"
    r"|zero (?:latency|errors|bugs|false \w+)|(?:must|will|shall) always be available|guarantee[ds]? delivery"
)


def _unguarded_calls(document: Document) -> Iterator[Hit]:
    seen = set()
    for sentence, service in islice(chain(asked_for(document, _CALL), asked_for(document, _CALL_BY_NAME)), 20):
        words = [word for word in service.split() if word.lower() not in FILLER]
        names = [stem(word) for word in words]
        if (
            names[0] in seen
            or len(words) < len(service.split())
            or re.match("(?i)customer|self|standard|stable|same|terms", words[0])
        ):
            continue
        seen.add(names[0])
        about = phrases("|".join(rf"{re.escape(name)}\w*" for name in [*names, "third-party", "external"]))
        if not speaks_of(document, _FAILURE, about) and not _FAILURE.search(document.near(sentence, 0, 2)):
            yield Hit(sentence, thing=service)


def _unnamed(document: Document) -> Iterator[Hit]:
    for sentence, thing in asked_for(document, _UNNAMED):
        if not re.search(r"[(:,] ?[A-Z]|(?<=[a-z] )[A-Z][a-z]", document.near(sentence, 0, 1).partition(thing)[2]):
            yield Hit(sentence, thing=thing)


def _not_ready(document: Document) -> Iterator[Hit]:
    for sentence, thing in asked_for(document, _NOT_READY):
        if not re.search(r"(?i)\b(?:until|if it|fall ?back|meanwhile|slips?|due)\b", document.near(sentence)):
            yield Hit(sentence, thing=thing)


def _stale_source(document: Document) -> Iterator[Hit]:
    batches = list(islice(asked_for(document, _BATCH), 20))
    for sentence, promise in asked_for(document, _LIVE) if batches else ():
        for source, batch in batches:
            shared = topic(sentence.text) & topic(source.text) - topic(f"{promise} {batch} update")
            if source is not sentence and len(shared) >= (1 if "real" in promise else 2):
                yield Hit(sentence, source, thing=promise, batch=batch)
                break


def _perfection(document: Document) -> Iterator[Hit]:
    return (Hit(sentence, thing=promise) for sentence, promise in asked_for(document, _PERFECT))


RULES = (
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
        id="outside-call-failure",
        role="engineer",
        tag="DEPENDENCY",
        severity="major",
        summary="A call to another system, with no failure path",
        title="No plan for when “{thing}” is down",
        message="This step depends on “{thing}”, and the spec does not say what happens when that call fails, times "
        "out or is unavailable. There is no retry, fallback or error to show.",
        question="If “{thing}” does not answer, what does the user see, and is the step retried, queued or dropped?",
        find=_unguarded_calls,
        fires_on="The postcode is checked against the address lookup service.",
        quiet_on="The postcode is checked against the address lookup service. If that times out, we accept it as "
        "typed.",
    ),
    Rule(
        id="unnamed-dependency",
        role="engineer",
        tag="DEPENDENCY",
        severity="major",
        summary="An outside service or team is needed but not named",
        title="Which “{thing}”?",
        message="The feature depends on an unnamed “{thing}”. Its cost, limits and lead time cannot be checked until "
        "it is chosen.",
        question="Which one is it, who owns the relationship, and is it already agreed?",
        find=_unnamed,
        fires_on="Passports are checked by a third-party provider.",
        quiet_on="Passports are checked by a third-party provider (Veriff).",
    ),
    Rule(
        id="dependency-not-ready",
        role="engineer",
        tag="DEPENDENCY",
        severity="major",
        summary="The feature needs something that is not built yet, with no date or fallback",
        title="It depends on something unfinished: “{thing}”",
        message="This dependency does not exist yet, and the spec gives no date or fallback. If it slips, so does "
        "the launch.",
        question="When is it due, who has committed to that, and what ships if it is late?",
        find=_not_ready,
        fires_on="Prices come from the upcoming catalogue API.",
        quiet_on="Prices come from the upcoming catalogue API. Until it ships, we read the old price table.",
    ),
    Rule(
        id="impossible-promise",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A promise that no system can keep, such as “100% uptime”",
        title="“{thing}” cannot be guaranteed",
        message="No real system achieves “{thing}”. An unrealistic target hides the real one, and leaves failures "
        "without a plan.",
        question="What level is good enough, and what happens when it is missed?",
        find=_perfection,
        fires_on="The gate scanner must have 100% uptime.",
        quiet_on="The gate scanner must have 99.9% uptime.",
    ),
    Rule(
        id="existing-data",
        role="engineer",
        tag="APPROACH",
        severity="major",
        summary="Something is replaced or newly required, with nothing on what exists already",
        title="“{thing}”: what happens to what is already there?",
        message="The spec says “{thing}”, but has no migration for existing users and records. That is often more "
        "work than the feature itself.",
        question="Are existing records converted, left as they are or removed, and when?",
        find=gap(
            r"replaces? the (?:current|existing|old|legacy)(?: [\w-]+){1,2}|(?:is|are) now (?:required|mandatory)"
            r"|new (?:required|mandatory) field",
            unless=r"migrat\w+|backfill\w*|grandfather\w*|converted|carr(?:y|ied) over"
            r"|existing \w+ (?:are|keep|will|stay|remain)",
        ),
        fires_on="Labels replace the current folder system.",
        quiet_on="Labels replace the current folder system. Each folder is migrated to a label.",
        whole_spec=True,
    ),
)
