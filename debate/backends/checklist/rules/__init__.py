"""Every rule. Among a reviewer's findings of one severity, those of an earlier rule come first."""

from debate.backends.checklist.rules import (
    access,
    arithmetic,
    bans,
    capacity,
    contradictions,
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
    *capacity.RULES,
    *dependencies.RULES,
    *access.RULES,
    *edges.RULES,
    *outcomes.RULES,
)
