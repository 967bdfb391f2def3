"""Tries the host's set-up through the path that real rounds take."""

import io
import time
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from PIL import Image as Canvas
from PIL import ImageDraw
from pydantic import BaseModel

from debate.backends import Backend, Hear
from debate.core.agents import Agent
from debate.core.briefs import Brief, Image, Reply
from debate.core.events import Setup
from debate.core.round import Round
from debate.core.turns import Estimate
from debate.editing.asking import Answer
from debate.editing.editor import Draft
from debate.editing.reply import Stance
from debate.engine import leases
from debate.engine.floor import Floor, Step, Terms
from debate.errors import NotFound
from debate.finishing import drive
from debate.finishing.copy import Repairs
from debate.jobs import all_jobs
from debate.jobs.request import DEFAULT_JOB, new_round_id
from debate.service import delete, read
from debate.service.app import Viewer, backend_for
from debate.store import log, specs
from debate.text.words import counted

_TEST = "This is a test of the connection, and the spec is only filler. "
_COUNT = _TEST + "Count from one to twenty in words."
_FILL_IN = _TEST + "Give the shortest reply that fits the form below, with made-up values."
_LOOK = _TEST + "Reply with the number in the image, in digits."
_PICTURED = "4817"
_TESTER = Agent(id="check", name="Tester", role="check")
# Models cache nothing shorter than some thousands of tokens.
_FILLER = "\n".join(f"Line {number} is here only to make this text long enough to be cached." for number in range(400))


class Result(NamedTuple):
    name: str
    worked: bool
    detail: str


class _Heard(NamedTuple):
    reply: Reply
    arrivals: list[float]
    """When each piece of text came."""


@dataclass
class _Witness:
    """The real back end, with a note of how each reply arrived: the log keeps only batches."""

    backend: Backend
    heard: dict[str, _Heard] = field(default_factory=dict)

    def estimate(self, brief: Brief, unseen_tokens: int = 0) -> Estimate:
        return self.backend.estimate(brief, unseen_tokens)

    async def answer(self, brief: Brief, hear: Hear) -> Reply:
        arrivals = []

        def note(text: str) -> None:
            arrivals.append(time.monotonic())
            hear.said(text)

        reply = await self.backend.answer(brief, hear._replace(said=note))
        self.heard[brief.agent.id] = _Heard(reply, arrivals)
        return replace(reply, lasting=False)  # One missing ability says nothing of the next.


def check_up(viewer: Viewer) -> list[Result]:
    """Runs a small round within the caps, and deletes it. Like any round, it is refused if it cannot be afforded."""
    viewer = replace(viewer, owner="check-up")
    setup = Setup(
        id=(round_id := new_round_id()),
        spec_id=round_id,
        format=DEFAULT_JOB,
        title="Check",
        spec=_FILLER,
        agents=(_TESTER,),
        backend="claude" if viewer.has_model else "checklist",
        own_key=bool(viewer.api_key),
    )
    witness = _Witness(backend_for(viewer, setup))
    round_ = _play(viewer, setup, witness, _steps(viewer) if viewer.has_model else [])
    database = _database(viewer, round_)
    if not viewer.has_model:
        return [Result("Key", False, "None is set, so only the checklist serves. Set ANTHROPIC_API_KEY."), database]
    return [*_judge(viewer, round_, witness.heard), database]


def reply_shapes() -> list[type[BaseModel]]:
    return list(
        dict.fromkeys(
            [
                Draft,
                Stance,
                Answer,
                *drive.SHAPES,
                Repairs,
                *(shape for job in all_jobs().values() for shape in job.shapes),
            ]
        )
    )


def _keyed_shapes() -> dict[str, type[BaseModel]]:
    return {f"shape-{number}": shape for number, shape in enumerate(reply_shapes())}


def _picture() -> Image:
    canvas, file = Canvas.new("RGB", (320, 200), "white"), io.BytesIO()
    ImageDraw.Draw(canvas).text((50, 45), _PICTURED, fill="black", font_size=96)
    canvas.save(file, "PNG")
    return Image("image/png", file.getvalue())


