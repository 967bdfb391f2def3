"""What the board shows of a round. `board.js` draws it."""

import re
from base64 import b64encode
from functools import lru_cache, partial
from typing import Any

import streamlit as st
from markupsafe import Markup

from debate.core import progress
from debate.core.briefs import picture_file
from debate.core.observations import AUTHOR, GROUPS, Observation
from debate.core.round import Round
from debate.editing.by_hand import sentence_of
from debate.service import decide, memory, read
from debate.service.app import Viewer
from debate.text.markdown import Mark, to_html
from debate.text.quotes import locate
from debate.text.words import as_shown
from debate.ui.desk import view
from debate.ui.desk.courier import mount
from debate.ui.jobs import all_screens
from debate.ui.round.links import invitation

_STANCES = {"holds": "holds the point", "changes": "changed the point", "withdraws": "withdrew the point"}
_AS_REVIEWED = view.note("This is the text that was reviewed, without the changes made since.", "sd-as-reviewed")
_IF_EMPTY = {
    "running": "Points appear here as each reviewer finishes.",
    "waiting": "No points yet.",
    "complete": "Nothing is left to decide. That is no proof that the spec is right.",
}


def show_board(viewer: Viewer, round_: Round, read_only: bool) -> None:
    current = progress.current(round_)
    quoted = tuple((quote, point.id, point.color) for point in current for quote in point.quotes)
    remembered, counted = _remembered(viewer, round_, read_only), {point.id for point in current}
    extras = [
        screens.on_cards(viewer, round_) for screens in all_screens().values() if screens.on_cards and not read_only
    ]
    data = {
        "round": round_.id,
        "readOnly": read_only,
        "byHand": not round_.source.judges,
        "remembers": round_.source.writes_edits,
        "noReply": "" if round_.source.calls_a_model else decide.NO_REPLY,
        "focus": st.query_params.get("point"),
        "groups": groups(round_),
        "points": [
            card(round_, point)
            | {"counts": point.id in counted, "remembered": point.id in remembered}
            | {"extra": "".join(extra[point.id] for extra in extras)}
            for point in round_.observations
        ],
        "unwritten": bool(round_.unwritten),
        "ifEmpty": _IF_EMPTY.get(round_.status, "No points were raised."),
        "spec": _AS_REVIEWED * bool(round_.applied_edits) + _marked(round_.spec, quoted),
    }
    offers = {} if read_only else {"link": partial(invitation, viewer, round_)}
    view.show_data(f"board {round_.id}{' seen' * read_only}", "board", data, offers)
    if round_.pictures and not viewer.share:
        _send_pictures(viewer, round_)


def _pictures_named(round_: Round, point: Observation) -> list[int]:
    named = re.findall(r"Picture (\d{1,2})\b", " ".join([point.title, point.text, *point.quotes]))
    return [number for number in dict.fromkeys(map(int, named)) if 0 < number <= round_.pictures]


def _send_pictures(viewer: Viewer, round_: Round) -> None:
    """Apart from the board, so that they are read and sent once and not with each decision."""
    wanted = (round_.id, {number for point in round_.observations for number in _pictures_named(round_, point)})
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


@lru_cache(maxsize=64)
def _marked(spec: str, quoted: tuple[tuple[str, str, str], ...]) -> Markup:
    return to_html(spec, [Mark(*span, name, color) for quote, name, color in quoted if (span := locate(spec, quote))])


def groups(round_: Round) -> list[dict[str, Any]]:
    """Until a chair has ranked them, points are in the order raised, and afterwards worst first."""
    running, current = round_.status == "running", progress.current(round_)
    due = [point for point in current if point.status != "fixed"]
    due = due if running and not any(point.group for point in due) else progress.ranked(due)
    rest = [point for point in due if not point.group and point.agent_id != AUTHOR]
    aside = [point for point in round_.observations if point.closed and point.standing != "settled"]
    shown = {point.id for point in (*current, *aside)}
    listed: dict[str, tuple[str, list[Observation]]] = {
        **{str(key): (label, [point for point in due if point.group == key]) for key, label in GROUPS.items()},
        "points": ("Raised so far" if running else "Not ranked" if round_.unranked else "Points", rest),
        "own": ("Added by people", [point for point in due if not point.group and point.agent_id == AUTHOR]),
        "fixed": ("Fixed since the last round", [point for point in current if point.status == "fixed"]),
        "aside": ("Set aside", aside),
        "settled": ("Settled earlier", [point for point in round_.observations if point.id not in shown]),
    }
    return [
        {
            "key": key,
            "label": label,
            "ids": [point.id for point in points],
            "folded": key in ("fixed", "aside", "settled"),
        }
        for key, (label, points) in listed.items()
        if points
    ]


