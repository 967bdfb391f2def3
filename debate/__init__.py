"""Spec Debate's public Python API. All below it is internal, but for `documents.read_document`."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from debate.core.agents import Agent, get_agent, get_all_agents, register_agent
from debate.errors import Refused

if TYPE_CHECKING:
    from debate.core.round import Round

__all__ = ["Agent", "Refused", "get_agent", "get_all_agents", "on_accept", "register_agent", "review"]

_Callback = TypeVar("_Callback", bound=Callable[[str, str], object])


def review(text: str) -> "Round":
    """Review a spec with the settings in the environment, and return the finished round. Raises `Refused`."""
    from debate.jobs.request import Request
    from debate.service import app, read, run
    from debate.settings import Settings

    viewer = app.Viewer(app.app_for(Settings.read(os.environ)), app.LOCAL_OWNER)
    return read.finished(viewer, run.start(viewer, Request(text)))


def on_accept(callback: _Callback) -> _Callback:
    """Have `callback(text, role)` called once for each observation that is accepted in this process."""
    from debate.service.listeners import accept_listeners

    if callback not in accept_listeners:
        accept_listeners.append(callback)
    return callback
