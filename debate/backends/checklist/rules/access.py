"""Personal data, and ways in, that nothing guards."""

from debate.backends.checklist.finders import Finder, along_with, any_of, gap
from debate.backends.checklist.rule import Rule
from debate.backends.checklist.topics import ROLE

_SENSITIVE = (
    r"dates? of birth|birth ?dates?|(?:home|postal|IP) address(?:es)?|passports?|social security numbers?|SSNs?"
    r"|(?:national|government|photo|tax) IDs?|(?:ID|identity) documents?|(?:driver's|driving) licen[sc]es?"
    r"|bank (?:account|details)\w*|(?:medical|health|injury) (?:records?|history|data|information|conditions?|notes?)"
    r"|diagnos[ie]s|disabilit(?:ies|y (?:status|details|information))|religion|ethnicity|"
    r"medications?|salar(?:y|ies)|selfies?|biometric \w+|transcripts?|card numbers?"
    r"|(?:GPS|precise|live|exact) (?:location|position|coordinates)|location (?:history|data)|(?<=\w's )location"
    r"|(?:call|voice|audio|video|session|screen) recordings?"
)
_BEYOND_AN_ACCOUNT = (
    rf"{_SENSITIVE}|(?:phone|mobile|account) numbers?|(?:personal|contact) (?:data|details|information)"
)
_PERSONAL = rf"{_BEYOND_AN_ACCOUNT}|email address(?:es)?|full names?"
_PRIVATE = (
    rf"{_PERSONAL}|medical|address(?:es)?|history|recordings?|notes?|location"
    r"|passwords?|secrets?|credentials|PINs?|balances?|transactions?|tokens?|API keys?"
    r"|(?:\w+'s?|their) (?:\w+ )?"
    r"(?:email|record|document|message|result|code|answer|school|age|name(?!.*\b(?:rank|points|score|avatar)))s?"
)
_SEE = (
    r"(?:see|view|read|open|access|download|export|brows|search|watch|listen|look|show|display|list|includ|contain"
    r"|shar|receiv|appear|post|publish|attach|logg|writ|pass|forward|carr|reveal)"
    r"(?:e?[sd]?|ing|n|ten|y|ying|ie[sd]|[ai]ble)|sen[dt]s?|visible|available"
)
_STORED = r"(?:stor|collect|sav|record|captur|(?<!^to )keep|kept)\w*|log(?:s|ged)?(?![ -](?:in|on|out)\b)"
_TAKEN = rf"{_STORED}|(?:enter|upload|provid|ask|track|tak|scan|export|giv)\w*"
_GUARDED = (
    r"^Only|redact\w+|mask\w+|anonymi[sz]\w+|pseudonym\w+|hashed|consent\w*|opts? in|strip\w+|last (?:four|4)"
    r"|(?:never|not) (?:be )?(?:see|show|shar|includ|contain|reveal|visible)\w*"
)


def _exposed(audience: str, data: str, to: str, risk: str, verbs: str = _SEE) -> Finder:
    return gap(along_with(audience, verbs), beside=data, excuse=_GUARDED, to=to, risk=risk)


