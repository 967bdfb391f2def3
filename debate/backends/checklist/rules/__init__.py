"""Every rule. Among a reviewer's findings of one severity, those of an earlier rule come first."""

from debate.backends.checklist.rules import (
    arithmetic,
    bans,
    contradictions,
    data,
    dependencies,
    edges,
    failures,
    figures,
    lists,
    outcomes,
    terms,
    times,
    unfinished,
    wording,
)

RULES = (
    *figures.RULES,
    *bans.RULES,
    *contradictions.RULES,
    *arithmetic.RULES,
    *lists.RULES,
    *unfinished.RULES,
    *terms.RULES,
    *wording.RULES,
    *failures.RULES,
    *times.RULES,
    *dependencies.RULES,
    *data.RULES,
    *edges.RULES,
    *outcomes.RULES,
)
