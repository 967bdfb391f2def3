// Controls name their operation in `data-do` and `data-args`, or their file in `data-file`.
const copies = new Map()  // What to say beside a control whose file has come.
const argsOf = (control) => JSON.parse(control.dataset.args ?? "{}")
const isTick = (field) => field.type === "checkbox" || field.type === "radio"
const draftName = (form) => `spec-debate-draft-${form.dataset.key}`
const drafts = new Map()

function fieldsOf(form) {
  const fields = {}
  for (const field of form?.querySelectorAll("[name]") ?? []) {
    if (field.type === "checkbox") (fields[field.name] ??= []).push(...(field.checked ? [field.value] : []))
    else if (field.type !== "radio" || field.checked) fields[field.name] = field.value
  }
  return fields
}

function keepDraft(form, fields) {
  drafts.set(draftName(form), fields)
  attempt(() => fields ? sessionStorage.setItem(draftName(form), JSON.stringify(fields)) : sessionStorage.removeItem(draftName(form)))
}

// Puts into a fresh control what she typed and the server does not show yet.
function restore(control, op) {
  if (control.matches("form")) {
    const name = draftName(control)
    if (!drafts.has(name)) drafts.set(name, attempt(() => JSON.parse(sessionStorage.getItem(name))))
    for (const field of drafts.get(name) ? control.querySelectorAll("[name]") : []) {
      const kept = drafts.get(name)[field.name]
      if (isTick(field)) field.checked = [kept].flat().includes(field.value)
      else if (kept !== undefined) field.value = kept
    }
  } else if (op && control.matches("input, textarea, select")) {
    const value = op.args[control.dataset.as]
    if (!isTick(control)) control.value = value
    else if (!op.done || op.tick) control.checked = control.type === "radio" ? control.value === value : value
  }
}

function save(field) {
  const value = field.type === "checkbox" ? field.checked : field.value
  const base = "based" in field.dataset ? { base: refusals.get(field.dataset.key)?.op.args.base ?? field.typedOver } : {}
  delete field.typedOver
  copies.clear()  // They speak of files from before this change.
  send({ do: field.dataset.do, args: { ...argsOf(field), ...base, [field.dataset.as]: value }, key: field.dataset.key, lasting: true })
}

// Whatever she does next comes after what she has typed.
function saveTyping() {
  for (const field of document.querySelectorAll(".sd-desk [data-as]")) if (field.typedOver !== undefined) save(field)
}

const addressOf = (base64, type) => URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type }))

function saveFile({ name, type, data }) {
  const href = addressOf(data, type)
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

// Safari must be promised the text during the click. Without HTTPS there is only the old command.
async function copyText(coming) {
  const blob = (type, part) => coming.then((file) => new Blob([file[part] || esc(file.text)], { type }))
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob("text/plain", "text"), "text/html": blob("text/html", "html") })])
    return true
  } catch {
    const file = await coming
    const fill = (event) => {
      event.clipboardData.setData("text/plain", file.text)
      event.clipboardData.setData("text/html", file.html || esc(file.text))
      event.preventDefault()
      event.stopImmediatePropagation()
    }
    addEventListener("copy", fill, true)
    const copied = Boolean(file) && document.execCommand("copy")
    removeEventListener("copy", fill, true)
    return copied
  }
}

async function deliver(button) {
  const { key, file: name } = button.dataset
  copies.delete(key)
  const coming = fetchFile(viewOf(button).data.key, name, { ...argsOf(button), ...fieldsOf(button.form) }, key)
  const copied = "copy" in button.dataset && await copyText(coming), file = await coming
  if (!file) return
  if (!("copy" in button.dataset)) saveFile(file)
  const refused = "copy" in button.dataset && !copied
  copies.set(key, { fresh: copied && "Copied", note: refused ? `Your browser would not copy this:\n\n${file.text}` : file.note })
  redraw()
  setTimeout(() => { delete copies.get(key)?.fresh; redraw() }, 2000)
}

const listen = (type, act) => document.addEventListener(type, (event) => event.target.closest?.(".sd-desk, .sd-status") && act(event), true)

listen("toggle", ({ target }) => { if (target.matches(".sd-placing[open]")) viewOf(target).root.querySelector(".sd-by-hand").open = true })
listen("beforeinput", ({ target }) => { if ("as" in target.dataset) target.typedOver ??= target.value })
listen("input", ({ target }) => {
  if ("as" in target.dataset) target.typedOver ??= target.defaultValue
  else if (target.form) keepDraft(target.form, fieldsOf(target.form))
})
listen("change", ({ target }) => { if (target.typedOver !== undefined && !viewOf(target)?.painting) save(target) })
listen("focusout", ({ target }) => { if (target.typedOver !== undefined) queueMicrotask(() => target.typedOver === undefined || save(target)) })
listen("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form ? event.target.form.requestSubmit() : saveTyping()
})
listen("click", ({ target }) => {
  const button = target.closest("button")
  if (!button) return
  if (button.dataset.discard) { forgive(button.dataset.discard); return redraw() }
  if (button.dataset.rescue) return copyText(Promise.resolve({ text: refusals.get(button.dataset.rescue).op.args.text }))
  saveTyping()
  if (button.ariaBusy) return
  if (button.dataset.file) deliver(button)
  else if (button.dataset.do) send({ do: button.dataset.do, args: argsOf(button), key: button.dataset.key })
})
listen("submit", async (event) => {
  const form = event.target, fields = fieldsOf(form)
  event.preventDefault()
  if (form.ariaBusy || !form.dataset.do) return
  saveTyping()
  const view = viewOf(form)
  if (!await send({ do: form.dataset.do, args: { ...argsOf(form), ...fields }, key: form.dataset.key })) return
  if (JSON.stringify(drafts.get(draftName(form))) === JSON.stringify(fields)) keepDraft(form, null)
  view.sent?.(form)
  redraw()
})

// Streamlit's own boxes are kept across a reload by their labels, and put back as if she had typed them.
const BOXES = "spec-debate-boxes"
const ownBoxes = () => [...document.querySelectorAll("textarea[aria-label], input[type=text][aria-label]:not([role], [autocomplete=off])")]
  .filter((box) => !box.closest(".sd-desk"))

function leave() {
  saveTyping()
  const typed = Object.fromEntries(ownBoxes().filter((box) => box.value).map((box) => [box.ariaLabel, box.value]))
  attempt(() => sessionStorage.setItem(BOXES, JSON.stringify({ address: location.href, typed: { ...kept, ...typed } })))
}
addEventListener("pagehide", leave)
document.addEventListener("visibilitychange", () => document.hidden && leave())

const left = attempt(() => JSON.parse(sessionStorage.getItem(BOXES)))
let kept = left?.address === location.href ? left.typed : {}
const putBack = new MutationObserver(() => {
  if (location.href !== left.address) kept = {}
  for (const box of ownBoxes().filter((box) => box.ariaLabel in kept && !box.disabled)) {
    const text = kept[box.ariaLabel]
    delete kept[box.ariaLabel]
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, text)
    box.dispatchEvent(new Event("input", { bubbles: true }))
    setTimeout(() => box.dispatchEvent(new FocusEvent("focusout", { bubbles: true })))
  }
  if (!Object.keys(kept).length) putBack.disconnect()
})
attempt(() => sessionStorage.removeItem(BOXES))
if (Object.keys(kept).length) putBack.observe(document.body, { childList: true, subtree: true })
