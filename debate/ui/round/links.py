"""Her links to a spec: making, copying and revoking them."""

from datetime import UTC, datetime
from functools import partial
from typing import NoReturn

import streamlit as st
from markupsafe import Markup

from debate.core.progress import SOMEONE, waited_on
from debate.core.round import Round
from debate.errors import Refused
from debate.service import share
from debate.service.app import Viewer
from debate.service.share import LiveLink
from debate.text.templates import with_breaks as html
from debate.text.words import counted
from debate.ui.desk import view
from debate.ui.kit.text import visitor_zone
from debate.ui.round import operations

SHARED, ANSWER = "shared", "answer"
"""The pages that links open."""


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
    return view.Clip(text, note=f"{text}\n\nIt shows what waits on {person}. Another name has another link.")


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
    code = " and the access code" if viewer.app.settings.access_code else ""
    told = Markup(
        f"<p>Anyone with the link{code} can read <b>your whole spec as it stands</b>, now and later: its changes, "
        "background, debate, decisions with reasons, and open questions. They can copy it, but change nothing.</p>"
    )
    told += view.note("It leaves out your files, your notes for every spec, and answers that you have not used.")
    if not any(link.token and not link.person for link in links):
        told += view.actions(view.button("Create link", operations.create_link, "sd-primary", round_id=round_.id))
    return told + Markup().join(_listed(round_, link) for link in sorted(links, key=lambda link: bool(link.person)))


def _listed(round_: Round, link: LiveLink) -> Markup:
    made = f"{datetime.fromtimestamp(link.created, UTC).astimezone(visitor_zone()):%d %b %Y}".lstrip("0")
    name = f"Questions for {link.person}" if link.person else "The spec" if link.token else "One round"
    shown = (
        _address(ANSWER if link.person else SHARED, link.token)
        if link.token
        else "It still works, but cannot be shown again."
    )
    controls = view.actions(
        view.copy("Copy link", "link", link_id=link.id) * bool(link.token),
        view.button("Revoke", operations.revoke_link, "sd-quiet", round_id=round_.id, link_id=link.id),
    )
    return Markup(
        f'<div class="sd-link" data-id="{link.id}" role="group" aria-label="{html(name)}"><b>{html(name)}</b> '
        f'<span class="sd-note">{made}</span><p class="sd-note">{html(shown)}</p>{controls}</div>'
    )
