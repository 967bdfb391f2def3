"""The changes, on their way back into her documents and trackers."""

from debate.core.rounds import Round
from debate.service.wiring import Viewer


def show_document_exports(viewer: Viewer, round_: Round) -> None:
    """Drawn on the Hand off tab."""
