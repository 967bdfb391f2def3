// Changes a live tree into a wanted one in place, so that focus and typing survive.
import { typedOver } from "./fields.js"

const FIELDS = "input, textarea, select"

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName
  return `${node.nodeName} ${node.dataset.key ?? node.dataset.id ?? node.classList[0] ?? ""}`
}

/** @param {Element} live @param {ParentNode} wanted */
export function patch(live, wanted) {
  const nodes = [...wanted.childNodes]
  const names = new Set(nodes.map(identity))
  for (const node of [...live.childNodes]) if (!names.has(identity(node))) node.remove()
  let at = live.firstChild
  for (const node of nodes) {
    let same = at
    while (same && identity(same) !== identity(node)) same = same.nextSibling
    if (!same) {
      live.insertBefore(node, at)
      continue
    }
    if (same === at || same.contains(document.activeElement)) {
      // Moving a node would take its focus away, so those before it go instead.
      while (at && at !== same) at = removed(at)
      at = same.nextSibling
    } else live.insertBefore(same, at)
    if (same instanceof Element) update(same, /** @type {Element} */ (node))
    else if (same.nodeValue !== node.nodeValue) same.nodeValue = node.nodeValue
  }
  while (at) at = removed(at)
}

/** Returns the node that followed it. @param {ChildNode} node */
function removed(node) {
  const next = node.nextSibling
  node.remove()
  return next
}

/** @param {Element} live @param {Element} wanted */
function update(live, wanted) {
  // Equal markup may still hold different values.
  if (live.isEqualNode(wanted) && !live.matches(FIELDS) && !live.querySelector(FIELDS)) return
  for (const name of new Set([...live.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name)
    if (name === "open" || live.getAttribute(name) === value) continue // She opens and closes a fold herself.
    if (value === null) live.removeAttribute(name)
    else live.setAttribute(name, value)
  }
  const { value, checked } = /** @type {HTMLInputElement} */ (wanted)
  if (!live.matches("[data-static], textarea")) patch(live, wanted)
  if (!live.matches(FIELDS) || typedOver.has(live)) return
  const field = /** @type {HTMLInputElement} */ (live)
  if (field.value !== value) field.value = value
  field.checked = checked
}
