import sqlite3
import stat
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import make_url, update

from debate.engine import retention
from debate.errors import Refused, Unavailable
from debate.jobs.request import Request
from debate.service import decide, delete, identity, read, reviewers, run, share
from debate.store import database, migrations, schema
from debate.store.database import Database
from tests.support import samples
from tests.support.databases import dump, held_leases, on_both_databases, on_disk
from tests.support.rounds import hold, play
from tests.support.waiting import until


@on_both_databases
def test_replicas_that_start_together_migrate_once_and_a_newer_database_is_left_alone(database_url):
    with ThreadPoolExecutor(6) as pool:
        replicas = list(pool.map(Database, [database_url] * 6))
    newest = len(migrations.MIGRATIONS)
    with replicas[0].writing() as connection:
        steps = "migrations" if replicas[0].is_sqlite else "spec_debate.migrations"
        assert connection.exec_driver_sql(f"SELECT count(*) FROM {steps}").scalar() == newest
        connection.exec_driver_sql(f"INSERT INTO {steps} VALUES ({newest + 1})")
    with pytest.raises(Refused, match="newer Spec Debate"):
        Database(database_url)
    for replica in replicas:
        replica.close()


def test_postgresql_is_named_in_the_forms_that_hosts_hand_out(postgres_url):
    rest = postgres_url.partition("://")[2]
    for url in (f"postgres://{rest}", f"postgresql+psycopg2://{rest}?sslmode=prefer&pgbouncer=true&connection_limit=1"):
        with closing(Database(url)) as opened:
            assert not opened.is_sqlite
    with pytest.raises(Refused, match="colour"):
        Database(f"postgres://{rest}?colour=red")


def test_a_database_that_cannot_be_used_is_refused_without_its_password(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    files = [f"sqlite:///{tmp_path}{name}" for name in ("", "/notes.txt", "/notes.txt/rounds.db")]
    for url in (
        "hunter2",
        "mysql://me:hunter2@127.0.0.1/a",
        "postgres://me:hunter2@127.0.0.1:x/a",
        "sqlite://",
        *files,
    ):
        with pytest.raises(Refused) as refusal:
            Database(url)
        assert "hunter2" not in str(refusal.value)
    assert (tmp_path / "notes.txt").read_text() == "Not a database. " * 100


def test_the_app_starts_and_goes_on_once_its_database_is_back(visit, cable):
    cable.unplug()
    with pytest.raises(Unavailable, match="cannot be reached"):
        visit(database_url=cable.url)
    cable.plugged = True
    viewer = visit(database_url=cable.url)
    round_ = play(viewer)
    cable.unplug()
    with pytest.raises(Unavailable):
        decide.decide(viewer, round_.id, "PM-1", "dismiss")
    cable.plugged = True
    assert decide.decide(viewer, round_.id, "PM-1", "dismiss").status == "dismissed"


@on_both_databases
def test_any_replica_shows_decides_on_and_stops_a_round_that_another_runs(visit, model):
    here, there, _ = visit(), visit(), hold(model)
    round_id = run.start(here, Request(samples.SPEC + "\x00 😀 '; --"))
    until(lambda: (turn := read.open_round(there, round_id).turn("review/qa")) and turn.text)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: decide.decide((here, there)[n % 2], round_id, "PM-1", "answer", str(n)), range(16)))
    run.stop(there, round_id)
    assert model.asked(samples.QA)[0].hung_up.wait(10)
    round_ = read.open_round(here, round_id)
    assert (round_.status, len(round_.observation("PM-1").decisions)) == ("stopped", 16)
    sequences = [entry.sequence for entry in read.entries_since(here, round_id, 0)]
    assert sequences == list(range(1, round_.sequence + 1))


@on_both_databases
def test_a_lease_is_renewed_and_once_it_lapses_its_old_holder_can_add_nothing(visit, model):
    here, there, qa = visit(), visit(), hold(model)
    round_id = run.start(here, Request(samples.SPEC))
    first = held_leases(here)[0].expires
    until(lambda: held_leases(here)[0].expires > first and model.asked(samples.QA))
    frozen = threading.Event()
    here.app.runner._loop.call_soon_threadsafe(frozen.wait)

    def lapse():
        with there.app.database.writing() as connection:
            connection.execute(update(schema.runs).values(expires=0))
        if not held_leases(there) or read.open_round(here, round_id).status != "running":
            pytest.fail("The process that runs a round gave it up for dead")
        return read.open_round(there, round_id).status == "interrupted"

    try:
        until(lapse)
        model.answer(samples.QA, samples.QA_REPLY)
        run.resume(there, round_id)
        resumed = read.finished(there, round_id)
    finally:
        qa.release.set()
        frozen.set()
    until(lambda: not here.app.runner._running)
    assert (resumed.status, len(resumed.observations)) == ("complete", 5)
    assert read.open_round(here, round_id) == resumed


@on_both_databases
def test_delete_takes_a_round_a_spec_or_everything_and_nothing_else(offline):
    bob = replace(offline, owner="bob")
    play(bob, "Bob's own spec")
    bobs = dump(offline)
    first = play(offline, files={"original": b"bytes"})
    second = play(offline, after=first.id)
    third, apart = play(offline, after=second.id), play(offline, "Another spec")
    share.create_link(offline, apart.id)
    identity.new_recovery_code(offline, "her browser")
    reviewers.switch(offline, "qa", False)
    delete.delete_round(offline, second.id)
    assert [summary.id for summary in read.history(offline)] == [apart.id, third.id, first.id]
    delete.delete_spec(offline, third.id)
    assert [summary.id for summary in read.history(offline)] == [apart.id]
    delete.delete_everything(offline)
    left = dump(offline)
    assert left.pop("secrets") == set() and all(rows == bobs[table] for table, rows in left.items())


def test_a_deleted_spec_leaves_the_disk_as_soon_as_a_long_reader_lets_go(offline, database_url, monkeypatch):
    monkeypatch.setattr(database, "_SCRUB_AGAIN_SECONDS", 0.05)
    path = make_url(database_url).database
    round_ = play(offline, samples.SPEC * 30, files={"original": b"library books" * 5000})
    play(offline, "Another spec, which stays")
    with closing(sqlite3.connect(path)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM events;")
        delete.delete_round(offline, round_.id)
        assert b"library books" in on_disk(database_url)
    until(lambda: b"library books" not in on_disk(database_url))
    assert b"Locker" not in on_disk(database_url) and b"which stays" in on_disk(database_url)


def test_only_its_owner_may_read_the_sqlite_files(offline, tmp_path):
    play(offline)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "data").iterdir()} == {0o600}


@on_both_databases
def test_retention_deletes_old_specs_at_the_start_and_later_with_no_visitor(visit, offline, monkeypatch):
    def age(round_, days):
        with offline.app.database.writing() as connection:
            row = update(schema.specs).where(schema.specs.c.id == round_.spec_id)
            connection.execute(row.values(touched=time.time() - days * 86_400))

    monkeypatch.setattr(retention, "SWEEP_SECONDS", 0.05)
    old, later, young = (play(offline) for _ in range(3))
    age(old, 30.1)
    age(young, 29.9)
    assert len(read.history(visit())) == 3
    assert len(read.history(visit(retention_days=30))) == 2
    age(later, 30.1)
    until(lambda: {row.round_id for row in dump(offline)["events"]} == {young.id})
