"""Writing her decisions into the spec. Each is written once: an edit that she has seen is never replaced."""

import time
from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel, Field

from debate.core import conflicts
from debate.core.agents import Agent
from debate.core.briefs import BACKGROUND, Brief, prompts_of
from debate.core.edits import HER_PART, Edit, Revision, untangled
from debate.core.events import Revised
from debate.core.numbering import NUMBER
from debate.core.observations import Observation
from debate.core.round import Round
from debate.core.turns import Turn
from debate.editing import removal
from debate.editing.place import HELD, Proposal, place
from debate.engine.floor import Floor, OnText
from debate.errors import OverLimit
from debate.replies.grammar import as_reply
from debate.replies.parse import whole_items
from debate.text.words import without_markdown

_prompt = prompts_of(__package__)
EDITOR = Agent(id=conflicts.EDITOR, name="Editor", role="editor", prompt="You are the panel's editor.")
_EDITS_A_SECOND = 30
"""Each showing places all the edits again, so a long reply is shown less often."""


class Contradiction(BaseModel):
    observations: list[str]
    reason: str = Field(description="What clashes, in one plain sentence with no ids")
    rule: str = Field("", description="One complete rule that serves both decisions")


class Draft(BaseModel):
    conflicts: list[Contradiction] = []
    edits: list[Proposal]


def revised(round_: Round, decided: Sequence[Observation], draft: Draft, key: str, unfinished: bool = False) -> Revised:
    """`decided` is as it was when she asked, so an edit for a decision changed since is known to be out of date."""
    cards = _conflict_cards(round_, decided, draft)
    held = {name for card in (*round_.conflicts, *cards) for name in card.between}
    proposals = [_with_sides(round_, proposal) for proposal in draft.edits]
    held |= {
        name for proposal in proposals if not held.isdisjoint(proposal.observations) for name in proposal.observations
    }
    decided = [point for point in decided if point.id not in held]
    in_spec = [point for point in decided if point.quotes or not removal.defers(point)]
    before = round_.but(revision=round_.revised(_kept(round_, decided, key)))
    proposals = removal.with_removals(before, in_spec, proposals)
    edits = place(round_.spec, proposals, in_spec, before.edits, key)
    failed = {name for edit in edits if edit.problem for name in edit.observations}
    later = [
        edit.but(problem=HELD) if edit.observations[0] in failed else edit
        for edit in removal.listed_for_later(before, decided)
    ]
    shown = {
        edit.id: edit for edit in round_.revision.edits if edit.unfinished == key and (edit.rejected or edit.typed_in)
    }
    old = {edit.id for edit in before.edits}
    edits = [
        edit if edit.id in old else _as_stored(shown.get(edit.id, edit), key if unfinished else "")
        for edit in (*edits, *later)
        if edit.id in old or not (unfinished and edit.problem)
    ]
    return Revised(
        revision=Revision(edits=tuple(edit for edit in untangled(edits) if not edit.id.startswith(NUMBER))),
        conflicts=tuple(cards),
    )


def _as_stored(edit: Edit, unfinished: str) -> Edit:
    return edit.but(covers=tuple(name for name in edit.covers if not name.startswith(NUMBER)), unfinished=unfinished)


def _kept(round_: Round, decided: Sequence[Observation], key: str) -> list[Edit]:
    """All but what this turn has shown so far, and the failed edits of decisions that are being written again."""
    again = {point.id for point in decided}
    showing = {edit.id for edit in round_.edits if edit.unfinished == key}
    return [
        edit.but(unfinished="")
        for edit in round_.edits
        if edit.id.removesuffix(HER_PART) not in showing
        and not (edit.unfinished and not edit.typed_in)
        and not (edit.problem and again.issuperset(edit.observations))
    ]


def _conflict_cards(round_: Round, decided: Sequence[Observation], draft: Draft) -> list[Observation]:
    now = {point.id: point.resolution for point in round_.accepted}
    due = {point.id for point in decided if now.get(point.id) == point.resolution}
    cards: list[Observation] = []
    for found in draft.conflicts:
        names, known = _ids(found.observations), round_.but(observations=(*round_.observations, *cards))
        reason, rule = without_markdown(found.reason), without_markdown(found.rule).strip()
        if not due.isdisjoint(names) and (card := conflicts.conflict_card(known, names, reason, rule)):
            cards.append(card)
    return cards


def _ids(written: Sequence[str]) -> list[str]:
    return [name.strip().upper() for name in written]


