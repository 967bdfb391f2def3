"""Hiding what is left on the screen from an earlier run of the page.

Streamlit removes it when a run ends, and a run that follows a round does not end until the round does.
"""

import time

import streamlit as st

# A lane's text is spared: its own thread may draw it again a moment after this.
_SWEEP = """<script>/* {run} */
for (const each of document.querySelectorAll('[data-stale]'))
  each.toggleAttribute('data-left-over', each.dataset.stale === 'true' && !each.closest(
    '[class*="st-key-lane-hex"]:has([data-stale="false"]) [class*="st-key-words-"]'));
</script>"""


def hide_leftovers() -> None:
    """Call it when all is drawn, before waiting for more."""
    with st.container(key="sweep"):
        st.html(_SWEEP.format(run=time.monotonic_ns()), unsafe_allow_javascript=True)
