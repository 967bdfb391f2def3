"""Her links to a spec: making, copying and revoking them."""

from datetime import UTC, datetime
from functools import partial
from typing import NoReturn

import streamlit as st
from markupsafe import Markup

from debate.core.progress import SOMEONE, waited_on
from debate.core.round import Round
from debate.errors import Refused
from debate.jobs import results
from debate.service import share
from debate.service.app import Viewer
from debate.service.share import LiveLink
from debate.text.words import counted
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.kit.text import visitor_zone
from debate.ui.round import operations

SHARED, ANSWER = "shared", "answer"
"""The pages that links open."""


@operation
def set_author_name(viewer: Viewer, name: str) -> None:
    share.set_author_name(viewer, name)


def go_to_recording(**query: str) -> NoReturn:
    st.session_state.pop("playback", None)
    st.switch_page(st.session_state["pages"][SHARED], query_params=query)


def _address(page: str, token: str) -> str:
    return f"{(st.context.url or '').rstrip('/')}/{page}?token={token}"


def invitation(viewer: Viewer, round_: Round, person: str = "", point_id: str = "") -> view.Clip:
    """A short message around the link to all that waits on this person, or on whoever this point waits on."""
    if point_id:
        point = round_.observation(point_id)
        if point.status != "waiting" or not point.decision:
            raise Refused("This point no longer waits on anyone.")
        person = point.decision.who
    person = " ".join(person.split())
    if not (count := sum(count for who, count in waited_on(round_).items() if who.casefold() == person.casefold())):
        raise Refused(f"Nothing waits on {person} now.")
    link = _address(ANSWER, share.create_link(viewer, round_.id, person))
    greeting = "Hi" if person == SOMEONE else f"Hi {person}"
    text = (
        f"{greeting}, I have {counted(count, 'question')} for you about “{round_.title}”. You can answer here: {link}"
    )
    note = f"{text}\n\nIt shows what waits on {person}. Another name has another link."
    return view.Clip(text, note=note if share.author_name(viewer) else f"{note} You can add your name under Share.")


def show_share_button(viewer: Viewer, round_: Round) -> None:
    popover = st.popover("Share", icon=":material/link:", key=f"share-{round_.id}", on_change="rerun")
    if popover.open:
        links = share.live_links(viewer, round_.id)
        with popover:
            view.show(f"links {round_.id}", _panel(viewer, round_, links), {"link": partial(_clip, links)}, width=400)


def _clip(links: list[LiveLink], link_id: str) -> view.Clip:
    for link in links:
        if link.id == link_id:
            return view.Clip(_address(ANSWER if link.person else SHARED, link.token))
    raise Refused("That link has been revoked.")


def _panel(viewer: Viewer, round_: Round, links: list[LiveLink]) -> Markup:
    return view.render(
        "ui/round/links.html",
        round=round_,
        reviews=results.reviews(round_),
        needs_code=bool(viewer.app.settings.access_code),
        links=sorted(links, key=lambda link: bool(link.person)),
        address=lambda link: _address(ANSWER if link.person else SHARED, link.token),
        made=lambda link: f"{datetime.fromtimestamp(link.created, UTC).astimezone(visitor_zone()):%d %b %Y}".lstrip(
            "0"
        ),
        operations=operations,
        author=share.author_name(viewer),
        set_author_name=set_author_name,
    )
