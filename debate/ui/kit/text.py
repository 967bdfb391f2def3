"""Text from a spec, a model or a visitor, made safe to show.

Streamlit reads labels, captions and messages as Markdown, where an image is fetched with no click: pass them through
`plain`. For `st.html`, use a template or `Markup.format`.
"""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

import streamlit as st

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Links, emoji codes and arrows are made after escapes are read, so an invisible joiner has to break them up.
_JOINTS = re.compile(r"(?<=:)(?=[/A-Za-z+_-])|(?<=www)(?=\.)|(?<=\w)(?=@)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)


def plain(text: str) -> str:
    """Markdown that shows exactly this text. More text only ever adds to the result, so it can be streamed."""
    return _PUNCTUATION.sub(r"\\\g<0>", _JOINTS.sub("\u2060", text))


def dollars(amount: float) -> str:
    return "under $0.01" if 0 < amount < 0.005 else f"${amount:,.2f}"


def file_name(title: str, ending: str) -> str:
    stem = re.sub(r"[\W_]+", "-", title.lower()).strip("-")[:50] or "spec"
    return stem + ending


def visitor_zone() -> tzinfo:
    try:
        return ZoneInfo(st.context.timezone or "")
    except (ValueError, KeyError, OSError):
        offset = st.context.timezone_offset
        return timezone(timedelta(minutes=-offset)) if offset and abs(offset) < 1440 else UTC
