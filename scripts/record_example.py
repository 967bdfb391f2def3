"""Make a complete round from the terminal's history into the first screen's example of its job.

Usage: python -m scripts.record_example ROUND
"""

import json
import os
import sys
from pathlib import Path

from debate.core import events as ev
from debate.core.agents import Agent
from debate.core.observations import Observation
from debate.core.turns import Estimate, Seat, Usage
from debate.errors import Refused
from debate.service import examples, read
from debate.service.app import LOCAL_OWNER, Viewer, app_for
from debate.settings import Settings

FOLDER = Path(__file__).parents[1] / "debate" / "jobs"


def record(viewer: Viewer, round_id: str, folder: Path = FOLDER) -> Path:
    round_ = read.open_round(viewer, round_id)
    if round_.status != "complete" or not round_.source.judges or round_.parent:
        raise Refused("An example must be a complete first round that a model wrote.")
    lines = [json.dumps({"recorded": round_.created.date().isoformat()})]
    for _, _, event in read.entries_since(viewer, round_id, 0):
        if not isinstance(event, ev.TextAdded):
            fields = _unattributed(event).model_dump(mode="json", exclude_defaults=True)
            lines.append(json.dumps({"type": event.type, **fields}, ensure_ascii=False, separators=(",", ":")))
    path = folder / round_.format / "example.jsonl"
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path


def _unattributed(event: ev.Event) -> ev.Event:
    """Without model names, tokens, cost or prompts."""
    match event:
        case ev.RoundStarted(setup=setup):
            name = f"example{setup.format}"
            return event.but(setup=setup.but(id=name, spec_id=name, agents=tuple(map(_agent, setup.agents))))
        case ev.Planned():
            return event.but(seats=tuple(map(_seat, event.seats)))
        case ev.TurnStarted():
            return event.but(seat=_seat(event.seat), estimate=Estimate())
        case ev.TurnEnded():
            return event.but(model="", usage=Usage(), cost_usd=0, observations=_points(event.observations))
        case ev.Concluded():
            return event.but(raised=_points(event.raised))
    return event


def _agent(agent: Agent) -> Agent:
    return agent.but(prompt="", model="")


def _seat(seat: Seat) -> Seat:
    return seat.but(agent=_agent(seat.agent))


def _points(points: tuple[Observation, ...]) -> tuple[Observation, ...]:
    return tuple(point.but(source=examples.SOURCE) for point in points)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        print(record(Viewer(app_for(Settings.read(dict(os.environ))), LOCAL_OWNER), sys.argv[1]))
    except Refused as refusal:
        sys.exit(str(refusal))