def card(round_: Round, point: Observation) -> dict[str, Any]:
    decision, edited = point.decision, point.status == "accepted" and round_.edited(point) is not None
    colors = {said.agent_name: said.color for said in point.additions}
    rules = sorted(point.rules, key=lambda rule: not rule.recommended)
    said = {"kind", "text", "who", "rewords"}
    standing = point.standing.capitalize() if round_.number > 1 and point.standing != "settled" else ""
    facts = [standing, point.size and f"Size {point.size}", point.tag, point.id]
    return {
        **point.model_dump(mode="json", include={"id", "title", "severity", "group", "question", "clashes"}),
        "status": point.status,
        "why": point.text if point.text != point.title else "",
        "quotes": [as_shown(quote) for quote in point.quotes],
        "sentence": sentence_of(round_.spec, point) if not round_.source.writes_edits else "",
        "pictures": _pictures_named(round_, point),
        "who": [{"name": name, "color": color} for name, color in progress.raised_by(round_, point).items()],
        "role": point.who_knows,
        "fix": bool(point.fix),
        "rules": [rule.model_dump() | {"color": colors.get(rule.by, "")} for rule in rules],
        "lines": _lines(round_, point),
        "exchanges": _exchanges(round_, point),
        "answers": [{"name": answer.name, "text": answer.text} for answer in point.new_suggestions],
        "decision": decision and decision.model_dump(include=said),
        "earlier": {made.kind: made.model_dump(include=said) for made in point.decisions},
        "edited": edited,
        "outcome": round_.outcome(point) if edited or point.status == "accepted" else "",
        "mine": point.id.startswith("MINE-"),
        "commenter": point.agent_name * point.id.startswith("COMMENT-"),
        "canReply": point.agent_id != AUTHOR and round_.source.judges,
        "facts": " · ".join(filter(None, facts)),
    }


def _lines(round_: Round, point: Observation) -> list[tuple[str, str, str]]:
    """Each has a label, a text, and the colour of the colleague who said it."""
    lines = [(f"{said.agent_name} {said.verb}:", said.text, said.color) for said in point.additions if said.text]
    if point.quotes_not_found:
        lines.append(("", "The reviewer also quoted words that are not in your spec, so they are left out.", ""))
    lines += [("Builds on:", other.title, "") for other in round_.observations if other.id in point.builds_on]
    if point.closed:
        lines.append(("Withdrawn:" if point.closed == "withdrawn" else "Set aside:", point.closed_reason, ""))
    if point.check:
        lines.append((f"{point.check_label}:", point.check.reason, ""))
    elif point.standing == "still open" and round_.status != "running":
        lines.append(("", "From an earlier round. No reviewer has confirmed a fix.", ""))
    if (
        point.decisions
        and point.decisions[-1].by_panel
        and (tried := point.but(decisions=point.decisions[:-1]).resolution)
    ):
        lines.append(("You decided earlier:", point.edited or tried, ""))
    if point.status == "accepted" and point.edited is None and round_.edited(point):
        lines.append(("", "You reworded this in the spec. Another decision takes that wording out.", ""))
    return lines + [("Your wording, no longer in the spec:", text, "") for text in round_.left_behind(point) if text]


def _exchanges(round_: Round, point: Observation) -> list[tuple[str, str]]:
    lines = []
    for exchange in point.exchanges:
        lines.append(("You:", exchange.message))
        turn = round_.turn(exchange.turn)
        if exchange.stance:
            lines.append((f"{point.agent_name} {_STANCES[exchange.stance]}:", exchange.answer))
        elif turn and turn.status in ("failed", "stopped"):
            lines.append((f"{point.agent_name} could not answer:", turn.problem or "it was stopped."))
        elif exchange.turn.rpartition("/")[2].startswith(f"{round_.number}-"):
            lines.append((point.agent_name, "is thinking…"))
    return lines
