// The HTML of one point: a row, and under it the card if it is open.
import { addressOf } from "../../desk/files.js"
import { action, html, Markup } from "../../desk/html.js"
import { asRead, rulesOf } from "./actions.js"

/**
 * @typedef {import("./state.js").Board} Board
 * @typedef {import("./state.js").Point} Point
 * @typedef {import("./state.js").Line} Line
 */

/** @type {Record<string, string>} */
const SIGNS = { accepted: "✓", dismissed: "✕", waiting: "…", fixed: "✓", closed: "–" }
/** @type {Map<string, string>} */
const pictures = new Map()

/** @param {{round: string, jpegs: Record<string, string>}} sent */
export function hearPictures({ round, jpegs }) {
  for (const [number, jpeg] of Object.entries(jpegs)) {
    if (!pictures.has(`${round} ${number}`)) pictures.set(`${round} ${number}`, addressOf(jpeg, "image/jpeg"))
  }
}

/** @param {string} label @param {string} name in `actions.js` @param {string} look @param {Markup} [more] */
export const button = (label, name, look = "", more = undefined) =>
  html`<button type="button" class="sd-button ${look}" data-act="${name}" data-id="${name}" ${more}>${label}</button>`

/** @param {Line} line @param {string} look */
const line = ({ label, text, color }, look = "sd-note") =>
  html`<p class="sd-line ${color ? "sd-added" : look}" ${color && html`style="--who:${color}"`}><b>${label}</b> ${text}</p>`

/** A card's button names the point and not the person, whose name she may still be typing.
 * @param {Board} board @param {object} args */
export function linkButton(board, args) {
  const given = JSON.stringify(args)
  return html`<button type="button" class="sd-button" data-copy data-file="link" data-args="${given}"
    data-key="link ${board.data.round} ${given}">Copy link</button>`
}

/** @param {Board} board @param {Point} point */
export function row(board, point) {
  const open = board.open === point.id
  const { title, severity } = open ? asRead(board, point) : point
  const last = !open && board.last === point.id && point.decision && !point.sorting && !board.data.readOnly
  const waits = point.status === "waiting" && `Waits on ${point.decision?.who}`
  return html`<li class="sd-point" data-point="${point.id}" data-status="${point.status}" style="--who:${point.who[0].color}"
    ${point.status !== "open" && "data-decided"} ${open && "data-open"} data-key="${board.data.round} ${point.id}">
    <h4><button type="button" class="sd-head" data-act="open" aria-expanded="${String(open)}">
      <span class="sd-sign" aria-hidden="true">${SIGNS[point.status]}</span>
      <span class="sd-chip sd-${severity}">${severity[0].toUpperCase() + severity.slice(1)}</span>
      <span class="sd-what" dir="auto">${(!open && point.outcome) || title}</span>
      <span class="sd-state">${point.sorting ? "Sorting the answer…" : point.state || waits || board.data.words[point.status]}</span>
    </button></h4>
    ${open && card(board, point)}
    ${last && html`<div class="sd-after">${afterwards(board, point)}${button("Undo", "undo", "sd-quiet")}</div>`}</li>`
}

/** All above its buttons stays as she read it. What has come since goes below them.
 * @param {Board} board @param {Point} point */
function card(board, point) {
  const read = asRead(board, point)
  const settled = board.data.settled.includes(read.status)
  const rules = rulesOf(board, point).map((_, at) => rule(board, point, at))
  const news = point.lines.filter(
    ({ label, text }) => !read.lines.some((old) => old.label === label && old.text === text),
  )
  const buttons = settled ? html`<div class="sd-actions">${button("Reopen", "undo")}</div>` : controls(board, point)
  const who = point.who.map(
    ({ name, color }) => html`<span class="sd-chip sd-who" style="--who:${color}">${name}</span>`,
  )
  return html`<div class="sd-body" dir="auto">
    ${read.why && html`<p class="sd-why">${read.why}</p>`}
    <div class="sd-quotes">${read.quotes.map((quote) => html`<blockquote>“${quote}”</blockquote>`)}</div>
    ${read.cited.map((cited) => citation(board, cited))}
    ${read.pictures.map((number) => picture(board, number))}
    ${read.lines.map((said) => line(said))}
    <div class="sd-rules" role="group" aria-label="Options">${!settled && rules.slice(0, read.rules.length)}</div>
    ${board.data.readOnly ? decided(board, point) : buttons}
    <div class="sd-since">${point.exchanges.map((said) => line(said, "sd-said"))}${news.map((said) => line(said))}
      <div class="sd-rules">${!settled && rules.slice(read.rules.length)}</div></div>
    <div class="sd-chips sd-foot">${who}<span class="sd-aside">${point.facts}</span></div></div>`
}

