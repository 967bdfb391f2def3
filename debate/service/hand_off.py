"""The current text, on its way back into her own Word file."""

from typing import TYPE_CHECKING

from debate.core import progress
from debate.core.typed import edits_between
from debate.documents import read_document
from debate.exports.clean_copy import own_document
from debate.service import read
from debate.service.access import check
from debate.service.app import Viewer
from debate.service.attached import is_word_file

if TYPE_CHECKING:
    from debate.exports.word import WordFile


def word_file(viewer: Viewer, round_id: str, since: str = "") -> "WordFile":
    """Every difference from the file that she last uploaded is tracked, and each open point is a comment.

    With no such file, it is a new one, and tracks what changed since the round `since`, or the first draft.
    """
    from debate.exports.word import tracked_word_file

    names, last = list(check(viewer, round_id)), read.latest(viewer, round_id)
    if is_word_file(original := read.files(viewer, last.id).get("original", b"")):
        base = read_document(original).text
    else:
        original = b""
        base = read.state(viewer, since).round.spec if since in names else read.first_draft(viewer, round_id)
    return tracked_word_file(
        base, edits_between(base, own_document(last)), progress.outstanding(last), original or None
    )
