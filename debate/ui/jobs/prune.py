"""Cutting scope."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from markupsafe import Markup

from debate.core.round import Round
from debate.errors import Refused
from debate.jobs.prune.candidates import Candidate, Candidates, as_answer, corrected
from debate.jobs.prune.ledger import ledger_of
from debate.jobs.prune.listing import listed_in
from debate.service import read, run, scope
from debate.service.app import Viewer
from debate.text.words import shortened, without_markdown
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.jobs import Screens
from debate.ui.kit import look
from debate.ui.kit.result import show_result
from debate.ui.round import operations
from debate.ui.start.spec_box import spec_box


def candidate_list(round_: Round) -> Markup:
    """Each correction is saved as she makes it."""
    if not (listed := listed_in(round_)):
        return Markup()
    return view.render(
        "ui/jobs/candidates.html",
        round=round_,
        count=len(listed.items),
        candidates=[(one, shortened(without_markdown(one.quote), 240)) for one in _with_blank(round_, listed)],
        set_mark=operations.set_mark,
        confirm=confirm_candidates,
    )


def _with_blank(round_: Round, listed: Candidates) -> Iterator[Candidate]:
    """The listed ones, those that she added, and an empty one to add."""
    yield from listed.items
    for number in count(len(listed.items) + 1):
        yield Candidate(number=number, text="")
        if f"candidate {number} text" not in round_.marks:
            return


@operation
def confirm_candidates(viewer: Viewer, round_id: str) -> None:
    round_ = read.state(viewer, round_id).round
    if not (round_.question and (listed := listed_in(round_))):
        return
    wanted = [
        candidate.but(
            text=str(round_.marks.get(f"candidate {candidate.number} text", candidate.text)),
            confirmed=bool(round_.marks.get(f"candidate {candidate.number} confirmed")),
        )
        for candidate in _with_blank(round_, listed)
        if not round_.marks.get(f"candidate {candidate.number} leave out")
    ]
    try:
        corrected(listed, answer := as_answer(listed, wanted))
    except ValueError as error:
        raise Refused(str(error)) from None
    run.resume(viewer, round_id, answer)


def show_ledger(viewer: Viewer, round_: Round) -> None:
    if not round_.verdict:
        look.note("What to keep, defer and cut appears here once every requirement has been tested.")
    if round_.verdict or viewer.share:  # Until then, the author has the candidates in her form.
        show_result(viewer, round_)
    kept = [row for row in ledger.rows if not row.card] if (ledger := ledger_of(round_)) else []
    if kept and not viewer.share and read.state(viewer, round_.id).is_last:
        view.show(f"kept {round_.id}", view.render("ui/jobs/kept.html", round=round_, rows=kept, take_out=take_out))


@operation
def take_out(viewer: Viewer, round_id: str, number: int, outcome: Literal["defer", "cut"]) -> None:
    scope.take_out(viewer, round_id, number, outcome)


def keep_buttons(viewer: Viewer, round_: Round) -> dict[str, Markup]:
    """Keeping a requirement as it stands is dismissing its card, since nothing is to be written."""
    keep = {"round_id": round_.id, "kind": "dismiss", "text": "Kept as it is.", "who": "", "rewords": False}
    return {
        point.id: view.button("Keep as it is", operations.decide_point, point_id=point.id, **keep)
        if point.advice and point.quotes and point.unresolved
        else Markup()
        for point in round_.observations
    }


SCREENS = Screens(
    compose=lambda _: spec_box("prune"),
    takes_spec=True,
    button="List the requirements",
    result=show_ledger,
    question=candidate_list,
    on_cards=keep_buttons,
)
