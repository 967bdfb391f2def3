import pytest

from debate.core.summary import Sitting
from debate.history.agreement import pairs
from debate.service.history import history
from tests.support import samples
from tests.support.jobs.panel import play_panel
from tests.support.rounds import play

NAMES = {"pm": "Product Manager", "qa": "QA Engineer"}
BOTH = ("pm", "qa")


def test_only_a_blind_round_records_who_agreed(viewer, model):
    play(viewer)
    play_panel(viewer, model)
    play(viewer, job="panel", checklist=True)
    by_rules, blind, in_turn = (round_.sitting for round_ in history(viewer).rounds)
    assert by_rules is in_turn is None
    assert (blind.names, sorted(blind.points), blind.rebuttals) == (NAMES, [("pm",), BOTH, ("qa",)], 1)
    (pair,) = pairs([blind])
    assert (pair.points, pair.sides) == ((1, 3, 1), (0, 1, 1))


def test_a_reviewer_who_did_not_finish_is_left_out(viewer, model):
    model.answer(samples.ENGINEER, "Chatter that nobody can read.")
    play_panel(viewer, model, agents=())
    assert history(viewer).rounds[0].sitting.names == NAMES


@pytest.mark.parametrize(
    ("rounds", "alike"),
    [
        ([[BOTH] * 2] * 5, True),
        ([[BOTH] * 9] * 4, False),
        ([[BOTH]] * 9, False),
        ([[BOTH] * 2] * 4 + [[BOTH, ("qa",)]], False),
        ([[BOTH] * 2] * 5 + [[("qa",)]], True),
        ([[]] * 20, False),
    ],
    ids=["always", "too few rounds", "too few points", "exactly 90%", "over 90%", "both silent"],
)
def test_merging_is_suggested_above_ninety_percent_on_enough_evidence(rounds, alike):
    (pair,) = pairs([Sitting(names=NAMES, points=points) for points in rounds])
    assert pair.alike is alike


def test_taking_the_same_side_counts_and_taking_none_does_not():
    sides = [{"pm": "A", "qa": "A", "engineer": "B"}, {"pm": "B", "qa": "B"}, {"pm": "A"}]
    found = pairs([Sitting(names=NAMES | {"engineer": "Engineer"}, sides=sides)] * 5)
    assert [(pair.names, pair.sides) for pair in found if pair.alike] == [(tuple(NAMES.values()), (10, 10, 5))]
