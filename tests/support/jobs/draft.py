"""Scripted replies for drafting from an idea."""

import base64
import re
from io import BytesIO

from PIL import Image

from tests.support.rounds import play

PLAN, WRITE, ASSEMBLE = "that several writers will draft", "Write your part and no other", "Put together version 1"
CRITIC, JUDGE, REVISE = "raise the one to three issues", "Only one fix will be made", "Make the approved fix"
IDEA = "Let neighbours lend each other tools for up to 7 days."
FIX = "Say who pays for a broken tool."
THEME = {"accent": "#0f766e", "font": "sans", "dark": False}
PARTS = [
    {"name": "Goal", "assignment": "Say what this is for.", "angles": ["thrift", "trust", "space"]},
    {"name": "Rules", "assignment": "Say how a loan works.", "angles": []},
]


def section(kind, *texts):
    if kind == "spec":
        return {"heading": "Part", "lines": [{"kind": "bullet", "text": text, "assumed": False} for text in texts]}
    column = {"width": "normal", "boxed": False, "blocks": [{"kind": "headline", "text": text} for text in texts]}
    return {"background": "plain", "centred": False, "bar": False, "rows": [[column]]}


def script(model, kind="spec", parts=PARTS):
    def write(seen):
        if angle := re.search(r"<your-angle-\w+>\n(.*)", seen.task):
            return section(kind, f"Borrow a drill for the sake of {angle[1]}.")
        return section(kind, "A loan lasts up to 7 days.", "A late tool costs 5 euros.")

    plan = {"title": "Tool share", "saw_images": True, "images_show": "", "common_ground": [], "parts": parts}
    issue = {"problem": "Nobody answers for damage.", "quote": "a loan lasts up to 7 days", "fix": FIX}
    change = {"part": 2, "sections": [section(kind, "A loan lasts up to 7 days.", "The borrower pays 20 euros.")]}
    model.answer(PLAN, {**plan, "theme": THEME})
    model.answer(WRITE, write)
    model.answer(ASSEMBLE, {"summary": "Trust fits.", "changes": [], "chosen": [2, *[1] * (min(len(parts), 6) - 1)]})
    model.answer(CRITIC, {"issues": [issue]})
    model.answer(JUDGE, {**issue, "why": "It decides whether anyone lends."})
    model.answer(REVISE, {"summary": "Added who pays.", "changes": [change], "theme": None})


def start(viewer, idea=IDEA, kind="spec", **files):
    return play(viewer, idea, job="draft", inputs={"kind": kind}, files=files)


def picture(size=(40, 30), form="PNG", **options):
    Image.new("RGB", size, "red").save(buffer := BytesIO(), form, **options)
    return buffer.getvalue()


def images(seen):
    sources = [block["source"] for block in seen.blocks if block["type"] == "image"]
    return [(source["media_type"], Image.open(BytesIO(base64.b64decode(source["data"])))) for source in sources]
