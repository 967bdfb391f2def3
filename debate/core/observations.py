"""What a reviewer raises, and what a person does with it."""

from datetime import datetime
from typing import Literal

from debate.core.related import Citation
from debate.core.value import Value

Severity = Literal["blocker", "major", "minor"]
SEVERITIES: tuple[Severity, ...] = ("blocker", "major", "minor")
Status = Literal["open", "accepted", "dismissed", "waiting", "fixed", "closed"]
DecisionKind = Literal["accept", "dismiss", "answer", "ask", "open"]
Standing = Literal["new", "still open", "fixed", "settled"]
Closure = Literal["withdrawn", "merged", "repeated", "rejected"]
Group = Literal["decide", "choice", "small", "others"]
GROUPS: tuple[Group, ...] = ("decide", "choice", "small", "others")
Whose = Literal["hers", "default", "others"]
WHOSE: dict[Whose, str] = {"hers": "Yours to decide", "default": "Defaults", "others": "For others"}

STATUS_AFTER: dict[DecisionKind, Status] = {
    "accept": "accepted",
    "answer": "accepted",
    "dismiss": "dismissed",
    "ask": "waiting",
    "open": "open",
}


def worst(*severities: Severity) -> Severity:
    return min(severities, key=SEVERITIES.index)


AUTHOR = "author"
"""Stands for the turn, and the agent, of a point that a person added."""


class Option(Value):
    text: str
    consequence: str = ""
    recommended: bool = False
    changes: str = ""
    """The other document that would have to change."""
    by: str = ""
    """The name of the agent that added it to a colleague's point."""


class Addition(Value):
    """What an agent says on a colleague's point, in place of raising one of its own."""

    observation: str
    text: str
    disagrees: bool = False
    options: tuple[Option, ...] = ()
    agent_name: str = ""
    color: str = ""

    @property
    def verb(self) -> str:
        return "disagrees" if self.disagrees else "adds"


class Clash(Value):
    """One of a point's rules that cannot be taken together with another point's."""

    rule: str
    other: str
    other_rule: str
    reason: str


class Finding(Value):
    """One problem, as its reviewer put it. The way forward is a `fix`, `options` or a `question`."""

    tag: str
    severity: Severity = "major"
    title: str
    text: str = ""
    quotes: tuple[str, ...] = ()
    """Exact substrings of the spec."""
    cited: tuple[Citation, ...] = ()
    """Quotes that are found in her other documents."""
    quotes_not_found: int = 0
    builds_on: tuple[str, ...] = ()
    same_as: str = ""
    """The id of the observation that this one repeats."""
    fix: str = ""
    options: tuple[Option, ...] = ()
    question: str = ""
    who_knows: str = ""
    size: str = ""
    rule: str = ""
    """The checklist's rule, when no model wrote this."""
    also_at: tuple[str, ...] = ()
    """The other passages on which that rule fired, and for which this one point stands."""

    @property
    def recommended(self) -> Option | None:
        return next((option for option in self.options if option.recommended), None)

    @property
    def rules(self) -> tuple[Option, ...]:
        """All that she can accept: the fix, or each option."""
        return (Option(text=self.fix, recommended=True), *self.options) if self.fix else self.options

    @property
    def proposal(self) -> str:
        """What Accept takes. Without one, Accept only says that the problem is to be dealt with."""
        return self.fix or (self.recommended.text if self.recommended else "")

    @property
    def is_pure_question(self) -> bool:
        return bool(self.question) and not self.rules

    @property
    def way_forward(self) -> str:
        lines = [f"Fix: {self.fix}"] if self.fix else []
        for option in self.options:
            label = ("Recommended" if option.recommended else "Option") + (f" from {option.by}" if option.by else "")
            lines.append(" — ".join(filter(None, [f"{label}: {option.text}", option.consequence])))
        if self.question:
            lines.append("Ask: " + " — ".join(filter(None, [self.who_knows, self.question])))
        return "\n".join(lines)


class Check(Value):
    """A later round's answer to whether an earlier observation is fixed."""

    observation: str
    fixed: bool
    reason: str = ""
    quotes: tuple[str, ...] = ()
    """Where today's spec shows it."""


class Decision(Value):
    kind: DecisionKind
    text: str = ""
    who: str = ""
    """Who was asked, or who answered."""
    rewords: bool = False
    """Her text is meant to take the quoted passage's place."""
    rival: str = ""
    """What another tab had decided meanwhile. It is kept until she chooses between the two."""
    unsent: bool = False
    """She means to ask, and has not copied the link yet."""
    also_sent_to: tuple[str, ...] = ()
    """Names that the question waited on before, whose links still open it."""
    by_finish: bool = False
    """Finish it for me took it."""
    assumed: bool = False
    """It was hers to take, and she has yet to confirm it."""
    at: datetime
    round_number: int = 1
    by_panel: bool = False
    """True where a later round reopened the observation; every other decision is a person's."""


