"""The ledger: exactly one outcome for each candidate requirement."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, Field

from debate.core.agents import Agent
from debate.core.events import Concluded, Verdict
from debate.core.observations import Observation, Option
from debate.core.round import Round
from debate.core.turns import Turn
from debate.core.value import Value
from debate.jobs.prune.candidates import Candidate, Candidates, Inventory, first_list
from debate.text.words import counted

LISTING = "listing/moderator"
_LATER = "Take this requirement out of the release, and list it for later."
_REMOVE = "Remove this requirement from the spec."
Outcome = Literal["keep", "simplify", "merge", "defer", "cut", "decide"]
OUTCOME_WORDS: dict[Outcome, str] = {
    "keep": "Keep",
    "simplify": "Simplify",
    "merge": "Merge",
    "defer": "Defer",
    "cut": "Cut",
    "decide": "Yours to decide",
}


class Call(BaseModel):
    candidate: int
    outcome: Outcome
    reason: str
    change: str = Field("", description="For simplify and merge, the requirement as it should now read")
    into: int | None = Field(None, description="For merge, the number of the candidate that takes it in")


class Assessment(BaseModel):
    core_problem: str
    calls: list[Call] = Field(description="Exactly one for each candidate")


class Ruling(Assessment):
    trade_offs: list[str] = []
    next_action: str = ""


class Row(Candidate):
    outcome: Outcome
    reason: str
    change: str = ""
    into: int | None = None
    votes: dict[str, Outcome] = Field(default_factory=dict)
    """What each reviewer advised, by name."""
    card: str = ""
    """The id of its observation, where it asks for a change."""

    @property
    def outcome_words(self) -> str:
        return f"Merge into {self.into}" if self.outcome == "merge" else OUTCOME_WORDS[self.outcome]

    @property
    def dissent(self) -> str:
        differing = {name: vote for name, vote in self.votes.items() if vote != self.outcome}
        return "; ".join(f"{name}: {OUTCOME_WORDS[vote].lower()}" for name, vote in differing.items())

    def standing(self, round_: Round) -> str:
        if not self.card:
            return "No change"
        status = round_.observation(self.card).status
        return {"open": "Advice", "closed": "Withdrawn"}.get(status, status.capitalize())


class Ledger(Value):
    """The details of the verdict."""

    version: int
    """Of the list that was argued over."""
    core_problem: str
    rows: tuple[Row, ...]


def listed_in(round_: Round) -> Candidates | None:
    """The first version of the list, once it has been drawn up."""
    turn = round_.turn(LISTING)
    return first_list(round_.spec, turn.parsed(Inventory)) if turn and turn.done else None


def ledger_of(round_: Round) -> Ledger | None:
    return Ledger.model_validate(round_.verdict.details) if round_.verdict else None


def check_calls(candidates: Candidates, assessment: Assessment) -> None:
    """Raises ValueError with all that must be put right."""
    due, called = (
        [candidate.number for candidate in candidates.items],
        Counter(call.candidate for call in assessment.calls),
    )
    wrong = {
        "have no outcome": [number for number in due if number not in called],
        "have more than one outcome": [number for number, count in called.items() if count > 1],
        "are not on the list": [number for number in called if number not in due],
        "need a reason": [call.candidate for call in assessment.calls if not call.reason.strip()],
    }
    faults = [f"These candidates {fault}: {', '.join(map(str, which))}." for fault, which in wrong.items() if which]
    if not assessment.core_problem.strip():
        faults.append("State the core problem.")
    if faults:
        raise ValueError(" ".join(faults))


def check_ruling(candidates: Candidates, ruling: Ruling) -> None:
    check_calls(candidates, ruling)
    rows = _rows(candidates, ruling, {})
    staying = {row.number for row in rows if row.outcome in ("keep", "simplify")}
    for row in rows:
        if row.outcome in ("simplify", "merge") and not row.change:
            raise ValueError(f'Candidate {row.number}: put the requirement as it should now read under "change".')
        if row.outcome == "merge" and row.into not in staying:  # Or a merge could be a cut by another name.
            raise ValueError(f'Candidate {row.number}: "into" must name a candidate that is kept or simplified.')


def _rows(candidates: Candidates, ruling: Ruling, advice: Mapping[str, Assessment]) -> list[Row]:
    calls = {call.candidate: call for call in ruling.calls}
    rows = []
    for candidate in candidates.items:
        call = calls[candidate.number]
        row = Row(
            **dict(candidate),
            outcome=call.outcome,
            reason=call.reason,
            change=call.change.strip() if call.outcome in ("simplify", "merge") else "",
            into=call.into if call.outcome == "merge" else None,
            votes={
                who: one.outcome
                for who, said in advice.items()
                for one in said.calls
                if one.candidate == candidate.number
            },
        )
        if candidate.confirmed and call.outcome in ("cut", "defer"):
            reason = f"You confirmed this, so only you can {call.outcome} it. The panel would: {call.reason}"
            row = row.but(outcome="decide", reason=reason)
        rows.append(row)
    return rows


def _fix(row: Row, texts: Mapping[int, str]) -> str:
    """Empty where the spec can stay as it is. One that she added is not in the spec yet."""
    if row.outcome == "merge":
        return f"Fold this into “{texts[row.into or 0]}”, as one requirement: {row.change}"
    if row.outcome == "defer":
        return _LATER
    if row.outcome == "cut":
        return _REMOVE if row.quote else ""
    if row.outcome == "simplify":
        return f"{'Replace it with' if row.quote else 'Add this requirement'}: {row.change}"
    return f"Add this requirement: {row.text}" if row.outcome == "keep" and not row.quote else ""


def _options(row: Row) -> tuple[Option, ...]:
    """None is recommended, so that nothing of hers goes by default."""
    if row.outcome != "decide":
        return ()
    return Option(text=_LATER), Option(text=_REMOVE if row.quote else f"Add this requirement: {row.text}")


def conclusion(candidates: Candidates, advice: list[Turn], ruled: Turn) -> Concluded:
    ruling = ruled.parsed(Ruling)
    texts = {candidate.number: candidate.text for candidate in candidates.items}
    rows, cards = [], []
    for row in _rows(candidates, ruling, {turn.agent.name: turn.parsed(Assessment) for turn in advice}):
        card = _card(row, _fix(row, texts), ruled.agent).but(source=ruled.model, turn=ruled.key)
        cards += [card] if card.way_forward else []
        rows.append(row.but(card=card.id) if card.way_forward else row)
    count = Counter(row.outcome for row in rows)
    tally = [f"{name} {count[name]}" for name in OUTCOME_WORDS if count[name] and name != "decide"]
    hers = [str(row.number) for row in rows if row.outcome == "decide"]
    parts = [", ".join(tally), f"{len(hers)} for you to decide" if hers else ""]
    verdict = Verdict(
        decision=f"Of {counted(len(rows), 'requirement')}: {'; '.join(filter(None, parts))}",
        trade_offs=tuple(filter(str.strip, ruling.trade_offs)),
        open_decision=f"What becomes of requirement{'s' * (len(hers) > 1)} {', '.join(hers)}." if hers else "",
        next_action=ruling.next_action,
        details=Ledger(version=candidates.version, core_problem=ruling.core_problem, rows=tuple(rows)).model_dump(
            mode="json"
        ),
    )
    return Concluded(key="ledger", raised=tuple(cards), verdict=verdict)


def _card(row: Row, fix: str, moderator: Agent) -> Observation:
    hers = row.outcome == "decide"
    return Observation(
        id=f"SCOPE-{row.number}",
        tag=row.outcome.upper(),
        severity="major" if hers else "minor",
        title=f"{row.outcome_words}: {row.text}",
        text=row.reason + (" Dismiss this to leave the spec as it is." if hers else ""),
        quotes=(row.quote,) if row.quote else (),
        fix=fix,
        options=_options(row),
        agent_id=moderator.id,
        agent_name=moderator.name,
        role=moderator.role,
        color=moderator.color,
    )
