"""What code makes of a panel's meeting: changes to the list of points, and the verdict."""

from collections.abc import Sequence

from debate.core import progress
from debate.core.events import Amendment, Concluded, Entry, Verdict
from debate.core.fold import apply
from debate.core.observations import SEVERITIES, Finding, Observation, Option
from debate.core.round import Round
from debate.core.value import Value
from debate.jobs.panel.disputes import Dispute
from debate.jobs.panel.meeting import Meeting
from debate.jobs.panel.shapes import Choice, Outcome, Ruling, Summary
from debate.replies.repeats import same_point
from debate.text.quotes import find_quote
from debate.text.words import counted

OUTCOME_WORDS: dict[Outcome, str] = {
    "accepted": "Upheld",  # "Accepted" is her word, for her own decision.
    "for_author": "Your decision",
    "unresolved": "Unresolved",
    "lacking_evidence": "Lacks evidence",
    "postponed": "Postponed",
    "rejected": "Rejected",
    "duplicate": "Merged",
}


class Sorted(Value):
    """A ruling as code let it stand."""

    point: str
    outcome: Outcome
    reason: str
    raised_by: tuple[str, ...]
    opposed: bool

    @property
    def support(self) -> str:
        if self.opposed:
            return "Contested"
        return "Raised by one" if len(self.raised_by) == 1 else f"Raised by {len(self.raised_by)} independently"


class Minutes(Value):
    """The details of a panel's verdict."""

    rebuttals: int = 0
    sides: tuple[dict[str, str], ...] = ()
    """For each conflict, the side that each reviewer ended on."""
    points: tuple[Sorted, ...] = ()
    disputes: tuple[Dispute, ...] = ()
    answer: str = ""
    """To her question."""
    choice: Choice | None = None
    unsettled: tuple[str, ...] = ()
    """Why the panel has not converged."""


def minutes_of(round_: Round) -> Minutes:
    return Minutes.model_validate(round_.verdict.details if round_.verdict else {})


def blockers_of(round_: Round) -> tuple[str, ...]:
    return tuple(f"{point.id}: {point.title}" for point in progress.outstanding(round_) if point.severity == "blocker")


def _blockers_after(round_: Round, amendments: Sequence[Amendment]) -> tuple[str, ...]:
    amending = Concluded(key="", amendments=tuple(amendments))
    return blockers_of(apply(round_, Entry(round_.sequence, round_.created, amending)))


def conclusion(key: str, round_: Round, meeting: Meeting, summary: Summary) -> Concluded:
    points = tuple(_sorted(meeting, summary, ruling) for ruling in summary.rulings)
    amendments = tuple(
        _amendment(meeting, summary, round_.observation(ruling.point), ruling, point).but(place=place)
        for place, (ruling, point) in enumerate(zip(summary.rulings, points, strict=True), 1)
        if not round_.observation(ruling.point).decisions
    )
    amendments += _made_worse(round_, meeting, summary, {amendment.observation for amendment in amendments})
    blockers = _blockers_after(round_, amendments)
    unsettled = _unsettled(meeting, blockers)
    minutes = Minutes(
        rebuttals=meeting.rebuttals,
        sides=tuple({who: side or f"own-{who}" for who, side in dispute.sides.items()} for dispute in meeting.disputes),
        points=points,
        disputes=meeting.disputes,
        answer=summary.answer if meeting.terms.question else "",
        choice=meeting.choice,
        unsettled=unsettled,
    )
    overclaimed = summary.converged and unsettled
    verdict = Verdict(
        decision=f"The panel has not settled this: {'; '.join(unsettled)}." if overclaimed else summary.decision,
        trade_offs=tuple(filter(str.strip, summary.trade_offs)),
        blockers=blockers,
        open_decision=meeting.choice.question if meeting.choice else "",
        next_action="" if overclaimed else summary.next_action,
        converged=summary.converged and not unsettled,
        details=minutes.model_dump(mode="json"),
    )
    return Concluded(key=key, amendments=amendments, verdict=verdict)


def _made_worse(round_: Round, meeting: Meeting, summary: Summary, amended: set[str]) -> tuple[Amendment, ...]:
    """A blocker must not vanish by repeating a lesser card that is from an earlier round, or waits on somebody."""
    repeated = dict.fromkeys(ruling.same_as for ruling in summary.rulings if ruling.outcome == "duplicate")
    cards = [round_.observation(name) for name in repeated if name not in amended]
    return tuple(
        Amendment(observation=card.id, finding=_as_finding(card).but(severity=severity))
        for card in cards
        if card.unresolved
        and SEVERITIES.index(severity := meeting.severity(summary, card.id)) < SEVERITIES.index(card.severity)
    )


