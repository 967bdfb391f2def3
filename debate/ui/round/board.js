// The board: groups of one-line rows with one card open, beside the spec. A decision shows at once, and is saved behind it.
const FIXES = "small fixes"  // Stands in `board.open` for the list of them.
const STATUS_AFTER = { accept: "accepted", answer: "accepted", dismiss: "dismissed", ask: "waiting", open: "open" }
const KEPT = ["open", "mode", "last", "adding", "filter", "tolerated", "unticked", "unfolded", "keysOff"]
const FILTERS = { "": "Everything", open: "Undecided", waiting: "Waiting", blocker: "Blockers", major: "Blockers and major" }
const KEYS = [["J", "Next"], ["K", "Previous"], ["A", "Accept"], ["1 to 9", "Take that option"], ["D", "Dismiss"], ["E", "Answer"], ["S", "Ask someone"], ["U", "Undo"], ["?", "This list"]]

kinds.board = (board) => {
  if (!board.undoable) {
    const kept = attempt(() => JSON.parse(sessionStorage.getItem(board.data.key)))
    Object.assign(board, { undoable: [], filter: "", tolerated: [], unticked: [], unfolded: [], sent: () => { board.mode = board.adding = null } }, kept)
  }
  const known = board.points
  board.points = withPending(board)
  arrange(board, known)
  attempt(() => sessionStorage.setItem(board.data.key, JSON.stringify(Object.fromEntries(KEPT.map((name) => [name, board[name]])))))
  const list = board.groups.map((group) => section(board, group)).join("") || `<p class="sd-note sd-empty">${esc(board.data.ifEmpty)}</p>`
  return `<div class="sd-board"><div class="sd-list">${tools(board)}${when(board.adding, () => adding(board))}${list}</div>
    <div class="sd-pane" data-static tabindex="0" role="region" aria-label="Spec" dir="auto"></div></div>
    ${when(!board.data.readOnly, () => bar(board))}<p class="sd-unseen" aria-live="polite">${esc(board.said)}</p>`
}

function withPending(board) {
  const points = new Map(board.data.points.map((point) => [point.id, point]))
  for (const { do: name, args } of pendingSince(board.data.tick)) {
    const point = name === "decide_point" && args.round_id === board.data.round && points.get(args.point_id)
    if (!point) continue
    const kind = args.kind === "answer" && !args.text?.trim() ? "open" : args.kind
    const decision = kind === "open" ? null : { text: "", ...args, who: args.who || when(kind === "ask", point.role || "Someone") }
    points.set(point.id, { ...point, decision, status: STATUS_AFTER[kind], edited: false })
  }
  return points
}

// Once she has begun, rows stay where they are until she asks for the new order.
function arrange(board, known) {
  const wanted = board.data.groups, placed = new Set(board.groups?.flatMap((group) => group.ids))
  const order = (groups) => JSON.stringify(groups.map(({ key, ids }) => [key, ids.filter((id) => placed.has(id))]).filter(([, ids]) => ids.length))
  const moves = Boolean(board.groups) && order(board.groups) !== order(wanted)
  board.stale = moves && board.begun
  if (!board.stale) board.groups = structuredClone(wanted)
  else for (const group of wanted) for (const id of group.ids.filter((id) => !placed.has(id))) {
    if (!board.groups.some(({ key }) => key === group.key)) board.groups.push({ ...group, ids: [] })
    board.groups.find(({ key }) => key === group.key).ids.push(id)
  }
  for (const group of board.groups) group.ids = group.ids.filter((id) => board.points.has(id))
  const mine = known && [...board.points.values()].find((point) => point.mine && !known.has(point.id))
  const asked = board.data.focus !== board.focused && board.points.get(board.data.focus)
  board.focused = board.data.focus
  if (mine || asked) { board.filter = ""; openCard(board, (mine || asked).id) }
  else if (!board.begun && (moves || !(board.open === FIXES || board.points.has(board.open)))) board.open = nextUndecided(board)
}

function passes({ filter }, point) {
  if (filter in FILTERS) return !filter || [point.status, point.severity].includes(filter) || (filter === "major" && point.severity === "blocker")
  return point.who.some(({ name }) => `by ${name}` === filter)
}

// What she decided under a filter stays in sight, so that no row moves.
const shownIn = (board, group) => group.ids.map((id) => board.points.get(id))
  .filter((point) => passes(board, point) || point.id === board.open || board.decidedHere?.has(point.id))
