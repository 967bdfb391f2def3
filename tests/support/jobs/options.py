"""Scripted replies for choosing between options."""

import re

from debate.jobs.options.scores import CRITERIA

ARGUE, REBUT, JUDGE = (
    "Make the strongest honest case",
    "You have now heard every advocate",
    "You are the Judge. You have",
)
QUESTION, BUILD, BUY = "How do we send reminders?", "Build our own sender", "Buy a texting service"
SCORES = {BUILD: (5, 5, 3, 9), BUY: (9, 7, 9, 6)}


def own_option(request):
    return re.search(r"<your-option-\w+>\n(.*)", request.task)[1]


def listed(request):
    return re.findall(r"^\d\. (.*)\n   Advocate", request.task, re.MULTILINE)


def scoring(rows, names):
    scores = [
        {
            "option": number,
            "strongest_objection": f"The catch with {name} is its upkeep.",
            **{
                criterion: {"score": score, "reason": f"On {criterion} this is how {name} fares."}
                for criterion, score in zip(CRITERIA, row, strict=True)
            },
        }
        for number, (row, name) in enumerate(zip(rows, names, strict=False), 1)
    ]
    return {"scores": scores, "what_to_check": "Ask for a price per message."}


def case(request):
    arguments = [
        {"claim": "The team is too small for anything else.", "quote": "we have two engineers"},
        {"claim": "Money is no object for this team.", "quote": "The budget is unlimited"},
    ]
    return {"position": f"I speak for {own_option(request)}.", "arguments": arguments, "weakness": "It needs upkeep."}


def script(model, scores=SCORES):
    model.answer(ARGUE, case)
    model.answer(REBUT, {"stance": "holds", "position": "Nothing that was said changes it.", "arguments": []})
    model.answer(JUDGE, lambda seen: scoring([scores.get(name, (4,) * 4) for name in listed(seen)], listed(seen)))
