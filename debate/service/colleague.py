"""What the holder of one person's link may do: read that person's questions, and answer them."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from debate.core import progress
from debate.core.events import PointsAdded, Suggested
from debate.core.observations import Observation, Option, Suggestion
from debate.core.round import Round
from debate.core.spec import checked_note
from debate.errors import NotFound, OverLimit, Refused
from debate.service import read
from debate.service.access import changing
from debate.service.app import Viewer
from debate.service.attached import persons_point
from debate.service.share import GONE, author_name
from debate.store import links, specs
from debate.store.links import Link
from debate.text.words import shortened, storable

LONGEST_ANSWER = 2000
_MOST_A_MINUTE, _MOST_A_QUESTION = 20, 10
_READER, _MOST_OPEN = "READER", 20


class Question(NamedTuple):
    """All of a point that the link shows."""

    id: str
    question: str
    why: str
    passages: tuple[str, ...]
    options: tuple[Option, ...]
    sent: list[Suggestion]


class Questions(NamedTuple):
    """All that one person's link shows."""

    person: str
    waiting: list[Question]
    spec_name: str = ""
    author: str = ""


def questions(viewer: Viewer, token: str) -> Questions:
    link, owner, round_id = _opened(viewer, token)
    round_ = read.state(owner, round_id).round
    waiting = [
        Question(
            point.id,
            point.question or point.title,
            point.title if point.question else point.text if point.text != point.title else "",
            point.quotes,
            point.rules,
            [suggestion for suggestion in point.new_suggestions if suggestion.asked == link.person],
        )
        for point in _waiting_on(round_, link)
    ]
    if not link.names_spec:
        return Questions(link.name, waiting)
    return Questions(link.name, waiting, round_.title, author_name(owner))


def answer(viewer: Viewer, token: str, point_id: str, text: str, name: str) -> None:
    link, owner, round_id = _opened(viewer, token)
    text, name = checked_note(text, LONGEST_ANSWER), " ".join(checked_note(name, 80).split()) or link.name
    if not text:
        raise Refused("Write your answer first.")
    with changing(owner, round_id) as opened:
        if not (point := next((point for point in _waiting_on(opened.round, link) if point.id == point_id), None)):
            raise NotFound("This question is no longer open, so your answer was not sent.")
        sent = [
            said.at for other in opened.round.observations for said in other.suggestions if said.asked == link.person
        ]
        if sum(at > datetime.now(UTC) - timedelta(minutes=1) for at in sent) >= _MOST_A_MINUTE:
            raise OverLimit("That is a lot of answers at once. Wait a minute, then send this again.")
        if len(point.new_suggestions) >= _MOST_A_QUESTION:
            raise OverLimit(f"This question has {_MOST_A_QUESTION} answers already. Write to the author directly.")
        opened.append(Suggested(observation=point.id, text=text, name=name, asked=link.person))


def ask_the_author(viewer: Viewer, token: str, text: str, name: str, passage: str = "") -> None:
    """A question from whoever holds a link to the spec. It arrives as a card, and calls no model."""
    text, name = checked_note(text, LONGEST_ANSWER), " ".join(checked_note(name, 80).split()) or "A reader"
    with viewer.app.database.reading() as connection:
        found = [
            spec
            for link in links.find(connection, token=token, person="")
            for spec in specs.find(connection, id=link.spec_id)
        ]
    if not found:
        raise NotFound(GONE)
    if not text:
        raise Refused("Write your question first.")
    with changing(Viewer(viewer.app, found[0].owner, receipt=viewer.receipt), found[0].last_round) as opened:
        asked = [point for point in opened.round.observations if point.id.startswith(f"{_READER}-")]
        if sum(point.status == "open" for point in asked) >= _MOST_OPEN:
            raise OverLimit(f"{_MOST_OPEN} questions are waiting for the author already. Write to her directly.")
        point = persons_point(opened.round, _READER, name, text, passage := shortened(storable(passage), 500))
        about = f"About “{passage}”" if passage and not point.quotes else ""
        opened.append(PointsAdded(points=(point.but(tag="QUESTION", severity="minor", question=text, text=about),)))


def _opened(viewer: Viewer, token: str) -> tuple[Link, Viewer, str]:
    """The link, the author as whom to read, and her spec's last round."""
    with viewer.app.database.reading() as connection:
        for link in links.find(connection, token=token):
            for spec in specs.find(connection, id=link.spec_id) if link.person else ():
                return link, Viewer(viewer.app, spec.owner, receipt=viewer.receipt), spec.last_round
    raise NotFound(GONE)


def _waiting_on(round_: Round, link: Link) -> list[Observation]:
    waiting = (point for point in progress.ranked(round_.observations) if point.status == "waiting")
    return [
        point
        for point in waiting
        if (asked := point.decision) and link.person in map(str.casefold, (asked.who, *asked.also_sent_to))
    ]
