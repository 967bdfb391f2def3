"""Where the author's own words go, when no model writes them into the spec."""

import re

from debate.core.edits import DEFER, REMOVE
from debate.core.observations import Observation
from debate.core.spec import BLANK
from debate.editing.place import Action, Pinned, Proposal, Reworded, Unplaced
from debate.editing.splice import CODE, PIPE, blocks_at
from debate.text.quotes import Span, places
from debate.text.sentences import SENTENCE_END, whole
from debate.text.words import count_words, words

_PLACEHOLDER = re.compile(rf"\[(?:{BLANK.pattern})[^\]\n]*\]|{BLANK.pattern}")
_CELL = re.compile(r"(?:\\\||[^|])+")


def sentence_of(spec: str, point: Observation) -> str:
    """What she is given to reword. A model may quote only a part of it."""
    quote = next(iter(point.quotes), "")
    found = [] if point.rule else places(spec, quote)
    span = whole(spec, found[0]) if len(found) == 1 else None
    return spec[slice(*span)] if span else quote


def own_wording(spec: str, point: Observation, asked_to_reword: bool) -> Proposal | None:
    """A rewording takes the passage's place, an answer fills its blank, and anything else follows its sentence."""
    decision = point.decision
    if not decision or point.resolution.startswith((DEFER, REMOVE)):
        return None
    if not decision.text or decision.text == point.fix:  # A reviewer's fix may be an instruction, and not wording.
        return _blank_for(spec, point)
    if len(point.quotes) > 1 and not (decision.rewords or point.rule):  # Adding to one would contradict the others.
        reason = "It affects several passages, and there is no AI here to fit your words to each."
        return Unplaced(observations=[point.id], action="replace", passage="", text=decision.text, reason=reason)
    passage = sentence_of(spec, point) if decision.rewords else next(iter(point.quotes), "")
    text = decision.text
    if len(found := places(spec, passage)) != 1:
        return Proposal(observations=[point.id], action="add_below", passage=passage, text=text)
    ((start, end),) = found
    blanks = list(_PLACEHOLDER.finditer(spec, start, end))
    if decision.rewords or (asked_to_reword and decision.kind == "accept"):
        rewords = decision.rewords or _restates(text, passage) or _rewords(text, passage)
    else:
        rewords = bool(blanks) and _restates(text, passage)
    action: Action
    if rewords and len(PIPE.findall(passage)) in (0, len(PIPE.findall(text))):
        return Reworded(observations=[point.id], action="replace", passage=passage, text=text, span=(start, end))
    if len(blanks) == 1 and _ends_clause(rest := spec[blanks[0].end() : end]):
        action, (start, end), text = "replace", blanks[0].span(), text.rstrip(".") if rest else text
    elif blocks_at(spec, end).keys() & {"heading", *CODE}:
        action = "add_below"
    else:
        action, end = "continue", _sentence_end(spec, (start, end))
        text = f". {text}" if spec[end - 1].isalnum() and text[0].isupper() else text
    return Pinned(observations=[point.id], action=action, passage=passage, text=text, span=(start, end))


def _blank_for(spec: str, point: Observation) -> Proposal:
    """She wants it dealt with, and nobody has said how."""
    what = re.sub(r"[\[\]]", "", point.proposal or point.title).rstrip(".")
    passage, text = next(iter(point.quotes), ""), f"[TBD: {' '.join(what.split())}]"
    if len(found := places(spec, passage)) != 1:
        return Proposal(observations=[point.id], action="add_below", passage="", text=text)
    ((start, end),) = found
    action: Action
    if blank := _PLACEHOLDER.search(spec, start, end):
        action, (start, end), text = "replace", blank.span(), blank[0] if blank[0].startswith("[") else text
    elif blocks_at(spec, end).keys() & {"heading", *CODE}:
        action = "add_below"
    else:
        action, end = "continue", _sentence_end(spec, (start, end))
    return Pinned(observations=[point.id], action=action, passage=passage, text=text, span=(start, end))


def _restates(answer: str, passage: str) -> bool:
    """An answer that begins as the passage does is the whole sentence again, not its missing part."""
    opening = words(_PLACEHOLDER.split(passage)[0])[:3]
    return len(opening) > 1 and words(answer)[: len(opening)] == opening


def _rewords(text: str, passage: str) -> bool:
    """It has the passage's subject or half of its words, as a remark such as "good point" has not."""
    old, new = ([word for word in words(said) if word not in ("a", "an", "the")] for said in (passage, text))
    same_subject = old[:1] == new[:1] and text.endswith(".") == passage.endswith(".")
    return same_subject or 2 * len({*old} & {*new}) >= len({*old})


def _ends_clause(rest: str) -> bool:
    """A label such as "TODO: ask sales" is no slot that an answer can fill."""
    return not rest.lstrip().startswith((":", "(", "-", "–"))


def _sentence_end(spec: str, passage: Span) -> int:
    """Of several cells in a row, the passage is taken to be about the one with a blank, or else the wordiest."""
    start, end = passage
    blocks = blocks_at(spec, end)
    limit = blocks["paragraph"].end if "paragraph" in blocks else end
    if row := blocks.get("tr"):
        cells = [
            match for match in _CELL.finditer(spec, row.start, row.end) if match.end() > start and match.start() < end
        ]
        cell = max(reversed(cells), key=lambda cell: (bool(BLANK.search(cell[0])), count_words(cell[0])))
        limit = cell.end()
    # Each line of a pasted list or form stands alone, while a wrapped sentence goes on in lower case.
    if line_break := re.compile(r"\r?\n(?![ \t>]*[a-z])").search(spec, end, limit):
        limit = line_break.start()
    stop = next((match for match in SENTENCE_END.finditer(spec, start, limit) if match.end() >= end), None)
    return stop.end() if stop else len(spec[:limit].rstrip())
