"""Situations off the happy path that a kind of feature always meets."""

from collections.abc import Iterator
from itertools import islice

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import phrases
from debate.backends.checklist.finders import Finder, along_with, any_of, asked_for, gap, speaks_of
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.topics import ROLE

_SETTLED = (
    r"race|conflict\w*|atomic\w*|first[- ]come|(?:first|last|latest|later) (?:\w+ ){0,4}(?:wins|gets|counts|stands)"
    r"|(?:already|just|been) (?:taken|booked|claimed)|no longer available|(?:if|when) two|one at a time|idempoten\w+"
    r"|lock(?:s|ed)? (?:\w+ ){0,3}(?:while|for (?:others|editing))|(?:edits|changes) are merged|double[- ]book\w*"
)
_WRITE = (
    r"(?:edit|update|change|modify|approve|accept|answer|respond|claim|assign|reassign|write|upload|save|move|adjust"
    r"|redeem|spend|withdraw|mark|grade|resolve|reorder|overwrite|pick up|add|remove|set|cancel|book|take"
    r"|confirm|reply|acknowledge)s?"
)
_MANY = (
    r"anyone|everyone|either|both|several|multiple|parallel|two"
    rf"|(?:any|all|every) (?:\w+ )?(?:{ROLE})s?|(?:{ROLE}|\w+(?:ant|er|or))s? and (?:[\w']+ ){{1,3}}(?=can|may)"
)
_CHOICE = phrases("chosen|selected|linked|assigned|default|nominated|saved")
_CHOSEN = phrases(rf"(?<=the )[a-z]+ {_CHOICE.pattern}|(?<=the ){_CHOICE.pattern} [a-z]+")
_GONE = phrases(r"deleted|closed|removed|archived|deactivated|deleting|closing|removing|no longer")


def _clash(trigger: str, clash: str, excuse: str = "") -> Finder:
    return gap(trigger, unless=_SETTLED, excuse=excuse, clash=clash)


def _edge(trigger: str, unless: str, case: str, why: str, about: str = "") -> Finder:
    return gap(trigger, unless=unless, about=about, case=case, why=why)


def _removed_while_in_use(document: Document) -> Iterator[Hit]:
    for sentence, words in islice(asked_for(document, _CHOSEN), 5):
        thing = _CHOICE.sub("", words).strip()
        removal = phrases(rf"can (?:[\w,]+ ){{0,8}}(?:delete|close|remove|archive|deactivate) (?:\w+ )?{thing}s?")
        other = next((sentence for sentence, _ in asked_for(document, removal)), None)
        if other and not speaks_of(document, _GONE, phrases(f"{thing}s?")):
            why = "Another passage allows that, and this step is then left with nothing to point to."
            yield Hit(sentence, other, thing=words, case=f"that {thing} is closed or deleted", why=why)
            return


