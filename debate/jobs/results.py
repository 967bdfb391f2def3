"""A round's result, in the words and table of its job."""

from typing import TYPE_CHECKING

from debate.core import progress
from debate.core.round import Round
from debate.exports import report
from debate.exports.csv import observations_frame
from debate.jobs import all_jobs

if TYPE_CHECKING:
    import pandas as pd


def reviews(round_: Round) -> bool:
    return all_jobs()[round_.format].reviews


def headline(round_: Round) -> str:
    """A review counts what is open. Any other job leads with its decision."""
    if reviews(round_):
        return progress.headline(round_)
    if round_.status == "complete" and (verdict := all_jobs()[round_.format].verdict(round_)):
        return verdict.decision
    return progress.STATUS_WORDS[round_.status]


def table(round_: Round) -> "pd.DataFrame":
    own = all_jobs()[round_.format].table
    return own(round_) if own and round_.verdict else observations_frame([round_])


def as_markdown(round_: Round) -> str:
    job = all_jobs()[round_.format]
    return report.as_markdown(round_.but(verdict=job.verdict(round_)), headline(round_), job.describe(round_))


def as_text(round_: Round) -> str:
    job = all_jobs()[round_.format]
    return report.as_text(round_.but(verdict=job.verdict(round_)), headline(round_), job.describe(round_))
