"""Gives each finding an id or knows it for a repeat, and carries observations into the next round."""

from collections.abc import Iterable, Sequence, Set
from functools import lru_cache

from debate.core.agents import Agent
from debate.core.briefs import Reading
from debate.core.observations import Finding, Observation
from debate.core.round import Round
from debate.text.quotes import locate
from debate.text.words import likeness, words

_FILLER = {"the", "and", "for", "are", "was", "not", "but", "its", "has", "can", "that", "this", "with", "from", "when"}


def admit(
    round_: Round, key: str, agent: Agent, reading: Reading, source: str, heard: Iterable[str] = ()
) -> tuple[Observation, ...]:
    """The observations that a turn adds. It can only build on or duplicate what it has `heard`, or earlier rounds."""
    audible = {"", key, *heard}
    known = [point for point in round_.observations if point.turn in audible]
    prefix = f"{agent.id.upper()}-"
    taken = [point.id.removeprefix(prefix) for point in round_.observations if point.id.startswith(prefix)]
    number = max(map(int, filter(str.isdigit, taken)), default=0)
    admitted: list[Observation] = []
    for index, finding in enumerate(reading.findings):
        if finding in reading.findings[:index]:
            continue
        matches = _matches(round_.spec, finding, [*known, *admitted])
        if any(match.turn == key and match not in admitted for match, _ in matches):
            continue  # An earlier attempt at this turn said it.
        number += 1
        names = {point.id for point in (*known, *admitted)}
        point = Observation(
            **dict(finding.but(same_as="", builds_on=tuple(name for name in finding.builds_on if name in names))),
            id=f"{prefix}{number}",
            agent_id=agent.id,
            agent_name=agent.name,
            role=agent.role,
            color=agent.color,
            known_tag=finding.tag in agent.tags,
            source=source,
            turn=key,
            raised_in=round_.number,
            lesser=index >= reading.leading and finding.severity != "blocker",
        )
        admitted.append(_folded(point, matches[0][1]) if matches else point)
    return tuple(admitted)


def _folded(point: Observation, original: Observation) -> Observation:
    if original.turn:
        return point.but(same_as=original.id, closed="merged", closed_reason=f"Same point as {original.id}.")
    fate = ", which you dismissed" if original.status == "dismissed" else ""
    return point.but(same_as=original.id, closed="repeated", closed_reason=f"Repeats {original.id}{fate}.")


def _matches(spec: str, finding: Finding, known: Sequence[Observation]) -> list[tuple[Observation, Observation]]:
    """What a finding repeats, by its reviewer's own word or a close match, each with the point that stands for it."""
    standing = {point.id: point for point in known if _stands(point)}
    pairs = [(point, original) for point in known if (original := standing.get(point.repeats or point.id))]
    named = [pair for pair in pairs if pair[0].id == finding.same_as]
    return named + [pair for pair in pairs if same_point(spec, finding, pair[0])]


def _stands(point: Observation) -> bool:
    if point.status == "dismissed":
        return bool(point.quotes) or not point.former_quotes
    return point.unresolved or point.closed == "withdrawn"


def same_point(spec: str, one: Finding, other: Finding) -> bool:
    """Close in both passage and wording. A different problem on the same passage is a different point."""
    if one.rule and other.rule:
        return one.rule == other.rule and one.quotes == other.quotes
    first, second = (_vocabulary(f"{finding.title} {finding.text}") for finding in (one, other))
    quoted = _vocabulary(" ".join(one.quotes)) | _vocabulary(" ".join(other.quotes))
    parts = [_stems(said) & _stems(quoted) for said in (first, second)]
    if parts[0] - parts[1] and parts[1] - parts[0]:
        return False  # Each is about a part of the passage that the other leaves alone.
    if not (one.quotes and other.quotes):
        return likeness(first, second) >= 0.95
    if not share_passage(spec, one, other):
        return False
    # Two problems with one passage both use its words, and any two sentences share the short ones.
    own = [{word[:6] for word in said - quoted if len(word) > 3 or not word.isascii()} for said in (first, second)]
    return likeness(first, second) >= 0.95 or (len(own[0] & own[1]) >= 3 and likeness(*own) >= 0.6)


@lru_cache(maxsize=256)
def _vocabulary(text: str) -> frozenset[str]:
    """Cached, since each finding meets every other while the round is locked."""
    return frozenset(words(text))


def _stems(said: Set[str]) -> set[str]:
    telling = (word for word in said - _FILLER if len(word) > 2 or word.isdigit() or not word.isascii())
    return {word.removesuffix("s")[:5] for word in telling}


def share_passage(spec: str, one: Finding, other: Finding) -> bool:
    first, second = ([span for quote in finding.quotes if (span := locate(spec, quote))] for finding in (one, other))
    return any(start < stop and begin < end for start, end in first for begin, stop in second)