_CLASHES = (
    _clash(
        rf"(?:{_MANY}) ?(?:[\w'-]+ ){{0,7}}(?:can|may) (?:both |each |also |\w+,? (?:and |or )?)?{_WRITE}"
        rf"|(?:{_MANY}) (?:[\w'-]+ ){{0,5}}{_WRITE} (?:[\w'-]+ ){{0,5}}(?:same|shared|one) \w+"
        rf"|{_WRITE} (?:[\w'-]+ ){{0,5}}(?:from|on) (?:any|either|several|multiple|all) (?:of their )?devices?"
        rf"|\w+ (?:can|may) (?:each|all|independently) (?!see|view|read|have|be)\w+|can both {_WRITE}"
        r"|(?:each|every|any) (?:\w+ ){1,7}(?:replaces|overwrites) the (?:\w+ ){0,2}\w+"
        r"|(?:sav|writ|overwrit|replac)(?:es|ing) (?:back )?the (?:whole|entire|full) \w+"
        r"|copy (?:[\w,]+ ){0,8}(?:saved as|becomes|replaces) the (?:current|latest|master) \w+"
        r"|(?:edit|change)\w* (?:\w+ ){0,3}offline|two-way sync|shares? (?:a single|one|the same) \w+"
        r"|shared (?:balance|allowance|pool|queue|inbox|budget|wallet|cart|basket|draft|board|list|credit)s?",
        "two people or devices make conflicting changes at the same time",
    ),
    _clash(
        r"(?:book|reserve|claim|pick|select|choose|accept)s? (?:an?|the|any|one) (?:[\w-]+ ){0,2}"
        r"(?:slot|seat|room|desk|shift|spot|table|place|bay|appointment|locker|court|space|(?<=available )\w+)"
        r"|(?:goes|offered|sent|shown) to (?:all|every|several) [\w ]+(?=.*\b(?:[Aa]ccept|[Cc]laim|take))"
        r"|(?:highest|last|previous) (?:\w+ ){1,2}plus one|\w+ (?:was|were) (?:free|available) when the \w+ \w+",
        "two people take the same one at the same time",
        excuse=r"(?:is|are) held",
    ),
    _clash(
        r"(?:can|may) (?:still )?(?:edit|change|update|cancel|withdraw) (?:[\w'-]+ ){0,5}while (?:[\w'-]+ ){0,4}"
        r"(?:pending|(?:in|under) review|being \w+|in progress|running|awaiting \w+)"
        rf"|can be \w+ed while (?:the|an?|another) (?:{ROLE}) is \w+ing",
        "it is changed while someone else is acting on it",
    ),
    _clash(
        along_with(
            r"balance|count(?:er)?|stock|quota|capacity|availability|remaining \w+",
            r"(?:is|are) (?:read|checked)|reads|checks",
            r"then|later|after(?:wards)?|at the start|when (?:\w+ ){1,3}(?:starts|opens|loads)",
        ),
        "the {thing} changes between the check and the action",
    ),
)
_EDGES = (
    _edge(
        r"(?:stays?|remains?|waits?|is held|is blocked) (?:\w+ ){0,3}until (?:they(?! expire)|someone|(?:the"
        r"|an?) \w+(?:er|or|ian))"
        r"(?: \w+){1,3}",
        r"escalat\w+|time[ds]? ?out|unanswered|(?:not|n't|no) (?:respon|answer|acknowledg)\w*",
        "that person misses it or never acts",
        "With no timeout or escalation, one failed or unanswered message leaves it stuck for ever.",
    ),
    _edge(
        r"(?:match|link|attach|identif|merg)\w+ (?:\w+ ){0,5}(?:by|on|using|same) (?:their |the )?"
        r"(?:full |last |file )?(?:sur)?name",
        r"(?:more than one|several|multiple|no|two) (?:\w+ )?match\w*|ambigu\w+|unique\w*",
        "two records share a name",
        "Names are not unique, so the wrong record can be matched.",
    ),
    _edge(
        r"(?:must|needs? to|has to) (?:be approved|approve)|approves? or (?:rejects?|declines?|den(?:y|ies))"
        r"|(?:requires?|needs?|awaits?|pending|for|gives?) (?:[\w']+ ){0,2}approval",
        r"escalat\w+|expir\w+|time[ds]? ?out|lapses?|delegat\w+|deputy|away|(?:not|n't|no) (?:respon|answer)\w*",
        "the approver is away, has left or never answers",
        "With no stand-in, timeout or escalation, the request stays pending for ever.",
        about=r"approv\w+|requests?|pending|review\w*",
    ),
    _edge(
        r"(?:only (?:by )?(?:the|its)|(?:belongs? to|owned by|runs? as|on behalf of) (?:the|its|their))"
        r" (?:\w+(?:'s)? )?(?P<thing>owner|creator|author|organi[sz]er|sender)",
        r"leaves?|left|deactivat\w+|offboard\w*|transfer\w*|reassign\w*|los(?:es|t) access|(?:is|are) removed",
        "the {thing} leaves",
        "Nobody is named to take over when that account is deactivated or deleted.",
    ),
    _edge(
        r"(?:same (?:day|date)|(?:29|30)th|31st) (?:of )?(?:each|every|the) month|monthly anniversary",
        r"last day|shorter months?|February|28(?:th)?|month[- ]end|end of the month",
        "the month has no such day",
        "Shorter months, such as February, have no 29th, 30th or 31st.",
    ),
    _edge(
        along_with(r"(?:paid|pro|premium|business|enterprise|plus|team) (?:plan|tier)s?", r"only|requires?|up to"),
        r"downgrad\w+|(?:plan|subscription) (?:ends|lapses|expires|changes|is cancell?ed)|chang\w+ (?:of )?plans?",
        "a customer downgrades or cancels",
        "What they set up, and anything over the lower limit, could be kept, frozen or deleted.",
    ),
    _edge(
        r"(?:is|are|be) (?:automatically )?retried|(?:we|system|app|job|it) (?:will )?retr(?:y|ies)"
        r"|keeps? (?:re)?trying",
        r"\d+|once|twice|three|five|times|gives? up|limit|next \w+",
        "every retry fails",
        "With no maximum number of attempts, a lasting failure is retried for ever and nobody hears of it.",
        about=r"retr(?:y|ies|ied|ying)|attempts?",
    ),
    _edge(
        r"(?:most|highest) (?:votes|points|score|bid)|(?:is|are) ranked by (?:\w+ )?(?:points|score|votes)",
        r"tie[ds]?|tie-?break\w*|equal|draw|same (?:number|score)",
        "there is a tie",
        "Two equal results have no tie-break.",
    ),
)

