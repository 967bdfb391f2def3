"""What a reviewer raises, and what a person does with it."""

from datetime import datetime
from typing import Literal

from debate.core.value import Value

Severity = Literal["blocker", "major", "minor"]
SEVERITIES: tuple[Severity, ...] = ("blocker", "major", "minor")
Status = Literal["open", "accepted", "dismissed", "waiting", "fixed", "closed"]
DecisionKind = Literal["accept", "dismiss", "answer", "ask", "open"]
Standing = Literal["new", "still open", "fixed", "settled"]
Closure = Literal["withdrawn", "merged", "repeated", "rejected"]

_STATUS_AFTER: dict[DecisionKind, Status] = {
    "accept": "accepted",
    "answer": "accepted",
    "dismiss": "dismissed",
    "ask": "waiting",
    "open": "open",
}


class Option(Value):
    text: str
    consequence: str = ""
    recommended: bool = False


class Finding(Value):
    """One problem, as its reviewer put it. The way forward is a `fix`, `options` or a `question`."""

    tag: str
    severity: Severity = "major"
    title: str
    text: str = ""
    quotes: tuple[str, ...] = ()
    """Exact substrings of the spec."""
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
    def way_forward(self) -> str:
        lines = [f"Fix: {self.fix}"] if self.fix else []
        for option in self.options:
            label = "Recommended" if option.recommended else "Option"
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


class Observation(Finding):
    """A finding with an identity, which it keeps through all the rounds of its spec."""

    id: str
    agent_id: str
    agent_name: str
    role: str
    color: str
    known_tag: bool = True
    source: str = ""
    """The model that raised it, or the checklist's label."""
    turn: str = ""
    """Empty once it has been carried into a later round."""
    raised_in: int = 1
    lesser: bool = False
    """Said after its reviewer's leading points."""
    ruling: str = ""
    """A moderator's word on it, such as "Unresolved"."""
    place: int = 0
    """In a moderator's list."""
    standing: Standing = "new"
    check: Check | None = None
    unchanged: bool = False
    """The spec is as it was when a reviewer raised or last checked this."""
    former_quotes: tuple[str, ...] = ()
    """What it quoted from an earlier draft, and this one no longer says."""
    written: tuple[str, ...] = ()
    """What its decision added to the spec before this round."""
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
        return _STATUS_AFTER[self.decision.kind] if self.decision else "open"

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
        if self.decision and self.decision.text:
            return self.decision.text
        return self.fix or (self.recommended.text if self.recommended else "")

    @property
    def rank(self) -> tuple[int, bool, int]:
        return SEVERITIES.index(self.severity), self.lesser, self.place