def _with_sides(round_: Round, proposal: Proposal) -> Proposal:
    """A settled conflict and its sides are one change."""
    names = _ids(proposal.observations)
    settled = [point for point in round_.settled_by.values() if not {point.id, *point.between}.isdisjoint(names)]
    names += [name for point in settled for name in (point.id, *point.between)]
    return proposal.model_copy(update={"observations": list(dict.fromkeys(names))})


def editor_brief(round_: Round, decided: Sequence[Observation]) -> Brief:
    due = {point.id for point in decided}
    held = {name for conflict in round_.conflicts for name in conflict.between}
    written = [point for point in round_.accepted if point.id not in due | held and round_.edited(point) != ""]
    dismissed = [point for point in round_.observations if point.status == "dismissed"]
    failed = [
        edit for edit in round_.revision.edits if edit.problem not in ("", HELD) and due.intersection(edit.observations)
    ]
    material = {
        BACKGROUND: round_.background,
        "decisions": "\n\n".join(_decision(round_, point) for point in decided),
        "earlier decisions": "\n".join(f"{point.id} {round_.outcome(point)}" for point in written),
        "dismissed points": "\n".join(map(_dismissal, dismissed)),
        "words that she typed herself": "\n\n".join(
            edit.after.strip() for edit in round_.applied_edits if edit.is_hers and edit.after.strip()
        ),
        "why the last edit for this could not be applied": "\n\n".join(
            f"{', '.join(edit.observations)}: {edit.problem}\nIts passage: {edit.before}\nIts text: {edit.after}"
            for edit in failed
        ),
    }
    room = min(12_000 + 600 * len(decided), 48_000)
    return Brief(_prompt("edit"), EDITOR, round_.current_text, material=material, shape=Draft, max_tokens=room)


def _dismissal(point: Observation) -> str:
    return (
        f"{point.id} She finds no conflict between {' and '.join(point.between)}."
        if point.between
        else f"{point.id} {point.title}"
    )


def _decision(round_: Round, point: Observation) -> str:
    lines = [
        f"{point.id} {as_reply(point.but(fix='', options=()))}",
        f"The author decided: {point.resolution or 'deal with this; she gave no wording.'}",
    ]
    if removal.defers(point):
        lines.append("Only take it out: code lists it for later.")
    if point.between:
        lines.append(
            f"This settles the conflict of {' and '.join(point.between)}, and overrides each where they differ."
        )
    return "\n".join(lines)


def covered(round_: Round, decided: Sequence[Observation], draft: Draft) -> list[Observation]:
    named = {name for proposal in draft.edits for name in _with_sides(round_, proposal).observations}
    named |= {name for card in _conflict_cards(round_, decided, draft) for name in card.between}
    return [point for point in decided if point.id in named]


async def revise(floor: Floor, key: str, decided: Sequence[Observation]) -> None:
    """Decisions that the editor passes over, or whose edits cannot be applied, are asked for once more."""

    def written(now: Round, turn: Turn) -> Revised:
        draft = turn.parsed(Draft)
        return revised(now, covered(now, decided, draft), draft, key)

    brief = editor_brief(floor.round, decided)
    turn = await floor.speak(key, brief, on_text=_showing(floor, key, decided), outcome=written)
    if not turn.done:
        if plain := [point for point in decided if removal.passage_of(floor.round, point)]:
            await floor.record_from(lambda now: revised(now, plain, Draft(edits=[]), key))
        return
    short = {point.id for point in floor.round.unwritten}
    short |= {name for edit in floor.round.edits if edit.problem for name in edit.observations}
    now = {point.id: point.resolution for point in floor.round.accepted}
    if rest := [point for point in decided if point.id in short and now.get(point.id) == point.resolution]:
        again, brief = f"{key}@rest", editor_brief(floor.round, rest)
        with suppress(OverLimit):
            await floor.speak(again, brief, outcome=lambda now, turn: revised(now, rest, turn.parsed(Draft), again))


def _showing(floor: Floor, key: str, decided: Sequence[Observation]) -> OnText:
    """Put each edit into the document as soon as it is written."""
    shown, due = 0, 0.0

    async def show(text: str) -> None:
        nonlocal shown, due
        if time.monotonic() < due or len(edits := whole_items(text, "edits", Proposal)) <= shown:
            return
        shown, due = len(edits), time.monotonic() + len(edits) / _EDITS_A_SECOND
        draft = Draft(edits=edits, conflicts=whole_items(text, "conflicts", Contradiction))
        await floor.record_from(lambda now: revised(now, covered(now, decided, draft), draft, key, unfinished=True))

    return show
