"""What differs between two texts, passage by passage, and the current text as a file."""

from functools import lru_cache

from markupsafe import Markup

from debate.core.round import Round
from debate.core.typed import edits_between
from debate.exports.changes import Change, change_list, formatted
from debate.exports.clean_copy import own_document
from debate.text.diff import word_diff
from debate.text.words import without_markdown
from debate.ui.desk import view
from debate.ui.kit.text import file_name

_TAGS = {"same": "span", "removed": "del", "added": "ins"}


def diff_html(before: str, after: str) -> Markup:
    return Markup().join(Markup("<{0}>{1}</{0}>").format(_TAGS[kind], text) for kind, text in word_diff(before, after))


@lru_cache(maxsize=16)
def changes_between(before: str, after: str) -> list[Change]:
    return change_list(before, edits_between(before, after))


def change_html(change: Change, instruction: str = "", controls: str = "") -> Markup:
    where = view.note(" · ".join(filter(None, [change.section or "Opening", instruction])), "sd-note sd-about")
    diff = diff_html(without_markdown(change.before), without_markdown(change.after))
    return Markup('<div class="sd-edit">{}<div class="sd-diff" dir="auto">{}</div>{}</div>').format(
        where, diff, controls
    )


def text_offers(round_: Round) -> view.Offers:
    return {
        "spec": lambda: view.File(file_name(round_.title, ".md"), own_document(round_)),
        "copy": lambda: view.Clip(own_document(round_), formatted(own_document(round_))),
    }
