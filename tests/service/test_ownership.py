"""Every public function of `debate.service` is either called here by a stranger, or listed with its reason."""

import inspect
import pkgutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from importlib import import_module
from itertools import islice

import pytest

from debate import api, service
from debate.errors import NotFound, Refused
from debate.jobs.request import Request
from debate.service import decide, history, identity, memory, planning, read, related, reviewers, share
from debate.service.uploads import Chosen
from tests.support import asking, finishing, samples
from tests.support.api import PATH, RELATED, review
from tests.support.databases import dump, on_both_databases
from tests.support.rounds import play

FUNCTIONS = {
    f"{module.__name__.removeprefix('debate.service.')}.{name}": function
    for module in [
        import_module(package.name) for package in pkgutil.walk_packages(service.__path__, "debate.service.")
    ]
    for name, function in vars(module).items()
    if callable(function) and not inspect.isclass(function) and not name.startswith("_")
    if getattr(function, "__module__", "") == module.__name__
}
BY_ID = {name for name, function in FUNCTIONS.items() if "round_id" in inspect.signature(function).parameters}

# A link to a round lets its holder call these, and nothing else.
READ_ONLY = {
    *("read.open_round", "read.state", "read.entries_since", "read.finished"),
    *("read.spec_rounds", "read.latest", "read.first_draft"),
}
# These name a round in some other way. The third test tries each.
INDIRECT = {
    *("run.start", "planning.forecast", "planning.earlier_rounds", "history.in_full", "read.follow"),
    *("share.shared", "share.shared_log", "share.copy_of", "share.branch", "colleague.questions", "colleague.answer"),
    *("share.hand_off", "colleague.ask_the_author"),
}
FOR_HOLDERS = ("shared", "shared_log", "copy_of", "branch")
# These reach stored data only through the viewer's own name. A stranger calls each.
HER_OWN = {
    *("read.history", "read.earlier_draft", "history.history", "delete.delete_everything", "planning.jobs"),
    *("identity.has_recovery_code", "identity.new_recovery_code", "identity.is_recovered"),
    *("identity.left_behind", "identity.bring_along", "identity.has_preferences", "history.words_in_text"),
    *("reviewers.roster", "reviewers.panel", "reviewers.named", "reviewers.models", "reviewers.switch"),
    *("reviewers.move", "reviewers.add", "reviewers.edit", "reviewers.discard", "reviewers.reset"),
    *("reviewers.read_panel", "reviewers.import_panel"),
    *("memory.recall", "memory.set_notes", "memory.set_dismissal", "memory.forget_spec"),
    *("uploads.keep", "uploads.recall", "share.author_name", "share.set_author_name"),
    *("related.keep", "related.kept", "related.text_of", "related.forget", "related.chosen"),
}
NEED_NO_CHECK = {
    "are handed a round that is open already": {
        "listeners.announce",
        *(
            "run.open_floor",
            "run.side_request",
            "app.backend_for",
            "read.speeches",
            "attached.persons_point",
            "attached.points_of",
            "chatbot.review_prompt",
            *("finish.obstacle", "finish.forecast", "update.written_by_code"),
            *("shown.shown", "choices.can_debate", "attached.with_files", "planning.setup_of"),
        ),
    },
    "are handed two histories that one browser holds": {"reviewers.take_over", "memory.take_over"},
    "work out who the viewer is": {
        *("identity.is_admitted", "identity.admit", "identity.token_owner", "identity.account_owner"),
        *("identity.browser_owner", "identity.settle_browser", "identity.recover", "identity.forget_device"),
    },
    "read nothing that a visitor stored": {
        *("app.app_for", "history.job_labels", "check.check_up", "check.reply_shapes"),
        *(
            "attached.with_document",
            "attached.pictures_in",
            "attached.is_word_file",
            "planning.job_named",
            "planning.prepared",
            "update.writes",
        ),
        *(
            "examples.specs",
            "examples.recorded",
            "examples.log_of",
            "examples.title",
            "examples.demo",
            "examples.demo_finishing",
            "examples.demo_request",
        ),
    },
}
ARGUMENTS = {
    "outcome": "cut",
    "number": 1,
    "search": "Her text",
    "point_id": "PM-1",
    "point_ids": ["PM-1"],
    "wanted": True,
    "keep": True,
    "document_id": "abc",
    "kind": "dismiss",
    "message": "Why?",
    "note": "Look again",
    "sequence": 0,
    "key": "review/pm",
    "name": "a mark",
    "value": 1,
    "edit_id": "1",
    "new_id": "abc123",
    "changes": {},
    "choice": "This",
    "title": "A new name",
    "text": "Some words",
    "base": samples.SPEC,
    "link_id": "abc",
    "spec_id": "abc",
    "tab": "abc",
    "chosen": Chosen(),
    "spec": samples.SPEC,
    "browser": "the stranger's browser",
    "ids": ["pm"],
    "agent_id": "pm",
    "on": False,
    "places": 1,
    "data": b'[[agents]]\nid = "a"\nname = "A"\nrole = "a"\nprompt = "Read."',
}


def call(name, viewer, round_id="", **others):
    agent = reviewers.panel(viewer)[0]
    given = {**ARGUMENTS, "viewer": viewer, "round_id": round_id, "draft": agent, "edited": agent, **others}
    parameters = inspect.signature(FUNCTIONS[name]).parameters.values()
    result = FUNCTIONS[name](
        **{parameter.name: given[parameter.name] for parameter in parameters if parameter.default is parameter.empty}
    )
    if isinstance(result, AbstractContextManager):
        with result:
            return None
    return list(result) if isinstance(result, Iterator) else result


