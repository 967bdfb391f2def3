"""The `spec-debate` command."""

import atexit
import gc
import io
import os
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path

from debate.cli.arguments import parser
from debate.errors import Refused

REFUSED = 2


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["app"]:
        return _serve(words[1:])
    if argv is None:
        _collect_garbage_rarely()
    arguments = parser().parse_args(words)

    from debate.cli import commands, printing  # Late, so that --help is quick.

    try:
        return commands.carry_out(arguments)
    except Refused as refusal:
        printing.tell(str(refusal))
        return REFUSED


def _collect_garbage_rarely() -> None:
    """Nearly all that a command allocates is modules, which the collector would search in vain, and again at exit."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def _serve(flags: list[str]) -> int:
    """An installed package holds the page under `_site`; a clone holds it at its root."""
    package = Path(__file__).parents[1]
    script = next(path for path in (package / "_site" / "app.py", package.parent / "app.py") if path.exists())
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")  # A flag overrides it.
    sys.argv = ["streamlit", "run", str(script), *flags]
    runpy.run_module("streamlit", run_name="__main__")
    return 0
