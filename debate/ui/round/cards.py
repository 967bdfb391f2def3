"""One observation, and all that she can do with it."""

from functools import partial

import streamlit as st

from debate.core.observations import DecisionKind, Observation
from debate.core.round import Round
from debate.service import decide
from debate.service.app import Viewer
from debate.ui.jobs import all_screens
from debate.ui.kit import look
from debate.ui.kit.text import plain
from debate.ui.kit.widgets import action, bound
from debate.ui.round.card_text import card_html

_CHOICES: dict[DecisionKind, str] = {"accept": "Accept", "dismiss": "Dismiss", "answer": "Answer", "ask": "Ask someone"}


def show_card(viewer: Viewer, round_: Round, point: Observation, threaded: bool = False) -> None:
    with look.tinted("card", point.id, point.color):
        st.html(card_html(round_, point, threaded, options_shown=not viewer.share))
        if not viewer.share:
            _Controls(viewer, round_, point).show()


def is_in_hand(round_: Round, point: Observation) -> bool:
    """Whether she has opened a box on its card during this round."""
    name = f"{round_.id}-{point.id}"
    opened = any(st.session_state.get(f"{flag}-{name}") for flag in ("answering", "replying"))
    return opened or bool(point.decision and point.decision.round_number == round_.number)


class _Controls:
    def __init__(self, viewer: Viewer, round_: Round, point: Observation) -> None:
        self.viewer, self.round, self.observation = viewer, round_, point
        self.name = f"{round_.id}-{point.id}"
        self.decide = partial(decide.decide, viewer, round_.id, point.id)
        decision = point.decision
        self.text, self.who = (decision.text, decision.who) if decision else ("", "")
        self.kind: DecisionKind | None = decision.kind if decision else None
        if not decision and st.session_state.get(f"answering-{self.name}"):
            self.kind = "answer"

    def show(self) -> None:
        if self.observation.status in ("fixed", "closed"):
            st.button("Reopen", key=f"reopen-{self.name}", type="tertiary", on_click=action(self.decide, "open"))
            return
        choice = bound(f"choice-{self.name}", self.kind, self._choose)
        if self.observation.options and self.kind != "dismiss":
            self._show_options()
        with st.container(horizontal=True, vertical_alignment="center", key=f"controls-{self.name}"):
            st.segmented_control(
                f"Your decision on {plain(self.observation.id)}",
                list(_CHOICES),
                default=self.kind,
                format_func=_CHOICES.__getitem__,
                key=choice,
                label_visibility="collapsed",
            )
            self._show_links()
        if self.kind:
            {"accept": self._accepted, "dismiss": self._dismissed, "answer": self._answer, "ask": self._asked}[
                self.kind
            ]()
        elif st.session_state.get(f"replying-{self.name}"):
            self._show_reply()

    def _choose(self, kind: DecisionKind | None) -> None:
        """Going back to a kind of decision brings back what she had typed for it."""
        earlier = next((decision for decision in reversed(self.observation.decisions) if decision.kind == kind), None)
        text, who = (earlier.text, earlier.who) if earlier else ("", "")
        st.session_state[f"answering-{self.name}"] = kind == "answer"
        self.decide(
            kind if kind and (text or kind != "answer") else "open", text, who, bool(earlier and earlier.rewords)
        )

    def _show_links(self) -> None:
        if self.kind:
            st.button("Undo", key=f"undo-{self.name}", type="tertiary", on_click=action(self._choose, None))
        elif not self.round.by_checklist:
            flag = f"replying-{self.name}"
            toggle = partial(st.session_state.update, {flag: not st.session_state.get(flag)})
            st.button("Reply", key=f"reply-{self.name}", type="tertiary", on_click=toggle)
        for screens in all_screens().values():
            if screens.on_card:
                screens.on_card(self.viewer, self.round, self.observation)

    def _show_options(self) -> None:
        options = self.observation.options
        texts = [option.text for option in options]
        resolution = self.observation.resolution if self.kind == "accept" else None
        picked = texts.index(resolution) if resolution in texts else None

        def pick(index: int | None) -> None:
            if index is not None:
                self.decide("accept", texts[index])

        st.radio(
            "Options",
            range(len(options)),
            index=picked,
            format_func=lambda at: plain(texts[at]) + (" **(recommended)**" if options[at].recommended else ""),
            captions=[plain(option.consequence) for option in options],
            key=bound(f"option-{self.name}", picked, pick),
            label_visibility="collapsed",
            width="stretch",
        )

    def _accepted(self) -> None:
        point = self.observation
        if self.round.by_checklist:  # No model will write it, so the passage is hers to reword.
            offered = next(iter(point.quotes), "")
            label = "Reword the passage, and it goes into your spec" if offered else "What to add to your spec"
        else:
            offered = point.but(decisions=()).resolution
            label = "Change the wording if you like" if offered else "What the spec should say, if you know"
        stored = self.text or offered

        def save(text: str) -> None:
            self.decide("accept", "" if text.strip() == offered else text, rewords=self.round.by_checklist)

        st.text_area(label, stored, key=bound(f"wording-{self.name}", stored, save), height="content")

    def _dismissed(self) -> None:
        key = bound(f"reason-{self.name}", self.text, partial(self.decide, "dismiss"))
        st.text_input("Reason (optional)", self.text, key=key, placeholder="Later rounds will remember it")

    def _answer(self) -> None:
        key = bound(
            f"answer-{self.name}", self.text, lambda text: self.decide("answer" if text.strip() else "open", text)
        )
        label = f"The answer from {plain(self.who)}" if self.who else "Your answer"
        st.text_area(label, self.text, key=key, height="content", placeholder="Saved when you leave this box")

    def _asked(self) -> None:
        key = bound(f"who-{self.name}", self.who, lambda who: self.decide("ask", self.text, who))
        st.text_input("Waiting on (a message for them is ready under Hand off)", self.who, key=key)
        key = bound(f"their-answer-{self.name}", "", lambda text: text.strip() and self.decide("answer", text))
        st.text_area("Their answer", key=key, height="content", placeholder="Paste it here when it comes")

    def _show_reply(self) -> None:
        key = f"message-{self.name}-{len(self.observation.exchanges)}"

        def send() -> None:
            decide.reply(self.viewer, self.round.id, self.observation.id, st.session_state.get(key, ""))
            st.session_state[f"replying-{self.name}"] = False

        st.text_area(f"Reply to {plain(self.observation.agent_name)}", key=key, height="content")
        st.button("Send reply", key=f"send-{self.name}", on_click=action(send))
