"""Steps that can go wrong, where the spec describes only success."""

from debate.backends.checklist.finders import gap
from debate.backends.checklist.rule import Rule

FAILURE = (
    r"fail\w*|declin\w+|errors?|retr(?:y|ies|ied)|time[ds]? ?outs?|unavailable|unreachable|outages?"
    r"|(?:is|are|goes) down"
    r"|fall(?:s|ing)? ?back|reject\w*|unsuccessful|invalid|bounce\w*|undeliver\w+|refus\w+"
    r"|(?:cannot|can't|could not|not|n't) (?:be )?(?:reach|respond|answer|deliver|go through|succeed|arrive"
    r"|available)\w*"
)

RULES = (
    Rule(
        id="payment-failure",
        role="qa",
        tag="ERROR_STATE",
        severity="major",
        summary="Money is taken or paid out, and nothing covers a failed payment",
        title="Nothing says what happens when the payment fails",
        message="The spec says “{thing}” and describes only success. Cards expire and payments get declined, and "
        "there is no failure path, retry or error message for that.",
        question="If the payment fails, what does the person see, is it tried again, and what do they keep meanwhile?",
        find=gap(
            r"(?:card|customer|user|account|method|member|subscriber|fee|wallet)s? (?:\w+ ){0,2}(?:is|are|will be) "
            r"(?:\w+ly )?"
            r"(?:charged|billed|debited)|charges? (?:the|their|a) (?:\w+ ){0,2}(?:card|method)"
            r"|pays? (?:by|with) (?:\w+ ){0,2}card"
            r"|payments? (?:is|are) (?:taken|collected|captured|processed)|(?:is|are) charged to"
            r"|(?:charges?|bills?|debits?) (?:the|their) (?:[\w']+ ){0,6}(?:card|wallet|account)",
            unless=FAILURE + "|insufficient|dunning|past due|unpaid",
            about=r"pay\w*|cards?|charg\w+|bill\w*|renew\w*|debit\w*|checkout",
        ),
        fires_on="The saved card is charged at renewal.",
        quiet_on="The saved card is charged at renewal. If it is declined, the plan is paused.",
        whole_spec=True,
    ),
    Rule(
        id="upload-limits",
        role="qa",
        tag="ERROR_STATE",
        severity="major",
        summary="People upload files, with no limit on size and no failure path",
        title="No size limit or failure path for uploads",
        message="The spec says “{thing}”, but sets no maximum file size and does not say what happens when a file is "
        "too large, of the wrong type or fails to upload.",
        question="Which file types and sizes are accepted, and what does someone see when theirs is not?",
        find=gap(
            r"(?:upload|attach)(?:es|s)? (?:[\w-]+ ){0,3}"
            r"(?:files?|photos?|images?|documents?|videos?|receipts?|PDFs?|CSV)",
            unless=rf"{FAILURE}|[\d.]+ ?[KMG]i?B|size|too large",
            about=r"upload\w*|attach\w*|files?|photos?|images?|documents?|videos?|receipts?|PDFs?|CSV",
        ),
        fires_on="Tenants can upload a photo of the damage.",
        quiet_on="Tenants can upload a photo of the damage. Photos over 10 MB are rejected.",
        whole_spec=True,
    ),
    Rule(
        id="partial-failure",
        role="qa",
        tag="ERROR_STATE",
        severity="major",
        summary="An import or bulk action, with nothing on what happens when part of it fails",
        title="What if “{thing}” fails halfway?",
        message="Some items can succeed while others are invalid or fail. The spec does not say whether a partial "
        "result is kept or rolled back, or how anyone learns of the errors.",
        question="If only some items go through, are they kept, and how does the person find and fix the rest?",
        find=gap(
            r"bulk[- ]\w+|\w+ in bulk|imports? (?:[\w-]+ ){0,4}(?:CSV|spreadsheet|rows|records|contacts)",
            unless=rf"{FAILURE}|partial\w*|skip\w*|roll\w* ?back|all or nothing|atomic\w*|validat\w+",
            about=r"bulk|import\w*|rows?|batch\w*|records?|items?",
        ),
        fires_on="Admins can import contacts from a spreadsheet.",
        quiet_on="Admins can import contacts from a spreadsheet. Invalid rows are skipped and listed.",
        whole_spec=True,
    ),
    Rule(
        id="job-failure",
        role="qa",
        tag="ERROR_STATE",
        severity="major",
        summary="Work runs in the background, and nothing covers its failing",
        title="Nothing says what happens if “{thing}” fails",
        message="This runs with nobody watching. If it fails or stops halfway, the spec has no retry, alert or error "
        "message, so people will wait for a result that never comes.",
        question="Is a failed run tried again, who is told, and what does the user see?",
        find=gap(
            r"(?:background|nightly|scheduled|daily|hourly|batch|cron|overnight) (?:\w+ )?"
            r"(?:job|task|run|sync|export|import)"
            r"|(?:generated|built|processed|prepared) (?:in the background|asynchronously|overnight)",
            unless=FAILURE,
            about=r"jobs?|tasks?|runs?|sync\w*|export\w*|import\w*|generat\w+|process\w*|batch",
        ),
        fires_on="The archive is built in the background and then emailed.",
        quiet_on="The archive is built in the background and then emailed. If the job fails, we email an apology.",
        whole_spec=True,
    ),
    Rule(
        id="refund-failure",
        role="qa",
        tag="ERROR_STATE",
        severity="major",
        summary="A refund or payout is sent, and nothing covers its failing",
        title="Nothing says what happens when the {thing} fails",
        message="The card may have expired or the account been closed, and the {thing} is then rejected. The spec has "
        "no failure path, so the money would be owed with nobody told.",
        question="If the {thing} fails, how else is it paid, and who follows it up?",
        find=gap(
            r"(?P<thing>refund|payout)(?:s|ed)? (?:[\w']+ ){0,5}to (?:the|their) (?:[\w']+ ){0,2}"
            r"(?:card|method|bank|account)",
            unless=FAILURE + "|closed|expired",
            about=r"refund\w*|payouts?",
        ),
        fires_on="The deposit is refunded to the original card.",
        quiet_on="The deposit is refunded to the original card. If the refund fails, we pay by bank transfer.",
        whole_spec=True,
    ),
    Rule(
        id="approval-stalls",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="A step waits for someone's approval, and nothing covers their never answering",
        title="Nothing says what happens if the approval never comes",
        message="The flow waits at “{thing}”. If the approver is away or does not respond, the request stays pending "
        "for ever: there is no timeout, reminder or escalation.",
        question="How long may a request wait, and what happens to it then?",
        find=gap(
            r"(?:must|needs? to|has to) (?:be approved|approve)"
            r"|(?:requires?|needs?|awaits?|pending|for) (?:[\w']+ ){0,2}approval"
            r"|approves? or (?:rejects?|declines?|den(?:y|ies))",
            unless=r"escalat\w+|expir\w+|remind\w*|time[ds]? ?out|lapses?|delegat\w+"
            r"|(?:within|after) \w+ (?:\w+ )?(?:hours?|days?)"
            r"|(?:not|n't|no|nobody) (?:\w+ )?(?:respon|act|answer|deci)\w*",
            about=r"approv\w+|requests?|pending|review\w*",
        ),
        fires_on="Each shift swap must be approved by a manager.",
        quiet_on="Each shift swap must be approved by a manager. A request expires after 2 days.",
        whole_spec=True,
    ),
    Rule(
        id="endless-retry",
        role="engineer",
        tag="APPROACH",
        severity="major",
        summary="Retries with no limit",
        title="The retries never stop",
        message="The spec says “{thing}” but sets no maximum number of attempts, so a failure that lasts is retried "
        "for ever and nobody hears of it.",
        question="How many times and how far apart, and what happens after the last attempt?",
        find=gap(
            r"(?:is|are|be) (?:automatically )?retried|(?:we|system|app|job|it) (?:will )?retr(?:y|ies)"
            r"|keeps? (?:re)?trying",
            unless=r"\d+|once|twice|three|five|times|gives? up|limit|next \w+",
            about=r"retr(?:y|ies|ied|ying)|attempts?",
        ),
        fires_on="A failed webhook is retried until it succeeds.",
        quiet_on="A failed webhook is retried 5 times, an hour apart.",
        whole_spec=True,
    ),
    Rule(
        id="message-undelivered",
        role="qa",
        tag="ERROR_STATE",
        severity="minor",
        summary="Someone must act on an email or text, and nothing covers its not being delivered",
        title="What if the {thing} is not delivered?",
        message="The next step depends on this {thing}. If it bounces or fails to send, the spec has no retry or "
        "fallback, and nobody finds out.",
        question="If it cannot be delivered, is it tried again or sent another way, and who is told?",
        find=gap(
            r"(?:sends?|sent|receives?|gets?)"
            r" (?:[\w'-]+ ){0,4}(?P<thing>email|SMS|text message)",
            beside=r"link|invit\w+|offer|confirm|accept|approve|claim",
            unless=rf"{FAILURE}|re-?sen[dt]\w*",
            about=r"e-?mail\w*|SMS|texts?|messages?|deliver\w*|invit\w+|notifications?|send\w*",
        ),
        fires_on="The next in line gets an email with a link to claim the place.",
        quiet_on="The next in line gets an email with a link to claim the place. If the email bounces, we phone.",
        whole_spec=True,
    ),
    Rule(
        id="code-never-arrives",
        role="qa",
        tag="ERROR_STATE",
        severity="major",
        summary="A code or link is sent, and nothing covers its not arriving",
        title="What if the {thing} never arrives?",
        message="People cannot go on without the {thing}, and messages get delayed or fail to be delivered. The spec "
        "has no resend or fallback.",
        question="Can the {thing} be sent again, how often, and is there another way in?",
        find=gap(
            r"(?:sends?|sent|emails?|texts?|receives?) (?:[\w-]+ ){0,4}"
            r"(?P<thing>(?:verification|confirmation|one-time|sign-in|login|magic|reset|\w+-digit) (?:code|link))",
            unless=rf"{FAILURE}|re-?sen[dt]\w*|again|(?:a new|another) (?:code|link|one)",
            about=r"codes?|links?|SMS|emails?|messages?",
        ),
        fires_on="We text a six-digit code to the new number.",
        quiet_on="We text a six-digit code to the new number. The code can be resent after a minute.",
        whole_spec=True,
    ),
)
