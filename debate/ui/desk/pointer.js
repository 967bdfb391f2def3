// A click means the control that she aimed at, whatever the page has put under her pointer since.

let point = { x: -1, y: -1 }
let aimedAt = ""
let pressing = false

const CONTROLS = "button, summary, .sd-tick, mark, ins, del, s[data-edit]"

/** What a click here would do. @param {Element | null} element */
function meaningOf(element) {
  const control = /** @type {HTMLElement | null} */ (element?.closest(CONTROLS) ?? null)
  if (!control?.closest(".sd-desk")) return ""
  const { key, act, at } = control.dataset
  const card = control.closest("[data-point]")?.getAttribute("data-point")
  return JSON.stringify([key ?? act ?? control.textContent, at, card])
}

/** Take what is under the pointer as meant, since her own action has put it there. */
export function aimAgain() {
  aimedAt = meaningOf(document.elementFromPoint(point.x, point.y))
}

/** While she presses a control nothing may move, or the click would end beside it. */
export const isPressing = () => pressing

/** @param {() => void} act */
export function afterPressing(act) {
  const release = () => {
    if (pressing) setTimeout(act)
    pressing = false
  }
  for (const type of ["mouseup", "dragend"]) addEventListener(type, release, true)
  addEventListener("blur", release)
}

/** @type {<K extends keyof WindowEventMap>(type: K, act: (event: WindowEventMap[K]) => void) => void} */
const first = (type, act) => addEventListener(type, act, { capture: true })
const targetOf = (/** @type {Event} */ event) => (event.target instanceof Element ? event.target : null)

first("pointermove", (event) => {
  if (Math.hypot(event.clientX - point.x, event.clientY - point.y) < 3) return // A resting hand trembles.
  point = { x: event.clientX, y: event.clientY }
  aimAgain()
})
first("pointerdown", (event) => {
  if (event.pointerType !== "mouse") aimedAt = meaningOf(targetOf(event)) // A finger does not rest on the page.
})
first("wheel", () => setTimeout(aimAgain, 200))
first("mousedown", (event) => {
  pressing = !event.button && Boolean(targetOf(event)?.closest(CONTROLS))
})
first("click", (event) => {
  const meaning = meaningOf(targetOf(event))
  if (!event.isTrusted || !event.detail || !meaning || meaning === aimedAt) return
  aimedAt = meaning // She sees it now, so her next click counts.
  event.preventDefault()
  event.stopImmediatePropagation()
})
