"""What she types into the current text, kept as edits of the round's own text."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from debate.core.edits import Edit, apply_edits, basis_of
from debate.errors import Refused
from debate.text.diff import word_diff


class Landed(NamedTuple):
    """An edit, and where its new words lie once all are applied."""

    edit: Edit
    start: int
    end: int


def edits_between(before: str, after: str, offset: int = 0) -> list[Edit]:
    """Word by word. `offset` is where `before` starts in a longer text."""
    edits, at = [], offset
    for same, changes in groupby(word_diff(before, after), key=lambda change: change[0] == "same"):
        pieces = list(changes)
        old, new = ("".join(text for kind, text in pieces if kind != skipped) for skipped in ("added", "removed"))
        if not same:
            edits.append(Edit(id=f"typed-{at}", basis=basis_of([]), start=at, end=at + len(old), before=old, after=new))
        at += len(old)
    return edits


def landed(applied: Sequence[Edit]) -> Iterator[Landed]:
    shift = 0
    for edit in sorted(applied, key=lambda edit: (edit.start, edit.end)):
        yield Landed(edit, edit.start + shift, edit.start + shift + len(edit.after))
        shift += len(edit.after) - len(edit.before)


def merged(base: str, typed: str, current: str) -> str:
    """`current`, with what she changed from `base`. Refuses where another tab has changed the same words."""
    if base == current:
        return typed
    theirs = edits_between(base, current)
    hers = [edit for edit in edits_between(base, typed) if edit not in theirs]
    if any(one.start <= other.end and other.start <= one.end for one in hers for other in theirs):
        raise Refused(
            "The same words were changed elsewhere, perhaps in another tab, so this is not saved yet. "
            "Copy what you need from this box, then choose “Show the saved text”."
        )
    return apply_edits(base, [*theirs, *hers])


def rewritten(spec: str, applied: Sequence[Edit], text: str) -> list[Edit]:
    """Return the edits that give `text`, in its order. A change to the words of a decision's edit rewords that edit."""
    current = apply_edits(spec, applied)
    places = [place for place in landed(applied) if place.edit.before or place.edit.after]
    groups = [_Group(place.start, place.end, [place], []) for place in places]
    for change in edits_between(current, text):
        change = _slid_out(change, current, places)
        met = [group for group in groups if any(_meets(change, place, current) for place in group.places)]
        start, end = min([change.start, *(one.start for one in met)]), max([change.end, *(one.end for one in met)])
        joined = _Group(
            start, end, [at for one in met for at in one.places], [*(c for one in met for c in one.changes), change]
        )
        groups = [*(group for group in groups if not any(group is one for one in met)), joined]
    edits, shift = [edit for edit in applied if not (edit.before or edit.after)], 0
    for group in sorted(groups, key=lambda group: (group.start, group.end)):
        growth = sum(len(place.edit.after) - len(place.edit.before) for place in group.places)
        edits += _edits_of(group, spec, current, (group.start - shift, group.end - shift - growth))
        shift += growth
    return edits


class _Group(NamedTuple):
    """A stretch of the current text, with the edits that lie in it and what she has now changed there."""

    start: int
    end: int
    places: list[Landed]
    changes: list[Edit]


def _edits_of(group: _Group, spec: str, current: str, span: tuple[int, int]) -> list[Edit]:
    old, (start, end) = sorted((place.edit for place in group.places), key=lambda edit: edit.start), span
    if not group.changes:
        return old
    changes = [change.but(start=change.start - group.start, end=change.end - group.start) for change in group.changes]
    after, decided = apply_edits(current[group.start : group.end], changes), [edit for edit in old if edit.observations]
    covers = (*(name for edit in old for name in edit.covers), *(edit.id for edit in decided[1:]))
    place = {"start": start, "end": end, "before": spec[start:end], "covers": covers}
    if not decided:
        name = f"typed-{start}-{crc32(after.encode(errors='replace')):x}"
        return (
            [Edit(id=name, basis=basis_of([]), after=after).but(**place)] if covers or after != spec[start:end] else []
        )
    first = decided[0]
    proposed = spec[start : first.start] + first.reworded(None).after + spec[first.end : end]
    return [first.but(**place, proposed=proposed).reworded(after, typed_in=True), *decided[1:]]


def _slid_out(change: Edit, current: str, places: Sequence[Landed]) -> Edit:
    """Text that is added beside an edit may begin or end as the edit does, and so look as if it were inside it."""
    for place in places if not change.before else ():
        if place.start < change.start < place.end:
            head, tail = current[place.start : change.start], current[change.start : place.end]
            if (head + change.after).endswith(head):
                return change.but(start=place.start, end=place.start, after=(head + change.after)[: -len(head)])
            if (change.after + tail).startswith(tail):
                return change.but(start=place.end, end=place.end, after=(change.after + tail)[len(tail) :])
    return change


def _meets(change: Edit, place: Landed, current: str) -> bool:
    """Whether it changes the edit's words, or would run into other words if the edit were switched off."""
    edit = place.edit
    if change.start < place.end and place.start < change.end:
        return True
    if not edit.observations:
        return change.end == place.start or change.start == place.end
    if change.end == place.start:
        left, rest = current[max(change.start - 1, 0) : change.start] + change.after, current[place.end : place.end + 1]
        return not all(_apart(left, words + rest) for words in (edit.before, edit.after))
    if change.start == place.end:
        lead, right = (
            current[max(place.start - 1, 0) : place.start],
            change.after + current[change.end : change.end + 1],
        )
        goes_on = not edit.before and edit.after[-1:].isalnum() and change.after.startswith(" ")
        return goes_on or not all(_apart(lead + words, right) for words in (edit.before, edit.after))
    return False


def _apart(left: str, right: str) -> bool:
    return not left[-1:].strip() or right[:1].strip() in ".,;:!?"
