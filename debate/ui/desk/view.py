"""A view, the files that it offers, and the HTML of its controls."""

import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from html import escape
from mimetypes import types_map
from pathlib import PurePath
from typing import Any, NamedTuple

from debate.errors import Refused, Unavailable
from debate.ui.desk.courier import Op, inbox, mount, name_of

Operation = Callable[..., object]


class File(NamedTuple):
    name: str
    data: bytes | str
    note: str = ""
    """Shown beside its button once it has come."""


class Clip(NamedTuple):
    text: str
    html: str = ""
    note: str = ""


Offers = Mapping[str, Callable[..., File | Clip]]
"""By name. Each is made only when she asks, in the run that follows all that she did before. It gets its control's
arguments and the fields of its form. It has no address of its own, so it is never served to anybody else."""


def show(key: str, html: str, offers: Offers | None = None, **options: Any) -> None:
    show_data(key, "html", {"html": html}, offers, **options)


def show_data(key: str, kind: str, data: dict[str, Any], offers: Offers | None = None, **options: Any) -> None:
    """The first word of `key` names its place on the page, where it replaces the view that was there before."""
    box = inbox()
    wanted = [op for op in box.wanted if op.view == key and (op.id, box.posted) not in box.delivered]
    files = {op.id: _made(op, offers or {}) for op in wanted}
    mount(f"view-{key.split()[0]}", {"kind": kind, "key": key, "tick": box.tick, "files": files, **data}, **options)
    box.delivered |= {(op.id, box.posted) for op in wanted}


def _made(op: Op, offers: Offers) -> dict[str, str]:
    try:
        if op.name not in offers:
            raise Refused("That is no longer on offer here.")
        made = offers[op.name](**op.args)
    except Unavailable:
        raise
    except Refused as refusal:
        return {"refusal": str(refusal)}
    if isinstance(made, Clip):
        return made._replace(html=made.html or escape(made.text).replace("\n", "<br>"))._asdict()
    data = made.data.encode() if isinstance(made.data, str) else made.data
    kind = types_map.get(PurePath(made.name).suffix, "application/octet-stream")
    return {"name": made.name, "type": kind, "data": b64encode(data).decode(), "note": made.note}


def _named(attribute: str, name: str, args: Mapping[str, object], field: str = "") -> str:
    given = escape(json.dumps(args))
    saved = f' data-as="{field}"' if field else ""
    return f'data-{attribute}="{name}" data-args="{given}" data-key="{name} {field} {given}"{saved}'


def _button(label: str, look: str, attributes: str) -> str:
    return f'<button type="button" class="sd-button {look}" {attributes}>{escape(label)}</button>'


def button(label: str, do: Operation, look: str = "", /, **args: object) -> str:
    return _button(label, look, _named("do", name_of(do), args))


def download(label: str, name: str, look: str = "", /, **args: object) -> str:
    return _button(label, f"sd-download {look}", _named("file", name, args))


def copy(label: str, name: str, look: str = "", /, **args: object) -> str:
    return _button(label, look, f"data-copy {_named('file', name, args)}")


def note(text: str, look: str = "sd-note") -> str:
    return f'<p class="{look}" dir="auto">{escape(text)}</p>'


def caution(text: str) -> str:
    return note(text, "sd-caution")


def fold(summary: str, inner: str, look: str) -> str:
    """`look` also tells it from its neighbours, so that it stays open."""
    return f'<details class="{look}"><summary>{escape(summary)}</summary>{inner}</details>'


def actions(*controls: str) -> str:
    return f'<div class="sd-actions">{"".join(controls)}</div>'


def saved(do: Operation, field: str, /, **args: object) -> str:
    """The attributes of an input that is saved as it changes, as the argument `field`."""
    return _named("do", name_of(do), args, field)


def box(label: str, text: str, attributes: str, hint: str = "", unseen_label: bool = False) -> str:
    """`attributes` come from `saved`, or name a field of a form."""
    said = f'<span class="{"sd-unseen" * unseen_label}">{escape(label)}</span>'
    area = f'<textarea dir="auto" rows="1" placeholder="{escape(hint)}" {attributes}>\n{escape(text)}</textarea>'
    return f'<label class="sd-field">{said}{area}</label>'


def line(label: str, text: str, attributes: str, hint: str = "", unseen_label: bool = False) -> str:
    said = f'<span class="{"sd-unseen" * unseen_label}">{escape(label)}</span>'
    typed = f'<input type="text" dir="auto" value="{escape(text)}" placeholder="{escape(hint)}" {attributes}>'
    return f'<label class="sd-field">{said}{typed}</label>'


def tick(label: str, on: bool, attributes: str, kind: str = "checkbox", value: str = "on") -> str:
    control = f'<input type="{kind}" value="{escape(value)}" {attributes}{" checked" * on}>'
    return f'<label class="sd-tick">{control}<span dir="auto">{escape(label)}</span></label>'


def form(inner: str, do: Operation | str, /, **args: object) -> str:
    """Its named fields are sent when she submits it, and kept until then. Given a name, it only feeds downloads."""
    named = f'data-key="{escape(do)}"' if isinstance(do, str) else _named("do", name_of(do), args)
    return f'<form class="sd-form" {named}>{inner}</form>'


def submit(label: str, look: str = "sd-primary") -> str:
    return f'<button class="sd-button {look}">{escape(label)}</button>'
