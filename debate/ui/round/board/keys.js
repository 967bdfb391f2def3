// The board's keys. None of them starts a paid call, and none acts on letters that were meant for a box.
import { saveTyping } from "../../desk/controls.js"
import { takesText } from "../../desk/fields.js"
import { respond } from "../../desk/views.js"
import { stepThroughChanges } from "../pane.js"
import { onBoard, onPoint } from "./actions.js"
import { DEFAULTS, shownBoard } from "./state.js"

/** @typedef {import("./state.js").Board} Board */

export const KEYS = [
  ["J", "Next"],
  ["K", "Previous"],
  ["A", "Accept"],
  ["1 to 9", "Take that option"],
  ["D", "Dismiss"],
  ["E", "Answer"],
  ["S", "Ask someone"],
  ["U", "Undo"],
  ["N", "Next change in the spec"],
  ["P", "Previous change"],
  ["?", "This list"],
]
/** @type {Record<string, string>} */
const DECISIONS = { a: "accept", d: "dismiss", e: "answer", s: "ask" }

/** She was last in a box, and has not left it herself. It may have been taken away while she types. */
let typing = false

export function stopTyping() {
  typing = false
}

/** @param {Board} board @param {number} by */
function step(board, by) {
  const ids = board.inSight.map((point) => point.id)
  const at = ids.indexOf((board.open === DEFAULTS ? board.read[0]?.id : board.open) ?? "")
  board.openCard(ids[Math.max(0, Math.min(ids.length - 1, at + by))] ?? null)
}

/** Returns whether the key meant something. @param {Board} board @param {string} key @param {boolean} repeated */
function press(board, key, repeated) {
  const point = board.points.get(board.open ?? "")
  const name = /^[1-9]$/.test(key) ? "pick" : DECISIONS[key]
  if (key === "j" || key === "k") step(board, key === "j" ? 1 : -1)
  else if (key === "n" || key === "p") stepThroughChanges(key === "n" ? 1 : -1)
  else if (board.data.readOnly || repeated) return false
  else if (key === "?") onBoard.help(board)
  else if (key === "u") onBoard.undoLast(board)
  else if (Date.now() < board.keysFrom) return false
  else if (key === "a" && board.open === DEFAULTS) onBoard.acceptDefaults(board)
  else if (name && point && !board.data.settled.includes(board.read[0].status))
    onPoint[name](board, point, Number(key) - 1)
  else return false
  return true
}

/** @param {KeyboardEvent} event */
function hearKey(event) {
  const [board, key, target] = [shownBoard(), event.key.toLowerCase(), event.target]
  if (key === "tab" || key === "escape") stopTyping()
  if (!board || !(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return
  if (takesText(target)) {
    typing ||= key !== "tab" && key !== "escape"
    if (key !== "escape" || !board.view.root.contains(target)) return
    saveTyping()
    board.openCard(board.open)
  } else if (typing || board.keysOff || target.closest("dialog, [role=dialog]") || !press(board, key, event.repeat))
    return
  event.preventDefault()
  event.stopPropagation()
  respond()
}

document.addEventListener("keydown", hearKey, true)
document.addEventListener("pointerdown", stopTyping, true)
document.addEventListener("focusin", ({ target }) => {
  typing ||= target instanceof Element && takesText(target) && !target.matches("select")
})
