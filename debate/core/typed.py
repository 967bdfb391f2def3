"""What she types into the current text, kept as edits of the round's own text."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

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
    """The edits that give `text`, in its order. A change inside a decision's edit rewords that edit."""
    changes = edits_between(apply_edits(spec, applied), text)
    edits: list[Edit] = []
    in_spec = in_text = 0
    for decided in (place for place in landed(applied) if place.edit.observations):
        start = max(_start_in_text(changes, decided), in_text)
        end = max(_end_in_text(changes, decided), start)
        edits += edits_between(spec[in_spec : decided.edit.start], text[in_text:start], in_spec)
        edits.append(decided.edit.reworded(text[start:end]))
        in_spec, in_text = decided.edit.end, end
    return [*edits, *edits_between(spec[in_spec:], text[in_text:], in_spec)]


def _is_inside(change: Edit, place: Landed) -> bool:
    if change.start == change.end:  # Words typed at either end are her own.
        return place.start < change.start < place.end
    return place.start <= change.start and change.end <= place.end


def _start_in_text(changes: Sequence[Edit], place: Landed) -> int:
    """A change that reaches in from before, or covers all of it, lies before it."""
    before = [
        change
        for change in changes
        if not _is_inside(change, place) and (change.start < place.start or change.start == change.end == place.start)
    ]
    return max([place.start, *(change.end for change in before)]) + _growth(before)


def _end_in_text(changes: Sequence[Edit], place: Landed) -> int:
    """A change that reaches on past its end lies after it."""
    before = [change for change in changes if change.start < place.end and change.end <= place.end]
    reaching_on = [change.start for change in changes if change.start < place.end < change.end]
    return min([place.end, *reaching_on]) + _growth(before)


def _growth(changes: Sequence[Edit]) -> int:
    return sum(len(change.after) - len(change.before) for change in changes)
