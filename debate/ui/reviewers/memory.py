"""What every review is told of her product, for her to read and change."""

from debate.service import memory
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.desk.courier import Then, operation


@operation
def save_notes(viewer: Viewer, base: str, text: str) -> None:
    memory.set_notes(viewer, text, base)


@operation
def save_dismissal(viewer: Viewer, key: str, text: str = "") -> Then:
    memory.set_dismissal(viewer, key, text)
    return Then({"remembered": None})


def show_memory(viewer: Viewer) -> None:
    known = memory.recall(viewer)
    html = view.render("ui/reviewers/memory.html", known=known, save_notes=save_notes, save_dismissal=save_dismissal)
    view.show("memory", html)