const isFolded = (board, group) => group.folded !== board.unfolded.includes(group.key) && !group.ids.includes(board.open)
const inSight = (board) => board.groups.filter((group) => !isFolded(board, group)).flatMap((group) => shownIn(board, group))
const openIn = (board, key) => board.groups.filter((group) => group.key === key).flatMap((group) => shownIn(board, group)).filter((point) => point.status === "open")
const fixesOf = (board) => board.data.readOnly ? [] : openIn(board, "small").filter((point) => point.fix && point.rules.length === 1)

function nextUndecided(board, after) {
  const points = inSight(board), at = points.findIndex((point) => point.id === after) + 1
  const due = (point) => point.status === "open" || (point.status === "waiting" && point.answers.length)
  const next = [...points.slice(at), ...points.slice(0, at)].find((point) => due(point) && point.id !== after)
  const fixes = fixesOf(board)
  return fixes.length > 1 && fixes.includes(next) && !board.unticked.includes(next.id) ? FIXES : next?.id ?? null
}

function section(board, group) {
  const points = shownIn(board, group), folded = isFolded(board, group), listing = group.key === "small" && board.open === FIXES
  if (!points.length) return ""
  const together = {
    small: when(fixesOf(board).length > 1 && !listing, act("Review and accept", "fixes", "sd-quiet")),
    others: when(!board.data.readOnly && openIn(board, "others").length, act("Ask them", "askAll", "sd-quiet")),
  }
  const people = new Map(points.filter((point) => point.status === "waiting").map(({ decision: { who } }) => [who.toLowerCase(), who]))
  const links = when(group.key === "others" && board.asked, () => [...people.values()].map((who) => `<div class="sd-actions sd-person"><span>${esc(who)}</span>${linkButton(board, { person: who })}</div>`).join(""))
  const rows = points.filter((point) => !listing || !fixesOf(board).includes(point)).map((point) => row(board, point)).join("")
  return `<section class="sd-group" data-id="${group.key}" data-group="${group.key}"><header>
    <h3><button type="button" data-act="fold" aria-expanded="${!folded}">${esc(group.label)} (${points.length})</button></h3>${when(!folded, together[group.key] ?? "")}</header>
    ${when(!folded, () => `${when(listing, () => fixList(board))}<ul class="sd-rows">${rows}</ul>${links}`)}</section>`
}

function fixList(board) {
  const fixes = fixesOf(board), ticked = fixes.filter((point) => !board.unticked.includes(point.id)).length
  const items = fixes.map((point) => `<label class="sd-tick" data-id="${esc(point.id)}" data-point="${esc(point.id)}"><input type="checkbox" data-act="tick"${when(!board.unticked.includes(point.id), " checked")}>
    <span dir="auto"><b>${esc(point.title)}</b>${when(point.quotes.length, () => `<small>Now: “${esc(point.quotes.join("” … “"))}”</small>`)}<ins>${esc(proposal(point))}</ins></span></label>`)
  return `<div class="sd-fixes" data-open>${items.join("")}<div class="sd-actions">${when(ticked, act(`Accept ${plural(ticked, "fix", "fixes")}`, "acceptFixes", "sd-primary"))}${act("One at a time", "singly", "sd-quiet")}</div></div>`
}

function tools(board) {
  const names = new Set([...board.points.values()].flatMap((point) => point.who.map(({ name }) => name)))
  const choices = [...Object.entries(FILTERS), ...[...names].map((name) => [`by ${name}`, `Raised by ${name}`])]
  const filter = `<label class="sd-filter">Show <select data-act="filter">${choices.map(([value, label]) => `<option value="${esc(value)}"${when(value === board.filter, " selected")}>${esc(label)}</option>`).join("")}</select></label>`
  const hidden = board.groups.reduce((count, group) => count + group.ids.length - shownIn(board, group).length, 0)
  const help = `<div class="sd-panel sd-keys"><dl>${KEYS.map(([key, does]) => `<div><dt><kbd>${key}</kbd></dt><dd>${does}</dd></div>`).join("")}</dl>
    <label class="sd-tick"><input type="checkbox" data-act="keys"${when(!board.keysOff, " checked")}><span>Use these keys</span></label></div>`
  return `<div class="sd-tools">${when(board.points.size > 1, filter)}
    ${when(board.filter, `<span class="sd-chip sd-major">Filter on: ${hidden} hidden</span>${act("Clear", "clear", "sd-quiet")}`)}
    ${when(board.stale, act("Show the new order", "rearrange", "sd-quiet"))}<span class="sd-gap"></span>
    ${when(!board.data.readOnly, `${act("Add a point", "add", "sd-quiet")}${act("Keys", "help", "sd-quiet sd-wide-only", `aria-expanded="${Boolean(board.help)}"`)}`)}</div>${when(board.help, help)}`
}

