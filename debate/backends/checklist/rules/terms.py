"""Names that the spec leans on and never explains."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from debate.backends.checklist.definitions import explained
from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import FILLER, phrases, stem, stems
from debate.backends.checklist.finders import asked_for, gap
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import ROLE

_MOST_TERMS = 40
_ROOTS = {
    "eligible": "eligib",
    "ineligible": "eligib",
    "qualifying": "qualif",
    "qualified": "qualif",
    "verified": "verif",
}
_HOLDER = rf"(?:{ROLE}|account|client|partner|borrower|candidate|applicant|order|item|product|request|ticket|case)s?"
_CLASS = phrases(
    r"(?:(?:in)?eligible|qualif(?:ying|ied)|trusted|inactive|dormant|suspicious|risky|abusive|inappropriate|loyal"
    r"|(?:high|low)[- ](?:value|risk|priority|volume|quality)|at-risk|long-standing"
    r"|legacy(?= (?:plan|tariff|customer|account|user))|VIP|urgent|engaged|frequent|unusual(?= activity)) [a-z]{3,}"
    r"|(?:priority|preferred|gold|platinum|elite|stale|lapsed|top|strategic|heavy|valued|established|senior|power"
    rf"|problem|verified|critical|restricted|sensitive|regular|core|important) {_HOLDER}|in good standing"
)
# A class that is singled out for special treatment needs a definition, whatever its name.
_SINGLED_OUT = re.compile(
    r"^(?:Only )?(?P<thing>(?:[\w-]+ ){1,2}[a-z]+s) (?:skip|bypass|(?:are|is) (?:exempt|excluded|prioriti[sz]ed)"
    r"|gets? priority|jump|go (?:straight|directly)|do not (?:pay|need)|earn|qualify)\b"
)
_RESTRICTED = re.compile(
    r"(?:^|\b(?:[Oo]nly(?: to| for)?|(?:limited|restricted|available|offered|applies) to|except(?: for)?"
    r"|unless (?:\w+ ){1,3}an?) )"
    rf"(?P<thing>[A-Za-z]+(?:ed|al|ive|ible|ant|ic|-[a-z]+) {_HOLDER})\b(?! (?:who|that|with|\())"
)
_PLAIN_ENOUGH = stems(
    """additional individual internal external original optional final several selected deleted removed failed
    cancelled canceled expired rejected declined approved completed submitted saved invited registered assigned
    unassigned archived closed paid affected signed logged public automatic manual deactivated existing"""
)
_NAME = r"[A-Z][a-z]+(?:[ -][A-Z][a-z]+){0,2}"
_NAMED = re.compile(
    r"(?:(?<=[a-z,] )|^(?=\w+ [A-Z]))(?!The |An? |Each |All "
    rf"|Only )(?P<thing>{_NAME} (?:(?i:tier|status|score|level|period"
    rf"|policy|threshold|rating|programme|program)|{_HOLDER})\b)"
)
_TITLED = re.compile(
    r"\b(?:requires?|needs?|has|have|with|without|only|is|are|to|by) (?:an?|their|its) "
    r"(?P<thing>[A-Z][a-z]+(?: [A-Z][a-z]+){1,2})(?! ?[\w.]*"
    r"(?:button|tab|page|screen|link|menu|icon|field|section|API))\b"
)
_GATEKEEPER = phrases(
    r"(?:(?:approv|review|verifi|confirm|handl|resolv)ed by|(?:escalated|routed|escalates|goes) to"
    r"|(?:approval|sign-off) (?:from|of|by))"
    r" (?:an?|the|their) (?P<thing>(?:[a-z]+ ){0,2}(?:approver|reviewer|moderator|supervisor|coordinator|lead|officer"
    r"|specialist|steward|auditor|champion|delegate|committee|manager|admin|owner))"
)
_STATES = re.compile(r"(?i:\b(?:status(?:es)?|states?)\b[^:.]{0,25}(?::| are| one of)) (.{5,200})")
_SET_TO = re.compile(r"(?:marked(?: as)?|(?:moves?|moved|set|changes?) to|becomes|status(?: is| of)?) \"?([A-Z][a-z]+)")


def _candidates(document: Document) -> Iterator[tuple[Sentence, str, str]]:
    """Each term, with the part of it that a definition would have to use."""
    for sentence, term in islice(asked_for(document, _CLASS), _MOST_TERMS):
        word, _, noun = term.rpartition(" ")
        if noun not in FILLER:
            yield sentence, term, "good standing" if noun == "standing" else _ROOTS.get(word.lower(), word)
    for pattern in (_SINGLED_OUT, _RESTRICTED, _NAMED, _TITLED):
        for sentence, term in islice(asked_for(document, pattern), _MOST_TERMS):
            name = term.split()[0]
            known = name.lower() in FILLER or stems(name) & _PLAIN_ENOUGH
            # A word that the spec keeps using, in any form, is explained by its uses.
            if not known and document.text.lower().count(stem(name)) <= 3:
                yield sentence, term, name


def _undefined_terms(document: Document) -> Iterator[Hit]:
    seen = set()
    for sentence, term, name in _candidates(document):
        if name.lower() not in seen:
            seen.add(name.lower())
            if f"{term} such as" not in sentence.text and not explained(document, name):
                yield Hit(sentence, thing=term)


def _unexplained_roles(document: Document) -> Iterator[Hit]:
    uses = Counter(
        stem(role) for role in re.findall(rf"\b(?:{ROLE}|steward|champion|delegate|committee)", document.text.lower())
    )
    for sentence, role in islice(asked_for(document, _GATEKEEPER), _MOST_TERMS):
        once = uses[stem(role.split()[-1])] == 1 or (
            " " in role and document.text.lower().count(role.lower()) == 1 and role != role.lower()
        )
        if once and not explained(document, role):
            yield Hit(sentence, thing=role)


def _unlisted_states(document: Document) -> Iterator[Hit]:
    lists = [(each, found[1]) for each in document.statements if (found := _STATES.search(each.text))]
    lists = [(each, names) for each, names in lists if names.count(",") >= 1 and len(re.findall("[A-Z]", names)) >= 3]
    known = " ".join(names for _, names in lists[:_MOST_TERMS]).lower()
    for sentence in document.statements if lists else ():
        if (found := _SET_TO.search(sentence.text)) and found[1].lower() not in known:
            yield Hit(sentence, lists[0][0], thing=found[1])


RULES = (
    Rule(
        id="undefined-term",
        role="pm",
        tag="QUESTION",
        severity="major",
        summary="A class of people or things, such as “eligible customers”, that is never defined",
        title="“{thing}” is never defined",
        message="A rule depends on “{thing}”, but the spec gives no definition or criteria for what counts. "
        "Each reader will draw the line somewhere else.",
        question="What exactly does “{thing}” mean, and who or what decides it?",
        find=_undefined_terms,
        fires_on="Trusted sellers are paid the next day.",
        quiet_on="Trusted sellers are paid the next day. A seller is trusted after 20 sales with no dispute.",
        most=3,
        whole_spec=True,
    ),
    Rule(
        id="unexplained-role",
        role="pm",
        tag="QUESTION",
        severity="major",
        summary="A step depends on a role that appears nowhere else",
        title="Who is the “{thing}”?",
        message="This step depends on the {thing}, a role that is not defined or mentioned anywhere else. "
        "Nothing says who gets it or where they do this work.",
        question="Who is the {thing}, how are they appointed, and what can they see and do?",
        find=_unexplained_roles,
        fires_on="Disputed entries are escalated to the regional coordinator.",
        quiet_on="Disputed entries are escalated to the coordinator. Each club appoints one coordinator in Settings.",
    ),
    Rule(
        id="unlisted-state",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="A status is used that the spec's list of statuses leaves out",
        title="The status “{thing}” is not in the list of statuses",
        message="“{thing}” is used here but missing from the list, so nothing defines what it allows or how to "
        "leave it.",
        question="Is “{thing}” a status of its own, and what can follow it?",
        find=_unlisted_states,
        fires_on="A claim has a status: Draft, Sent or Paid.\n\nA late claim is marked Expired.",
        quiet_on="A claim has a status: Draft, Sent or Paid.\n\nA settled claim is marked Paid.",
    ),
    Rule(
        id="unnamed-permission",
        role="pm",
        tag="REQUIREMENT",
        severity="major",
        summary="Something is kept for “authorised users”, and nothing says who they are",
        title="Nothing says who the “{thing}” are",
        message="Access depends on “{thing}”, but the spec names no role or permission, so the engineer will decide "
        "who gets in.",
        question="Which roles are meant, and who grants that permission?",
        find=gap(
            r"(?:authori[sz]ed|appropriate|relevant|certain|privileged|the right) (?:users|staff|people|personnel"
            r"|employees|roles|parties|stakeholders)",
            unless=r"roles? (?:is|are|can)|permissions?|(?:is|are) authori[sz]ed|only \w+ can",
        ),
        fires_on="Authorised staff can reopen a closed account.",
        quiet_on="Authorised staff can reopen a closed account. Branch managers are authorised, and nobody else.",
        whole_spec=True,
    ),
)