class Exchange(Value):
    """The author's reply on a card, and the reviewer's answer to it."""

    turn: str
    message: str
    answer: str = ""
    stance: Literal["", "holds", "changes", "withdraws"] = ""


class Suggestion(Value):
    text: str
    name: str
    asked: str
    at: datetime
    discarded: bool = False


class Observation(Finding):
    """A finding with an identity, which it keeps through all the rounds of its spec."""

    id: str
    agent_id: str
    agent_name: str
    role: str
    color: str
    source: str = ""
    """The model that raised it, or the checklist's label."""
    turn: str = ""
    """Empty once it has been carried into a later round."""
    raised_in: int = 1
    advice: bool = False
    """No later reviewer checks it. It is fixed once her decision on it is written into the spec."""
    between: tuple[str, ...] = ()
    """Of a conflict: the points whose decisions cannot all hold. They stay out of the spec until it is settled."""
    raised_as: Severity | None = None
    """Its own agent's grade, whatever `severity` has become."""
    additions: tuple[Addition, ...] = ()
    group: Group | None = None
    """None until a chair has ranked it."""
    topic: str = ""
    """What the spec missed, such as `permissions`, if a chair has said."""
    by_default: bool = False
    """A sensible author would simply take its recommendation."""
    clashes: tuple[Clash, ...] = ()
    place: int = 0
    """In the chair's list."""
    standing: Standing = "new"
    check: Check | None = None
    unchanged: bool = False
    """The spec is as it was when a reviewer raised or last checked this."""
    former_quotes: tuple[str, ...] = ()
    """What it quoted from an earlier draft, and this one no longer says."""
    written: tuple[str, ...] = ()
    """What its decision added to the spec before this round."""
    edited: str | None = None
    """What she made of that edit: her rewording of it, or nothing if she switched it off. None if she left it."""
    suggestions: tuple[Suggestion, ...] = ()
    closed: Closure | None = None
    closed_reason: str = ""
    decisions: tuple[Decision, ...] = ()
    exchanges: tuple[Exchange, ...] = ()

    @property
    def decision(self) -> Decision | None:
        """The decision that stands."""
        return self.decisions[-1] if self.decisions and self.decisions[-1].kind != "open" else None

    @property
    def status(self) -> Status:
        if self.standing == "fixed":
            return "fixed"
        if self.closed:
            return "closed"
        return STATUS_AFTER[self.decision.kind] if self.decision else "open"

    @property
    def whose(self) -> Whose:
        if self.group == "others":
            return "others"
        return "default" if self.by_default or self.group == "small" else "hers"

    @property
    def assumed(self) -> bool:
        return bool(self.decision and self.decision.assumed and not self.closed)

    @property
    def unresolved(self) -> bool:
        """Still a gap in the spec, whether or not she has decided how to close it."""
        return self.status in ("open", "waiting", "accepted")

    @property
    def check_label(self) -> str:
        """What to call the reason of its check."""
        if self.status == "fixed":
            return "Fixed"
        return "Reopened after the reviewer said" if self.check and self.check.fixed else "Still open"

    @property
    def repeats(self) -> str:
        """The id of the observation that it is folded into."""
        return self.same_as if self.closed in ("merged", "repeated") else ""

    @property
    def resolution(self) -> str:
        """What an accepted observation asks of the spec: her words, or else the reviewer's proposal."""
        return self.decision.text if self.decision and self.decision.text else self.proposal

    @property
    def new_suggestions(self) -> list[Suggestion]:
        """Colleagues' answers while it waits, without those that she discarded or a later round found wanting."""
        if not (self.status == "waiting" and self.decision):
            return []
        reopened = [decision.at for decision in self.decisions if decision.by_panel]
        return [said for said in self.suggestions if not said.discarded and (not reopened or said.at >= reopened[-1])]

    @property
    def answered_by(self) -> str:
        """Who has answered the question. An answer from before she passed it on leaves the next person's owed."""
        if not (asked := self.decision):
            return ""
        names = [said.name for said in self.new_suggestions if said.asked == asked.who.casefold() or said.at > asked.at]
        return names[-1] if names else ""

    @property
    def rank(self) -> tuple[int, int]:
        if self.group:
            return GROUPS.index(self.group), self.place
        return len(GROUPS), SEVERITIES.index(self.severity)
