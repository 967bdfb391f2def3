"""Styles, and the small pieces that every screen shares."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Literal

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from debate.text.templates import with_breaks

ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="11" cy="11" r="8" fill="#3b82f6"/>'
    '<circle cx="22" cy="13" r="8" fill="#ef4444" opacity=".9"/><circle cx="15" cy="22" r="8" fill="#22c55e" '
    'opacity=".9"/></svg>'
)


@cache
def _styles() -> str:
    """Each sheet lies beside its screen. The shared ones go first, so that a screen's own rules win."""
    sheets = sorted(
        Path(__file__).parents[1].rglob("*.css"), key=lambda sheet: (sheet.parent.name not in ("desk", "kit"), sheet)
    )
    return " ".join(word for sheet in sheets for word in sheet.read_text("utf-8").split())


def apply() -> None:
    st.html(f"<style>{_styles()}</style>")
    st.logo(ICON)


def to_top_when_new(place: str) -> None:
    """A script runs when it is new, which is when she has moved to another screen."""
    script = f"<script>/* {place} */ document.querySelector('.stMain')?.scrollTo(0, 0)</script>"
    st.container(key="to-top").html(script, unsafe_allow_javascript=True)


def palette(colors: Iterable[str]) -> None:
    """Needed once on a screen, for the colours of its `tinted` boxes."""
    rules = (f'[class*="-hex{color[1:]}-"] {{ --who: {color}; }}' for color in sorted({*colors, "#64748b"}))
    st.html(f"<style>{''.join(rules)}</style>")


def tinted(kind: str, name: str, color: str, **options: Any) -> DeltaGenerator:
    """A bordered box in a reviewer's colour."""
    return st.container(key=f"{kind}-hex{color[1:]}-{re.sub(r'[^A-Za-z0-9_-]', '-', name)}", border=True, **options)


def chip(text: str, color: str = "", kind: str = "") -> Markup:
    """A badge. Its text keeps the theme's colour, so that it is readable on any tint."""
    style = Markup(' style="--who:{}"').format(color) if color else ""
    return Markup('<span class="sd-chip {}"{}>{}</span>').format(kind, style, with_breaks(text))


def note(text: str, width: Literal["stretch", "content"] = "stretch") -> None:
    st.html(Markup('<p class="sd-note">{}</p>').format(with_breaks(text)), width=width)


def lead(text: str) -> Markup:
    return Markup('<p class="sd-lead">{}</p>').format(with_breaks(text))
