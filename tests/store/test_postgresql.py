"""A hosted database is shared with other programs and roles, and named by a URL that somebody pasted."""

import json
import uuid
from contextlib import closing

import pytest
from sqlalchemy import exc, inspect, make_url

from debate.errors import Refused, Unavailable
from debate.service import delete, history, read
from debate.store.database import Database
from tests.stored.test_formats import has_no_place_today
from tests.stored.write import FOLDER
from tests.support import samples
from tests.support.databases import another_program, as_stored, dump
from tests.support.rounds import play

FORMAT_1 = FOLDER / "format-1.sqlite"


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


@pytest.fixture
def other(postgres_url):
    with another_program(postgres_url) as connection:
        yield connection


@pytest.fixture
def role(other):
    name = f"role_{uuid.uuid4().hex}"
    other.exec_driver_sql(f"CREATE ROLE {name} LOGIN")
    yield name
    other.exec_driver_sql(f"RESET ROLE; DROP OWNED BY {name}; DROP ROLE {name}")


def changed(url, **parts):
    return make_url(url).set(**parts).render_as_string(hide_password=False)


def tables(connection, schema):
    return set(inspect(connection).get_table_names(schema))


def test_another_programs_tables_of_the_same_names_are_left_alone(visit, other):
    theirs = {"events", "rounds", "migrations"}
    for name in theirs:
        other.exec_driver_sql(f"CREATE TABLE {name} AS SELECT 1 AS version, 'theirs' AS name")
    viewer = visit()
    assert play(viewer).status == "complete"
    delete.delete_everything(viewer)
    assert tables(other, "public") == theirs
    assert {other.exec_driver_sql(f"SELECT * FROM {name}").one() for name in theirs} == {(1, "theirs")}


@pytest.mark.parametrize("query", ["", "?schema=Our specs"])
def test_format_1_moves_to_its_schema_once_and_without_a_table_that_is_not_its_own(visit, other, database_url, query):
    as_stored(database_url, FORMAT_1)
    other.exec_driver_sql("DROP TABLE files; CREATE TABLE files (path TEXT)")
    bodies = other.exec_driver_sql("SELECT body FROM events").scalars()
    stored = sum(not has_no_place_today(json.loads(body)) for body in bodies)
    viewer = visit(database_url=database_url + query)
    assert len(dump(viewer)["events"]) == stored > 0
    assert play(viewer, files={"original": b"bytes"}).status == "complete"
    assert dump(visit(database_url=database_url + query)) == dump(viewer)
    assert tables(other, query.partition("=")[2] or "spec_debate") == {"migrations", *dump(viewer)}
    assert tables(other, "public") == {"files", "migrations"}
    assert other.exec_driver_sql("SELECT version FROM public.migrations").scalar() > 1  # Its release refuses that.


def test_two_apps_share_a_database_in_two_schemas(visit, database_url):
    first = visit(database_url=f"{database_url}?schema=public")
    play(first)
    assert (read.history(visit()), len(read.history(first))) == ([], 1)


@pytest.mark.parametrize("schema", ["spec_debate", "public"])
@pytest.mark.parametrize("upgraded", [False, True])
def test_a_role_that_is_granted_every_new_table_reads_no_row(visit, other, role, database_url, schema, upgraded):
    for things in ("TABLES", "SCHEMAS"):
        other.exec_driver_sql(f"ALTER DEFAULT PRIVILEGES GRANT ALL ON {things} TO {role}")
    if upgraded:
        as_stored(database_url, FORMAT_1)
    play(viewer := visit(database_url=f"{database_url}?schema={schema}"))
    other.exec_driver_sql(f"SET ROLE {role}")
    assert {other.exec_driver_sql(f"SELECT count(*) FROM {schema}.{name}").scalar() for name in dump(viewer)} == {0}
    with pytest.raises(exc.ProgrammingError, match="row-level security"):
        other.exec_driver_sql(f"INSERT INTO {schema}.secrets VALUES ('hash', 'device', 'ana', NULL, 0)")


def test_a_user_who_may_not_create_a_schema_is_told_how_to_go_on_with_what_is_stored(visit, other, role, database_url):
    other.exec_driver_sql(f"GRANT CREATE ON SCHEMA public TO {role}")
    url = f"{database_url}?options=-crole={role}"
    as_stored(url, FORMAT_1)
    with pytest.raises(Refused, match=r"add \?schema=public"):
        Database(url)
    viewer = visit(database_url=f"{url}&schema=public")
    assert len(dump(viewer)["rounds"]) == 10 and play(viewer).status == "complete"


@pytest.fixture
def encoded(other, postgres_url, request):
    name = f"test_{uuid.uuid4().hex}"
    other.exec_driver_sql(f"CREATE DATABASE {name} ENCODING '{request.param}' LOCALE 'C' TEMPLATE template0")
    yield changed(postgres_url, database=name)
    other.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.parametrize("encoded", ["SQL_ASCII"], indirect=True)
def test_a_database_with_no_encoding_keeps_any_text(encoded, visit):
    round_ = play(visit(database_url=encoded), spec := f"{samples.SPEC}\nCafé 漢字 😀")
    viewer = visit(database_url=encoded)
    assert read.open_round(viewer, round_.id).spec == spec
    assert [summary.id for summary in history.history(viewer).rounds] == [round_.id]


@pytest.mark.parametrize("encoded", ["LATIN1"], indirect=True)
def test_a_database_that_cannot_hold_every_letter_is_refused(encoded):
    with pytest.raises(Refused, match=r"LATIN1.*UTF8"):
        Database(encoded)


def test_a_mistake_in_the_url_is_named_and_is_not_taken_for_an_outage(postgres_url, caplog):
    place = postgres_url.rpartition("@")[2]
    server = place.partition("/")[0]  # However the URL is misread, it names no other.
    mistakes = {
        changed(postgres_url, database="misspelt"): "no database of that name",
        changed(postgres_url, username="misspelt", password="hunter2"): "the user or the password is wrong",
        **{f"postgres://me:a@{server}{sign}hunter2@{place}": "%40" for sign in ("", "/", "?", "=")},
    }
    for url, cause in mistakes.items():
        with pytest.raises(Refused, match=cause) as refusal:
            Database(url)
        assert not isinstance(refusal.value, Unavailable) and "hunter2" not in f"{refusal.value} {caplog.text}"
    escaped = changed(postgres_url, password=make_url(postgres_url).password or "a@b")
    with closing(Database(f"{escaped}?application_name=me@{server}")) as opened:
        assert not opened.is_sqlite
