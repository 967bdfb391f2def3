// A view is HTML that is patched in place on each run of the page.
import { draftsKept, restore } from "./fields.js"
import { escaped, html, Markup } from "./html.js"
import { changes, hearFiles, held, holdsHerText, pendingSince, refusals, unsent } from "./outbox.js"
import { patch } from "./patch.js"
import { afterPressing, aimAgain, isPressing } from "./pointer.js"
import { showStatus } from "./status.js"

/**
 * @typedef {object} View
 * @property {HTMLElement} root
 * @property {{kind: string, key: string, tick: number} & Record<string, any>} data
 * @property {Record<string, any>} parts The long pieces of its data, which are sent only when they change.
 * @property {Map<string, Record<string, any>>} versions Of its parts, for as long as the server may build on them.
 * @property {boolean} [painting]
 * @property {string} [painted] All that its last paint rested on, unless she has touched it since.
 *
 * @typedef {{render: (view: View) => Markup, afterPaint?: (view: View) => void}} Kind
 */

/** `sent` says which form the server has taken. @typedef {DocumentEventMap & {sent: CustomEvent<string>}} Events */

const KEPT_VERSIONS = 60
/** @type {Map<string, View>} */
const views = new Map()
/** @type {Record<string, Kind>} */
export const kinds = {
  html: { render: (view) => new Markup(view.data.html) },
  parts: {
    render: ({ data, parts }) => new Markup(data.order.map((/** @type {string} */ name) => parts[name]).join("")),
  },
}
/** What to say on and beside a control whose file has come. @type {Map<string, {label?: string, note?: string}>} */
export const deliveries = new Map()

export const shownViews = () => [...views.values()].filter((view) => view.root.isConnected)
export const viewOf = (/** @type {Node} */ node) => shownViews().find((view) => view.root.contains(node))

/** @param {HTMLElement} place @param {View["data"]} data */
export function hearView(place, data) {
  const view = views.get(data.key) ?? { root: document.createElement("div"), data, parts: {}, versions: new Map() }
  const isNew = !view.root.isConnected
  views.set(data.key, view)
  view.root.className = "sd-desk"
  view.data = data
  if (data.parts) hearParts(view, data.parts)
  if (place.lastElementChild !== view.root) {
    for (const other of place.querySelectorAll(":scope > .sd-desk")) other.remove()
    place.append(view.root)
  }
  hearFiles(data.files)
  paint(view)
  if (isNew)
    /** @type {HTMLElement | null} */ (view.root.querySelector("[data-takes-focus]"))?.focus({ preventScroll: true })
  redraw() // Another view may follow this one, as the spec follows the open card.
}

/** @param {View} view @param {{base: string, version: string, changed: Record<string, any>}} parts */
function hearParts(view, { base, version, changed }) {
  const built = view.versions.get(base) ?? {}
  view.parts = { ...built, ...changed }
  for (const name of [base, version]) view.versions.delete(name)
  view.versions.set(base, built).set(version, view.parts)
  for (const old of [...view.versions.keys()].slice(0, -KEPT_VERSIONS)) view.versions.delete(old)
  held[view.data.key] = version
}

let due = false
let byHer = false

export function redraw() {
  if (due) return
  due = true
  queueMicrotask(() => {
    due = false
    shownViews().forEach(paint)
    showStatus()
    if (byHer && !isPressing()) aimAgain()
    byHer &&= isPressing()
  })
}

/** Draw what an action of hers has changed. */
export function respond() {
  byHer = true
  redraw()
}

changes.addEventListener("change", respond)
afterPressing(redraw)

/** @param {View} view */
function paint(view) {
  const kind = kinds[view.data.kind]
  const { text } = kind.render(view) // This also brings its state up to date, which her click may rest on.
  if (isPressing() && view.root.hasChildNodes()) return
  const underWay = [...pendingSince(view.data.tick), ...unsent()].filter((op) => text.includes(op.do ?? "data-file"))
  const basis = JSON.stringify([underWay.map((op) => op.id), [...refusals], [...deliveries], draftsKept]) + text
  if (basis !== view.painted) {
    const template = document.createElement("template")
    template.innerHTML = text
    showOutbox(template.content, view.data.tick)
    view.painting = true // A box that is taken away loses focus, which must not count as hers.
    patch(view.root, template.content)
    Object.assign(view, { painting: false, painted: basis })
  }
  kind.afterPaint?.(view)
}

for (const type of /** @type {const} */ (["input", "change", "focusout", "submit", "sent"]))
  listen(type, (target) => Object.assign(viewOf(target) ?? {}, { painted: "" }))

/** Show on each control what is on its way, or has been refused. @param {DocumentFragment} page @param {number} tick */
function showOutbox(page, tick) {
  const pending = new Map(pendingSince(tick).map((op) => [op.key, op]))
  const busy = new Set(unsent().map((op) => op.key))
  for (const control of /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll("[data-key]"))) {
    const key = control.dataset.key ?? ""
    const [refusal, delivery] = [refusals.get(key), deliveries.get(key)]
    restore(control, pending.get(key) ?? refusal?.op)
    if (busy.has(key) && control.matches("button, form")) control.ariaBusy = "true"
    if (delivery?.label) control.textContent = delivery.label
    if (!refusal && !delivery?.note) continue
    const discard =
      refusal &&
      holdsHerText(refusal.op) &&
      html` <button type="button" data-discard="${key}">Show the saved text</button>`
    const told = refusal
      ? html`<p class="sd-error" role="alert">${refusal.text}${discard}</p>`
      : html`<p class="sd-delivered" role="status">${delivery?.note}</p>`
    const beside = control.closest("label, .sd-actions") ?? control
    beside.insertAdjacentHTML("afterend", escaped(told))
  }
}

/** Hear an event of this type inside any view.
 * @template {keyof Events} K
 * @param {K} type @param {(target: HTMLElement, event: Events[K]) => void} act */
export function listen(type, act) {
  const hear = (/** @type {any} */ event) => {
    if (event.target instanceof HTMLElement && event.target.closest(".sd-desk, .sd-status")) act(event.target, event)
  }
  document.addEventListener(type, hear, true)
}
