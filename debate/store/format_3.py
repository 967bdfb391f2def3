"""Moves the rounds of formats 1 and 2 under their specs. The fixtures in `tests/stored` hold it to its word."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, text, update

from debate.core.events import Entry, Renamed, TextAdded, read_event
from debate.core.fold import apply, fold
from debate.core.round import Round
from debate.store import specs
from debate.store.log import derived
from debate.store.old_shapes import rewritten
from debate.store.schema import events, rounds
from debate.store.schema import specs as specs_table


def move_rounds(connection: Connection) -> None:
    old = connection.execute(text("SELECT * FROM old_rounds ORDER BY chain, created")).all()
    # A round that was deleted is still named by the one that followed it.
    homes = {name: row.chain for row in old for name in (row.id, row.parent, row.chain)}
    for _, group in groupby(old, key=lambda row: row.chain):
        _move_spec(connection, list(group), homes)


def _move_spec(connection: Connection, old: Sequence[Row[Any]], homes: dict[str, str]) -> None:
    moved: list[Round] = []
    name, original = "", dict[str, str]()
    for row in old:
        stored = connection.execute(text("SELECT name, data FROM old_files WHERE round_id = :id"), {"id": row.id})
        files = {file.name: bytes(file.data) for file in stored}
        specs.add_files(connection, row.chain, files)
        hashes = original | {file: specs.hash_of(data) for file, data in files.items()}
        if files.get("original", b"").startswith(b"PK"):
            original = {"original": hashes["original"]}
        round_, renamed = _move_round(connection, row, hashes)
        moved.append(round_)
        name = round_.title if renamed else ""
    origin = moved[0].origin
    home, point_id = (homes.get(origin.round), origin.observation) if origin else (None, None)
    specs.add(connection, specs.Spec(old[0].chain, old[0].owner, name, old[-1].id, home, point_id), moved[0].spec)
    touched = max(row.touched for row in old)
    connection.execute(update(specs_table).where(specs_table.c.id == old[0].chain).values(touched=touched))


def _move_round(connection: Connection, row: Row[Any], files: dict[str, str]) -> tuple[Round, bool]:
    """Return the round, and whether its title is hers."""
    its_own = events.c.round_id == row.id
    stored = connection.execute(events.select().where(its_own).order_by(events.c.sequence)).all()
    bodies = [json.loads(entry.body) for entry in stored]
    renamed, round_, new = bool(bodies[0]["setup"].get("renamed")), None, []
    bodies[0]["setup"]["files"] = files
    for entry, body in zip(stored, bodies, strict=True):
        if not (shape := rewritten(body, round_, bodies)):
            continue
        event, at = read_event(json.dumps(shape)), datetime.fromtimestamp(entry.at, UTC)
        new.append({**entry._mapping, "type": event.type, "body": event.model_dump_json()})
        renamed |= isinstance(event, Renamed)
        if not isinstance(event, TextAdded):
            step = Entry(entry.sequence, at, event)
            round_ = apply(round_, step) if round_ else fold([step])
    assert round_
    connection.execute(delete(events).where(its_own))
    connection.execute(insert(events), new)
    kept = {"id": row.id, "spec_id": row.chain, "created": row.created, "last_sequence": stored[-1].sequence}
    connection.execute(insert(rounds).values(**kept, **derived(round_)))
    return round_, renamed