/** Only she can open the document. @param {Board} board @param {Point["cited"][number]} cited */
function citation(board, { document, quote, shown }) {
  const words = html`<b>${document}</b> “${shown}”`
  if (!board.data.hers) return html`<blockquote class="sd-cited">${words}</blockquote>`
  const opens = action("show_passage", { round_id: board.data.round, document, quote }, `passage ${document} ${quote}`)
  return html`<blockquote class="sd-cited"><button type="button" ${opens}>${words}</button></blockquote>`
}

/** @param {Board} board @param {number} number */
function picture(board, number) {
  const address = pictures.get(`${board.data.round} ${number}`)
  const image = html`<img class="sd-picture" alt="Picture ${number} of the spec" src="${address}">`
  return address && html`<a href="${address}" target="_blank" title="Open it full size">${image}</a>`
}

/** @param {Board} board @param {Point} point */
function decided(board, { decision, status, outcome }) {
  if (!decision) return ""
  const label = status === "waiting" ? "Waiting on:" : `${board.data.words[status]}:`
  const text = status === "waiting" ? decision.who : outcome || decision.text || "no reason given."
  return line({ label, text, color: "" }, "sd-said")
}

/** @param {Board} board @param {Point} point @param {number} at */
function rule(board, point, at) {
  const rules = rulesOf(board, point)
  const { text, note, color } = rules[at]
  const now = point.rules.find((other) => other.text === text)
  const taken = text === asRead(board, point).choices.accept?.text
  if (board.data.byHand) return line({ label: "What to do:", text, color: "" }, "sd-fix")
  const inner = html`<kbd>${at + 1}</kbd><span>${text}<small>${now ? note : "No longer proposed"}</small>
    ${now?.against && html`<small class="sd-against">${now.against}</small>`}</span>`
  const look = html`class="sd-rule" ${taken && "data-recommended"} ${color && html`style="--who:${color}" data-by`}`
  if (board.data.readOnly) return html`<div ${look}>${inner}</div>`
  return html`<button type="button" ${look} data-act="pick" data-at="${at}"
    aria-pressed="${String(point.wording === text)}">${inner}</button>`
}

/** @param {Board} board @param {Point} point */
function controls(board, point) {
  if (point.sorting)
    return html`<p class="sd-thinking" role="status">Sorting the answer. Anything else that it asks for gets a card.</p>`
  const kind = board.mode && board.mode in point.boxes ? board.mode : point.decision?.kind
  /** @type {(label: string, name: string, look?: string) => Markup} */
  const choice = (label, name, look = "") =>
    button(label, name, kind ? "" : look, html`aria-pressed="${String(kind === name)}"`)
  const replying = html`aria-expanded="${String(board.mode === "reply")}"`
  const answers = point.answers.map((_, at) => answer(board, point, at))
  return html`<div class="sd-actions">${asRead(board, point).choices.accept && choice("Accept", "accept", "sd-primary")}
    ${choice("Dismiss", "dismiss")}${choice("Answer", "answer")}${choice("Ask someone", "ask")}
    ${point.canReply && !point.decision && button("Reply", "reply", "sd-quiet", replying)}
    ${point.decision && button("Undo", "undo", "sd-quiet")}${new Markup(point.extra)}</div>
    <div class="sd-more">${more(board, point, kind)}</div>${point.status === "waiting" && answers}${rival(board, point)}`
}

