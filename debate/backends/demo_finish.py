"""The demo's test drive and clean copy, put together from the recorded parts that follow from her choices."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from debate.core.derived import Size
from debate.core.observations import Observation, Severity
from debate.core.round import Round
from debate.core.situations import situations
from debate.core.value import Value
from debate.text.words import words

Json = dict[str, Any]
Edits = Mapping[tuple[str, str], Sequence[Mapping[str, str]]]
"""By a point's id and the text of one of its rules. A test's point has no fixed id, so its agent's stands in."""
NOT_REWRITTEN = "A recording cannot rewrite words that you have typed, so this is your own text as it stands."
_NONE, _OWN = "0", "own"
_CONDITION = re.compile(r"(?:<([^>]+)> ?)?(.*)")


class Outcome(Value):
    only: str = ""
    """The choices under which it holds, as `_holds` reads them."""
    quotes: tuple[str, ...]
    then: str
    """A * here stands for what the * in a quote matched."""


class RecordedTest(Value):
    """An answered test has `outcomes`. An open one has `rules`, which are written in `below` a passage."""

    given: str
    when: str
    key: bool = False
    outcomes: tuple[Outcome, ...] = ()
    name: str = ""
    gap: str = ""
    severity: Severity = "minor"
    below: str = ""
    rules: tuple[str, ...] = ()


class RecordedStory(Value):
    title: str
    story: str
    size: Size
    why: str
    depends_on: tuple[str, ...]
    tests: tuple[RecordedTest, ...]


class Finishing(Value):
    stock: str
    stories: tuple[RecordedStory, ...]
    copy_lines: tuple[str, ...]

    @property
    def tests(self) -> list[RecordedTest]:
        return [test for story in self.stories for test in story.tests]


def edits_of(edits: Edits, point: Observation, rule: str) -> Sequence[Mapping[str, str]]:
    return edits.get((point.id, rule)) or edits.get((point.agent_id, rule), ())


def drive_reply(key: str, round_: Round, recorded: Finishing) -> Json:
    """Return the reply to the turn of the test drive that has this key."""
    name = key.removeprefix("drive/").partition("@")[0]
    stories = {f"S{number}": story for number, story in enumerate(recorded.stories, 1)}
    if name == "plan":
        planned = [
            {"title": one.title, "story": one.story, "situations": [f"{test.given}: {test.when}" for test in one.tests]}
            for one in recorded.stories
        ]
        return {"stock": recorded.stock, "stories": planned}
    if name == "sizes":
        fields = {"why", "depends_on", "size"}
        return {"sizes": [{"story": story, **one.model_dump(include=fields)} for story, one in stories.items()]}
    if name == "again":
        return {"tests": _tried_again(round_, recorded)}
    tests = stories[name].tests
    return {"tests": [tried for test in tests if (tried := _tried(round_, test))] or [_unknown(tests[0])]}


def _tried(round_: Round, test: RecordedTest) -> Json | None:
    """Return None if nothing that is recorded for this test follows from her text."""
    text, situation = round_.current_text, {"given": test.given, "when": test.when}
    if test.rules and test.below in text:
        rule, *other = test.rules
        open_ = {"quotes": [test.below], "result": "open", "then": rule, "gap": test.gap, "severity": test.severity}
        return situation | open_ | ({"whose": "hers", "other_rule": other[0]} if other else {})
    for outcome in test.outcomes:
        patterns = (re.escape(quote).replace(r"\*", "(.{1,20}?)") for quote in outcome.quotes)
        found = [match for pattern in patterns if (match := re.search(pattern, text))]
        if len(found) == len(outcome.quotes) and _holds(outcome.only, _choices(round_)):
            then = outcome.then.replace("*", "".join(group for match in found for group in match.groups()))
            quotes = [match[0] for match in found]
            return situation | {"quotes": quotes, "result": "answered", "then": then, "key": test.key}
    return None


def _unknown(test: RecordedTest) -> Json:
    gap = f"A recording cannot tell what happens when {test.when}"
    return {"given": test.given, "when": test.when, "result": "open", "then": "", "gap": gap, "whose": "hers"}


