// Streamlit's own boxes are kept across a reload by their labels, and put back as if she had typed them.
import { saveTyping } from "./controls.js"
import { fieldsIn } from "./fields.js"
import { inTab } from "./storage.js"

const STORED = "spec-debate-boxes"
const BOXES = "textarea[aria-label], input[type=text][aria-label]:not([role], [autocomplete=off])"

const boxes = () => fieldsIn(document, BOXES).filter((box) => !box.closest(".sd-desk"))
const left = inTab.get(STORED)
/** What has yet to be put back. @type {Record<string, string>} */
let kept = left?.address === location.href ? left.typed : {}

function leave() {
  saveTyping()
  const typed = boxes().flatMap((box) => (box.value ? [[box.ariaLabel, box.value]] : []))
  inTab.set(STORED, { address: location.href, typed: { ...kept, ...Object.fromEntries(typed) } })
}

const watcher = new MutationObserver(() => {
  if (location.href !== left.address) kept = {}
  for (const box of boxes()) {
    const label = box.ariaLabel ?? ""
    if (!(label in kept) || box.disabled) continue
    // React notices only a value that is set past its own property.
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value")?.set?.call(box, kept[label])
    delete kept[label]
    box.dispatchEvent(new Event("input", { bubbles: true }))
    setTimeout(() => box.dispatchEvent(new FocusEvent("focusout", { bubbles: true })))
  }
  if (!Object.keys(kept).length) watcher.disconnect()
})

addEventListener("pagehide", leave)
document.addEventListener("visibilitychange", () => document.hidden && leave())
inTab.remove(STORED)
if (Object.keys(kept).length) watcher.observe(document.body, { childList: true, subtree: true })
