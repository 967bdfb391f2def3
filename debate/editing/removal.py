"""What code does for a decision to cut or defer a passage, whatever the editor does."""

import re
from collections.abc import Iterator, Sequence

from debate.core.edits import DEFER, LATER, REMOVE, Edit, basis_of
from debate.core.observations import Observation
from debate.core.round import Round
from debate.editing.place import Proposal
from debate.editing.splice import blocks_at
from debate.text.numbers import numbers_in, unsourced
from debate.text.quotes import locate
from debate.text.sentences import whole
from debate.text.words import as_shown, in_line_endings_of, words

_SECTION = re.compile(rf"(?ms)^#+ {re.escape(LATER)}.*?(?=\s*^#+ |\s*\Z)")


def defers(point: Observation) -> bool:
    return point.resolution.startswith(DEFER)


def passage_of(round_: Round, point: Observation) -> str:
    """What code may take out: only whole sentences, with no list under them."""
    spec = round_.current_text
    span = locate(spec, point.quotes[0]) if point.quotes and point.resolution in (DEFER, REMOVE) else None
    if not (span and (around := whole(spec, span))) or words(spec[slice(*around)]) != words(point.quotes[0]):
        return ""
    item = blocks_at(spec, around[0]).get("list_item")
    return "" if item and "\n" in spec[around[1] : item.end] else spec[slice(*around)]


def with_removals(round_: Round, decided: Sequence[Observation], drafted: Sequence[Proposal]) -> list[Proposal]:
    """Less any list for later of the editor's own, and with each passage that it left standing taken out."""
    deferred = {point.id for point in decided if defers(point)}
    kept = [edit for edit in drafted if edit.action == "replace" or not deferred.issuperset(edit.observations)]
    changed = {name.strip().upper() for edit in kept for name in edit.observations}
    return kept + [
        Proposal(observations=[point.id], passage=passage, text="", action="replace")
        for point in decided
        if point.id not in changed and (passage := passage_of(round_, point))
    ]


def _named(point: Observation) -> str:
    """As its card's title has it after the advice, and in her own words too if that leaves out a figure."""
    name, hers = point.title.split(": ", 1)[-1], " ".join(as_shown(" ".join(point.quotes[:1])).strip("| ").split())
    return f"{name} (“{hers}”)" if unsourced(hers, set(numbers_in(name).values())) else name


def listed_for_later(round_: Round, decided: Sequence[Observation]) -> Iterator[Edit]:
    spec, written = round_.spec, {edit.id for edit in round_.edits}
    section = _SECTION.search(spec)
    at = section.end() if section else len(spec.rstrip("\r\n"))
    for point in filter(defers, decided):
        if (name := f"later-{point.id}") not in written:
            yield Edit(
                id=name,
                observations=(point.id,),
                basis=basis_of([point]),
                start=at,
                end=at,
                after=in_line_endings_of(spec, f"\n- {_named(point)}"),
                heading="" if section else in_line_endings_of(spec, f"\n\n## {LATER}\n"),
            )
