"""A server that has every ability that `check` tries."""

from tests.support.model import Say, shortest

COUNT = "one two three four five six seven eight nine ten"
CACHED = {"cache_read_input_tokens": 5000}
LOOK = "number in the image"


def script(model):
    model.answer("Count from one", Say(COUNT, piece=24, usage=CACHED))
    model.answer("JSON object", shortest)
    model.answer(LOOK, "4817")
