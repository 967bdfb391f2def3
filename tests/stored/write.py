"""Write a database with a round of every format, through the real service, and what it must show when opened.

Usage: python -m tests.stored.write NAME

Once a release has shipped with such a database, it is never written again. A later format gets a new name.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from debate.core.agents import Agent
from debate.documents.kinds import read_here
from debate.exports.json import round_json
from debate.exports.word import tracked_word_file
from debate.jobs.request import Request, new_round_id
from debate.service import (
    ask,
    chatbot,
    choices,
    colleague,
    decide,
    examples,
    finish,
    identity,
    memory,
    read,
    related,
    reviewers,
    run,
    share,
    update,
)
from debate.service.app import App, Viewer
from debate.service.attached import with_document
from debate.settings import Settings
from tests.support import asking, finishing, samples
from tests.support.chatbot import REPLY
from tests.support.files import mock_ups_and_comments
from tests.support.jobs import draft, options, panel, prune
from tests.support.model import Model, Say
from tests.support.rounds import go_on, play
from tests.support.samples import EDITOR, ENGINEER, PM, QA, SPEC
from tests.support.waiting import until

FOLDER = Path(__file__).parent


def shown(round_):
    """The public JSON, and the work of hers that it leaves out."""
    replies = {point.id: [[one.message, one.answer] for one in point.exchanges] for point in round_.observations}
    hers = {"revised_spec": round_.current_text, "notes": list(round_.notes), "marks": round_.marks, "replies": replies}
    # The obstacles are worded afresh by each version.
    return {name: value for name, value in round_json(round_).items() if name != "obstacles"} | hers


def script_reviews(model):
    for agent, reply in ((PM, samples.PM_REPLY), (QA, samples.QA_REPLY), (ENGINEER, samples.ENGINEER_REPLY)):
        model.answer(agent, reply)
    model.answer(samples.CHAIR, samples.chair)


def held_review(viewer, model, **request):
    """A review that is under way, with QA held in the middle of its reply."""
    script_reviews(model)
    held = model.answer(QA, Say(samples.QA_REPLY, hold_at=30))
    round_id = run.start(viewer, Request(SPEC, **request))
    until(lambda: any(turn.agent_id == "qa" and turn.text for turn in read.open_round(viewer, round_id).turns))
    return round_id, held


def first_review(viewer, model):
    files = {"original": tracked_word_file(SPEC, [], [], None).data}
    round_id, held = held_review(viewer, model, files=files, background="Twelve branches.")
    run.steer(viewer, round_id, "Think of the cost of texts.")
    held.release.set()
    read.finished(viewer, round_id)
    model.answer("The author has replied", {"stance": "holds", "answer": "Reports still need a provider."})
    decide.reply(viewer, round_id, "ENGINEER-1", "Does this matter yet?")
    read.finished(viewer, round_id)
    decide.decide(viewer, round_id, "PM-1", "accept")
    decide.decide(viewer, round_id, "PM-2", "dismiss", "Measured elsewhere.")
    decide.decide(viewer, round_id, "QA-1", "ask", who="Front desk")
    decide.decide(viewer, round_id, "QA-2", "answer", "Five wrong codes.")
    decide.decide(viewer, round_id, "ENGINEER-1", "dismiss")
    decide.decide(viewer, round_id, "ENGINEER-1", "open")
    edits = [
        {"observations": [name], "action": "replace", "passage": passage, "text": text}
        for name, passage, text in (("PM-1", "has 3 days", "has 5 days"), ("QA-2", "TBD", "Five"))
    ]
    model.answer(EDITOR, {"edits": edits})
    update.update_spec(viewer, round_id)
    update.change_edit(viewer, round_id, read.finished(viewer, round_id).edits[-1].id, wording="5")
    return read.open_round(viewer, round_id)


def write_rounds(viewer, model):
    """Their ids, by the names of their files."""
    first = first_review(viewer, model)
    model.answer(PM, '[FIXED] PM-1: Both say 5 days.\nQuote: "The reader has 5 days"')
    model.answer(QA, '[STILL_OPEN] QA-1: No way to get a code again.\n\n[FIXED] QA-2: Five.\nQuote: "Wrong codes | 5"')
    model.answer(ENGINEER, panel.MINOR.format("Quickly has no figure", "The door should open quickly"))
    ids = {"review-1": first.id, "review-2": play(viewer, first.current_text, after=first.id).id}
    ids["checklist"] = play(viewer, checklist=True).id
    ids["stopped"], _ = held_review(viewer, model)
    run.stop(viewer, ids["stopped"])

    script_reviews(model)
    panel.leave_it_to_her(model, answer="It is light.")
    ids["waiting"] = panel.panel(viewer).id
    panel.rebut(model, QA, "concedes", "A")
    ids["panel"] = go_on(viewer, panel.panel(viewer, inputs={"question": "Too heavy?"}), "Four days").id

    options.script(model)
    ids["options"] = choices.debate_card(viewer, first.id, "PM-1", new_round_id())
    read.finished(viewer, ids["options"])
    choices.weigh(viewer, ids["options"], {"speed": 3})
    choices.settle(viewer, ids["options"], first.observation("PM-1").resolution, "It matches the staff routine.")

    prune.script(model)
    ids["prune"] = go_on(viewer, play(viewer, job="prune"), "confirm 2").id
    decide.decide(viewer, ids["prune"], "SCOPE-4", "accept")

    for kind in ("spec", "page"):
        draft.script(model, kind)
        ids[f"draft-{kind}"] = go_on(viewer, draft.start(viewer, kind=kind, sketch=draft.picture()), "approve").id
    return ids


def write_living_spec(viewer, model):
    """A Word file's pictures and comments, her own point, name and typing, a colleague's answer, and her memory."""
    script_reviews(model)
    original = mock_ups_and_comments()
    document = read_here(original)
    request = with_document(Request(document.text, files={"original": original}), document)
    round_ = read.finished(viewer, run.start(viewer, request))
    decide.rename(viewer, round_.id, "Gift cards, second try")
    decide.add_point(viewer, round_.id, "Who pays for a lost card?", "never expire")
    update.type_in(viewer, round_.id, round_.spec, round_.spec.replace("16 digits", "12 digits"))
    decide.decide(viewer, round_.id, "COMMENT-1", "ask", who="Priya")
    answer_link = share.create_link(viewer, round_.id, "Priya")
    colleague.answer(Viewer(viewer.app, "colleague"), answer_link, "COMMENT-1", "Three dollars.", "Priya N.")
    decide.decide(viewer, round_.id, "COMMENT-2", "dismiss", "Refunds are out of scope.")
    memory.remember(viewer, round_.id, "COMMENT-2", True)
    memory.set_notes(viewer, "We sell in one country.")
    return round_.id, answer_link


def write_finished_spec(viewer, model):
    """Its tests, its clean copy, assumptions of which she has confirmed one, and a pinned link."""
    script_reviews(model)
    finishing.script(model)
    round_ = finishing.run_step(viewer, play(viewer))
    finish.confirm(viewer, round_.id, ["PM-1"])
    return round_.id, share.publish(viewer, round_.id)


def write_spec_with_a_document(viewer, model):
    """A point that quotes her policy, and a conversation with an answer and a suggestion."""
    script_reviews(model)
    model.answer(PM, asking.CLASH)
    round_id = play(viewer, related=(related.keep(viewer, asking.NAME, asking.POLICY),)).id
    for text, reply in ((asking.QUESTION, asking.FOUND), ("Say seconds.", asking.CHANGES)):
        model.answer(asking.ASKED, reply)
        ask.ask(viewer, round_id, text)
        read.finished(viewer, round_id)
    return round_id


def write_stand_ins(viewer):
    pasted = play(viewer, stand_in="chatbot").id
    chatbot.take_review(viewer, pasted, REPLY)
    demo = run.start(viewer, examples.demo_request())
    return {"pasted": read.finished(viewer, pasted).id, "demo": read.finished(viewer, demo).id}


def write(name):
    database, folder = FOLDER / f"{name}.sqlite", FOLDER / name
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, closing(Model()) as model:
        path = Path(scratch) / "rounds.db"
        with closing(App(Settings(database_url=f"sqlite:///{path}", api_key="dummy", base_url=model.url))) as app:
            viewer = Viewer(app, identity.browser_owner(app, "her browser"))
            ids = write_rounds(viewer, model) | write_stand_ins(viewer)
            ids["finished"], pinned_link = write_finished_spec(viewer, model)
            ids["related"] = write_spec_with_a_document(viewer, model)
            ids["living"], answer_link = write_living_spec(viewer, model)
            reviewers.add(viewer, Agent(id="finance", name="Finance", role="finance", prompt="Follow each charge."))
            expected = {f"round-{label}": shown(read.open_round(viewer, round_id)) for label, round_id in ids.items()}
            expected["visitor"] = {
                "browser": "her browser",
                "recovery_code": identity.new_recovery_code(viewer, "her browser"),
                "share_link": share.create_link(viewer, ids["review-2"]),
                "answer_link": answer_link,
                "pinned_link": pinned_link,
            }
        database.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("VACUUM INTO ?", (str(database),))
    for label, content in expected.items():
        (folder / f"{label}.json").write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    write(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
