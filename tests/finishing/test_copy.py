import re

import pytest

from debate.errors import Refused
from debate.exports.clean_copy import for_engineers
from debate.finishing import comparing, copy
from debate.jobs.request import new_round_id
from debate.service import decide, finish, read, update
from tests.support.finishing import CHECKER, FEE, FEE_RULE, OTHER_FEE_RULE, WRITER, material, point, run_step, script
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.samples import SPEC

BLOCK = "```sh\nlocker open --all\n```"
SOURCE = f"""# Lockers

- REQ-7: A code lasts 45 minutes.
- REQ-8: See [the map](https://example.com/map).

[Picture 1: the keypad]

{BLOCK}
"""


def ids(round_):
    return {rule: name for name, rule in re.findall(r"\*\*(R\d+)\*\* ([^{\n]*[^{\s])", round_.clean_copy.text)}


def repair(action, line, text="", problem="Something is wrong."):
    return {"problem": problem, "action": action, "first_line": line, "last_line": line, "text": text}


def test_code_finds_nothing_in_a_faithful_copy():
    faithful = SOURCE.replace("- REQ-7", "- **R12** REQ-7").replace("minutes.", "minutes. {QA-22}")
    assert not [*comparing.losses(SOURCE, faithful), *comparing.additions(SOURCE, [], faithful)]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("45 minutes", "a while", "The number 45 is missing"),
        ("REQ-7: ", "", "The id REQ-7 is missing"),
        ("REQ-7: ", "REQ-77: ", "The id REQ-7 is missing"),
        ("(https://example.com/map)", "", "The link https://example.com/map is missing"),
        ("example.com/map", "example.com/maps", "The link https://example.com/map is missing"),
        ("[Picture 1: the keypad]", "", "The picture [Picture 1: the keypad] is missing"),
        ("--all", "--any", "The code block that begins “locker open --all”"),
    ],
)
def test_code_finds_what_the_copy_has_lost(old, new, told):
    assert any(told in loss for loss in comparing.losses(SOURCE, SOURCE.replace(old, new)))


def test_code_finds_a_number_or_link_that_nobody_gave():
    written = SOURCE + "\nRetry 12 times, within 30 days. See https://example.com/new."
    link, number = comparing.additions(SOURCE, ["Keep it for 30 days."], written)
    assert "https://example.com/new is not" in link and "The number 12 " in number


def test_a_named_code_block_is_put_in_exactly():
    assert comparing.with_blocks("Run:\n\n{{block 1}}\n", SOURCE).strip() == f"Run:\n\n{BLOCK}"


def test_repairs_are_made_and_what_is_left_is_shown(viewer, model, reviewed):
    model.answer(
        WRITER, "# Locker pickup\n\n- [R] The reader has 8 days.\n- [R] Lockers are blue.\n- [R] Text a 6-digit code."
    )
    repairs = [
        repair("replace", 3, "3| - **R1** The reader has 3 days."),
        repair("delete", 4),
        repair("add_below", 5, "- [R] Staff empty lockers after 5 days."),
        repair("delete", 3, problem="Line three again."),
        repair("replace", 99, "Nowhere", problem="No such line."),
        repair("none", 3, problem="The spec gives two deadlines."),
    ]
    model.answer(CHECKER, {"repairs": repairs})
    done = run_step(viewer, reviewed, "hand-off")
    assert "The number 8 is in neither" in material(model.asked(CHECKER)[0].task, "what code noticed")
    assert ids(done) == {
        "The reader has 3 days.": "R1",
        "Text a 6-digit code.": "R3",
        "Staff empty lockers after 5 days.": "R4",
    }
    *unrepaired, by_code = done.clean_copy.doubts
    assert unrepaired == ["Line three again.", "No such line.", "The spec gives two deadlines."]
    assert by_code.startswith("The number 4 is missing") and done.current_text == SPEC


def test_a_copy_whose_check_failed_says_so(viewer, model, reviewed):
    model.answer(CHECKER, Say(status=400))
    done = run_step(viewer, reviewed, "hand-off")
    assert done.requests["hand-off"].status != "complete" and "has not been checked" in for_engineers(done)


