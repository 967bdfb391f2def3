"""The ledger: exactly one outcome for each candidate requirement, and what she has made of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from pydantic import Field

from debate.core.edits import DEFER, LATER, REMOVE
from debate.core.events import Concluded, Setup, Verdict
from debate.core.observations import Observation, Option
from debate.core.round import Round
from debate.core.turns import Turn
from debate.core.value import Value
from debate.jobs.prune.calls import Assessment, Call, Outcome, Ruling, calls_in
from debate.jobs.prune.candidates import Candidate, Candidates
from debate.text.quotes import locate
from debate.text.sentences import overlap, whole
from debate.text.words import counted

_WORDS = {"decide": "Yours to decide", "reword": "Your wording"}


class Row(Candidate):
    outcome: Outcome
    """The panel's advice."""
    reason: str
    change: str = ""
    into: int | None = None
    votes: dict[str, Outcome] = Field(default_factory=dict)
    """What each reviewer advised, by name."""
    card: str = ""
    """The id of its observation, where it asks for a change."""

    def in_words(self, outcome: str) -> str:
        return f"Merge into {self.into}" if outcome == "merge" else _WORDS.get(outcome, outcome.capitalize())

    @property
    def dissent(self) -> str:
        return "; ".join(f"{name}: {vote}" for name, vote in self.votes.items() if vote != self.outcome)

    @property
    def as_hers(self) -> str:
        """The rule that brings the spec into line with what she added or corrected."""
        if not self.quote:
            return f"Add this requirement: {self.text}"
        return f"Keep it, and correct the spec to say: {self.text}" if self.corrected else ""

    def result(self, round_: Round) -> str:
        """What she decided: `decide` until she has, and `reword` for a decision in her own words."""
        if not self.card:
            return self.outcome
        point = round_.observation(self.card)
        rule, edited = point.resolution if point.status == "accepted" else "", round_.edited(point)
        removes = rule.startswith((DEFER, REMOVE))
        undone = edited == "" or (edited and removes and self.quote and self.quote in _in_release(round_))
        if not point.unresolved or undone:
            return "keep" if self.quote else "cut"
        if not rule:
            return "keep" if self.outcome == "keep" else "decide"
        if removes:
            return "defer" if rule.startswith(DEFER) else "cut"
        return "keep" if rule == self.as_hers else self.outcome if rule == point.fix else "reword"

    def standing(self, round_: Round) -> str:
        """Whether the spec bears it out."""
        if not self.card:
            return "No change"
        point = round_.observation(self.card)
        if point.status == "open" or (point.status == "accepted" and not point.resolution):
            return "Advice" if self.outcome != "keep" else "Not in the spec yet" if self.as_hers else "No change"
        if point.status != "accepted":
            return "Withdrawn" if point.closed else point.status.capitalize()
        if round_.edited(point) == "":
            return "Switched off"
        failed = any(edit.problem for edit in round_.edits if point.id in edit.observations)
        return "Not in the spec yet" if failed or point in round_.unwritten else "Accepted"


class Ledger(Value):
    """The details of the verdict."""

    version: int
    """Of the list that was argued over."""
    core_problem: str
    rows: tuple[Row, ...]


def _in_release(round_: Round) -> str:
    return round_.current_text.partition(LATER)[0]


def ledger_of(round_: Round) -> Ledger | None:
    """A requirement that the panel keeps has a card only once she has overruled that."""
    if not round_.verdict:
        return None
    ledger, cards = Ledger.model_validate(round_.verdict.details), {point.id for point in round_.observations}
    rows = (row.but(card=card) if (card := _card_id(round_, row)) in cards else row for row in ledger.rows)
    return ledger.but(rows=tuple(rows))


def verdict_of(round_: Round) -> Verdict | None:
    if not (round_.verdict and (ledger := ledger_of(round_))):
        return None
    results = {row.number: row.result(round_) for row in ledger.rows}
    tally = _tally(results)
    if advice := _counts(row.outcome for row in ledger.rows if results[row.number] == "decide"):
        tally["decision"] += f" (the panel would {advice})"
    return round_.verdict.but(**tally)


def _counts(results: Iterable[str]) -> str:
    count, names = Counter(results), ("keep", "simplify", "merge", "reword", "defer", "cut")
    return ", ".join(f"{name} {count[name]}" for name in names if count[name])


