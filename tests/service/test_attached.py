"""A Word file's mock-ups and comments, from the upload to the file that she takes away."""

from base64 import b64decode

from debate.core import progress
from debate.documents import read_document
from debate.documents.kinds import read_here
from debate.jobs.request import Request
from debate.service import decide, hand_off, planning, read, run, update
from debate.service.attached import with_document
from tests.support import files, samples
from tests.support.rounds import play

ORIGINAL = files.mock_ups_and_comments()
ON_A_PICTURE = "[CONCERN] major: Picture 2 has no price\nFix: Checkout shows the price."


def review(viewer, data=ORIGINAL, **request):
    document = read_here(data)
    request = with_document(Request(document.text, files={"original": data}, **request), document)
    return read.finished(viewer, run.start(viewer, request))


def pictures(request):
    return [b64decode(block["source"]["data"]) for block in request.blocks if block["type"] == "image"]


def comments(round_):
    return [(point.agent_name, point.title, *point.quotes) for point in round_.observations if "COMMENT" in point.id]


def test_the_request_holds_the_pictures_the_round_the_comments_and_the_tracked_file_both(viewer, model):
    model.answer(samples.PM, f"[AMENDS] COMMENT-2: Say when a refund is free.\n\n{ON_A_PICTURE}")
    aside = {"id": "COMMENT-3", "reason": "Fussy", "quote": "", "kind": "not_worth_her_time"}
    model.answer(samples.CHAIR, lambda seen: samples.chair(seen) | {"set_aside": [aside]})
    round_, sent = review(viewer), [picture.data for picture in read_document(ORIGINAL).pictures]
    for request in model.requests:
        assert pictures(request) == sent and "Finance says 3." in request.task
    assert ["cache_control" in block for block in model.requests[0].blocks] == [False] * 4 + [True, False]
    assert progress.remarks(round_) == ["The reviewers were shown 2 pictures."]
    assert comments(round_) == [
        ("Sam", "Finance says 3.", "A card costs **$5** to send."),
        ("Priya", "Why?", "A refund costs **$5** too."),
        ("Sam", "Ask legal.", "never expire"),
    ]
    assert round_.observation("COMMENT-2").additions and round_.observation("COMMENT-3").status == "open"

    update.type_in(viewer, round_.id, round_.spec, round_.spec.replace("16 digits", "12 digits"))
    marked = hand_off.word_file(viewer, round_.id).data
    accepted = read_here(files.settled(marked, accept=True))
    assert "12 digits" in accepted.text and [picture.data for picture in accepted.pictures] == sent
    assert [comment.text for comment in accepted.comments].count("Ask legal.") == 1
    assert any("Picture 2 has no price" in comment.text for comment in accepted.comments)

    decide.decide(viewer, round_.id, "COMMENT-2", "dismiss")
    second = review(viewer, marked, after=round_.id)
    assert comments(second) == comments(round_) and second.observation("COMMENT-2").status == "dismissed"
    play(viewer, second.spec, after=second.id)
    assert pictures(model.requests[-1]) == sent


def test_pictures_that_would_pass_the_cap_are_left_out_and_counted(visit, model):
    with_one = Request(read_here(ORIGINAL).text, files={"picture 1": b""})
    cap = planning.forecast(visit(chair=False), with_one).most_usd + 0.01
    round_ = review(visit(chair=False, round_cap_usd=cap))
    assert (round_.status, len(pictures(model.requests[0]))) == ("complete", 1)
    assert progress.remarks(round_) == ["The reviewers were shown 1 picture, but not the other 1."]


def test_the_checklist_says_that_it_saw_no_picture(offline):
    round_ = review(offline)
    assert (
        progress.remarks(round_) == ["The reviewers did not see the spec’s 2 pictures."] and len(comments(round_)) == 3
    )
