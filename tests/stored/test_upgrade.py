"""What was under way, shared or half done when a database is moved to a later format."""

import json
import subprocess
import sys
from contextlib import contextmanager

import pytest
from sqlalchemy import NullPool, column, create_engine, insert, inspect, make_url, table, text

from debate.core import events as ev
from debate.core.fold import fold
from debate.errors import NotFound
from debate.replies.next_round import checked_all
from debate.service import decide, identity, read, reviewers, share, update
from debate.service.app import Viewer
from tests.stored.test_formats import STORED, assert_whole
from tests.stored.write import FOLDER
from tests.support.databases import on_both_databases
from tests.support.jobs import draft, options, panel, prune
from tests.support.rounds import go_on, play
from tests.support.samples import QA

pytestmark = pytest.mark.parametrize("stored", STORED[:2], ids=lambda path: path.stem)

HALF_A_MIGRATION = """
import sys
from debate.store import format_3
from debate.store.database import Database

move, moved = format_3._move_spec, []

def move_then_wait(connection, *rest):
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA cache_size = 1")  # So that unfinished work reaches the disk.
    moved.append(move(connection, *rest))
    if len(moved) == 5:
        print("halfway", flush=True)
        sys.stdin.read()

format_3._move_spec = move_then_wait
Database(sys.argv[1])
"""


@contextmanager
def unmigrated(database_url):
    url = make_url(database_url)
    is_sqlite = url.get_backend_name() == "sqlite"
    engine = create_engine(url if is_sqlite else url.set(drivername="postgresql+psycopg"), poolclass=NullPool)
    with engine.begin() as connection:
        if not is_sqlite and inspect(connection).has_schema("spec_debate"):
            connection.exec_driver_sql("SET search_path = spec_debate")
        yield connection


def every_row(database_url):
    with unmigrated(database_url) as connection:
        names = connection.exec_driver_sql(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
            if connection.dialect.name == "sqlite"
            else "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname IN ('public', 'spec_debate')"
        )
        return {name: set(connection.exec_driver_sql(f"SELECT * FROM {name}")) for name in names.scalars().all()}


def upgraded(visit, visitor):
    app = visit().app
    return Viewer(app, identity.browser_owner(app, visitor["browser"]))


def interrupt_after_each_turn(connection, round_id):
    """Store a copy of the round for each of its turns, in the old format, as a server that died then left it."""

    def add(name, *rows):
        connection.execute(insert(table(name, *map(column, rows[0]))), rows)

    named = {"id": round_id}
    head = connection.execute(text("SELECT * FROM rounds WHERE id = :id"), named).mappings().one()
    log = connection.execute(text("SELECT * FROM events WHERE round_id = :id ORDER BY sequence"), named).mappings()
    first, *rest = log.all()
    copies = []
    for cut in [at for at, row in enumerate(rest, 1) if row["type"] == "turn-ended"]:
        copies.append(name := f"{round_id}x{cut}")
        start, last = json.loads(first["body"]), rest[cut - 1]["sequence"]
        start["setup"] |= {"id": name, "chain": name}
        add("rounds", {**head, "id": name, "chain": name, "last_sequence": last, "last_change": last})
        add("events", *({**row, "round_id": name} for row in ({**first, "body": json.dumps(start)}, *rest[:cut])))
        lease = {"token": name, "round_id": name, "aside": "", "owner": head["owner"], "holder": "elsewhere 1"}
        add("runs", lease | {"expires": 0, "own_key": False, "holds": "{}"})
    return copies


def script_panel(model):
    panel.leave_it_to_her(model, answer="It is light.")
    panel.rebut(model, QA, "concedes", "A")


@pytest.mark.parametrize(
    ("name", "script", "answer", "database_url"),
    [
        ("panel", script_panel, "Four days", "sqlite"),
        ("panel", script_panel, "Four days", "postgresql"),
        ("options", options.script, None, "sqlite"),
        ("prune", prune.script, "confirm 2", "sqlite"),
        ("draft-spec", lambda model: draft.script(model, "spec"), "approve", "sqlite"),
    ],
    indirect=["database_url"],
)
def test_a_round_interrupted_before_the_upgrade_pays_only_for_the_turns_that_it_lacks(
    database_url, visit, visitor, rounds, model, name, script, answer
):
    with unmigrated(database_url) as connection:
        copies = interrupt_after_each_turn(connection, rounds[name]["id"])
    viewer = upgraded(visit, visitor)
    script(model)
    assert copies
    for round_id in copies:
        model.requests.clear()
        before = read.open_round(viewer, round_id)
        paid = [turn for turn in before.turns if turn.done]
        assert before.status == "interrupted"
        after = go_on(viewer, before)
        after = go_on(viewer, after, answer) if after.question else after
        assert after.status == "complete" and all(turn in after.turns for turn in paid)
        assert len(model.requests) == len(rounds[name]["turns"]) - len(paid)


