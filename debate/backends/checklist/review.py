"""One reviewer's turn: run its rules, follow up its earlier points and word the new ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from debate.backends.checklist.document import read
from debate.backends.checklist.english import listed, plain, quoted
from debate.backends.checklist.follow_up import check, not_yet_raised
from debate.backends.checklist.rule import Hit, Rule
from debate.backends.checklist.rules import RULES
from debate.core.observations import SEVERITIES, Check, Finding, Observation

_MOST_HITS = 200
_MOST_NAMED = 4
NOT_ENGLISH = (
    "This spec does not seem to be in English, so only the few rules that work in any language ran. "
    "Most of it has not been checked."
)


@dataclass(frozen=True)
class Result:
    findings: tuple[Finding, ...] = ()
    checks: tuple[Check, ...] = ()
    note: str = ""


def has_rules(role: str) -> bool:
    return any(rule.role == role for rule in RULES)


def run_checklist(
    spec: str,
    role: str,
    heard: Sequence[Observation] = (),
    earlier: Sequence[Observation] = (),
    off: frozenset[str] = frozenset(),
) -> Result:
    """Review as one role. `heard` is this round so far, and `earlier` is the rounds before it.

    Only the rule that raised an earlier point can check it, so a point with no rule gets no check.
    """
    document = read(spec)
    findings: list[Finding] = []
    standing = [point for point in earlier if point.status != "fixed"]
    checks: list[Check] = []
    for rule in (rule for rule in RULES if rule.role == role):
        own = [point for point in standing if point.rule == rule.id]
        unsettled = [point for point in own if point.unresolved]
        if rule.id in off or not (document.english or rule.any_language):
            reason = "Not checked: its rule " + ("is switched off." if rule.id in off else "works only in English.")
            checks += [Check(observation=point.id, fixed=False, reason=reason) for point in unsettled]
            continue
        hits = list(islice(rule.find(document), _MOST_HITS))
        checks += [check(point, rule, hits, document) for point in unsettled]
        new = not_yet_raised(hits, [*own, *(point for point in heard if point.rule == rule.id)], document)
        new = [hit for hit in new if not _said_by_another_rule(rule, hit, [*findings, *heard, *standing])]
        if new:
            findings.append(_finding(rule, new, heard))
    findings.sort(key=lambda finding: SEVERITIES.index(finding.severity))
    return Result(tuple(findings), tuple(checks), "" if document.english else NOT_ENGLISH)


def _said_by_another_rule(rule: Rule, hit: Hit, said: Sequence[Finding]) -> bool:
    words, passage = quoted(hit.thing).lower(), hit.passage.source
    return any(
        finding.rule != rule.id and words in finding.title.lower() and passage in finding.quotes for finding in said
    )


def _repeats(first: Hit, others: list[Hit]) -> str:
    things = [*dict.fromkeys(quoted(hit.thing) for hit in others if hit.thing.lower() != first.thing.lower())]
    places = f" The same goes for {len(others)} other {'place' if len(others) == 1 else 'places'}"
    if not things:
        return f"{places}."
    return f"{places}{', such as' if len(things) > _MOST_NAMED else ':'} {listed(things[:_MOST_NAMED])}."


def _finding(rule: Rule, hits: list[Hit], heard: Sequence[Observation]) -> Finding:
    first, *others = hits
    passages = [hit.passage for hit in hits[:2]]
    texts = {passage.text for passage in passages}
    return Finding(
        rule=rule.id,
        tag=rule.tag,
        severity=rule.severity,
        title=rule.title_for(first),
        text=rule.message_for(first) + (_repeats(first, others) if others else ""),
        quotes=tuple(passage.source for passage in passages),
        also_at=tuple(hit.passage.text for hit in others),
        question=rule.question.format_map(first.details),
        builds_on=tuple(point.id for point in heard if texts & {plain(quote) for quote in point.quotes}),
    )
