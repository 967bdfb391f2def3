"""Specs of any length, and a scripted model that answers at once with three points for every hundred words."""

import random
import re
from functools import partial

from benchmarks.scripted import WORDS
from tests.support import asking, finishing, samples
from tests.support.model import Model, Say

_TAGS = {samples.PM: "REQUIREMENT", samples.QA: "EDGE_CASE", samples.ENGINEER: "DEPENDENCY"}
_RULES_PER_POINT = 2


def _sentence(chance, words):
    return " ".join(chance.sample(WORDS, words)).capitalize()


def spec_of(points):
    """About 1,000 words for 30 points."""
    chance, lines = random.Random(points), [samples.SPEC]
    for number in range(points * _RULES_PER_POINT):
        if number % 10 == 0:
            lines.append(f"\n## {_sentence(chance, 3)}\n")
        lines.append(f"- Staff must {_sentence(chance, 13).lower()}.")
    return "\n".join(lines) + "\n"


def _review(who, seen):
    """Points as long as those of the demo. A later round adds two for each reviewer."""
    spec = finishing.material(seen.text, "spec")
    rules = re.findall(r"(?m)^- (Staff must .*)", spec)[list(_TAGS).index(who) :: len(_TAGS) * _RULES_PER_POINT]
    say = partial(_sentence, random.Random(who + spec))
    return "\n".join(
        f"[{_TAGS[who]}] {('blocker', 'major', 'major', 'minor')[number % 4]}: {say(9)}\n"
        f'Why: {say(24)}.\nQuote: "{rule}"\nRecommended: {say(18)}. — {say(7)}.\nOption: {say(14)}. — {say(7)}.\n'
        for number, rule in enumerate(rules[:2] if "earlier-rounds" in seen.task else rules)
    )


def _edits(seen):
    decisions = re.split(r"(?m)^(?=[A-Z]+-\d+ \[)", finishing.material(seen.text, "decisions"))
    edits = []
    for decision in filter(str.strip, decisions):
        quote, rule = re.search(r"Staff must [a-z ]+", decision), re.search("The author decided: (.*)", decision)
        passage = quote[0] if quote else "The door should open quickly"
        edit = {"action": "add_below", "passage": passage, "text": f"- {rule[1]}"}
        edits.append({"observations": decision.split()[:1], **edit})
    return {"edits": edits}


def instant_model():
    model = Model()
    for who in _TAGS:
        model.answer(who, lambda seen, who=who: Say(_review(who, seen), piece=2000))
    finishing.script(model)
    model.answer(samples.CHAIR, samples.chair)
    model.answer(samples.EDITOR, _edits)
    model.answer(asking.ASKED, asking.CHANGES)
    return model
