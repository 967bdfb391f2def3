"""Names that the spec leans on and never explains."""

import re
from collections.abc import Iterator
from itertools import islice

from debate.backends.checklist.definitions import explained
from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import FILLER, phrases, stem, stems
from debate.backends.checklist.finders import along_with, asked_for
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import ROLE

_MOST_TERMS = 40
_HOLDER = rf"(?:{ROLE}|account|client|partner|borrower|candidate|applicant|order|item|product|request|ticket|case)s?"
_LOADED = (
    r"(?:in)?eligible|qualif(?:ying|ied)|(?:un)?trusted|inactive|dormant|suspicious|risky|abusive|inappropriate|loyal"
    r"|(?:high|low)[- ](?:value|risk|priority|volume|quality|demand|usage|stakes|impact|confidence)|at-risk|VIP|urgent"
    r"|long-standing|engaged|frequent|unusual|abnormal|anomalous|irregular|exceptional|genuine|legitimate|vulnerable"
    r"|critical|sensitive|restricted|protected|privileged|authori[sz]ed|accredited|designated|recogni[sz]ed|stale"
    r"|lapsed|strategic|established|severe|complex|problematic|offensive|harmful|reputable|borderline"
    r"|implausible|unsafe|unhealthy|hazardous|fraudulent|unreliable"
)
_CLASS = phrases(
    rf"(?:{_LOADED}) [a-z]{{3,}}|in good standing"
    rf"|(?:(?:is|are)(?= \w+,)|looks?|seems?|deemed|considered|as) (?:{_LOADED})(?=[,. ])"
    r"|(?:priority|preferred|gold|platinum|elite|top|heavy|valued|senior|power|problem|verified|regular|core|important"
    rf"|active|legacy|major|minor|special|certified|experienced|certain) (?:{_HOLDER}|changes?|incidents?)"
)
# A class that is singled out for special treatment needs a definition, whatever its name.
_SINGLED_OUT = re.compile(
    along_with(
        r"(?:^|(?<=^A )|(?<=[Oo]nly )|(?<=for )|(?<=from )|(?<=to )|(?<=with a )|(?<=for a )|(?<=during ))"
        r"(?i:[a-z]{3,}(?:ed|al|ive|ible|ant|ous|ic|ky|-[a-z]+)|(?:under|over)[a-z]+ing|late|key|peak|poor|heavy"
        r"|valid|repeat|duplicate|major|minor|good|bad|small|fragile|busy|long|short|old) (?:[a-z]+s|reason|change)",
        r"[Oo]nly|except|skip|bypass|exempt|excluded|priorit\w+|jump|earn|qualif\w+|needs?|requires?|held|flagged"
        r"|surcharge|bonus|discount|cannot|paused|hidden|blocked|merged|escalated|without|automatically|restarts?",
    )
    + r"\b(?! (?:who|that|with|of|over|under|\())"
)
_PLAIN_ENOUGH = stems(
    """additional individual internal external original optional final several selected deleted removed failed
    cancelled canceled expired rejected declined approved completed submitted saved invited registered assigned
    unassigned archived closed paid affected signed logged public automatic manual deactivated existing full part
    annual local global physical digital personal special total partial actual initial normal general historical
    unused unpaid unread unanswered unsaved saved shared stored edited changed published scheduled accepted finished"""
)
_NOT_A_LABEL = r"(?! ?[\w.]* ?(?:button|tab|page|screen|link|menu|icon|field|section|API))"
_NAME = r"[A-Z][a-z]+(?:[ -][A-Z][a-z]+){0,2}"
_NAMED = re.compile(
    r"(?:(?<=[a-z,] )(?<!taps )(?<!tap )(?<!clicks )(?<!click )(?<!selects )|^(?=\w+ [A-Z]))(?!The |An? |Each |All "
    rf"|Only )(?P<thing>{_NAME} (?:(?i:tier|status|score|level|period"
    rf"|policy|threshold|rating|programme|program)|{_HOLDER})\b){_NOT_A_LABEL}"
)
_TITLED = re.compile(
    r"\b(?:requires?|needs?|has|have|with|without|only|is|are|to|by) (?:an?|their|its) "
    rf"(?P<thing>[A-Z][a-z]+(?: [A-Z][a-z]+){{1,2}})\b{_NOT_A_LABEL}"
)
# "Our Acme account" is held with a firm called Acme, and is no class of account.
_SUPPLIER = re.compile(rf"\b(?i:our|your|their|via|through|using|\w+'s) (?:[a-z]+ ){{0,2}}({_NAME} account)\b")
_GATEKEEPER = phrases(
    r"(?:(?:approv|review|verifi|confirm|handl|resolv)ed by|(?:escalated|routed|escalates|goes) to"
    r"|(?:approval|sign-off) (?:from|of|by))"
    r" (?:an?|the|their) (?P<thing>(?:[a-z]+ ){0,2}(?:approver|reviewer|moderator|supervisor|coordinator|lead|officer"
    r"|specialist|steward|auditor|champion|delegate|committee))"
)


def _uses(document: Document, word: str) -> int:
    return sum(sentence.text.lower().count(word) for sentence in document.everything)


def _candidates(document: Document) -> Iterator[tuple[Sentence, str, str]]:
    """Each term, with the part of it that a definition would have to use."""
    for sentence, term in islice(asked_for(document, _CLASS), _MOST_TERMS):
        word, _, noun = term.rpartition(" ")
        if noun == "standing" or re.fullmatch(_LOADED, noun):
            yield sentence, noun if noun != "standing" else term, noun
        elif noun not in FILLER:
            yield sentence, term, re.sub(r"^in(?=elig)|(?<=eligib)le$|(?<=if)(?:ying|ied)$", "", word.lower())
    for pattern in (_SINGLED_OUT, _NAMED, _TITLED, _GATEKEEPER):
        for sentence, term in islice(asked_for(document, pattern), _MOST_TERMS):
            name = term.split()[-1 if pattern is _GATEKEEPER else 0]
            known = name.lower() in FILLER or stems(name) & _PLAIN_ENOUGH or term in _SUPPLIER.findall(sentence.text)
            # A word that the spec keeps using, in any form, is explained by its uses.
            if not known and _uses(document, stem(name)) <= (3 if pattern in (_NAMED, _TITLED) else 1):
                yield sentence, term, name


def _undefined_terms(document: Document) -> Iterator[Hit]:
    seen = set()
    for sentence, term, name in _candidates(document):
        if name.lower() not in seen:
            seen.add(name.lower())
            if f"{term} such as" not in sentence.text and not explained(document, name):
                yield Hit(sentence, thing=term)


RULES = (
    Rule(
        id="undefined-term",
        role="pm",
        tag="QUESTION",
        severity="major",
        summary="A role or class, such as “eligible customers”, that is never defined",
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
)
