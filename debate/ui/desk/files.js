// Handing her a file, or putting text on her clipboard.
import { escaped } from "./html.js"

/** @param {string} base64 */
function bytesOf(base64) {
  const letters = atob(base64)
  const bytes = new Uint8Array(letters.length)
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at)
  return bytes
}

/** @param {string} base64 @param {string} type */
export function addressOf(base64, type) {
  return URL.createObjectURL(new Blob([bytesOf(base64)], { type }))
}

/** @param {import("./outbox.js").File} file */
export async function saveFile({ name, type, data }) {
  const inflated = new Blob([bytesOf(data)]).stream().pipeThrough(new DecompressionStream("deflate"))
  const href = URL.createObjectURL(new Blob([await new Response(inflated).blob()], { type }))
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** Safari must be promised the text during the click. Without HTTPS there is only the old command.
 * @param {Promise<{text: string, html?: string} | null>} coming */
export async function copyText(coming) {
  const flavours = coming.then(
    (clip) => clip && { "text/plain": clip.text, "text/html": clip.html || escaped(clip.text) },
  )
  /** @param {"text/plain" | "text/html"} type */
  const blob = (type) => flavours.then((texts) => (texts ? new Blob([texts[type]], { type }) : Promise.reject()))
  try {
    await navigator.clipboard.write([
      new ClipboardItem({ "text/plain": blob("text/plain"), "text/html": blob("text/html") }),
    ])
    return true
  } catch {
    const texts = await flavours
    if (!texts) return false
    const fill = (/** @type {ClipboardEvent} */ event) => {
      for (const [type, text] of Object.entries(texts)) event.clipboardData?.setData(type, text)
      event.preventDefault()
      event.stopImmediatePropagation()
    }
    document.addEventListener("copy", fill, true)
    const copied = document.execCommand("copy")
    document.removeEventListener("copy", fill, true)
    return copied
  }
}
