"""The numbered list of candidate requirements, and her corrections to it."""

import re
from collections.abc import Mapping

from debate.core.value import Value

MOST_CANDIDATES = 60
HOW_TO_ANSWER = (
    'In the terminal, answer "ok", or any of these with semicolons between them: "confirm 1,3" (never to be cut or '
    'deferred), "drop 4" (not a requirement), "edit 2: new wording", "add: a requirement", "add confirmed: another".'
)
_NEXT_COMMAND = re.compile(r";\s*(?=(?:ok|confirm|drop|edit|add)\b|$)", re.IGNORECASE)
_COMMAND = re.compile(
    r"(?P<ok>ok|okay|yes)[.!]?"
    r"|(?P<verb>confirm|drop)\s+(?P<numbers>all|\d{1,4}(?:(?:[\s,]|and)+\d{1,4})*)\.?"
    r"|edit\s+(?P<number>\d{1,4})\s*:\s*(?P<wording>.+)"
    r"|add(?P<confirmed>\s+confirmed)?\s*:\s*(?P<added>.+)",
    re.IGNORECASE,
)


class Candidate(Value):
    number: int
    """Kept through every version of the list."""
    text: str
    quote: str = ""
    """Empty for one that she added."""
    confirmed: bool = False
    corrected: bool = False
    """Its text is hers, so the spec may say otherwise."""

    @property
    def line(self) -> str:
        return f"{self.number}. {self.text}" + (" (confirmed)" if self.confirmed else "")


class Candidates(Value):
    version: int = 1
    items: tuple[Candidate, ...]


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
                items[number] = items[number].but(text=said["wording"], corrected=True)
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
