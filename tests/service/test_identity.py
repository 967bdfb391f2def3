import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from sqlalchemy import update

from debate.errors import OverLimit, Refused
from debate.service import delete, identity, read, reviewers, share
from debate.store import schema
from tests.support.databases import dump, on_both_databases
from tests.support.rounds import play

CODE = "sésame 42"


def at(viewer, browser):
    return replace(viewer, owner=identity.browser_owner(viewer.app, browser))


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
    assert [summary.id for summary in read.history(phone)] == [hers.id] and identity.left_behind(phone, "phone") == 1
    assert code.replace("-", "") not in str(dump(offline)).replace("-", "")
    identity.bring_along(phone, "phone")
    assert [summary.id for summary in read.history(laptop)] == [on_the_phone.id, hers.id]
    identity.new_recovery_code(phone, "phone")
    assert [len(read.history(at(offline, browser))) for browser in ("laptop", "phone", "tablet")] == [2, 2, 0]
    with pytest.raises(Refused):
        identity.recover(app, "tablet", code)
    identity.forget_device(app, "phone")
    assert read.history(at(offline, "phone")) == []


def test_what_a_second_first_visit_tab_made_is_not_lost(offline):
    second = at(offline, "second")
    reviewers.switch(second, "qa", False)
    round_ = play(second)
    viewer = at(offline, identity.settle_browser(offline.app, ["first", "second"]))
    assert read.open_round(viewer, round_.id) == round_
    assert [agent.id for agent in reviewers.panel(viewer)] == ["pm", "engineer"]