_EXPOSURES = (
    _exposed(
        r"(?:any|every)(?:one|body)(?! (?:with|who has) the link)|public(?:ly)?"
        r"|(?:whole|entire) (?:company|team|\w+ion)"
        r"|(?:all|any|every|other) (?:[\w-]+ )?"
        rf"(?:{ROLE}|colleague|participant|attendee|player|resident|follower|passenger)s?"
        r"|without (?:(?:sign|logg)ing in|(?:a )?(?:log|sign)-?in|authentication)"
        r"|no (?:log-?in|sign-in|authentication|password) (?:is )?(?:needed|required)",
        _PRIVATE,
        "Too many people can see the “{beside}”: “{thing}”",
        "With no narrower permission, people who have no need of it can see it",
    ),
    _exposed(
        r"analytics|(?:application|server|debug|error|request|to the) logs?|third[- ]part(?:y|ies)|advertis\w+"
        r"|marketing"
        r"|partners?|vendors?|sponsors?|employers?|train(?:ing)? (?:\w+ ){0,2}models?",
        _PRIVATE,
        "“{beside}” is passed on to {thing}",
        "The spec has no consent, redaction or retention rule for that copy",
        rf"{_SEE}|use[sd]?",
    ),
    gap(
        r"at all times|continuously|around the clock|off[- ](?:duty|shift)|outside (?:\w+ ){1,2}hours",
        beside=r"location|position|whereabouts|microphone|camera|keystrokes",
        excuse=_GUARDED,
        to="People are tracked “{thing}”",
        risk="It collects more than the feature needs, with no consent or way to switch it off",
    ),
    _exposed(
        r"(?:push )?notifications?|lock screen|SMS|text message|subject line|voicemail|URL|attachment|emailed",
        rf"{_SENSITIVE}|passwords?|results?|balances?",
        "“{beside}” leaves the product unprotected: “{thing}”",
        "Whoever sees that screen or message can read it without signing in",
    ),
    _exposed(
        rf"(?:support|service)(?: agents?| staff| team)|contractors?|(?<=\w's )(?:{_PERSONAL})(?=, | and )",
        _PRIVATE,
        "Someone else gets to see private details: “{beside}”",
        "Nothing limits that access to those who need it, while they need it",
    ),
    _exposed(
        r"can also (?:see|view)(?!.*\b(?:only|own)\b)",
        _SENSITIVE,
        "“{beside}” is shown to everyone who can open that view",
        "Nothing hides it from the viewers who have no need of it",
    ),
)
_KEPT_FOR_EVER = gap(
    _PERSONAL,
    # An account already holds a name and an email address, so to type or show one stores nothing new.
    beside=rf"{_STORED}|^(?=.*\b(?:{_BEYOND_AN_ACCOUNT})\b).*\b(?:{_TAKEN})",
    unless=r"retention|retain\w*|purg\w+|eras\w+|anonymi[sz]\w+|discard\w*|(?:not|never) (?:be )?(?:stor|ke[ep]|sav)\w+"
    r"|(?:kept|stored|keeps?) (?:\w+ ){0,4}(?:for \w+ (?:hours|days|months|years?)|until)"
    r"|(?:delet|remov)\w+ (?:\w+ ){0,4}(?:after|within|when|once|data|with the)",
    missing="how long to keep the {thing}",
    rule="retention",
)
_SEEN_BY_ANYONE = gap(
    _SENSITIVE,
    beside=_TAKEN,
    unless=r"only (?:[\w']+ ){1,6}(?:see|view|access|read|open)\w*|(?:visible|accessible|available|shown) only"
    r"|(?:restricted|visible) to|access (?:is|to|control)|permissions?|(?:can|cannot|never|can't) (?:see|view|open)s?",
    missing="who can see the {thing}",
    rule="access",
)

