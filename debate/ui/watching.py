"""Watching a round: its map, steering notes, replay and sharing."""

from debate.core.rounds import Round
from debate.service.wiring import Viewer


def show_live_view(viewer: Viewer, round_: Round) -> None:
    """Drawn above the tabs while the round runs."""
    from debate.ui.lanes import show_live_lanes

    show_live_lanes(viewer, round_)


def show_debate(viewer: Viewer, round_: Round) -> None:
    """The tab that holds the whole argument."""
    from debate.ui.lanes import show_all_lanes

    show_all_lanes(viewer, round_)


def show_share_button(viewer: Viewer, round_: Round) -> None:
    """Drawn in the row of buttons beside the headline."""
