"""What the reviewers and the moderator say of each candidate, and the rules that they must keep."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from debate.jobs.prune.candidates import Candidates

Outcome = Literal["keep", "simplify", "merge", "defer", "cut", "decide"]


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
    trade_offs: list[str] = Field([])
    next_action: str = ""


def calls_in(replies: Sequence[Assessment]) -> dict[int, Call]:
    return {call.candidate: call for reply in replies for call in reply.calls}


def check_calls(candidates: Candidates, earlier: Sequence[Assessment], reply: Assessment) -> None:
    """Raises ValueError with all that must be put right. A first reply may end early: the rest is asked for."""
    due, called = [candidate.number for candidate in candidates.items], Counter(call.candidate for call in reply.calls)
    wrong = {
        "have no outcome": [number for number in due if earlier and number not in calls_in([*earlier, reply])],
        "have more than one outcome": [number for number, count in called.items() if count > 1],
        "are not on the list": [number for number in called if number not in due],
        "need a reason": [call.candidate for call in reply.calls if not call.reason.strip()],
    }
    faults = [f"These candidates {fault}: {', '.join(map(str, which))}." for fault, which in wrong.items() if which]
    if not (earlier or reply.core_problem.strip()):
        faults.append("State the core problem.")
    if faults:
        raise ValueError(" ".join(faults))
    if isinstance(reply, Ruling):
        _check_changes(candidates, calls_in([*earlier, reply]))


def _check_changes(candidates: Candidates, calls: dict[int, Call]) -> None:
    staying = [
        candidate.number
        for candidate in candidates.items
        if candidate.number not in calls or calls[candidate.number].outcome in ("keep", "simplify")
    ]
    for number, call in calls.items():
        if call.outcome in ("simplify", "merge") and not call.change.strip():
            raise ValueError(f'Candidate {number}: put the requirement as it should now read under "change".')
        if call.outcome == "merge" and call.into not in staying:  # Or a merge could be a cut by another name.
            raise ValueError(f'Candidate {number}: "into" must name a candidate that is kept or simplified.')
