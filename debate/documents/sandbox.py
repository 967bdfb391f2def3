"""Parses a file in a process of its own, so that a crash, a hang or a memory bomb costs only that file."""

import json
import os
import subprocess
import sys
import threading
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from debate.documents.document import MOST_MEMORY, MOST_SECONDS, TOO_COMPLEX, Comment, Document, Picture
from debate.documents.kinds import read_here
from debate.errors import OverLimit, Refused, TooLarge

_DAMAGED = "This file is damaged and could not be read. Open it and save a fresh copy, or paste its text."
# The parsers have no use for the server's keys.
_PASSED_ON = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX")
_places = threading.BoundedSemaphore(2)


def read_in_child(data: bytes) -> Document:
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])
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
        raise Refused(_DAMAGED)
    reply = json.loads(child.stdout)
    if "refusal" in reply:
        raise (TooLarge if reply["too_large"] else Refused)(reply["refusal"])
    pictures = tuple(Picture(**picture | {"data": b64decode(picture["data"])}) for picture in reply["pictures"])
    comments = tuple(Comment(**comment) for comment in reply["comments"])
    return Document(**reply | {"left_out": tuple(reply["left_out"]), "pictures": pictures, "comments": comments})


def read_or_refuse(data: bytes) -> Document:
    try:
        return read_here(data)
    except (Refused, ImportError):
        raise
    except (MemoryError, RecursionError):
        raise TooLarge(TOO_COMPLEX) from None
    except Exception:  # Each parser has its own ways to fail on a broken file.
        raise Refused(_DAMAGED) from None


def serve() -> None:
    """The child's side: a file on standard input, and JSON on standard output."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_AS: MOST_MEMORY, resource.RLIMIT_CPU: 2 * MOST_SECONDS, resource.RLIMIT_CORE: 0}
        for name, limit in limits.items():
            with suppress(ValueError, OSError):  # macOS refuses to limit memory.
                resource.setrlimit(name, (limit, limit))
    sys.setrecursionlimit(3_000)
    try:
        reply = asdict(read_or_refuse(sys.stdin.buffer.read()))
    except Refused as refusal:
        reply = {"refusal": str(refusal), "too_large": isinstance(refusal, TooLarge)}
    except ImportError as error:
        message = f"This kind of file needs the package {error.name}, which is not installed. Paste the text instead."
        reply = {"refusal": message, "too_large": False}
    json.dump(reply, sys.stdout, default=lambda data: b64encode(data).decode())
