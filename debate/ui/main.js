// The entry point. Streamlit hands each view's data to `specDebate.draw`.
import "./desk/boxes.js"
import "./desk/connection.js"
import "./desk/controls.js"
import { hearLookout } from "./desk/looking.js"
import { hearCourier } from "./desk/outbox.js"
import { hearView, redraw } from "./desk/views.js"
import "./round/ask_author.js"
import "./round/board/board.js"
import { hearPictures } from "./round/board/card.js"
import "./round/board/keys.js"
import "./round/pane.js"

/** @typedef {{data: Uint8Array, parentElement: HTMLElement, setStateValue: (name: string, value: unknown) => void}} Component */

/** @param {Component} component */
function draw(component) {
  const data = JSON.parse(new TextDecoder().decode(component.data))
  if (data.kind === "lookout") return hearLookout(component)
  if (data.kind === "courier") hearCourier(component.setStateValue, data)
  else if (data.kind === "pictures") hearPictures(data)
  else return hearView(component.parentElement, data)
  redraw()
}

const page = /** @type {{specDebate?: {early?: Component[], draw: typeof draw}}} */ (/** @type {unknown} */ (window))
const early = page.specDebate?.early ?? []
page.specDebate = { draw }
early.forEach(draw)
