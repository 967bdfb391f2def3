"""Writing the clean copy, checking it against its source, and keeping it up to date."""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from debate.core.agents import Agent
from debate.core.briefs import Brief
from debate.core.derived import CleanCopy
from debate.core.events import Copied
from debate.core.round import Round
from debate.core.turns import Turn
from debate.engine.floor import Floor, Step
from debate.exports.clean_copy import tagged_in
from debate.finishing import comparing
from debate.finishing.briefs import prompt, settled
from debate.finishing.drive import fingerprint
from debate.jobs.briefs import room_for
from debate.text.diff import changed_lines
from debate.text.markdown import block_tokens, line_starts
from debate.text.words import count_words, estimate_tokens, likeness, without_markdown, words

WRITER = Agent(
    id="writer", name="Writer", role="writer", color="#0284c7", prompt="You are the panel's technical writer."
)
CHECKER = Agent(id="checker", name="Checker", role="checker", color="#c026d3", prompt="You check a clean copy.")
_MOST_WORDS_IN_ONE, _WORDS_A_PART = 4000, 2200
_STILL_THE_SAME_SPEC = 0.6


class Repair(BaseModel):
    problem: str = Field(description="In one sentence")
    action: Literal["replace", "add_below", "delete", "none"]
    first_line: int
    last_line: int
    text: str = ""


class Repairs(BaseModel):
    repairs: list[Repair]


def parts_of(text: str) -> list[str]:
    """Return the text whole or, if it is long, cut between sections, and failing that between paragraphs."""
    if count_words(text) <= _MOST_WORDS_IN_ONE:
        return [text]
    starts, parts, begun, counted, length = line_starts(text), [], 0, 0, 0
    for token in block_tokens(text):
        if token.map and token.level == 0:
            start = starts[token.map[0]]
            length, counted = length + count_words(text[counted:start]), start
            is_section = token.type == "heading_open" and token.tag in ("h1", "h2")
            if length > _WORDS_A_PART * (0.7 if is_section else 1.2 if token.type == "heading_open" else 1.6):
                parts.append(text[begun:start])
                begun, length = start, 0
    return [*parts, text[begun:]]


def _material(round_: Round) -> dict[str, str]:
    due = {point.id for point in round_.unwritten}
    rules = (f"{name} {rule}" for name, rule in round_.decisions_in_force.items() if name not in due)
    return settled(round_) | {
        "decisions that the spec has": "\n".join(rules),
        "code blocks": comparing.listed_blocks(round_.current_text),
    }


def _briefs(round_: Round) -> dict[str, Brief]:
    text, parts, briefs = round_.current_text, parts_of(round_.current_text), {}
    for number, part in enumerate(parts, 1):
        task, material = prompt("copy"), _material(round_)
        if len(parts) > 1:
            task += "\n\n" + prompt("part").format(number=number, parts=len(parts))
            material["your part"] = part
        key = f"copy/{number}@{fingerprint(text, round_.decisions_in_force)}"
        room = 12_000 + 2 * estimate_tokens(part)
        briefs[key] = Brief(task, WRITER, text, material=material, prose=True, max_tokens=room)
    return briefs


def needs_writing(round_: Round) -> bool:
    """A copy of much the same text is only brought up to date, which is quicker and moves nothing."""
    copy = round_.clean_copy
    return not copy or (
        copy.checked and likeness(words(copy.source), words(round_.current_text)) < _STILL_THE_SAME_SPEC
    )


def steps(round_: Round) -> list[Step]:
    if round_.copy_is_current:
        return []
    writing = [Step(key, brief) for key, brief in _briefs(round_).items()] if needs_writing(round_) else []
    return [*writing, Step("copy/check", _check_brief(round_, round_.current_text))]


async def write(floor: Floor) -> None:
    before = floor.round
    if not needs_writing(before):
        return
    briefs = _briefs(before)

    def copied(*turns: Turn) -> Copied:
        return Copied(clean_copy=_copy_of(before, "\n\n".join(_unwrapped(turn.text) for turn in turns)))

    if len(briefs) == 1:  # The editor may be changing the text meanwhile, and with it this turn's key.
        await floor.speak(*briefs.popitem(), outcome=lambda _, turn: copied(turn))
        return
    if before.source.needs_paste:
        turns = [await floor.speak(key, brief) for key, brief in briefs.items()]
    else:
        turns = await floor.together(briefs)
    if all(turn.done for turn in turns):
        await floor.record(copied(*turns))