def is_turned_away(name, viewer, round_id):
    try:
        call(name, viewer, round_id)
    except Refused as refusal:
        return isinstance(refusal, NotFound) and str(refusal) == str(NotFound())
    return False


def test_every_use_case_is_accounted_for():
    accounted = BY_ID.union(INDIRECT, HER_OWN, *NEED_NO_CHECK.values())
    assert set(FUNCTIONS) == accounted, "Give a new use case a `round_id` and a check, or an entry in this file"


@on_both_databases
def test_only_the_owner_reaches_a_round_by_its_id_and_a_link_only_reads(offline):
    hers, another = play(offline), play(offline)
    stranger = replace(offline, owner="bob")
    holder, wrong_holder = (
        replace(stranger, share=share.create_link(offline, round_.id)) for round_ in (hers, another)
    )
    decide.decide(offline, hers.id, hers.observations[0].id, "ask", who="Ben")
    asked = replace(stranger, share=share.create_link(offline, hers.id, "Ben"))
    before = dump(offline)
    for viewer, allowed in ((stranger, set()), (wrong_holder, set()), (asked, set()), (holder, READ_ONLY)):
        assert {name for name in BY_ID if not is_turned_away(name, viewer, hers.id)} == allowed
    assert dump(offline) == before
    for name in BY_ID:
        assert not is_turned_away(name, offline, hers.id), name
        hers = hers if read.history(offline, hers.spec_id) else play(offline)


def test_naming_a_round_in_any_other_way_does_not_reach_it(offline):
    hers, stranger = play(offline), replace(offline, owner="bob")
    holder = replace(stranger, share=share.create_link(offline, hers.id))
    to_ben = share.create_link(offline, hers.id, "Ben")
    before, rows = dump(offline), history.history(offline).points
    for viewer in (stranger, holder):
        for name, *arguments in [
            ("run.start", Request(samples.SPEC, after=hers.id)),
            ("run.start", Request("Another spec", id=hers.id)),
            ("planning.forecast", Request(samples.SPEC, after=hers.id)),
            ("planning.earlier_rounds", Request(samples.SPEC, after=hers.id)),
            *((f"share.{name}", token) for name in FOR_HOLDERS for token in (hers.id, to_ben)),
            *(("colleague.ask_the_author", token, "Why?", "Bob") for token in (hers.id, to_ben)),
            *(("colleague.questions", token) for token in (hers.id, holder.share)),
            *(("colleague.answer", token, "PM-1", "Yes", "Bob") for token in (hers.id, holder.share)),
        ]:
            with pytest.raises(NotFound):
                FUNCTIONS[name](viewer, *arguments)
        assert not any(share.hand_off(viewer, token) for token in (hers.id, to_ben))
        assert rows and not list(history.in_full(viewer, rows))
        assert not read.history(viewer, hers.spec_id)
    with pytest.raises(NotFound):
        list(islice(read.follow(stranger, read.state(offline, hers.id)._replace(version=-1)), 2))
    assert dump(offline) == before


def test_a_stranger_neither_sees_nor_changes_what_is_hers(offline):
    reviewers.edit(offline, reviewers.panel(offline)[0].but(name="Locker expert"))
    hers = play(offline)
    decide.decide(offline, hers.id, hers.observations[0].id, "accept")
    identity.new_recovery_code(offline, "her browser")
    memory.set_notes(offline, "Lockers are our business.")
    share.set_author_name(offline, "Ada Locker")
    document = related.keep(offline, "Locker policy", "Lockers are free.")
    before, stranger = dump(offline), replace(offline, owner="bob")
    for name in sorted(HER_OWN):
        with suppress(Refused):
            result = call(name, stranger, document_id=document, **({"ids": [document]} if "related." in name else {}))
            assert "Locker" not in repr(getattr(result, "__dict__", result)), name
    assert all(rows <= dump(offline)[table] for table, rows in before.items())
    assert "Locker" in repr(vars(history.history(offline))) and planning.jobs(offline)


def test_no_route_gives_one_token_the_round_of_another(open_api, viewer, model):
    finishing.script(model)
    model.answer(asking.ASKED, asking.FOUND)
    client, stranger = open_api(), {"X-API-Key": "two"}
    of_a_token = review(client, related=[{"name": asking.NAME, "text": asking.POLICY}]).rpartition("/")[2]
    of_a_visitor, (document,) = play(viewer).id, client.get(RELATED).json()
    bodies = {"decisions": {"observation": "PM-1", "kind": "accept"}, "ask": {"text": "Why?"}}

    def send(method, path, round_id, **options):
        return client.request(method, path.format(id=round_id), json=bodies.get(path.rpartition("/")[2]), **options)

    before = dump(viewer)
    served = [(method, route.path) for route in api.routes(None) for method in route.methods - {"HEAD"}]
    by_id = [(method, path) for method, path in served if "{id}" in path]
    others = {PATH, RELATED, f"{RELATED}/{{document}}", "/api/openapi.json", "/api/{rest:path}"}
    assert {path for _, path in set(served) - set(by_id)} == others
    for round_id in (of_a_token, of_a_visitor):
        for response in [
            *(send(method, path, round_id, headers=stranger) for method, path in by_id),
            *(client.get(f"{PATH}/{round_id}?format={form}", headers=stranger) for form in ("csv", "markdown")),
            client.post(PATH, json={"context": samples.SPEC, "after": round_id}, headers=stranger),
        ]:
            assert (response.status_code, response.json()) == (404, {"error": str(NotFound())})
    assert [client.get(path, headers=stranger).json() for path in (PATH, RELATED)] == [[], []]
    client.delete(f"{RELATED}/{document['id']}", headers=stranger)
    assert dump(viewer) == before
    assert all(send(method, path, of_a_token).is_success for method, path in by_id)
