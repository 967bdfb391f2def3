// All that she does waits here until the server says that it has it. Sending an operation twice is safe.
const STORED = "spec-debate-outbox-"
const outbox = []
const refusals = new Map()  // By the key of the control that caused each.
let courier = null
let retry = null

const attempt = (act, otherwise) => { try { return act() } catch { return otherwise } }  // A browser may refuse to store.
const unstore = (op) => attempt(() => localStorage.removeItem(STORED + op.id))
const unsent = () => outbox.filter((op) => !op.done)

for (const name of attempt(() => Object.keys(localStorage), []).filter((name) => name.startsWith(STORED)).sort())
  outbox.push(JSON.parse(localStorage.getItem(name)))

let issued = 0
const newId = () => `${Date.now()}-${String(issued++).padStart(5, "0")}-${Math.random().toString(36).slice(2, 10)}`

// `op` is { do, args, key }. One that is `lasting` outlives a reload. Resolves to whether the server carried it out.
function send(op) {
  op = { ...op, id: newId() }
  if (op.lasting) attempt(() => localStorage.setItem(STORED + op.id, JSON.stringify(op)))
  forgive(op.key)
  const outcome = new Promise((settle) => outbox.push({ ...op, settle }))
  postSoon()
  return outcome
}

// Asks the view with this key for a file, which is made after all that was sent before it is saved.
function fetchFile(view, name, args, key) {
  refusals.delete(key)
  const file = new Promise((deliver) => outbox.push({ id: newId(), view, name, args, key, deliver }))
  postSoon()
  return file
}

// The screen answers first, since posting has Streamlit's page render again.
function postSoon() {
  redraw()
  clearTimeout(retry)
  retry = setTimeout(post)
}

function post(pause = 2000) {
  clearTimeout(retry)
  const ops = unsent()
  if (!courier || !ops.length) return
  const plain = ops.map(({ id, do: act, args, view, name }) => ({ id, do: act, args, view, name }))
  courier.setStateValue("post", { session: courier.session, ops: plain, at: Date.now() })
  // Sending again restarts the server's work, so a file that it has begun on is given time.
  const patient = () => unsent().every((op) => op.begun) && pause < 60_000
  const again = () => patient() ? (retry = setTimeout(again, 2000), pause += 2000) : post(Math.min(pause * 1.5, 5000))
  retry = setTimeout(again, pause)
}

function hearCourier({ setStateValue }, { session, done, begun, tick }) {
  const isNew = courier?.session !== session
  courier = { setStateValue, session }
  for (const op of unsent()) {
    op.begun = begun.includes(op.id)
    if (op.id in done) finish(op, done[op.id], tick)
  }
  if (isNew) post()
  redraw()
}

function hearFiles(files) {
  for (const op of unsent().filter((op) => op.id in files)) {
    finish(op, files[op.id].refusal, 0)
    op.deliver(files[op.id].refusal ? null : files[op.id])
  }
}

// A text that could not be merged stays stored, and is tried again after a reload, until she replaces or discards it.
function forgive(key) {
  if (refusals.has(key)) unstore(refusals.get(key).op)
  refusals.delete(key)
}

function finish(op, refusal, tick) {
  Object.assign(op, { done: true, tick: refusal ? 0 : tick })
  if (refusal) forgive(op.key)
  if (refusal) refusals.set(op.key, { text: refusal, op })
  if (!refusal || op.args?.base === undefined) unstore(op)
  op.settle?.(!refusal)
  setTimeout(() => outbox.splice(outbox.indexOf(op), 1), 60_000)
}

// What a view that was drawn at this tick does not show yet.
const pendingSince = (tick) => outbox.filter((op) => op.do && (!op.done || op.tick > tick))

addEventListener("online", () => post())
