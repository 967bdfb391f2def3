"""One row a spec. Its rounds and debates fold out beneath it, and are deleted there."""

from debate.core.progress import STATUS_WORDS
from debate.core.summary import Point, Summary
from debate.core.turns import SOURCES
from debate.history.search import History
from debate.history.specs import Spec, day
from debate.service import delete
from debate.service.app import Viewer
from debate.service.history import job_labels
from debate.text.words import counted
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.history.parts import cell, listed, open_button, point_line, show_paged, when
from debate.ui.kit import look
from debate.ui.kit.text import html, visitor_zone

_HITS = 3


@operation
def delete_from_history(viewer: Viewer, round_id: str, whole_spec: bool) -> None:
    (delete.delete_chain if whole_spec else delete.delete_round)(viewer, round_id)


def show_specs(found: History) -> None:
    show_paged("specs", found.specs, lambda specs: listed(_spec(spec, found) for spec in specs))
    look.note(counted(len(found.specs), "spec"))


def _spec(spec: Spec, found: History) -> str:
    last, zone = spec.last, visitor_zone()
    (state, words), *others = spec.states(zone)
    facts = [SOURCES.get(last.backend), None if spec.reviewed else _job(last)]
    facts += [f"Earlier: {name}" for name in spec.names[1:]]
    blockers = counted(last.open_blockers, "open blocker") if last.open_blockers else "No open blockers" * spec.judged
    cells = [
        cell(f'<h3 class="sd-spec-title">{html(last.title)}</h3>', " · ".join(filter(None, facts))),
        cell(look.chip(words, kind=f"sd-is-{state}"), " · ".join(words for _, words in others)),
        cell(f"<b>{blockers}</b>" if last.open_blockers else blockers, f"Changed {day(spec.changed, zone)}"),
        open_button(last.title, last.id, next((point.id for point in spec.answered), "")),
    ]
    line = f'<div class="sd-entry sd-of-spec">{"".join(cells)}</div>'
    return f'<li data-id="{html(last.chain)}">{line}{_hits(spec, found)}{_rounds(spec)}</li>'


def _hits(spec: Spec, found: History) -> str:
    """Why her search found it, unless its name says so."""
    if found.filters.finds(spec.last.title):
        return ""
    if rows := found.points_of(spec):
        more = view.note(f"{len(rows) - _HITS} more under Points") * (len(rows) > _HITS)
        return f'<div class="sd-hits">{listed(point_line(row) for row in rows[:_HITS])}{more}</div>'
    if round_ := found.filters.in_text(spec):
        where = "its text" if round_ is spec.last else f"the text of round {round_.number}"
        return view.note(f"Found in {where}", "sd-note sd-hits")
    return ""


def _rounds(spec: Spec) -> str:
    last, lines = spec.last, []
    for round_ in spec.rounds:
        name = f"Round {round_.number}" + f": {round_.title}" * (round_.title != last.title)
        told = "Later rounds keep what they quote from it, and the points that they carry over."
        if round_ is last:
            told = "The spec goes back to its text and decisions in the round before."
            if people := dict.fromkeys(filter(None, map(_answerer, round_.points))):
                told += f" What {' and '.join(people)} answered in this round is erased too."
        lines.append(_round(round_, name, f"round {round_.number} of {round_.title}", told * (len(spec.rounds) > 1)))
    for debate in spec.debates:
        lines.append(_round(debate, f"Debate: {debate.title}", f"the debate “{debate.title}”", "The spec stays."))
    held = [counted(len(spec.rounds), "round"), *[counted(len(spec.debates), "debate")] * bool(spec.debates)]
    names = " and ".join(f"“{name}”" for name in spec.names)
    told = f"This erases {' and '.join(held)}, with all text, points and decisions, and ends its links."
    told += " Dismissals that you had remembered from it are forgotten."
    whole = _delete("Delete spec", names, told, last, whole_spec=True)
    return view.fold(", ".join(held), listed(lines) + whole, "sd-rounds")


def _round(round_: Summary, name: str, subject: str, if_deleted: str) -> str:
    """A spec's only round has no `if_deleted`: it goes with the spec."""
    facts = [_job(round_), SOURCES.get(round_.backend), STATUS_WORDS[round_.status] * (round_.status != "complete")]
    cells = cell(html(name), " · ".join(filter(None, [when(round_.created), *facts])))
    erase = _delete("Delete", subject, if_deleted, round_, whole_spec=False) if if_deleted else ""
    button = open_button(subject, round_.id)
    return f'<li class="sd-entry sd-of-round" data-id="{html(round_.id)}">{cells}{erase}{button}</li>'


def _delete(label: str, subject: str, told: str, round_: Summary, whole_spec: bool) -> str:
    """The browser itself opens and closes the question, and returns focus afterwards."""
    name = html(f"delete-{round_.id}-{whole_spec}")
    question = f"Delete {html(subject)}?"
    keep = f'<button class="sd-button" popovertarget="{name}" autofocus>Keep it</button>'
    erase = view.button("Delete for good", delete_from_history, "sd-primary", round_id=round_.id, whole_spec=whole_spec)
    return (
        f'<div><button class="sd-button sd-quiet" popovertarget="{name}" aria-label="{label} {html(subject)}">{label}'
        f'</button><dialog popover id="{name}" aria-label="{question}"><h3 class="sd-spec-title">{question}</h3>'
        f"<p>{html(told)} It cannot be undone.</p>{view.actions(keep, erase)}</dialog></div>"
    )


def _answerer(point: Point) -> str:
    return point.answered_by or (point.who if point.decision == "answer" else "")


def _job(round_: Summary) -> str:
    return job_labels().get(round_.format, round_.format)
