"""The numbered list of candidate requirements, and her corrections to it."""

import re
from collections.abc import Mapping

from pydantic import BaseModel, Field

from debate.core.value import Value
from debate.text.quotes import find_quote

MOST_CANDIDATES = 60
HOW_TO_ANSWER = (
    'Answer "ok", or any of these with semicolons between them: "confirm 1,3" (never to be cut or deferred), '
    '"drop 4" (not a requirement), "edit 2: new wording", "add: a requirement", "add confirmed: a requirement".'
)
_NEXT_COMMAND = re.compile(r";\s*(?=(?:ok|confirm|drop|edit|add)\b|$)", re.IGNORECASE)
_COMMAND = re.compile(
    r"(?P<ok>ok|okay|yes)[.!]?"
    r"|(?P<verb>confirm|drop)\s+(?P<numbers>all|\d{1,4}(?:(?:[\s,]|and)+\d{1,4})*)\.?"
    r"|edit\s+(?P<number>\d{1,4})\s*:\s*(?P<wording>.+)"
    r"|add(?P<confirmed>\s+confirmed)?\s*:\s*(?P<added>.+)",
    re.IGNORECASE,
)


class Listed(BaseModel):
    text: str = Field(description="The requirement, in one short sentence")
    quote: str = Field(description="The passage that states it, copied letter for letter")


class Inventory(BaseModel):
    candidates: list[Listed]


class Candidate(Value):
    number: int
    """Kept through every version of the list."""
    text: str
    quote: str = ""
    """Empty for one that she added."""
    confirmed: bool = False

    @property
    def line(self) -> str:
        return f"{self.number}. {self.text}" + (" (confirmed)" if self.confirmed else "")


class Candidates(Value):
    version: int = 1
    items: tuple[Candidate, ...]


def check_inventory(spec: str, inventory: Inventory) -> None:
    if not 1 <= len(inventory.candidates) <= MOST_CANDIDATES:
        raise ValueError(f"List between 1 and {MOST_CANDIDATES} candidates. Group details under their feature.")
    if unfounded := [
        str(number)
        for number, listed in enumerate(inventory.candidates, 1)
        if not (listed.text.strip() and find_quote(spec, listed.quote))
    ]:
        raise ValueError(f"These candidates lack text, or a quote that is in the spec: {', '.join(unfounded)}.")
    texts = [listed.text.casefold().split() for listed in inventory.candidates]
    if repeats := [str(at + 1) for at, text in enumerate(texts) if text in texts[:at]]:
        # She could confirm one of a pair, and the panel cut the other.
        raise ValueError(f"These candidates repeat an earlier one: {', '.join(repeats)}.")


def first_list(spec: str, inventory: Inventory) -> Candidates:
    return Candidates(
        items=tuple(
            Candidate(number=number, text=" ".join(listed.text.split()), quote=find_quote(spec, listed.quote) or "")
            for number, listed in enumerate(inventory.candidates, 1)
        )
    )


def corrected(listed: Candidates, answer: str) -> Candidates:
    """The list after her answer, as a new version if that changes it. Raises ValueError, in her words."""
    items = {candidate.number: candidate for candidate in listed.items}
    last = max(items)
    for command in filter(None, map(str.strip, answer.split("\n") if "\n" in answer else _NEXT_COMMAND.split(answer))):
        if not (said := _COMMAND.fullmatch(command)):
            raise ValueError(f"“{command}” was not understood.")
        if said["added"]:
            last += 1
            items[last] = Candidate(number=last, text=said["added"], confirmed=bool(said["confirmed"]))
        for number in _numbers(said["numbers"] or said["number"] or "", items):
            if said["wording"]:
                items[number] = items[number].but(text=said["wording"])
            elif said["verb"].lower() == "confirm":
                items[number] = items[number].but(confirmed=True)
            else:
                del items[number]
    if not 1 <= len(items) <= 2 * MOST_CANDIDATES:
        raise ValueError(f"The list needs between 1 and {2 * MOST_CANDIDATES} requirements.")
    changed = tuple(items.values())
    return listed if changed == listed.items else Candidates(version=listed.version + 1, items=changed)


def _numbers(text: str, items: Mapping[int, Candidate]) -> list[int]:
    numbers = list(items if text.lower() == "all" else dict.fromkeys(map(int, re.findall(r"\d+", text))))
    if unknown := [number for number in numbers if number not in items]:
        raise ValueError(f"There is no requirement {unknown[0]} on the list.")
    return numbers


def as_answer(listed: Candidates, wanted: list[Candidate]) -> str:
    """The answer that turns the list into `wanted`: a command a line, so that her wording may hold semicolons."""
    before, commands = {candidate.number: candidate for candidate in listed.items}, ["ok"]
    for candidate in wanted:
        text, original = " ".join(candidate.text.split()), before.pop(candidate.number, None)
        if original is None:
            commands += [f"add{' confirmed' * candidate.confirmed}: {text}"] if text else []
        else:
            commands += [f"edit {candidate.number}: {text}"] if text and text != original.text else []
            commands += [f"confirm {candidate.number}"] if candidate.confirmed else []
    return "\n".join([*commands, *(f"drop {number}" for number in before)])
