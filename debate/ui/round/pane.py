"""The spec beside the board, with the passages that its points quote."""

from functools import lru_cache

from markupsafe import Markup

from debate.core import progress
from debate.core.round import Round
from debate.text.markdown import Mark, to_html
from debate.text.quotes import locate
from debate.ui.desk import view


def show_pane(round_: Round, read_only: bool) -> None:
    quoted = tuple((quote, point.id, point.color) for point in progress.current(round_) for quote in point.quotes)
    frame = view.render("ui/round/pane.html", round=round_, read_only=read_only)
    key = f"pane {round_.id}"
    view.show_data(
        key, "pane", {"parts": view.changed_parts(key, {"frame": frame, "text": _marked(round_.spec, quoted)})}
    )


@lru_cache(maxsize=64)
def _marked(spec: str, quoted: tuple[tuple[str, str, str], ...]) -> Markup:
    return to_html(spec, [Mark(*span, name, color) for quote, name, color in quoted if (span := locate(spec, quote))])
