"""Writing a prompt's prefix to the cache costs extra, so it must be read."""

import json
from collections import defaultdict

import pytest

from debate.core.agents import get_all_agents
from debate.finishing import copy
from debate.jobs.draft.shapes import APPROVE
from debate.service import ask, decide, read, related, update
from debate.service.check import check_up
from tests.support import asking, check, finishing, samples
from tests.support.jobs import draft, options, panel, prune
from tests.support.rounds import go_on, play


def review(viewer, model):
    return play(viewer, related=(related.keep(viewer, asking.NAME, asking.POLICY),))


def one_reviewer(viewer, model):
    return play(viewer, agents=tuple(get_all_agents()[:1]))


def with_another_model(viewer, model, job="review"):
    first, second, third = get_all_agents()[:3]
    return play(viewer, job=job, agents=(first, second.but(model="claude-opus-5-6"), third))


def panel_with_another_model(viewer, model):
    model.answer(samples.CHAIR, panel.summary())
    return with_another_model(viewer, model, "panel")


def panel_with_a_rebuttal(viewer, model):
    panel.leave_it_to_her(model)
    return go_on(viewer, panel.panel(viewer), "Four days.")


def choosing(viewer, model):
    options.script(model)
    return play(viewer, job="options", inputs={"question": options.QUESTION, "options": list(options.SCORES)})


def cutting_scope(viewer, model):
    prune.script(model)
    return go_on(viewer, play(viewer, job="prune"), "ok")


def drafting(viewer, model):
    draft.script(model)
    return go_on(viewer, draft.start(viewer), APPROVE)


def working_on_it(viewer, model):
    round_id = play(viewer).id
    finishing.script(model)
    model.answer(asking.ASKED, asking.FOUND)
    model.answer("Why so?", {"answer": "It matters.", "stance": "holds"})
    decide.decide(viewer, round_id, "PM-1", "accept")
    for act, *arguments in [(decide.reply, "QA-1", "Why so?"), (update.update_spec,), *[(ask.ask, "How long?")] * 2]:
        act(viewer, round_id, *arguments)
        round_ = read.finished(viewer, round_id)
    return round_


def finishing_it(viewer, model):
    finishing.script(model)
    return finishing.run_step(viewer, review(viewer, model))


def finishing_a_long_spec(viewer, model):
    finishing.script(model)
    spec = samples.SPEC + "".join(f"\n## Part {number}\n\n{'Lockers stand in rows. ' * 550}\n" for number in range(2))
    assert len(copy.parts_of(spec)) > 1
    return finishing.run_step(viewer, play(viewer, spec), "hand-off")


def checking(viewer, model):
    check.script(model)
    check_up(viewer)


@pytest.mark.parametrize(
    ("flow", "writes"),
    [
        (review, 1),
        (one_reviewer, 0),
        (with_another_model, 1),
        (panel_with_another_model, 1),
        (panel_with_a_rebuttal, 2),
        (choosing, 3),
        (cutting_scope, 1),
        (drafting, 2),
        (working_on_it, 2),
        (finishing_it, 2),
        (finishing_a_long_spec, 2),
        (checking, 1),
    ],
)
def test_each_prefix_that_is_written_is_read(viewer, model, flow, writes):
    if round_ := flow(viewer, model):
        assert round_.status == "complete" and all(turn.done for turn in (*round_.debate, *round_.asides))
    users = defaultdict(int)
    for seen in model.requests:
        if marks := [at for at, block in enumerate(seen.blocks) if "cache_control" in block]:
            # Another model, system prompt, schema or effort is another cache.
            settings = [seen.body.get(name) for name in ("model", "system", "output_config")]
            users[json.dumps([settings, seen.blocks[: marks[-1] + 1]])] += 1
    assert len(users) == writes and 1 not in users.values()


def test_turns_that_start_at_the_same_moment_do_not_each_write_the_prefix(viewer, model):
    first, *others = get_all_agents()[:3]
    model.answer(samples.CHAIR, panel.summary())
    panel.panel(viewer, agents=(first.but(model="claude-opus-5-6"), *others))
    assert len(model.requests) == 4 and not any("cache_control" in str(seen.body) for seen in model.requests)
