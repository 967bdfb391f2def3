from debate.core.briefs import prompts_of
from debate.exports.json import round_json
from debate.history import trends
from debate.jobs.ranking import TOPICS
from debate.service import decide, examples, read, run
from debate.service.history import history
from tests.support import samples
from tests.support.history import second_round, stored_as
from tests.support.rounds import play


def with_topics(viewer, model, topics):
    def chair(seen):
        said = samples.chair(seen)
        for item in (*said["decide_now"], *said["small_fixes"], *said["for_others"]):
            item["topic"] = topics.get(item["id"])
        return said

    model.answer(samples.CHAIR, chair)
    return play(viewer)


def test_a_topic_is_read_leniently_and_outlasts_a_chair_that_gives_none(viewer, model):
    first = with_topics(viewer, model, {"PM-2": "Existing data", "QA-1": "failures", "QA-2": "vibes"})
    model.answer(samples.CHAIR, samples.chair)
    for round_ in (first, second_round(viewer, model, first)):
        topics = [point["topic"] for point in round_json(round_)["observations"]]
        assert topics == [None, "existing_data", "failures", None, None]


def test_the_chair_is_told_every_topic_and_the_demo_has_them(viewer):
    assert all(f"{topic} (" in prompts_of("debate.jobs")("chair") for topic in TOPICS)
    demo = read.finished(viewer, run.start(viewer, examples.demo_request()))
    assert all(point.topic in TOPICS for point in demo.observations if not point.closed)


def test_topics_are_counted_by_spec_with_the_worst_point_as_the_example(viewer, model):
    first = with_topics(viewer, model, {"PM-1": "limits", "QA-2": "limits", "QA-1": "failures", "PM-2": "goals"})
    with_topics(viewer, model, {"QA-2": "limits"})
    decide.decide(viewer, first.id, "PM-2", "dismiss")
    found = [(*gap[:3], gap.example.point.id) for gap in trends.gaps(history(viewer).points)]
    assert found == [("limits", 2, 3, "PM-1"), ("failures", 1, 1, "QA-1")]


def test_situations_are_those_of_each_tested_specs_latest_round(viewer, model):
    play(viewer)
    first = play(viewer)
    second = second_round(viewer, model, first)
    stored_as(viewer, first, situations=(3, 4, 9))
    stored_as(viewer, second, situations=(3, 8, 9))
    assert [round_.situations for round_ in trends.tested(history(viewer).rounds)] == [(3, 8, 9)]
