"""What the server spends on tabs that are left open on a finished round.

Each tab is a real page in Chromium, which counts every one as visible. A hidden tab asks for nothing.
"""

import os
import sys
import time
from pathlib import Path

from benchmarks import paced, rig
from tests.support.screen import start_review

TABS, SETTLE_SECONDS, SECONDS = int(sys.argv[1]) if sys.argv[1:] else 100, 30, 60


def cpu_seconds(process_id):
    """Linux only."""
    fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


with (
    rig.hosted() as environment,
    rig.site(rig.ROOT / "app.py", environment) as (url, server),
    rig.chromium() as browser,
    browser.new_context() as context,
):
    start_review(first := context.new_page(), url, f"{paced.SPEC}\nINSTANT")
    first.locator(".sd-chair").wait_for()
    for _ in range(TABS - 1):
        (tab := context.new_page()).goto(first.url)
        tab.locator(".sd-chair").wait_for()
    time.sleep(SETTLE_SECONDS)
    before = cpu_seconds(server.pid)
    time.sleep(SECONDS)
    print(f"{TABS} idle tabs: {(cpu_seconds(server.pid) - before) / SECONDS:.1%} of a core (target 5%)")
