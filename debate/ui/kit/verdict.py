"""A verdict, with its empty parts left out."""

import streamlit as st

from debate.core.events import Verdict
from debate.exports.report import verdict_parts
from debate.ui.kit.text import html


def show_verdict(verdict: Verdict, lead: str = "") -> None:
    """`lead` is HTML to go above it. Blank a part, such as a decision that is the headline, to leave it out."""
    rows = []
    for name, lines in verdict_parts(verdict).items():
        items = "".join(f"<li>{html(line)}</li>" for line in lines)
        body = f"<ul>{items}</ul>" if len(lines) > 1 else html(lines[0])
        rows.append(f'<dt>{name}</dt><dd class="{"sd-decision" * (name == "Decision")}" dir="auto">{body}</dd>')
    if rows or lead:
        st.html(f'<section class="sd-verdict" aria-label="Verdict">{lead}<dl>{"".join(rows)}</dl></section>')
