// HTML in which every value is escaped, unless it is markup already.

export class Markup {
  /** @param {string} text */
  constructor(text) {
    this.text = text
  }
}

/** @param {unknown} value @returns {string} */
export function escaped(value) {
  if (value instanceof Markup) return value.text
  if (Array.isArray(value)) return value.map(escaped).join("")
  if (value === false || value === null || value === undefined) return ""
  return String(value).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
}

/** @param {TemplateStringsArray} parts @param {...unknown} values */
export const html = (parts, ...values) => new Markup(String.raw({ raw: parts }, ...values.map(escaped)))

/** The attributes of a control that carries out an operation.
 * @param {string} name @param {object} args @param {string} key */
export const action = (name, args, key) => html`data-do="${name}" data-args="${JSON.stringify(args)}" data-key="${key}"`

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`
