// The spec beside the board. It follows the open card, and a click on a passage opens that passage's card.
import { Markup } from "../desk/html.js"
import { kinds, listen, respond } from "../desk/views.js"
import { DEFAULTS, shownBoard } from "./board/state.js"

const BLOCKS = "li, td, th, p, pre, h1, h2, h3, h4, h5, h6"
/** What each pane's text was last drawn from, and scrolled to. @type {WeakMap<Element, {html: string, open: unknown}>} */
const drawn = new WeakMap()

kinds.pane = {
  render: (view) => new Markup(view.parts.frame),
  afterPaint(view) {
    const [text, board] = [view.root.querySelector(".sd-text"), shownBoard()]
    if (!text) return
    const before = drawn.get(text)
    if (before?.html !== view.parts.text) text.innerHTML = view.parts.text
    drawn.set(text, { html: view.parts.text, open: board?.open })
    if (!board) return
    markPassages(text, board)
    if (before?.open !== board.open) scrollTo(text.querySelector(".sd-chosen"))
  },
}

/** @param {Element} text @param {import("./board/state.js").Board} board */
function markPassages(text, board) {
  const chosen = board.open === DEFAULTS ? [] : [board.open]
  const marks = [...text.querySelectorAll("mark")]
  const dotted = new Set()
  for (const mark of marks) {
    const points = (mark.dataset.points ?? "").split(" ").flatMap((id) => board.points.get(id) ?? [])
    const own = points.find((point) => chosen.includes(point.id))
    mark.classList.toggle("sd-chosen", Boolean(own))
    if (own) mark.style.setProperty("--who", own.who[0].color)
    if (points.some((point) => point.due)) dotted.add(mark.closest(BLOCKS))
  }
  for (const block of new Set(marks.map((mark) => mark.closest(BLOCKS))))
    block?.classList.toggle("sd-dotted", dotted.has(block))
}

/** Scroll the pane alone, never the page. @param {Element | null} mark */
export function scrollTo(mark) {
  const pane = mark?.closest(".sd-pane")
  if (!mark || !pane) return
  const top = pane.getBoundingClientRect().top
  const offset = mark.getBoundingClientRect().top - top
  if (offset < 0 || offset > Math.min(pane.clientHeight, innerHeight - top) * 0.6)
    pane.scrollBy({ top: offset - pane.clientHeight / 5 })
}

listen("click", (target) => {
  const id = target.closest("mark")?.dataset.points?.split(" ")[0]
  if (!id || String(getSelection()).trim()) return
  shownBoard()?.openCard(id)
  respond()
})

document.addEventListener("selectionchange", () => {
  const button = /** @type {HTMLElement | null} */ (document.querySelector(".sd-on-selection > button"))
  const selection = getSelection()
  if (!button?.parentElement || !selection) return
  button.hidden = !(String(selection).trim() && document.querySelector(".sd-text")?.contains(selection.anchorNode))
  if (button.hidden) return
  const bottom = selection.getRangeAt(0).getBoundingClientRect().bottom
  button.style.top = `${bottom - button.parentElement.getBoundingClientRect().top + 6}px`
})
