"""`spec-debate check`, which tries the settings that the page would have."""

import tomllib
from argparse import Namespace
from pathlib import Path
from typing import Any

from debate.cli.printing import INCOMPLETE, OK, tell, write
from debate.cli.running import read_file
from debate.errors import Refused
from debate.service.app import Viewer
from debate.service.check import check_up
from debate.settings import without_strays


def check(viewer: Viewer, _: Namespace) -> int:
    results = check_up(viewer)
    write("".join(f"{'ok' if result.worked else 'FAILED':<8}{result.name}: {result.detail}\n" for result in results))
    return OK if all(result.worked for result in results) else INCOMPLETE


def pages_secrets() -> dict[str, Any]:
    """From where Streamlit looks, in its order: the home folder, the current one, and beside `app.py`."""
    secrets: dict[str, Any] = {}
    for folder in dict.fromkeys([Path.home(), Path.cwd(), Path(__file__).parents[2]]):
        if (path := folder / ".streamlit" / "secrets.toml").exists():
            tell(f"With the secrets in {path}")
            try:
                secrets |= tomllib.loads(read_file(str(path)).decode())
            except ValueError:
                raise Refused(f"{path} is not valid TOML.") from None
    return without_strays(secrets)
