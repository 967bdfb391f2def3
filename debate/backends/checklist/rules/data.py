"""Personal data with no rule for its keeping."""

from debate.backends.checklist.finders import gap
from debate.backends.checklist.rule import Rule

_SENSITIVE = (
    r"dates? of birth|birth ?dates?|(?:home|postal|IP) address(?:es)?|passports?(?: numbers?)?"
    r"|social security numbers?|SSNs?"
    r"|(?:national|government|photo|tax) IDs?|(?:ID|identity) documents?|(?:driver's|driving) licen[sc]es?"
    r"|bank (?:account|details)\w*"
    r"|(?:medical|health|injury) (?:records?|history|data|information|notes?|conditions?)|diagnos[ie]s"
    r"|salar(?:y|ies)|selfies?"
    r"|(?:GPS|precise|live) (?:location|position|coordinates)|location (?:history|data)|(?<=\w's )location"
    r"|biometric \w+|fingerprints?"
    r"|(?:door|alarm|access) codes?|allerg\w+|medications?|(?:call|voice|audio|video|session) recordings?"
    r"|transcripts?|card numbers?|lab results?"
)
_PERSONAL = rf"{_SENSITIVE}|phone numbers?|email address(?:es)?|personal (?:data|details|information)"
_TAKEN = (
    r"(?:stor|collect|sav|record|captur|log|keep|enter|upload|provid|ask|track|tak|scan|export|show|giv|see|kept)\w*"
)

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
            _PERSONAL,
            beside=_TAKEN,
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
            _SENSITIVE,
            beside=_TAKEN,
            unless=r"only (?:[\w']+ ){1,6}(?:see|view|access|read|open)\w*"
            r"|(?:visible|accessible|available|shown) only|only visible"
            r"|(?:restricted|visible) to|access (?:is|to|control)|permissions?"
            r"|(?:staff|admins?|managers?) can (?:see|view)"
            r"|(?:cannot|never|can't) (?:see|view|access)s?",
        ),
        fires_on="Couriers upload their passport.",
        quiet_on="Couriers upload their passport. Only the vetting team can see it.",
        whole_spec=True,
    ),
)
