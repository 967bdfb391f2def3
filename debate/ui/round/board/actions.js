// What each control of the board does. A decision shows at once, and is saved behind it.
import { counted } from "../../desk/html.js"
import { send } from "../../desk/outbox.js"
import { DEFAULTS } from "./state.js"

/**
 * @typedef {import("./state.js").Board} Board
 * @typedef {import("./state.js").Point} Point
 * @typedef {import("./state.js").Choice} Choice
 */

const UNDECIDED = { kind: "open", text: "", who: "", rewords: false }

/** @param {Board} board @param {[string, Choice | null][]} choices by point @param {boolean} undoable */
function decide(board, choices, undoable = true) {
  if (undoable) board.undoable.push(choices.map(([id]) => [id, board.points.get(id)?.decision ?? null]))
  for (const [id, choice] of choices) {
    const { kind, text, who, rewords } = choice ?? UNDECIDED
    const seen = board.points.get(id)?.wording
    const args = { round_id: board.data.round, point_id: id, kind, text, who, rewords, seen }
    board.decidedHere.add(id)
    send({ do: "decide_point", args, key: `${board.data.round} ${id}`, lasting: true })
  }
  board.applyPending()
}

/** @param {Board} board @param {Point} point */
function moveOn(board, point) {
  const regrouped = board.stale || !board.begun
  board.last = point.id
  board.said = `${board.data.words[board.points.get(point.id)?.status ?? ""] ?? "Undecided"}: ${point.title}`
  board.takeNewOrder()
  board.openCard(board.nextDue(regrouped ? undefined : point.id))
}

/** @param {Board} board @param {Point} point @param {Choice | undefined} choice */
function settle(board, point, choice) {
  if (!choice) return
  decide(board, [[point.id, choice]])
  moveOn(board, point)
}

/** The open card as she read it. @param {Board} board @param {Point} point */
export const asRead = (board, point) => board.read.find(({ id }) => id === point.id) ?? point

/** Its options as she read them, and then any that have come since. @param {Board} board @param {Point} point */
export function rulesOf(board, point) {
  const read = asRead(board, point)
  for (const rule of point.rules)
    if (![...read.rules, ...laterRules(read)].some(({ text }) => text === rule.text)) laterRules(read).push(rule)
  return [...read.rules, ...laterRules(read)]
}

/** @type {WeakMap<Point, Point["rules"]>} */
const later = new WeakMap()
const laterRules = (/** @type {Point} */ read) => later.get(read) ?? later.set(read, []).get(read) ?? []

/** Choosing again what stands keeps the words that she gave it.
 * @param {Board} board @param {Point} point @param {string} kind */
function choiceOf(board, point, kind) {
  if (point.decision?.kind === kind) return point.decision
  return (kind === "accept" ? asRead(board, point) : point).choices[kind]
}

/** @type {(items: string[], item: string) => string[]} */
const toggled = (items, item) => (items.includes(item) ? items.filter((other) => other !== item) : [...items, item])

/** @type {Record<string, (board: Board, point: Point, at: number) => void>} */
export const onPoint = {
  open: (board, point) => board.openCard(board.open === point.id ? null : point.id),
  accept(board, point) {
    const choice = choiceOf(board, point, "accept")
    if (!choice || !board.data.byHand) return settle(board, point, choice)
    decide(board, [[point.id, choice]])
    board.openCard(point.id, "accept")
  },
  pick(board, point, at) {
    const rule = rulesOf(board, point)[at]
    if (rule && !board.data.byHand) settle(board, point, { ...UNDECIDED, kind: "accept", text: rule.text })
  },
  dismiss: (board, point) => settle(board, point, choiceOf(board, point, "dismiss")),
  ask: (board, point) => settle(board, point, choiceOf(board, point, "ask")),
  answer(board, point) {
    if (point.choices.answer && point.decision?.kind !== "answer") decide(board, [[point.id, point.choices.answer]])
    board.openCard(point.id, "answer")
  },
  reply: (board, point) => board.openCard(point.id, board.mode === "reply" ? null : "reply"),
  done(board, point) {
    if (!point.decision) return board.openCard(point.id, board.mode)
    board.undoable.push([[point.id, asRead(board, point).decision]])
    moveOn(board, point)
  },
  use(board, point, at) {
    const { text, name } = point.answers[at]
    const args = { round_id: board.data.round, point_id: point.id, text, name }
    board.undoable.push([[point.id, point.decision]])
    board.decidedHere.add(point.id)
    send({ do: "use_answer", args, key: `${board.data.round} ${point.id}`, lasting: true })
    board.applyPending()
    moveOn(board, point)
    board.said = `Using the answer from ${name}: ${point.title}`
  },
  undo(board, point) {
    decide(board, [[point.id, null]])
    board.open = null
    board.openCard(point.id)
  },
  tick(board, point) {
    board.unticked = toggled(board.unticked, point.id)
  },
}

/** @type {Record<string, (board: Board, control?: HTMLElement) => void>} */
export const onBoard = {
  fold(board, control) {
    const group = board.groups.find(({ key }) => key === control?.dataset.at)
    if (!group) return
    if (group.key === "default" && board.isFolded(group) && board.defaults.length) return board.openCard(DEFAULTS)
    const heldOpen = board.holdsOpen(group) || board.holdsLast(group)
    if (board.holdsOpen(group)) Object.assign(board, { open: null, begun: true })
    if (board.holdsLast(group)) board.last = null
    if (!heldOpen || !board.isFolded(group)) board.unfolded = toggled(board.unfolded, group.key)
  },
  defaults: (board) => board.openCard(DEFAULTS),
  acceptDefaults(board) {
    const ticked = board.ticked
    decide(
      board,
      ticked.map((point) => [point.id, point.choices.accept]),
    )
    Object.assign(board, { last: null, said: `${counted(ticked.length, "default")} accepted` })
    board.takeNewOrder()
    board.openCard(board.nextDue())
  },
  askAll(board, control) {
    const points = board.undecidedIn("others").filter(({ id }) => control?.dataset.at?.split(" ").includes(id))
    decide(
      board,
      points.map((point) => [point.id, point.choices.ask]),
    )
    Object.assign(board, { last: null, said: `${counted(points.length, "question")} now waiting` })
    if (points.some((point) => point.id === board.open)) board.openCard(board.nextDue())
  },
  undoLast(board) {
    const before = board.undoable.pop()
    if (!before?.length) return
    decide(board, before, false)
    Object.assign(board, { said: "Undone", open: null })
    board.openCard(board.defaults.length && before.length > 1 ? DEFAULTS : before[0][0])
  },
  filter(board, control) {
    const filter = control instanceof HTMLSelectElement ? control.value : ""
    Object.assign(board, { filter, open: null, read: [], begun: true })
    board.decidedHere.clear()
    board.open = board.nextDue()
  },
  rearrange(board) {
    board.takeNewOrder()
    board.focus = "card"
  },
  help: (board) => Object.assign(board, { help: !board.help }),
  keys: (board) => Object.assign(board, { keysOff: !board.keysOff }),
  add(board) {
    const selection = getSelection()
    const passage = document.querySelector(".sd-pane")?.contains(selection?.anchorNode ?? null) ? String(selection) : ""
    Object.assign(board, { adding: { passage: passage.trim() }, begun: true, focus: "form" })
  },
  cancel: (board) => Object.assign(board, { adding: null }),
}
