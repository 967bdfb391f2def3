"""Makes the record of a turn from a back end's reply."""

from collections.abc import Callable
from typing import Any

from debate.core.briefs import Brief, Reading, Reply
from debate.core.events import TurnEnded
from debate.core.identity import admit, verified
from debate.core.replies import read_data, read_reply
from debate.core.rounds import Round

Validate = Callable[[Any], None]
"""A format's own test of a structured reply. It raises ValueError to say what must be put right."""

UNREADABLE = "its reply could not be read, so it does not count as a review."


def fault_in(reply: Reply, brief: Brief, validate: Validate | None) -> str:
    """Why a structured reply that arrived whole cannot be used."""
    if brief.shape and not reply.problem:
        try:
            data = read_data(reply.text, brief.shape)
            if validate:
                validate(data)
        except ValueError as error:
            return str(error)
    return ""


def reading_of(reply: Reply, brief: Brief) -> Reading:
    if brief.kind != "observations":
        return Reading()
    return reply.reading or read_reply(reply.text, brief.spec, brief.agent.tags, whole=not reply.problem)


def ending(round_: Round, key: str, brief: Brief, reply: Reply, reading: Reading, fault: str) -> TurnEnded:
    problem = reply.problem
    if fault:
        problem = "its reply was not in the form that was asked for, so it was not used."
    elif not problem and not reply.text.strip():
        problem = "its reply was empty."
    elif not problem and brief.kind == "observations" and not reading.readable:
        problem = UNREADABLE
    return TurnEnded(
        key=key,
        status="failed" if problem else "done",
        text=reply.text,
        remarks=fault or reading.remarks,
        problem=problem,
        observations=admit(round_, key, brief.agent, reading, reply.model, [turn.key for turn in brief.heard]),
        checks=verified(round_, reading.checks, brief.to_check, by_rule=reply.reading is not None),
        data=read_data(reply.text, brief.shape).model_dump(mode="json") if brief.shape and not problem else None,
        model=reply.model,
        usage=reply.usage,
        cost_usd=reply.cost_usd,
        stop_reason=reply.stop_reason,
    )
