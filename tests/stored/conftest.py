import json
import shutil
from pathlib import Path

import pytest

from debate.service import identity
from debate.service.app import Viewer
from tests.stored.write import FOLDER
from tests.support.databases import as_stored


@pytest.fixture(params=sorted(FOLDER.glob("*.sqlite")), ids=lambda path: path.stem)
def stored(request):
    return request.param


@pytest.fixture
def copy(stored, tmp_path):
    return Path(shutil.copy(stored, tmp_path))


@pytest.fixture
def database_url(request, copy):
    if getattr(request, "param", "sqlite") == "sqlite":
        return f"sqlite:///{copy}"
    as_stored(url := request.getfixturevalue("postgres_url"), copy)
    return url


@pytest.fixture
def visitor(stored):
    return json.loads((stored.with_suffix("") / "visitor.json").read_text("utf-8"))


@pytest.fixture
def rounds(stored):
    files = stored.with_suffix("").glob("round-*.json")
    return {path.stem.removeprefix("round-"): json.loads(path.read_text("utf-8")) for path in files}


@pytest.fixture
def viewer(visit, visitor):
    app = visit().app
    return Viewer(app, identity.browser_owner(app, visitor["browser"]))
