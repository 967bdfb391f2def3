"""From a click on Accept to its showing, and to its being saved, with 100 cards and a stream running.

The baseline is a Streamlit page with one button, where showing and saving are one.
"""

from benchmarks import rig
from tests.support import samples
from tests.support.screen import start_review

CLICKS = 40
CLICK = """async ([button, shown, saved]) => {
  const frame = () => new Promise(requestAnimationFrame)
  const count = (selector) => document.querySelectorAll(selector).length
  const before = count(shown), began = performance.now()
  document.querySelector(button).click()
  do await frame(); while (count(shown) === before)
  await new Promise((painted) => setTimeout(painted))
  const times = [performance.now() - began]
  while (!count(saved)) await frame()
  return [...times, performance.now() - began]
}"""


def clicks(page, *selectors):
    page.locator(selectors[0]).wait_for()
    page.wait_for_timeout(2000)
    times = []
    for _ in range(CLICKS):
        times.append(page.evaluate(CLICK, selectors))
        page.wait_for_timeout(300)
    return times


with rig.chromium() as browser, rig.hosted() as environment:
    with rig.site(rig.ROOT / "app.py", environment) as (url, _), browser.new_page() as page:
        start_review(page, url, f"{samples.SPEC}\nCROWDED")
        ours = clicks(page, "[data-open] [data-act=accept]", "[data-status=accepted]", ".sd-status:empty")
        assert page.get_by_role("button", name="Stop").is_visible(), "The stream ended before the last click"
    with rig.site(rig.PAGES / "one_widget.py", environment) as (url, _), browser.new_page() as page:
        page.goto(url)
        baseline = clicks(page, ".stButton button", "[data-accepted]", "body")
print("Targets: p95 50 ms to show, 120 ms to save")
for name, times in (("100 cards", ours), ("One button", baseline)):
    shown, saved = zip(*times, strict=True)
    print(f"{name}: shown {rig.spread(shown)}; saved {rig.spread(saved)}")
