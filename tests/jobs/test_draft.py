import re
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from PIL import Image

from debate.errors import Refused
from debate.jobs import results
from debate.jobs.draft import shapes
from debate.jobs.draft.exports import version_of
from debate.service import read, run
from debate.text.markdown import to_html
from tests.support.jobs.draft import (
    ASSEMBLE,
    CRITIC,
    FIX,
    IDEA,
    JUDGE,
    PLAN,
    REVISE,
    THEME,
    WRITE,
    images,
    picture,
    script,
    section,
    start,
)
from tests.support.model import Say


@pytest.fixture(autouse=True)
def scripted(model):
    script(model)


def answer(viewer, round_, text=None):
    run.resume(viewer, round_.id, text)
    return read.finished(viewer, round_.id)


def test_critics_read_all_of_version_1_and_the_round_waits_across_a_restart(visit, model):
    round_ = start(viewer := visit())
    (first,) = shapes.outcome_of(round_).versions
    assert round_.title == IDEA.removesuffix(".")
    assert round_.status == "waiting" and FIX in round_.question.text
    assert "sake of trust" in first.document and "thrift" not in first.document
    assert [first.words in seen.task for seen in model.asked(CRITIC)] == [True, True]
    assert shapes.outcome_of(round_).ruling.quote == "A loan lasts up to 7 days"
    settings = viewer.app.settings
    assert [(seen.body["model"], seen.body["max_tokens"]) for seen in model.asked(WRITE)] == [
        (settings.fast_model, 4000)
    ] * 4
    assert model.asked(PLAN)[0].body["model"] == settings.model

    calls = len(model.requests)
    round_ = answer(visit(), round_, "Approve")
    assert (round_.status, len(model.requests)) == ("complete", calls + 1)
    assert shapes.outcome_of(round_).versions[0] == first
    assert "sake of trust.\n\n## Part\n\n- A loan lasts up to 7 days.\n- The borrower pays" in results.as_text(round_)


def test_a_figure_is_marked_as_an_assumption_unless_she_gave_it(viewer, model):
    first, second = shapes.outcome_of(answer(viewer, start(viewer), "The borrower owes 20 euros.")).versions
    assert "- A loan lasts up to 7 days.\n- A late tool costs 5 euros. *(Assumption)*" in first.document
    assert second.document.endswith("- The borrower pays 20 euros.\n")
    assert re.search(r"<the-approved-fix-\w+>\nThe borrower owes 20 euros.\n", model.asked(REVISE)[0].task)


def test_few_lines_are_marked_though_a_writer_marks_all_and_repeats_its_figures():
    def written(*lines, assumed):
        said = [{"kind": "bullet", "text": text, "assumed": at in assumed} for at, text in enumerate(lines)]
        return shapes.SpecSection(heading="Part", lines=said)

    parts = [
        written("It costs 5 euros.", "It lasts seven days.", "Neighbours lend.", "They return it.", assumed=range(4)),
        written("Test that it costs 5 euros.", "Remind after 5 days.", "Owners may refuse.", "Plain.", assumed=[2]),
    ]
    marked = re.findall(r"- (.*) \*\(Assumption", version_of("Tools", parts, None, IDEA).document)
    assert marked == ["It costs 5 euros.", "Remind after 5 days.", "Owners may refuse."]


@pytest.mark.parametrize("words", ["decline", "Decline it."])
def test_declining_keeps_version_1_and_costs_nothing(viewer, model, words):
    round_ = answer(viewer, start(viewer), words)
    assert (round_.status, len(shapes.outcome_of(round_).versions), model.asked(REVISE)) == ("complete", 1, [])


def test_an_invented_quote_is_not_kept(viewer, model):
    model.answer(JUDGE, {"problem": "Too lax.", "quote": "Loans last for ever", "fix": FIX, "why": "It matters."})
    assert shapes.outcome_of(start(viewer)).ruling.quote == ""


def test_a_greedy_roster_is_bounded_and_no_part_is_lost(viewer, model):
    script(
        model, parts=[{"name": f"P{n}", "assignment": f"Cover topic {n}.", "angles": list("abcde")} for n in range(20)]
    )
    round_ = start(viewer)
    assert round_.status == "waiting" and len(model.asked(WRITE)) == 8
    assert re.search(r"<your-part-\w+>[^<]*Cover topic 19", "".join(seen.task for seen in model.asked(WRITE)))
    seats = {seat.key: seat for seat in round_.plan}
    assert len(seats["assembly/lead"].heard) == 9 and set(seats["assembly/lead"].heard) <= set(seats)


