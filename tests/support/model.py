"""A Messages API server on loopback. It answers by what a request says, never by the order of calls."""

import json
import select
import socket
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Say:
    """One scripted reply."""

    text: str = ""
    stop_reason: str = "end_turn"
    pause: float = 0
    """Seconds between pieces of `piece` characters."""
    piece: int = 160
    hold_at: int | None = None
    """Stop after this many characters, sending pings, until `release` is set."""
    release: threading.Event = field(default_factory=threading.Event)
    ending: str = "whole"
    """Or "cut" (the socket drops), "early" (no message_stop), "stall", or the type of an error event."""
    status: int = 200
    error: tuple = ("api_error", "Scripted failure")
    """Its type, its message and any details."""
    headers: dict = field(default_factory=dict)
    raw: str | None = None
    """A body that is not an event stream."""
    usage: dict = field(default_factory=dict)
    category: str | None = None
    """Of a refusal."""


@dataclass
class Seen:
    """One request, as it arrived."""

    body: dict
    headers: dict
    hung_up: threading.Event = field(default_factory=threading.Event)

    @property
    def blocks(self):
        return self.body["messages"][0]["content"]

    @property
    def task(self):
        """All that follows the spec."""
        return self.blocks[-1]["text"]

    @property
    def schema(self):
        return self.body.get("output_config", {}).get("format", {}).get("schema")

    @property
    def text(self):
        return "\n\n".join([self.body["system"], *(block.get("text", "") for block in self.blocks)])


def shortest(seen):
    """A reply that fits the request's schema, with one item in each list."""

    def fill(node):
        if "$ref" in node:
            return fill(seen.schema["$defs"][node["$ref"].rpartition("/")[2]])
        if "anyOf" in node or "enum" in node:
            return fill(node["anyOf"][-1]) if "anyOf" in node else node["enum"][0]
        if node["type"] == "object":
            return {name: fill(node["properties"][name]) for name in node["required"]}
        if node["type"] == "array":
            return [fill(node["items"])]
        return {"string": "#123456", "integer": 1, "boolean": True, "null": None}[node["type"]]

    return fill(seen.schema) if seen.schema else "Done."


class Model:
    def __init__(self):
        self.requests = []
        self._rules = []
        self._closing = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, when, reply):
        """`when` is words of the task, or a function of the request. The latest rule that matches wins.

        `reply` is text, a dict (sent as JSON), a `Say`, or a function from the request to one of those.
        """
        self._rules.insert(0, (when, reply))
        return reply

    def asked(self, words):
        return [request for request in self.requests if words in request.task]

    def reply_to(self, request):
        for when, reply in self._rules:
            if when(request) if callable(when) else when in request.task:
                reply = reply(request) if callable(reply) else reply
                return reply if isinstance(reply, Say) else Say(reply if isinstance(reply, str) else json.dumps(reply))
        return Say(status=400, error=("invalid_request_error", "No scripted reply matches"))

    @contextmanager
    def resetting(self):
        """Forget the script and hang up on held replies. After the block, forget the requests too."""
        self._rules = []
        self._closing.set()
        try:
            yield
        finally:
            self._closing.clear()
            self.requests.clear()

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        seen = Seen(body, {name.lower(): ", ".join(self.headers.get_all(name)) for name in self.headers})
        self.server.model.requests.append(seen)
        say = self.server.model.reply_to(seen) if self.path == "/v1/messages" else Say(status=404)
        self.close_connection = True
        try:
            if say.status != 200 or say.raw is not None:
                self.refuse(say)
            else:
                self.stream(seen, say)
        except OSError:
            seen.hung_up.set()

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in {"Connection": "close", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def refuse(self, say):
        error = {"type": "error", "error": dict(zip(("type", "message", "details"), say.error, strict=False))}
        body = (json.dumps(error) if say.raw is None else say.raw).encode()
        kind = "application/json" if say.raw is None else "text/html"
        self.begin(say.status, {"Content-Type": kind, "Content-Length": str(len(body)), **say.headers})
        self.wfile.write(body)

    def stream(self, seen, say):
        self.begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        usage = {"input_tokens": len(seen.text) // 4, "output_tokens": 1, **say.usage}
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": seen.body["model"], "content": []}
        self.emit("message_start", message={**message, "usage": usage})
        if say.text:
            self.emit("content_block_start", index=0, content_block={"type": "text", "text": ""})
        self.speak(say, say.text[: say.hold_at])
        if say.hold_at is not None:
            self.wait(say.release, pings=True)
            self.speak(say, say.text[say.hold_at :])
        if say.ending == "cut":
            return
        if say.ending == "stall":
            self.wait(say.release, pings=False)
        elif say.ending == "whole":
            self.emit("content_block_stop", index=0)
            output = say.usage.get("output_tokens", len(say.text) // 4)
            details = {"type": "refusal", "category": say.category} if say.stop_reason == "refusal" else None
            delta = {"stop_reason": say.stop_reason, "stop_details": details}
            self.emit("message_delta", delta=delta, usage={"output_tokens": output})
            self.emit("message_stop")
        elif say.ending != "early":
            self.emit("error", error={"type": say.ending, "message": "Scripted failure"})
        with suppress(OSError):
            self.wfile.write(b"0\r\n\r\n")

    def speak(self, say, text):
        began = time.monotonic()
        for count, at in enumerate(range(0, len(text), say.piece), 1):
            self.emit("content_block_delta", index=0, delta={"type": "text_delta", "text": text[at : at + say.piece]})
            time.sleep(max(0, began + count * say.pause - time.monotonic()))

    def wait(self, release, pings):
        while not release.wait(0.03):
            readable = select.select([self.connection], [], [], 0)[0]
            if self.server.model._closing.is_set() or (readable and not self.connection.recv(1, socket.MSG_PEEK)):
                raise ConnectionResetError
            if pings:
                self.emit("ping")

    def emit(self, kind, **fields):
        data = f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n".encode()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
