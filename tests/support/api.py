"""Calling the API, and reading its stream."""

import json

from tests.support import samples

PATH, RELATED = "/api/ai/debate", "/api/ai/related"


def review(client, spec=samples.SPEC, **fields):
    """Run a review to its end, and return its address."""
    response = client.post(PATH, json={"context": spec, **fields}).raise_for_status()
    return f"{PATH}/{response.headers['x-round-id']}"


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
