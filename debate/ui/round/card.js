// The HTML of one point: a row, and under it the card if it is open.
const WORDS = { accepted: "Accepted", dismissed: "Dismissed", waiting: "Waiting", fixed: "Fixed", closed: "Set aside" }
const SIGNS = { accepted: "✓", dismissed: "✕", waiting: "…", fixed: "✓", closed: "–" }
const when = (wanted, html) => wanted ? (typeof html === "function" ? html() : html) : ""
const capital = (word) => word[0].toUpperCase() + word.slice(1)
const plural = (count, noun, many = `${noun}s`) => `${count} ${count === 1 ? noun : many}`
const line = (label, text, look = "", color = "") =>
  `<p class="sd-line ${look}"${when(color, ` style="--who:${esc(color)}"`)}><b>${esc(label)}</b> ${esc(text)}</p>`
const act = (label, name, look = "", more = "") => `<button type="button" class="sd-button ${look}" data-act="${name}" data-id="${name}" ${more}>${label}</button>`
const named = (name, args, key) => `data-do="${name}" data-args="${esc(JSON.stringify(args))}" data-key="${esc(key)}"`

const proposal = (point) => point.rules.find((rule) => rule.recommended)?.text ?? ""
const resolution = (point) => point.status === "accepted" ? point.decision.text || proposal(point) : ""
const canAccept = (board, point) => board.data.byHand ? !point.question : Boolean(proposal(point))

const pictures = new Map()
const picture = (board, number, address = pictures.get(`${board.data.round} ${number}`)) =>
  when(address, `<a href="${address}" target="_blank" title="Open it full size"><img class="sd-picture" alt="Picture ${number} of the spec" src="${address}"></a>`)

function hearPictures({ round, jpegs }) {
  const fresh = Object.keys(jpegs).filter((number) => !pictures.has(`${round} ${number}`))
  for (const number of fresh) pictures.set(`${round} ${number}`, addressOf(jpegs[number], "image/jpeg"))
  if (fresh.length) redraw()
}

// A box that saves its text as this decision.
function decisionBox(board, point, label, text, field, args, hint = "") {
  const key = `${board.data.round} ${point.id} ${args.kind} ${field}`
  const saves = `${named("decide_point", { round_id: board.data.round, point_id: point.id, ...args }, key)} data-as="${field}" placeholder="${esc(hint)}" dir="auto"`
  const control = field === "who" || args.kind === "dismiss" ? `<input type="text" value="${esc(text)}" ${saves}>` : `<textarea rows="2" ${saves}>\n${esc(text)}</textarea>`
  return `<label class="sd-field"><span>${esc(label)}</span>${control}</label>`
}

// A card's button names the point and not the person, whose name she may still be typing.
function linkButton(board, args) {
  const given = esc(JSON.stringify(args))
  return `<button type="button" class="sd-button" data-copy data-file="link" data-args="${given}" data-key="link ${board.data.round} ${given}">Copy link</button>`
}

// What follows a decision. It also stays under the row that she decided last.
function afterwards(board, point) {
  const { kind, text, who } = point.decision
  if (kind === "ask")
    return `<div class="sd-inline">${decisionBox(board, point, "Waiting on", who, "who", { kind })}${linkButton(board, { point_id: point.id })}</div>`
  if (kind !== "dismiss") return ""
  const args = { round_id: board.data.round, point_id: point.id }
  const remember = `<label class="sd-tick"><input type="checkbox" ${named("remember_dismissal", args, `remember ${board.data.round} ${point.id}`)} data-as="wanted"${when(point.remembered, " checked")}><span>Remember for future specs</span></label>`
  return decisionBox(board, point, "Reason (optional)", text, "text", { kind }, "Later rounds will know it") + when(board.data.remembers, remember)
}

function row(board, point) {
  const open = board.open === point.id, decided = point.status !== "open"
  const state = conflictOf(board, point) ? "Conflict" : point.answers.length && point.status === "waiting" ? `${point.answers.at(-1).name} answered`
    : point.status === "waiting" ? `Waits on ${point.decision.who}` : WORDS[point.status] ?? (point.commenter || when(point.group === "others", point.role))
  const head = `<button type="button" class="sd-head" data-act="open" aria-expanded="${open}">
    <span class="sd-sign" aria-hidden="true">${SIGNS[point.status] ?? ""}</span>
    <span class="sd-chip sd-${point.severity}">${capital(point.severity)}</span>
    <span class="sd-what" dir="auto">${esc(point.title)}</span>
    <span class="sd-state">${esc(state)}</span></button>`
  const last = when(!open && board.last === point.id && point.decision && !board.data.readOnly, () => `<div class="sd-after">${afterwards(board, point)}${act("Undo", "undo", "sd-quiet")}</div>`)
  return `<li class="sd-point" data-id="${esc(point.id)}" data-point="${esc(point.id)}" data-status="${point.status}" style="--who:${esc(point.who[0].color)}"
    ${when(decided, "data-decided")} ${when(open, "data-open")} data-key="${esc(`${board.data.round} ${point.id}`)}"><h4>${head}</h4>${open ? card(board, point) : last}</li>`
}

