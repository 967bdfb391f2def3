"""The clock of a replay, and its controls."""

import math
import time
from dataclasses import dataclass, field

import streamlit as st

_SPEEDS = {"Pause": 0, "1×": 1, "4×": 4}
END = math.inf


@dataclass(frozen=True)
class Clock:
    name: str
    """Of the recording that it plays."""
    start: float
    speed: int = 1
    since: float = field(default_factory=time.monotonic)

    def now(self) -> float:
        return self.start + (time.monotonic() - self.since) * self.speed


def clock_for(name: str, playing: bool) -> Clock:
    """`playing` says whether a recording that she has just opened plays, or stands at its end."""
    clock: Clock | None = st.session_state.get("playback")
    return clock if clock and clock.name == name else _set(Clock(name, 0 if playing else END))


def show_controls(clock: Clock, over: bool) -> Clock:
    """Returns the clock as she has set it."""
    if over:
        st.button("Replay", icon=":material/replay:", on_click=_jump, args=(clock, 0))
        return clock
    chosen = st.segmented_control(
        "Speed", list(_SPEEDS), default="1×", required=True, key=f"speed-{clock.name}", label_visibility="collapsed"
    )
    st.button("Skip to the end", icon=":material/skip_next:", on_click=_jump, args=(clock, END))
    return clock if _SPEEDS[chosen] == clock.speed else _set(Clock(clock.name, clock.now(), _SPEEDS[chosen]))


def _jump(clock: Clock, moment: float) -> None:
    _set(Clock(clock.name, moment))


def _set(clock: Clock) -> Clock:
    st.session_state["playback"] = clock
    return clock