def test_a_long_spec_is_written_in_parts(viewer, model):
    script(model)
    filler = "Lockers stand in the hall, beside the door. " * 220
    spec = SPEC + "".join(f"\n## Branch {name}\n\n{filler}\n\n- {name} opens late.\n" for name in ("Ash", "Elm", "Oak"))
    done = run_step(viewer, play(viewer, spec), "hand-off")
    assert "".join(copy.parts_of(spec)) == spec and len(model.asked(WRITER)) == len(copy.parts_of(spec)) > 1
    assert list(ids(done))[-3:] == ["Ash opens late.", "Elm opens late.", "Oak opens late."]
    assert len(set(ids(done).values())) == 7 and not done.clean_copy.doubts


def test_requirements_keep_their_ids_and_none_is_given_out_twice(viewer, model, finished):
    decide.decide(viewer, finished.id, point(finished, FEE).id, "accept", OTHER_FEE_RULE)
    assert "out of date" in for_engineers(read.open_round(viewer, finished.id))
    before, after = ids(finished), ids(done := run_step(viewer, finished, "hand-off"))
    assert after.pop(OTHER_FEE_RULE) not in set(before.values()) - {before.pop(FEE_RULE)}
    assert after == before and len(model.asked(WRITER)) == 1
    assert ids(play(viewer, done.current_text, after=done.id)) == ids(done)


def test_a_rewritten_copy_keeps_the_ids_of_rules_that_it_repeats():
    earlier = "- **R1** Doors beep when left open.\n- **R2** Codes have six digits."
    text = "- [R] Codes have six digits.\n- [R] Staff hold a key."
    assert comparing.with_ids(text, "", earlier, 5) == (
        "- **R2** Codes have six digits.\n- **R6** Staff hold a key.",
        6,
    )


def test_she_adopts_the_copy_and_goes_back(viewer, finished):
    adopted = read.open_round(viewer, finish.adopt(viewer, finished.id, new_round_id()))
    assert "## Collecting a book" in adopted.current_text and "**R1**" in adopted.current_text
    assert not re.search(r"\{|Assumed", adopted.current_text)
    assert adopted.copy_is_current and not adopted.unwritten and point(adopted, FEE).assumed
    assert adopted.drive.tests == finished.drive.tests
    back = read.latest(viewer, finish.unadopt(viewer, adopted.id, new_round_id()))
    assert (back.id, back.current_text) == (finished.id, finished.current_text)


def test_going_back_keeps_what_she_has_decided_since(viewer, finished):
    adopted = finish.adopt(viewer, finished.id, new_round_id())
    decide.decide(viewer, adopted, "QA-1", "answer", "The desk sends it again.")
    update.update_spec(viewer, adopted)
    read.finished(viewer, adopted)
    back = read.open_round(viewer, finish.unadopt(viewer, adopted, new_round_id()))
    assert back.current_text == finished.current_text
    done = run_step(viewer, back, "hand-off")
    assert "The desk sends it again." in done.current_text and done.current_text.count(FEE_RULE) == 1


def test_going_back_after_changing_a_decision_drops_its_old_rule(viewer, finished):
    adopted = finish.adopt(viewer, finished.id, new_round_id())
    decide.decide(viewer, adopted, point(finished, FEE).id, "accept", OTHER_FEE_RULE)
    back = read.open_round(viewer, finish.unadopt(viewer, adopted, new_round_id()))
    done = run_step(viewer, back, "hand-off")
    assert OTHER_FEE_RULE in done.current_text and FEE_RULE not in done.current_text


def test_an_outdated_copy_is_not_adopted(viewer, finished):
    decide.decide(viewer, finished.id, "QA-2", "answer", "Five")
    with pytest.raises(Refused, match="up to date first"):
        finish.adopt(viewer, finished.id, new_round_id())


def test_the_figures_of_an_example_are_no_addition():
    examples = (
        "\n## Examples\n\n### Two lockers\n\nThey cost 17 euros.\n\nThat is 8.50 each.\n\n## Rollout\n\nIn 19 cities."
    )
    (number,) = comparing.additions(SOURCE, [], SOURCE + examples)
    assert "The number 19 " in number
