"""Steps and calls that can go wrong, where the spec describes only success."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import FILLER, phrases, stems
from debate.backends.checklist.rule import Finder, Hit, Rule, any_of, asked_for, gap, speaks_of

_FAILURE = (
    r"fail\w*|errors?|retr(?:y|ies|ied)|time[ds]? ?outs?|unavailable|unreachable|outages?|(?:is|are|goes) down"
    r"|(?:is|runs) (?:full|out)|fall(?:s|ing)? ?back|unsuccessful|bounce\w*|undeliver\w+|interrupt\w+"
    r"|corrupt\w*|resum\w+"
    r"|(?:cannot|can't|could not|not|n't) (?:be )?(?:reach|respond|answer|deliver|go through|succeed|arrive|complete"
    r"|available)\w*"
)
_REFUSAL = r"declin\w+|reject\w*|refus\w+|invalid|insufficient|past due|unpaid|skipped"
_RECONNECTS = r"reconnect\w*|back online|(?:connection|signal|network) (?:returns|is (?:back|restored))"
_MONEY = r"(?:card|wallet|method|bank|account|amount|money|funds|fee|balance|total|deposit|difference)s?"
_ACT = (
    r"(?:creat|delet|cancel|issu|releas|reserv|send|post|book|activat|deactivat|revok|provision|install|restart|unlock"
    r"|debit|credit|charg|refund|call|publish|generat|remov|writ|plac|deduct)e?s?"
    r"(?= (?:the|an?|it|them|its|their|each)\b)"
)
_HOW = r"(?:then |\w+ly )?"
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
_FAILED = phrases(_FAILURE)
_OUTAGE = phrases(
    r"(?:it|that|this|call|request|lookup) (?:fails|is (?:down|unavailable))|times? out|otherwise|fall\w* ?back"
)
_MOST_CALLS = 30


def _done(verbs: str) -> str:
    """The verbs as a step that the product takes, and not as a noun or as something that a person may do."""
    return (
        rf"(?:(?:we|then|and|will|must) {_HOW}(?:{verbs})e?s?|(?<!the )(?<!their )(?<!of )(?:{verbs})e?s)"
        rf" (?:the|an?|each|every|all|any|its|their|it|them)(?: (?!and|to|in|on|of)[\w'-]+){{0,2}}"
        rf"|(?:[\w-]+ )?(?:is|are|will be) {_HOW}(?:{verbs})e?d"
    )


def _step(name: str, trigger: str, about: str, how: str, beside: str = "") -> Finder:
    # A person who declines an invitation did receive it.
    unless = _FAILURE if name == "message" else f"{_FAILURE}|{_REFUSAL}"
    if name in ("upload", "download", "sync", "submission"):
        unless += f"|{_RECONNECTS}"
    return gap(trigger, beside=beside, unless=unless, about=rf"(?:{about})\w*", step=name, how=how)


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
        if not beside and not speaks_of(document, _FAILED, about):
            yield Hit(sentence, thing=system)


_STEPS = (
    _step(
        "payment",
        _done("charg|bill|debit") + r"|pays? (?:by|with) (?:\w+ ){0,2}card|payments? (?:is|are) (?:taken|\w+ed)"
        r"|(?:take|collect|capture)s? (?:\w+ ){0,2}payment|by direct debit|renews? automatically",
        "pay|card|charg|bill|renew|debit|checkout",
        "be declined, for lack of funds or an expired card",
    ),
    _step(
        "transfer",
        _done("transfer|transferr|mov|withdraw|deposit|credit|collect") + r"|(?:is|are) paid (?:out|into|to)",
        "transfer|mov|withdr|deposit|credit|payout|collect|funds",
        "be rejected, for lack of funds or a closed account, or go through on one side only",
        beside=r"money|funds|amount|bank|payouts?|earnings|balance|[$€£]\d+",
    ),
    _step(
        "refund",
        r"refund(?:s|ed)? (?:(?:[\w']+ ){0,5}to (?:the|their)|the original) (?:[\w']+ ){0,2}" + _MONEY,
        "refund",
        "be rejected, because the card has expired or the account is closed",
    ),
    _step(
        "save",
        r"(?:written|saved|stored|cached) (?:on|to) the (?:device|phone|disk)(?:'s \w+ \w+)?",
        "storage|space|disk|writ|sav",
        "run out of storage space",
    ),
    _step("download", _done("download"), "download", "be interrupted, run out of space or arrive corrupt"),
    _step(
        "upload",
        _done("upload") + r"|(?:upload|attach)(?:es|s)? (?:[\w-]+ ){0,3}(?:file|photo|image|document|video|PDF)s?",
        "upload|attach|file|photo|image|document|video",
        "be cut off or refused",
    ),
    _step(
        "import",
        _done("import|migrat") + r"|imports? (?:[\w-]+ ){0,4}(?:CSV|spreadsheet|rows|records|contacts)",
        "import|migrat|row",
        "meet invalid rows and stop halfway, with some records saved and others not",
    ),
    _step(
        "export",
        _done("generat|export|render|convert"),
        "generat|export|render|conver",
        "time out or produce a broken file",
        beside=r"PDFs?|CSV|files?|reports?|archive|invoices?|statements?|videos?",
    ),
    _step("command", r"sends? (?:an?|the) (?:\w+ )?command", "command", "be lost or go unanswered"),
    _step("sync", _done("sync|synchroni[sz]"), "sync", "lose its connection and leave the two sides different"),
    _step(
        "submission",
        r"(?:submit|sav)\w+ (?:\w+ ){0,3}automatically|(?:automatically |auto-?)(?:submit|sav)\w+"
        r"|(?:sent|saved|submitted|posted) to (?:the|our) server",
        "submi|sav|autosav|connection|network|offline",
        "meet a dropped connection or a server error, and the work is then lost",
    ),
    _step(
        "background job",
        r"(?:background|nightly|scheduled|daily|hourly|batch|cron|overnight) (?:\w+ )?(?:job|task|run|sync|export)"
        r"|\w+ed (?:in the background|asynchronously)|" + _done("transcod|transcrib|provision"),
        "job|task|run|sync|export|generat|process|batch|trans|print|install|provision",
        "crash or stop halfway with nobody watching",
    ),
    _step(
        "message",
        r"(?:sends?|sent|receives?|gets?) (?:[\w'-]+ ){0,4}(?:email|SMS|text message|code|link)"
        r"|we (?:text|email) (?:[\w'-]+ ){0,3}(?:code|link)|(?:is|are) (?:emailed|texted)",
        "e-?mail|SMS|text|message|deliver|invit|notif|send|code|link",
        "bounce or never be delivered, and the next step depends on it",
        beside=r"link|code|invit\w+|offer|confirm|accept|claim|waits?|urgent\w*",
    ),
    gap(
        rf"(?<!to ){_ACT} (?:[\w',-]+ ){{1,10}}(?:and|then) {_ACT}(?: (?!and|to|in|on|of|with|for)[\w'-]+){{1,3}}",
        excuse=rf"{_FAILURE}|atomic\w*|transaction|roll\w* ?back|can|may",
        step="second step",
        how="fail after the first has gone through, which leaves the job half done",
    ),
)


RULES = (
    Rule(
        id="step-failure",
        role="qa",
        tag="ERROR_STATE",
        severity="major",
        summary="A payment, transfer, upload, import, job or message with no failure path",
        title="Nothing says what happens when the {step} fails",
        message="The spec says “{thing}” and describes only success. The {step} can {how}. There is no failure path, "
        "retry or error message for that.",
        question="If the {step} fails, what does the person see, is it tried again, and what state are things left in?",
        find=any_of(*_STEPS),
        fires_on="The saved card is charged at renewal.",
        quiet_on="The saved card is charged at renewal. If it is declined, the plan is paused.",
        most=3,
        whole_spec=True,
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
)
