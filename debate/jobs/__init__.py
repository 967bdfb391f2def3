"""The procedures that a round can follow. Each is a folder here, with `JOB` in its `job.py`."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from debate.jobs.job import Job


def job_names() -> list[str]:
    """Without importing any, so that the terminal's help is quick."""
    return [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]


def job_named(name: str) -> "Job":
    """Import only this job."""
    job: Job = import_module(f"{__name__}.{name}.job").JOB
    return job


@cache
def all_jobs() -> "dict[str, Job]":
    jobs = map(job_named, job_names())
    return {job.name: job for job in sorted(jobs, key=lambda job: job.order)}
