"""The Caddyfile in Caddy, with a name server that stands in for Docker's and lists the replicas that are alive."""

import os
import shutil
import socket
import struct
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import BaseRequestHandler, UDPServer

import httpx2
import pytest

from tests.support.server import ROOT, free_port
from tests.support.waiting import until

pytestmark = pytest.mark.skipif(not shutil.which("caddy") or sys.platform != "linux", reason="Needs Caddy, on Linux")


class Replica(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Replica", self.server.server_address[0])
        self.end_headers()


class Names(BaseRequestHandler):
    def handle(self):
        query, sender = self.request
        question = query[12 : query.index(0, 12) + 5]
        addresses = list(self.server.alive) if question.endswith(b"\0\1\0\1") else []
        records = [struct.pack("!HHHIH", 0xC00C, 1, 1, 600, 4) + socket.inet_aton(address) for address in addresses]
        head = query[:2] + struct.pack("!5H", 0x8180, 1, len(records), 0, 0)
        sender.sendto(b"".join([head, question, *records]), self.client_address)


def test_a_browser_keeps_to_one_replica_and_gets_no_error_when_that_dies(tmp_path):
    def serve(server):
        threading.Thread(target=stack.enter_context(server).serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        return server

    def answer():
        with suppress(httpx2.ConnectError):
            return browser.get(url)

    with ExitStack() as stack:
        port, url, names = free_port(), f"http://127.0.0.1:{free_port()}", serve(UDPServer(("127.0.0.1", 0), Names))
        names.alive = {address: serve(HTTPServer((address, port), Replica)) for address in ("127.0.0.2", "127.0.0.3")}
        text = (ROOT / "Caddyfile").read_text().replace("{\n", "{\nadmin off\ndefault_bind 127.0.0.1\n", 1)
        assert "app 8501 {" in text
        (config := tmp_path / "Caddyfile").write_text(
            text.replace("app 8501 {", f"app {port} {{\nresolvers udp/127.0.0.1:{names.server_address[1]}")
        )
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "DOMAIN": url}
        caddy = stack.enter_context(subprocess.Popen(["caddy", "run", "--config", config], env=environment))
        stack.callback(caddy.kill)
        browser = stack.enter_context(httpx2.Client(timeout=30, trust_env=False))

        hers = until(answer).headers["Replica"]
        assert {answer().headers["Replica"] for _ in range(10)} == {hers}
        dead = names.alive.pop(hers)
        dead.shutdown()
        dead.server_close()
        assert [answer().headers.get("Replica") for _ in range(10)] == [*names.alive] * 10