def _tried_again(round_: Round, recorded: Finishing) -> list[Json]:
    """Find each changed outcome again or give it up, and add the tests that her text now answers."""
    known, again = {(one.test.given, one.test.when): one for one in situations(round_)}, []
    served = {(test.given, test.when) for test in round_.drive.tests}
    for number, story in enumerate(recorded.stories, 1):
        for test in (test for test in story.tests if test.outcomes):
            tried, before = _tried(round_, test), known.get((test.given, test.when))
            if tried and (test.given, test.when) not in served:
                again.append({"id": f"S{number}", **tried})
            elif before and (before.state == "outdated" or before.then != (tried["then"] if tried else "")):
                again.append({"id": before.test.id, **(tried or _unknown(test))})
    return again


def _choices(round_: Round) -> dict[str, str]:
    """For each point, the number of the rule in force, or 0 for none, or "own" for her own words."""
    rules, choices = round_.decisions_in_force, {}
    offered = {rule.text for point in round_.observations for rule in point.rules}
    for point in round_.observations:
        numbers = {rule.text: str(number) for number, rule in enumerate(point.rules, 1)}
        rule = rules.get(point.id, "")
        lost_conflict = point.id in round_.settled_by and rule in offered and rule != point.resolution
        choices[point.id] = _NONE if not rule or lost_conflict else numbers.get(rule, _OWN)
    return choices


def _holds(condition: str, choices: Mapping[str, str]) -> bool:
    """`PM-2=1,3 QA-6=0` holds if she took rule 1 or 3 of PM-2, and no rule of QA-6."""
    parts = (part.split("=") for part in condition.split())
    return all(choices.get(name, _NONE) in wanted.split(",") for name, wanted in parts)


def clean_copy(round_: Round, original: str, edits: Edits, recorded: Finishing) -> str:
    """A line that begins `<PM-2=1,3>` is kept if that holds. `<PM-2>` alone is her rule, unless a line gives it."""
    if _has_typed(round_, original, edits):
        return f"{round_.current_text.strip()}\n\n{NOT_REWRITTEN}"
    choices, rules = _choices(round_), round_.decisions_in_force
    ids = {point.rules[0].text: point.id for point in round_.observations if point.rules and not point.between}
    of_test = {test.name: ids.get(test.rules[0], "") for test in recorded.tests if test.rules}
    lines = [match.groups("") for line in recorded.copy_lines if (match := _CONDITION.fullmatch(line))]
    lines = [(condition, text) for condition, text in lines if not text or _holds(condition, choices)]
    left = {
        name: rule
        for name, rule in rules.items()
        if choices[name] != _NONE and not any(f"{{{name}}}" in text for _, text in lines)
    }
    copy, said = [], set(rules.values()) - set(left.values())
    for condition, text in lines:
        if text or not condition:
            copy.append(text)
        elif (name := of_test.get(condition, condition)) in left:
            copy.append(_requirement(name, left[name]))
            said.add(left[name])
    others = [
        _requirement(name, rule)
        for name, rule in left.items()
        if rule not in said and not round_.observation(name).between
    ]
    return "\n".join([*copy, *(["", "## Other rules", "", *others] if others else [])])


def _requirement(name: str, rule: str) -> str:
    rule = " ".join(rule.split())
    return f"- [R] {rule if rule.endswith(('.', '?', '!')) else rule + '.'} {{{name}}}"


def _has_typed(round_: Round, original: str, edits: Edits) -> bool:
    """An earlier round's typing has left no edit here, so look also for words that no decision explains."""
    if any(edit.is_hers for edit in round_.applied_edits) or any(map(round_.edited, round_.observations)):
        return True
    added, removed = [original], [round_.current_text]
    for name, rule in round_.decisions_in_force.items():
        point = round_.observation(name)
        if point.decisions[-1].rewords:
            return True
        written = [edit for option in point.rules for edit in edits_of(edits, point, option.text)]
        added += [rule, rule, *(edit["text"] for edit in written)]
        removed += [edit["passage"] for edit in written if edit["action"] == "replace"]
    new = Counter(words(round_.current_text)) - Counter(words(" ".join(added)))
    return bool(new or Counter(words(original)) - Counter(words(" ".join(removed))))


def repairs(round_: Round, fresh: str) -> Json:
    """Replace the whole copy if she has changed anything since. Code gives each unchanged line its old number."""
    copy = round_.clean_copy
    if not copy or (copy.source, copy.decisions) == (round_.current_text, round_.decisions_in_force):
        return {"repairs": []}
    problem, last = "The spec or a decision has changed since the copy was written.", copy.text.count("\n") + 1
    return {"repairs": [{"problem": problem, "action": "replace", "first_line": 1, "last_line": last, "text": fresh}]}
