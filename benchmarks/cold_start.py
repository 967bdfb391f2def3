"""From starting the server to a first screen that takes a spec, beside a hello-world Streamlit app."""

import time
from statistics import median

from benchmarks import rig


def seconds(browser, script):
    with rig.hosted() as environment, browser.new_context() as context:
        page, began = context.new_page(), time.perf_counter()
        with rig.site(script, environment) as (url, _):
            page.goto(url)
            page.wait_for_function(
                "document.querySelector('textarea') && document.body.innerText.includes('Start debate')", polling=10
            )
            return time.perf_counter() - began


with rig.chromium() as browser:
    pairs = [(seconds(browser, rig.ROOT / "app.py"), seconds(browser, rig.PAGES / "hello.py")) for _ in range(5)]
ours, baseline = map(median, zip(*pairs, strict=True))
print(f"First screen {ours:.2f} s, hello world {baseline:.2f} s: {ours / baseline:.2f}x (target 1.4x)")
