"""Parses a file in a process of its own, so that a crash, a hang or a memory bomb costs only that file."""

import logging
import os
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path

from debate.core.value import Value
from debate.documents.document import DAMAGED, MOST_MEMORY, MOST_SECONDS, TOO_COMPLEX, Document
from debate.documents.kinds import read_here
from debate.errors import OverLimit, Refused, TooLarge

log = logging.getLogger(__name__)
OUR_FAULT = "Spec Debate ran into a fault of its own, and your file may be fine. Paste its text, and tell the host."
_PACKAGE = Path(__file__).parents[1]
# The parsers have no use for the server's keys.
_PASSED_ON = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX")
_places = threading.BoundedSemaphore(2)


class Outcome(Value):
    document: Document | None = None
    refusal: str = ""
    too_large: bool = False
    trace: str = ""
    """The kind and place of an error, without its message, which may quote the file."""


def read_in_child(data: bytes) -> Document:
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join([str(_PACKAGE.parent), *filter(None, sys.path)])
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    if not _places.acquire(timeout=MOST_SECONDS):
        raise OverLimit("Other files are being read just now. Try again in a minute, or paste the text.")
    try:
        child = subprocess.run(command, input=data, capture_output=True, env=environment, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise TooLarge(TOO_COMPLEX) from None
    finally:
        _places.release()
    if child.returncode:
        log.error("The process that reads files ended with status %s", child.returncode)
        raise Refused(OUR_FAULT)
    outcome = Outcome.model_validate_json(child.stdout)
    if outcome.trace:
        log.log(logging.ERROR if outcome.refusal == OUR_FAULT else logging.INFO, "Reading a file: %s", outcome.trace)
    if outcome.document is None:
        raise (TooLarge if outcome.too_large else Refused)(outcome.refusal)
    return outcome.document


def try_reading(data: bytes) -> Outcome:
    """An error inside a parser means that it rejects the file. One that arises in our own code is our fault."""
    try:
        return Outcome(document=read_here(data))
    except Refused as refusal:
        return Outcome(refusal=str(refusal), too_large=isinstance(refusal, TooLarge))
    except ImportError as error:
        return Outcome(
            refusal=f"This kind of file needs the package {error.name}, which is not installed. Paste the text instead."
        )
    except (MemoryError, RecursionError):
        return Outcome(refusal=TOO_COMPLEX, too_large=True)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = Path(frames[-1].filename).is_relative_to(_PACKAGE)
        trace = f"{type(error).__name__}\n{''.join(frames.format())}"
        return Outcome(refusal=OUR_FAULT if ours else DAMAGED, trace=trace)


def serve() -> None:
    """The child's side: a file on standard input, and JSON on standard output."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_AS: MOST_MEMORY, resource.RLIMIT_CPU: 2 * MOST_SECONDS, resource.RLIMIT_CORE: 0}
        for name, limit in limits.items():
            with suppress(ValueError, OSError):  # macOS refuses to limit memory.
                resource.setrlimit(name, (limit, limit))
    sys.setrecursionlimit(3_000)
    sys.stdout.buffer.write(try_reading(sys.stdin.buffer.read()).model_dump_json().encode())
