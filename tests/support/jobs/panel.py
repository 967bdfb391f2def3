"""Scripted replies for the independent panel."""

from debate.core.agents import get_agent, get_all_agents
from tests.support import samples
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.samples import ENGINEER, PM, QA, SPEC

MODERATOR, REBUTTAL = "You are the panel's moderator.", "Take exactly one stance"
POINTS = ("PM-1", "PM-2", "QA-1", "QA-2", "ENGINEER-1")
DOWN = Say("Well,", ending="early")
LAWYER = get_agent("qa").but(id="legal", name="Lawyer", prompt="You are the Lawyer.")
MINOR = '[CONCERN] minor: {}\nWhy: It is unclear.\nQuote: "{}"\nFix: Say so.\n\n'


def summary(rulings=None, points=POINTS, **fields):
    """Serves as a first summary and as a later one."""
    ruled = [
        {"point": name, "outcome": "accepted", "reason": "The spec shows it.", **(rulings or {}).get(name, {})}
        for name in points
    ]
    return {
        "rulings": ruled,
        "decision": "Settle the window.",
        "converged": False,
        "conflicts": [],
        "settled": [],
    } | fields


def conflict(first="PM-1", second="QA-1"):
    sides = [{"position": "Five days.", "points": [first]}, {"position": "Three days.", "points": [second]}]
    return {"topic": "The pickup window", "sides": sides}


def rebut(model, agent, stance, side="", conflicts=(1,), **fields):
    said = [
        {"conflict": number, "stance": stance, "side": side, "reason": "Lockers are few.", **fields}
        for number in conflicts
    ]
    model.answer(lambda request: agent in request.task and REBUTTAL in request.task, {"stances": said})


def contest(model, conflicts=None, **fields):
    conflicts = conflicts or [conflict()]
    model.answer(MODERATOR, summary(conflicts=conflicts, **fields))
    for agent in (PM, QA, ENGINEER, LAWYER.prompt):
        rebut(model, agent, "holds", "A", range(1, len(conflicts) + 1))


def without_blockers(model):
    model.answer(PM, samples.PM_REPLY.replace("blocker", "major"))


def panel(viewer, spec=SPEC, **request):
    return play(viewer, spec, job="panel", **request)


CHOICE = {"point": "PM-1", "question": "How long may a book wait?", "choices": ["Five days.", "Three days."]}


def leave_it_to_her(model):
    contest(model, rulings={"PM-1": {"outcome": "for_author"}}, ask_author=CHOICE)
    closing = summary({"PM-1": {"fix": "Books wait four days."}}, settled=[1], decision="Four days it is.")
    model.answer("answer-from-the-author", closing | {"ask_author": CHOICE})


def play_panel(viewer, model, **request):
    """QA-1 repeats PM-2, and PM-1 and QA-2 conflict until a rebuttal."""
    rulings = [{"point": name, "outcome": "accepted", "reason": "It holds."} for name in ("PM-1", "PM-2", "QA-2")]
    rulings.append({"point": "QA-1", "outcome": "duplicate", "same_as": "PM-2", "reason": "The same."})
    summary = {"rulings": rulings, "decision": "Settle the window.", "converged": False}
    sides = [{"position": "Five days", "points": ["PM-1"]}, {"position": "Three days", "points": ["QA-2"]}]
    model.answer("panel's moderator", summary | {"conflicts": [{"topic": "Window", "sides": sides}], "settled": []})
    model.answer("contested-points", {"stances": [{"conflict": 1, "stance": "holds", "reason": "It matters."}]})
    return play(viewer, job="panel", **{"agents": tuple(get_all_agents()[:2]), **request})