function card(board, point) {
  const settled = ["fixed", "closed"].includes(point.status)
  const who = point.who.map(({ name, color }) => `<span class="sd-chip sd-who" style="--who:${esc(color)}">${esc(name)}</span>`).join("")
  return `<div class="sd-body" dir="auto">
    ${when(point.why, `<p class="sd-why">${esc(point.why)}</p>`)}
    <div class="sd-quotes">${point.quotes.map((quote) => `<blockquote>“${esc(quote)}”</blockquote>`).join("")}</div>
    ${point.pictures.map((number) => picture(board, number)).join("")}
    ${point.lines.map(([label, text, color]) => line(label, text, color ? "sd-added" : "sd-note", color)).join("")}
    ${when(point.question, () => line(point.role ? `Question for ${point.role}:` : "Question:", point.question))}
    ${when(!settled, () => rules(board, point))}
    ${point.exchanges.map(([label, text]) => line(label, text, "sd-said")).join("")}
    ${board.data.readOnly ? decided(point) : settled ? `<div class="sd-actions">${act("Reopen", "reopen")}</div>` : controls(board, point)}
    <div class="sd-chips sd-foot">${who}<span class="sd-aside">${esc(point.facts)}</span></div></div>`
}

const decided = ({ decision, status, outcome }) => when(decision, () =>
  line(status === "waiting" ? "Waiting on:" : `${WORDS[status]}:`, status === "waiting" ? decision.who : outcome || decision.text || "no reason given.", "sd-said"))

function rules(board, point) {
  if (point.rules.length < 2 && (board.data.byHand || point.fix))
    return point.rules.map((rule) => line(board.data.byHand ? "What to do:" : "Fix:", rule.text, "sd-fix")).join("")
  const items = point.rules.map((rule, at) => {
    const against = point.clashes.filter((clash) => clash.rule === rule.text && resolution(board.points.get(clash.other) ?? {}) === clash.other_rule)
    const notes = [when(rule.recommended, "Recommended"), when(rule.by, `From ${rule.by}`), rule.consequence].filter(Boolean).join(" · ")
    const inner = `<kbd>${at + 1}</kbd><span>${esc(rule.text)}<small>${esc(notes)}</small>${against.map((clash) => `<small class="sd-against">Conflicts with what you accepted on “${esc(board.points.get(clash.other).title)}”</small>`).join("")}</span>`
    const look = `class="sd-rule" ${when(rule.recommended, "data-recommended")} ${when(rule.color, `style="--who:${esc(rule.color)}" data-by`)}`
    return board.data.readOnly ? `<div ${look}>${inner}</div>` : `<button type="button" ${look} data-act="pick" data-at="${at}" aria-pressed="${resolution(point) === rule.text}">${inner}</button>`
  })
  return when(items.length, `<div class="sd-rules" role="group" aria-label="Options">${items.join("")}</div>`)
}

function controls(board, point) {
  const kind = board.mode === "answer" || board.mode === "accept" ? board.mode : point.decision?.kind
  const choice = (label, name, look = "") => act(label, name, kind ? "" : look, `aria-pressed="${kind === name}"`)
  const buttons = [
    when(canAccept(board, point), choice("Accept", "accept", "sd-primary")), choice("Dismiss", "dismiss"), choice("Answer", "answer"), choice("Ask someone", "ask"),
    when(point.canReply && !point.decision, act("Reply", "reply", "sd-quiet", `aria-expanded="${board.mode === "reply"}"`)),
    when(point.decision, act("Undo", "undo", "sd-quiet")),
  ]
  return `${conflict(board, point)}${answers(point)}<div class="sd-actions">${buttons.join("")}${point.extra}</div><div class="sd-more">${more(board, point, kind)}</div>`
}

function more(board, point, kind) {
  const { text = "", who = "" } = kind && point.decision?.kind === kind ? point.decision : {}
  const done = `<div class="sd-actions">${act("Done", "done", "sd-primary")}</div>`
  if (board.mode === "reply") {
    if (board.data.noReply) return `<p class="sd-caution" role="status">${esc(board.data.noReply)}</p>`
    return `<form class="sd-form" ${named("reply_on_card", { round_id: board.data.round, point_id: point.id }, `reply ${board.data.round} ${point.id}`)}>
      <label class="sd-field"><span>Reply to ${esc(point.who[0].name)}</span><textarea name="text" rows="2" dir="auto"></textarea></label>
      <div class="sd-actions"><button class="sd-button sd-primary">Send reply</button></div></form>`
  }
  if (kind !== "accept" && kind !== "answer") return when(point.decision, () => afterwards(board, point))
  if ((board.data.byHand || (kind === "answer" && !point.question)) && point.sentence && (point.decision?.kind !== kind || point.decision.rewords))
    return decisionBox(board, point, "Reword the sentence, and it goes into your spec", text || point.sentence, "text", { kind, rewords: true }) + done
  if (kind === "answer" || board.data.byHand)
    return decisionBox(board, point, who ? `The answer from ${who}` : "Your answer", text, "text", { kind }, "What the spec should say") + done
  return decisionBox(board, point, "Change the wording if you like", resolution(point), "text", { kind }) + when(point.edited, () => line("In the spec:", point.outcome, "sd-said"))
}

const answers = (point) => when(point.status === "waiting", () => point.answers.map(({ name, text }, at) =>
  `<div class="sd-answer">${line(`${name} answered:`, text)}${act("Use this", "use", "sd-primary", `data-at="${at}"`)}</div>`).join(""))

function conflict(board, point) {
  const clash = conflictOf(board, point)
  return when(clash, () => `<div class="sd-caution" role="alert">
    ${line(`This conflicts with what you accepted on “${board.points.get(clash.other).title}”:`, clash.other_rule)}<p class="sd-line">${esc(clash.reason)}</p>
    <div class="sd-actions">${act("Keep this one", "keepThis")}${act("Keep the other", "undo")}${act("Keep both", "keepBoth", "sd-quiet")}</div></div>`)
}

function conflictOf(board, point) {
  const holds = (clash) => clash.rule === resolution(point) && clash.other_rule === resolution(board.points.get(clash.other) ?? {})
  return point.clashes.find((clash) => holds(clash) && !board.tolerated.includes([point.id, clash.other].sort().join()))
}
