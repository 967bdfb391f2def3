"""Each thing that she does on the page, at the usual size and ten times it: python -m benchmarks.page [POINTS ...]

The model answers at once, so each time is the product's own. A step ends when what she asked for is on screen.
"""

import secrets
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import replace

from playwright.sync_api import expect

from benchmarks import rig, sized
from debate.service import decide, identity, read
from tests.support import screen
from tests.support.waiting import until

ACCEPTS = 20
ACCEPT = """async () => {
  const frame = () => new Promise(requestAnimationFrame), began = performance.now()
  document.querySelector("[data-open] [data-act=accept]").click()
  do await frame(); while (!document.querySelector(".sd-status:empty"))
  return performance.now() - began
}"""


class Visit:
    def __init__(self, page):
        self.page, self.figures, self.received = page, {}, 0
        page.on("websocket", lambda socket: socket.on("framereceived", self._count))

    def _count(self, frame):
        self.received += len(frame)

    @contextmanager
    def step(self, name, selector="body", text=""):
        """Polled in the page at every frame: Playwright's own waits back off to half a second."""
        self.page.wait_for_timeout(1000)
        began = time.perf_counter()
        yield
        self.page.wait_for_function(
            "([selector, text]) => [...document.querySelectorAll(selector)].some(e => e.textContent.includes(text))",
            arg=[selector, text],
        )
        self.figures[name] = f"{time.perf_counter() - began:.2f} s"

    def click(self, selector):
        self.page.locator(selector).first.dispatch_event("click")

    def accept(self, when):
        times, sizes = [], []
        for _ in range(ACCEPTS // 2):
            self.page.wait_for_timeout(400)
            before = self.received
            times.append(self.page.evaluate(ACCEPT))
            self.page.wait_for_timeout(400)
            sizes.append(self.received - before)
        self.figures[f"Accept {when}: saved, slowest of {len(times)}"] = f"{max(times):.0f} ms"
        self.figures[f"Accept {when}: sent to the browser, median"] = f"{rig.percentile(sizes, 0.5) / 1000:.1f} kB"


def journey(page, url, her, points):
    visit = Visit(page)
    page.goto(url)
    page.get_by_label("Your spec").fill(sized.spec_of(points))
    with visit.step("Start to the verdict", ".sd-chair"):
        screen.press(page, "Start debate")
    round_id = read.history(her)[0].id
    visit.accept("before Update spec")
    for point in read.latest(her, round_id).observations[: -ACCEPTS // 2]:
        decide.decide(her, round_id, point.id, "accept")
    with visit.step("Reload", "[data-status=accepted]"):
        page.reload()
    with visit.step("Update spec", ".sd-count", f"{points - ACCEPTS // 2} changes"):
        visit.click("[data-do=update_spec]")
    with visit.step("The debate", ".sd-who"):
        screen.open_tab(page, "The debate")
    with visit.step("The board after Update spec", ".sd-spec [data-edit]"):
        screen.open_tab(page, "Decide")
    screen.open_card(page, read.latest(her, round_id).observations[-ACCEPTS // 2].id)
    visit.accept("after Update spec")
    with visit.step("Download CSV"):
        screen.download(page, "Download CSV")
    with visit.step("Finish it for me", ".sd-paper", "Acceptance tests"):
        visit.click("[data-do=start_step][data-args*=finish]")
    read.finished(her, round_id)
    for label in ("Word", "Jira", "File for a coding agent", "Word with tracked changes"):
        with visit.step(f"Download: {label}"), page.expect_download():
            page.get_by_role("button", name=label, exact=True).click()
    with visit.step("Open Test drive", ".sd-story"):
        screen.open_tab(page, "Test drive")
    with visit.step("New round to its verdict", ".sd-name", "Round 2"):
        visit.click("[data-do=new_round]")
        until(lambda: read.history(her)[0].id != round_id, seconds=60)
        read.finished(her, read.history(her)[0].id)
    return visit.figures


def measured(browser, model_url, points):
    secret = secrets.token_urlsafe(32)
    with (
        rig.hosted(ANTHROPIC_BASE_URL=model_url, DEBATE_ROUND_CAP_USD="1000") as environment,
        rig.site(rig.ROOT / "app.py", environment) as (url, _),
        rig.viewer_of(environment) as viewer,
        browser.new_page(viewport={"width": 1360, "height": 900}) as page,
    ):
        screen.start_review(stranger := browser.new_page(), url, sized.spec_of(30))  # Imports.
        stranger.locator(".sd-chair").wait_for()
        stranger.close()
        page.set_default_timeout(120_000)
        page.add_init_script(f"localStorage.setItem('st_extras___visitor-1', '\"{secret}\"')")
        return journey(page, url, replace(viewer, owner=identity.browser_owner(viewer.app, secret)), points)


if __name__ == "__main__":
    expect.set_options(timeout=120_000)
    with rig.chromium() as browser, closing(sized.instant_model()) as model:
        columns = {points: measured(browser, model.url, points) for points in map(int, sys.argv[1:] or (30, 300))}
    print("Targets: the board after Update spec 0.5 s, and 10 kB for an Accept, at any size")
    print(f"{'Points':56}" + "".join(f"{points:>10}" for points in columns))
    for name in next(iter(columns.values())):
        print(f"{name:56}" + "".join(f"{figures[name]:>10}" for figures in columns.values()))