def _tally(results: Mapping[int, str]) -> dict[str, str]:
    hers = [str(number) for number, result in results.items() if result == "decide"]
    parts = [_counts(results.values()), f"{len(hers)} for you to decide" if hers else ""]
    return {
        "decision": f"Of {counted(len(results), 'requirement')}: {'; '.join(filter(None, parts))}",
        "open_decision": f"What becomes of requirement{'s' * (len(hers) > 1)} {', '.join(hers)}." if hers else "",
    }


def conclusion(
    setup: Setup, candidates: Candidates, advice: Sequence[Sequence[Turn]], ruled: Sequence[Turn]
) -> Concluded:
    """Each agent has one turn, or two if it was asked for the rest."""
    rulings = [turn.parsed(Ruling) for turn in ruled]
    calls = calls_in(rulings)
    votes = {turns[0].agent.name: calls_in([turn.parsed(Assessment) for turn in turns]) for turns in advice}
    rows, cards = [], []
    for candidate in candidates.items:
        row = _row(candidate, calls[candidate.number])
        row = row.but(votes={name: said[row.number].outcome for name, said in votes.items()})
        card = card_for(setup, row, candidates.items, ruled[0])
        if card.fix or row.outcome == "decide":
            cards.append(card)
            row = row.but(card=card.id)
        rows.append(row)
    ledger = Ledger(version=candidates.version, core_problem=rulings[0].core_problem, rows=tuple(rows))
    verdict = Verdict(
        decision="",
        trade_offs=tuple(filter(str.strip, rulings[-1].trade_offs or rulings[0].trade_offs)),
        next_action=rulings[-1].next_action or rulings[0].next_action,
        details=ledger.model_dump(mode="json"),
    ).but(**_tally({row.number: row.outcome for row in rows}))
    return Concluded(key="ledger", raised=tuple(cards), verdict=verdict)


def _row(candidate: Candidate, call: Call) -> Row:
    if candidate.confirmed and call.outcome in ("cut", "defer"):
        reason = f"You confirmed this, so only you can {call.outcome} it. The panel would: {call.reason}"
        return Row(**dict(candidate), outcome="decide", reason=reason)
    change = call.change.strip() if call.outcome in ("simplify", "merge") else ""
    into = call.into if call.outcome == "merge" else None
    return Row(**dict(candidate), outcome=call.outcome, reason=call.reason, change=change, into=into)


def _passage(spec: str, row: Row, candidates: Sequence[Candidate]) -> tuple[str, str]:
    """Its whole sentences, unless they hold other requirements too. Then its quote, and what a removal must spare."""
    if not ((span := locate(spec, row.quote)) and (around := whole(spec, span))):
        return row.quote, ""
    others = (locate(spec, other.quote) for other in candidates if other.number != row.number)
    if any(other and overlap(around, other) for other in others):
        return row.quote, " The other requirements in its sentence are decided separately."
    return spec[slice(*around)], ""


def _card_id(setup: Setup, row: Row) -> str:
    taken = [int(point.id.removeprefix("SCOPE-")) for point in setup.carried if point.advice]
    return f"SCOPE-{max(taken, default=0) + row.number}"


def card_for(setup: Setup, row: Row, candidates: Sequence[Candidate], ruled: Turn) -> Observation:
    """Nothing is recommended on one that is hers to decide, so that nothing of hers goes by default."""
    passage, spare = _passage(setup.spec, row, candidates)
    defer, remove, hers = DEFER + spare, REMOVE + spare if row.quote else "", row.outcome == "decide"
    into = next((other.text for other in candidates if other.number == row.into), "")
    fix = {
        "keep": row.as_hers,
        "simplify": f"{'Replace it with' if row.quote else 'Add this requirement'}: {row.change}",
        "merge": f"Fold this into “{into}”, as one requirement: {row.change}",
        "defer": defer,
        "cut": remove,
    }.get(row.outcome, "")
    options = [rule for rule in (defer, remove, row.as_hers) if rule not in ("", fix)]
    return Observation(
        id=_card_id(setup, row),
        raised_in=setup.number,
        tag=row.outcome.upper(),
        severity="major" if hers else "minor",
        title=f"{'Your wording' if row.outcome == 'keep' and fix else row.in_words(row.outcome)}: {row.text}",
        text=row.reason,
        quotes=(passage,) if passage else (),
        fix=fix,
        options=tuple(Option(text=rule) for rule in options),
        agent_id=ruled.agent.id,
        agent_name=ruled.agent.name,
        role=ruled.agent.role,
        color=ruled.agent.color,
        source=ruled.model,
        turn=ruled.key,
        advice=True,
    )
