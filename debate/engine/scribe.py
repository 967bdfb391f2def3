"""Logs the streamed text of all this process's turns, in one transaction a beat however many they are."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from debate.core.errors import Unavailable
from debate.store import log
from debate.store.database import Database
from debate.store.runs import Run

_BEAT_SECONDS = 0.04


class Scribe:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._pending: defaultdict[log.Speaker, str] = defaultdict(str)
        self._writing = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    def add(self, run: Run, key: str, text: str) -> None:
        if text:
            self._pending[log.Speaker(run.round_id, run.token, key)] += text
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._write())

    async def take_back(self, run: Run, key: str) -> str:
        """The turn's text that is not logged yet, for the floor to log with the turn's end."""
        async with self._writing:
            return self._pending.pop(log.Speaker(run.round_id, run.token, key), "")

    async def _write(self) -> None:
        while self._pending:
            async with self._writing:
                with suppress(Unavailable):  # The text goes with the next batch.
                    batch = dict(self._pending)
                    await asyncio.to_thread(log.add_text, self.database, batch)
                    for speaker, text in batch.items():
                        if rest := self._pending.pop(speaker).removeprefix(text):
                            self._pending[speaker] = rest
            await asyncio.sleep(_BEAT_SECONDS)
