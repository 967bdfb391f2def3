"""Steps that can go wrong, where the spec describes only success."""

from debate.backends.checklist.finders import Finder, any_of, gap
from debate.backends.checklist.rule import Rule

FAILURE = (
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


def _done(verbs: str) -> str:
    """The verbs as a step that the product takes, and not as a noun or as something that a person may do."""
    return (
        rf"(?:(?:we|then|and|will|must) {_HOW}(?:{verbs})e?s?|(?<!the )(?<!their )(?<!of )(?:{verbs})e?s)"
        rf" (?:the|an?|each|every|all|any|its|their|it|them)(?: (?!and|to|in|on|of)[\w'-]+){{0,2}}"
        rf"|(?:[\w-]+ )?(?:is|are|will be) {_HOW}(?:{verbs})e?d"
    )


def _step(name: str, trigger: str, about: str, how: str, beside: str = "") -> Finder:
    # A person who declines an invitation did receive it.
    unless = FAILURE if name == "message" else f"{FAILURE}|{_REFUSAL}"
    if name in ("upload", "download", "sync", "submission"):
        unless += f"|{_RECONNECTS}"
    return gap(trigger, beside=beside, unless=unless, about=rf"(?:{about})\w*", step=name, how=how)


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
        excuse=rf"{FAILURE}|atomic\w*|transaction|roll\w* ?back|can|may",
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
)
