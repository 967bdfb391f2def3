// What the board knows: the server's cards with her unsaved decisions, and where she is among them.
import { pendingSince } from "../../desk/outbox.js"
import { inTab } from "../../desk/storage.js"
import { shownViews } from "../../desk/views.js"

/**
 * The shapes that `ui/round/card.py` and `ui/round/board.py` send.
 * @typedef {{kind: string, text: string, who: string, rewords: boolean}} Choice
 * @typedef {{text: string, note: string, color: string, against: string}} Rule
 * @typedef {{label: string, text: string, color: string}} Line
 * @typedef {{label: string, text: string, rewords: boolean}} Box
 * @typedef {object} Point
 * @property {string} id
 * @property {string} title
 * @property {string} severity
 * @property {string} status
 * @property {string} state A word or two at the end of its row.
 * @property {string} outcome Her decision, as its row shows it.
 * @property {string} wording What she has accepted, if anything.
 * @property {string} rival
 * @property {boolean} due It needs something of her.
 * @property {boolean} counts
 * @property {boolean} mine
 * @property {boolean} remembered
 * @property {boolean} canReply
 * @property {string} why
 * @property {string} facts
 * @property {string} extra
 * @property {string[]} quotes
 * @property {{document: string, quote: string, shown: string}[]} cited Its quotes from other documents.
 * @property {boolean} sorting A colleague's answer is being split into her decision and further cards.
 * @property {number[]} pictures
 * @property {{name: string, color: string}[]} who
 * @property {Rule[]} rules
 * @property {Line[]} lines
 * @property {Line[]} exchanges
 * @property {{name: string, text: string}[]} answers
 * @property {Choice | null} decision
 * @property {Record<string, Choice>} choices What each of its buttons decides.
 * @property {Record<string, Box>} boxes Where she words a decision, by its kind.
 * @typedef {{key: string, label: string, ids: string[], folded: boolean}} Group
 */

/** Stands in `open` for the list of defaults. */
export const DEFAULTS = "the defaults"
const KEPT = /** @type {const} */ ([
  "open",
  "mode",
  "last",
  "adding",
  "filter",
  "unticked",
  "warned",
  "unfolded",
  "keysOff",
])
/** How long keys do nothing on a card that opened without her. */
const READING_MS = 700

export class Board {
  /** @type {Map<string, Point>} */ points = new Map()
  /** @type {Group[]} */ groups = []
  /** @type {string | null} */ open = null
  /** The open card, or each listed default, as it was when she opened it. What arrives later cannot change it.
   * @type {Point[]} */
  read = []
  /** The box that is open on the card. @type {string | null} */ mode = null
  /** The point that she decided last. @type {string | null} */ last = null
  /** @type {{passage: string} | null} */ adding = null
  /** @type {string[]} */ unticked = []
  /** The defaults that were unticked for a clash. She may tick them again. @type {string[]} */ warned = []
  /** @type {string[]} */ unfolded = []
  /** @type {[string, Choice | null][][]} */ undoable = []
  /** What she decided under a filter stays in sight, so that no row moves. @type {Set<string>} */
  decidedHere = new Set()
  /** Where the focus goes after the next paint. @type {"card" | "form" | null} */ focus = null
  filter = ""
  said = ""
  keysOff = false
  help = false
  begun = false
  /** The server has another order, which waits until she moves on. */
  stale = false
  /** She has added a point, whose card opens when it comes. */
  expectsOwn = false
  keysFrom = 0
  /** @type {string | undefined} */ #asked

  /** @param {import("../../desk/views.js").View} view */
  constructor(view) {
    this.view = view
    Object.assign(this, inTab.get(view.data.key))
  }

  get data() {
    return { ...this.view.data, ...this.view.parts.facts }
  }

  /** Take in what the server has sent. */
  update() {
    const known = this.points
    const first = !this.groups.length
    this.applyPending()
    this.#arrange()
    this.#untickClashes()
    const mine =
      !first &&
      (this.adding || this.expectsOwn) &&
      [...this.points.values()].find((point) => point.mine && !known.has(point.id))
    const asked = this.data.focus !== this.#asked && this.points.get(this.data.focus)
    this.#asked = this.data.focus
    const wanted = mine || asked
    if (wanted) {
      Object.assign(this, { filter: "", expectsOwn: false })
      this.openCard(wanted.id)
    } else if (
      this.open === DEFAULTS ? !this.read.length && !this.defaults.length : !this.points.has(this.open ?? "")
    ) {
      this.open = this.begun && !this.#hasNewWork(known) ? null : this.nextDue()
      if (this.data.testing) this.makeWayForTests()
      this.read = []
      if (this.open && this.view.root.hasChildNodes()) this.keysFrom = Date.now() + READING_MS
    }
    if (!this.read.length) this.#freeze()
    this.#keep()
  }

  /** A question for others can wait. Were it open, the test drive's new points could not open in its place. */
  makeWayForTests() {
    const isForOthers = this.groups.some((group) => group.key === "others" && this.holdsOpen(group))
    if (isForOthers && !this.mode) Object.assign(this, { open: null, read: [] })
    this.#keep()
  }

