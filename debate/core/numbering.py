"""Keeps numbered steps in order, and "step 3" pointing at the same step, whichever edits are switched on."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from debate.core.edits import Edit, apply_edits
from debate.core.typed import Landed, landed
from debate.text.markdown import block_tokens, line_starts

NUMBER = "number-"
"""What the ids of these edits start with. They are worked out each time, and never stored."""
STEP = re.compile(r"(?m)^[ \t>]*(\d{1,3})[.)] ")
_MENTION = re.compile(r"(?i)\bsteps? \d+(?:(?:, | and | or | to |[-–])\d+)*")
_HEADING = re.compile(r"(?m)^#+ ")


class _Steps(NamedTuple):
    start: int
    end: int
    numbers: list[re.Match[str]]


def renumbered(spec: str, edits: list[Edit]) -> list[Edit]:
    applied = [edit for edit in edits if edit.applies]
    if not any(edit.renumbers for edit in applied):
        return edits
    text, places = apply_edits(spec, applied), list(landed(applied))
    result, lists = {edit.id: edit for edit in edits}, list(_lists(text))
    fixes = []
    for steps in lists:
        if cause := next((at.edit for at in places if at.edit.renumbers and _touches(at, steps)), None):
            fixes += [(*fix, cause) for fix in _fixes(text, steps, lists, places)]
    for start, end, number, cause in sorted(fixes, key=lambda fix: -fix[0]):
        if inside := _holder(places, start):
            edit, at = result[inside.edit.id], start - inside.start
            result[edit.id] = edit.but(after=edit.after[:at] + number + edit.after[at + end - start :])
        else:
            at = start - sum(len(place.edit.after) - len(place.edit.before) for place in places if place.end <= start)
            edit = Edit(id=f"{NUMBER}{at}", start=at, end=at + end - start, before=text[start:end], after=number)
            result[edit.id] = edit.but(observations=cause.observations, basis=cause.basis)
    return list(result.values())


def _touches(place: Landed, steps: _Steps) -> bool:
    return place.start <= steps.end and steps.start - 2 <= place.end


def _holder(places: Sequence[Landed], at: int) -> Landed | None:
    return next((place for place in places if place.start <= at < place.end), None)


def _lists(text: str) -> Iterator[_Steps]:
    starts, open_lists = line_starts(text), list[_Steps]()
    for token in block_tokens(text):
        if token.type == "ordered_list_open" and token.map:
            open_lists.append(_Steps(starts[token.map[0]], starts[token.map[1]], []))
        elif token.type == "ordered_list_close":
            yield open_lists.pop()
        elif token.type == "list_item_open" and token.info and token.map:
            open_lists[-1].numbers.extend(filter(None, [STEP.match(text, starts[token.map[0]])]))


def _fixes(
    text: str, steps: _Steps, lists: Sequence[_Steps], places: Sequence[Landed]
) -> Iterator[tuple[int, int, str]]:
    old = [int(number[1]) for number in steps.numbers]
    hers = [number[1] for number in steps.numbers if not _holder(places, number.start(1))]
    if not old or len(set(hers)) < len(hers):  # She lets Markdown count, and writes "1." for each.
        return
    removed = [int(n) for place in places if _touches(place, steps) for n in STEP.findall(place.edit.before)]
    moved = {}
    for new, number in enumerate(steps.numbers, min(old + removed)):
        if number[1] != str(new):
            yield *number.span(1), str(new)
            holder = _holder(places, number.start(1))
            if not holder or number[1] in STEP.findall(holder.edit.before):
                moved[number[1]] = str(new)
    for mention in _MENTION.finditer(text):
        if not _holder(places, mention.start()) and _meant(text, mention.start(), lists) is steps:
            numbers = re.compile(r"\d+").finditer(text, *mention.span())
            yield from ((*number.span(), moved[number[0]]) for number in numbers if number[0] in moved)


def _meant(text: str, at: int, lists: Sequence[_Steps]) -> _Steps | None:
    """The spec's only list, or else the nearest one under the same heading."""
    near = [
        one for one in lists if len(lists) == 1 or not _HEADING.search(text, min(at, one.start), max(at, one.start))
    ]
    return min(near, key=lambda one: (max(one.start - at, at - one.end, 0), one.start), default=None)
