// Controls name their operation in `data-do` and `data-args`, or their file in `data-file`.
import { argsOf, draftOf, fieldsIn, keepDraft, typedOver, valuesOf } from "./fields.js"
import { copyText, saveFile } from "./files.js"
import { clearRefusal, refusals, send } from "./outbox.js"
import { deliveries, listen, redraw, respond, viewOf } from "./views.js"

/** @typedef {import("./fields.js").Field} Field */

/** @param {Field} field */
function save(field) {
  const before = typedOver.get(field)
  if (!before) return
  typedOver.delete(field)
  deliveries.clear() // They speak of files from before this change.
  const { do: name, key = "", as = "", based } = field.dataset
  const base = based === undefined ? {} : { base: refusals.get(key)?.op.args.base ?? before.text }
  const value = field.type === "checkbox" ? field.checked : field.value
  if (field.type === "range")
    for (const slider of fieldsIn(viewOf(field)?.root, "[type=range]")) clearRefusal(slider.dataset.key ?? "")
  send({ do: name, args: { ...before.args, ...base, [as]: value }, key, lasting: true })
}

/** Whatever she does next comes after what she has typed. */
export const saveTyping = () => fieldsIn(document, ".sd-desk [data-as]").forEach(save)

/** @param {Field} field @param {string} text */
function noteTyping(field, text) {
  if (field.dataset.as && !typedOver.has(field)) typedOver.set(field, { text, args: argsOf(field) })
}

/** @param {HTMLButtonElement} button */
async function deliver(button) {
  const { key = "", file: name, copy } = button.dataset
  deliveries.delete(key)
  const coming = send({
    view: viewOf(button)?.data.key,
    name,
    args: { ...argsOf(button), ...valuesOf(button.form) },
    key,
  })
  const copied = copy !== undefined && (await copyText(coming))
  const file = await coming
  if (!file) return
  if (copy === undefined) await saveFile(file)
  const note = copy === undefined || copied ? file.note : `Your browser would not copy this:\n\n${file.text}`
  const delivery = { label: copied ? "Copied" : "", note }
  deliveries.set(key, delivery)
  redraw()
  setTimeout(() => {
    delivery.label = ""
    redraw()
  }, 2000)
}

listen("beforeinput", (target) => noteTyping(/** @type {Field} */ (target), /** @type {Field} */ (target).value))
listen("input", (target) => {
  const field = /** @type {Field} */ (target)
  if (field.dataset.as) noteTyping(field, field.defaultValue)
  else if (field.form) keepDraft(field.form, valuesOf(field.form))
})
listen("change", (target) => viewOf(target)?.painting || save(/** @type {Field} */ (target)))
listen("focusout", (target) => queueMicrotask(() => save(/** @type {Field} */ (target))))
listen("keydown", (target, event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return
  saveTyping()
  target.closest("form")?.requestSubmit()
})
listen("click", (target) => {
  // A ticked radio fires no change, although what she has just typed beside it may be about to replace it.
  if (!target.matches("[type=radio][checked][data-as]")) return
  noteTyping(/** @type {Field} */ (target), "")
  save(/** @type {Field} */ (target))
})
listen("click", (target) => {
  const button = target.closest("button")
  if (!button) return
  const { discard, rescue, file, do: name, key = "" } = button.dataset
  if (discard) {
    clearRefusal(discard)
    return respond()
  }
  if (rescue) return copyText(Promise.resolve({ text: refusals.get(rescue)?.op.args.text }))
  saveTyping()
  if (button.ariaBusy) return
  if (file) deliver(button)
  else if (name) send({ do: name, args: argsOf(button), key })
})
listen("submit", async (target, event) => {
  const form = /** @type {HTMLFormElement} */ (target)
  const [values, root] = [valuesOf(form), viewOf(form)?.root]
  event.preventDefault()
  if (form.ariaBusy || !form.dataset.do) return
  saveTyping()
  if (!(await send({ do: form.dataset.do, args: { ...argsOf(form), ...values }, key: form.dataset.key ?? "" }))) return
  if (JSON.stringify(draftOf(form)) === JSON.stringify(values)) {
    keepDraft(form, null)
    root?.dispatchEvent(new CustomEvent("sent", { detail: form.dataset.key }))
  }
  redraw()
})
listen("toggle", (target) => {
  if (!target.matches(".sd-placing[open]")) return
  viewOf(target)?.root.querySelector(".sd-by-hand")?.setAttribute("open", "") // That is where she places an edit.
})
