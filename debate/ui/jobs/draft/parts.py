"""The two parts that Streamlit has no element for: a canvas to sketch on, and a frame with no rights at all."""

import re
import secrets
from base64 import b64decode
from importlib.resources import files

import streamlit as st

from debate.errors import Refused

SHEET = "sheet"
"""The key, in session state and in the address, of the sketch's id. Emptying it gives a blank canvas."""
_CANVAS = """
<div role="toolbar" aria-label="Sketch tools">
  <button data-tool="pen" aria-pressed="true">Pen</button>
  <button data-tool="box" aria-pressed="false">Box</button>
  <button data-tool="words" aria-pressed="false">Words</button>
  <button id="undo">Undo</button>
  <button id="clear">Clear</button>
</div>
<div id="paper">
  <canvas width="1000" height="680" role="img" aria-label="Your sketch"></canvas>
  <input hidden aria-label="Words to place" maxlength="80">
</div>
"""
_CANVAS_STYLE = """
[role="toolbar"] { display: flex; gap: .4rem; margin-bottom: .5rem; }
button {
  padding: .3rem .7rem; border: 1px solid var(--st-border-color); border-radius: .5rem; background: none;
  color: var(--st-text-color); font: inherit; cursor: pointer;
}
[aria-pressed="true"] { border-color: var(--st-primary-color); background: var(--st-primary-color); color: #fff; }
#undo { margin-left: auto; }
#paper { position: relative; overflow: clip; border: 1px solid var(--st-border-color); border-radius: .6rem; }
canvas { display: block; width: 100%; cursor: crosshair; touch-action: none; }
input { position: absolute; width: 11rem; transform: translateY(-50%); font: inherit; }
"""
# Streamlit's own frames allow scripts and the app's origin. An empty sandbox allows nothing.
_FRAME = '<iframe sandbox="" referrerpolicy="no-referrer"></iframe>\n'
_FRAME_STYLE = """
iframe {
  display: block; box-sizing: border-box; width: 100%; margin: auto; background: #fff;
  border: 1px solid var(--st-border-color); border-radius: .6rem;
}
"""
_FRAME_SCRIPT = """
export default function ({ parentElement, data }) {
  const frame = parentElement.querySelector("iframe");
  Object.assign(frame.style, { height: data.height, maxWidth: data.width });
  frame.title = data.title;
  if (frame.srcdoc !== data.page) frame.srcdoc = data.page;
}
"""


def show_canvas() -> bytes:
    """The sketch as a PNG, or nothing while the canvas is blank."""
    script = files(__package__).joinpath("sketch.js").read_text("utf-8")
    canvas = st.components.v2.component("sketch", html=_CANVAS, css=_CANVAS_STYLE, js=script)
    state = st.session_state
    sheet = state.get(SHEET, re.sub(r"[^0-9a-f]", "", st.query_params.get(SHEET, ""))[:12]) or secrets.token_hex(6)
    state[SHEET] = st.query_params[SHEET] = sheet
    kept = state.get(f"sketch {sheet}", {"shapes": [], "png": ""})
    data = {"sheet": sheet, "shapes": kept["shapes"]}
    kept = canvas(key=f"draft-sketch-{sheet}", data=data, on_sketch_change=lambda: None).get("sketch") or kept
    state[f"sketch {sheet}"] = kept
    try:
        return b64decode(kept["png"])
    except ValueError:
        raise Refused("The sketch cannot be read. Clear it and draw it again.") from None


def show_page(page: str, title: str, key: str, height: str = "78vh", width: str = "100%") -> None:
    frame = st.components.v2.component("page_preview", html=_FRAME, css=_FRAME_STYLE, js=_FRAME_SCRIPT)
    frame(key=key, data={"page": page, "title": title, "height": height, "width": width})
