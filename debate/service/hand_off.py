"""The current text, on its way back into her own Word file."""

from typing import TYPE_CHECKING

from debate.core import progress
from debate.core.typed import edits_between
from debate.documents import read_document
from debate.service import read
from debate.service.access import check
from debate.service.app import Viewer

if TYPE_CHECKING:
    from debate.exports.word import WordFile


def word_file(viewer: Viewer, round_id: str, since: str = "") -> "WordFile":
    """Every difference from the file that she last uploaded is tracked, and each open point is a comment.

    With no such file, it is a new one, and tracks what changed since the round `since`, or the first draft.
    """
    from debate.exports.word import tracked_word_file

    names = list(check(viewer, round_id))
    uploads = (read.files(viewer, name).get("original", b"") for name in reversed(names))
    original = next((data for data in uploads if data.startswith(b"PK") and b"word/document" in data), None)
    base = (
        read_document(original).text
        if original
        else read.state(viewer, since if since in names else names[0]).round.spec
    )
    last = read.state(viewer, names[-1]).round
    return tracked_word_file(base, edits_between(base, last.current_text), progress.outstanding(last), original)
