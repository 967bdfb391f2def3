"""Statements that cannot both hold."""

import re
from collections.abc import Iterator
from itertools import islice, permutations

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import key_words, phrases, stems
from debate.backends.checklist.finders import any_of, asked_for
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import NEGATION, different_cases, sense, side_by_side, topic
from debate.text.words import shortened

_MOST_CLAIMS = 20
_SAME_SUBJECT = 0
# A claim, its opposite, and how many other words the two passages must share.
_OPPOSITES = (
    (
        r"(?:is|are|stays?|remains?) (?:\w+ )?anonymous",
        r"(?:sees?|shows?|includes?|lists?|displays?) (?:[\w',]+ ){0,8}(?:\w+'s|their) (?:names?|email)|sees? who",
        1,
    ),
    (
        r"no (?:account|login|sign-in) is (?:needed|required)|(?:not|never) need an account"
        r"|without (?:an account|(?:sign|logg)ing in)",
        r"(?:must|ha(?:s|ve) to|needs? to) (?:be )?(?:(?:sign|log)(?:g?ed)? in|create an account)",
        2,
    ),
    (r"(?:is|are) optional", r"(?:is|are) (?:required|mandatory)", _SAME_SUBJECT),
    (
        r"(?:on|enabled) (?:by default|for (?:all|every\w*))|(?:is|are) opt-out",
        r"(?:off|disabled) (?:by default|until)|(?:is|are) opt-in",
        _SAME_SUBJECT,
    ),
    (
        r"(?:cancel|withdraw|leave)\w* (?:\w+ ){0,3}at any time",
        r"(?:cannot|can no longer) (?:be )?(?:cancel|withdr|leav)\w*",
        2,
    ),
    (r"public by default", r"private by default", _SAME_SUBJECT),
    (
        r"(?:is|are) (?:final|permanent|irreversible)|cannot be (?:undone|recovered|restored)|permanently deleted",
        r"(?:can|able to) (?:be )?(?:undo|restor|revers|recover)\w*",
        2,
    ),
    (
        r"(?:never|cannot|not) (?:be|go|fall|drop) (?:negative|below (?:zero|0))",
        r"overdra\w+|(?:be|go(?:es)?) negative|(?:more than|beyond|exceed) (?:the|their) (?:[\w']+ )?balance",
        1,
    ),
    (
        r"(?:is|are) (?:always )?free|at no (?:extra )?(?:cost|charge)|no fees?",
        r"fee of|fee (?:is|applies)|incurs",
        1,
    ),
    (r"never leaves?|(?:stays?|only) on the (?:\w+'s )?device", r"(?:uploaded|sent|synced|backed up) to", 1),
    (r"non-refundable|no refunds", r"(?:full|partial) refund|(?:is|are) refunded", 1),
    (r"(?:is|are|becomes?) read-only", r"can (?:still |also )?(?:edit|change|update)", 2),
    (
        r"(?:automatically |auto-)approved|approved automatically|(?:with no|without|skips?) (?:approval|review)",
        r"(?:every|all) \w+ (?:needs?|requires?) (?:[\w']+ ){0,2}(?:approval|review)",
        1,
    ),
    (r"works? (?:fully |entirely )?offline", r"(?:requires?|needs?) an? (?:\w+ )?connection", 1),
)
_QUALIFIED = phrases(r"unless|except|if|but|trash|after \d+")
_ONE = phrases(
    r"(?:(?:only|at most|exactly) (?:have |hold |be )?one|limited to one) "
    r"(?:active |open )?(?P<thing>(?!time)[a-z]{3,})"
)
_SILENCE = phrases(
    r"no (?:reply|response|answer|decision|action)|un(?:answered|claimed|confirmed)|(?:nobody|no one) \w+s"
    r"|not (?:reply|respond|answer|act)\w*|time (?:runs out|expires|is up)|times out"
)
_GOES_AHEAD = phrases(r"approved|accepted|confirmed|submitted|renewed|proceeds|goes ahead")
_CALLED_OFF = phrases(r"declined|rejected|cancell?ed|refunded|discarded|released|lapses|expires")
_PREVENTED = phrases(r"tries|try|errors?|reject\w*|block\w*|replac\w+|cancel\w*|if")


