// JSON in the browser's storage. A browser may refuse to store, and the page must work all the same.

/** @param {"localStorage" | "sessionStorage"} name */
function storage(name) {
  /** @type {<T>(act: (store: Storage) => T) => T | undefined} */
  const attempt = (act) => {
    try {
      return act(window[name])
    } catch {
      return undefined
    }
  }
  return {
    /** @type {(key: string) => any} */
    get: (key) => attempt((store) => JSON.parse(store.getItem(key) ?? "null")),
    /** @type {(key: string, value: unknown) => void} */
    set: (key, value) => attempt((store) => store.setItem(key, JSON.stringify(value))),
    /** @type {(key: string) => void} */
    remove: (key) => attempt((store) => store.removeItem(key)),
    keys: () => attempt((store) => Object.keys(store)) ?? [],
  }
}

export const inBrowser = storage("localStorage")
export const inTab = storage("sessionStorage")
