"""From a token being sent to its being on screen: python -m benchmarks.latency [LIVE_ROUNDS ...]

One viewer is Chromium, where the delay is measured as the page changes. The others are sockets that speak Streamlit's
protocol, each with a live round of its own; their delay is measured on arrival. They join over one turn's length.
"""

import asyncio
import re
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from streamlit.proto.BackMsg_pb2 import BackMsg
from websockets.asyncio.client import connect

from benchmarks import paced, rig
from tests.support.screen import start_review

TURN_SECONDS = paced.STAMPS / paced.TOKENS_PER_SECOND
WATCH = """() => {
  window.delays = new Map();
  new MutationObserver(() => {
    const now = Date.now() % 1e7;
    for (const box of document.querySelectorAll('[data-testid="stMarkdown"]'))
      for (const [word, sent] of box.textContent.matchAll(/t(\\d{7})/g))
        if (!delays.has(word)) delays.set(word, now - sent);
  }).observe(document, { subtree: true, childList: true, characterData: true });
}"""


async def watch(url, number, delay):
    """The delay of each token that one socket receives, and how many it never did."""
    await asyncio.sleep(delay)
    delays, request = {}, BackMsg()
    request.rerun_script.query_string = f"visitor={number}"
    async with connect(f"{url.replace('http', 'ws')}/_stcore/stream", max_size=None, ping_interval=None) as socket:
        await socket.send(request.SerializeToString())
        async with asyncio.timeout(12 * TURN_SECONDS):
            async for message in socket:
                now = paced.stamp()
                for sent in reversed(re.findall(rb"t(\d{7})", message) if b"-badge[" in message else []):
                    if sent in delays:
                        break
                    delays[sent] = now - int(sent)
                if b"view-headline" in message and b"Running" not in message:
                    break
            else:
                print(f"  a socket was closed by the server: {socket.close_code} {socket.close_reason}")
    return list(delays.values())


async def crowd(url, size):
    return await asyncio.gather(*(watch(url, number, TURN_SECONDS * number / size) for number in range(size)))


def in_browser(browser, url, begin, finished):
    with browser.new_page() as page:
        page.add_init_script(f"({WATCH})()")
        begin(page, url)
        page.wait_for_function(finished, polling=500, timeout=300_000)
        return page.evaluate("[...delays.values()]")


def ours(browser, rounds):
    with rig.hosted() as environment, rig.site(rig.PAGES / "crowd.py", environment) as (url, server):
        ended = "!document.querySelector('.sd-headline').textContent.includes('Running')"
        in_browser(browser, url, lambda page, url: start_review(page, url, "INSTANT"), ended)  # Imports.
        with ThreadPoolExecutor() as pool:
            others = pool.submit(asyncio.run, crowd(url, rounds - 1))
            delays = in_browser(browser, url, lambda page, url: start_review(page, url, "STAMPED"), ended)
            sockets = others.result()
        print(f"{rounds} live: on screen {rig.spread(delays)}, peak {rig.megabytes(server.pid, 'VmHWM'):.0f} MB")
        if sockets:
            print(f"  at the sockets {rig.spread([delay for socket in sockets for delay in socket])}")
        with closing(sqlite3.connect(environment["DEBATE_DATABASE_URL"].removeprefix("sqlite:///"))) as database:
            statuses = database.execute("SELECT summary ->> 'status', count(*) FROM rounds GROUP BY 1").fetchall()
        print(f"  rounds, with one to warm up: {dict(statuses)}")
        seen = len(delays) + sum(map(len, sockets))
        print(f"  {seen:,} of {rounds * 3 * paced.STAMPS:,} tokens seen live", flush=True)


def bare(browser):
    def begin(page, url):
        page.goto(url)
        page.get_by_role("button", name="Start debate").click()

    with rig.hosted() as environment, rig.site(rig.PAGES / "bare_stream.py", environment) as (url, _):
        finished = f"delays.size >= {paced.STAMPS * 0.95}"
        in_browser(browser, url, begin, "delays.size")  # Imports.
        print(f"A bare st.write_stream page, alone: {rig.spread(in_browser(browser, url, begin, finished))}")


with rig.chromium() as browser:
    print("Targets with 60: p95 250 ms, and every token seen")
    for rounds in map(int, sys.argv[1:] or (1, 30, 60)):
        ours(browser, rounds)
    bare(browser)
