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
    hint = "What your product is, who is on your team, words that you use, things that are settled"
    parts = [
        '<h3 class="sd-section">What they remember</h3>',
        '<p class="sd-note">This goes to the AI with every spec that you start from now on. No link shows it.</p>',
        view.box("Notes on your product and team", known.notes, f"{view.saved(save_notes, 'text')} data-based", hint),
    ]
    for key, text in known.dismissals.items():
        box = view.box("Dismissed, and not to be raised again", text, view.saved(save_dismissal, "text", key=key))
        parts.append(
            f'<div class="sd-inline sd-remembered">{box}{view.button("Forget", save_dismissal, key=key)}</div>'
        )
    view.show("memory", "".join(parts))
