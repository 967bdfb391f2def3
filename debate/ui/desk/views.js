// A view is HTML that is patched in place, so that focus and typing survive each run of the page.
const views = new Map()
const kinds = { html: (view) => view.data.html }
const afterDrawing = []
const esc = (text) => String(text ?? "").replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
const shownViews = () => [...views.values()].filter((view) => view.root.isConnected)
const viewOf = (node) => shownViews().find((view) => view.root.contains(node))

function draw(component) {
  const data = JSON.parse(new TextDecoder().decode(component.data))
  if (data.kind === "courier") return hearCourier(component, data)
  if (data.kind === "pictures") return hearPictures(data)
  const isNew = !views.get(data.key)?.root.isConnected
  if (!views.has(data.key)) views.set(data.key, { root: Object.assign(document.createElement("div"), { className: "sd-desk" }) })
  const view = Object.assign(views.get(data.key), { data })
  if (component.parentElement.lastElementChild !== view.root) {
    component.parentElement.querySelectorAll(":scope > .sd-desk").forEach((other) => other.remove())
    component.parentElement.append(view.root)
  }
  hearFiles(data.files)
  paint(view)
  if (isNew) view.root.querySelector("[data-takes-focus]")?.focus({ preventScroll: true })
  showStatus()
}

let due = false
function redraw() {
  if (!due) queueMicrotask(() => { due = false; shownViews().forEach(paint); showStatus() })
  due = true
}

// While she presses a control nothing moves, or the click would end beside it.
let pressing = false
addEventListener("mousedown", (event) => { pressing = !event.button && Boolean(event.target.closest?.("button, summary, .sd-tick")) }, true)
for (const type of ["mouseup", "dragend", "blur"]) addEventListener(type, () => { if (pressing) setTimeout(redraw); pressing = false }, type !== "blur")

function paint(view) {
  const html = kinds[view.data.kind](view)  // This also tells the view what she typed, which her click may rest on.
  if (pressing && view.root.hasChildNodes()) return
  const template = document.createElement("template")
  template.innerHTML = html
  const pending = new Map(pendingSince(view.data.tick).map((op) => [op.key, op]))
  const busy = new Set(unsent().map((op) => op.key))
  for (const control of template.content.querySelectorAll("[data-key]")) {
    const key = control.dataset.key, refusal = refusals.get(key), copy = copies.get(key)
    restore(control, pending.get(key) ?? refusal?.op)
    if (busy.has(key) && control.matches("button, form")) control.ariaBusy = "true"
    if (copy?.fresh) control.textContent = copy.fresh
    const discard = refusal?.op.args?.base === undefined ? "" : ` <button type="button" data-discard="${esc(key)}">Show the saved text</button>`
    const beside = control.closest("label, .sd-actions") ?? control
    if (refusal) beside.insertAdjacentHTML("afterend", `<p class="sd-error" role="alert">${esc(refusal.text)}${discard}</p>`)
    else if (copy?.note) beside.insertAdjacentHTML("afterend", `<p class="sd-delivered" role="status">${esc(copy.note)}</p>`)
  }
  view.painting = true  // A box that is taken away loses focus, which must not paint again.
  patch(view.root, template.content)
  view.painting = false
  afterDrawing.forEach((act) => act(view))
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.dataset?.id ?? node.classList?.[0] ?? ""}`

function patch(old, wanted) {
  const nodes = [...wanted.childNodes], names = new Set(nodes.map(identity))
  for (const node of [...old.childNodes]) if (!names.has(identity(node))) node.remove()
  let at = old.firstChild
  for (const node of nodes) {
    let same = at
    while (same && identity(same) !== identity(node)) same = same.nextSibling
    if (!same) { old.insertBefore(node, at); continue }
    if (same === at) at = at.nextSibling
    else if (!same.contains(document.activeElement)) old.insertBefore(same, at)
    else while (at !== same.nextSibling) { const passed = at; at = at.nextSibling; if (passed !== same) passed.remove() }
    update(same, node)
  }
  while (at) { const extra = at; at = at.nextSibling; extra.remove() }
}

const FIELDS = "input, textarea, select"  // Equal markup may hold different values.
function update(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue === node.nodeValue || (old.nodeValue = node.nodeValue))
  if (old.isEqualNode(node) && !old.matches(FIELDS) && !old.querySelector(FIELDS)) return
  const hers = (name) => name === "open"  // She opens and closes a fold herself.
  for (const { name } of [...old.attributes]) if (!node.hasAttribute(name) && !hers(name)) old.removeAttribute(name)
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value && !hers(name)) old.setAttribute(name, value)
  if (old.matches("select") || !("static" in old.dataset || old.matches("textarea"))) {
    const value = node.value
    patch(old, node)
    if (old.matches("select")) return void (old.value = value)
  }
  if (!old.matches("input, textarea") || old.typedOver !== undefined) return
  if (old.value !== node.value) old.value = node.value
  old.checked = node.checked
}

const status = Object.assign(document.createElement("div"), { className: "sd-status", role: "status" })
document.body.append(status)
let quiet = null

const onScreen = (key) => document.querySelector(`.sd-desk [data-key="${CSS.escape(key)}"]`)
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => refusals.forEach((refusal, key) => { refusal.seen ||= Boolean(onScreen(key)) }), true)

// A refusal whose control left the screen before she did anything more would otherwise pass unseen.
function showStatus() {
  const waiting = unsent(), [key, lost] = [...refusals].find(([key, refusal]) => !refusal.seen && !onScreen(key)) ?? []
  for (const [key, refusal] of refusals) if (refusal.seen && !refusal.op.lasting && !onScreen(key)) forgive(key)
  const saving = waiting.some((op) => op.do), late = waiting.some((op) => Date.now() - parseInt(op.id) > 6000 && !op.begun)
  const text = waiting.length ? (saving ? "Saving…" : "Getting it ready…") + (late ? " Waiting for the server." : "") : ""
  clearTimeout(quiet)
  if (waiting.length) quiet = setTimeout(showStatus, 1000)
  const rescue = lost?.op.args?.text ? `<button type="button" data-rescue="${esc(key)}">Copy my text</button> ` : ""
  const html = lost ? `Not saved: ${esc(lost.text)} ${rescue}<button type="button" data-discard="${esc(key)}">OK</button>` : text
  if (status.shown !== html) status.innerHTML = status.shown = html
}