def _unwrapped(text: str) -> str:
    """A model may put the whole document into a code block."""
    text = text.replace("\r\n", "\n").strip()
    wrapped = re.fullmatch(r"(?s)(`{3,})(?:markdown|md)?\n(#.*)\n\1", text)
    wrapped = wrapped or re.fullmatch(r"(?s)[^#`]*\n(`{4,})\w*\n(#.*)\n\1\n?[^#`]*", f"\n{text}")
    return wrapped[2] if wrapped else text


def _copy_of(round_: Round, text: str) -> CleanCopy:
    earlier, source = round_.clean_copy, round_.current_text
    text = comparing.with_blocks(text, source)
    text, last_id = comparing.with_ids(text, source, earlier.text if earlier else "", earlier.last_id if earlier else 0)
    return CleanCopy(text=text, source=source, decisions=round_.decisions_in_force, last_id=last_id)


def _found_by_code(round_: Round, text: str) -> list[str]:
    if text == (source := round_.current_text):
        return []
    return [*comparing.losses(source, text), *comparing.additions(source, round_.decisions_in_force.values(), text)]


def _check_brief(round_: Round, text: str) -> Brief:
    copy, rules, tagged = round_.clean_copy, round_.decisions_in_force, set(tagged_in(text))
    changed = [name for name, rule in copy.decisions.items() if rules.get(name) != rule] if copy else []
    material = _material(round_) | {
        "the clean copy": "\n".join(f"{number}| {line}" for number, line in enumerate(text.split("\n"), 1)),
        "changes to the spec since the copy was written": changed_lines(copy.source, round_.current_text)
        if copy
        else "",
        "decisions that she has since changed or taken back": ", ".join(changed),
        "what code noticed": "\n".join(_found_by_code(round_, text)),
        "decisions that no line names": ", ".join(name for name in rules if name not in tagged),
    }
    source = round_.current_text
    return Brief(prompt("check"), CHECKER, source, material=material, shape=Repairs, max_tokens=room_for(source))


async def check(floor: Floor) -> None:
    """A fresh turn holds the copy against the spec as it now is, so this also brings it up to date."""
    before = floor.round
    if not (copy := before.clean_copy) or before.copy_is_current:
        return
    key = f"copy/check@{fingerprint(copy.text, before.current_text, before.decisions_in_force)}"
    if not (turn := await floor.speak(key, _check_brief(before, copy.text))).done:
        return
    text, unrepaired = _repaired(copy.text, turn.parsed(Repairs).repairs)
    new = _copy_of(before, text)
    await floor.record(
        Copied(clean_copy=new.but(checked=True, doubts=(*unrepaired, *_found_by_code(before, new.text))))
    )


def _repaired(text: str, repairs: Sequence[Repair]) -> tuple[str, list[str]]:
    """Return the repaired text, and the problems that no repair could be made for."""
    lines: dict[int, list[str]] = {number: [line] for number, line in enumerate(text.split("\n"), 1)}
    below: dict[int, list[str]] = {}
    replaced, left = set[int](), []
    for repair in repairs:
        span = range(repair.first_line, max(repair.first_line, min(repair.last_line, len(lines))) + 1)
        new = [] if repair.action == "delete" else re.sub(r"(?m)^\d+\| ?", "", repair.text).split("\n")
        unusable = span[0] not in lines or (repair.action != "delete" and not repair.text.strip())
        if repair.action == "none" or unusable or (repair.action != "add_below" and replaced.intersection(span)):
            left.append(without_markdown(repair.problem))
        elif repair.action == "add_below":
            below.setdefault(span[-1], []).extend(new)
        else:
            replaced.update(span)
            lines |= {number: new if number == span[0] else [] for number in span}
    return "\n".join(line for number, own in lines.items() for line in (*own, *below.get(number, ()))), left
