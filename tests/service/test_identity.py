import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from sqlalchemy import update

from debate.core.agents import Agent, get_all_agents
from debate.errors import NotFound, OverLimit, Refused
from debate.jobs.request import Request
from debate.service import decide, delete, identity, memory, read, reviewers, run, share
from debate.store import schema
from debate.store.tokens import hashed
from tests.support import samples
from tests.support.databases import dump, on_both_databases
from tests.support.rounds import hold, play

CODE = "sésame 42"


def at(viewer, browser):
    return replace(viewer, owner=identity.browser_owner(viewer.app, browser))


def fill(viewer, browser, word):
    """Puts the word in everything that a history can hold, and returns its recovery code."""
    round_ = play(viewer, f"# {word}\n\n{samples.SPEC}", files={"original": word.encode()})
    decide.decide(viewer, round_.id, "PM-1", "dismiss", word)
    memory.remember(viewer, round_.id, "PM-1", wanted=True)
    memory.set_notes(viewer, f"We sell {word}.")
    reviewers.add(viewer, Agent(id="new", name="Auditor", role="custom", prompt=f"Count each {word}."))
    share.create_link(viewer, round_.id)
    share.create_link(viewer, round_.id, person=word)
    return identity.new_recovery_code(viewer, browser)


def holds(viewer):
    """What she can reach: titles, whom her links are for, her reviewers' prompts, her notes and her dismissals."""
    rounds, roster, known = read.history(viewer), reviewers.roster(viewer), memory.recall(viewer)
    return (
        sorted(summary.title for summary in rounds),
        sorted(link.person for summary in rounds for link in share.live_links(viewer, summary.id) if link.person),
        sorted(agent.prompt for agent in roster.everyone.values() if roster.is_hers(agent)),
        sorted(filter(None, known.notes.splitlines())),
        sorted(text.rpartition(" ")[2] for text in known.dismissals.values()),
    )


def filled_with(*words):
    return (
        [*words],
        [*words],
        [f"Count each {word}." for word in words],
        [f"We sell {word}." for word in words],
        [*words],
    )


def guess(app, code, address="here"):
    try:
        identity.admit(app, "a new browser", code, address)
    except Refused as refusal:
        return "wait" if isinstance(refusal, OverLimit) else "wrong"
    return "right"


def test_the_code_is_asked_once_for_each_browser_and_again_when_it_changes(visit):
    viewer = visit(access_code=CODE)
    assert identity.is_admitted(visit().app, "laptop") and not identity.is_admitted(viewer.app, "laptop")
    identity.admit(viewer.app, "laptop", f" {CODE} ", "here")
    delete.delete_everything(at(viewer, "laptop"))
    assert identity.is_admitted(visit(access_code=CODE).app, "laptop")
    assert not identity.is_admitted(viewer.app, "phone")
    assert not identity.is_admitted(visit(access_code="new").app, "laptop")
    assert CODE not in str(dump(viewer)) and "laptop" not in str(dump(viewer))


@on_both_databases
def test_guesses_are_slowed_across_replicas_by_address_and_in_all(visit):
    viewer = visit(access_code=CODE)
    apps = [viewer.app, visit(access_code=CODE).app]
    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(lambda n: guess(apps[n % 2], str(n)), range(16)))
    assert outcomes.count("wrong") == 5
    assert (guess(apps[0], CODE), guess(apps[0], CODE, "elsewhere")) == ("wait", "right")
    assert [guess(apps[0], "no", str(n)) for n in range(26)] == ["wrong"] * 25 + ["wait"]
    with viewer.app.database.writing() as connection:
        connection.execute(update(schema.secrets).values(created=time.time() - 61))
    assert guess(apps[1], CODE) == "right"


@on_both_databases
def test_a_recovery_code_opens_her_history_elsewhere_until_it_is_replaced(offline):
    app, laptop = offline.app, at(offline, "laptop")
    hers, on_the_phone = play(laptop), play(at(offline, "phone"))
    code = identity.new_recovery_code(laptop, "laptop")
    for wrong in ("", code[:-1], share.create_link(laptop, hers.id), "\ud800"):
        with pytest.raises(Refused, match="not known"):
            identity.recover(app, "phone", wrong)
    for device in ("phone", "tablet"):
        identity.recover(app, device, f" {code.lower().replace('-', ' ').replace('0', 'o')}\n")
    phone = at(offline, "phone")
    assert [summary.id for summary in read.history(phone)] == [hers.id]
    assert identity.left_behind(phone, "phone") == [replace(offline, owner=hashed("phone"))]
    assert code.replace("-", "") not in str(dump(offline)).replace("-", "")
    identity.bring_along(phone, "phone")
    assert [summary.id for summary in read.history(laptop)] == [on_the_phone.id, hers.id]
    identity.new_recovery_code(laptop, "laptop")
    assert [len(read.history(at(offline, browser))) for browser in ("laptop", "phone", "tablet")] == [2, 0, 0]
    with pytest.raises(Refused):
        identity.recover(app, "tablet", code)
    identity.recover(app, "phone", identity.new_recovery_code(laptop, "laptop"))
    identity.forget_device(app, "phone")
    assert read.history(at(offline, "phone")) == []


