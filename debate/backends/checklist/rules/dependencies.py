"""What the feature leans on, and what cannot be built as promised."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import FILLER, phrases, stems
from debate.backends.checklist.finders import asked_for, gap, speaks_of
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.rules.failures import FAILURE

_VENDORS = (
    "Stripe|PayPal|Adyen|Braintree|Plaid|Twilio|SendGrid|Mailchimp|Mailgun|Salesforce|HubSpot|Zendesk|Workday|NetSuite"
    "|QuickBooks|Xero|DocuSign|Okta|Auth0|Shopify|OpenAI|Google (?:Maps|Calendar)|Slack|Jira|Zoom|Microsoft "
    "Graph|Outlook|Mapbox|Firebase|Intercom|SAP"
)
_SYSTEM = (
    r"(?:[\w'-]+ ){1,2}(?:API|gateway|provider|processor|service|server|vendor(?:'s \w+)?)|CRM|ERP|LMS|HRIS"
    r"|(?:external|third-party|partner|payroll|billing|accounting|HR|warehouse|legacy) (?:\w+ )?system"
    rf"|(?-i:{_VENDORS}|(?<!the )[A-Z][a-z]+[A-Z][a-z]+)"
)
_CALL = phrases(
    r"(?:calls?|calling|quer(?:y|ies)|asks?|via|through|from|against|using|by"
    r"|(?:sen[dt]|push|post|submit|sync|pass|export|verif|check|validat|creat|writ|forward)\w*(?: [\w']+){0,5}"
    rf" (?:to|with|in)|creates? an?) (?:the |an? |our |their )?(?P<thing>{_SYSTEM})"
)
_ANSWER = phrases(
    rf"(?:the|our|an?) (?P<thing>{_SYSTEM}) (?:then )?(?:returns|provides|supplies|sends|checks|calculates|confirms"
    r"|scores)"
)
_CALL_BY_NAME = re.compile(
    r"\b(?:[Ww]e call|calls|(?:fetch|pull|look|retriev|import|read)\w*(?: [a-z/]+){0,4} from"
    r"|(?:synced|syncs|pushed|pushes)(?: [a-z]+){0,3} (?:to|with)) (?:the (?:\w+'s )?)?"
    r"(?P<thing>[A-Z]\w+(?: [A-Z]\w+)?)\b(?! (?:tab|page|screen|menu|file|list))"
)
_NOT_A_SYSTEM = phrases(
    r"customer|self|standard|stable|same|terms|CSV|Excel|Settings|GitHub|JavaScript|WhatsApp|LinkedIn|YouTube"
)
_ANY_SYSTEM = stems("API gateway provider processor service server vendor system")
_FAILURE = phrases(FAILURE)
_OUTAGE = phrases(
    r"(?:it|that|this|call|request|lookup) (?:fails|is (?:down|unavailable))|times? out|otherwise|fall\w* ?back"
)
_MOST_CALLS = 30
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


def _unguarded_calls(document: Document) -> Iterator[Hit]:
    calls = chain.from_iterable(asked_for(document, each) for each in (_CALL, _ANSWER, _CALL_BY_NAME))
    subject = " ".join(each.text for each in document.headings[:1])
    seen: set[str] = set()
    for sentence, words in islice(calls, _MOST_CALLS):
        system = " ".join(word for word in words.split() if word.lower() not in FILLER)
        names = stems(system) - _ANY_SYSTEM
        if not names or names & seen or _NOT_A_SYSTEM.match(system) or system in subject:
            continue
        seen |= names
        # "If the provider is down" can only mean this one where the spec has no other.
        last = system.split()[-1]
        about = phrases("|".join([*(rf"{name}\w*" for name in sorted(names)), f"the {re.escape(last)}", "external"]))
        following = document.everything[sentence.index : sentence.index + 3]
        beside = any(each.block == sentence.block and _OUTAGE.search(each.text) for each in following)
        if not beside and not speaks_of(document, _FAILURE, about):
            yield Hit(sentence, thing=system)


def _unnamed(document: Document) -> Iterator[Hit]:
    for sentence, thing in asked_for(document, _UNNAMED):
        if not re.search(r"[(:,] ?[A-Z]|(?<=[a-z] )[A-Z][a-z]", document.near(sentence, 0, 1).partition(thing)[2]):
            yield Hit(sentence, thing=thing)


def _not_ready(document: Document) -> Iterator[Hit]:
    for sentence, thing in asked_for(document, _NOT_READY):
        if not re.search(r"(?i)\b(?:until|if it|fall ?back|meanwhile|slips?|due)\b", document.near(sentence)):
            yield Hit(sentence, thing=thing)


RULES = (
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
