"""What the chair replies with, and what code lets stand of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from debate.core import progress
from debate.core.agents import Agent
from debate.core.events import Amendment, Concluded, Placing, Verdict
from debate.core.observations import (
    AUTHOR,
    GROUPS,
    SEVERITIES,
    Addition,
    Clash,
    Group,
    Observation,
    Option,
    Severity,
    worst,
)
from debate.core.related import cite
from debate.core.round import Round
from debate.core.spec import BLANK
from debate.engine.record import Incomplete
from debate.replies.repeats import folded_into, takes_in
from debate.text.numbers import numbers_in, unsourced
from debate.text.quotes import find_quote
from debate.text.words import as_shown, counted, without_markdown

CHAIR = Agent(
    id="chair",
    name="Chair",
    role="chair",
    color="#8b5cf6",
    description="Checks each point against the spec, and says what matters first",
    prompt="You are the panel's chair. You have no stake of your own, and you raise no points.",
)
TOPICS = (
    *("permissions", "failures", "limits", "timing", "existing_data", "pricing", "privacy", "notifications"),
    *("flows", "dependencies", "goals", "contradictions"),
)
"""The chair's prompt says what each covers."""
MOST_TO_DECIDE = 7
_MOST_LEFT_OUT = 0.2
"""Asking again costs a whole turn, so a few that are left out are placed by code."""


def _known_topic(written: object) -> str:
    """A topic that is not on the list is dropped, since it is no reason to ask for the ranking again."""
    topic = "_".join(str(written).casefold().replace("-", " ").split())
    return topic if topic in TOPICS else ""


_Topic = Annotated[str, BeforeValidator(_known_topic), Field(json_schema_extra={"enum": [*TOPICS, ""]})]


class Graded(BaseModel):
    id: str
    severity: Severity
    topic: _Topic = ""


class Referred(BaseModel):
    id: str
    role: str = Field(description="Who can answer it")
    severity: Severity
    topic: _Topic = ""


class SetAside(BaseModel):
    id: str
    reason: str = Field(description="At most 15 words")
    quote: str = Field(description="The passage of the spec that answers it, or empty")
    kind: Literal["answered", "not_worth_her_time"]


class Merge(BaseModel):
    id: str
    into: str = Field(description="The point that stays, from this round or an earlier one")
    other_rule: bool = Field(description="Whether it proposes a different rule from the one that stays")


class Conflict(BaseModel):
    reason: str = Field(description="At most 15 words")
    rule: str = Field(description="Such as PM-2.1")
    other_rule: str
    mended: str = Field("", description="The first rule, complete, reworded so that it holds together with the other")


class Ranking(BaseModel):
    verdict: str
    merges: list[Merge]
    set_aside: list[SetAside]
    decide_now: list[Graded]
    other_choices: list[Graded]
    defaults: list[Graded] = []
    small_fixes: list[Graded]
    for_others: list[Referred]
    better_rules: list[str] = Field(description="Rules such as PM-2.3 that should be recommended in place of another")
    conflicts: list[Conflict]
    ready: bool

    def groups(self) -> dict[Group, Sequence[Graded | Referred]]:
        return {
            "decide": self.decide_now,
            "choice": [*self.other_choices, *self.defaults],
            "small": self.small_fixes,
            "others": self.for_others,
        }


def to_rank(round_: Round) -> list[Observation]:
    return [point for point in progress.current(round_) if point.status != "fixed"]


def check_ranking(points: Sequence[Observation], ranking: Ranking) -> None:
    if not ranking.verdict.strip():
        raise ValueError("Give a verdict.")
    named = {
        _id(item.id) for items in (*ranking.groups().values(), ranking.merges, ranking.set_aside) for item in items
    }
    left_out = [point.id for point in points if point.id not in named]
    if len(left_out) > max(1, _MOST_LEFT_OUT * len(points)):
        raise Incomplete(f"Give the whole reply again, with a place for each of these too: {', '.join(left_out)}.")


