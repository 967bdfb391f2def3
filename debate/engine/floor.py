"""What a job acts through. It alone talks to a back end, and applies budget, steering and recording."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from debate.backends import Backend, Hear
from debate.backends.chatbot.prompt import for_one
from debate.core import events as ev
from debate.core.briefs import Brief, Image, Reply, picture_file, sharing_cache
from debate.core.related import by_name
from debate.core.round import Round
from debate.core.turns import Estimate, Seat, Turn, Usage, seat_of
from debate.engine import budget
from debate.engine.leases import ending_of, holding
from debate.engine.live import LiveText, Speech
from debate.engine.record import Validate, ending, fault_in, raised_so_far, reading_of, taken_back
from debate.errors import OverLimit, Unavailable
from debate.replies.parse import read_reply, start_of_last_point
from debate.settings import Settings
from debate.store import leases, specs
from debate.store.documents import with_texts
from debate.store.leases import Lease
from debate.store.log import Log

Result = TypeVar("Result")
OnText = Callable[[str], Awaitable[None]]
"""Is given a reply's text so far, several times a second, while it is being written."""
Outcome = Callable[[Round, Turn], ev.Event]
"""Makes the event that puts a finished turn to use."""
_LOOK_SECONDS = 0.15
_OUTAGE_SECONDS = 30
_TOKENS_PER_TURN_HEARD = 4000
_MOST_CONTINUATIONS = 2
_MOST_TOKENS = 64_000


class Step(NamedTuple):
    key: str
    brief: Brief
    """As much of it as is known in advance."""
    after: tuple[str, ...] = ()
    """The keys of turns that it will also read."""

    @property
    def seat(self) -> Seat:
        heard = (*(turn.key for turn in self.brief.heard), *self.after)
        return Seat(key=self.key, agent=self.brief.agent, kind=self.brief.kind, heard=heard, closing=self.brief.closing)


def estimates(backend: Backend, steps: Sequence[Step]) -> dict[str, Estimate]:
    return {step.key: backend.estimate(step.brief, len(step.after) * _TOKENS_PER_TURN_HEARD) for step in steps}


class Waiting(Exception):
    """The round cannot go on until a person answers."""


class Halted(Exception):
    """A turn failed in a way that every later turn would too."""


def variant(key: str, heard: Iterable[Turn]) -> str:
    """A key for a turn that must be redone when a retry changes what it heard."""
    return f"{key}@{hashlib.sha256(repr([(turn.key, turn.text) for turn in heard]).encode()).hexdigest()[:8]}"


class Terms(NamedTuple):
    """Asked for again at each turn, so that a changed key, cap or note holds for a round that is running."""

    backend: Callable[[], Backend]
    settings: Callable[[], Settings]
    memory: Callable[[], str] = str