def _flat(document: Document, claim: re.Pattern[str]) -> Iterator[tuple[Sentence, str]]:
    return islice((each for each in asked_for(document, claim) if not _QUALIFIED.search(each[0].text)), _MOST_CLAIMS)


def _subject(sentence: Sentence, claim: str) -> frozenset[str]:
    return stems(re.split(r"[,:;] ", sentence.said.partition(claim)[0])[-1])


def _opposites(document: Document) -> Iterator[Hit]:
    for one, other, enough in _OPPOSITES:
        claims = list(_flat(document, phrases(one)))
        rivals = list(_flat(document, phrases(other))) if claims else []
        for sentence, claim in claims:
            for rival, counter in rivals:
                shared = topic(sentence.demand) & topic(rival.demand)
                subject = _subject(sentence, claim)
                same = len(shared) >= enough if enough else bool(subject) and subject == _subject(rival, counter)
                if (
                    same
                    and not side_by_side(sentence, rival)
                    and not different_cases(sentence.text, rival.text, shared)
                ):
                    yield Hit(rival, sentence, thing=claim, counter=counter)
                    break
    for sentence, thing in _flat(document, _ONE):
        several = phrases(rf"(?:multiple|several|more than one|two|three|a second) (?:active |open )?{thing}s?")
        for rival, counter in asked_for(document, several):
            same_holder = (topic(sentence.text) & topic(rival.text)) - topic(thing)
            if same_holder and not side_by_side(sentence, rival) and not _PREVENTED.search(rival.text):
                yield Hit(rival, sentence, thing=f"only one {thing}", counter=counter)
                break


def _two_outcomes(document: Document) -> Iterator[Hit]:
    """Two passages on what follows when nobody answers in time, where it is called off in only one."""
    cases = [(sentence, found[0]) for sentence in document.statements if (found := _SILENCE.search(sentence.said))][
        :_MOST_CLAIMS
    ]
    for (one, case), (other, _) in permutations(cases, 2):
        off = _CALLED_OFF.search(other.said)
        denied = any(f"nothing is {done}" in other.said for done in re.findall(r"\bis (\w+ed)\b", one.said))
        ahead = (denied or _GOES_AHEAD.search(one.said)) and not _CALLED_OFF.search(one.said)
        if off and ahead and topic(one.text) & topic(other.text) and not side_by_side(one, other):
            yield Hit(other, one, thing=shortened(one.said[one.said.index(case) :], 60).rstrip("."), counter=off[0])


def _excluded_but_required(document: Document) -> Iterator[Hit]:
    for sentence in document.within("excluded")[:_MOST_CLAIMS]:
        name = re.split(r"[.(;,]| [-–—] | (?:is|are|will) ", sentence.text.split(":")[-1].strip())[0].strip()
        things = topic(name) - stems("support release version building")
        if not 2 <= len(things) <= 4 or re.search("altern|reject|future", sentence.heading, re.IGNORECASE):
            continue
        for other in document.requirements:
            words = [sense(word) for word in key_words(other.demand)] if things <= topic(other.text) else []
            together = any(things <= set(words[at : at + len(things) + 1]) for at in range(len(words)))
            if together and not NEGATION.search(other.text) and not re.search("later|future|existing", other.text):
                yield Hit(other, sentence, thing=name)
                break


RULES = (
    Rule(
        id="opposites",
        role="pm",
        tag="REQUIREMENT",
        severity="blocker",
        summary="Opposite promises about one thing, such as optional and required, or only one and several",
        title="“{thing}” conflicts with “{counter}”",
        message="One passage says “{thing}”, and another contradicts it with “{counter}”. As written, both cannot "
        "hold.",
        question="Which one holds? If both do, when does each apply?",
        find=any_of(_opposites, _two_outcomes),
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
