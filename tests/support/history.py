"""Rounds for History to list."""

from sqlalchemy import update

from debate.core.summary import summarise
from debate.service import read
from debate.store.schema import rounds
from tests.support import samples
from tests.support.rounds import play

NOTHING = "[NOTHING_FOUND] I read it all."
REPAIRED = samples.SPEC.replace("has 3 days", "has 5 days")
FIXED = '[FIXED] PM-1: Both say 5 days.\nQuote: "The reader has 5 days to collect the book."\n\n' + NOTHING


def second_round(viewer, model, first, qa=NOTHING):
    for who, reply in {samples.PM: FIXED, samples.QA: qa, samples.ENGINEER: NOTHING}.items():
        model.answer(who, reply)
    return play(viewer, REPAIRED, after=first.id)


def stored_as(viewer, round_, **changes):
    """Changes the summary alone, which is all that History reads."""
    summary = summarise(read.open_round(viewer, round_.id)).but(**changes)
    with viewer.app.database.writing() as connection:
        connection.execute(update(rounds).filter_by(id=round_.id).values(summary=summary.model_dump_json()))