def _steps(viewer: Viewer) -> list[Step]:
    prose = Brief(_COUNT, _TESTER, _FILLER, prose=True, cached=True, max_tokens=2000)
    short = replace(prose, spec="Filler.", cached=False)
    briefs = {"first": prose, "again": prose, "image": replace(short, instructions=_LOOK, images=(_picture(),))}
    for key, shape in _keyed_shapes().items():
        briefs[key] = replace(short, instructions=_FILL_IN, prose=False, shape=shape)
    if viewer.app.settings.fast_model != viewer.app.settings.model:
        briefs["fast"] = replace(short, fast=True)
    return [Step(key, replace(brief, agent=_TESTER.but(id=key))) for key, brief in briefs.items()]


def _play(viewer: Viewer, setup: Setup, backend: Backend, steps: list[Step]) -> Round:
    async def script(floor: Floor) -> None:
        if steps and (await floor.speak(steps[0].key, steps[0].brief)).text:
            await floor.together({step.key: step.brief for step in steps[1:]})

    app = viewer.app
    app.runner.interrupt_lapsed()
    with app.database.writing() as connection:
        specs.add(connection, specs.Spec(setup.id, viewer.owner, "", setup.id, None, None), setup.spec)
        opened = log.create(connection, setup)
        lease = leases.take(opened, viewer.owner, app.settings, setup.own_key)
        floor = Floor(app.runner.live, Terms(lambda: backend, lambda: app.settings), lease, opened.round)
        floor.reserve(opened, lease, steps)
    try:
        app.runner.start(floor, script)
        return read.finished(viewer, setup.id)
    finally:
        delete.delete_round(viewer, setup.id)


def _database(viewer: Viewer, round_: Round) -> Result:
    kind = "SQLite" if viewer.app.database.is_sqlite else "PostgreSQL"
    try:
        read.open_round(viewer, round_.id)
    except NotFound:
        spent = f" Its ${round_.cost_usd:.4f} counts toward the month." if round_.cost_usd else ""
        return Result("Database", True, f"{kind} stored a round, read it back and deleted it.{spent}")
    return Result("Database", False, f"{kind} still holds a round that was deleted.")


def _judge(viewer: Viewer, round_: Round, heard: dict[str, _Heard]) -> list[Result]:
    settings = viewer.app.settings

    def result(name: str, key: str, success: str, shortfall: str = "") -> Result:
        if not (turn := round_.turn(key)):
            return Result(name, False, f"Not tried. {round_.problem or 'An earlier step failed.'}")
        problem = shortfall if turn.done else turn.problem or "the call was interrupted."
        return Result(name, not problem, problem or success)

    first, again, image, fast = (heard.get(key, _Heard(Reply(), [])) for key in ("first", "again", "image", "fast"))
    key = result("Key", "first", "")
    model = result("Model", "first", f"{settings.model} answered, as {first.reply.model}.")
    if first.reply.text:
        key = Result("Key", True, f"Accepted by {settings.destination}." if settings.api_key else "None was needed.")
    elif settings.model in first.reply.problem:
        key = Result("Key", False, "Not confirmed, because the model did not answer.")
    else:
        model = Result("Model", False, "Not confirmed, because no reply began.")
    pieces, cached = len(first.arrivals), again.reply.usage.cache_read
    seconds = first.arrivals[-1] - first.arrivals[0] if pieces else 0
    results = [
        key,
        model,
        result(
            "Streaming",
            "first" if pieces else "",
            f"A reply came in {counted(pieces, 'piece')} over {seconds:.1f} s.",
            "" if pieces > 1 else "The reply came in one piece. Rounds work, but cannot be watched.",
        ),
        _structured([result(shape.__name__, key, "") for key, shape in _keyed_shapes().items()]),
        result(
            "Images",
            "image",
            "The model read a number in a picture.",
            "" if _PICTURED in image.reply.text else "The model did not read a picture. Rounds on text alone work.",
        ),
        result(
            "Caching",
            "again",
            f"A repeated prompt read {counted(cached, 'token')} from the cache.",
            "" if cached else "A repeated prompt read nothing from the cache. Rounds work, but cost more.",
        ),
    ]
    if settings.fast_model != settings.model:
        results.append(result("Fast model", "fast", f"{settings.fast_model} answered, as {fast.reply.model}."))
    return results


def _structured(forms: list[Result]) -> Result:
    if not (failed := [form for form in forms if not form.worked]):
        return Result("Structured output", True, f"All {len(forms)} forms that rounds use were filled in.")
    which = f" Forms that failed: {', '.join(form.name for form in failed)}." if len(failed) < len(forms) else ""
    return Result("Structured output", False, failed[0].detail + which)