def conclusion(key: str, round_: Round, ranking: Ranking, documents: Mapping[str, str] | None = None) -> Concluded:
    points = {point.id: point for point in to_rank(round_)}
    aside = {
        amendment.observation: amendment
        for amendment in _set_aside(round_.spec, documents or {}, points, ranking.set_aside)
    }
    leaving = {*aside, *(repeat.id for repeat, _, _ in _merges(round_, points, ranking.merges, aside))}
    mended, one_choice = _fitted({name: point for name, point in points.items() if name not in leaving}, ranking)
    merges = list(_merges(round_, points, [*one_choice, *ranking.merges], aside))
    amendments = [
        *aside.values(),
        *(Amendment(observation=repeat.id).but(**folded_into(into)) for repeat, into, _ in merges),
    ]
    additions = [_rule_of(repeat, into) for repeat, into, other_rule in merges if other_rule and repeat.rules]
    clashes = _clashes(round_, ranking.conflicts, {repeat.id: into.id for repeat, into, _ in merges})
    staying = {name: point for name, point in points.items() if name not in {a.observation for a in amendments}}
    for repeat, into, _ in merges:  # Should the chair give it no grade of its own.
        if into.id in staying:
            staying[into.id] = staying[into.id].but(severity=worst(repeat.severity, staying[into.id].severity))
    recommended = _better_rules(points, ranking) | {name: said.options[0].text for name, said in mended.items()}
    taken = {point.id: recommended.get(point.id, point.resolution) for point in round_.observations}
    contested = {addition.observation for addition in additions} | {
        name
        for name, found in clashes.items()
        if any((clash.rule, clash.other_rule) == (taken[name], taken[clash.other]) for clash in found)
    }
    placings = [
        placing.but(clashes=tuple(clashes[placing.observation]), recommended=recommended.get(placing.observation, ""))
        for placing in _placings(round_.spec, staying, ranking, contested)
    ]
    blockers = [
        placing for placing in placings if placing.severity == "blocker" and points[placing.observation].unresolved
    ]
    return Concluded(
        key=key,
        amendments=tuple(amendments),
        additions=(*additions, *(said for name, said in mended.items() if name in staying)),
        ranking=tuple(placings),
        verdict=_verdict(round_, ranking, len(blockers)),
    )


def _id(written: str) -> str:
    return written.strip().upper()


def _verdict(round_: Round, ranking: Ranking, blockers: int) -> Verdict:
    """The chair cannot call a spec ready against its own list, or without having heard everyone."""
    said = " ".join(without_markdown(ranking.verdict).split())
    if ranking.ready and blockers:
        said = f"Not ready to build: {counted(blockers, 'blocker is', 'blockers are')} open."
    elif ranking.ready and round_.failed_turns:
        said = "Too early to call it ready: not every reviewer has finished."
    return Verdict(decision=said, details={"ready": ranking.ready and not blockers and not round_.failed_turns})


def _is_hers(point: Observation) -> bool:
    """Only she may close what she has decided on, or what a person raised."""
    return bool(point.decisions) or point.agent_id == AUTHOR or bool(point.between)


def _set_aside(
    spec: str, documents: Mapping[str, str], points: Mapping[str, Observation], wanted: Sequence[SetAside]
) -> Iterator[Amendment]:
    """One that is said to be answered needs a passage that is there, and a blocker goes for no other reason."""
    for item in wanted:
        if not (point := points.get(_id(item.id))) or _is_hers(point):
            continue
        reason = without_markdown(item.reason).strip()
        if item.kind == "answered" and (quote := find_quote(spec, item.quote)):
            reason = f"The chair finds it answered: “{as_shown(quote)}” {reason}"
        elif item.kind == "answered" and (cited := cite(documents, item.quote)) and not point.cited:
            reason = f"The chair finds it answered in {cited.document}: “{as_shown(cited.quote)}” {reason}"
        elif item.kind == "answered" or point.severity == "blocker":
            continue
        else:
            reason = f"The chair finds it not worth your time. {reason}"
        yield Amendment(observation=point.id, closed="rejected", closed_reason=reason.strip())


def _merges(
    round_: Round, points: Mapping[str, Observation], wanted: Sequence[Merge], aside: Mapping[str, Amendment]
) -> Iterator[tuple[Observation, Observation, bool]]:
    """Each repeat, the point that takes it in, and whether it brings another rule."""
    known = {point.id: point for point in round_.observations}
    merges = {_id(merge.id): merge for merge in wanted}
    for name, merge in merges.items():
        into, passed = _id(merge.into), {name}
        while into in merges and into not in passed:
            passed.add(into)
            into = _id(merges[into].into)
        repeat, original = points.get(name), known.get(into)
        if not (repeat and original) or _is_hers(repeat) or into in passed or aside.keys() & {name, into}:
            continue
        unseen_rule = merge.other_rule and original.status == "accepted"
        if takes_in(original, repeat) and not unseen_rule:
            yield repeat, original, merge.other_rule


def _rule_of(repeat: Observation, into: Observation) -> Addition:
    rules = tuple(rule for rule in repeat.rules if rule.recommended) or repeat.rules
    return Addition(
        observation=into.id, text=repeat.title, options=rules, agent_name=repeat.agent_name, color=repeat.color
    )