def test_what_a_second_first_visit_tab_made_is_not_lost(offline):
    second = at(offline, "second")
    reviewers.switch(second, "qa", False)
    round_ = play(second)
    viewer = at(offline, identity.settle_browser(offline.app, ["first", "second"]))
    assert read.open_round(viewer, round_.id) == round_
    assert [agent.id for agent in reviewers.panel(viewer)] == ["pm", "engineer"]


@on_both_databases
def test_replacing_the_code_on_her_phone_shuts_out_the_laptop_that_began_the_history(viewer, model):
    app, laptop = viewer.app, at(viewer, "laptop")
    identity.recover(app, "phone", old := fill(laptop, "laptop", "emu"))
    held = hold(model)
    running = run.start(laptop, Request(samples.SPEC, agents=tuple(get_all_agents())))
    new = identity.new_recovery_code(at(viewer, "phone"), "phone")
    held.release.set()
    phone = at(viewer, "phone")
    assert read.finished(phone, running).status == "complete"
    with pytest.raises(NotFound):
        read.open_round(laptop, running)
    with pytest.raises(Refused):
        identity.recover(app, "laptop", old)
    identity.forget_device(app, "laptop")
    identity.bring_along(at(viewer, "laptop"), "laptop")
    assert holds(at(viewer, "laptop")) == filled_with()
    delete.delete_everything(at(viewer, "laptop"))
    delete.delete_round(phone, running)
    identity.recover(app, "laptop", new)
    assert holds(phone) == holds(at(viewer, "laptop")) == filled_with("emu")


@on_both_databases
def test_add_to_this_history_keeps_all_that_both_had_and_ends_the_added_ones_code(viewer):
    app = viewer.app
    codes = [fill(at(viewer, browser), browser, word) for browser, word in (("a", "emu"), ("b", "yak"))]
    identity.recover(app, "c", codes[1])
    identity.recover(app, "b", codes[0])
    for _ in range(2):
        identity.bring_along(at(viewer, "b"), "b")
    assert holds(at(viewer, "a")) == filled_with("emu", "yak")
    assert holds(at(viewer, "c")) == filled_with() and hashed("b") not in {
        row.owner for rows in dump(viewer).values() for row in rows if "owner" in row._fields
    }
    with pytest.raises(Refused):
        identity.recover(app, "c", codes[1])


@on_both_databases
@pytest.mark.parametrize("path", ["recovered", "added", "replaced", "signed in"])
def test_delete_everything_leaves_nothing_of_either_history_that_a_browser_has_shown(viewer, path):
    fill(at(viewer, "bob"), "bob", "newt")
    bobs = dump(viewer)
    code, _ = (fill(at(viewer, browser), browser, word) for browser, word in (("a", "wombat"), ("b", "quokka")))
    identity.recover(viewer.app, "b", code)
    if path == "added":
        identity.bring_along(at(viewer, "b"), "b")
    elif path == "replaced":
        identity.new_recovery_code(at(viewer, "b"), "b")
    hers = replace(viewer, owner=identity.account_owner("issuer", "ana")) if path == "signed in" else at(viewer, "b")
    for history in (*identity.left_behind(hers, "b"), hers):
        delete.delete_everything(history)
    assert dump(viewer) | {"months": None} == bobs | {"months": None}


@on_both_databases
def test_delete_everything_on_a_borrowed_computer_leaves_the_lenders_history(viewer):
    code, _ = (fill(at(viewer, browser), browser, word) for browser, word in (("hers", "emu"), ("lent", "yak")))
    identity.recover(viewer.app, "lent", code)
    delete.delete_everything(at(viewer, "lent"))
    assert holds(at(viewer, "lent")) == filled_with("yak") and "emu" not in str(dump(viewer))


@on_both_databases
def test_deleting_a_spec_leaves_its_words_only_where_she_asked_to_keep_them(viewer):
    fill(viewer, "laptop", "wombat")
    delete.delete_spec(viewer, read.history(viewer)[0].id)
    assert [table for table, rows in dump(viewer).items() if "wombat" in str(rows)] == ["preferences"]