class Floor:
    def __init__(self, live: LiveText, terms: Terms, lease: Lease, round_: Round) -> None:
        self.round = round_
        """As of the floor's last act."""
        self.lease = lease
        self.spoken: dict[str, Turn] = {}
        self._live, self._terms = live, terms
        self._halted = False
        self._listeners: dict[str, OnText] = {}
        self._outcomes: dict[str, Outcome] = {}

    async def speak(
        self,
        key: str,
        brief: Brief,
        validate: Validate | None = None,
        on_text: OnText | None = None,
        outcome: Outcome | None = None,
    ) -> Turn:
        """A finished key returns its recorded turn. Check `done`: a failed turn is returned too.

        A structured reply that cannot be read, or that `validate` rejects, gets one more try. Give `outcome` if a later
        pass would ask under another key: it is recorded with the turn's end, so no crash can come between the two.
        """
        if outcome and (finished := self._finished(key)):
            await self.record_from(lambda now: outcome(now, finished))
        elif outcome:
            self._outcomes[key] = outcome
        if on_text:
            self._listeners[key] = on_text
        return await self._speak(key, brief, validate, asyncio.Event())

    async def together(
        self,
        briefs: Mapping[str, Brief],
        validate: Mapping[str, Validate] | None = None,
        on_text: Mapping[str, OnText] | None = None,
    ) -> list[Turn]:
        """All speak at once, paid for as a whole, and none hears another."""
        self._listeners |= on_text or {}
        if not self.lease.aside:  # A side request does as much as fits under the cap.
            await self.plan([Step(key, brief) for key, brief in briefs.items()])
        briefs = {**briefs, **sharing_cache({key: brief for key, brief in briefs.items() if not self._finished(key)})}
        tasks = []
        begun = asyncio.Event()
        try:
            for key, brief in briefs.items():
                tasks.append(asyncio.create_task(self._speak(key, brief, (validate or {}).get(key), begun)))
                if not self._finished(key):
                    tasks[-1].add_done_callback(lambda _: begun.set())
                    await begun.wait()  # The cached spec is readable only once the first reply has begun.
            await asyncio.gather(*tasks, return_exceptions=True)  # A refusal of one lets the others finish.
            return [task.result() for task in tasks]
        finally:
            for task in tasks:
                task.cancel()

    async def plan(self, steps: Sequence[Step]) -> None:
        """Announce turns to come, and hold their cost: all of it, or the round ends here."""
        await self.write(lambda log, lease: self.reserve(log, lease, steps))

    async def ask(self, key: str, text: str, choices: Sequence[str] = ()) -> str:
        """The author's recorded answer. Without one the round waits, and runs again from the top when it comes."""
        if key not in self.round.answers:
            await self.record(ev.Asked(question=ev.Question(key=key, text=text, choices=tuple(choices))))
            raise Waiting
        return self.round.answers[key]

    async def conclude(self, concluded: ev.Concluded | Callable[[Round], ev.Concluded]) -> None:
        """A function gets the round under its lock, so that no decision of hers can come in between."""

        def record(log: Log, _: Lease) -> None:
            event = concluded(log.round) if callable(concluded) else concluded
            if event.key not in log.round.concluded:
                log.append(event)

        await self.write(record)

    async def record_from(self, event_for: Callable[[Round], ev.Event]) -> None:
        """Record what the function makes of the round, under its lock."""
        await self.write(lambda log, _: log.append(event_for(log.round)))

    def model_of(self, key: str) -> str:
        """Return the name of what is speaking in this turn."""
        speech = self._live.speeches(self.round.id).get(key)
        return (speech.model if speech else "") or self.round.source.label

    async def documents(self) -> dict[str, str]:
        """Return the texts besides the spec that a quote may be found in, by name."""
        if not self.round.related:
            return by_name((), self.round.background)
        return by_name(
            await self.write(lambda log, lease: with_texts(log.connection, lease.owner, log.round.related)),
            self.round.background,
        )

    async def files(self) -> dict[str, bytes]:
        return await self.write(lambda log, _: specs.files_of(log.connection, log.round))

    async def record(self, *events: ev.Event) -> None:
        await self.write(lambda log, _: log.append(*events))

    async def write(self, act: Callable[[Log, Lease], Result]) -> Result:
        """One transaction under the lease. It outlasts a short outage, so that a paid-for reply is not lost."""

        def attempt() -> tuple[Result, Round]:
            with holding(self._live.database, self.lease) as (log, lease):
                result, round_ = act(log, lease), log.round
            return result, round_

        deadline = time.monotonic() + _OUTAGE_SECONDS
        while True:
            try:
                result, round_ = await asyncio.to_thread(attempt)
            except Unavailable:
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(1)
            else:
                self.round = max(self.round, round_, key=lambda version: version.sequence)
                return result

    def reserve(self, log: Log, lease: Lease, steps: Sequence[Step]) -> None:
        done = {
            key for turn in (*log.round.debate, *log.round.asides) if turn.done for key in (turn.key, seat_of(turn.key))
        }
        due = [step for step in steps if step.key not in done]
        needed = estimates(self._terms.backend(), [step for step in due if not step.brief.closing])
        budget.reserve(log, lease, {key: cost.most_usd for key, cost in needed.items()}, self._terms.settings())
        known = {seat.key for seat in log.round.plan}
        seats = [step.seat.but(key=seat_of(step.key)) for step in due]
        if not lease.aside and (new := tuple(seat for seat in seats if seat.key not in known)):
            log.append(ev.Planned(seats=new))

    def close(self, log: Log, status: ev.RoundStatus | None = None, problem: str = "") -> None:
        """Without a `status`, the turns of this pass decide it."""
        spoken = [turn for turn in self.spoken.values() if not turn.closing]
        if status is None and not problem and all(turn.done for turn in spoken):
            status = "complete"
        elif status is None:
            status = "partial" if any(turn.done or turn.observations for turn in spoken) else "failed"
        if self.lease.aside and not problem:
            problem = next(
                (f"{turn.agent.name} could not finish: {turn.problem}" for turn in spoken if turn.problem), ""
            )
        log.append(ending_of(self.lease, status, problem))
        leases.release(log.connection, self.lease.token)

    def _finished(self, key: str) -> Turn | None:
        turn = self.round.turn(key)
        return turn if turn and turn.done else None

    async def _speak(self, key: str, brief: Brief, validate: Validate | None, begun: asyncio.Event) -> Turn:
        if not self._finished(key):
            if self._halted:
                raise Halted
            brief = replace(brief, max_tokens=self._room(key, brief))
            reply, fault = await self._attempt(key, self._going_on(key, brief), validate, begun)
            if reply.stop_reason == "schema_enforcement_failed":  # This is by chance, so the same request may do.
                reply, fault = await self._attempt(key, self._going_on(key, brief), validate, begun)
            if fault:
                material = {**brief.material, "your unusable reply": reply.text, "what to put right": fault}
                await self._attempt(key, replace(brief, material=material), validate, begun, last_try=True)
            with suppress(OverLimit):  # The turn then stays cut off, and the others still speak.
                await self._continue(key, brief, begun)
        self.spoken[key] = self._turn(key)
        return self.spoken[key]

    def _turn(self, key: str) -> Turn:
        turn = self.round.turn(key)
        assert turn is not None
        return turn

    def _room(self, key: str, brief: Brief) -> int:
        """Twice what cut this agent off, under any key, since an aside has a new one each time. It never shrinks."""
        turns = (*self.round.debate, *self.round.asides)
        own = [turn for turn in turns if (turn.agent_id, turn.kind) == (brief.agent.id, brief.kind)]
        had = [turn.estimate.max_tokens * (1 + turn.cut_off) for turn in own if turn.cut_off or turn.key == key]
        return max(brief.max_tokens, min(max(had, default=0), _MOST_TOKENS))

    def _going_on(self, key: str, brief: Brief) -> Brief:
        """An agent hears what an earlier attempt of its own raised."""
        attempt = self.round.turn(key)
        if attempt and (attempt.observations or attempt.additions):
            return replace(brief, heard=(*brief.heard, attempt))
        return brief

    async def _continue(self, key: str, brief: Brief, begun: asyncio.Event) -> None:
        """A review that was cut off goes on by itself, for as long as it is still raising points."""
        raised = 0
        for _ in range(_MOST_CONTINUATIONS):
            turn = self._turn(key)
            if not turn.cut_off or len(turn.observations) == raised:
                return
            raised = len(turn.observations)
            await self._attempt(key, replace(brief, heard=(*brief.heard, turn)), None, begun)

    async def _attempt(
        self, key: str, brief: Brief, validate: Validate | None, begun: asyncio.Event, last_try: bool = False
    ) -> tuple[Reply, str]:
        backend, documents = self._terms.backend(), await self.documents()
        brief = replace(
            brief, related=tuple(one.but(text=documents[one.name]) for one in brief.related if one.name in documents)
        )
        if self.lease.aside and self.round.source.needs_paste and key not in self.round.pasted:
            prompt = for_one(brief.remembering(self._terms.memory()))
            await self.record(ev.PasteWanted(request=self.lease.aside, key=key, prompt=prompt))
            raise Waiting

        def start(log: Log, lease: Lease) -> Brief:
            notes = () if not log.round.source.judges or lease.aside else log.round.notes
            steered = brief.remembering(self._terms.memory()) if log.round.source.calls_a_model else brief
            steered = replace(steered, notes=notes, key=key, pasted=log.round.pasted.get(key, ""))
            if brief.pictures:
                files = specs.files_of(log.connection, log.round)
                seen = (Image("image/jpeg", files[picture_file(at + 1)]) for at in range(brief.pictures))
                steered = replace(steered, images=tuple(seen))
            estimate = backend.estimate(steered)
            budget.reserve(log, lease, {key: estimate.most_usd}, self._terms.settings())
            seat = Step(key, brief).seat
            started = ev.TurnStarted(seat=seat, notes=len(steered.notes), estimate=estimate)
            log.append(started.but(aside=bool(lease.aside), request=lease.aside))
            return steered

        def began(usage: Usage, usd: float, model: str) -> None:
            speech.usage, speech.input_usd, speech.model = usage, usd, model
            begun.set()

        with self._live.streaming(self.lease, key) as (speech, add):
            hear = Hear(began, add, lambda reason: self.record(ev.Delayed(key=key, reason=reason)))
            on_text = (
                self._raising(key, brief, speech, documents)
                if brief.kind == "observations"
                else self._listeners.get(key)
            )
            reply = await _listening(backend.answer(await self.write(start), hear), speech, on_text)
        self._halted |= reply.lasting
        fault = fault_in(reply, brief, validate, last_try)
        reading = await asyncio.to_thread(reading_of, reply, brief, documents)

        last_words = await self._live.unlogged(self.lease, key)

        def end(log: Log, lease: Lease) -> None:
            turn = log.round.turn(key)
            if turn and turn.status == "speaking":  # A commit may succeed and its receipt be lost.
                log.append(*([ev.TextAdded(key=key, text=last_words)] if last_words else []), *taken_back(turn, reply))
                budget.settle(log, lease, ending(log.round, turn, brief, reply, reading, fault))
                if key in self._outcomes and (ended := log.round.turn(key)) and ended.done:
                    log.append(self._outcomes[key](log.round, ended))

        await self.write(end)
        return reply, fault

    def _raising(self, key: str, brief: Brief, speech: Speech, documents: Mapping[str, str]) -> OnText:
        """Put each point before her as soon as the next one begins."""
        read = 0

        async def raise_points(text: str) -> None:
            nonlocal read
            if whole := text[read : read + start_of_last_point(text[read:], brief.agent.tags)]:
                read += len(whole)
                reading = await asyncio.to_thread(read_reply, whole, brief.spec, brief.agent.tags, documents=documents)
                if reading.findings or reading.additions:
                    turn = self._turn(key)
                    await self.write(lambda log, _: log.append(*raised_so_far(log.round, turn, reading, speech.model)))

        return raise_points


async def _listening(answer: Awaitable[Reply], speech: Speech, on_text: OnText | None) -> Reply:
    answering = asyncio.ensure_future(answer)
    try:
        while on_text and (await asyncio.wait([answering], timeout=_LOOK_SECONDS))[1]:
            await on_text("".join(speech.pieces))
        return await answering
    finally:
        answering.cancel()
