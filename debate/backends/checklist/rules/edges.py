"""Situations off the happy path that a kind of feature always meets."""

from debate.backends.checklist.finders import gap
from debate.backends.checklist.rule import Rule

_AT_ONCE = (
    r"simultaneous\w*|concurren\w+|at (?:the same (?:time|moment)|once)|race|conflicts?|lock(?:s|ed|ing)?|atomic\w*"
    r"|first (?:\w+ ){0,4}(?:wins|gets)|first[- ]come|last (?:\w+ )?wins|double[- ]book\w*|overwrit\w+"
    r"|(?:already|just|been) (?:taken|booked|claimed)|no longer available|(?:is|are) held|(?:if|when) two"
)

RULES = (
    Rule(
        id="last-one-race",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="People claim something scarce, and nothing covers two of them at once",
        title="What if two people take the same {thing} at once?",
        message="Two people can see the same {thing} as free and confirm at the same time. The spec does not say who "
        "wins that race, so both may get it.",
        question="Who gets it, and what does the other person see?",
        find=gap(
            r"(?:book|reserve|claim|pick|select|choose|accept)s? (?:an?|the|any|one) (?:[\w-]+ ){0,2}"
            r"(?P<thing>slot|seat|room|desk|shift|spot|appointment|locker|court|space|(?<=available )\w+)",
            unless=_AT_ONCE,
        ),
        fires_on="A patient picks a free slot and confirms.",
        quiet_on="A patient picks a free slot and confirms. If it was just taken, we offer the next one.",
        whole_spec=True,
    ),
    Rule(
        id="edit-conflict",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="Several people or devices can edit one thing, and nothing covers a conflict",
        title="What if two changes collide?",
        message="The spec says “{thing}”, so two concurrent changes can be made at the same time. With no rule for "
        "that conflict, one will silently overwrite the other.",
        question="Which change wins, and is the other person told?",
        find=gap(
            r"(?:any|all|every|both|multiple|several) (?:[\w-]+ ){1,4}can (?:\w+ (?:and|or) )?"
            r"(?:edit|update|change|modify)"
            r"|(?:anyone|everyone) (?:[\w-]+ ){0,4}can edit|(?:edit|change)\w* (?:\w+ ){0,3}offline|two-way sync"
            r"|share (?:a single|one|the same) (?:balance|cart|list|budget|wallet)",
            unless=rf"{_AT_ONCE}|merg\w+",
        ),
        fires_on="All team members can edit the rota.",
        quiet_on="All team members can edit the rota. The last save wins, and the other editor is told.",
        whole_spec=True,
    ),
    Rule(
        id="delete-without-undo",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="People can delete something, with no confirmation, undo or word on what goes with it",
        title="“{thing}” has no safety net",
        message="The spec says “{thing}”, but not whether it asks for confirmation, whether it can be undone, or what "
        "happens to whatever depends on it.",
        question="Can a deletion be undone, and what happens to the things that refer to the deleted item?",
        find=gap(
            r"(?:can|may|want to|able to) (?:\w+,? (?:or |and )?){0,2}?(?P<thing>(?:permanently )?delete "
            r"(?:an?|the|their|any|my) "
            r"(?:(?!and|or|from|in|at|so)\w+ )?(?:account|project|workspace|team|folder|organi[sz]ation|group|board"
            r"|category)s?)",
            unless=r"confirm\w*|undo\w*|restor\w+|recover\w*|trash|soft[- ]delet\w+|grace"
            r"|(?:when|if|once|after) [^.]{0,40}deleted|deleting",
            about=r"delet\w+|remov\w+",
        ),
        fires_on="An owner can delete a workspace.",
        quiet_on="An owner can delete a workspace. It can be restored for 30 days.",
        whole_spec=True,
    ),
    Rule(
        id="no-way-back",
        role="qa",
        tag="EDGE_CASE",
        severity="major",
        summary="Someone is locked out or suspended, with no way back",
        title="No way back from “{thing}”",
        message="The spec says how this state begins, but not how long it lasts or who can unlock or reinstate it. "
        "As written it is a dead end.",
        question="What ends it, and who can lift it when it was a mistake?",
        find=gap(
            r"(?:account|user|member|card|customer|seller|driver|student)s? (?:[\w-]+ ){0,5}"
            r"(?:is|are|gets?|will be) (?P<thing>locked(?: out)?|suspended|banned|frozen)",
            unless=r"un(?:lock|freez|froz|ban|suspend|block)\w*|reinstat\w+|reactivat\w+|appeal\w*|lift\w*|restor\w+"
            r"|(?:locked|suspended|banned|frozen)(?: \w+){0,3} (?:for \w+ (?:minute|hour|day|week|month)s?|until)",
        ),
        fires_on="After 3 no-shows the member is suspended.",
        quiet_on="After 3 no-shows the member is suspended for 14 days.",
        whole_spec=True,
    ),
    Rule(
        id="tie",
        role="qa",
        tag="EDGE_CASE",
        severity="minor",
        summary="A winner or ranking with no rule for a tie",
        title="What if there is a tie?",
        message="The outcome rests on “{thing}”, and the spec has no tie-break for two equal results.",
        question="How is a tie broken?",
        find=gap(
            r"(?:most|highest) (?:votes|points|score|bid)|(?:is|are) ranked by (?:\w+ )?(?:points|score|votes)",
            unless=r"tie[ds]?|tie-?break\w*|equal|draw|same (?:number|score)",
        ),
        fires_on="The date with the most votes wins.",
        quiet_on="The date with the most votes wins. In a tie, the earlier date wins.",
        whole_spec=True,
    ),
    Rule(
        id="rounding",
        role="qa",
        tag="EDGE_CASE",
        severity="minor",
        summary="Money is divided or prorated, with no rounding rule",
        title="No rounding rule for “{thing}”",
        message="Amounts rarely divide into whole cents. Without a rule for rounding and the remainder, totals will "
        "not match.",
        question="How are amounts rounded, and who gets the remainder?",
        find=gap(
            r"pro-?rat(?:ed|a|ion)|(?:bill|cost|amount|total|payment|fee|tip)s? (?:is|are) (?:split|divided)"
            r"(?: equally| evenly)?"
            r"|splits? the (?:bill|cost|amount|total)",
            unless=r"round(?:s|ed|ing)?|remainder|nearest|leftover",
        ),
        fires_on="The bill is split evenly between the guests.",
        quiet_on="The bill is split evenly between the guests, rounded down, and the host pays the remainder.",
        whole_spec=True,
    ),
    Rule(
        id="colour-only",
        role="qa",
        tag="CONCERN",
        severity="major",
        summary="Colour is the only sign of a state",
        title="Colour is the only signal: “{thing}”",
        message="The state is told by colour alone, which fails accessibility: colour-blind people and screen reader "
        "users will miss it.",
        question="Which label or icon goes with each colour?",
        find=gap(
            r"(?:shown|highlighted|marked|displayed|appears?|turns?|colou?red|indicated) (?:in |as |by )?"
            r"(?:red|green|amber)"
            r"|colou?r[- ]coded|(?:red|green) (?:dot|for|means|if|when)|by colou?r",
            unless=r"icons?|labels?|labell?ed|text|words?|colou?r[- ]?blind\w*|alone|screen readers?|symbols?|message",
            about=r"red|green|amber|colou?r\w*",
        ),
        fires_on="Overdue tasks are shown in red.",
        quiet_on="Overdue tasks are shown in red, with the label Overdue.",
        whole_spec=True,
    ),
    Rule(
        id="pointer-only",
        role="qa",
        tag="CONCERN",
        severity="minor",
        summary="An action needs dragging or hovering, with no keyboard alternative",
        title="“{thing}” needs a pointer",
        message="The spec gives no other way to do this, which is an accessibility gap for people who use a keyboard "
        "or a screen reader.",
        question="How is the same thing done without a mouse?",
        find=gap(
            r"drag(?:ging)?[- ]and[- ]drop(?:ping)?|by dragging|drags? (?:an?|the) \w+|on hover",
            unless=r"keyboard|screen readers?|WCAG|arrow keys|move (?:up|down)",
        ),
        fires_on="Cards are reordered by dragging.",
        quiet_on="Cards are reordered by dragging, or with the arrow keys.",
        whole_spec=True,
    ),
)
