"""Drawing up the list of candidates, so that every sentence of the spec is accounted for."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from debate.core.round import Round
from debate.jobs.prune.candidates import MOST_CANDIDATES, Candidate, Candidates
from debate.text.quotes import find_quote, locate
from debate.text.sentences import overlap, sentences
from debate.text.words import as_shown

LISTING, REST = "listing/moderator", "@rest"
"""A turn's key, and the end of the key under which a turn is asked for what it left out."""


class Listed(BaseModel):
    text: str = Field(description="The requirement, in one short sentence")
    quote: str = Field(description="The passage that states it, copied letter for letter")
    sentences: list[int] = Field([], description="The numbers of all the sentences that belong to it")


class Inventory(BaseModel):
    # First, so that a list which ends early cannot be excused here afterwards.
    not_requirements: list[int] = Field([], description="The numbers of the sentences that ask for nothing to be built")
    candidates: list[Listed]


def unaccounted(spec: str, inventories: Sequence[Inventory]) -> dict[int, str]:
    """The sentences that are neither quoted nor named, by number."""
    listed = [item for inventory in inventories for item in inventory.candidates]
    named = {number for inventory in inventories for number in inventory.not_requirements}
    named |= {number for item in listed for number in item.sentences}
    quoted = [span for item in listed if (span := locate(spec, item.quote))]
    return {
        number: spec[slice(*sentence)]
        for number, sentence in enumerate(sentences(spec), 1)
        if number not in named and not any(overlap(sentence, span) for span in quoted)
    }


def check_inventory(spec: str, earlier: Sequence[Inventory], inventory: Inventory) -> None:
    listed = [item for said in (*earlier, inventory) for item in said.candidates]
    if not 1 <= len(listed) <= MOST_CANDIDATES:
        raise ValueError(f"List between 1 and {MOST_CANDIDATES} candidates in all. Group details under their feature.")
    if unfounded := [item.text for item in listed if not (item.text.strip() and find_quote(spec, item.quote))]:
        raise ValueError(f"These candidates lack text, or a quote that is in the spec: {'; '.join(unfounded)}")
    texts = [item.text.casefold().split() for item in listed]
    if repeats := [listed[at].text for at, text in enumerate(texts) if text in texts[:at]]:
        # She could confirm one of a pair, and the panel cut the other.
        raise ValueError(f"These candidates repeat an earlier one: {'; '.join(repeats)}")
    if earlier and len(listed) + len(left := unaccounted(spec, [*earlier, inventory])) > MOST_CANDIDATES:
        raise ValueError(f"Give the whole reply again, and account for sentences {', '.join(map(str, left))} too.")


def listed_in(round_: Round) -> Candidates | None:
    """The first version of the list, once it is whole. A sentence that was twice passed over is listed as it stands."""
    spec, first, rest = round_.spec, round_.turn(LISTING), round_.turn(LISTING + REST)
    if not (first and first.done):
        return None
    said = [turn.parsed(Inventory) for turn in (first, rest) if turn and turn.done]
    listed = [item for inventory in said for item in inventory.candidates]
    if len(said) > 1:
        listed += [Listed(text=as_shown(text).strip("| "), quote=text) for text in unaccounted(spec, said).values()]
        listed.sort(key=lambda item: locate(spec, item.quote) or (0, 0))
    elif unaccounted(spec, said):
        return None
    return Candidates(
        items=tuple(
            Candidate(number=number, text=" ".join(item.text.split()), quote=find_quote(spec, item.quote) or "")
            for number, item in enumerate(listed, 1)
        )
    )
