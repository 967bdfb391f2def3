"""Takes the streamed text of all this process's turns: for its own viewers at once, and for the log in batches."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from debate.core.turns import Usage
from debate.errors import Unavailable
from debate.store import log
from debate.store.database import Database
from debate.store.leases import Lease

_BEAT_SECONDS = 0.08
_SPEAKERS_A_BEAT = 5
"""A crowd's text goes to the log less often. Its viewers in this process do not wait for that."""


@dataclass
class Speech:
    """A turn that is under way."""

    pieces: list[str] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    input_usd: float = 0
    model: str = ""
    ended: bool = False

    def steps(self) -> Iterator[str]:
        """Each gives what it has said since the last, until it ends."""
        heard, ended = 0, False
        while not ended:
            ended, new = self.ended, self.pieces[heard:]
            heard += len(new)
            yield "".join(new)


class LiveText:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._speaking: dict[log.Speaker, Speech] = {}
        self._pending: defaultdict[log.Speaker, str] = defaultdict(str)
        self._writing = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def streaming(self, lease: Lease, key: str) -> Iterator[tuple[Speech, Callable[[str], None]]]:
        """Yields the turn's speech, and the function that takes each piece of its text."""
        speaker, speech = log.Speaker(lease.round_id, lease.token, key), Speech()

        def add(text: str) -> None:
            speech.pieces.append(text)
            self._pending[speaker] += text
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._write())

        self._speaking[speaker] = speech
        try:
            yield speech, add
        finally:
            speech.ended = True
            del self._speaking[speaker]

    @property
    def speakers(self) -> int:
        return len(self._speaking)

    def speeches(self, round_id: str) -> dict[str, Speech]:
        return {
            speaker.key: speech for speaker, speech in self._speaking.copy().items() if speaker.round_id == round_id
        }

    async def unlogged(self, lease: Lease, key: str) -> str:
        """The turn's text that is not logged yet, for the floor to log with the turn's end."""
        async with self._writing:
            return self._pending.pop(log.Speaker(lease.round_id, lease.token, key), "")

    async def _write(self) -> None:
        """One transaction a beat, however many turns are speaking."""
        while self._pending:
            async with self._writing:
                with suppress(Unavailable):  # The text goes with the next batch.
                    batch = dict(self._pending)
                    await asyncio.to_thread(log.add_text, self.database, batch)
                    for speaker, text in batch.items():
                        if rest := self._pending.pop(speaker).removeprefix(text):
                            self._pending[speaker] = rest
            await asyncio.sleep(_BEAT_SECONDS * max(1, self.speakers / _SPEAKERS_A_BEAT))
