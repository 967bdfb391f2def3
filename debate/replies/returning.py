"""A draft that comes back from her own document, perhaps without some of what she had decided."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from debate.core.edits import apply_edits
from debate.core.events import Setup
from debate.core.observations import Decision, Observation
from debate.core.round import Round
from debate.core.typed import edits_between, landed
from debate.text.quotes import Span, find_quote, locate
from debate.text.sentences import overlap, sentences
from debate.text.words import likeness, words

_LOST = "This draft no longer has the fix."
_REWORDED = 0.6


class Loss(NamedTuple):
    point: Observation
    missing: list[Span]
    """Its sentences in the spec as we had it, which the draft lacks."""
    back: list[str]
    """What its decision had removed, and the draft has again."""


def losses(last: Round, draft: str, earlier_drafts: Sequence[str]) -> list[Loss]:
    """Return the decisions that `draft` loses. A sentence that she has only reworded, in a new way, is not lost."""
    text = last.current_text
    if draft == text:
        return []
    old = {_key(source, span) for source in (*earlier_drafts, last.spec, text) for span in sentences(source)}
    new = {_key(draft, span) for span in sentences(draft)}
    reworded, found = new - old, []
    for point in last.observations:
        if point.status not in ("accepted", "fixed"):
            continue
        passages = [span for span in sentences(text) if any(overlap(span, own) for own in written_at(last, point))]
        gone = [span for span in passages if not find_quote(draft, text[slice(*span)])]
        missing = [span for span in gone if all(likeness(_key(text, span), other) < _REWORDED for other in reworded)]
        back = [
            quote
            for quote in (*point.quotes, *point.former_quotes)
            if find_quote(draft, quote) and not find_quote(text, quote)
        ]
        if missing or back:
            found.append(Loss(point, gone, back))
    return found


def _key(text: str, span: Span) -> tuple[str, ...]:
    return tuple(words(text[slice(*span)]))


def written_at(last: Round, point: Observation) -> list[Span]:
    """Where the current text carries out its decision."""
    own = {edit.id for edit in last.edits_by_point.get(point.id, ())}
    here = [(at.start, at.end) for at in landed(last.applied_edits) if own.intersection((at.edit.id, *at.edit.covers))]
    earlier = point.written or (point.quotes if point.status == "fixed" else ())
    return [*here, *filter(None, (locate(last.current_text, passage) for passage in earlier))]


def restored(last: Round, draft: str, lost: Sequence[Loss]) -> str:
    """Return the draft with those decisions put back, and all else that she changed in it."""
    missing, back = [span for loss in lost for span in loss.missing], [q for loss in lost for q in loss.back]
    returned = [span for quote in back if (span := locate(draft, quote))]
    kept = [
        place.edit
        for place in landed(edits_between(last.current_text, draft))
        if not any(place.edit.start < end and start < place.edit.end + 1 for start, end in missing)
        and not any(overlap((place.start, place.end), span) for span in returned)
    ]
    return apply_edits(last.current_text, kept)


def reopened(carried: Sequence[Observation], lost: Sequence[Loss], number: int) -> Iterator[Observation]:
    names = {loss.point.id for loss in lost}
    again = Decision(kind="open", text=_LOST, at=datetime.now(UTC), round_number=number, by_panel=True)
    for point in carried:
        changes = {"decisions": (*point.decisions, again), "standing": "still open", "written": (), "edited": None}
        yield point.but(**changes) if point.id in names else point


def lost_in(setup: Setup) -> list[Observation]:
    """Return the points that are open again because this round's draft lost their fixes."""
    last = ((point, point.decisions[-1]) for point in setup.carried if point.decisions)
    return [point for point, made in last if (made.text, made.round_number) == (_LOST, setup.number)]
