"""A flat statement that another passage breaks."""

import re
from collections.abc import Iterator
from itertools import islice

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import key_words, phrases, stems
from debate.backends.checklist.finders import asked_for, demand
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import NEGATION, ROLE, different_cases, sense, side_by_side, topic
from debate.core.text import shortened

_MOST_CLAIMS = 60
_BAN = re.compile(
    r"\b(?P<ban>(?:cannot|can't|(?:must|may|shall) not|(?:(?:can|must|will|is|are) )?never|(?:do|does|will) not"
    r"(?= (?:store|keep|share|send|collect|charge)))(?: ever)?(?P<passive> be)? (?P<verb>[a-z]+))(?P<rest>[^,;.:(]*)"
)
_NONE = re.compile(r"^No (?P<rest>[\w -]{3,40}) (?P<ban>(?:is|are|can be|will be)(?: ever)? (?P<verb>[a-z]+))")
_EXCEPTION = phrases(
    r"unless|except|until|without|than|other|others|own|another|twice|exceed|if|but|only|outside|same|\d+|before"
)
_CONDITION = phrases(r"after|once|when|while|during|to|with|on|in|by|for|from|that")
_ONLY = phrases(
    r"only (?P<who>[\w ,'-]{3,50}?) (?:can|may|(?:is|are) (?:able|allowed) to) (?P<verb>\w+)(?P<rest>[^,;.]*)"
)
_CAN = phrases(
    rf"(?P<who>(?:any |all |every )?(?:{ROLE})s?)(?: [\w ]{{0,25}}?)? (?:can|may) (?:also )?(?P<rest>[^;.]*)"
)
_ONE = phrases(r"(?:only|at most|exactly) (?:have |hold |be )?one (?:active |open )?(?P<thing>[a-z]{3,})")
_OPPOSITES = [
    (phrases(one), phrases(other), shared)
    for one, other, shared in (
        (
            r"(?:is|are|stays?|remains?) (?:\w+ )?anonymous",
            r"(?:sees?|shows?|includes?|lists?|displays?|with) (?:[\w']+ ){0,4}(?:names?|email address(?:es)?)|sees? who",
            1,
        ),
        (
            r"(?:no (?:account|login|sign-in) is (?:needed|required)|without (?:an account|(?:sign|logg)ing in))",
            r"(?:must|ha(?:s|ve) to|needs? to) (?:be )?(?:(?:sign|log)(?:g?ed)? in|create an account)",
            1,
        ),
        (r"(?:is|are) optional", r"(?:is|are) (?:required|mandatory)", 0),
        (r"(?:on|enabled) by default|opt-out", r"(?:off|disabled) by default|opt-in|must opt in", 1),
        (r"public by default", r"private by default", 1),
        (r"(?:is|are) (?:final|permanent|irreversible)|cannot be undone", r"can (?:be )?(?:undo|restor|revers)\w*", 2),
        (r"non-refundable|no refunds", r"(?:full|partial) refund|(?:is|are) refunded", 1),
        (r"read-only", r"can (?:still |also )?(?:edit|change|update)", 2),
        (
            r"(?:automatically|auto-) ?approved|approved automatically",
            r"(?:every|all) \w+ (?:needs?|requires?) approval",
            1,
        ),
    )
]


def _does(sentence: Sentence, verb: str, things: frozenset[str]) -> bool:
    """Whether it states, without a denial, that this is done to these things."""
    if not things <= topic(sentence.text) or NEGATION.search(sentence.text):
        return False
    words = [sense(word) for word in key_words(demand(sentence))]
    return any(word == sense(verb) and things <= set(words[max(at - 5, 0) : at + 6]) for at, word in enumerate(words))


def _bans(document: Document) -> Iterator[tuple[Sentence, re.Match[str]]]:
    for sentence in document.requirements:
        ban = _NONE.search(sentence.said) or _BAN.search(sentence.said)
        if ban and not _EXCEPTION.search(sentence.said.split(":")[-1]):
            yield sentence, ban


def _broken_bans(document: Document) -> Iterator[Hit]:
    for sentence, ban in islice(_bans(document), _MOST_CLAIMS):
        before = sentence.said[: ban.start()].split(":")[-1]
        things = topic(f"{before} {ban['rest']}") - {sense(ban["verb"])}
        if not things or (len(things) == 1 and not re.search("never|ever|^No", ban[0])):
            continue
        for other in document.statements:
            if _does(other, ban["verb"], things) and not side_by_side(sentence, other):
                if not different_cases(sentence.text, other.text, things):
                    claim = shortened(f"{' '.join(before.split()[-4:])} {ban[0]}", 70)
                    yield Hit(other, sentence, thing=claim)
                    break


def _broken_onlys(document: Document) -> Iterator[Hit]:
    claims = ((each, only) for each in document.requirements if (only := _ONLY.search(each.said)))
    rights = [(each, can) for each in document.statements if (can := _CAN.search(each.said))]
    for sentence, only in islice(claims, _MOST_CLAIMS):
        things = topic(_CONDITION.split(only["rest"])[0])
        for other, can in rights:
            same_people = stems(can["who"]) & (
                stems(only["who"]) | {"user"} if " " not in can["who"] else stems(only["who"])
            )
            if things and not same_people and _does(other, only["verb"], things):
                if sense(only["verb"]) in topic(can["rest"]) and not side_by_side(sentence, other):
                    yield Hit(
                        other,
                        sentence,
                        thing=only["who"],
                        who=can["who"].lower(),
                        act=f"{only['verb']}{_CONDITION.split(only['rest'])[0]}".strip(),
                    )
                    break


