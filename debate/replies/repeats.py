"""Gives each finding an id or knows it for a repeat.

Whether two wordings are one problem is for a model to say. Code folds only text that is nearly the same.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from debate.core.agents import Agent
from debate.core.briefs import Reading
from debate.core.observations import AUTHOR, Addition, Finding, Observation, worst
from debate.core.round import Round
from debate.text.words import likeness, shortened, words

_NEARLY_THE_SAME = 0.9
_ARTICLES = ("a", "an", "the")


class Admitted(NamedTuple):
    points: tuple[Observation, ...]
    additions: tuple[Addition, ...]


class _Known:
    """Points by id and by wording, so that a finding meets only those that it could repeat."""

    def __init__(self, points: Iterable[Observation]) -> None:
        self.by_id: dict[str, Observation] = {}
        self._by_wording: defaultdict[object, list[Observation]] = defaultdict(list)
        for point in points:
            self.add(point)

    def add(self, point: Observation) -> None:
        self.by_id[point.id] = point
        self._by_wording[_wording(point)].append(point)

    def like(self, finding: Finding) -> list[Observation]:
        """What it repeats, by its own agent's word or by its text."""
        named = [self.by_id[finding.same_as]] if finding.same_as in self.by_id else []
        return named + [point for point in self._by_wording[_wording(finding)] if same_point(finding, point)]

    def original(self, point: Observation) -> Observation:
        return self.by_id.get(point.repeats, point)


def admit(round_: Round, key: str, agent: Agent, reading: Reading, source: str, heard: Iterable[str] = ()) -> Admitted:
    """What a turn adds. It can only amend or repeat what it has `heard`, or what people or earlier rounds raised."""
    audible = {"", AUTHOR, key, *heard}
    known = _Known(point for point in round_.observations if point.turn in audible)
    said_before = {point.id for point in round_.observations if point.turn == key}
    prefix = f"{agent.id.upper()}-"
    taken = [point.id.removeprefix(prefix) for point in round_.observations if point.id.startswith(prefix)]
    number = max(map(int, filter(str.isdigit, taken)), default=0)
    additions, strays = _additions(known, agent, reading.additions)
    points = []
    for finding in dict.fromkeys([*reading.findings, *strays]):
        like = known.like(finding)
        if any(point.id in said_before for point in like):
            continue
        number += 1
        point = Observation(
            **dict(finding.but(same_as="")),
            id=f"{prefix}{number}",
            agent_id=agent.id,
            agent_name=agent.name,
            role=agent.role,
            color=agent.color,
            source=source,
            turn=key,
            raised_in=round_.number,
            raised_as=finding.severity,
        )
        originals = [original for original in map(known.original, like) if takes_in(original, finding)]
        points.append(point.but(**folded_into(originals[0])) if originals else point)
        known.add(points[-1])
    return Admitted(tuple(points), additions)


def _additions(known: _Known, agent: Agent, said: Iterable[Addition]) -> tuple[tuple[Addition, ...], list[Finding]]:
    """One that has no card in sight to go on becomes a finding, so that it is not lost."""
    additions, strays = [], []
    for addition in dict.fromkeys(said):
        point = known.original(known.by_id[addition.observation]) if addition.observation in known.by_id else None
        if point and (point.unresolved or point.status == "dismissed"):
            signed = addition.but(observation=point.id, agent_name=agent.name, color=agent.color)
            additions += [] if signed in point.additions else [signed]
        elif text := addition.text or " ".join(option.text for option in addition.options):
            tag = next(iter(agent.tags), "NOTE")
            strays.append(Finding(tag=tag, title=shortened(text, 110), text=text, options=addition.options))
    return tuple(additions), strays


def takes_in(original: Observation, repeat: Finding) -> bool:
    """Nothing graver than a settled point is folded into it, and a dismissal holds only while its passage stands."""
    dismissed = original.status == "dismissed" and (bool(original.quotes) or not original.former_quotes)
    no_graver = worst(original.severity, repeat.severity) == original.severity
    return original.unresolved or (no_graver and (dismissed or original.closed == "withdrawn"))


def folded_into(original: Observation) -> dict[str, str]:
    """The fields of a repeat."""
    if original.turn:
        return {"same_as": original.id, "closed": "merged", "closed_reason": f"Same point as {original.id}."}
    fate = ", which you dismissed" if original.status == "dismissed" else ""
    return {"same_as": original.id, "closed": "repeated", "closed_reason": f"Repeats {original.id}{fate}."}


_words = lru_cache(maxsize=4096)(words)
"""Each new point is held against every earlier one."""


def same_point(one: Finding, other: Finding) -> bool:
    if _wording(one) != _wording(other):
        return False
    if one.rule:
        return one.quotes == other.quotes
    first, second = ([" ".join(words(quote)) for quote in finding.quotes] for finding in (one, other))
    one_passage = not (first and second) or any(a in b or b in a for a in first for b in second)
    return one_passage and (
        one.text == other.text or likeness(_words(one.text), _words(other.text)) >= _NEARLY_THE_SAME
    )


def _wording(finding: Finding) -> object:
    return finding.rule or tuple(word for word in _words(finding.title) if word not in _ARTICLES)
