"""Names that the spec leans on and never explains."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import FILLER, phrases, stem
from debate.backends.checklist.finders import asked_for, gap
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import ROLE

_MOST_TERMS = 40
_CLASS = phrases(
    r"(?:(?:in)?eligible|qualif(?:ying|ied)|trusted|inactive|dormant|suspicious|risky|abusive|inappropriate|loyal"
    r"|(?:high|low)[- ](?:value|risk|priority|volume|quality)|at-risk|VIP|urgent|engaged|power(?= user)|frequent"
    r"|unusual)"
    r" [a-z]{3,}|in good standing"
    r"|(?:priority|preferred|gold|platinum|elite|stale|lapsed|top|key|strategic|heavy|valued|established|senior"
    r"|problem) (?:customer|user|member"
    r"|account|seller|client|partner|buyer|owner|borrower|rider|subscriber)s?"
)
_NAMED = re.compile(
    r"(?<=[a-z,] )(?:[A-Z][a-z]+[ -]){1,2}(?i:tier|status|score|level|member|customer|account|partner|seller|user|"
    r"window|period|policy|threshold|rating)s?\b"
)
_GATEKEEPER = phrases(
    r"(?:(?:approv|review|verifi|confirm|handl|resolv)ed by|(?:escalated|routed|escalates|goes) to"
    r"|(?:approval|sign-off) (?:from|of|by))"
    r" (?:an?|the|their) (?P<thing>(?:[a-z]+ ){0,2}(?:approver|reviewer|moderator|supervisor|coordinator|lead|officer"
    r"|specialist|steward|auditor|champion|delegate|committee|manager|admin|owner))"
)
_STATES = re.compile(r"(?i:\b(?:status(?:es)?|states?)\b[^:.]{0,25}(?::| are| one of)) (.{5,200})")
_SET_TO = re.compile(r"(?:marked(?: as)?|(?:moves?|moved|set|changes?) to|becomes|status(?: is| of)?) \"?([A-Z][a-z]+)")


def _explained(document: Document, term: str) -> bool:
    """Whether any passage defines the term, labels an entry with it, or ties it to a condition or a figure."""
    word = re.escape(term)
    definition = re.compile(
        rf"^\W*(?:an? |the )?{word}[\w -]{{0,20}}(?:[:|(–—]| - | (?:is|are) (?:an?|the|one|those|any\w*) )"
        rf"|{word}[\w\" -]{{0,20}}(?: means?| refers? to| (?:is|are) (?:defined|one|those|any\w*)| \("
        rf"|[,:] (?:i\.e|that is|meaning))"
        rf"|(?:is|are|as|becomes?|considered|deemed|called|be) (?:an? )?\"?{word}\b.*\b(?:if|when|after|once|must)\b"
        rf"|\b(?:is|are|counts? as|considered|deemed|called|becomes?) (?:an? )?\"?{word}[\w\" ]{{0,12}}(?:[.,;]|$)"
        rf"|^{word} \w+ (?:is|are) (?!\w+ed\b|paid|sent|shown|given|kept|held|not|never)"
        rf"|{word}\w* (?:\w+ )?(?:who|that|with|if|when)\b|\({word}",
        re.IGNORECASE,
    )
    uses = [each for each in document.everything if term.lower() in each.text.lower()][:200]
    return any(each.kind == "heading" or each.part == "glossary" or definition.search(each.text) for each in uses)


def _undefined_terms(document: Document) -> Iterator[Hit]:
    seen = set()
    for sentence, term in islice(asked_for(document, _CLASS), _MOST_TERMS):
        word, _, noun = term.rpartition(" ")
        root = {"eligible": "eligib", "ineligible": "eligib", "qualifying": "qualif", "qualified": "qualif"}
        word = term[3:] if noun == "standing" else word.lower()
        if word in seen or noun in FILLER or re.search(rf"{noun}\s[^.]*\bsuch as", sentence.text):
            continue
        seen.add(word)
        if not _explained(document, word) and not (word in root and _explained(document, root[word])):
            yield Hit(sentence, thing=term)
    for sentence, term in islice(asked_for(document, _NAMED), _MOST_TERMS):
        name = re.split("[ -]", term)[0]
        if name.lower() not in seen and document.text.count(name) <= 2 and not _explained(document, name):
            seen.add(name.lower())
            yield Hit(sentence, thing=term)


def _unexplained_roles(document: Document) -> Iterator[Hit]:
    uses = Counter(
        stem(role) for role in re.findall(rf"\b(?:{ROLE}|steward|champion|delegate|committee)", document.text.lower())
    )
    for sentence, role in islice(asked_for(document, _GATEKEEPER), _MOST_TERMS):
        once = uses[stem(role.split()[-1])] == 1 or (
            " " in role and document.text.lower().count(role.lower()) == 1 and role != role.lower()
        )
        if once and not _explained(document, role):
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
        most=2,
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
