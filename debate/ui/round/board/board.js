// The board: groups of one-line rows, with one card open.
import { action, counted, html, Markup } from "../../desk/html.js"
import { kinds, listen, respond, viewOf } from "../../desk/views.js"
import { onBoard, onPoint } from "./actions.js"
import { button, linkButton, row } from "./card.js"
import { KEYS, stopTyping } from "./keys.js"
import { boardOf, DEFAULTS, shownBoard } from "./state.js"

/**
 * @typedef {import("./state.js").Board} Board
 * @typedef {import("./state.js").Group} Group
 */

const FILTERS = {
  "": "Everything",
  open: "Undecided",
  waiting: "Waiting",
  blocker: "Blockers",
  major: "Blockers and major",
}

kinds.board = {
  render(view) {
    const board = boardOf(view)
    board.update()
    const list = board.groups.flatMap((group) => (board.shownIn(group).length ? [section(board, group)] : []))
    return html`<div class="sd-list" ${board.data.live && "data-live"}>${tools(board)}${addForm(board)}
      ${list.length ? list : html`<p class="sd-note sd-empty">${board.data.ifEmpty}</p>`}</div>
      ${!board.data.readOnly && bar(board)}<p class="sd-unseen" aria-live="polite">${board.said}</p>`
  },
  afterPaint: (view) => moveFocus(boardOf(view)),
}

/** @param {Board} board @param {Group} group */
function section(board, group) {
  const [points, folded] = [board.shownIn(group), board.isFolded(group)]
  const listing = group.key === "default" && board.open === DEFAULTS
  const rows = points.filter((point) => !listing || !board.read.some(({ id }) => id === point.id))
  const left = board.undecidedIn(group.key).length
  return html`<section class="sd-group" data-id="${group.key}" data-group="${group.key}"><header>
    <h3><button type="button" data-act="fold" data-at="${group.key}"
      aria-expanded="${String(!folded)}">${group.label} (${points.length})</button></h3>
    ${group.key === "default" && !left && html`<span class="sd-state">✓ All decided</span>`}
    ${!board.data.readOnly && !listing && together(board, group)}</header>
    ${listing && defaultsList(board)}
    ${!folded && html`<ul class="sd-rows">${rows.map((point) => row(board, point))}</ul>`}
    ${group.key === "others" && !folded && !board.data.readOnly && people(board, group)}</section>`
}

/** @param {Board} board @param {Group} group */
function together(board, group) {
  if (group.key === "default")
    return board.defaults.length > 0 && button("Look through and accept", "defaults", "sd-quiet")
  const ids = group.key === "others" ? board.undecidedIn("others").map(({ id }) => id) : []
  return ids.length > 0 && button("Ask them", "askAll", "sd-quiet", html`data-at="${ids.join(" ")}"`)
}

/** @param {Board} board @param {Group} group */
function people(board, group) {
  const names = board
    .shownIn(group)
    .flatMap(({ status, decision }) => (status === "waiting" && decision ? [decision.who] : []))
  return [...new Map(names.map((name) => [name.toLowerCase(), name])).values()].map(
    (person) => html`<div class="sd-actions sd-person"><span>${person}</span>${linkButton(board, { person })}</div>`,
  )
}

/** @param {Board} board */
function defaultsList(board) {
  const lines = board.read.map(
    ({ id, title, choices }) => html`<div class="sd-default" data-id="${id}" data-point="${id}">
      <label class="sd-tick" data-at="${id}"><input type="checkbox" data-act="tick" aria-label="${choices.accept.text}"
        ${!board.unticked.includes(id) && "checked"}></label>
      <button type="button" data-act="open" dir="auto" title="${title}">${choices.accept.text}${clash(board, id, choices.accept.text)}</button></div>`,
  )
  const accept = button(`Accept ${counted(board.ticked.length, "default")}`, "acceptDefaults", "sd-primary")
  return html`<div class="sd-defaults" data-open tabindex="-1">
    <p class="sd-note">Untick any rule that you would not take, or click it to see why it is here.</p>
    ${lines}<div class="sd-actions">${board.ticked.length > 0 && accept}</div></div>`
}

/** A default may conflict with an option that she has just taken.
 * @param {Board} board @param {string} id @param {string} text */
function clash(board, id, text) {
  const against = board.points.get(id)?.rules.find((rule) => rule.text === text)?.against
  return against && html` <small class="sd-against">${against}</small>`
}

