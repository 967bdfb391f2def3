"""Every later version must open what an earlier one stored. A failure here calls for a migration, not a new file."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import create_engine

from debate.core.events import TurnEnded, read_event
from debate.core.fold import fold
from debate.exports.csv import csv_bytes
from debate.exports.word import tracked_word_file
from debate.jobs import all_jobs, results
from debate.jobs.options.exports import as_zip
from debate.service import choices, colleague, decide, history, identity, memory, read, related, reviewers, share
from debate.service.app import Viewer
from debate.store.database import Database
from debate.store.schema import metadata
from tests.stored.write import FOLDER, shown
from tests.support import asking
from tests.support.databases import dump, on_both_databases
from tests.support.files import unzipped
from tests.support.jobs.panel import leave_it_to_her
from tests.support.rounds import crashed_after, go_on
from tests.support.samples import CHAIR, PM

STORED = sorted(FOLDER.glob("*.sqlite"))
format_1_only = pytest.mark.parametrize("stored", STORED[:1], ids=["format-1"])
RETIRED = {"format_version", "cap_usd", "memory", "renamed", "known_tag", "ruling", "lesser"}
"""The host's cap and her notes are read as they are today, the name is the spec's, and rulings are a ranking."""
since_format_2 = pytest.mark.parametrize("stored", STORED[1:], ids=lambda path: path.stem)


def cut_to(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: cut_to(old[name], value) for name, value in new.items() if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def without(value, names):
    if isinstance(value, dict):
        return {name: without(inner, names) for name, inner in value.items() if name not in names}
    return [without(inner, names) for inner in value] if isinstance(value, list) else value


def has_no_place_today(event):
    """A card's debate is now named by that debate's spec, and a reply that changed nothing concludes nothing."""
    empty_reply = event["type"] == "concluded" and event["key"].startswith("reply/") and not event["amendments"]
    return empty_reply or (event["type"] == "marked" and event["name"].startswith("debate of "))


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def schema(path):
    """Whatever order or wording the statements had that built it."""
    tables = "FROM sqlite_master AS t, pragma_{}(t.name) AS x"
    columns = f'SELECT t.name, x.name, x.type, x."notnull", x.pk {tables.format("table_info")}'
    indexes = f'SELECT t.name, x.name, x."unique", i.seqno, i.name {tables.format("index_list")}'
    return {*rows(path, columns), *rows(path, f"{indexes}, pragma_index_info(x.name) AS i")}


def test_some_stored_database_has_a_round_of_each_format():
    files = FOLDER.glob("*/round-*.json")
    assert STORED and {json.loads(path.read_text("utf-8"))["format"] for path in files} == set(all_jobs())


def test_a_migrated_database_has_the_schema_of_a_new_one(copy, tmp_path):
    for path in (copy, tmp_path / "new.db"):
        Database(f"sqlite:///{path}").close()
    declared = create_engine(f"sqlite:///{tmp_path / 'declared.db'}")
    metadata.create_all(declared)
    declared.dispose()
    assert schema(copy) == schema(tmp_path / "new.db") != set()
    assert {row for row in schema(copy) if row[0] != "migrations"} == schema(tmp_path / "declared.db")


def assert_whole(viewer, rounds):
    for then in rounds.values():
        now = shown(read.open_round(viewer, then["id"]))
        debates = {f"debate of {card}": debate for card, debate in choices.debates_on(viewer, then["id"]).items()}
        now["marks"] = now["marks"] | debates  # Formats 1 and 2 kept these as marks.
        assert cut_to(then, now) == then


@on_both_databases
def test_every_round_opens_whole(viewer, rounds):
    assert_whole(viewer, rounds)
    assert choices.debates_on(viewer, rounds["review-2"]["id"]) == {"PM-1": rounds["options"]["id"]}


@on_both_databases
def test_every_event_keeps_its_place_its_time_and_what_was_said(viewer, stored, tmp_path):
    original = shutil.copy(stored, tmp_path / "original.db")
    today = {(row.round_id, row.sequence): row for row in dump(viewer)["events"]}
    for round_id, sequence, at, body in rows(original, "SELECT round_id, sequence, at, body FROM events"):
        then = json.loads(body)
        if has_no_place_today(then):
            continue
        row = today.pop((round_id, sequence))
        now, then = read_event(row.body).model_dump(mode="json"), without(then, RETIRED)
        if now["type"] != then["type"]:  # What `concluded` also stood for has names of its own.
            assert then["type"] == "concluded"
            amendment = next(iter(then["amendments"]), None)
            renamed = then | {"points": then["raised"], "amendment": amendment}
            then = {name: renamed[name] for name in now if name != "conflicts"}
            then["type"] = now["type"]
            if "revision" in then:  # Its warnings are cards now.
                assert len(then["revision"].pop("conflicts")) == len(now["conflicts"])
        elif then["type"] == "concluded":
            assert then.pop("revision", None) is None
            for amendment in then["amendments"]:
                amendment.pop("place", None)  # Now its place in the ranking.
        elif isinstance(then.get("data"), dict) and "rulings" in then["data"]:
            assert now["data"]["verdict"] == then.pop("data")["decision"]
        elif "chain" in then.get("setup", {}):
            then["setup"]["spec_id"] = then["setup"].pop("chain")
        assert (row.at, cut_to(then, now)) == (at, then)
    assert not today


@on_both_databases
def test_history_lists_every_round(viewer, rounds):
    expected = {(then["id"], then["format"], then["status"], then["title"]) for then in rounds.values()}
    for listed in (read.history(viewer), history.history(viewer).rounds):
        assert {(row.id, row.format, row.status, row.title) for row in listed} == expected
    specs = history.history(viewer).specs
    assert sorted(row.id for spec in specs for row in (*spec.rounds, *spec.debates)) == sorted(
        row[0] for row in expected
    )
    assert rounds["review-2"]["id"] in history.words_in_text(viewer, "LOCKER")["locker"]


@on_both_databases
def test_every_round_exports(viewer, rounds):
    opened = {name: read.open_round(viewer, then["id"]) for name, then in rounds.items()}
    for round_ in opened.values():
        assert round_.title in results.as_text(round_)
        report, table = results.as_markdown(round_), csv_bytes(results.table(round_)).decode()
        assert all(point.id in report and point.id in table for point in round_.observations if point.status == "open")
    assert b"It matches the staff routine." in unzipped(as_zip(opened["options"]))["decision.md"]
    review = opened["review-1"]
    file = tracked_word_file(review.spec, review.applied_edits, [], read.files(viewer, review.id)["original"])
    assert b"<w:delText" in unzipped(file.data)["word/document.xml"]


@on_both_databases
def test_unfinished_rounds_go_on_without_paying_again(viewer, rounds, model):
    assert go_on(viewer, read.open_round(viewer, rounds["stopped"]["id"])).status == "complete"
    assert (len(model.requests) - len(model.asked(CHAIR)), model.asked(PM)) == (2, [])
    model.requests.clear()
    leave_it_to_her(model)
    round_ = go_on(viewer, read.open_round(viewer, rounds["waiting"]["id"]), "Four days")
    assert (round_.status, round_.verdict.decision, len(model.requests)) == ("complete", "Four days it is.", 1)


@format_1_only
def test_a_panel_that_a_moderator_began_goes_on_after_any_of_its_turns(viewer, rounds, model):
    leave_it_to_her(model, answer="It is light.")
    entries = read.entries_since(viewer, rounds["panel"]["id"], 0)
    for cut in [at for at, entry in enumerate(entries, 1) if isinstance(entry.event, TurnEnded)]:
        model.requests.clear()
        paid = sum(turn.done for turn in fold(entries[:cut]).turns)
        round_ = go_on(viewer, read.open_round(viewer, crashed_after(viewer, entries[:cut])))
        round_ = go_on(viewer, round_, "Four days") if round_.question else round_
        assert (round_.status, round_.verdict.decision, len(model.requests)) == (
            "complete",
            "Four days it is.",
            9 - paid,
        )
        assert "How long may a book wait?\n- Four days" in results.as_text(round_)


@format_1_only
def test_a_moderators_report_drops_a_blocker_that_she_has_dismissed(viewer, rounds):
    round_id = rounds["panel"]["id"]
    before = results.as_text(read.open_round(viewer, round_id))
    assert "(1 blocker, " in before and "PM-1 · blocker" in before
    decide.decide(viewer, round_id, "PM-1", "dismiss")
    still_open, _, dismissed = results.as_text(read.open_round(viewer, round_id)).partition("\nDISMISSED\n")
    assert "1 blocker" not in still_open and "two lengths" not in still_open and "PM-1 · blocker" in dismissed


@on_both_databases
def test_her_reviewer_link_and_recovery_code_and_the_months_spend_remain(viewer, visitor, rounds):
    assert reviewers.panel(viewer)[-1].prompt == "Follow each charge."
    shared = share.shared_log(Viewer(viewer.app, "colleague"), visitor["share_link"])
    assert shared[0].event.setup.id == rounds["review-2"]["id"]
    identity.recover(viewer.app, "her phone", visitor["recovery_code"])
    assert identity.browser_owner(viewer.app, "her phone") == viewer.owner
    spent = sum(month.spent_usd for month in dump(viewer)["months"] if len(month.month) == 7)
    assert 0 < spent == pytest.approx(sum(then["cost_usd"] for then in rounds.values()), abs=1e-4)


@on_both_databases
@since_format_2
def test_her_memory_pictures_and_a_colleagues_link_and_answer_remain(viewer, visitor, rounds):
    name, (question,), spec_name, _ = colleague.questions(Viewer(viewer.app, "colleague"), visitor["answer_link"])
    assert (name, [(sent.name, sent.text) for sent in question.sent]) == ("Priya", [("Priya N.", "Three dollars.")])
    assert bool(spec_name) == ("finished" in rounds), "Only links made since format 3 name the spec"
    remembered = memory.recall(viewer)
    assert remembered.notes == "We sell in one country." and "Refunds are out of scope." in remembered.text
    assert set(read.files(viewer, rounds["living"]["id"])) == {"original", "picture 1", "picture 2"}


@on_both_databases
@pytest.mark.parametrize("stored", STORED[2:], ids=lambda path: path.stem)
def test_a_finished_spec_and_its_pinned_link_remain(viewer, visitor):
    opened = share.hand_off(Viewer(viewer.app, "colleague"), visitor["pinned_link"])
    assert opened.round.copy_is_current and opened.round.drive.whole and not opened.with_debate
    assert sum(point.assumed for point in opened.round.observations) == 2


@on_both_databases
@pytest.mark.parametrize("stored", STORED[2:], ids=lambda path: path.stem)
def test_her_document_and_her_conversation_remain(viewer, rounds):
    round_ = read.open_round(viewer, rounds["related"]["id"])
    assert related.text_of(viewer, round_.related[0].id) == asking.POLICY
    answered, suggested = round_.conversation
    assert (answered.cited[0].quote, suggested.suggestions[0].text) == (asking.RULE, "within two seconds")
