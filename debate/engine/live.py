"""Takes the streamed text of all this process's turns: for its own viewers at once, and for the log in batches."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from debate.errors import Unavailable
from debate.store import log
from debate.store.database import Database
from debate.store.leases import Lease

_BEAT_SECONDS = 0.08


class LiveText:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._speaking: dict[tuple[str, str], list[str]] = {}
        self._pending: defaultdict[log.Speaker, str] = defaultdict(str)
        self._writing = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def streaming(self, lease: Lease, key: str) -> Iterator[Callable[[str], None]]:
        """Yields the function that takes each piece of the turn's text."""
        speaker, pieces = log.Speaker(lease.round_id, lease.token, key), list[str]()

        def add(text: str) -> None:
            if text:
                pieces.append(text)
                self._pending[speaker] += text
                if self._task is None or self._task.done():
                    self._task = asyncio.create_task(self._write())

        self._speaking[lease.round_id, key] = pieces
        try:
            yield add
        finally:
            if self._speaking.get((lease.round_id, key)) is pieces:
                del self._speaking[lease.round_id, key]

    def listen(self, round_id: str, key: str) -> Iterator[str] | None:
        """Each step gives what the turn has said since the last, until it ends. None unless it is speaking here."""

        def steps(pieces: list[str]) -> Iterator[str]:
            heard, speaking = 0, True
            while speaking:
                speaking = self._speaking.get((round_id, key)) is pieces
                new = pieces[heard:]
                heard += len(new)
                yield "".join(new)

        pieces = self._speaking.get((round_id, key))
        return None if pieces is None else steps(pieces)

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
            await asyncio.sleep(_BEAT_SECONDS)
