"""One background loop for all of a process's rounds, so that no click, reload or closed tab can hurt one."""

import asyncio
import logging
import threading
import traceback
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from debate.core.events import Delayed, RoundStatus
from debate.engine.floor import Floor, Halted, Waiting
from debate.engine.leases import LeaseLost, cut_short, holding, lapsed
from debate.engine.live import LiveText
from debate.errors import Refused, Unavailable
from debate.store import leases
from debate.store.database import Database
from debate.store.leases import Lease
from debate.store.log import Log

log = logging.getLogger(__name__)
Script = Callable[[Floor], Awaitable[None]]
_HEARTBEAT_SECONDS = 1
_IN_LINE = "The server is busy, so this round waits its turn. It starts by itself, even if you leave."
_OUR_FAULT = "Spec Debate itself ran into a fault. What was said is saved, and you can try again."


class Runner:
    def __init__(self, database: Database, most_rounds: int) -> None:
        self._database, self._places = database, asyncio.Semaphore(most_rounds)
        self.live = LiveText(database)
        self._running: dict[str, Future[None]] = {}
        self._rounds: dict[str, str] = {}
        self._renewer = ThreadPoolExecutor(1, "debate-leases")  # Its own, so that a busy pool cannot cost a lease.
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="debate-runner", daemon=True)
        self._thread.start()
        self._heartbeat = asyncio.run_coroutine_threadsafe(self._keep_leases(), self._loop)

    def start(self, floor: Floor, script: Script) -> None:
        token = floor.lease.token
        self._rounds[token] = floor.lease.round_id
        future = self._running[token] = asyncio.run_coroutine_threadsafe(self._in_turn(floor, script), self._loop)
        future.add_done_callback(lambda _: (self._running.pop(token, None), self._rounds.pop(token, None)))

    def runs(self, round_id: str) -> bool:
        return round_id in list(self._rounds.values())

    def stop(self, opened: Log) -> None:
        """End all that runs on this round. In another process, its heartbeat closes the connections."""
        for lease in leases.find(opened.connection, round_id=opened.round_id):
            cut_short(opened, lease, "stopped")
            opened.after_commit(partial(self._cancel, lease.token))

    def _cancel(self, token: str) -> None:
        if future := self._running.get(token):
            future.cancel()

    def interrupt_lapsed(self, **equal: str) -> None:
        with self._database.reading() as connection:
            found = leases.find(connection, **equal)
        self.interrupt_lapsed_of(found)

    def interrupt_lapsed_of(self, found: Iterable[Lease]) -> bool:
        """End those whose holder is gone, if any. One that is running here is alive, however late its renewal."""
        gone = [lease for lease in found if lease.token not in self._running and lapsed(lease)]
        for lease in gone:
            with suppress(LeaseLost), holding(self._database, lease) as (opened, held):
                if lapsed(held):
                    cut_short(opened, held, "interrupted")
        return bool(gone)

    def close(self) -> None:
        """Drop everything, as the end of the process would."""
        if self._loop.is_closed():
            return

        async def drain() -> None:
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)
            await self._loop.shutdown_asyncgens()
            await self._loop.shutdown_default_executor()

        asyncio.run_coroutine_threadsafe(drain(), self._loop).result()
        self._renewer.shutdown()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _in_turn(self, floor: Floor, script: Script) -> None:
        """She is waiting for a side request, so it never waits its turn."""
        if floor.lease.aside:
            await _play(floor, script)
            return
        with suppress(LeaseLost, Unavailable):
            if self._places.locked():
                await floor.record(Delayed(reason=_IN_LINE))
            async with self._places:
                await _play(floor, script)

    async def _keep_leases(self) -> None:
        while True:
            await asyncio.sleep(_HEARTBEAT_SECONDS)
            if tokens := set(self._running.copy()):
                with suppress(Unavailable):
                    for token in tokens - await self._loop.run_in_executor(self._renewer, self._renew, tokens):
                        self._cancel(token)

    def _renew(self, tokens: set[str]) -> set[str]:
        with self._database.writing() as connection:
            return leases.renew(connection, tokens)


async def _play(floor: Floor, script: Script) -> None:
    status: RoundStatus | None = None
    problem = ""
    # Once nothing can be recorded, the lease runs out and the round shows as interrupted.
    with suppress(LeaseLost, Unavailable):
        try:
            await script(floor)
        except (LeaseLost, Unavailable):
            raise
        except Waiting:
            status = "waiting"
        except Halted:
            pass
        except Refused as refusal:
            problem = str(refusal)
        except Exception as error:
            log_fault(error)
            await floor.write(lambda log, lease: cut_short(log, lease, "failed", _OUR_FAULT))
            return
        await floor.write(lambda log, _: floor.close(log, status, problem))


def log_fault(error: BaseException) -> None:
    """The kind of error and where it arose. Its message is left out, since it may quote the spec."""
    log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
