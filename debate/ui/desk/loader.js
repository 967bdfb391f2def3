// Runs the page's modules, which arrive as text because a host may block any other address. None may import in a circle.

/** @param {Record<string, string>} sources by path, such as `desk/main.js` */
export async function load(sources) {
  // Streamlit runs this again after an outage, and a second copy would act on every key and click again.
  if (document.documentElement.hasAttribute("data-desk-loaded")) return
  document.documentElement.setAttribute("data-desk-loaded", "")
  /** @type {Record<string, string>} */
  const addresses = {}
  /** @type {(path: string) => string} */
  const addressOf = (path) => {
    addresses[path] ??= URL.createObjectURL(new Blob([linked(path)], { type: "text/javascript" }))
    return addresses[path]
  }
  /** @type {(path: string) => string} */
  const linked = (path) =>
    sources[path].replace(/(?<=^(?:import|import .* from|\} from) ")\.[^"]+/gm, (relative) =>
      addressOf(new URL(relative, `file:///${path}`).pathname.slice(1)),
    )
  await import(addressOf("main.js"))
}
