"""A scripted test drive, editor, writer and checker for `samples.SPEC`. Each answers by what the request holds.

Stories are tried at once, so the ids of their points vary. Find a point by its title, with `point`.
"""

import re

from debate.service import finish, read
from tests.support.samples import EDITOR

PLAN, TESTS, AGAIN = "Plan a test drive", "Write the tests of", "This time the tests exist"
SIZES, WRITER, CHECKER = (
    "size each story of the plan",
    "You are the panel's technical writer.",
    "You check a clean copy.",
)

DOOR, DOOR_RULE = "A door is left open", "A door that is left open beeps until it is shut."
FEE, FEE_RULE = "The cost of a missed pickup", "A missed pickup is free."
OTHER_FEE_RULE = "A missed pickup costs one dollar."
KEYS, KEYS_RULE = "Who holds the master key?", "The branch manager holds the master key."

STORIES = {
    "stock": "Readers, staff, books, lockers and codes.",
    "stories": [
        {
            "title": "Collect a book",
            "story": "A reader wants to collect a book at any hour.",
            "situations": ["A book is placed", "The reader comes late", "The door is left open"],
        },
        {
            "title": "Empty the lockers",
            "story": "Staff want to free lockers for other readers.",
            "situations": ["A locker is full", "A pickup is missed", "A door is stuck"],
        },
    ],
}
SIZED = {
    "sizes": [
        {"story": "S1", "why": "A keypad and a text message", "depends_on": [], "size": "L"},
        {"story": "S2", "why": "One list for staff", "depends_on": ["S1"], "size": "S"},
    ]
}
_DUE = "decided, and about to be written in"
_WINDOW = re.compile(r"(?m)^- (.*(?:to collect (?:the|a) book|lockers after).*)$")


def script(model):
    for words in (PLAN, SIZES, TESTS, AGAIN, EDITOR, WRITER, CHECKER):
        model.answer(words, lambda seen: reply(seen.text))


def reply(prompt):
    """Return the reply to a whole prompt, as a model or her own chatbot would be given it."""
    spec = material(prompt, "spec")
    if PLAN in prompt:
        return STORIES
    if AGAIN in prompt:
        changed = re.findall(r"(?m)^(T\d+\.\d+) \(its passage has changed\)", material(prompt, "tests"))
        return {"tests": [test for test in _all_tests(spec) if test["id"] in changed]}
    if f"{TESTS} every story" in prompt:
        return {"tests": [test | {"id": f"S{test['id'][1]}"} for test in _all_tests(spec)], **SIZED}
    if story := re.search(rf"{TESTS} (S\d+)", prompt):
        return {"tests": tests_of(spec)[story[1]]}
    if SIZES in prompt:
        return SIZED
    if EDITOR in prompt:
        return _edits(spec, material(prompt, "decisions"))
    return _copy(prompt) if WRITER in prompt else _repairs(prompt)


def material(prompt, name):
    found = re.search(rf"(?s)<({re.escape(name.replace(' ', '-'))}-\w{{8}})>\n(.*?)\n</\1>", prompt)
    return found[2] if found else ""


def tried(given, when, then, *quotes, result="answered", **rest):
    return {"given": given, "when": when, "then": then, "quotes": list(quotes), "result": result, **rest}


def tests_of(spec):
    """Three that the spec answers, and one open test of each kind."""
    window = found[1] if (found := _WINDOW.search(spec)) else "The reader has 3 days"
    hers = {"whose": "hers", "other_rule": OTHER_FEE_RULE, "severity": "major", "key": True}
    others = {"whose": "others", "role": "Facilities"}
    return {
        "S1": [
            tried("a reserved book", "it is placed", "the reader gets a code", "we text the reader", key=True),
            tried("a book in a locker", "the reader comes late", window, window, key=True),
            tried("an open door", "the reader walks away", DOOR_RULE, result="open", gap=DOOR),
        ],
        "S2": [
            tried("a full locker", "staff add a book", "it does not fit", "Books per locker"),
            tried("an uncollected book", "staff take it out", FEE_RULE, result="open", gap=FEE, **hers),
            tried("a stuck door", "staff need to open it", KEYS_RULE, result="open", gap=KEYS, **others),
        ],
    }


def _all_tests(spec):
    return [
        test | {"id": f"T{story[1:]}.{number}"}
        for story, tests in tests_of(spec).items()
        for number, test in enumerate(tests, 1)
    ]


def _edits(spec, decisions):
    edits = []
    for name, rule in re.findall(r"(?ms)^([A-Z]+-\d+) \[.*?^The author decided: ([^\n]*)", decisions):
        if name == "PM-1" and (window := _WINDOW.search(spec)):
            edit = {"action": "replace", "passage": window[1], "text": rule}
        elif name == "QA-2" and "TBD" in spec:
            edit = {"action": "replace", "passage": "TBD", "text": rule}
        else:
            edit = {"action": "add_below", "passage": "The door should open quickly", "text": f"- {rule}"}
        edits.append({"observations": [name], **edit})
    return {"edits": edits}


def _copy(prompt):
    """The spec's bullets and her decisions as requirements, with its other lines around them."""
    spec = material(prompt, "your part") or material(prompt, "spec")
    due = dict(line.split(" ", 1) for line in material(prompt, _DUE).splitlines())
    written = dict(line.split(" ", 1) for line in material(prompt, "decisions that the spec has").splitlines())
    if due:
        for edit in _edits(spec, "\n".join(f"{name} [\nThe author decided: {due[name]}" for name in due))["edits"]:
            if edit["action"] == "replace":
                spec = spec.replace(edit["passage"], edit["text"])
            else:
                spec = re.sub(f"{edit['passage']}.*", lambda line, edit=edit: f"{line[0]}\n{edit['text']}", spec)
    lines = []
    for line in spec.replace("## How it works", "## Collecting a book").strip().splitlines():
        names = ", ".join(name for name, rule in (written | due).items() if rule in line)
        line = re.sub(r"^- (\*\*R\d+\*\* )?", lambda item: f"- {item[1] or '[R] '}", line)
        lines.append(re.sub(r"( \|)?$", rf" {{{names}}}\1", line, count=1) if names else line)
    return "\n".join(lines)


def _repairs(prompt):
    """Whatever turns the copy into the one that the writer would write now."""

    def plain(line):
        return re.sub(r"\[R\] |\*\*R\d+\*\* ", "", line)

    def repair(action, number, text=""):
        problem = "The copy differs from the spec."
        return {"problem": problem, "action": action, "first_line": number, "last_line": number, "text": text}

    has = [plain(re.sub(r"^\d+\| ?", "", line)) for line in material(prompt, "the clean copy").split("\n")]
    wanted, repairs, last = _copy(prompt).split("\n"), [], 1
    for line in filter(None, wanted):
        if plain(line) in has:
            last = has.index(plain(line)) + 1
        else:
            repairs.append(repair("add_below", last, line))
    kept = {"", *map(plain, wanted)}
    return {"repairs": repairs + [repair("delete", at) for at, line in enumerate(has, 1) if line not in kept]}


def point(round_, title):
    return next(one for one in round_.observations if one.title == title)


def run_step(viewer, round_, name="finish"):
    """Run "test drive", "hand-off" or "finish" until it ends or waits."""
    finish.start(viewer, round_.id, name)
    return read.finished(viewer, round_.id)
