// Asks the server for news, such as a colleague's answer: often while she is here, and seldom once she has left.
import { changes } from "./outbox.js"

const [SOONEST_MS, LATEST_MS, AFTER_A_PRESS_MS] = [2500, 20_000, 500]

/** @type {{parentElement: HTMLElement, setStateValue: (name: string, value: unknown) => void} | undefined} */
let lookout
let active = Date.now()
let looked = Date.now()
let pressed = 0

/** @param {NonNullable<typeof lookout>} component */
export function hearLookout(component) {
  lookout = component
}

// What she does has the page drawn again anyway.
changes.addEventListener("change", () => (looked = Date.now()))

function lookIfDue() {
  const pause = Math.min(Math.max(Date.now() - active, SOONEST_MS), LATEST_MS)
  if (document.hidden || Date.now() - looked < pause) return
  // Streamlit would send the click that follows together with this, and then run the lookout alone.
  if (Date.now() - pressed < AFTER_A_PRESS_MS) return
  if (!lookout?.parentElement.isConnected || lookout.parentElement.closest('[data-stale="true"]')) return
  looked = Date.now()
  lookout.setStateValue("looked", looked)
}

for (const sign of ["pointermove", "pointerdown", "keydown", "wheel", "focus", "visibilitychange"])
  addEventListener(sign, () => (active = Date.now()), { capture: true, passive: true })
addEventListener("pointerdown", () => (pressed = Date.now()), { capture: true, passive: true })
setInterval(lookIfDue, 500)
