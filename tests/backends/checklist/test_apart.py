import os
import threading
from dataclasses import replace

from debate.backends.checklist import apart
from debate.core.agents import get_agent
from debate.jobs.request import Request
from debate.service import read, run
from tests.support import samples
from tests.support.rounds import play


def test_another_process_finds_and_follows_up_the_same_points(offline, monkeypatch):
    def second_round():
        earlier = play(offline, vague, agents=agents)
        return play(offline, f"{vague}\n\nDrafts vanish after a while.", agents=agents, after=earlier.id)

    vague, agents = "Unpaid orders are cancelled after a while.", (get_agent("qa"),)
    here = second_round()
    monkeypatch.setattr(apart, "LONGEST_HERE", len(vague))
    there = second_round()
    assert there.status == "complete" and there.observations == here.observations
    assert any(point.check for point in there.observations)


def test_long_reviews_hold_up_neither_a_short_one_nor_a_models(viewer, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(apart, "LONGEST_HERE", len(samples.SPEC))
    monkeypatch.setattr(apart, "_in_child", lambda work: release.wait() and work())
    more_than_the_loops_threads = min(32, os.cpu_count() + 4) + 1
    others = [replace(viewer, owner=f"other {number}") for number in range(more_than_the_loops_threads)]
    try:
        long = [run.start(other, Request(samples.SPEC * 2, checklist=True)) for other in others]
        assert [play(viewer, checklist=checklist).status for checklist in (True, False)] == ["complete"] * 2
    finally:
        release.set()
    assert {read.finished(*pair).status for pair in zip(others, long, strict=True)} == {"complete"}
