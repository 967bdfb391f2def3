"""A Messages API server that sends 60 tokens a second, and is light enough to share a machine with what it measures.

python -m benchmarks.paced PORT. A word in the spec chooses the reply:
- STAMPED: six observations in lines of 30 tokens, where every token is the time at which it was sent;
- CROWDED: 100 observations at once from the Product Manager, and STAMPED from any other;
- BRISK: as the default, but every reply takes five seconds;
- INSTANT: as the default, with no pacing.
By default each reviewer gives the model-written reply that the parser's tests keep. The chair always ranks every point.
"""

import asyncio
import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from tests.support import samples
from tests.support.samples import CHAIR, ENGINEER, PM, QA

REPLIES = Path(__file__).parents[1] / "tests" / "replies" / "written"
SPEC = (REPLIES / "spec.md").read_text("utf-8")
WHO = {PM: "pm", QA: "qa", ENGINEER: "engineer"}
TOKENS_PER_SECOND, STAMPS = 60, 900


def stamp():
    return int(time.time() * 1000) % 10**7


def stamped():
    yield "[QUESTION] minor: Timing\nWhy:"
    sent = 0
    for index in range(STAMPS):
        sent = max(stamp(), sent + 1)  # No two alike, so that they can be counted.
        ending = "\n\n[QUESTION] minor: Timing\nWhy:" if index % 150 == 149 else "\nOption:" if index % 30 == 29 else ""
        yield f" t{sent:07}{ending}"


def tokens(request):
    who = next((name for words, name in WHO.items() if words in request), None)
    if CHAIR in request:
        task = json.loads(request)["messages"][0]["content"][-1]["text"]
        text = json.dumps(samples.chair(SimpleNamespace(task=task)))
    elif "CROWDED" in request and who == "pm":
        return [samples.many_points(100)]
    elif "STAMPED" in request or "CROWDED" in request:
        return stamped()
    else:
        text = (REPLIES / f"{who}.txt").read_text("utf-8")
    if "BRISK" in request:
        pieces = 5 * TOKENS_PER_SECOND
        return [text[len(text) * at // pieces : len(text) * (at + 1) // pieces] for at in range(pieces)]
    return [text] if "INSTANT" in request else [text[at : at + 4] for at in range(0, len(text), 4)]


async def answer(reader, writer):
    def emit(kind, **fields):
        writer.write(f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n".encode())

    with suppress(ConnectionError, asyncio.IncompleteReadError):
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        request = (await reader.readexactly(int(head.split("content-length:")[1].split()[0]))).decode()
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n")
        message = {"id": "msg", "type": "message", "role": "assistant", "model": "paced", "content": []}
        emit("message_start", message={**message, "usage": {"input_tokens": 1, "output_tokens": 0}})
        emit("content_block_start", index=0, content_block={"type": "text", "text": ""})
        began = time.monotonic()
        for count, token in enumerate(tokens(request), 1):
            emit("content_block_delta", index=0, delta={"type": "text_delta", "text": token})
            await writer.drain()
            await asyncio.sleep(began + count / TOKENS_PER_SECOND - time.monotonic())
        emit("content_block_stop", index=0)
        emit("message_delta", delta={"stop_reason": "end_turn"}, usage={"output_tokens": 1})
        emit("message_stop")
    writer.close()


async def serve(port):
    await (await asyncio.start_server(answer, "127.0.0.1", port, backlog=512)).serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1])))