RULES = (
    Rule(
        id="data-exposed",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="Personal data reaches everyone, another company, a log or an unprotected message",
        title="{to}",
        message="This passage exposes personal or sensitive data. {risk}, which is a privacy risk.",
        question="Who really needs to see this, which fields, for how long, and who has agreed to that?",
        who_knows="Security or privacy",
        find=any_of(*_EXPOSURES),
        fires_on="The delivery page opens without signing in and shows the buyer's address.",
        quiet_on="The delivery page opens without signing in and shows a progress bar.",
        most=2,
    ),
    Rule(
        id="unguarded-access",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="A link that never expires, a key that can be guessed, or access with no check or trace",
        title="{hole}",
        message="The spec says “{thing}”, but {lack}. That invites misuse.",
        question="What limits this access, and who can end it?",
        who_knows="Security",
        find=any_of(
            gap(
                r"anyone (?:with|who has|holding) (?:the|this|a|that) (?:link|URL)"
                r"|(?:public|shareable|share|sharing|magic|invite|invitation|download|reset|permanent) (?:link|URL)",
                unless=r"(?<!not )(?<!never )expir\w+|revo[kc]\w+|valid for|disabl\w+|single[- ]use|stops? working"
                r"|turn\w* off|regenerat\w+|lasts?",
                about=r"links?|URLs?|tokens?|invit\w+",
                hole="Access by link never ends",
                lack="the link has no expiry and nobody can revoke it once it is forwarded or leaked",
            ),
            gap(
                r"(?:never|does not|do not) expires?|no expiry|indefinitely|for ?ever"
                r"|(?:removed|former|departed|ex-) ?\w+ (?:\w+ )?(?:keeps?|retains?|still)(?: \w+)?",
                beside=r"links?|access|tokens?|sessions?|keys?|signed in|passwords?|invit\w+",
                excuse=r"revo[kc]\w+",
                hole="Access never ends: “{thing}”",
                lack="nothing revokes it when it leaks, or when the person is no longer entitled to it",
            ),
            gap(
                r"sequential (?:\w+ )?(?:IDs?|numbers?)|(?:URL|link|endpoint) (?:takes|contains|includes|uses)"
                r" (?:only |just )?(?:the|an?) (?:[\w']+ ){1,2}(?:ID|number)|(?:enter\w*|with|using) (?:only |just )"
                r"(?:the|their|an?) (?:\w+ )?(?:ID|number|email|surname|name|date of birth)",
                unless=r"unguessable|random\w*|signed[- ]in|logged[- ]in|authenticat\w+|token",
                about=r"URLs?|links?|endpoints?|IDs?|numbers?",
                hole="Details that others can guess are all that guards the data",
                lack="others can know or guess that, and there is no authorisation check",
            ),
            gap(
                r"(?:[4-8]|four|five|six)[- ]digit (?:\w+ )?(?:code|PIN)|one-time (?:code|password|passcode)",
                unless=r"attempts?|tries|guess\w*|rate[- ]limit\w*|lock(?:s|ed)? ?out|throttl\w+|wrong \w+",
                hole="Nothing stops someone guessing the {thing}",
                lack="it sets no rate limit or lockout against brute force",
            ),
            gap(
                r"(?:sign|log) in as (?:any|an?|the) \w+|impersonate(?: \w+){0,2}",
                unless=r"audit\w*|logged(?! in)|consent\w*|recorded",
                hole="Acting as someone else leaves no trace",
                lack="it has no consent, limit or audit log for that",
            ),
            gap(
                r"without (?:[\w']+ ){0,3}(?:consent|approval|permission|knowledge|knowing|being (?:notified"
                r"|told|asked)"
                r"|verif\w+|re-?authenticat\w+|password)|no (?:\w+ )?(?:verification|consent) is (?:needed|required)",
                beside=r"can|may|(?:is|are) \w+ed",
                hole="No consent or check: “{thing}”",
                lack="that lets one person act on another's account, money or data with no consent or check",
            ),
            gap(
                r"(?:regardless of|whichever|whatever) (?:[\w']+ ){0,2}(?:roles?|permissions?|teams?|access)"
                rf"|(?:any|every) (?:[\w-]+ )?(?:{ROLE}) can (?:\w+,? ){{1,4}}(?:any|all|every) \w+",
                hole="Permissions do not apply: “{thing}”",
                lack="that bypasses the roles and restrictions that decide who may see or change what",
            ),
            gap(
                r"(?:including|even) (?:[\w-]+ ){0,4}(?:public|external|anonymous|former|outside|unverified) \w+",
                beside=r"read|write|edit|access|see|view|open|download",
                hole="Outsiders get the same access as insiders",
                lack="it does not keep these untrusted parties from reading or tampering with what others rely on",
            ),
        ),
        fires_on="Anyone with the link can open the report.",
        quiet_on="Anyone with the link can open the report. The owner can revoke the link.",
        most=2,
        whole_spec=True,
    ),
    Rule(
        id="personal-data",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="Personal data is collected, with no rule for how long it is kept or who can see it",
        title="Nothing says {missing}",
        message="The feature holds personal data (“{thing}”) with no {rule} rule, which privacy law usually requires.",
        question="What is the {rule} rule for it?",
        who_knows="Privacy or legal",
        find=lambda document: (*_KEPT_FOR_EVER(document), *_SEEN_BY_ANYONE(document)),
        fires_on="We store each applicant's phone number.",
        quiet_on="We store each applicant's phone number. It is deleted 90 days after the decision.",
        most=2,
        whole_spec=True,
    ),
)
