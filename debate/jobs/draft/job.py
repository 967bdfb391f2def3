"""Draft from an idea: plan, write in parallel, assemble, criticise, and make the one fix that she approves."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from debate.core.briefs import Brief
from debate.core.events import Concluded, Planned, Setup, Verdict
from debate.core.spec import title_of
from debate.core.turns import Turn
from debate.engine.floor import Floor, Step
from debate.errors import Refused
from debate.jobs.draft import pictures, shapes
from debate.jobs.draft.briefs import ASSEMBLY, JUDGING, REVISION, Briefs, roster
from debate.jobs.draft.exports import result_of, version_of
from debate.jobs.draft.shapes import Outcome, Ruling, Section, Theme, Version
from debate.jobs.job import Job
from debate.jobs.request import Request
from debate.settings import Settings
from debate.text.quotes import find_quote


class _Draft(NamedTuple):
    title: str
    sections: Sequence[Section]
    theme: Theme | None

    def version(self, *hers: str) -> Version:
        return version_of(self.title, self.sections, self.theme, "\n".join(hers))


class _Unfinished(Exception):
    """A turn failed. Each step needs all of the one before, so the round ends here until she retries."""


async def run(floor: Floor) -> None:
    with suppress(_Unfinished):
        briefs = Briefs(floor.round, await floor.files())
        first, assembly = await _first_version(floor, briefs)
        judge = await _critique(floor, briefs, assembly)
        await _second_version(floor, briefs, first, judge)


async def _first_version(floor: Floor, briefs: Briefs) -> tuple[_Draft, Turn]:
    lead, plan_ = await _said(floor, shapes.LEAD, briefs.lead())
    parts = shapes.bounded(plan_.parts)
    workers = briefs.workers(lead, parts)
    steps = [*(Step(key, brief) for key, brief in workers.items()), *_later_steps(briefs, tuple(workers))]
    announced = any(seat.key in workers for seat in floor.round.plan)
    await floor.plan(steps)
    if not announced:  # The later seats were planned before anyone knew whom they would read.
        await floor.record(Planned(seats=tuple(step.seat for step in steps)))
    written = {turn.key: turn for turn in _finished(await floor.together(workers))}
    drafts = [[written[key] for key in keys] for keys in shapes.worker_keys(parts)]

    def chosen(assembly: Any) -> list[Turn]:
        picks = list(zip(drafts, assembly.chosen, strict=False))
        if len(assembly.chosen) != len(drafts) or not all(1 <= number <= len(turns) for turns, number in picks):
            raise ValueError(f'"chosen" must name one existing alternative for each of the {len(drafts)} parts.')
        return [turns[number - 1] for turns, number in picks]

    def assembled(assembly: Any) -> list[Section]:
        return shapes.reworked([turn.parsed(briefs.section) for turn in chosen(assembly)], assembly.changes)

    turn, assembly = await _said(floor, ASSEMBLY, briefs.assembly([lead, *written.values()], drafts), assembled)
    first = _Draft(plan_.title, assembled(assembly), getattr(plan_, "theme", None))
    version = first.version(floor.round.spec, *floor.round.notes)
    await _conclude(
        floor, "version-1", "Version 1 is ready", versions=(version,), chosen=tuple(t.key for t in chosen(assembly))
    )
    return first, turn


async def _critique(floor: Floor, briefs: Briefs, assembly: Turn) -> Turn:
    words = shapes.outcome_of(floor.round).versions[0].words
    critics = _finished(await floor.together(briefs.critics([assembly], words)))
    judge, ruling = await _said(floor, JUDGING, briefs.judge(critics, words))
    ruling = ruling.but(quote=find_quote(words, ruling.quote) or "")
    await _conclude(floor, "ruling", "Version 1 is ready", ruling=ruling)
    return judge


async def _second_version(floor: Floor, briefs: Briefs, first: _Draft, judge: Turn) -> None:
    ruling = judge.parsed(Ruling)
    question = f"{ruling.problem} Proposed fix: {ruling.fix} Approve it, decline it, or write your own fix."
    fix = shapes.fix_from(await floor.ask(shapes.FIX, question, (shapes.APPROVE, shapes.DECLINE)), ruling.fix)
    if not fix:
        await _conclude(floor, "declined", "Version 1 stands: you declined the fix")
        return

    def revised(rework: Any) -> _Draft:
        theme = getattr(rework, "theme", None) or first.theme
        second = _Draft(first.title, shapes.reworked(first.sections, rework.changes), theme)
        if second == first:
            raise ValueError("Nothing was changed. Make the fix.")
        return second

    _, rework = await _said(floor, REVISION, briefs.editor(judge, first.sections, first.theme, fix), revised)
    # A figure that the judge proposed is still a guess. One that she typed is hers.
    version = revised(rework).version(floor.round.spec, *floor.round.notes, "" if fix == ruling.fix else fix)
    versions = (shapes.outcome_of(floor.round).versions[0], version)
    await _conclude(floor, "version-2", "Version 2 is ready", versions=versions, fix=fix, change=rework.summary)


async def _said(floor: Floor, key: str, brief: Brief, validate: Callable[[Any], Any] | None = None) -> tuple[Turn, Any]:
    (turn,) = _finished([await floor.speak(key, brief, validate)])
    assert brief.shape
    return turn, turn.parsed(brief.shape)


def _finished(turns: list[Turn]) -> list[Turn]:
    if not all(turn.done for turn in turns):
        raise _Unfinished
    return turns


async def _conclude(floor: Floor, key: str, decision: str, **news: Any) -> None:
    outcome: Outcome = shapes.outcome_of(floor.round).but(**news)
    await floor.conclude(
        Concluded(key=key, verdict=Verdict(decision=decision, details=outcome.model_dump(mode="json")))
    )


def _later_steps(briefs: Briefs, workers: tuple[str, ...]) -> list[Step]:
    critics = briefs.critics()
    return [
        Step(ASSEMBLY, briefs.assembly(), (shapes.LEAD, *workers)),
        *(Step(key, brief, (ASSEMBLY,)) for key, brief in critics.items()),
        Step(JUDGING, briefs.judge(), tuple(critics)),
    ]


def plan(setup: Setup) -> list[Step]:
    briefs = Briefs(setup)
    return [Step(shapes.LEAD, briefs.lead()), *_later_steps(briefs, ())]


def prepare(request: Request, _: Settings) -> Request:
    kind = request.inputs.get("kind", "spec")
    if kind not in ("spec", "page"):
        raise Refused("A draft is either a “spec” or a “page”.")
    if not request.spec.strip():
        raise Refused("Describe your idea first. One sentence is enough.")
    files = {name: pictures.cleaned(name, request.files[name]) for name in pictures.NAMES if name in request.files}
    title = request.title or re.split(r"(?<=\w{3})\.(?: |…|$)", title_of(request.spec))[0]  # Its first sentence.
    return replace(
        request, title=title, agents=roster(str(kind)), files=files, inputs={"kind": kind, **dict.fromkeys(files, True)}
    )


JOB = Job(
    name="draft",
    order=4,
    label="Draft from an idea",
    pitch="From one sentence or a sketch to a first draft, and the one fix that it needs most.",
    run=run,
    plan=plan,
    shapes=shapes.REPLIES,
    prepare=prepare,
    result=result_of,
)
