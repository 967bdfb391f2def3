"""Rewrites the events of formats 1 and 2 into those of format 3, one for one, so that sequence numbers hold.

A turn's `text` is never changed: later turns' keys hash it, and a resumed round would pay for them again.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from debate.core.conflicts import conflict_card
from debate.core.observations import Observation
from debate.core.round import Round
from debate.core.typed import merged
from debate.errors import Refused
from debate.text.sentences import sentences
from debate.text.words import in_line_endings_of

Json = dict[str, Any]
_RULES = (
    *("placeholder", "undecided", "open-question", "empty-section", "metric-without-target"),
    *("threshold-without-number", "deadline-without-number", "speed-without-number"),
)
_LISTS = "merges set_aside decide_now other_choices small_fixes for_others better_rules conflicts"


def rewritten(event: Json, before: Round | None, log: Sequence[Json]) -> Json | None:
    """`before` is the round up to this event. None drops an event whose fact is now kept elsewhere."""
    if before is None:
        return event | {"setup": _setup(event["setup"], log)}
    match event:
        case {"type": "concluded"}:
            return _concluded(event, before)
        case {"type": "turn-ended", "data": {"rulings": _, "decision": _} as said}:
            return event | {"data": _chairs_summary(said)}
        case {"type": "turn-ended", "data": {"candidates": _} as said} if "not_requirements" not in said:
            every_sentence = list(range(1, len(sentences(before.spec)) + 1))  # Its list stands as it is.
            return event | {"data": said | {"not_requirements": every_sentence}}
        case {"type": "turn-ended", "observations": [*points]}:
            return event | {"observations": list(map(_point, points))}
        case {"type": "marked", "name": "next draft"}:
            return _next_draft(event, before, log)
        case {"type": "marked", "name": str(name)} if name.startswith("debate of "):
            return None
    return event


def _setup(setup: Json, log: Sequence[Json]) -> Json:
    """A second ledger could give its cards the ids of carried ones, and the new card then stood."""
    raised = {point["id"] for event in log for point in event.get("raised", ())}
    carried = [_point(point) for point in setup.get("carried", ()) if point["id"] not in raised]
    return setup | {"spec_id": setup["chain"], "carried": carried}


def _point(point: Json) -> Json:
    """No reviewer can check a card of Cut scope, or a point of a checklist rule that is gone."""
    on_scope = point["id"].startswith("SCOPE-") and point["agent_id"] == "moderator"
    return point | {"advice": on_scope or point.get("rule", "") not in ("", *_RULES)}


def _concluded(event: Json, before: Round) -> Json | None:
    key = event["key"]
    if event.get("revision"):
        return {"type": "revised", "revision": event["revision"], "conflicts": _conflicts(event["revision"], before)}
    if key == "comments" or key.startswith("added/"):
        return {"type": "points-added", "points": event["raised"]}
    if key.startswith("reply/"):
        return {"type": "amended", "amendment": event["amendments"][0]} if event["amendments"] else None
    if key.startswith("verdict-"):
        return {"type": "reweighed", "verdict": event["verdict"]}
    return event | {"raised": list(map(_point, event.get("raised", ())))} | _rulings_as_a_ranking(event, before)


def _conflicts(revision: Json, before: Round) -> list[Json]:
    """A warning becomes a card."""
    cards: list[Observation] = []
    for warning in revision.get("conflicts", ()):
        known = before.but(observations=(*before.observations, *cards))
        cards += filter(None, [conflict_card(known, warning["observations"], warning["reason"])])
    return [card.model_dump(mode="json") for card in cards]


def _rulings_as_a_ranking(event: Json, before: Round) -> Json:
    """A moderator ruled on each point, where the chair now ranks them."""
    ruled = [change for change in event.get("amendments", ()) if change.get("ruling") and not change.get("closed")]
    ranking, additions = [], []
    for change in sorted(ruled, key=lambda change: (change.get("lesser", False), change.get("place", 0))):
        point = before.observation(change["observation"])
        severity = (change.get("finding") or {}).get("severity", point.severity)
        ranking.append({"observation": point.id, "group": "choice", "severity": severity})
        word = {"observation": point.id, "text": change["ruling"], "agent_name": "Moderator", "color": "#8b5cf6"}
        additions += [] if any(said.text == word["text"] for said in point.additions) else [word]
    return {"ranking": ranking, "additions": additions} if ruled else {}


def _chairs_summary(said: Json) -> Json:
    duplicates = [ruling for ruling in said["rulings"] if ruling["outcome"] == "duplicate"]
    return {
        **{name: [] for name in _LISTS.split()},
        **{name: said[name] for name in ("answer", "settled", "ask_author") if name in said},
        "verdict": said["decision"],
        "ready": said["converged"],
        "disagreements": said.get("conflicts", []),
        "merges": [{"id": ruling["point"], "into": ruling["same_as"], "other_rule": True} for ruling in duplicates],
    }


def _next_draft(event: Json, before: Round, log: Sequence[Json]) -> Json:
    """Her edits by hand were a whole text. Where they clash with an edit, hers win."""
    if not isinstance(event["value"], dict):
        revision = before.revision.but(edits=tuple(edit for edit in before.revision.edits if edit.observations))
    else:
        marks = [other for other in log if other.get("name") == "next draft"]
        at = next(at for at, other in enumerate(marks) if other is event)
        text = in_line_endings_of(before.spec, event["value"]["text"])
        with suppress(Refused):
            if at and isinstance(earlier := marks[at - 1]["value"], dict):
                text = merged(in_line_endings_of(before.spec, earlier["text"]), text, before.current_text)
        revision = before.rewritten(text)
    return {"type": "revised", "revision": revision.model_dump(mode="json")}