const adding = ({ adding: { passage }, data }) => `<form class="sd-form sd-panel" ${named("add_own_point", { round_id: data.round, passage }, `add ${data.round}`)}>
  ${passage ? `<blockquote dir="auto">“${esc(passage.slice(0, 300))}”</blockquote>` : `<p class="sd-note">To tie it to a passage, select that in the spec first.</p>`}
  <label class="sd-field"><span>What is wrong or missing?</span><textarea name="text" rows="2" dir="auto"></textarea></label>
  <div class="sd-actions"><label class="sd-filter">How serious <select name="severity"><option value="blocker">Blocker</option><option value="major" selected>Major</option><option value="minor">Minor</option></select></label>
  <button class="sd-button sd-primary">Add</button>${act("Cancel", "cancel", "sd-quiet")}</div></form>`

function bar(board) {
  const due = [...board.points.values()].filter((point) => point.counts && !["fixed", "closed"].includes(point.status))
  const decided = due.filter((point) => point.status !== "open").length
  const unwritten = board.data.unwritten || pendingSince(board.data.tick).some((op) => STATUS_AFTER[op.args.kind] === "accepted")
  return when(due.length, `<div class="sd-bottom"><div class="sd-actions"><label>${decided} of ${due.length} decided<progress max="${due.length}" value="${decided}"></progress></label>
    <button type="button" class="sd-button ${when(unwritten, "sd-primary")}" ${named("update_spec", { round_id: board.data.round }, `update ${board.data.round}`)}>Update spec</button></div></div>`)
}

function openCard(board, id, mode = null) {
  Object.assign(board, { open: id, mode, begun: true, moved: true })
}

function decide(board, points, decision, remembered = true) {
  if (remembered) board.undoable.push(points.map((point) => [point.id, point.decision ?? { kind: "open" }]))
  for (const point of points) {
    const { kind, text = "", who = "", rewords = false } = typeof decision === "function" ? decision(point) : decision
    ;(board.decidedHere ??= new Set()).add(point.id)
    const args = { round_id: board.data.round, point_id: point.id, kind, text, who, rewords }
    send({ do: "decide_point", args, key: `${board.data.round} ${point.id}`, lasting: true })
  }
  board.points = withPending(board)
}

function moveOn(board, point) {
  const now = board.points.get(point.id)
  Object.assign(board, { last: point.id, said: `${WORDS[now.status] ?? "Undecided"}: ${point.title}` })
  openCard(board, conflictOf(board, now) ? point.id : nextUndecided(board, point.id))
}

const settle = (board, point, decision) => { decide(board, [point], decision); moveOn(board, point) }
// Going back to a kind of decision brings back what she had typed for it.
const earlier = (point, kind) => point.decision?.kind === kind ? point.decision : point.earlier[kind] ?? { kind }

function step(board, by) {
  const ids = inSight(board).map((point) => point.id), at = ids.indexOf(board.open === FIXES ? fixesOf(board)[0]?.id : board.open)
  openCard(board, ids[Math.max(0, Math.min(ids.length - 1, at + by))] ?? null)
}

