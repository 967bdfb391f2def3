"""What the feature leans on, and what cannot be built as promised."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import FILLER, phrases, stems
from debate.backends.checklist.finders import any_of, asked_for, gap, speaks_of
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
    r"|(?:[\w'-]+ )?(?:carrier|printer|model|authority|registry|insurer|bureau|ledger|warehouse|bank(?=[.,]))"
    rf"|(?-i:{_VENDORS}|(?<!the )[A-Z][a-z]+[A-Z][a-z]+)"
)
_CALL = phrases(
    r"(?:calls?|calling|quer(?:y|ies)|asks?|via|through|from|against|using|by"
    r"|(?:sen[dt]|push|post|submit|sync|pass|export|verif|check|validat|creat|writ|forward|look|request|call)\w*"
    rf"(?: [\w']+){{0,5}} (?:to|with|in)|creates? an?) (?:the |an? |our |their )?(?P<thing>{_SYSTEM})"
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
    r"no|customer|cloud|self|standard|stable|same|terms|CSV|Excel|Settings|GitHub|JavaScript|WhatsApp|LinkedIn|YouTube"
)
_ANY_SYSTEM = stems("API gateway provider processor service server vendor system")
_FAILURE = phrases(FAILURE)
_OUTAGE = phrases(
    r"(?:it|that|this|call|request|lookup) (?:fails|is (?:down|unavailable))|times? out|otherwise|fall\w* ?back"
)
_MOST_CALLS = 30
_UNNAMED = phrases(
    r"(?:an?|some|the|our) (?P<thing>(?:third[- ]party|external|outside|upcoming|planned) (?:[\w-]+ ){0,2}?"
    r"(?:service|provider|vendor|API|system|tool|partner|library))|(?:another|a different) team"
    r"|(?:rel(?:y|ies)|depends?) on (?:the|an?) (?:new|future) (?-i:[a-z]+ )?(?:platform|service|system|API|feed)"
    r"|(?:pull|fetch|import|obtain|sourc|sync|retriev|suppli|provid|com|flow|arriv|check|verifi|tak)(?:e|e?s|e[dn])?"
    r" (?:[\w-]+ ){0,3}(?:from|by|through|against|with) (?:the |an? |our |their |each )?(?-i:[a-z'-]+ ){0,2}"
    r"(?-i:system|records|feed|database|source|regist(?:ry|er)|partner|provider|supplier|vendor|bureau)s?"
    r"|(?:\w+ ){1,2}(?:once|when) (?:it|that) is (?:built|launched|live)|(?:\w+ ){2}(?:being built|in development)"
)
_BOUGHT_IN = (
    r"SMS|text messages?|we text|phone calls?|(?:exchange|tax|live|market) rates?"
    r"|address(?:es)? (?:is|are) (?:validated|verified)|address (?:lookup|validation)"
    r"|(?:credit|identity|background) checks?|(?:machine|automatically) translat\w+|(?:translated"
    r"|transcribed) (?:automatically|into)"
    r"|weather|live traffic|geocod\w+|e-?signatures?|(?:virus|malware) scan\w*|scanned for \w+|payroll|(?:by"
    r"|in the) post"
    r"|OCR|fac(?:e|ial) (?:recognition|match\w*)|market (?:prices?|data)|shipping labels?"
)
_SUPPLIER = rf"providers?|vendors?|gateway|supplier|API|integration|existing \w+ (?:service|system)|(?-i:{_VENDORS})"


def _unguarded_calls(document: Document) -> Iterator[Hit]:
    calls = chain.from_iterable(asked_for(document, pattern) for pattern in (_CALL, _ANSWER, _CALL_BY_NAME))
    subject = " ".join(sentence.text for sentence in document.headings[:1])
    seen: set[str] = set()
    for sentence, words in islice(calls, _MOST_CALLS):
        system = " ".join(word for word in words.split() if word.lower() not in FILLER)
        names = stems(system) - _ANY_SYSTEM
        if not names or names & seen or _NOT_A_SYSTEM.search(words) or system in subject:
            continue
        seen |= names
        # "If the provider is down" can only mean this one where the spec has no other.
        last = system.split()[-1]
        about = phrases("|".join([*(rf"{name}\w*" for name in sorted(names)), f"the {re.escape(last)}", "external"]))
        following = document.everything[sentence.index : sentence.index + 3]
        beside = any(other.block == sentence.block and _OUTAGE.search(other.text) for other in following)
        if not beside and not speaks_of(document, _FAILURE, about):
            yield Hit(sentence, thing=system)


def _unnamed(document: Document) -> Iterator[Hit]:
    for sentence, thing in asked_for(document, _UNNAMED):
        if "existing" not in thing and not re.search(
            r"[(:,] ?[A-Z]|(?<=[a-z] )[A-Z][a-z]", sentence.text.partition(thing)[2]
        ):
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
        title="Unnamed dependency: “{thing}”",
        message="“{thing}” relies on an outside service, system or team that the spec never identifies. The cost, "
        "coverage, limits and lead time of that dependency cannot be checked until it is named.",
        question="Which one is it, who owns the relationship, and is it already agreed?",
        find=any_of(_unnamed, gap(_BOUGHT_IN, unless=_SUPPLIER)),
        fires_on="Passports are checked by a third-party provider.",
        quiet_on="Passports are checked by a third-party provider (Veriff).",
    ),
)
