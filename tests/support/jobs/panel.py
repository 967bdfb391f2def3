"""Scripted replies for the independent panel."""

from debate.core.agents import get_agent, get_all_agents
from tests.support import samples
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.samples import CHAIR, ENGINEER, PM, QA, SPEC

REBUTTAL = "Take exactly one stance"
POINTS = ("PM-1", "PM-2", "QA-1", "QA-2", "ENGINEER-1")
DOWN = Say("Well,", ending="early")
LAWYER = get_agent("qa").but(id="legal", name="Lawyer", prompt="You are the Lawyer.")
MINOR = '[CONCERN] minor: {}\nWhy: It is unclear.\nQuote: "{}"\nFix: Say so.\n\n'


def summary(points=POINTS, merges=None, **fields):
    """Serves as a first summary and as a later one. `merges` maps each repeat to the point that stays."""
    return (
        samples.ranking(
            decide_now=[{"id": name, "severity": "major"} for name in points if name not in (merges or {})],
            merges=[{"id": name, "into": into, "other_rule": False} for name, into in (merges or {}).items()],
        )
        | fields
    )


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
    model.answer(CHAIR, summary(disagreements=conflicts, **fields))
    for agent in (PM, QA, ENGINEER, LAWYER.prompt):
        rebut(model, agent, "holds", "A", range(1, len(conflicts) + 1))


def panel(viewer, spec=SPEC, **request):
    return play(viewer, spec, job="panel", **request)


CHOICE = {"point": "PM-1", "question": "How long may a book wait?", "choices": ["Five days.", "Three days."]}


def leave_it_to_her(model, **fields):
    contest(model, ask_author=CHOICE, **fields)
    model.answer("answer-from-the-author", summary(settled=[1], verdict="Four days it is.", ask_author=CHOICE))


def play_panel(viewer, model, **request):
    """QA-1 repeats PM-2, and PM-1 and QA-2 conflict until a rebuttal."""
    model.answer(CHAIR, summary(POINTS[:4], {"QA-1": "PM-2"}, disagreements=[conflict("PM-1", "QA-2")]))
    model.answer("contested-points", {"stances": [{"conflict": 1, "stance": "holds", "reason": "It matters."}]})
    return play(viewer, job="panel", **{"agents": tuple(get_all_agents()[:2]), **request})
