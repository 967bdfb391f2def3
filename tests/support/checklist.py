"""The checklist, run without a round."""

from datetime import UTC, datetime
from pathlib import Path

from debate.backends.checklist.review import run_checklist
from debate.core.observations import Decision, Observation

ROLES = ("pm", "qa", "engineer")
SPECS = {
    path.stem: path.read_text("utf-8") for path in sorted(Path(__file__).parents[1].glob("backends/checklist/specs/*"))
}


def review(spec):
    return [finding for role in ROLES for finding in run_checklist(spec, role).findings]


def fired(spec):
    return [finding.rule for finding in review(spec)]


def raised(spec, role="qa", decision=None, off=frozenset()):
    """A reviewer's findings as the points of an earlier round."""
    decisions = (Decision(kind=decision, at=datetime.now(UTC)),) if decision else ()
    return [
        Observation(
            **dict(finding), id=f"{role}-{at}", agent_id=role, agent_name=role, role=role, color="", decisions=decisions
        )
        for at, finding in enumerate(run_checklist(spec, role, off=off).findings)
    ]
