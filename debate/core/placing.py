"""Turns proposed changes into edits with a place in the spec, or a reason for having none."""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from debate.core.observations import Observation
from debate.core.quotes import places
from debate.core.revision import Edit, basis_of
from debate.core.spec import BLANK
from debate.core.text import NUMBER, UNSPACED, words

_ITEM = re.compile(r"[ \t]*(?:[-*+] |\d+[.)] |\|)")
_BLOCK_START = re.compile(rf"\s*$|[ \t]*(?:#|```)|{_ITEM.pattern}")
_PLACEHOLDER = re.compile(rf"\[(?:{BLANK.pattern})[^\]\n]*\]|{BLANK.pattern}")


class Proposal(BaseModel):
    observations: list[str] = Field(description="The ids of the decisions that this edit carries out")
    action: Literal["replace", "continue", "add_below"]
    passage: str = Field(description="Copied exactly from the spec, where it occurs only once")
    text: str


def place(
    spec: str, proposals: Sequence[Proposal], decided: Sequence[Observation], kept: Sequence[Edit], prefix: str
) -> list[Edit]:
    """`kept`, then an edit for each proposal that carries out a decision, then one for each decision left out."""
    by_id = {each.id.casefold(): each for each in decided}
    known = _numbers(" ".join([spec, *(each.resolution for each in decided)]))
    edits = list(kept)

    def add(observations: list[Observation], edit: Edit) -> None:
        names = tuple(each.id for each in observations)
        edits.append(edit.but(id=f"{prefix}-{len(edits) + 1}", observations=names, basis=basis_of(observations)))

    for proposal in proposals:
        names = dict.fromkeys(name.strip().casefold() for name in proposal.observations)
        if observations := [by_id[name] for name in names if name in by_id]:
            edit = _placed(spec, proposal)
            clash = next((each for each in edits if not each.problem and each.overlaps(edit)), None)
            if clash:
                edit = edit.but(problem=f"It changes the same passage as the edit for {', '.join(clash.observations)}.")
            add(observations, edit.but(unsourced=tuple(sorted(_numbers(proposal.text) - known))))
    for observation in decided:
        if not any(observation.id in edit.observations for edit in edits):
            add([observation], Edit(id="", problem="No wording was written for it. Give your own on its card."))
    return edits


def own_wording(observation: Observation) -> Proposal | None:
    """Without a model only her own words go in: a rewording takes the passage's place, and an answer follows it."""
    decision = observation.decision
    if not decision or not decision.text:
        return None
    passage, text = next(iter(observation.quotes), ""), decision.text
    blanks = list(_PLACEHOLDER.finditer(passage))
    action: Literal["replace", "continue", "add_below"] = "continue"
    if not passage:
        action = "add_below"
    elif text.count("|") == passage.count("|") and (decision.kind == "accept" or _restates(text, passage)):
        action = "replace"  # Never with fewer cells than the table row had.
    elif len(blanks) == 1 and _ends_clause(rest := passage[blanks[0].end() :]):
        action, text = "replace", passage[: blanks[0].start()] + (text.rstrip(".") if rest else text) + rest
    return Proposal(observations=[observation.id], action=action, passage=passage, text=text)


def _restates(answer: str, passage: str) -> bool:
    """An answer that begins as the passage does is the whole sentence again, not its missing part."""
    opening = words(_PLACEHOLDER.split(passage)[0])[:3]
    return len(opening) > 1 and words(answer)[: len(opening)] == opening


def _ends_clause(rest: str) -> bool:
    """A label such as "TODO: ask sales" is no slot that an answer can fill."""
    return not rest.lstrip().startswith((":", "(", "-", "–"))


def _numbers(text: str) -> set[str]:
    text = re.sub(r"(?m)^[ \t#]*\d+(?:\.\d+)*[.)] ", "", text)  # A list's numbering is no claim.
    return {re.sub(r",(?=\d{3})", "", number) for number in re.findall(NUMBER, text)}


def _placed(spec: str, proposal: Proposal) -> Edit:
    text = proposal.text.replace("\r\n", "\n").strip("\n")
    if proposal.action == "add_below" and not proposal.passage.strip():
        found = [(len(spec.rstrip()),) * 2]
    else:
        found = [*places(spec, proposal.passage)]
    if len(found) != 1:
        problem = "Its passage occurs more than once in the spec." if found else "Its passage is not in the spec."
        return Edit(id="", before=proposal.passage, after=text, problem=problem)
    start, end = found[0]
    if proposal.action == "continue":
        start, text = end, ("" if re.match(rf"\s*(?:[{UNSPACED}，。；]|[.,;:](?!\w))", text) else " ") + text.strip()
    elif proposal.action == "add_below":
        end, text = _below(spec, end, text)
        start = end
    return Edit(id="", start=start, end=end, before=spec[start:end], after=in_line_endings_of(spec, text))


def in_line_endings_of(spec: str, text: str) -> str:
    return re.sub(r"\r?\n", "\r\n" if "\r\n" in spec else "\n", text)


def _below(spec: str, at: int, text: str) -> tuple[int, str]:
    """The end of the paragraph, item or row that holds `at`, and the text with the line breaks that it needs there."""
    start = spec.rfind("\n", 0, at) + 1
    first, *following = spec[start:].split("\n")
    end = start + len(first)
    while following and not first.startswith("#") and not _BLOCK_START.match(following[0]):
        end += 1 + len(following.pop(0))
    end -= spec.endswith("\r", 0, end)
    if _ITEM.match(text) and (_ITEM.match(first) or first.startswith((" ", "\t"))):
        return end, f"\n{text}"
    return end, f"\n\n{text}" + ("\n" if following and following[0].strip() else "")