RULES = (
    Rule(
        id="two-at-once",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="Something is shared or scarce, with no rule for two people or requests at once",
        title="What if {clash}?",
        message="The spec has no rule for concurrent actions here (“{thing}”). If {clash}, nothing says which wins "
        "that race: one can silently overwrite the other, or both can go through.",
        question="Which one wins, and what does the other person see?",
        find=any_of(*_CLASHES),
        fires_on="All team members can edit the rota.",
        quiet_on="All team members can edit the rota. The last save wins, and the other editor is told.",
        most=2,
        whole_spec=True,
    ),
    Rule(
        id="unhandled-case",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="A case that such a feature always meets, such as an absent approver, a tie or a downgrade",
        title="What if {case}?",
        message="The spec says “{thing}”, but not what happens if {case}. {why}",
        question="What should happen if {case}?",
        find=any_of(_removed_while_in_use, *_EDGES),
        fires_on="Each shift swap must be approved by a manager.",
        quiet_on="Each shift swap must be approved by a manager. A request expires after 2 days.",
        most=2,
        whole_spec=True,
    ),
    Rule(
        id="no-way-back",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="Something is deleted, or someone is locked out, with no way back",
        title="No way back from “{thing}”",
        message="The spec says “{thing}”, but not {missing}. As written, a mistake cannot be put right.",
        question="How is it reversed when it was a mistake, and by whom?",
        find=any_of(
            gap(
                r"(?:account|user|member|card|customer|seller|driver|student)s? (?:[\w-]+ ){0,5}"
                r"(?:is|are|gets?|will be) (?P<thing>locked(?: out)?|suspended|banned|frozen)",
                unless=r"un(?:lock|freez|froz|ban|suspend|block)\w*|reinstat\w+|reactivat\w+|appeal\w*|lift\w*"
                r"|(?:locked|suspended|banned|frozen)(?: \w+){0,3} (?:for \w+ (?:minute|hour|day|week|month)s?|until)",
                missing="how long that lasts or who can unlock or reinstate it",
            ),
            gap(
                r"(?:delete|erase|wipe|merge)s? (?:an?|the|their|any|my|all) (?:(?!and|or|from|in|at|so)\w+ )?"
                r"(?:account|project|workspace|team|folder|organi[sz]ation|group|board|category|history|record)s?"
                r"|(?:permanently|immediately) (?:delete|erase|remove)[ds]?(?![^.]* after)",
                unless=r"confirm\w*|undo\w*|restor\w+|recover\w*|trash|soft[- ]delet\w+|grace|warn\w*",
                about=r"(?:delet|remov|eras|wip|merg)\w+",
                missing="whether it asks for confirmation, can be undone, or takes along what depends on it",
            ),
        ),
        fires_on="After 3 no-shows the member is suspended.",
        quiet_on="After 3 no-shows the member is suspended for 14 days.",
        most=2,
        whole_spec=True,
    ),
)
