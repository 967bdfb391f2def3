// The spec beside the board. It follows the open card, and a click on a passage opens that passage's card.
import { Markup } from "../desk/html.js"
import { kinds, listen, respond, shownViews } from "../desk/views.js"
import { DEFAULTS, shownBoard } from "./board/state.js"

const BLOCKS = "li, td, th, p, pre, h1, h2, h3, h4, h5, h6"
/** What each pane's text was last drawn from, and scrolled to.
 * @type {WeakMap<Element, {html: string, open: unknown, order: string[], picked: string}>} */
const drawn = new WeakMap()

/** The id of the change that she is looking at. */
let picked = ""
/** Its panel as last sent. It stays while she types in it, even if the change has gone. */
let panel = ""
/** She has pressed Update spec, and no change has come yet. */
let awaited = false

/** @param {import("../desk/views.js").View} view */
function panelOf(view) {
  const typing = document.activeElement?.matches(".sd-change textarea")
  if (view.parts.order.includes(picked)) panel = view.parts[`edit ${picked}`]
  else if (!typing) panel = ""
  return panel
}

/** Go to the next or the previous change, or with 0 leave them. @param {number} by */
export function stepThroughChanges(by) {
  const view = shownViews().find(({ data }) => data.kind === "pane")
  /** @type {string[]} */
  const order = view?.parts.order ?? []
  const at = order.indexOf(picked)
  picked = (by && order[at < 0 && by < 0 ? order.length - 1 : at + by]) || ""
  const mark = view?.root.querySelector(`[data-edit="${CSS.escape(picked)}"]`)
  mark?.scrollIntoView({ block: "nearest" })
  scrollTo(mark ?? null)
}

kinds.pane = {
  render: (view) => new Markup(view.parts.frame.replace("<!-- change -->", () => panelOf(view))),
  afterPaint(view) {
    const [text, board] = [view.root.querySelector(".sd-text"), shownBoard()]
    if (!text) return
    const before = drawn.get(text)
    if (before?.html !== view.parts.text) text.innerHTML = view.parts.text
    drawn.set(text, { html: view.parts.text, open: board?.open, order: view.parts.order, picked })
    for (const mark of text.querySelectorAll("[data-edit]")) {
      mark.classList.toggle("sd-picked", mark.getAttribute("data-edit") === picked)
    }
    if (before?.picked !== picked) showPanel()
    if (awaited && before && !picked) showFirstNew(text, before.order)
    if (!board) return
    markPassages(text, board)
    if (before?.open !== board.open) scrollTo(text.querySelector(".sd-chosen"))
  },
}

/** The quote that each related document was last scrolled to. @type {WeakMap<Element, string>} */
const scrolled = new WeakMap()

kinds.passage = {
  render: (view) => new Markup(view.data.html),
  afterPaint({ root, data }) {
    const mark = root.querySelector("mark")
    if (!mark || scrolled.get(mark) === data.quote) return
    scrolled.set(mark, data.quote)
    scrollTo(mark)
    requestAnimationFrame(() => mark.scrollIntoView({ block: isNarrow() ? "center" : "nearest" }))
  },
}

const isNarrow = () => matchMedia("(max-width: 860px)").matches

function showPanel() {
  document.querySelector(".sd-change")?.scrollIntoView({ block: "nearest" })
}

/** @param {Element} text @param {string[]} known */
function showFirstNew(text, known) {
  const marks = [...text.querySelectorAll("[data-edit]")]
  const first = marks.find((mark) => !known.includes(mark.getAttribute("data-edit") ?? ""))
  awaited = !first
  scrollTo(first ?? null)
}

/** On a phone the spec is below the whole board. */
function awaitChanges() {
  awaited = true
  const notices = document.querySelector(".sd-notices")
  if (isNarrow()) notices?.scrollIntoView({ block: "center" })
}

/** @param {Element} text @param {import("./board/state.js").Board} board */
function markPassages(text, board) {
  const chosen = board.open === DEFAULTS ? [] : [board.open]
  const marks = /** @type {HTMLElement[]} */ ([...text.querySelectorAll("[data-points]")])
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
function scrollTo(mark) {
  const pane = mark?.closest(".sd-pane")
  if (!mark || !pane) return
  const top = pane.getBoundingClientRect().top
  const offset = mark.getBoundingClientRect().top - top
  if (offset < 0 || offset > Math.min(pane.clientHeight, innerHeight - top) * 0.6)
    pane.scrollBy({ top: offset - pane.clientHeight / 5 })
}

listen("click", (target) => {
  const step = target.closest("[data-step]")?.getAttribute("data-step")
  const card = target.closest(".sd-notices [data-card]")?.getAttribute("data-card")
  const edit = target.closest("[data-edit]")?.getAttribute("data-edit")
  const point = target.closest("mark")?.dataset.points?.split(" ")[0]
  if (target.closest('.sd-bottom .sd-primary[data-do="update_spec"]')) awaitChanges()
  if (step) stepThroughChanges(Number(step))
  else if (card) shownBoard()?.openCard(card)
  else if (String(getSelection()).trim() || !(edit || point)) return
  else if (edit) picked = edit
  else if (point) shownBoard()?.openCard(point)
  respond()
})
listen("submit", (target) => {
  if (target.closest(".sd-ask")) awaited = true
})
listen("toggle", (target) => {
  if (target.matches(".sd-reword[open]")) showPanel()
  if (target.matches(".sd-placing[open]")) document.querySelector(".sd-by-hand")?.setAttribute("open", "")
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

// A test, an answer or a change may lead to its card.
listen("click", (target) => {
  const id = target.closest("[data-card]")?.getAttribute("data-card")
  if (!id) return
  shownBoard()?.openCard(id)
  respond()
})
