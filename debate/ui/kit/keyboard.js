// What Streamlit leaves undone for somebody who has no mouse.
if (!window.specDebateKeyboard) {
  window.specDebateKeyboard = true
  const CARD = '[class*="st-key-card-hex"]'
  let held = null

  // Text boxes are left out: her next space would press whatever took their place.
  document.addEventListener("focusin", ({ target }) => {
    const pressable = target.matches(":is(.stMain, .st-key-bar) :is(button, [type=radio]):focus-visible")
    held = pressable ? { target, point: target.closest(CARD)?.querySelector("[data-point]")?.dataset.point } : null
  })
  document.addEventListener("pointerdown", () => (held = null))

  // Undo and Update spec vanish when pressed. Focus then goes to the same card's choices, or else to the open tab.
  const keepFocus = () => {
    if (!held || held.target.isConnected || document.activeElement !== document.body) return
    const card = held.point && document.querySelector(`[data-point="${CSS.escape(held.point)}"]`)?.closest(CARD)
    const next = card?.querySelector('[data-testid="stButtonGroup"] button')
    ;(next ?? document.querySelector('[role="tab"][aria-selected="true"]'))?.focus({ preventScroll: true })
  }

  new MutationObserver(() => {
    keepFocus()
    for (const lane of document.querySelectorAll('[class*="st-key-words-"]:not([tabindex])')) lane.tabIndex = 0
  }).observe(document.body, { childList: true, subtree: true })
}
