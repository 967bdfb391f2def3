"""The review in turn."""

from debate.ui.jobs import Screens
from debate.ui.start.spec_box import spec_box

SCREENS = Screens(
    compose=lambda _: spec_box("review"),
    takes_spec=True,
)
