// All that she does waits here until the server says that it has it. Sending an operation twice is safe.
import { inBrowser } from "./storage.js"

/**
 * @typedef {object} Request
 * @property {string} key Of the control that it came from.
 * @property {Record<string, any>} args
 * @property {string} [do] The operation. Without one, it asks `view` for the file `name`.
 * @property {string} [view]
 * @property {string} [name]
 * @property {boolean} [lasting] It outlives a reload.
 *
 * @typedef {{name: string, type: string, data: string, text: string, html?: string, note?: string, refusal?: string}} File
 * @typedef {Request & {id: string, done?: boolean, begun?: boolean, tick?: number, settle?: (outcome: any) => void}} Op
 * @typedef {{text: string, op: Op, seen?: boolean}} Refusal
 */

const STORED = "spec-debate-outbox-"
const isStored = (/** @type {string} */ name) => name.startsWith(STORED)

/** @type {Op[]} */
const outbox = inBrowser.keys().filter(isStored).sort().map(inBrowser.get)
/** By the key of the control that caused each. @type {Map<string, Refusal>} */
export const refusals = new Map()
/** The version of each view's parts that this page holds. The server sends only what differs from it.
 * @type {Record<string, string>} */
export const held = {}
export const changes = new EventTarget()

/** @type {{session: string, tell: (name: string, value: unknown) => void} | undefined} */
let courier
let retry = 0
let issued = 0

export const unsent = () => outbox.filter((op) => !op.done)

/** The operations that a view which was drawn at this tick does not show yet. @param {number} tick */
export const pendingSince = (tick) => outbox.filter((op) => op.do && (!op.done || (op.tick ?? 0) > tick))

/** Resolves to whether the operation was carried out, or to the file, which is made after all that went before.
 * @param {Request} request @returns {Promise<any>} */
export function send(request) {
  const id = `${Date.now()}-${String(issued++).padStart(5, "0")}-${Math.random().toString(36).slice(2, 10)}`
  if (request.lasting) inBrowser.set(STORED + id, { ...request, id })
  clearRefusal(request.key)
  const outcome = new Promise((settle) => outbox.push({ ...request, id, settle }))
  changes.dispatchEvent(new Event("change")) // The screen answers first, since posting makes Streamlit render.
  clearTimeout(retry)
  retry = setTimeout(post)
  return outcome
}

function post(pause = 2000) {
  clearTimeout(retry)
  const ops = unsent().map((op) => ({ id: op.id, do: op.do, args: op.args, view: op.view, name: op.name }))
  if (!courier || !ops.length) return
  courier.tell("post", { session: courier.session, ops, held: { ...held }, at: Date.now() })
  const since = Date.now()
  const again = () => {
    // Sending again restarts the server's work, so a file that it has begun on is given time.
    if (unsent().every((op) => op.begun) && Date.now() - since < 60_000) retry = setTimeout(again, 2000)
    else post(Math.min(pause * 1.5, 5000))
  }
  retry = setTimeout(again, pause)
}

/**
 * @param {(name: string, value: unknown) => void} tell
 * @param {{session: string, done: Record<string, string>, begun: string[], withdrawn: string[], tick: number}} said
 */
export function hearCourier(tell, { session, done, begun, withdrawn, tick }) {
  const isNew = courier?.session !== session
  courier = { tell, session }
  for (const op of unsent()) {
    op.begun = begun.includes(op.id)
    if (op.id in done) finish(op, done[op.id], tick, !done[op.id])
  }
  for (const [key, { op }] of refusals) if (withdrawn.includes(op.id)) clearRefusal(key)
  if (isNew) post()
}

/** @param {Record<string, File>} files by the id of the request */
export function hearFiles(files) {
  for (const op of unsent().filter((op) => op.id in files)) {
    const file = files[op.id]
    finish(op, file.refusal ?? "", 0, file.refusal ? null : file)
  }
}

/** A text that could not be merged stays stored until she replaces or discards it. @param {Op} op */
export const holdsHerText = (op) => op.args.base !== undefined

/** @param {string} key */
export function clearRefusal(key) {
  inBrowser.remove(STORED + refusals.get(key)?.op.id)
  refusals.delete(key)
}

/** @param {Op} op @param {string} refusal @param {number} tick @param {unknown} outcome */
function finish(op, refusal, tick, outcome) {
  Object.assign(op, { done: true, tick: refusal ? 0 : tick })
  if (refusal) {
    clearRefusal(op.key)
    refusals.set(op.key, { text: refusal, op })
  }
  if (!refusal || !holdsHerText(op)) inBrowser.remove(STORED + op.id)
  op.settle?.(outcome)
  setTimeout(() => outbox.splice(outbox.indexOf(op), 1), 60_000)
}

addEventListener("online", () => post())
