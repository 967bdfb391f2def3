"""Whether her independent panels are worth their seats and their rebuttals."""

import streamlit as st

from debate.history.agreement import ALIKE, ENOUGH_CASES, ENOUGH_ROUNDS, Pair, pairs
from debate.history.trends import Counted
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.desk import view
from debate.ui.history.parts import show_heading
from debate.ui.kit.text import plain


def show_agreement(viewer: Viewer, found: Counted) -> None:
    if not (sittings := [summary.sitting for summary in found.rounds if summary.sitting]):
        return
    _show_rebuttals(
        sum(sitting.rebuttals > 0 for sitting in sittings), len(sittings), viewer.app.settings.rebuttal_warning
    )
    _show_pairs(pairs(sittings))


def _show_rebuttals(rebutted: int, panels: int, limit: float) -> None:
    show_heading("How often do panels go to rebuttal?")
    st.text(f"{rebutted:,} of {counted(panels, 'panel')} ({rebutted / panels:.0%}).")
    if rebutted / panels > limit:
        st.warning(
            f"That is more than {limit:.0%}, and each rebuttal adds time and cost. State your priorities under "
            "Options, as background, so that reviewers have less to dispute.",
            icon=":material/warning:",
        )


def _show_pairs(pairs: list[Pair]) -> None:
    show_heading("Are two reviewers doing the same job?")
    for pair in pairs:
        if pair.alike:
            habit = "raise the same points" if pair.points.alike else "take the same side"
            told = f"Consider merging {' and '.join(pair.names)}: they {habit} more than {ALIKE:.0%} of the time."
            st.warning(plain(f"{told} Under Reviewers, edit one to cover both, and switch the other off."))
    if not any(pair.points.telling or pair.sides.telling for pair in pairs):
        st.text(
            f"Too early to say. That takes {ENOUGH_ROUNDS} rounds together, "
            f"with {ENOUGH_CASES} points or disputes in all."
        )
    elif not any(pair.alike for pair in pairs):
        st.text(f"No pair with enough rounds agrees more than {ALIKE:.0%} of the time.")
    st.html(view.render("ui/history/pairs.html", pairs=pairs))