def _unsettled(meeting: Meeting, blockers: Sequence[str]) -> tuple[str, ...]:
    serious = sum(dispute.severity != "minor" for dispute in meeting.open_disputes)
    undecided = meeting.summary is not None and any(
        ruling.outcome == "unresolved" and meeting.severity(meeting.summary, ruling.point) != "minor"
        for ruling in meeting.summary.rulings
    )
    reasons = {
        f"{', '.join(meeting.missing)} did not answer": meeting.missing,
        counted(len(blockers), "blocker remains", "blockers remain"): blockers,
        counted(serious, "serious disagreement remains", "serious disagreements remain"): serious,
        "a serious point is unresolved": undecided and not serious,
        "a rebuttal is still due": meeting.rebuttal_due and not serious,
        "a decision waits for you": meeting.choice,
    }
    return tuple(reason for reason, holds in reasons.items() if holds)


def _evidence(meeting: Meeting, summary: Summary, ruling: Ruling) -> tuple[str, ...]:
    quotes = next((point.quotes for point in meeting.group(summary, ruling.point) if point.quotes), ())
    return quotes or tuple(filter(None, [find_quote(meeting.spec, ruling.evidence)]))


def _dispute_over(meeting: Meeting, group: Sequence[Observation]) -> Dispute | None:
    disputes = [dispute for dispute in meeting.disputes if any(point.id in dispute.points for point in group)]
    return min(disputes, key=lambda dispute: dispute.settled, default=None)


def _sorted(meeting: Meeting, summary: Summary, ruling: Ruling) -> Sorted:
    group = meeting.group(summary, ruling.point)
    dispute = _dispute_over(meeting, group)
    outcome, reason = ruling.outcome, ruling.reason
    if outcome in ("accepted", "for_author") and not _evidence(meeting, summary, ruling):
        outcome, reason = "lacking_evidence", "No passage of the spec was shown to bear it out."
    elif outcome == "duplicate":
        reason = f"Same point as {ruling.same_as}."
    elif outcome == "postponed" and (put_off := ruling.postponement):
        reason = f"{reason} Who has it: {put_off.owner.rstrip('.')}. What could go wrong: {put_off.risk}"
        if passage := find_quote(meeting.spec, put_off.scope_quote):
            reason += f" It is said to be out of scope by: “{passage}”"
    raised_by = tuple(dict.fromkeys(point.agent_name for point in group))
    return Sorted(point=ruling.point, outcome=outcome, reason=reason, raised_by=raised_by, opposed=dispute is not None)


def _amendment(meeting: Meeting, summary: Summary, card: Observation, ruling: Ruling, point: Sorted) -> Amendment:
    word = OUTCOME_WORDS[point.outcome]
    amendment = Amendment(observation=card.id, ruling=word, lesser=point.outcome == "lacking_evidence")
    if card.closed == "withdrawn":
        return amendment.but(closed=card.closed, closed_reason=card.closed_reason)
    if point.outcome == "duplicate":
        closed = "merged" if ruling.same_as in meeting.points else "repeated"
        return amendment.but(closed=closed, closed_reason=point.reason, same_as=ruling.same_as)
    if point.outcome in ("rejected", "postponed"):
        return amendment.but(closed="rejected", closed_reason=f"{word} by the moderator. {point.reason}")
    finding = _as_finding(card).but(
        severity=meeting.severity(summary, card.id), quotes=card.quotes or _evidence(meeting, summary, ruling)
    )
    group = meeting.group(summary, card.id)
    dispute = _dispute_over(meeting, group)
    if dispute and not set(dispute.points) <= {observation.id for observation in group}:
        dispute = None  # Its sides have cards of their own.
    if dispute and not dispute.settled:
        # Merging must not hide the dissent, so each side becomes an option on the card that stays.
        finding = finding.but(fix="", options=tuple(Option(text=position) for position in dispute.positions.values()))
    elif fix := ruling.fix.strip() or (dispute.agreed if dispute else ""):
        finding = finding.but(fix=fix, options=(), question="", who_knows="")
    return amendment.but(finding=finding)


def _as_finding(point: Observation) -> Finding:
    return Finding(**{name: getattr(point, name) for name in Finding.model_fields})


def conclusion_without_ai(key: str, round_: Round, meeting: Meeting) -> Concluded:
    """Duplicates are merged into the most serious of them. Nothing is weighed, so nothing converges."""
    kept: list[Observation] = []
    amendments = []
    for point in sorted(meeting.points.values(), key=lambda raised: SEVERITIES.index(raised.severity)):
        original = next((other for other in kept if same_point(point, other)), None)
        if original and not round_.observation(point.id).decisions:
            reason = f"Same point as {original.id}."
            amendments.append(
                Amendment(observation=point.id, closed="merged", closed_reason=reason, same_as=original.id)
            )
        else:
            kept.append(point)
    merged = f", after merging {counted(len(amendments), 'duplicate')}" if amendments else ""
    verdict = Verdict(
        decision=f"The checklist raised {counted(len(kept), 'new point')}{merged}. "
        f"It takes an AI model to weigh them{' or to answer your question' if meeting.terms.question else ''}.",
        blockers=_blockers_after(round_, amendments),
        details=Minutes().model_dump(mode="json"),
    )
    return Concluded(key=key, amendments=tuple(amendments), verdict=verdict)
