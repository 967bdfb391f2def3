// Handing her a file, or putting text on her clipboard.
import { escaped } from "./html.js"

/** @param {string} base64 @param {string} type */
export function addressOf(base64, type) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))
  return URL.createObjectURL(new Blob([bytes], { type }))
}

/** @param {import("./outbox.js").File} file */
export function saveFile({ name, type, data }) {
  const href = addressOf(data, type)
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