def _rule(points: Mapping[str, Observation], written: str) -> tuple[str, str] | None:
    """The id of a point and the text of its rule, from a name such as PM-2.1. A bare id means what it recommends."""
    name, _, number = _id(written).removeprefix("RULE ").partition(".")
    rules = points[name].rules if name in points else ()
    named = [rule for at, rule in enumerate(rules, 1) if (str(at) == number if number else rule.recommended)]
    return (name, named[0].text) if named else None


def _better_rules(points: Mapping[str, Observation], ranking: Ranking) -> dict[str, str]:
    return dict(filter(None, (_rule(points, written) for written in ranking.better_rules)))


def _fitted(points: Mapping[str, Observation], ranking: Ranking) -> tuple[dict[str, Addition], list[Merge]]:
    """Where two recommendations clash, one gets the chair's rewording, or else the two become one choice."""
    recommended = {name: point.proposal for name, point in points.items()} | _better_rules(points, ranking)
    mended, one_choice = {}, []
    for conflict in ranking.conflicts:
        one, other = _rule(points, conflict.rule), _rule(points, conflict.other_rule)
        if not (one and other) or one[0] == other[0] or not {one, other} <= recommended.items():
            continue
        if (rule := without_markdown(conflict.mended).strip()) and not points[one[0]].decision:
            reason = f"Reworded to fit “{points[other[0]].title}”."
            said = Addition(observation=one[0], text=reason, options=(Option(text=rule),))
            mended[one[0]] = said.but(agent_name=CHAIR.name, color=CHAIR.color)
        elif not points[one[0]].decision:
            one_choice.append(Merge(id=other[0], into=one[0], other_rule=True))
    return mended, one_choice


def _clashes(round_: Round, conflicts: Sequence[Conflict], merged: Mapping[str, str]) -> defaultdict[str, list[Clash]]:
    points, clashes = {point.id: point for point in round_.observations}, defaultdict[str, list[Clash]](list)
    for conflict in conflicts:
        one, other = _rule(points, conflict.rule), _rule(points, conflict.other_rule)
        for (name, rule), (other_name, other_rule) in [(one, other), (other, one)] if one and other else []:
            name, other_name = merged.get(name, name), merged.get(other_name, other_name)
            if name != other_name:
                reason = without_markdown(conflict.reason)
                clashes[name].append(Clash(rule=rule, other=other_name, other_rule=other_rule, reason=reason))
    return clashes


def _placings(spec: str, points: Mapping[str, Observation], ranking: Ranking, contested: set[str]) -> list[Placing]:
    """One for every point, whether or not the chair named it."""
    defaults = {_id(item.id) for item in (*ranking.defaults, *ranking.small_fixes)}
    defaults -= {_id(item.id) for item in (*ranking.decide_now, *ranking.other_choices)}
    placed: dict[str, Placing] = {}
    for group, items in ranking.groups().items():
        for item in items:
            role = " ".join(item.role.split())[:60] if isinstance(item, Referred) else ""
            placing = Placing(
                observation=_id(item.id), group=group, severity=item.severity, role=role, topic=item.topic
            )
            placed.setdefault(placing.observation, placing)
    for point in sorted(points.values(), key=lambda point: SEVERITIES.index(point.severity)):
        group = "others" if point.is_pure_question and point.who_knows else "choice"
        placed.setdefault(point.id, Placing(observation=point.id, group=group, severity=point.severity))
    known, result, to_decide = set(numbers_in(spec).values()), [], 0
    for name, placing in placed.items():
        if name not in points:
            continue
        group, hides_choice = placing.group, name in contested or not _is_finished_wording(points[name], known)
        if points[name].between or (placing.severity == "blocker" and group != "others"):
            group = "decide"
        elif (group == "decide" and to_decide >= MOST_TO_DECIDE) or (group == "small" and hides_choice):
            group = "choice"
        to_decide += group == "decide"
        by_default = name in defaults and group != "decide" and name not in contested and _is_undisputed(points[name])
        result.append(placing.but(group=group, by_default=by_default))
    return sorted(result, key=lambda placing: GROUPS.index(placing.group))


def _is_undisputed(point: Observation) -> bool:
    """It has a rule to take, with no gap in it, and neither a colleague nor another document speaks against it."""
    has_gap = BLANK.search(point.proposal) or "…" in point.proposal or "..." in point.proposal
    disputed = point.cited or any(said.disagrees for said in point.additions)
    return bool(point.proposal) and not has_gap and not disputed


def _is_finished_wording(point: Observation, known_numbers: set[str]) -> bool:
    """Safe to accept at a glance: one wording, undisputed, with no gap and no figure that the spec lacks."""
    alone = bool(point.fix) and not (point.options or point.question)
    return alone and _is_undisputed(point) and not unsourced(point.fix, known_numbers)
