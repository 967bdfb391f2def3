"""Runs the rules where they cannot hold up other rounds.

They never wait for anything, so each thread that runs them slows every other thread at each of its reads and writes.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")
LONGEST_HERE = 100_000
"""A spec with more characters is worth the start of another process."""
_CHILD = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)"
_short, _long = ThreadPoolExecutor(1, "debate-checklist"), ThreadPoolExecutor(1, "debate-long-checklist")


async def apart(work: Callable[[], Result], characters: int) -> Result:
    """Run the work off the loop: one short spec at a time, and beside it one long."""
    loop = asyncio.get_running_loop()
    if characters <= LONGEST_HERE:
        return await loop.run_in_executor(_short, work)
    return await loop.run_in_executor(_long, _in_child, work)


def _in_child(work: Callable[[], Result]) -> Result:
    """Run the work in a new process. A child of `multiprocessing` would run the caller's main script again."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-c", _CHILD]
    child = subprocess.run(command, input=pickle.dumps(work), capture_output=True, env=environment, check=True)
    result: Result = pickle.loads(child.stdout)
    return result
