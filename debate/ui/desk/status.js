// The line at the top of the page that says what is not saved yet.
import { escaped, html } from "./html.js"
import { clearRefusal, refusals, unsent } from "./outbox.js"

const LATE_MS = 6000
const status = Object.assign(document.createElement("div"), { className: "sd-status", role: "status" })
document.body.append(status)
let shown = ""
let timer = 0

const isOnScreen = (/** @type {string} */ key) =>
  Boolean(document.querySelector(`.sd-desk [data-key="${CSS.escape(key)}"]:not(details:not([open]) *)`))

function noteSeen() {
  for (const [key, refusal] of refusals) refusal.seen ||= isOnScreen(key)
}
for (const type of ["pointerdown", "keydown"]) addEventListener(type, noteSeen, true)

function waitingText() {
  const waiting = unsent()
  if (!waiting.length) return ""
  const late = waiting.some((op) => Date.now() - Number.parseInt(op.id, 10) > LATE_MS && !op.begun)
  return (waiting.some((op) => op.do) ? "Saving…" : "Getting it ready…") + (late ? " Waiting for the server." : "")
}

/** A refusal whose control left the screen before she did anything more would otherwise pass unseen. */
function unseenRefusal() {
  for (const [key, refusal] of refusals) {
    if (isOnScreen(key)) continue
    if (refusal.seen && !refusal.op.lasting) clearRefusal(key)
    if (refusal.seen) continue
    const rescue = refusal.op.args.text && html`<button type="button" data-rescue="${key}">Copy my text</button> `
    return html`Not saved: ${refusal.text} ${rescue}<button type="button" data-discard="${key}">OK</button>`
  }
}

export function showStatus() {
  clearTimeout(timer)
  if (unsent().length) timer = setTimeout(showStatus, 1000)
  const wanted = escaped(unseenRefusal() ?? waitingText())
  if (shown !== wanted) status.innerHTML = shown = wanted
}
