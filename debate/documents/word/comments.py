"""Colleagues' comments in a Word file."""

from zipfile import ZipFile

from debate.documents.comments import Thread
from debate.documents.word.parts import Element, W, attribute, part, text_of

_CONTEXT = 40
"""In runs."""


def threads_of(archive: ZipFile, bodies: list[Element]) -> list[Thread]:
    """In the order of the text. Word keeps which comment answers which, and which is resolved, in a part of its own."""
    states = {attribute(state, "paraId"): state for state in part(archive, "word/commentsExtended.xml")}
    places = _places(bodies)
    order = {id_: number for number, id_ in enumerate(places)}
    threads: list[tuple[int, Thread, str]] = []
    by_paragraph: dict[str, Thread] = {}
    for comment in part(archive, "word/comments.xml").iter(f"{W}comment"):
        id_, paragraphs = comment.get(f"{W}id", ""), list(comment.iter(f"{W}p"))
        for stop in comment.iter(f"{W}br", f"{W}tab"):
            stop.tag, stop.text = f"{W}t", " "
        thread = Thread(comment.get(f"{W}author", ""), "\n".join(map(text_of, paragraphs)), *places.get(id_, ("", "")))
        name = attribute(paragraphs[-1], "paraId") if paragraphs else ""
        state = states.get(name, comment)
        thread.resolved = attribute(state, "done") in ("1", "true")
        by_paragraph[name or id_] = thread
        threads.append((order.get(id_, len(order)), thread, attribute(state, "paraIdParent")))
    for _, thread, answered in threads:
        if answered in by_paragraph:
            by_paragraph[answered].replies.append(thread)
    return [thread for _, thread, answered in sorted(threads, key=lambda row: row[0]) if answered not in by_paragraph]


def _places(bodies: list[Element]) -> dict[str, tuple[str, str]]:
    """The words before each comment's, and its own. One that is on no words is on its paragraph."""
    said: list[str] = []
    starts: dict[str, int] = {}
    places: dict[str, tuple[str, str]] = {}
    paragraph, paragraph_start = "", 0
    tags = [W + name for name in ("p", "t", "commentRangeStart", "commentRangeEnd", "commentReference")]
    for node in (node for body in bodies for node in body.iter(*tags)):
        id_ = node.get(f"{W}id", "")
        if node.tag == f"{W}p":
            paragraph, paragraph_start = text_of(node), len(said)
        elif node.tag == f"{W}t":
            said.append(node.text or "")
        elif node.tag == f"{W}commentRangeStart":
            starts[id_] = len(said)
        elif id_ not in places:
            start = starts.get(id_, len(said))
            if not (selected := "".join(said[start:]).strip()):
                start, selected = paragraph_start, paragraph
            places[id_] = "".join(said[max(start - _CONTEXT, 0) : start]), selected
    return places
