"""A view, the files that it offers, and the HTML of its controls, which escape whatever is not `Markup`."""

import json
import sys
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from mimetypes import types_map
from pathlib import PurePath
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from debate.errors import Refused, Unavailable
from debate.text import templates
from debate.text.words import counted
from debate.ui.desk.courier import Op, inbox, mount, name_of
from debate.ui.kit.look import chip

Operation = Callable[..., object]
_KEPT_VERSIONS = 12


class File(NamedTuple):
    name: str
    data: bytes | str | Iterable[bytes]
    """A large file comes in pieces, so that it is never held whole."""
    note: str = ""
    """Shown beside its button once it has come."""


class Clip(NamedTuple):
    text: str
    html: str = ""
    note: str = ""


Offers = Mapping[str, Callable[..., File | Clip]]
"""By name. Each is made only when she asks, in the run that follows all that she did before. It gets its control's
arguments and the fields of its form. It has no address of its own, so it is never served to anybody else."""


def render(name: str, /, **values: object) -> Markup:
    """A screen's template, which has this module as `view`, and `chip` and `counted`."""
    return templates.render(name, view=sys.modules[__name__], chip=chip, counted=counted, **values)


def show(key: str, html: Markup, offers: Offers | None = None, **options: Any) -> None:
    """Only its own controls' operations count as news to it. Streamlit does not send an unchanged view again."""
    tick = max((tick for name, tick in inbox().ticks.items() if name in html), default=0)
    show_data(key, "html", {"html": escape(html), "tick": tick}, offers, **options)


def show_data(key: str, kind: str, data: dict[str, Any], offers: Offers | None = None, **options: Any) -> None:
    """The first word of `key` names its place on the page, where it replaces the view that was there before."""
    box = inbox()
    wanted = [op for op in box.wanted if op.view == key and (op.id, box.posted) not in box.delivered]
    files = {op.id: _made(op, offers or {}) for op in wanted}
    mount(f"view-{key.split()[0]}", {"kind": kind, "key": key, "tick": box.tick, "files": files, **data}, **options)
    box.delivered |= {(op.id, box.posted) for op in wanted}


def changed_parts(key: str, parts: Mapping[str, object]) -> dict[str, object]:
    """Return a view's `parts`, less those that the browser has said that it holds."""
    box = inbox()
    hashes = {name: hash(json.dumps(part)) for name, part in parts.items()}
    base, version = box.held.get(key, ""), f"{hash((key, *hashes.items())):x}"
    held = box.versions.pop(base, {})
    box.versions = dict([*box.versions.items(), (base, held), (version, hashes)][-_KEPT_VERSIONS:])
    changed = {name: part for name, part in parts.items() if held.get(name) != hashes[name]}
    return {"base": base, "version": version, "changed": changed}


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
        return made._replace(html=made.html or templates.with_breaks(made.text))._asdict()
    kind = types_map.get(PurePath(made.name).suffix, "application/octet-stream")
    return {"name": made.name, "type": kind, "data": b64encode(_compressed(made.data)).decode(), "note": made.note}


def _compressed(data: bytes | str | Iterable[bytes]) -> bytes:
    """Streamlit copies a message several times on its way to the socket, so the browser gets the file deflated."""
    data = data.encode() if isinstance(data, str) else data
    compressor = zlib.compressobj(level=1)
    return b"".join([*map(compressor.compress, [data] if isinstance(data, bytes) else data), compressor.flush()])


def _named(attribute: str, name: str, args: Mapping[str, object], field: str = "") -> Markup:
    named = Markup('data-{0}="{1}" data-args="{2}" data-key="{1} {3} {2}"').format(
        attribute, name, json.dumps(args), field
    )
    return named + Markup(' data-as="{}"').format(field) if field else named


def action(do: Operation, /, **args: object) -> Markup:
    """The attributes of a button or form that carries out `do`."""
    return _named("do", name_of(do), args)


def saved(do: Operation, field: str, /, **args: object) -> Markup:
    """The attributes of an input that is saved as it changes, as the argument `field`."""
    return _named("do", name_of(do), args, field)


def attrs(**values: object) -> Markup:
    """Any other attributes, such as the `name` of a form's field. They can be added after those of `saved`."""
    return Markup().join(Markup(' {}="{}"').format(name, value) for name, value in values.items())


def _button(label: str, look: str, attributes: Markup) -> Markup:
    return Markup('<button type="button" class="sd-button {}" {}>{}</button>').format(look, attributes, label)


def button(label: str, do: Operation, look: str = "", /, **args: object) -> Markup:
    return _button(label, look, action(do, **args))


def download(label: str, name: str, look: str = "", /, **args: object) -> Markup:
    return _button(label, f"sd-download {look}", _named("file", name, args))


def copy(label: str, name: str, look: str = "", /, **args: object) -> Markup:
    return _button(label, look, _named("file", name, args) + " data-copy")


def with_tip(control: Markup, tip: str) -> Markup:
    return Markup('<span title="{}">{}</span>').format(tip, control)


def note(text: str, look: str = "sd-note") -> Markup:
    return Markup('<p class="{}" dir="auto">{}</p>').format(look, text)


def caution(text: str) -> Markup:
    return note(text, "sd-caution")


def fold(summary: str, inner: Markup, look: str) -> Markup:
    """`look` also tells it from its neighbours, so that it stays open."""
    return Markup('<details class="{}"><summary>{}</summary>{}</details>').format(look, summary, inner)


def actions(*controls: Markup) -> Markup:
    return Markup('<div class="sd-actions">{}</div>').format(Markup().join(controls))


def _field(label: str, unseen_label: bool, control: Markup) -> Markup:
    look = "sd-unseen" if unseen_label else ""
    return Markup('<label class="sd-field"><span class="{}">{}</span>{}</label>').format(look, label, control)


def box(label: str, text: str, attributes: Markup, hint: str = "", unseen_label: bool = False) -> Markup:
    """`attributes` come from `saved` or `attrs`."""
    area = Markup('<textarea dir="auto" rows="1" placeholder="{}" {}>\n{}</textarea>')
    return _field(label, unseen_label, area.format(hint, attributes, text))


def line(label: str, text: str, attributes: Markup, hint: str = "", unseen_label: bool = False) -> Markup:
    typed = Markup('<input type="text" dir="auto" value="{}" placeholder="{}" {}>')
    return _field(label, unseen_label, typed.format(text, hint, attributes))


def tick(label: str, on: bool, attributes: Markup, kind: str = "checkbox", value: str = "on") -> Markup:
    control = Markup('<input type="{}" value="{}" {}{}>').format(kind, value, attributes, " checked" if on else "")
    return Markup('<label class="sd-tick">{}<span dir="auto">{}</span></label>').format(control, label)


def form(inner: Markup, do: Operation | str, /, **args: object) -> Markup:
    """Its named fields are sent when she submits it, and kept until then. Given a name, it only feeds downloads."""
    named = Markup('data-key="{}"').format(do) if isinstance(do, str) else action(do, **args)
    return Markup('<form class="sd-form" {}>{}</form>').format(named, inner)


def submit(label: str, look: str = "sd-primary") -> Markup:
    return Markup('<button class="sd-button {}">{}</button>').format(look, label)
