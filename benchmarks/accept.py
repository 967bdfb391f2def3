"""From a click on Accept to the card saying so, with 24 cards and a stream running, beside a page with one widget."""

import tempfile
from pathlib import Path

from benchmarks import paced, rig
from tests.support.screen import start_review

CLICKS = 30
FOURTH = '[[agents]]\nid = "{0}"\nname = "{0}"\nrole = "slow"\n'
CLICK = """(at) => new Promise((done) => {
  const cards = () => document.querySelectorAll('[class*="st-key-card-hex"]');
  const accepted = () => cards()[at].querySelector('[data-point]').textContent.includes('Accepted');
  const before = accepted(), began = performance.now();
  const button = [...cards()[at].querySelectorAll('button')].find((control) => control.textContent.includes('Accept'));
  const checked = button.ariaChecked;
  let pressed;
  button.click();
  const look = () => {
    if (button.ariaChecked !== checked || accepted() !== before) pressed ??= performance.now() - began;
    accepted() === before ? requestAnimationFrame(look) : done([pressed, performance.now() - began]);
  };
  requestAnimationFrame(look);
})"""


def clicks(page, cards):
    page.locator("[data-point]").nth(cards - 1).wait_for()
    page.get_by_text("Accept", exact=True).nth(cards - 1).wait_for()
    page.wait_for_timeout(2000)
    times = []
    for count in range(CLICKS):
        times.append(page.evaluate(CLICK, count * 7 % cards))
        page.wait_for_timeout(600)
    return times


with tempfile.TemporaryDirectory() as folder, rig.chromium() as browser:
    agents = Path(folder, "agents.toml")
    agents.write_text("".join(FOURTH.format(f"slow{number}") for number in range(5)))
    with rig.hosted(DEBATE_AGENTS_FILE=str(agents)) as environment:
        with rig.site(rig.ROOT / "app.py", environment) as (url, _), browser.new_page() as page:
            start_review(page, url, f"{paced.SPEC}\nCROWDED")
            ours = clicks(page, 24)
            assert page.get_by_role("button", name="Stop").is_visible(), "The stream ended before the last click"
        with rig.site(rig.PAGES / "one_widget.py", environment) as (url, _), browser.new_page() as page:
            page.goto(url)
            baseline = clicks(page, 1)
for name, times in (("24 cards", ours), ("One widget", baseline)):
    pressed, saved = zip(*times, strict=True)
    print(f"{name}: saved and shown {rig.spread(saved)} (target p95 250 ms); button lit {rig.spread(pressed)}")
