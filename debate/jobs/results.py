"""A round's result, in the words and table of its job."""

from collections.abc import Callable

from debate.core import progress
from debate.core.round import Round
from debate.core.standing import standing
from debate.exports import report, result
from debate.exports.csv import Rows, observation_rows
from debate.jobs import job_named


def reviews(round_: Round) -> bool:
    return job_named(round_.format).reviews


def headline(round_: Round) -> str:
    """A review says what she has to do next. Any other job leads with its decision."""
    if reviews(round_):
        return standing(round_).headline
    if round_.status == "complete" and (verdict := job_named(round_.format).verdict(round_)):
        return verdict.decision
    return progress.STATUS_WORDS[round_.status]


def table(round_: Round) -> Rows:
    """The job's own table where it has one, or else the observations."""
    return result.csv_rows(job_named(round_.format).result(round_)) or observation_rows([round_])


def as_markdown(round_: Round) -> str:
    return _report(round_, report.as_markdown)


def as_text(round_: Round) -> str:
    return _report(round_, report.as_text)


def _report(round_: Round, write: Callable[[Round, str, str], str]) -> str:
    job = job_named(round_.format)
    verdict, lead = job.verdict(round_), headline(round_)
    if job.reviews:
        stands = standing(round_)
        lead += f" ({stands.counts})" if stands.counts else ""
        verdict = None if verdict and "ready" in verdict.details and not stands.verdict else verdict
    return write(round_.but(verdict=verdict), lead, result.as_markdown(job.result(round_)))
