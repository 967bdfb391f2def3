"""A round as JSON. Outside scripts read these names: add to them sparingly, and never change one."""

from typing import Any

from debate.core.conversation import Message
from debate.core.observations import Observation
from debate.core.round import Round
from debate.core.situations import Situation, by_story
from debate.core.standing import standing
from debate.exports.clean_copy import for_engineers, own_document

_OBSERVATION = (
    *("id", "agent_id", "tag", "severity", "title", "text", "quotes", "quotes_not_found", "builds_on", "same_as"),
    *("fix", "options", "question", "who_knows", "size", "rule", "source", "standing", "closed", "closed_reason"),
    *("group", "place", "additions", "clashes", "between", "cited"),
)


def observation_json(point: Observation) -> dict[str, Any]:
    fields = point.model_dump(mode="json")
    decision = point.decision
    return {
        **{name: fields[name] for name in _OBSERVATION},
        "raised_as": point.raised_as or point.severity,
        "whose": point.whose if point.group else None,
        "topic": point.topic or None,
        "status": point.status,
        "assumed": point.assumed,
        "decision": decision and decision.model_dump(mode="json", include={"kind", "text", "who", "at"}),
    }


def round_json(round_: Round) -> dict[str, Any]:
    plain = ("id", "status", "problem", "format", "backend", "title", "created", "number", "parent", "spec", "verdict")
    return {
        **round_.model_dump(mode="json", include={*plain, "usage"}),
        "cost_usd": round(round_.cost_usd, 6),
        "unranked": round_.unranked,
        "question": round_.question and round_.question.model_dump(mode="json", include={"text", "choices"}),
        "turns": [
            {name: getattr(turn, name) for name in ("key", "agent_id", "status", "text", "problem", "model", "remarks")}
            for turn in round_.turns
        ],
        "observations": [observation_json(point) for point in round_.observations],
        "current_spec": own_document(round_),
        "ready": (stands := standing(round_)).ready,
        "obstacles": list(stands.obstacles),
        "stories": [
            story.model_dump(mode="json", include={"id", "title", "text", "size", "depends_on"})
            | {"tests": [_test_json(one) for one in tests]}
            for story, tests in by_story(round_)
        ],
        "clean_copy": round_.clean_copy
        and {
            "text": for_engineers(round_),
            "current": round_.copy_is_current,
            "doubts": list(round_.clean_copy.doubts),
        },
    }


def _test_json(situation: Situation) -> dict[str, Any]:
    test = situation.test.model_dump(mode="json", include={"id", "given", "when", "quotes", "cited"})
    return test | {"then": situation.then, "state": situation.state, "observation": situation.test.point or None}


def message_json(message: Message) -> dict[str, Any]:
    fields = message.model_dump(mode="json", include={"text", "answer", "quotes", "cited", "suggestions", "reply"})
    return fields | {"observations": message.points}
