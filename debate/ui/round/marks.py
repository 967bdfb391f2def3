"""Where the current text shows each quoted passage and each change."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from markupsafe import Markup

from debate.core import progress
from debate.core.edits import Edit
from debate.core.numbering import NUMBER
from debate.core.round import Round
from debate.core.typed import edits_between, landed
from debate.editing.asking import edit_for
from debate.exports.clean_copy import ASSUMED, assumed_at
from debate.text.markdown import Mark, to_html
from debate.text.quotes import locate
from debate.text.words import WORD, as_shown, shortened
from debate.ui.round.clean_copy import with_chips

_LAST_WORD = re.compile(r"([^\W_]+)(?:[\W_]|\n\s*\d+[.)] |(?<=\])\([^()\s]*\))*\Z")
_SHORTEST_KEPT = 3
"""Fewer words than this between two changes are easier to read as part of one."""


def pending_suggestions(round_: Round) -> list[Edit]:
    """Return those that she has neither kept nor discarded, and that still fit, in the order of the text."""
    pending = (one for message in round_.conversation for one in message.suggestions if not one.fate)
    edits = (edit_for(round_.current_text, one) for one in pending)
    return sorted((edit for edit in edits if not edit.problem), key=lambda edit: edit.start)


def marked_text(round_: Round, suggested: Sequence[Edit] = ()) -> Markup:
    quoted = tuple((quote, point.id, point.color) for point in progress.current(round_) for quote in point.quotes)
    undone = tuple(edit for edit in round_.edits if edit.rejected and not edit.typed_in)
    return _marked(
        round_.current_text, quoted, tuple(round_.applied_edits), undone, tuple(assumed_at(round_)), tuple(suggested)
    )


@lru_cache(maxsize=64)
def _marked(
    text: str,
    quoted: tuple[tuple[str, str, str], ...],
    applied: tuple[Edit, ...],
    undone: tuple[Edit, ...],
    assumed: tuple[int, ...],
    suggested: tuple[Edit, ...],
) -> Markup:
    marks = [Mark(*span, name, color) for quote, name, color in quoted if (span := locate(text, quote))]
    for edit, start, _ in landed(applied):
        marks += () if edit.id.startswith(NUMBER) else _marks_of(edit, start, text)
    for edit in undone:
        at = edit.end + sum(len(other.after) - len(other.before) for other in applied if other.end <= edit.start)
        said = shortened(as_shown(edit.after), 60) or "(kept)"
        marks.append(Mark(*_anchor(text, at), " ".join(edit.observations), "", edit.id, said, "undone"))
    for edit in suggested:
        marks.append(Mark(edit.start, edit.end, "", "", edit.id, look="leaving"))
        if words := as_shown(edit.after).strip():
            start, end = _anchor(text, edit.end)
            look = "proposed-after-stop" if text[end : edit.end].strip() else "proposed"
            marks.append(Mark(start, end, "", "", edit.id, words, look))
    return with_chips(to_html(text, marks, [(at, ASSUMED) for at in assumed]))


def _marks_of(edit: Edit, start: int, text: str) -> Iterator[Mark]:
    names, spans = " ".join(edit.observations), list[list[int]]()
    for change, new_start, new_end in landed(edits_between(edit.before, edit.after)):
        between = edit.after[spans[-1][3] : new_start] if spans else "\n"
        if "\n" not in between and "|" not in between and len(WORD.findall(between)) < _SHORTEST_KEPT:
            spans[-1][1::2] = change.end, new_end
        else:
            spans.append([change.start, change.end, new_start, new_end])
    for old_start, old_end, new_start, new_end in spans:
        removed = as_shown(edit.before[old_start:old_end]).strip("|- ")
        if WORD.search(edit.after, new_start, new_end):
            yield Mark(start + new_start, start + new_end, names, "", edit.id, removed)
        elif removed or len(spans) == 1:
            yield Mark(*_anchor(text, start + new_start), names, "", edit.id, removed or "¶", "gone")


def _anchor(text: str, at: int) -> tuple[int, int]:
    """The word before this place, or failing that the first after it."""
    word = _LAST_WORD.search(text, max(at - 200, 0), at) or re.compile(r"([^\W_]+)").search(text, at)
    return word.span(1) if word else (0, 0)