const onPoint = {
  open: (board, point) => openCard(board, board.open === point.id ? null : point.id),
  accept(board, point) {
    if (!canAccept(board, point)) return
    const before = earlier(point, "accept"), hers = before.text && !point.rules.some((rule) => rule.text === before.text)
    if (!board.data.byHand) return settle(board, point, hers || before === point.decision ? before : { kind: "accept", text: point.fix ? "" : proposal(point) })
    if (hers && before !== point.decision) decide(board, [point], before)
    openCard(board, point.id, "accept")
  },
  pick(board, point, { at }) { if (point.rules[at] && !board.data.byHand) settle(board, point, { kind: "accept", text: point.rules[at].text }) },
  dismiss: (board, point) => settle(board, point, earlier(point, "dismiss")),
  ask: (board, point) => settle(board, point, earlier(point, "ask")),
  answer(board, point) {
    if (point.earlier.answer && point.decision?.kind !== "answer") decide(board, [point], point.earlier.answer)
    openCard(board, point.id, "answer")
  },
  reply: (board, point) => openCard(board, point.id, board.mode === "reply" ? null : "reply"),
  done(board, point) {
    if (point.status !== "accepted") return refusals.set(`${board.data.round} ${point.id}`, { text: "Write your wording first.", op: {} })
    board.undoable.push([[point.id, { kind: "open" }]])
    refusals.delete(`${board.data.round} ${point.id}`)
    moveOn(board, point)
  },
  use: (board, point, { at }) => settle(board, point, { kind: "answer", text: point.answers[at].text, who: point.answers[at].name }),
  undo(board, point) { decide(board, [point], { kind: "open" }); openCard(board, point.id) },
  reopen: (board, point) => onPoint.undo(board, point),
  keepThis(board, point) {
    const other = board.points.get(conflictOf(board, point).other)
    onPoint.undo(board, other)
  },
  keepBoth(board, point) { board.tolerated.push([point.id, conflictOf(board, point).other].sort().join()); moveOn(board, point) },
  tick(board, point) { board.unticked = toggled(board.unticked, point.id) },
}
const toggled = (items, item) => items.includes(item) ? items.filter((other) => other !== item) : [...items, item]

const onBoard = {
  fold(board, control) {
    const group = board.groups.find(({ key }) => key === control.closest("[data-group]").dataset.group)
    const holdsOpen = group.ids.includes(board.open) || (group.key === "small" && board.open === FIXES)
    if (holdsOpen) Object.assign(board, { open: null, begun: true })
    if (!holdsOpen || !isFolded(board, group)) board.unfolded = toggled(board.unfolded, group.key)
  },
  fixes: (board) => openCard(board, FIXES),
  singly(board) { board.unticked = fixesOf(board).map((point) => point.id); openCard(board, board.unticked[0]) },
  acceptFixes(board) {
    const ticked = fixesOf(board).filter((point) => !board.unticked.includes(point.id))
    decide(board, ticked, { kind: "accept" })
    Object.assign(board, { last: null, said: `${plural(ticked.length, "fix", "fixes")} accepted` })
    openCard(board, fixesOf(board)[0]?.id ?? nextUndecided(board, ticked.at(-1)?.id))
  },
  askAll(board) {
    const points = openIn(board, "others")
    decide(board, points, (point) => earlier(point, "ask"))
    Object.assign(board, { asked: true, last: null, said: `${plural(points.length, "question")} now waiting` })
    if (points.some((point) => point.id === board.open)) openCard(board, nextUndecided(board))
  },
  undoLast(board) {
    const before = new Map(board.undoable.pop())
    if (!before.size) return
    decide(board, [...before.keys()].map((id) => board.points.get(id)), (point) => before.get(point.id), false)
    board.said = "Undone"
    openCard(board, before.keys().next().value)
  },
  filter(board, control) {
    Object.assign(board, { filter: control.value ?? "", decidedHere: null, open: null, begun: true })
    board.open = nextUndecided(board)
  },
  clear: (board) => onBoard.filter(board, {}),
  rearrange: (board) => Object.assign(board, { groups: null, moved: true }),
  help: (board) => { board.help = !board.help },
  keys: (board) => { board.keysOff = !board.keysOff },
  add(board) { Object.assign(board, { adding: { passage: selected(board) }, begun: true, moved: "form" }) },
  cancel: (board) => { board.adding = null },
}

const boardOf = (node) => [viewOf(node)].find((view) => view?.data.kind === "board")
const shownBoard = () => shownViews().find((view) => view.data.kind === "board" && view.root.offsetParent)

function perform(board, control) {
  const name = control.dataset.act, point = board.points.get(control.closest("[data-point]")?.dataset.point)
  if (name in onPoint) onPoint[name](board, point, control.dataset)
  else onBoard[name](board, control)
  redraw()
}

listen("click", (event) => {
  const board = boardOf(event.target), control = event.target.closest("button[data-act]"), mark = event.target.closest("mark[data-points]")
  // The second half of a double click would land on whatever has taken the first one's place.
  if (board && control && event.detail < 2) perform(board, control)
  else if (board && mark && !selected(board)) { openCard(board, mark.dataset.points.split(" ")[0]); redraw() }
})
listen("change", ({ target }) => { if (boardOf(target) && target.dataset.act) perform(boardOf(target), target) })
listen("input", ({ target }) => { if (boardOf(target)) boardOf(target).begun = true })
listen("mousedown", (event) => { if (event.target.matches("[data-act=add]")) event.preventDefault() })  // It keeps the selection.

