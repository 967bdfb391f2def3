"""Something to try from the first screen."""

from debate.service.wiring import Viewer


def show_examples(viewer: Viewer) -> None:
    """Drawn at the foot of the first screen."""
