"""Ways in, and ways out for data, that nothing guards."""

from debate.backends.checklist.finders import gap
from debate.backends.checklist.rule import Rule

_PRIVATE = (
    r"address(?:es)?|phone numbers?|emails?|names?|dates? of birth|history|recordings?|salar\w+|notes|location"
    r"|passwords?|card|balance|records?|documents?|invoices?|photos?"
)

RULES = (
    Rule(
        id="open-to-all",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="Personal data is open to everyone, or shown with no sign-in",
        title="Personal data is exposed: “{thing}”",
        message="This passage has personal data and says “{thing}”. With no authentication or narrower permission, "
        "people who have no need of it can see it, which is a privacy risk.",
        question="Who really needs to see this, and how do they prove who they are?",
        who_knows="Security or privacy",
        find=gap(
            r"(?:without (?:(?:sign|logg)ing in|(?:a )?log-?in|authentication)"
            r"|no (?:log-?in|sign-in|authentication|password) (?:is )?(?:needed|required)"
            r"|publicly (?:accessible|visible)"
            r"|(?:available|visible|open|accessible) to (?:everyone|anyone|all (?:staff|employees|users)))",
            beside=_PRIVATE,
            unless=r"unguessable|signed (?:link|URL)|one-time|token|redact\w+|mask\w+|opts? in",
        ),
        fires_on="The delivery page opens without signing in and shows the buyer's address.",
        quiet_on="The delivery page opens without signing in and shows the parcel's progress.",
        whole_spec=True,
    ),
    Rule(
        id="guessable-key",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A record is opened by a number that others can guess or read",
        title="“{thing}” is all that guards the data",
        message="A number that is sequential or widely known can be guessed, and the spec has no authorisation "
        "check, so anyone could access someone else's record.",
        question="What stops one person from opening another's by changing the number?",
        who_knows="Security",
        find=gap(
            r"sequential (?:\w+ )?(?:IDs?|numbers?)|(?:URL|link|endpoint) "
            r"(?:takes|contains|includes|uses|ends (?:in|with))"
            r" (?:only |just )?(?:the|an?) (?:[\w']+ ){1,2}(?:ID|number)"
            r"|(?:entering|enters?|with) (?:only|just) (?:the|their|an?) (?:\w+ )?(?:ID|number|email)",
            unless=r"unguessable|random\w*|signed[- ]in|logged[- ]in|authenticat\w+|token",
            about=r"URLs?|links?|endpoints?|IDs?|numbers?",
        ),
        fires_on="The receipt link contains the order number.",
        quiet_on="The receipt link contains the order number. The link works only for the signed-in buyer.",
        whole_spec=True,
    ),
    Rule(
        id="impersonation",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="Staff can act as someone else, with no consent or audit trail",
        title="“{thing}” leaves no trace",
        message="This gives full access to another person's account, and the spec has no consent, limit or audit log "
        "for it, so misuse could not be detected.",
        question="Who may do this, what can they change, and where is it logged?",
        who_knows="Security",
        find=gap(
            r"(?:sign|log) in as (?:any|an?|the) \w+|impersonate(?: \w+){0,2}",
            unless=r"audit\w*|logged(?! in)|consent\w*|recorded",
        ),
        fires_on="Support can sign in as any customer.",
        quiet_on="Support can sign in as any customer. Each such visit is written to the audit log.",
        whole_spec=True,
    ),
    Rule(
        id="data-leaves",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="Personal data goes to logs, analytics or another company, with no safeguard",
        title="Personal data goes to {thing}",
        message="What is sent to {thing} can hold personal or sensitive data, and the spec has no consent, redaction "
        "or retention rule for that copy. It is a privacy risk.",
        question="Which fields really have to go there, and who has agreed to that?",
        who_knows="Privacy or legal",
        find=gap(
            r"(?:sent|sends?|shared?|included|written|writes?|logged|passed|forwarded)"
            r" (?:[\w',]+ ){0,8}?(?:to|with|in) (?P<thing>(?:the |our |an? )?(?:[\w-]+ )?"
            r"(?:analytics(?: vendor| provider| tool)?|logs?|third[- ]part(?:y|ies)|advertis\w+|partners|vendor))",
            beside=rf"{_PRIVATE}|full \w+|transcripts?",
            unless=r"redact\w+|mask\w+|anonymi[sz]\w+|pseudonym\w+|hashed|consent\w*|opts? in|strip\w+|DPA",
        ),
        fires_on="Each search is sent with the shopper's email to our analytics vendor.",
        quiet_on="Each search is sent with the shopper's email to our analytics vendor. The email is hashed first.",
        whole_spec=True,
    ),
    Rule(
        id="open-link",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A link gives access, and nothing expires or revokes it",
        title="Access by link never ends",
        message="The spec says “{thing}”, but the link has no expiry and nobody can revoke it. Once forwarded or "
        "leaked, it gives access for good.",
        question="When does the link expire, and who can switch it off?",
        who_knows="Security",
        find=gap(
            r"anyone (?:with|who has) (?:the|this|a) (?:link|URL)"
            r"|(?:public|shareable|share|magic|invite|invitation|download|reset) link",
            unless=r"expir\w+|revo[kc]\w+|valid for|disabl\w+|deactivat\w+|single[- ]use|stops? working|turn\w* off"
            r"|regenerat\w+|lasts?",
            about=r"links?|URLs?|tokens?|invit\w+|shar\w+",
        ),
        fires_on="Anyone with the link can open the report.",
        quiet_on="Anyone with the link can open the report. The owner can revoke the link.",
        whole_spec=True,
    ),
    Rule(
        id="guessable-code",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A short code gives access, with no limit on attempts",
        title="Nothing stops someone guessing the {thing}",
        message="A {thing} can be found by brute force, and the spec sets no rate limit or lockout on wrong attempts.",
        question="How many wrong attempts are allowed, and what happens then?",
        who_knows="Security",
        find=gap(
            r"(?:[4-8]|four|five|six)[- ]digit (?:\w+ )?(?:code|PIN)|one-time (?:code|password|passcode)",
            unless=r"attempts?|tries|guess\w*|rate[- ]limit\w*|lock(?:s|ed)? ?out|throttl\w+|wrong \w+",
        ),
        fires_on="The locker opens with a 4-digit PIN.",
        quiet_on="The locker opens with a 4-digit PIN. After 3 wrong attempts it stays shut for an hour.",
        whole_spec=True,
    ),
)
