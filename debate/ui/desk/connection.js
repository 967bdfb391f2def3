// In an outage Streamlit opens a dialog, which would take her keys and clicks. The outbox tells her what waits.

new MutationObserver(() => {
  const dialog = document.querySelector('[data-testid="stDialog"]')
  if (!dialog?.textContent?.includes("Connection error")) return
  const close = /** @type {HTMLElement | null} */ (dialog.querySelector('button[aria-label="Close"]'))
  close?.click()
}).observe(document.body, { childList: true, subtree: true })