  #keep() {
    inTab.set(this.data.key, Object.fromEntries(KEPT.map((name) => [name, this[name]])))
  }

  #untickClashes() {
    for (const { id, rules, choices } of this.defaults) {
      if (this.warned.includes(id) || !rules.some((rule) => rule.against && rule.text === choices.accept.text)) continue
      this.warned = [...this.warned, id]
      this.unticked = [...new Set([...this.unticked, id])]
    }
  }

  /** @param {Map<string, Point>} known */
  #hasNewWork(known) {
    const typing = this.view.root.contains(document.activeElement) && document.activeElement?.matches("input, textarea")
    return !typing && [...this.points.values()].some((point) => point.due && !known.has(point.id))
  }

  applyPending() {
    const ids = this.view.parts.groups.flatMap((/** @type {Group} */ group) => group.ids)
    this.points = new Map(ids.map((/** @type {string} */ id) => [id, this.view.parts[id]]))
    for (const { do: name, args } of pendingSince(this.data.tick)) {
      const point = args.round_id === this.data.round && this.points.get(args.point_id)
      if (point && name === "use_answer") this.points.set(point.id, { ...point, sorting: true })
      if (!point || name !== "decide_point") continue
      const status = this.data.statusAfter[args.kind]
      const decision = status === "open" ? null : /** @type {Choice} */ ({ who: "", rewords: false, ...args })
      const wording = status === "accepted" ? args.text : ""
      this.points.set(point.id, {
        ...point,
        decision,
        status,
        wording,
        outcome: wording,
        rival: "",
        state: "",
        due: !decision,
      })
    }
  }

  /** Once she has begun, rows stay where they are until she moves on. Before that, only the open card does. */
  #arrange() {
    /** @type {Group[]} */
    const wanted = structuredClone(this.view.parts.groups)
    const placed = new Set(this.groups.flatMap((group) => group.ids))
    const order = (/** @type {Group[]} */ groups) =>
      groups.flatMap(({ key, ids }) =>
        ids.filter((id) => placed.has(id) && this.points.has(id)).map((id) => `${key} ${id}`),
      )
    this.stale = Boolean(this.open || this.last) && order(this.groups).join() !== order(wanted).join()
    if (this.stale && this.begun) {
      for (const group of wanted) {
        const ids = group.ids.filter((id) => !placed.has(id))
        const shown = this.groups.find(({ key }) => key === group.key)
        if (shown) shown.ids = [...shown.ids.filter((id) => this.points.has(id)), ...ids]
        else if (ids.length) this.groups.push({ ...group, ids })
      }
      return
    }
    const open = this.stale && this.points.get(this.open ?? "")
    if (open) {
      for (const group of wanted) group.ids = group.ids.filter((id) => id !== open.id)
      if (wanted[0].key !== this.groups[0].key) wanted.unshift({ ...this.groups[0], ids: [] })
      wanted[0].ids.unshift(open.id)
    }
    this.stale = false
    this.groups = wanted
  }

  takeNewOrder() {
    this.groups = structuredClone(this.view.parts.groups)
    this.stale = false
  }

  #freeze() {
    const point = this.points.get(this.open ?? "")
    this.read = this.open === DEFAULTS ? this.defaults : point ? [point] : []
  }

  /** @param {string | null} id @param {string | null} mode */
  openCard(id, mode = null) {
    const same = id === this.open
    Object.assign(this, { open: id, mode, begun: true, focus: "card", keysFrom: 0 })
    if (!same || id === DEFAULTS) this.#freeze()
  }

  /** @param {Point} point */
  #passes({ status, severity, who }) {
    const worse = this.filter === "major" && severity === "blocker"
    return worse || ["", status, severity, ...who.map(({ name }) => `by ${name}`)].includes(this.filter)
  }

  /** @param {Group} group @returns {Point[]} */
  shownIn(group) {
    const points = group.ids.flatMap((id) => this.points.get(id) ?? [])
    return points.filter((point) => this.#passes(point) || point.id === this.open || this.decidedHere.has(point.id))
  }

  /** The row that she decided last stays in sight, for its Undo and its reason. @param {Group} group */
  holdsLast(group) {
    return group.ids.includes(this.last ?? "")
  }

  /** @param {Group} group */
  holdsOpen(group) {
    return this.open === DEFAULTS ? group.key === "default" : group.ids.includes(this.open ?? "")
  }

  /** @param {Group} group */
  isFolded(group) {
    return group.folded !== this.unfolded.includes(group.key) && !this.holdsOpen(group) && !this.holdsLast(group)
  }

  /** @param {string} key */
  undecidedIn(key) {
    const points = this.groups.flatMap((group) => (group.key === key ? this.shownIn(group) : []))
    return points.filter((point) => point.status === "open")
  }

  get defaults() {
    return this.data.readOnly ? [] : this.undecidedIn("default").filter((point) => point.choices.accept?.text)
  }

  /** The defaults that she was shown, and has left ticked and undecided. */
  get ticked() {
    return this.read.filter(({ id }) => !this.unticked.includes(id) && this.points.get(id)?.status === "open")
  }

  get inSight() {
    return this.groups.flatMap((group) => (this.isFolded(group) && group.key !== "default" ? [] : this.shownIn(group)))
  }

  /** @param {string} [after] @returns {string | null} */
  nextDue(after) {
    const points = this.inSight.filter((point) => point.due && !point.sorting && point.id !== after)
    const ids = this.inSight.map((point) => point.id)
    const own = this.groups.find((group) => group.ids.includes(after ?? ""))?.ids ?? []
    const next = points.find(({ id }) => own.includes(id) && ids.indexOf(id) > ids.indexOf(after ?? "")) ?? points[0]
    return next && this.defaults.includes(next) && !this.unticked.includes(next.id) ? DEFAULTS : (next?.id ?? null)
  }
}

/** @type {WeakMap<object, Board>} */
const boards = new WeakMap()

/** @param {import("../../desk/views.js").View} view */
export function boardOf(view) {
  const board = boards.get(view) ?? new Board(view)
  boards.set(view, board)
  return board
}

export function shownBoard() {
  const view = shownViews().find(({ data, root }) => data.kind === "board" && root.offsetParent)
  return view && boardOf(view)
}
