"""What a round that cuts scope concluded: its ledger or, before that, the candidates for her to check."""

from debate.core.round import Round
from debate.exports.report import escaped
from debate.exports.result import Cell, Result, Section, Table
from debate.jobs.prune.candidates import HOW_TO_ANSWER, Candidates
from debate.jobs.prune.ledger import Ledger, Row, ledger_of
from debate.jobs.prune.listing import listed_in
from debate.text.words import as_shown, counted

_COLORS = {"keep": "#22c55e", "simplify": "#3b82f6", "merge": "#3b82f6", "defer": "#f59e0b", "cut": "#ef4444"}
_ON_PAGE = {"Requirement": "requirement", "Outcome": "result_in_words", "Why": "reason", "Status": "standing"}
_IN_REPORT = {
    "No.": "number",
    "Requirement": "requirement",
    "Outcome": "result_in_words",
    "Status": "standing",
    "Advice": "advice",
    "Why": "reason",
    "Dissent": "dissent",
}
_IN_CSV = (
    *("list_version", "number", "requirement", "quote", "confirmed", "outcome", "reason", "change", "merge_into"),
    *("dissent", "id", "status", "note", "result"),
)


def result_of(round_: Round) -> Result:
    if ledger := ledger_of(round_):
        table = Table([_row(round_, ledger, row) for row in ledger.rows], _ON_PAGE, _IN_REPORT, _IN_CSV)
        fold = f"The ledger of all {counted(len(ledger.rows), 'requirement')}"
        return [
            Section("Core problem", paragraphs=[ledger.core_problem], look="verdict"),
            Section(f"Ledger (list version {ledger.version})", table, look="table", title=Cell("Ledger"), fold=fold),
        ]
    return [_candidates(listed)] if round_.question and (listed := listed_in(round_)) else []


def _row(round_: Round, ledger: Ledger, row: Row) -> dict[str, str | int | Cell]:
    decision = round_.observation(row.card).decision if row.card else None
    result, standing, advice = row.result(round_), row.standing(round_), row.in_words(row.outcome)
    overruled = "" if row.outcome in (result, "decide") else f"The panel advised: {advice.lower()}."
    return {
        "list_version": ledger.version,
        "number": row.number,
        "requirement": Cell(row.text, lead=f"{row.number}.", badge="Confirmed" if row.confirmed else ""),
        "quote": row.quote,
        "confirmed": "yes" if row.confirmed else "no",
        "outcome": row.outcome,
        "advice": advice,
        "reason": Cell(row.reason, lead=overruled, note=f"Dissent from {row.dissent}" if row.dissent else ""),
        "change": row.change,
        "merge_into": row.into or "",
        "dissent": row.dissent,
        "id": row.card,
        "status": standing.lower(),
        "standing": Cell(standing, quiet=True),
        "note": decision.text if decision else "",
        "result": result,
        "result_in_words": Cell(row.in_words(result), color=_COLORS.get(result, "#8b5cf6")),
    }


def _candidates(listed: Candidates) -> Section:
    rows: list[dict[str, str | Cell]] = [
        {"line": candidate.line, "quote": Cell("", note=f"“{as_shown(candidate.quote)}”")} for candidate in listed.items
    ]
    return Section(
        f"Candidate requirements (version {listed.version})",
        Table(rows, on_page={"Requirement, for the author to check": "line", "Where the spec says so": "quote"}),
        markdown="\n".join(f"{escaped(candidate.line)}\n   “{escaped(candidate.quote)}”" for candidate in listed.items),
        paragraphs=[HOW_TO_ANSWER],
        look="table",
    )