def _opposites(document: Document) -> Iterator[Hit]:
    for one, other, enough in _OPPOSITES:
        for sentence, claim in islice(_stated(document, one), 10):
            subject = topic(sentence.said.partition(claim)[0][-40:])
            for rival, counter in islice(asked_for(document, other), 20):
                shared = (topic(sentence.text) & topic(rival.text)) - topic(claim) - topic(counter)
                same = (
                    len(shared) >= enough
                    if enough
                    else subject and subject == topic(rival.said.partition(counter)[0][-40:])
                )
                if (
                    same
                    and not side_by_side(sentence, rival)
                    and not different_cases(sentence.text, rival.text, shared)
                ):
                    yield Hit(rival, sentence, thing=claim, counter=counter)
                    break
    for sentence, thing in islice(_stated(document, _ONE), 10):
        several = phrases(rf"(?:multiple|several|more than one|two|three|a second) (?:active |open )?{thing}s?")
        for rival, counter in asked_for(document, several):
            if rival is not sentence and not re.search(r"\b(?:if|when|tries|error|rejected)\b", rival.text, re.I):
                yield Hit(rival, sentence, thing=f"only one {thing}", counter=counter)
                break


def _stated(document: Document, pattern: re.Pattern[str]) -> Iterator[tuple[Sentence, str]]:
    """Flat statements: those that make no exception."""
    excepted = phrases(r"unless|except|if|but")
    return (each for each in asked_for(document, pattern) if not excepted.search(each[0].text))


def _excluded_but_required(document: Document) -> Iterator[Hit]:
    for sentence in document.within("excluded")[:_MOST_CLAIMS]:
        name = re.split(r"[.(;,]| [-–—] | (?:is|are|will) ", sentence.text.split(":")[-1].strip())[0].strip()
        things = topic(name) - stems("support release version building")
        if not 2 <= len(things) <= 4 or re.search("altern|reject|future", sentence.heading, re.IGNORECASE):
            continue
        for other in document.requirements:
            words = [sense(word) for word in key_words(demand(other))] if things <= topic(other.text) else []
            together = any(things <= set(words[at : at + len(things) + 1]) for at in range(len(words)))
            if together and not NEGATION.search(other.text) and not re.search("later|future|existing", other.text):
                yield Hit(other, sentence, thing=name)
                break


RULES = (
    Rule(
        id="ban-broken",
        role="pm",
        tag="REQUIREMENT",
        severity="blocker",
        summary="One passage forbids what another one does",
        title="Another passage contradicts “{thing}”",
        message="The spec says “{thing}” with no exception, yet another passage has exactly that happen. "
        "The two conflict, and the team will follow whichever it reads first.",
        question="Which one holds? If there is an exception, who gets it and when?",
        find=_broken_bans,
        fires_on="# Rules\nA signed contract cannot be edited.\n# Sales\nManagers can change a signed contract.",
        quiet_on="# Rules\nA signed contract cannot be edited.\n# Sales\nManagers can change a draft contract.",
        most=2,
    ),
    Rule(
        id="only-broken",
        role="pm",
        tag="REQUIREMENT",
        severity="blocker",
        summary="Only one role may do something, and elsewhere another role does it",
        title="Who can {act}: only {thing}, or {who} too?",
        message="One passage gives this permission only to {thing}, and another contradicts it by giving it to {who}. "
        "Access will be either too open or too tight.",
        question="Exactly which roles can {act}?",
        find=_broken_onlys,
        fires_on="# Roles\nOnly owners can archive a board.\n# Menu\nA member can archive the board from its menu.",
        quiet_on="# Roles\nOnly owners can archive a board.\n# Menu\nA member can archive a card from its menu.",
        most=2,
    ),
    Rule(
        id="opposites",
        role="pm",
        tag="REQUIREMENT",
        severity="blocker",
        summary="Opposite promises about one thing, such as optional and required, or only one and several",
        title="“{thing}” conflicts with “{counter}”",
        message="One passage says “{thing}”, and another contradicts it with “{counter}”. As written, both cannot hold.",
        question="Which one holds? If both do, when does each apply?",
        find=_opposites,
        fires_on="# Form\nThe phone number is optional.\n# Checks\nA phone number is required.",
        quiet_on="# Form\nThe phone number is optional.\n# Checks\nA postcode is required.",
        most=2,
    ),
    Rule(
        id="excluded-but-required",
        role="pm",
        tag="REQUIREMENT",
        severity="major",
        summary="Something listed as out of scope is also a requirement",
        title="“{thing}” is both out of scope and required",
        message="The spec rules out “{thing}” as a non-goal, and a requirement contradicts that by relying on it. "
        "Estimates will differ by whether people count it.",
        question="Is “{thing}” part of this release or not?",
        find=_excluded_but_required,
        fires_on="## Non-goals\n- PDF export\n## Reports\nManagers can export a PDF of each report.",
        quiet_on="## Non-goals\n- PDF export\n## Reports\nManagers can export a CSV of each report.",
        most=2,
    ),
)
