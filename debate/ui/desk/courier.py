"""The server's side of the outbox."""

import json
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any, NamedTuple, TypeVar

import streamlit as st
from pydantic import BaseModel, Field, ValidationError, validate_call
from streamlit.components.v2.types import ComponentRenderer

import debate.ui
from debate.engine.runner import log_fault
from debate.errors import Refused, Unavailable
from debate.service.access import AlreadyDone
from debate.service.app import Viewer

Handler = TypeVar("Handler", bound=Callable[..., "Then | None"])
OUR_FAULT = "Something went wrong on our side. All that was saved before is safe."
_VIEW = """
export default function (component) {
  window.specDebate ??= { early: [], draw(waiting) { this.early.push(waiting) } }
  window.specDebate.draw(component)
}
"""
_operations: dict[str, Callable[..., "Then | None"]] = {}


class Then(NamedTuple):
    """What the page does once an operation is done."""

    state: dict[str, object] | None = None
    """Goes into session state, such as the tab to open."""
    round_id: str = ""
    """The round to go to."""
    point_id: str = ""


class Op(BaseModel):
    id: str = Field(pattern=r"^[\w-]{1,60}$")
    do: str = ""
    args: dict[str, Any] = {}
    view: str = ""
    name: str = ""
    """With `view`, the file that she asks for."""


class _Post(BaseModel):
    session: str
    """A browser that reconnects repeats its last post, which may be long done. Only its first reader may act on it."""
    ops: list[Op]
    held: dict[str, str] = {}


@dataclass
class Inbox:
    session: str = field(default_factory=secrets.token_hex)
    done: dict[str, str] = field(default_factory=dict)
    """Each operation's refusal, or nothing."""
    withdrawn: list[str] = field(default_factory=list)
    """The operations whose refusals no longer hold, which the browser then takes off the screen."""
    told: list[str] = field(default_factory=list)
    """The operations of her last post, which are all that she waits to hear of."""
    ticks: dict[str, int] = field(default_factory=dict)
    """When each kind of operation was last carried out. A view that is older shows it by itself."""
    wanted: list[Op] = field(default_factory=list)
    delivered: set[tuple[str, object]] = field(default_factory=set)
    posted: object = None
    held: dict[str, str] = field(default_factory=dict)
    """The version of each view's parts that the browser has."""
    versions: dict[str, dict[str, int]] = field(default_factory=dict)
    """The hashes of the parts in each version that was sent lately."""
    then: list[Then] = field(default_factory=list)
    turn: threading.Lock = field(default_factory=threading.Lock)
    """A run that has been cut short may still be at work."""

    @property
    def tick(self) -> int:
        return max(self.ticks.values(), default=0)


def operation(handler: Handler) -> Handler:
    """Lets the browser call `handler(viewer, **args)`. It draws nothing, and its use case checks the owner."""
    _operations[name_of(handler)] = validate_call(config={"arbitrary_types_allowed": True, "defer_build": True})(
        handler
    )
    return handler


def _operation_named(name: str) -> Callable[..., "Then | None"]:
    """What waits in an outbox may be of a screen that this process has not drawn yet."""
    if name not in _operations:
        for module in walk_packages(debate.ui.__path__, "debate.ui."):
            import_module(module.name)
    return _operations[name]


def name_of(handler: Callable[..., object]) -> str:
    """An operation may wait in a browser across a release, so a name must keep its meaning."""
    return handler.__name__


def inbox() -> Inbox:
    found: Inbox = st.session_state.setdefault("inbox", Inbox())
    return found


@cache
def _library() -> ComponentRenderer:
    folder = Path(debate.ui.__file__).parent
    sources = {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in sorted(folder.rglob("*.js"))}
    loader = sources.pop("desk/loader.js")
    script = f"{loader}\nload({json.dumps(sources)})\nexport default function () {{}}"
    return st.components.v2.component("desk_library", js=script)


@cache
def _view() -> ComponentRenderer:
    return st.components.v2.component("desk_view", js=_VIEW, isolate_styles=False)


def load_library() -> None:
    """It never changes, so the browser is sent it once."""
    _library()(key="desk-library", height=0)


def mount(key: str, data: dict[str, Any], **options: Any) -> None:
    """As bytes, since Streamlit imports pandas to look at anything else."""
    _view()(key=key, data=json.dumps(data, separators=(",", ":")).encode(), **options)


def carry_out(viewer: Viewer) -> None:
    """In the order in which she did them. While the database is away they stay in her outbox."""
    box, posted = inbox(), st.session_state.get("courier", {}).get("post")
    try:
        post = _Post.model_validate(posted)
    except ValidationError:
        return
    ops = post.ops if post.session == box.session else []
    with box.turn:
        box.told = [op.id for op in ops]
        box.wanted, box.posted, box.held = [], posted.get("at"), post.held if ops else {}
        for op in ops:
            if op.do and op.id not in box.done:
                refusal = _refusal_of(replace(viewer, receipt=op.id), op, box)
                box.done[op.id], box.ticks = refusal, box.ticks | {op.do: time.time_ns() // 1000}
        box.wanted = [op for op in ops if op.view]  # Only now, since a file must hold all that she did before.


def _refusal_of(viewer: Viewer, op: Op, box: Inbox) -> str:
    try:
        if then := _operation_named(op.do)(viewer, **op.args):
            box.then.append(then)
    except AlreadyDone:
        pass
    except Unavailable:
        raise
    except Refused as refusal:
        return str(refusal)
    except Exception as error:
        log_fault(error)
        return OUR_FAULT
    return ""


def answer() -> None:
    """Tell the browser what is done. Every run must, or the browser could not post."""
    box = inbox()
    done = {name: box.done[name] for name in box.told if name in box.done}
    said = {"session": box.session, "done": done, "tick": box.tick, "begun": [op.id for op in box.wanted]}
    mount("courier", {"kind": "courier", "withdrawn": box.withdrawn, **said}, height=0, on_post_change=lambda: None)
