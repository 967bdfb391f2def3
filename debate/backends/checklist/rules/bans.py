"""Something is forbidden or reserved, and another passage does it all the same."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import islice

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import key_words, phrases, stems
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import GENERIC, NEGATION, ROLE, different_cases, sense, side_by_side, topic
from debate.text.words import shortened

_MOST_CLAIMS = 60
_MOST_RIVALS = 100
_BAN = re.compile(
    r"\b(?:cannot|can't|can no longer|(?:must|(?<!or )may|shall) not|(?:(?:can|must|will|is|are) )?never"
    r"|(?:do|does|will) not|(?:is|are) not(?= \w+(?:ed|able|ent|ept|own)\b))"
    r"(?: ever)?(?: be)? (?P<verb>[a-z]+)(?: or (?P<second>[a-z]+))?(?P<rest>[^,;.:(]*)"
)
_NONE = re.compile(
    r"^No (?P<rest>[\w -]{3,40}) (?:is|are|can be|will be)(?: ever)? (?P<verb>[a-z]+)(?: or (?P<second>[a-z]+))?"
)
_FROZEN = re.compile(
    r"\b(?:is|are) (?P<verb>immutable|append-only|locked(?=\.?$)|frozen(?=\.?$))(?P<second>)(?P<rest>[^,;.:(]*)"
)
_EXCEPTION = phrases(
    r"unless|except|until|without|than|others?|own|another|twice|exceed|if|but|only|outside|same|\d+|before|again|so"
)
_EMPHASIS = phrases(
    r"(?:under|in|for) any \w+|at any (?:time|point)|(?:by|to|with) (?:anyone(?: else)?|other (?:people|users))"
    r"|(?:on|in) our \w+|only once|afterwards|later|under no \w+"
)
_CONDITION = phrases(r"after|once|when|while|during")
_ONLY = phrases(
    r"only (?P<who>[\w ,'-]{3,50}?) (?:can|may|(?:is|are) (?:able|allowed) to) (?P<verb>\w+)(?: or (?P<second>\w+))?"
    r"(?P<rest>(?: (?!(?:to|with|on|in|by|for|from|that|after|once|when|and)\b)[\w'-]+){1,4})"
)
_ONLY_TO = re.compile(
    r"^(?:The |An? )?(?P<rest>(?:[\w'-]+ ){1,3})(?:is|are|can be) (?:only )?(?P<verb>[a-z]+)(?P<second>)"
    r"(?:(?<=only visible)| only) (?:to|by) (?P<who>[\w ,'-]{3,50})"
)
_OPENING = re.compile(r"^(?:For|In|To|By) [\w ]{1,30}, ")
_PRONOUN = phrases(r"they|it|this|these")
_PADDING = topic("details information individual")
_EXISTS = topic("created saved written")
_NOT_A_RIVAL = stems("user person")


def _verbs(claim: re.Match[str]) -> set[str]:
    if claim.re is _FROZEN:
        return {sense("edit"), *([sense("delete")] if claim["verb"] == "append-only" else [])}
    return {sense(re.sub("(?<=...)able$", "", verb)) for verb in (claim["verb"], claim["second"]) if verb}


def _most_of(things: frozenset[str], words: Set[str]) -> bool:
    """A long description may lose one word when it is repeated."""
    return len(things - words) <= (len(things) > 2)


def _about(document: Document, things: frozenset[str]) -> Iterator[Sentence]:
    return islice((sentence for sentence, words in _topics(document) if _most_of(things, words)), _MOST_RIVALS)


@lru_cache(maxsize=2)
def _topics(document: Document) -> list[tuple[Sentence, frozenset[str]]]:
    return [(sentence, topic(sentence.text)) for sentence in document.statements]


def _does(sentence: Sentence, verbs: set[str], things: frozenset[str]) -> bool:
    """Whether it states, without a denial, that this is done to these things."""
    if NEGATION.search(sentence.text):
        return False
    words = [sense(word) for word in key_words(sentence.demand)]
    return any(word in verbs and _most_of(things, set(words[max(at - 5, 0) : at + 6])) for at, word in enumerate(words))


def _bans(document: Document) -> Iterator[tuple[Sentence, re.Match[str]]]:
    for sentence in (*document.requirements, *document.within("goals", "excluded")):
        ban = _NONE.search(sentence.said) or _BAN.search(sentence.said) or _FROZEN.search(sentence.said)
        if ban and not _EXCEPTION.search(_EMPHASIS.sub("", sentence.demand.split(":")[-1])):
            yield sentence, ban


def _broken_bans(document: Document) -> Iterator[Hit]:
    for sentence, ban in islice(_bans(document), _MOST_CLAIMS):
        clauses = re.split(r"[:,;] | and ", sentence.said[: ban.start()])
        opening = [clause for clause in clauses[:-1] if _CONDITION.match(clause)]
        # In "A price is set once and never changes", the subject stands at the start.
        subject = clauses[-1].strip() or re.split(r" (?:is|are) ", _OPENING.sub("", sentence.said))[0]
        rest, *closing = _CONDITION.split(_EMPHASIS.sub("", ban["rest"]))
        # "Once saved" and "once it has been written" hold of everything that exists.
        condition = topic(" ".join([*opening, *closing])) - _EXISTS
        things = topic(f"{subject} {rest}") - _verbs(ban) - topic(ban["verb"]) - _PADDING
        things = things or condition
        emphatic = len(topic(f"{subject} {rest}") | condition) > 1 or re.search(
            "ever|^No|afterwards|later|able|-only", ban[0]
        )
        if not things or not emphatic or sense(ban["verb"]) in GENERIC or (not opening and _PRONOUN.match(subject)):
            continue
        for other in _about(document, things):
            if (
                _does(other, _verbs(ban), things)
                and condition <= topic(document.near(other, 1, 0))
                and not (condition and re.search(r"\b(?:before|until)\b", other.text, re.IGNORECASE))
                and not side_by_side(sentence, other)
                and not different_cases(sentence.text, other.text, things)
            ):
                yield Hit(other, sentence, thing=shortened(f"{' '.join(subject.split()[-4:])} {ban[0]}", 70))
                break


def _doer(sentence: Sentence, verbs: set[str]) -> str:
    """The role that stands just before the verb."""
    for found in re.finditer(
        rf"(?i)\b((?:{ROLE}|\w+(?:er|or)(?=s))s?)(?: (?:with|in|of|on)(?: \w+){{1,3}}?(?= can))?,? (?="
        rf"(?:(?:who|can|may|also|then|I want to) ){{0,3}}(\w+)(?:,? (?:or|and) (\w+))?)",
        sentence.said,
    ):
        if verbs & {sense(verb) for verb in found.groups()[1:] if verb}:
            return found[1].lower()
    return ""


def _act(only: re.Match[str]) -> str:
    verb = only["verb"] if only.re is _ONLY else "see" if sense(only["verb"]) == "see" else "handle"
    return f"{verb} {only['rest'].strip().lower()}"


def _broken_onlys(document: Document) -> Iterator[Hit]:
    claims = (
        (sentence, only)
        for sentence in document.requirements
        if (only := _ONLY.search(sentence.said) or _ONLY_TO.search(sentence.said))
    )
    for sentence, only in islice(claims, _MOST_CLAIMS):
        things = topic(only["rest"])
        allowed = stems(only["who"]) | _NOT_A_RIVAL
        for other in _about(document, things or frozenset(_verbs(only))):
            if _does(other, _verbs(only), things) and not side_by_side(sentence, other):
                who = _doer(other, _verbs(only))
                if who and not stems(who) & allowed and " own " not in other.text:
                    yield Hit(other, sentence, thing=only["who"], who=who, act=_act(only))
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
        title="Who can {act}: only {thing}, or also “{who}”?",
        message="One passage gives this permission only to {thing}, and another contradicts it by giving it to "
        "“{who}”. "
        "Access will be either too open or too tight.",
        question="Exactly which roles can {act}?",
        find=_broken_onlys,
        fires_on="# Roles\nOnly owners can archive a board.\n# Menu\nA member can archive the board from its menu.",
        quiet_on="# Roles\nOnly owners can archive a board.\n# Menu\nA member can archive a card from its menu.",
        most=2,
    ),
)
