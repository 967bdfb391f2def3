import pytest

from tests.support import finishing
from tests.support.rounds import play


@pytest.fixture
def reviewed(viewer, model):
    finishing.script(model)
    return play(viewer)


@pytest.fixture
def driven(viewer, reviewed):
    return finishing.run_step(viewer, reviewed, "test drive")


@pytest.fixture
def finished(viewer, reviewed):
    return finishing.run_step(viewer, reviewed)