/** @param {Board} board @param {Point} point @param {number} at */
function answer(board, point, at) {
  const { name, text } = point.answers[at]
  const args = { round_id: board.data.round, point_id: point.id, text, name }
  const discards = action("discard_answer", args, `discard ${JSON.stringify(args)}`)
  return html`<div class="sd-answer">${line({ label: `${name} answered:`, text, color: "" }, "")}
    ${button("Use this", "use", "sd-primary", html`data-at="${at}"`)}
    <button type="button" class="sd-button sd-quiet" ${discards}>Discard</button></div>`
}

/** The box under the buttons. @param {Board} board @param {Point} point @param {string} [kind] */
function more(board, point, kind = "") {
  if (board.mode === "reply") return replyForm(board, point)
  const box = asRead(board, point).boxes[kind]
  if (!box) return point.decision && afterwards(board, point)
  const hers = point.decision?.kind === kind && point.decision.text ? point.decision : null
  const args = { kind, rewords: hers ? hers.rewords : box.rewords, who: hers?.who ?? "" }
  const label = args.who ? `The answer from ${args.who}` : box.label
  return html`${decisionBox(board, point, label, "text", hers?.text ?? box.text, args)}
    ${board.mode && html`<div class="sd-actions">${button("Done", "done", "sd-primary")}</div>`}`
}

/** @param {Board} board @param {Point} point */
function replyForm(board, point) {
  if (board.data.noReply) return html`<p class="sd-caution" role="status">${board.data.noReply}</p>`
  const args = { round_id: board.data.round, point_id: point.id }
  return html`<form class="sd-form" ${action("reply_on_card", args, `reply ${board.data.round} ${point.id}`)}>
    <label class="sd-field"><span>Reply to ${point.who[0].name}</span><textarea name="text" rows="2" dir="auto"></textarea></label>
    <div class="sd-actions"><button class="sd-button sd-primary">Send reply</button></div></form>`
}

/** A box that saves its text as the argument `field` of this decision.
 * @param {Board} board @param {Point} point @param {string} label @param {string} field @param {string} text
 * @param {{kind: string}} decision */
function decisionBox(board, point, label, field, text, decision) {
  const args = { round_id: board.data.round, point_id: point.id, seen: point.wording, ...decision }
  const key = `${board.data.round} ${point.id} ${decision.kind} ${field}`
  const saves = html`${action("decide_point", args, key)} data-as="${field}" dir="auto"`
  const control =
    decision.kind in point.boxes
      ? html`<textarea rows="2" ${saves}>\n${text}</textarea>`
      : html`<input type="text" value="${text}" ${saves}>`
  return html`<label class="sd-field"><span>${label}</span>${control}</label>`
}

/** What follows Ask someone or Dismiss. It stays under the row that she decided last.
 * @param {Board} board @param {Point} point */
function afterwards(board, point) {
  const { kind = "", text = "", who = "" } = point.decision ?? {}
  if (kind === "ask") {
    const name = decisionBox(board, point, "Waiting on", "who", who, { kind })
    return html`<div class="sd-inline">${name}${linkButton(board, { point_id: point.id })}</div>`
  }
  if (kind !== "dismiss") return ""
  const args = { round_id: board.data.round, point_id: point.id }
  const remember = html`<label class="sd-tick"><input type="checkbox" data-as="wanted" ${point.remembered && "checked"}
    ${action("remember_dismissal", args, `remember ${board.data.round} ${point.id}`)}><span>Remember for future specs</span></label>`
  return [decisionBox(board, point, "Reason (optional)", "text", text, { kind }), board.data.remembers && remember]
}

/** @param {Board} board @param {Point} point */
function rival(board, point) {
  if (!point.rival || !point.decision) return ""
  const here = { round_id: board.data.round, point_id: point.id }
  /** @type {(label: string, choice: object) => Markup} */
  const keep = (label, choice) => html`<button type="button" class="sd-button"
    ${action("decide_point", { ...here, ...choice }, `${label} ${point.id}`)}>${label}</button>`
  return html`<div class="sd-caution" role="alert">${line({ label: "Another tab decided:", text: point.rival, color: "" }, "")}
    <div class="sd-actions">${keep("Keep mine", point.decision)}${keep("Use that instead", { kind: "answer", text: point.rival })}</div></div>`
}
