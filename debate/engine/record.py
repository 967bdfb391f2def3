"""Makes the record of a turn from a back end's reply."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from debate.core.briefs import Brief, Reading, Reply
from debate.core.events import Amended, Amendment, PointsRaised, TurnEnded
from debate.core.round import Round
from debate.core.turns import Turn
from debate.replies.next_round import verified
from debate.replies.parse import read_data, read_reply
from debate.replies.repeats import admit

Validate = Callable[[Any], None]
"""A job's own test of a structured reply. It raises ValueError to say what must be put right."""

UNREADABLE = "its reply could not be read, so it does not count as a review."


class Incomplete(ValueError):
    """A reply leaves items out. It is asked for again, and what the second holds is then used."""


def fault_in(reply: Reply, brief: Brief, validate: Validate | None, last_try: bool) -> str:
    """Why a structured reply that arrived whole cannot be used."""
    if brief.shape and not reply.problem:
        try:
            data = read_data(reply.text, brief.shape)
            if validate:
                validate(data)
        except ValueError as error:
            return "" if last_try and isinstance(error, Incomplete) else str(error)
    return ""


def reading_of(reply: Reply, brief: Brief, documents: Mapping[str, str]) -> Reading:
    if brief.kind != "observations":
        return Reading()
    reading = reply.reading or read_reply(reply.text, brief.spec, brief.agent.tags, not reply.problem, documents)
    return replace(reading, checks=tuple(check for check in reading.checks if check.observation in brief.to_check))


def raised_so_far(round_: Round, turn: Turn, reading: Reading, model: str) -> list[PointsRaised]:
    admitted = admit(round_, turn.key, turn.agent, reading, model or round_.source.label, turn.heard)
    return [PointsRaised(key=turn.key, points=admitted.points, additions=admitted.additions)] if any(admitted) else []


def taken_back(turn: Turn, reply: Reply) -> list[Amended]:
    """What a model said before it refused to go on is not to be used."""
    reason = "The model then declined to finish its reply."
    points = turn.raised_early if reply.stop_reason == "refusal" else ()
    return [Amended(amendment=Amendment(observation=p.id, closed="withdrawn", closed_reason=reason)) for p in points]


def ending(round_: Round, turn: Turn, brief: Brief, reply: Reply, reading: Reading, fault: str) -> TurnEnded:
    key, problem = turn.key, reply.problem
    if fault:
        problem = "its reply was not in the form that was asked for, so it was not used."
    elif not problem and not reply.text.strip():
        problem = "its reply was empty."
    elif not problem and brief.kind == "observations" and not reading.readable:
        problem = UNREADABLE
    admitted = admit(round_, key, brief.agent, reading, reply.model, turn.heard)
    return TurnEnded(
        key=key,
        status="failed" if problem else "done",
        text=reply.text,
        remarks=fault or reading.remarks,
        problem=problem,
        observations=(*turn.raised_early, *admitted.points),
        additions=admitted.additions,
        checks=verified(round_, reading.checks, brief.to_check, by_rule=reply.reading is not None),
        data=read_data(reply.text, brief.shape).model_dump(mode="json") if brief.shape and not problem else None,
        model=reply.model,
        usage=reply.usage,
        cost_usd=reply.cost_usd,
        stop_reason=reply.stop_reason,
    )


def stopped(round_: Round, turn: Turn, ended_at: float, documents: Mapping[str, str]) -> TurnEnded:
    """For a turn that is ended from outside, where there is no reply to give its cost or name its model."""
    waiting = round_.delays.get(turn.key)  # No call is open in a wait.
    cost = 0 if waiting else turn.estimate.cut_short_usd(turn.text, ended_at - turn.started.timestamp())
    ended = TurnEnded(key=turn.key, status="stopped", text=turn.text, cost_usd=cost)
    if turn.kind != "observations" or not round_.source.judges:
        return ended
    reading = read_reply(turn.text, round_.spec, turn.agent.tags, whole=False, documents=documents)
    admitted = admit(round_, turn.key, turn.agent, reading, round_.source.label, turn.heard)
    return ended.but(observations=(*turn.raised_early, *admitted.points), additions=admitted.additions)