/** @param {Board} board */
function tools(board) {
  const names = new Set([...board.points.values()].flatMap((point) => point.who.map(({ name }) => name)))
  const options = [...Object.entries(FILTERS), ...[...names].map((name) => [`by ${name}`, `Raised by ${name}`])].map(
    ([value, label]) => html`<option value="${value}" ${value === board.filter && "selected"}>${label}</option>`,
  )
  const hidden = board.groups.reduce((count, group) => count + group.ids.length - board.shownIn(group).length, 0)
  const keys = KEYS.map(([key, does]) => html`<div><dt><kbd>${key}</kbd></dt><dd>${does}</dd></div>`)
  const help = html`<div class="sd-panel sd-keys"><dl>${keys}</dl><label class="sd-tick">
    <input type="checkbox" data-act="keys" ${!board.keysOff && "checked"}><span>Use these keys</span></label></div>`
  return html`<div class="sd-tools">
    ${board.points.size > 1 && html`<label class="sd-filter">Show <select data-act="filter">${options}</select></label>`}
    ${board.filter && html`<span class="sd-chip sd-major">Filter on: ${hidden} hidden</span>${button("Clear", "filter", "sd-quiet")}`}
    ${board.stale && button("Show the new order", "rearrange", "sd-quiet")}<span class="sd-gap"></span>
    ${!board.data.readOnly && button("Add a point", "add", "sd-quiet")}
    ${!board.data.readOnly && button("Keys", "help", "sd-quiet sd-wide-only", html`aria-expanded="${String(board.help)}"`)}
    </div>${board.help && help}`
}

/** @param {Board} board */
function addForm({ adding, data }) {
  if (!adding) return ""
  const about = adding.passage
    ? html`<blockquote dir="auto">“${adding.passage.slice(0, 300)}”</blockquote>`
    : html`<p class="sd-note">To tie it to a passage, select that in the spec first.</p>`
  const adds = action("add_own_point", { round_id: data.round, passage: adding.passage }, `add ${data.round}`)
  return html`<form class="sd-form sd-panel" ${adds}>${about}
    <label class="sd-field"><span>What is wrong or missing?</span><textarea name="text" rows="2" dir="auto"></textarea></label>
    <div class="sd-actions"><label class="sd-filter">How serious <select name="severity">
      <option value="blocker">Blocker</option><option value="major" selected>Major</option><option value="minor">Minor</option>
    </select></label><button class="sd-button sd-primary">Add</button>${button("Cancel", "cancel", "sd-quiet")}</div></form>`
}

/** @param {Board} board */
function bar(board) {
  const points = [...board.points.values()].filter((point) => point.counts)
  const decided = points.filter((point) => board.data.decided.includes(point.status)).length
  const waiting = points.filter((point) => point.status === "waiting").length
  const count = html`<label tabindex="-1">${decided} of ${points.length} decided${waiting > 0 && `, ${waiting} waiting`}
    <progress max="${points.length}" value="${decided}"></progress></label>`
  return html`<div class="sd-bottom"><div class="sd-actions">${new Markup(board.data.buttons)}${points.length > 0 && count}</div></div>`
}

/** Only ever after an action of hers. It never lands on a button that costs money. @param {Board} board */
function moveFocus(board) {
  if (!board.focus) return
  /** @type {(selector: string) => HTMLElement | null} */
  const find = (selector) => board.view.root.querySelector(selector)
  const place = board.focus === "form" ? ".sd-list > form" : "[data-open]"
  const box = board.mode || board.focus === "form" ? find(`${place} textarea`) : null
  const target = box ?? find(`${place} .sd-head, .sd-defaults`)
  board.focus = null
  stopTyping()
  ;(target ?? find(".sd-bottom label"))?.focus({ preventScroll: true })
  if (box instanceof HTMLTextAreaElement) box.setSelectionRange(box.value.length, box.value.length)
  for (const part of [find(place), target]) part?.scrollIntoView({ block: "nearest" }) // A card may outgrow a phone.
}

/** @param {HTMLElement} control */
function perform(control) {
  const [view, name] = [viewOf(control), control.dataset.act ?? ""]
  const board = view?.data.kind === "board" ? boardOf(view) : shownBoard()
  const point = board?.points.get(control.closest("[data-point]")?.getAttribute("data-point") ?? "")
  if (board && point && name in onPoint) onPoint[name](board, point, Number(control.dataset.at))
  else if (board) onBoard[name]?.(board, control)
  respond()
}

listen("click", (target, event) => {
  const control = /** @type {HTMLElement | null} */ (target.closest("button[data-act]"))
  // The second half of a double click would land on whatever has taken the first one's place.
  if (control && event.detail < 2) perform(control)
})
listen("click", (target) => target.closest("[data-do=start_step]") && shownBoard()?.makeWayForTests())
listen("change", (target) => target.dataset.act && perform(target))
listen("input", (target) => {
  const view = viewOf(target)
  if (view?.data.kind === "board") boardOf(view).begun = true
})
listen("mousedown", (target, event) => target.matches("[data-act=add]") && event.preventDefault()) // Keeps the selection.
listen("sent", (_, event) => {
  const [board, form] = [shownBoard(), String(event.detail).split(" ")[0]]
  if (!board) return
  if (form === "add") Object.assign(board, { adding: null, expectsOwn: true })
  if (form === "reply" && board.mode === "reply") board.mode = null
})
