"""What the board shows of a round. The scripts in `board/` draw it."""

from base64 import b64encode
from collections.abc import Collection
from functools import partial
from typing import Any

import streamlit as st

from debate.core import progress
from debate.core.briefs import picture_file
from debate.core.observations import AUTHOR, STATUS_AFTER, WHOSE, Observation
from debate.core.round import Round
from debate.service import decide, memory, read
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.desk.courier import mount
from debate.ui.jobs import all_screens
from debate.ui.round.card import card, pictures_named
from debate.ui.round.links import invitation
from debate.ui.round.steps import bar_buttons

_IF_EMPTY = {
    "running": "Each point appears here as soon as it is written.",
    "waiting": "No points yet.",
    "complete": "The reviewers raised nothing. That is no proof that the spec is right.",
}
_STATUSES = {
    "statusAfter": STATUS_AFTER,
    "decided": ["accepted", "dismissed"],
    "settled": ["fixed", "closed"],
    "words": {"accepted": "Accepted", "dismissed": "Dismissed", "fixed": "Fixed", "closed": "Set aside"},
}


def show_board(
    viewer: Viewer, round_: Round, read_only: bool, testing: bool = False, under_way: Collection[str] = ()
) -> None:
    sorting = {message.about for message in round_.conversation if message.key in under_way}
    key, remembered = f"board {round_.id}{' seen' if read_only else ''}", _remembered(viewer, round_, read_only)
    counted = {point.id for point in progress.current(round_) if point.status != "fixed"}
    ways_in = [] if read_only else [job.on_cards(viewer, round_) for job in all_screens().values() if job.on_cards]
    cards = {
        point.id: card(round_, point)
        | {"counts": point.id in counted, "remembered": point.id in remembered}
        | {"sorting": point.id in sorting and point.status == "waiting"}
        | {"extra": "".join(extras[point.id] for extras in ways_in)}
        for point in round_.observations
    }
    facts = {
        **_STATUSES,
        "round": round_.id,
        "live": round_.status == "running",
        "readOnly": read_only,
        "testing": testing,
        "hers": not viewer.share,
        "byHand": not round_.source.judges,
        "remembers": round_.source.writes_edits,
        "noReply": "" if round_.source.calls_a_model else decide.NO_REPLY,
        "focus": st.query_params.get("point"),
        "ifEmpty": _IF_EMPTY.get(round_.status, "No points were raised."),
        "buttons": "" if read_only else bar_buttons(viewer, round_, testing),
    }
    data = {"parts": view.changed_parts(key, {**cards, "groups": groups(round_), "facts": facts})}
    view.show_data(key, "board", data, {} if read_only else {"link": partial(invitation, viewer, round_)})
    if round_.pictures and not viewer.share:
        _send_pictures(viewer, round_)


def _send_pictures(viewer: Viewer, round_: Round) -> None:
    """Apart from the board, so that they are read and sent once and not with each decision."""
    wanted = (round_.id, {number for point in round_.observations for number in pictures_named(round_, point)})
    if st.session_state.get("pictures", [None])[0] != wanted:
        files = read.files(viewer, round_.id)
        st.session_state["pictures"] = (wanted, {at: b64encode(files[picture_file(at)]).decode() for at in wanted[1]})
    mount("pictures", {"kind": "pictures", "round": round_.id, "jpegs": st.session_state["pictures"][1]}, height=0)


def _remembered(viewer: Viewer, round_: Round, read_only: bool) -> set[str]:
    """Read again only after she may have changed it, since a click has no query to spare."""
    known = st.session_state.get("remembered")
    if not read_only and known is None:
        known = st.session_state["remembered"] = set(memory.recall(viewer).dismissals)
    return {key.partition(" ")[2] for key in known or () if key.startswith(f"{round_.spec_id} ")}


def groups(round_: Round) -> list[dict[str, Any]]:
    """Until a chair has sorted them, points are in the order raised, and afterwards the most important is first."""
    running, current = round_.status == "running", progress.current(round_)
    due = [point for point in current if point.status != "fixed"]
    is_sorted = any(point.group for point in due)
    due = due if running and not is_sorted else progress.ranked(due)
    aside = [point for point in round_.observations if point.closed and point.standing != "settled"]
    shown = {point.id for point in (*current, *aside)}
    listed: dict[str, tuple[str, list[Observation]]] = {
        whose: (label, [point for point in due if point.whose == whose and (point.group or point.agent_id != AUTHOR)])
        for whose, label in WHOSE.items()
    }
    if not is_sorted:
        listed["hers"] = (
            "Raised so far" if running else "Not ranked" if round_.unranked else "Points",
            listed["hers"][1],
        )
    listed |= {
        "own": ("Added by people", [point for point in due if not point.group and point.agent_id == AUTHOR]),
        "fixed": ("Fixed since the last round", [point for point in current if point.status == "fixed"]),
        "aside": ("Set aside", aside),
        "settled": ("Settled earlier", [point for point in round_.observations if point.id not in shown]),
    }
    folded = ("default", "fixed", "aside", "settled")
    return [
        {"key": key, "label": label, "ids": [point.id for point in points], "folded": key in folded}
        for key, (label, points) in listed.items()
        if points
    ]
