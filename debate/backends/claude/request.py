"""Lays a brief out as a request: rules, the spec and its pictures (cached), other material, and last the task."""

import base64
import hashlib
import json
from typing import Any

from debate.backends.claude.prices import family_of
from debate.backends.claude.schema import schema_of
from debate.core.briefs import Brief, prompts_of
from debate.core.observations import Observation
from debate.core.turns import Turn
from debate.replies.grammar import as_amendment, as_reply
from debate.text.words import count_words, estimate_tokens

_PRIOR_CONTEXT = "{prior_context}"
_LONG_SPEC_WORDS = 2500
_TOKENS_PER_IMAGE = 5000
_WITHOUT_EFFORT = ("claude-haiku-4-5",)
_prompt = prompts_of(__package__)


def _fenced(name: str, text: str) -> str:
    """The fence holds a hash of its text, so the text cannot close it."""
    tag = f"{name.replace(' ', '-')}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    return f"<{tag}>\n{text}\n</{tag}>"


def _said(turn: Turn) -> str:
    lines = [f"{turn.agent.name} {'said' if turn.done else 'was cut off, having said'}:"]
    if turn.kind != "observations":
        return f"{lines[0]}\n{turn.text}"
    lines += [f"{point.id} {as_reply(point)}" for point in turn.observations]
    lines += map(as_amendment, turn.additions)
    return "\n\n".join(filter(None, [*lines, turn.remarks if turn.done else ""]))


def _recalled(point: Observation) -> str:
    lines = [f"{point.id} {as_reply(point)}"]
    lines += [f"Passage since changed or removed: {quote}" for quote in point.former_quotes]
    lines.append(f"Status: {point.closed or point.status}")
    if decision := point.decision:
        label = {"ask": "The author is waiting on", "dismiss": "The author's reason"}.get(decision.kind)
        said = decision.who if decision.kind == "ask" else decision.text
        lines += [f"{label or 'The author decided'}: {said}"] if said else []
    return "\n".join(lines)


def texts(brief: Brief) -> tuple[str, str, str, str]:
    """The system prompt, her related documents, the spec, and all that follows it."""
    reviewing = brief.kind == "observations"
    system = "\n\n".join([_prompt("system"), *([_prompt("observations")] if reviewing else [])])
    heard = "\n\n".join(_said(turn) for turn in brief.heard if turn.done or turn.observations or turn.additions)
    inline = _PRIOR_CONTEXT in brief.agent.prompt
    earlier = [point for point in brief.earlier if point.closed not in ("merged", "repeated")]
    material = {
        **brief.material,
        "earlier rounds": "\n\n".join(map(_recalled, earlier)),
        "said so far": "" if inline else heard,
        "notes from the author": "\n".join(brief.notes),
    }
    parts = [_fenced(name, text) for name, text in material.items() if text]
    prior = _fenced("said so far", heard) if heard else "Nobody has spoken yet."
    parts.append(brief.agent.prompt.replace(_PRIOR_CONTEXT, prior).strip() or _introduction(brief))
    if reviewing and brief.agent.tags:
        parts.append(f"Your tags: {', '.join(brief.agent.tags)}.")
    parts.append(brief.instructions)
    if brief.related:
        parts.append(_prompt("related") + (f" {_prompt('related_points')}" if reviewing else ""))
    if brief.pictures:
        parts.append(_prompt("pictures"))
    if reviewing and earlier:
        parts.append(_prompt("later_round").replace("{to_check}", ", ".join(brief.to_check) or "none"))
    if reviewing and (length := count_words(brief.spec)) > _LONG_SPEC_WORDS:
        parts.append(_prompt("long_spec").replace("{words}", f"{length:,}"))
    if reviewing and any(turn.agent == brief.agent and not turn.done for turn in brief.heard):
        parts.append(_prompt("go_on"))
    if brief.shape:  # Other servers ignore the schema parameter, or are not sent it.
        schema = json.dumps(schema_of(brief.shape), ensure_ascii=False)
        parts.append(f"Reply with one JSON object of this schema, and nothing else:\n{schema}")
    related = "\n\n".join(_fenced("related document", f"Name: {one.name}\n\n{one.text}") for one in brief.related)
    return system, related, _fenced("spec", brief.spec), "\n\n".join(parts)


def _introduction(brief: Brief) -> str:
    return f"You are the {brief.agent.name}. {brief.agent.description}"


def prompt_tokens(brief: Brief) -> int:
    unread = sum(document.tokens for document in brief.related if not document.text)
    return unread + sum(map(estimate_tokens, texts(brief))) + max(len(brief.images), brief.pictures) * _TOKENS_PER_IMAGE


def build_request(brief: Brief, model: str, effort: str) -> dict[str, Any]:
    system, related, spec, rest = texts(brief)
    content: list[dict[str, Any]] = [{"type": "text", "text": spec}]
    for number, image in enumerate(brief.images, 1):
        content += [{"type": "text", "text": f"Picture {number}:"}] * bool(brief.pictures)
        source = {"type": "base64", "media_type": image.media_type, "data": base64.b64encode(image.data).decode()}
        content.append({"type": "image", "source": source})
    cache = {"cache_control": {"type": "ephemeral"}} if brief.cached else {}
    content[-1 if brief.pictures else 0] |= cache
    content.append({"type": "text", "text": rest})
    if related:  # First, and cached apart, since they stay the same when the spec changes.
        content.insert(0, {"type": "text", "text": related, **cache})
    request = {"model": model, "max_tokens": brief.max_tokens, "system": system}
    config = (
        {} if effort == "none" or family_of(model) in _WITHOUT_EFFORT else {"effort": "low" if brief.fast else effort}
    )
    return {**request, "messages": [{"role": "user", "content": content}], "output_config": config}