document.addEventListener("keydown", (event) => {
  const board = shownBoard(), key = event.key.toLowerCase()
  if (!board || event.ctrlKey || event.metaKey || event.altKey || event.target.closest?.("dialog, [role=dialog]")) return
  if (event.target.matches?.("textarea, select, input:not([type=checkbox])")) {
    if (key !== "escape" || !boardOf(event.target)) return
    saveTyping()
    openCard(board, board.open)
  } else if (board.keysOff) return
  else if (key === "j" || key === "k") step(board, key === "j" ? 1 : -1)
  else if (board.data.readOnly || (event.repeat && key !== "?")) return
  else if (key === "?") onBoard.help(board)
  else if (key === "u") onBoard.undoLast(board)
  else if (key === "a" && board.open === FIXES) onBoard.acceptFixes(board)
  else {
    const name = { a: "accept", d: "dismiss", e: "answer", s: "ask" }[key] ?? when(/^[1-9]$/.test(key), "pick"), point = board.points.get(board.open)
    if (!name || !point || ["fixed", "closed"].includes(point.status)) return
    onPoint[name](board, point, { at: key - 1 })
  }
  event.preventDefault()
  event.stopPropagation()
  redraw()
}, true)

function selected(board) {
  const selection = getSelection()
  return board.root.querySelector(".sd-pane").contains(selection.anchorNode) ? selection.toString().trim() : ""
}

document.addEventListener("selectionchange", () => {
  const board = shownBoard(), button = board?.root.querySelector(".sd-on-selection")
  if (!button) return
  button.hidden = !selected(board)
  if (!button.hidden) button.style.top = `${getSelection().getRangeAt(0).getBoundingClientRect().bottom - button.parentElement.getBoundingClientRect().top + 6}px`
})

afterDrawing.push((board) => {
  if (board.data.kind !== "board") return
  const pane = board.root.querySelector(".sd-pane"), fresh = pane.spec !== board.data.spec
  if (fresh) pane.innerHTML = `<div class="sd-spec">${pane.spec = board.data.spec}${when(!board.data.readOnly, act("Add a point", "add", "sd-primary sd-on-selection", "hidden"))}</div>`
  const chosen = board.open === FIXES ? fixesOf(board).map((point) => point.id) : [board.open]
  const blockOf = (mark) => mark.closest("li, td, th, p, pre, h1, h2, h3, h4, h5, h6"), dotted = new Set()
  const marks = [...pane.querySelectorAll("mark")]
  for (const mark of marks) {
    const points = mark.dataset.points.split(" ").map((id) => board.points.get(id)).filter(Boolean), own = points.find((point) => chosen.includes(point.id))
    mark.classList.toggle("sd-chosen", Boolean(own))
    if (own) mark.style.setProperty("--who", own.who[0].color)
    if (points.some((point) => ["open", "waiting"].includes(point.status))) dotted.add(blockOf(mark))
  }
  for (const block of new Set(marks.map(blockOf))) block?.classList.toggle("sd-dotted", dotted.has(block))
  const first = pane.querySelector(".sd-chosen")
  if (first && (fresh || pane.shows !== board.open)) {
    const offset = first.getBoundingClientRect().top - pane.getBoundingClientRect().top
    if (offset < 0 || offset > Math.min(pane.clientHeight, innerHeight - pane.getBoundingClientRect().top) * 0.6) pane.scrollBy({ top: offset - pane.clientHeight / 5 })
  }
  pane.shows = board.open
  if (!board.moved) return
  const card = board.root.querySelector(board.moved === "form" ? ".sd-list > form" : "[data-open]")
  const target = (board.mode || board.moved === "form" ? card?.querySelector("textarea") : null) ?? card?.querySelector(".sd-head, .sd-primary")
  board.moved = false
  ;(target ?? board.root.querySelector(".sd-bottom button"))?.focus({ preventScroll: true })
  target?.setSelectionRange?.(target.value.length, target.value.length)
  for (const part of [card, target]) part?.scrollIntoView({ block: "nearest" })  // A card may be taller than a phone.
})
