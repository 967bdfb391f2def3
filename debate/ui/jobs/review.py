"""The review in turn."""

from debate.ui.jobs import Job
from debate.ui.start.spec_box import spec_box

JOB = Job(
    name="review",
    order=0,
    label="Review a spec",
    pitch="Find the holes in your spec before your engineers do.",
    compose=lambda _: spec_box("review"),
)
