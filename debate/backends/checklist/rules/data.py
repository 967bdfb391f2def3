"""Personal data, and ways in that nothing guards."""

from debate.backends.checklist.finders import gap
from debate.backends.checklist.rule import Rule

_SENSITIVE = (
    r"dates? of birth|birth ?dates?|(?:home|postal|IP) address(?:es)?|passports?(?: numbers?)?"
    r"|social security numbers?|SSNs?"
    r"|(?:national|government|photo|tax) IDs?|(?:ID|identity) documents?|(?:driver's|driving) licen[sc]es?"
    r"|bank (?:account|details)\w*"
    r"|(?:medical|health) (?:records?|history|data|information|notes?|conditions?)|diagnos[ie]s|salar(?:y|ies)|selfies?"
    r"|(?:GPS|precise|live) (?:location|position|coordinates)|location (?:history|data)|(?<=\w's )location"
    r"|biometric \w+|fingerprints?"
    r"|(?:call|voice|audio|video|session) recordings?|transcripts?|card numbers?|lab results?"
)
_PERSONAL = rf"{_SENSITIVE}|phone numbers?|email address(?:es)?|personal (?:data|details|information)"
_TAKEN = r"(?:stor|collect|sav|record|captur|log|keep|enter|upload|provid|ask|track|tak|scan|export|show)\w*"


def _collected(data: str) -> str:
    after_the_verb = rf"(?={_TAKEN})[^.;]{{1,120}}?\b"
    before_the_verb = r"(?=[^.;]{1,80} (?:is|are) (?:stored|saved|logged|kept|collected))"
    return rf"(?:{after_the_verb}|{before_the_verb})(?P<thing>{data})"


RULES = (
    Rule(
        id="retention",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="Personal data is collected, with no rule for how long it is kept",
        title="No retention rule for personal data: {thing}",
        message="The feature holds personal data (“{thing}”), and the spec never says how long it is kept or when it "
        "is deleted. Privacy law usually requires a retention period.",
        question="How long is it kept, and what deletes it?",
        who_knows="Privacy or legal",
        find=gap(
            _collected(_PERSONAL),
            unless=r"retention|retain\w*|purg\w+|eras\w+|anonymi[sz]\w+"
            r"|(?:not|never) (?:be )?(?:stored?|kept|keep|saved?)"
            r"|(?:kept|stored|keeps?) (?:\w+ ){0,4}(?:for \w+ (?:hours|days|months|years?)|until)|discard\w*"
            r"|(?:delet|remov)\w+ (?:\w+ ){0,4}(?:after|within|when|once|data|with the)",
        ),
        fires_on="We store each applicant's date of birth.",
        quiet_on="We store each applicant's date of birth. It is deleted 90 days after the decision.",
        whole_spec=True,
    ),
    Rule(
        id="data-access",
        role="engineer",
        tag="CONSTRAINT",
        severity="major",
        summary="Sensitive data is collected, with no rule for who can see it",
        title="Nothing says who can see the {thing}",
        message="The feature holds sensitive personal data (“{thing}”) with no access rule. Unless permissions are "
        "specified, anyone with an internal login may be able to view it.",
        question="Which roles can see it, and is their access logged?",
        who_knows="Security or privacy",
        find=gap(
            _collected(_SENSITIVE),
            unless=r"only (?:[\w']+ ){1,6}(?:see|view|access|read|open)\w*"
            r"|(?:visible|accessible|available|shown) only|only visible"
            r"|(?:restricted|visible) to|access (?:is|to|control)|permissions?"
            r"|(?:cannot|never|can't) (?:see|view|access)s?",
        ),
        fires_on="Couriers upload their passport.",
        quiet_on="Couriers upload their passport. Only the vetting team can see it.",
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
