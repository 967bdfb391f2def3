// A question from whoever holds a link. The passage that they select goes into the form.
import { keepDraft, valuesOf } from "../desk/fields.js"
import { deliveries, listen, redraw } from "../desk/views.js"

const questionForm = () => /** @type {HTMLFormElement | null} */ (document.querySelector(".sd-ask-author form"))

document.addEventListener("selectionchange", () => {
  const [form, selection] = [questionForm(), getSelection()]
  const passage = String(selection).trim()
  if (!form || !passage || !selection?.anchorNode?.parentElement?.closest(".sd-spec, .sd-story")) return
  keepDraft(form, { ...valuesOf(form), passage })
  deliveries.delete(form.dataset.key ?? "")
  redraw()
})

listen("submit", (target) => target === questionForm() && deliveries.delete(target.dataset.key ?? ""))
listen("sent", (_, event) => {
  const form = questionForm()
  if (!form || form.dataset.key !== event.detail) return
  keepDraft(form, { name: valuesOf(form).name })
  deliveries.set(event.detail, { note: "Sent. The author will see your question beside the spec." })
})