def test_nothing_is_assembled_around_a_missing_worker_and_only_it_is_retried(viewer, model):
    model.answer(lambda seen: WRITE in seen.task and "<your-angle" not in seen.task, Say("{", stop_reason="max_tokens"))
    round_ = start(viewer)
    assert (round_.status, round_.verdict, model.asked(CRITIC)) == ("partial", None, [])
    script(model)
    assert answer(viewer, round_).status == "waiting" and len(model.asked(WRITE)) == 5


@pytest.mark.parametrize(
    ("task", "reply"),
    [
        (PLAN, "Here is my plan."),
        (ASSEMBLE, {"summary": "", "changes": [], "chosen": [1]}),
        (ASSEMBLE, {"summary": "", "changes": [], "chosen": [1, 2]}),
        (REVISE, {"summary": "All fixed.", "changes": []}),
        (REVISE, {"summary": "All fixed.", "changes": [{"part": 9, "sections": []}]}),
    ],
)
def test_an_unusable_reply_gets_one_repair_and_then_fails_truthfully(viewer, model, task, reply):
    model.answer(task, reply)
    round_ = start(viewer)
    round_ = answer(viewer, round_, "approve") if round_.question else round_
    assert round_.status in ("partial", "failed") and len(model.asked(task)) == 2
    assert len(shapes.outcome_of(round_).versions) == (task == REVISE)


def test_no_worker_starts_unless_the_whole_wave_and_the_judge_are_paid_for(visit, model):
    # Each worker can cost $0.20, and the four later turns hold about $0.35: either fits the cap, but not both.
    round_ = start(visit(prices=["claude-haiku-5-5=0/50"], round_cap_usd=1))
    assert "the cap for one round is $1.00" in round_.problem
    assert len(model.requests) == 1


def test_an_idea_of_15000_words_with_both_images_fits_the_default_cap(viewer):
    idea = "Neighbours regularly borrow expensive equipment without remembering whose it was. " * 1500
    assert answer(viewer, start(viewer, idea, reference=picture(), sketch=picture()), "approve").status == "complete"


def test_the_lead_sees_both_images_upright_scaled_and_without_their_metadata(viewer, model):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x0110: "Her camera"})
    round_ = start(viewer, reference=picture((3136, 1000), "JPEG", exif=exif), sketch=picture())
    (reference_type, reference), (sketch_type, sketch) = images(model.asked(PLAN)[0])
    assert (reference_type, reference.size, dict(reference.getexif())) == ("image/jpeg", (500, 1568), {})
    assert (sketch_type, sketch.size) == ("image/png", (40, 30))
    assert round_.inputs == {"kind": "spec", "reference": True, "sketch": True}


def test_a_server_that_cannot_see_images_says_so(viewer, model):
    model.answer(images, Say(status=500, error=("server_error", "image input is not supported")))
    assert "cannot see images" in results.as_text(start(viewer, sketch=picture()))


def test_bad_input_is_refused_before_anything_is_spent(viewer, offline, model):
    Image.new("1", (8000, 8000)).save(huge := BytesIO(), "PNG")
    for words, request in [
        ("Describe your idea", {"idea": " "}),
        ("“spec” or a “page”", {"kind": "poem"}),
        ("cannot be read", {"reference": b"<svg/>"}),
        ("cannot be read", {"reference": b""}),
        ("cannot be read", {"sketch": picture((400, 400))[:-200]}),
        ("smaller one", {"reference": huge.getvalue()}),
    ]:
        with pytest.raises(Refused, match=words):
            start(viewer, **request)
    with pytest.raises(Refused, match="needs an AI model"):
        start(offline)
    assert model.requests == read.history(viewer) == []


MARKUP = ["<script>", "</style>", "</title>", "<img src=x>", '"', "'", " onclick=", "![", "](x)", "\\", "\n", "a", "`"]


@given(st.lists(st.sampled_from(MARKUP), min_size=1).map("".join))
def test_a_models_words_never_become_markup(words):
    kinds = shapes.Block.model_fields["kind"].annotation.__args__
    page = section("page")
    page["rows"][0][0]["blocks"] = [{"kind": kind, "text": words} for kind in kinds]
    tree = html.fromstring(version_of(words, [shapes.PageSection(**page)], shapes.Theme(**THEME), "").document)
    assert {iterdescendant.tag for iterdescendant in tree.body.iterdescendants()} <= {
        *["section", "div", "h1", "h3", "p", "a", "blockquote", "figure", "input"]
    }
    assert {name for element in tree.body.iter() for name in element.attrib} <= {
        "class",
        "dir",
        "placeholder",
        "aria-label",
    }
    assert [element.tag for element in tree.head] == ["meta", "meta", "meta", "title", "style"]
    spec = version_of(words, [shapes.SpecSection(**section("spec", words))], None, "").document
    assert "<em>[Image" not in to_html(spec) and not re.search(r"(?<!\\)<[a-z/]", spec)
