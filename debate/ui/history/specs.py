"""One row a spec. Its rounds and debates fold out beneath it, and are deleted there."""

from collections.abc import Sequence

from markupsafe import Markup

from debate.core.progress import STATUS_WORDS
from debate.core.summary import Point, Summary
from debate.history.search import History
from debate.history.specs import Spec
from debate.service import delete
from debate.service.app import Viewer
from debate.service.history import job_labels
from debate.text.words import counted
from debate.ui.desk.courier import operation
from debate.ui.history.parts import render_list, show_paged, when
from debate.ui.kit import look
from debate.ui.kit.text import visitor_zone


@operation
def delete_from_history(viewer: Viewer, round_id: str, whole_spec: bool) -> None:
    (delete.delete_spec if whole_spec else delete.delete_round)(viewer, round_id)


def show_specs(found: History) -> None:
    def draw(specs: Sequence[Spec]) -> Markup:
        return render_list(
            "specs.html",
            specs=specs,
            found=found,
            zone=visitor_zone(),
            spec_facts=_spec_facts,
            round_facts=_round_facts,
            if_deleted=_if_deleted,
            delete=delete_from_history,
        )

    show_paged("specs", found.specs, draw)
    look.note(counted(len(found.specs), "spec"))


def _stand_in(round_: Summary) -> str:
    return "" if round_.source.calls_a_model else round_.source.label


def _spec_facts(spec: Spec) -> str:
    facts = [_stand_in(spec.last), None if spec.reviewed else _job(spec.last)]
    return " · ".join(filter(None, [*facts, *(f"Earlier: {name}" for name in spec.names[1:])]))


def _round_facts(round_: Summary) -> str:
    status = None if round_.status == "complete" else STATUS_WORDS[round_.status]
    return " · ".join(filter(None, [when(round_.created), _job(round_), _stand_in(round_), status]))


def _if_deleted(spec: Spec, round_: Summary) -> str:
    """What deleting the round does. Empty for a spec's only round, which goes with the spec."""
    if len(spec.rounds) == 1:
        return ""
    if round_ is not spec.last:
        return "The spec keeps its first draft, and later rounds keep the points and quotes that they carry over."
    effect = "The spec goes back to its text and decisions in the round before."
    people = dict.fromkeys(filter(None, map(_answerer, round_.points)))
    return f"{effect} What {' and '.join(people)} answered in this round is erased too." if people else effect


def _answerer(point: Point) -> str:
    return point.answered_by or (point.who if point.decision == "answer" else "")


def _job(round_: Summary) -> str:
    return job_labels().get(round_.format, round_.format)
