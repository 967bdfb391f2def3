"""Noticing that the code has changed under a running process, as it does after a push to Community Cloud."""

from pathlib import Path

import debate

PACKAGE = Path(debate.__file__).parent
NEEDS_REBOOT = (
    "Spec Debate has been updated, and needs a restart before it goes on. Your work is saved. "
    "The host should choose Manage app, then Reboot app."
)
_loaded: dict[Path, int] = {}


def _versions() -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in PACKAGE.rglob("*.py")}


def remember_release() -> None:
    _loaded.update(_loaded or _versions())


def has_changed() -> bool:
    """Loaded modules would stay old while late imports are new."""
    return bool(_loaded) and _versions() != _loaded
