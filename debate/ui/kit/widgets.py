"""Widgets that save at once, and moving between screens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

import streamlit as st

from debate.errors import Refused, Unavailable
from debate.ui.kit.text import plain

Shown = TypeVar("Shown")


@dataclass
class _Binding:
    key: str
    shown: Any
    save: Callable[[Any], object]
    generation: int = 0


def bound(name: str, stored: Shown, save: Callable[[Shown], object]) -> str:
    """The key for a widget that shows `stored`, which must also be its default. `save` gets each change of hers.

    When the stored value moves by other means the widget gets a new key. So a value that the browser still holds,
    as in a stale second tab, can never pass for a click.
    """
    bindings: dict[str, _Binding] = st.session_state.setdefault("bindings", {})
    binding = bindings.setdefault(name, _Binding(f"{name}-0", stored, save))
    if _differs(binding.shown, stored):
        binding.generation += 1
        binding.key, binding.shown = f"{name}-{binding.generation}", stored
    binding.save = save
    return binding.key


def _differs(one: object, other: object) -> bool:
    return one.strip() != other.strip() if isinstance(one, str) and isinstance(other, str) else one != other


def write_through() -> None:
    """Save what she has changed, before anything is drawn. Unlike a callback, this survives a run cut short."""
    # Newest first: text typed on a card goes in before a click on the control above it.
    for binding in reversed(list(st.session_state.get("bindings", {}).values())):
        if (value := st.session_state.get(binding.key, binding.shown)) != binding.shown:
            try:
                binding.save(value)
            except Unavailable:
                raise
            except Refused as refusal:
                st.session_state["refusal"] = str(refusal)
            else:
                binding.shown = value
                continue
            if not isinstance(value, str) or len(value) < 20:  # Longer text stays in its box, to be put right.
                binding.shown = value


def action(act: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """For `on_click`. A refusal is shown on the next run."""

    def run() -> None:
        try:
            write_through()
            act(*arguments)
        except Refused as refusal:
            st.session_state["refusal"] = str(refusal)

    return run


def show_refusal() -> None:
    if message := st.session_state.pop("refusal", None):
        st.toast(plain(message), icon=":material/error:", duration="infinite")


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal here, and go on drawing."""
    try:
        yield
    except Refused as refusal:
        st.error(plain(str(refusal)), icon=":material/error:")


def go_to_round(round_id: str | None) -> NoReturn:
    """With None, the first screen."""
    st.switch_page(st.session_state["pages"]["review"], query_params={"round": round_id} if round_id else {})