@on_both_databases
def test_a_migration_that_is_killed_halfway_loses_nothing(database_url, visit, visitor, rounds):
    before = every_row(database_url)
    command = [sys.executable, "-c", HALF_A_MIGRATION, database_url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=FOLDER.parents[1]) as child:
        said = child.stdout.readline()
        child.kill()
        child.wait()
    assert said.strip() == b"halfway"
    assert every_row(database_url) == before
    viewer = upgraded(visit, visitor)
    assert_whole(viewer, rounds)
    assert read.files(viewer, rounds["review-2"]["id"])["original"].startswith(b"PK")


@on_both_databases
def test_an_old_link_shows_no_more_than_it_did(viewer, visitor, rounds, stored):
    first, second, link = rounds["review-1"], rounds["review-2"], visitor["share_link"]
    holder = Viewer(viewer.app, "colleague", share=link)
    assert [point.id for point in fold(share.shared_log(holder, link)).observations] == [
        point["id"] for point in second["observations"]
    ]
    assert share.shared_log(holder, link)[0].event.setup.changes == ""
    for refused in (lambda: read.files(holder, second["id"]), lambda: read.state(holder, rounds["panel"]["id"])):
        with pytest.raises(NotFound):
            refused()
    decide.rename(viewer, second["id"], "A later name")
    update.type_in(viewer, second["id"], second["spec"], second["spec"] + "\nLater words.\n")
    third = play(viewer, read.latest(viewer, second["id"]).current_text, after=second["id"], checklist=True)
    if stored.stem == "format-2":
        assert share.shared(holder, link).round_id == third.id
        return
    entries = share.shared_log(holder, link)  # Format 1 linked to one round.
    assert not any(isinstance(entry.event, ev.Revised | ev.Renamed) for entry in entries)
    assert (fold(entries).title, fold(entries).current_text) == (second["title"], second["spec"])
    assert read.first_draft(holder, second["id"]) == second["spec"] != first["spec"]
    assert read.first_draft(holder, share.branch(holder, link)) == second["spec"]
    for other in (first["id"], third.id):
        with pytest.raises(NotFound):
            read.state(holder, other)


@pytest.mark.parametrize(
    ("kind", "said", "status"),
    [("dismiss", "Measured elsewhere.", "dismissed"), ("answer", "Half of all pickups use a locker.", "fixed")],
)
def test_a_point_of_a_retired_checklist_rule_is_decided_once_and_for_all(viewer, rounds, kind, said, status):
    reviewers.switch(viewer, "finance", False)  # The checklist has no rules for her own reviewer.
    round_ = read.open_round(viewer, rounds["checklist"]["id"])
    assert (round_.observation("PM-2").rule, round_.observation("PM-2").status) == ("goal-without-measure", "open")
    decide.decide(viewer, round_.id, "PM-2", kind, said)
    if kind == "answer":
        update.update_spec(viewer, round_.id)
        assert said in read.finished(viewer, round_.id).current_text
    for _ in range(2):
        round_ = play(viewer, read.latest(viewer, round_.id).current_text, after=round_.id, checklist=True)
        assert [point.status for point in round_.observations if point.rule == "goal-without-measure"] == [status]
        assert checked_all(round_)


def test_an_undecided_point_of_a_retired_rule_is_neither_called_fixed_nor_waited_for(viewer, rounds):
    reviewers.switch(viewer, "finance", False)  # The checklist has no rules for her own reviewer.
    then = rounds["checklist"]
    round_ = play(viewer, then["spec"] + "\nLockers are blue.\n", after=then["id"], checklist=True)
    assert (round_.observation("PM-2").status, checked_all(round_)) == ("open", True)
    assert decide.decide(viewer, round_.id, "PM-2", "dismiss").status == "dismissed"
