// What she has typed and the server does not show yet.
import { inTab } from "./storage.js"

/** @typedef {HTMLInputElement} Field An input, a text area or a list to choose from. */

/** The fields that she has changed since they were last saved, with the text and arguments that they had before.
 * @type {WeakMap<Element, {text: string, args: Record<string, unknown>}>} */
export const typedOver = new WeakMap()
/** @type {Map<string, Record<string, any> | null>} */
const drafts = new Map()
export let draftsKept = 0

export const isTick = (/** @type {Field} */ field) => field.type === "checkbox" || field.type === "radio"
export const takesText = (/** @type {Element} */ element) =>
  element.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=button])")
export const argsOf = (/** @type {HTMLElement} */ control) => JSON.parse(control.dataset.args ?? "{}")

/** @param {ParentNode | null | undefined} root @param {string} selector @returns {Field[]} */
export const fieldsIn = (root, selector) => /** @type {Field[]} */ ([...(root?.querySelectorAll(selector) ?? [])])

/** @param {HTMLFormElement | null} form */
export function valuesOf(form) {
  /** @type {Record<string, any>} */
  const values = {}
  for (const field of fieldsIn(form, "[name]")) {
    if (field.type === "checkbox")
      values[field.name] = [...(values[field.name] ?? []), ...(field.checked ? [field.value] : [])]
    else if (field.type !== "radio" || field.checked) values[field.name] = field.value
  }
  return values
}

const draftName = (/** @type {HTMLElement} */ form) => `spec-debate-draft-${form.dataset.key}`

/** @param {HTMLElement} form */
export function draftOf(form) {
  if (!drafts.has(draftName(form))) drafts.set(draftName(form), inTab.get(draftName(form)))
  return drafts.get(draftName(form))
}

/** @param {HTMLElement} form @param {Record<string, any> | null} values */
export function keepDraft(form, values) {
  drafts.set(draftName(form), values)
  draftsKept++
  if (values) inTab.set(draftName(form), values)
  else inTab.remove(draftName(form))
}

/** Put her draft, or the value of an operation on its way, into a fresh control.
 * @param {HTMLElement} control @param {import("./outbox.js").Op} [op] */
export function restore(control, op) {
  if (control.matches("form")) {
    const draft = draftOf(control)
    for (const field of draft ? fieldsIn(control, "[name]") : []) {
      const kept = draft?.[field.name]
      if (isTick(field)) field.checked = [kept].flat().includes(field.value)
      else if (kept !== undefined) field.value = kept
    }
  } else if (op && control.dataset.as) {
    const field = /** @type {Field} */ (control)
    const value = op.args[control.dataset.as]
    const refused = op.done && !op.tick
    if (refused && (isTick(field) || field.matches("select, [type=range]"))) return // Only typing is worth keeping.
    if (isTick(field)) field.checked = field.type === "radio" ? field.value === value : value
    else field.value = value
  }
}
