"""The map of a round: a node for each turn, and a line for each turn that it read."""

import base64
from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from debate.core.round import Round
from debate.core.turns import Seat, Turn, seat_of
from debate.text.words import WORD
from debate.ui.desk import view
from debate.ui.round.lanes import mark_of, phase_name, phases

_SIGNS = {"waiting": "○", "thinking": "…", "speaking": "▶", "done": "✓", "failed": "✕", "stopped": "■", "skipped": "–"}
_WORDS = {state: state.capitalize() for state in _SIGNS} | {"skipped": "Not run"}
_COLUMN, _NODE = 100, 74  # Widths in the drawing's own units, which stretch with the page.
_RAIL = 8


def state_of(round_: Round, seat: Seat) -> str:
    if not isinstance(seat, Turn):
        return "waiting" if round_.status in ("running", "waiting") else "skipped"
    if seat.status == "speaking" and round_.delays.get(seat.key):
        return "waiting"
    return "thinking" if seat.status == "speaking" and not seat.text else seat.status


def sources(round_: Round, seat: Seat) -> list[Seat]:
    """The turns that it read. One that was given extracts of them, and not their replies, names them in the plan."""
    seats = (*round_.debate, *round_.unspoken)
    named = {seat_of(other.key): other for other in seats} | {other.key: other for other in seats}
    heard = [key for key in seat.heard if key != seat.key]
    heard = heard or [key for other in round_.plan if other.key == seat_of(seat.key) for key in other.heard]
    return list({named[key].key: named[key] for key in heard if key in named}.values())


def columns_of(round_: Round) -> list[list[Seat]]:
    """A phase starts a new column, and so does a turn that read one in the column before it."""
    seats = [seat for phase in phases(round_) for seat in phase]
    columns: list[list[Seat]] = []
    for seat in seats:
        last = columns[-1] if columns else []
        if last and last[0].phase == seat.phase and not any(source in last for source in sources(round_, seat)):
            last.append(seat)
        else:
            columns.append([seat])
    return columns


def show_map(round_: Round) -> None:
    if not (columns := columns_of(round_)):
        return
    st.html(map_html(round_, columns))
    # Streamed text does not draw the page again, so a node learns from its lane that thinking is over.
    rule = 'body:has(.st-key-words-{0} :is(p, h3)) [data-node="{0}"]'
    begun = ", ".join(rule.format(mark_of(turn)) for turn in round_.speaking) or ".sd-nobody"
    st.html(f"<style>{begun} {{ --thinking: none; --speaking: contents; }}</style>")


def map_html(round_: Round, columns: Sequence[Sequence[Seat]]) -> Markup:
    seats = [seat for column in columns for seat in column]
    rows = max(map(len, columns))
    pitch = 30 if rows <= 4 else 24
    places = {
        seat.key: (across, (down + (rows - len(column) + 1) / 2) * pitch)
        for across, column in enumerate(columns)
        for down, seat in enumerate(column)
    }
    height = rows * pitch + _RAIL
    paths = "".join(
        _line(places[source.key], places[seat.key], height - 1, happened=isinstance(seat, Turn))
        for seat in seats
        for source in sources(round_, seat)
    )
    # st.html drops SVG. As a mask it survives, and takes the colour of the theme's text.
    drawing = base64.b64encode(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(columns) * _COLUMN - _COLUMN + _NODE} {height}" '
        f'preserveAspectRatio="none" fill="none" stroke="#000">{paths}</svg>'.encode()
    ).decode()
    named = len({seat.phase for seat in seats if not seat.closing}) > 1
    return view.render(
        "ui/round/map.html",
        titles=[phase_name(column[0]) for column in columns],
        named=named,
        pitch=pitch,
        height=height,
        drawing=drawing,
        nodes=[_node(round_, seat, *places[seat.key]) for seat in seats],
        signs=_SIGNS,
        words=_WORDS,
        in_words=[_in_words(round_, seat, named) for seat in seats],
    )


def _line(start: tuple[int, float], end: tuple[int, float], rail: float, happened: bool) -> str:
    """One that passes over a column runs along the foot of the map, clear of the nodes."""
    (left, y1), (right, y2) = (start[0] * _COLUMN + _NODE, start[1]), (end[0] * _COLUMN, end[1])
    gap, far = _COLUMN - _NODE, end[0] - start[0] > 1
    way = f"{_bend(left, y1, left + gap, rail)}H{right - gap}{_bend(right - gap, rail, right, y2)}"
    dashes = "" if happened else ' stroke-dasharray="3 3"'
    return (
        f'<path d="M{left} {y1}{way if far else _bend(left, y1, right, y2)}" stroke-width="{0.6 if far else 1.4}"'
        f'{dashes} vector-effect="non-scaling-stroke"/>'
    )


def _bend(x1: float, y1: float, x2: float, y2: float) -> str:
    return f"C{(x1 + x2) / 2} {y1} {(x1 + x2) / 2} {y2} {x2} {y2}"


def _node(round_: Round, seat: Seat, across: int, down: float) -> dict[str, object]:
    name = seat.agent.name
    words = name.split()
    bare = WORD.findall(name) or [name]
    short = bare[0] if len(bare[0]) <= 5 else bare[0][:3]
    initials = short if len(bare) < 2 or bare[0].isupper() else (bare[0][0] + bare[-1][0]).upper()
    # A closing letter or number is all that tells alternatives apart, so it is never cut off.
    name_parts = [" ".join(words[:-1]), words[-1]] if len(words) > 1 and len(words[-1]) <= 2 else [name]
    return {
        "agent": seat.agent,
        "mark": mark_of(seat),
        "state": state_of(round_, seat),
        "across": across,
        "down": down,
        "name_parts": name_parts,
        "initials": initials,
    }


def _in_words(round_: Round, seat: Seat, with_phase: bool) -> str:
    def name(seat: Seat) -> str:
        return f"{seat.agent.name} ({phase_name(seat).lower()})" if with_phase else seat.agent.name

    state = state_of(round_, seat)
    read = ", ".join(map(name, sources(round_, seat))) or "nobody else"
    verb = {"waiting": "Will read", "skipped": "Was to read"}.get(state, "Read")
    return (
        f"{name(seat)}: {'under way' if state in ('thinking', 'speaking') else _WORDS[state].lower()}. {verb} {read}."
    )
