"""What the hosting tests share."""

import json
import socket
import threading
from contextlib import suppress
from pathlib import Path

from sqlalchemy import make_url, select

from debate.store import leases as runs
from debate.store.schema import metadata
from tests import samples
from tests.model import Say

PATH = "/api/ai/debate"


def hold(model, who=samples.QA, text=samples.QA_REPLY, at=60):
    """A reviewer that stops in the middle of its reply until it is released."""
    return model.answer(who, Say(text, hold_at=at))


def spent(viewer):
    with viewer.app.database.writing() as connection:
        return runs.charge(connection, 0)


def leases(viewer):
    with viewer.app.database.reading() as connection:
        return runs.find(connection)


def dump(viewer):
    with viewer.app.database.reading() as connection:
        return {table.name: set(connection.execute(select(table))) for table in metadata.sorted_tables}


def on_disk(database_url):
    return b"".join(path.read_bytes() for path in Path(make_url(database_url).database).parent.iterdir())


def go_to(page, name):
    """By the top bar, which keeps the session."""
    page.get_by_role("link", name=name, exact=True).click()


def events_in(lines):
    """Each event of a stream, with its id."""
    event_id = None
    for line in lines:
        if line.startswith("id: "):
            event_id = int(line[4:])
        elif line.startswith("data: "):
            yield {"id": event_id, **json.loads(line[6:])}
            event_id = None


def read_until(events, kind, agent):
    seen = []
    for event in events:
        seen.append(event)
        if (event["type"], event.get("agentId")) == (kind, agent):
            return seen
    raise AssertionError(f"The stream ended before {kind} of {agent}")


class Cable:
    """A connection to the test's PostgreSQL that can be unplugged."""

    def __init__(self, database_url):
        self._target = make_url(database_url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self.plugged = [], True
        through = self._target.set(host="127.0.0.1", port=self._listener.getsockname()[1])
        self.url = through.render_as_string(hide_password=False)
        threading.Thread(target=self._accept, daemon=True).start()

    def unplug(self):
        self.plugged = False
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._sockets.append(self._listener)
        self.unplug()
        for each in self._sockets:
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.plugged:
                    near.close()
                    continue
                far = socket.create_connection((self._target.host, self._target.port or 5432))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)
